// The sum of each group of rows. A thread computes one number of the result.

struct Job {
    // Of the whole matrix; then the columns that are added up.
    stride: u32,
    first: u32,
    count: u32,
    groups: u32,
    // Where each group starts and the last ends, and then the rows of all groups.
    data: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> x: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

fn term(at: u32, column: u32) -> f32 {
    return x[job.data[job.groups + 1u + at] * job.stride + column];
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) place: vec3<u32>, @builtin(num_workgroups) grid: vec3<u32>) {
    let number = place.y * grid.x * THREADS + place.x;
    let group = number / job.count;
    if group >= job.groups {
        return;
    }
    let column = job.first + number % job.count;
    let end = job.data[group + 1u];
    var sum = 0.0;
    var at = job.data[group];
    // Four loads wait for memory together.
    for (; at + 4u <= end; at += 4u) {
        sum += term(at, column) + term(at + 1u, column) + term(at + 2u, column) + term(at + 3u, column);
    }
    for (; at < end; at++) {
        sum += term(at, column);
    }
    result[number] = sum;
}
