// The cost of each row's target under the softmax of its logits. A thread takes one row.

struct Job {
    rows: u32,
    size: u32,
    targets: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> logits: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) place: vec3<u32>) {
    let row = place.x;
    if row < job.rows {
        let first = row * job.size;
        var most = logits[first];
        for (var at = 1u; at < job.size; at++) {
            most = max(most, logits[first + at]);
        }
        var total = 0.0;
        for (var at = 0u; at < job.size; at++) {
            total += exp(logits[first + at] - most);
        }
        result[row] = most + log(total) - logits[first + job.targets[row]];
    }
}
