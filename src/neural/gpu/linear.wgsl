// x times the weights, plus the bias. A thread computes one number of the result.

struct Job {
    inputs: u32,
    outputs: u32,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> x: array<f32>;
@group(0) @binding(2) var<storage, read_write> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> bias: array<f32>;
@group(0) @binding(4) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) place: vec3<u32>) {
    let column = place.x;
    let row = place.y;
    if column < job.outputs {
        var sum = bias[column];
        for (var at = 0u; at < job.inputs; at++) {
            sum += x[row * job.inputs + at] * weights[at * job.outputs + column];
        }
        result[row * job.outputs + column] = sum;
    }
}
