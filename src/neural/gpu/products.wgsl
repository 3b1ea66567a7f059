// For each range of rows, left transposed times right. A thread computes a block of four by four
// numbers, so that each number that it loads is used four times.

struct Columns {
    // Of the whole matrix that they are cut from.
    stride: u32,
    first: u32,
    count: u32,
}

struct Job {
    left: Columns,
    right: Columns,
    // Where each range starts, and then where the last ends.
    bounds: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> left: array<f32>;
@group(0) @binding(2) var<storage, read_write> right: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;

// A block at the edge reads the last column again.
fn four_from(columns: Columns, first: u32) -> vec4<u32> {
    return columns.first + min(first + vec4(0u, 1u, 2u, 3u), vec4(columns.count - 1u));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) place: vec3<u32>) {
    let ours = job.left;
    let theirs = job.right;
    let blocks_across = (theirs.count + BLOCK - 1u) / BLOCK;
    let top = place.x / blocks_across * BLOCK;
    let start = place.x % blocks_across * BLOCK;
    if top >= ours.count {
        return;
    }

    let left_columns = four_from(ours, top);
    let right_columns = four_from(theirs, start);
    let end = job.bounds[place.y + 1u];
    var sums = mat4x4<f32>();
    for (var row = job.bounds[place.y]; row < end; row++) {
        let i = row * ours.stride + left_columns;
        let j = row * theirs.stride + right_columns;
        let factors = vec4(right[j.x], right[j.y], right[j.z], right[j.w]);
        sums += mat4x4(left[i.x] * factors, left[i.y] * factors, left[i.z] * factors, left[i.w] * factors);
    }
    for (var down = 0u; down < min(BLOCK, ours.count - top); down++) {
        for (var across = 0u; across < min(BLOCK, theirs.count - start); across++) {
            result[(place.y * ours.count + top + down) * theirs.count + start + across] = sums[down][across];
        }
    }
}
