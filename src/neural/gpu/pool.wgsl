// The tanh of the largest bid among each group of rows. A thread computes one number of the result.

struct Job {
    group: u32,
    hidden: u32,
    rows: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> bids: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) place: vec3<u32>) {
    let unit = place.x;
    if unit < job.hidden {
        var most = -SATURATED;
        for (var at = place.y * job.group; at < (place.y + 1u) * job.group; at++) {
            most = max(most, bids[job.rows[at] * job.hidden + unit]);
        }
        result[place.y * job.hidden + unit] = tanh(min(most, SATURATED));
    }
}
