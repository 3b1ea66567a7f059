// The attending LSTM of lstm.rs. A thread owns every THREADS-th unit of the hidden state.

// [symbols, (4 + attentions) H]: each symbol after the input layer.
@group(0) @binding(5) var<storage, read_write> table: array<f32>;
// [rows, 2H]
@group(0) @binding(6) var<storage, read_write> start: array<f32>;
@group(0) @binding(7) var<storage, read_write> result: array<f32>;

// The last output, then each context.
var<workgroup> read: array<f32, 3u * H>;
var<workgroup> cell: array<f32, H>;
var<workgroup> query: array<f32, H>;
var<workgroup> next_output: array<f32, H>;
var<workgroup> scores: array<f32, MAX_WIDTH>;

fn safe_tanh(x: f32) -> f32 {
    return tanh(clamp(x, -SATURATED, SATURATED));
}

fn sigmoid(x: f32) -> f32 {
    return 0.5 + 0.5 * safe_tanh(0.5 * x);
}

fn keep(at: u32, value: f32) {
    if job.keeps_tape != 0u {
        tape[at] = value;
    }
}

fn read_four(at: u32) -> vec4<f32> {
    return vec4(read[at], read[at + 1u], read[at + 2u], read[at + 3u]);
}

fn make_query(attention: u32, unit: u32, x: u32) -> f32 {
    let column = query_weights(attention) + unit;
    let count = (1u + attention) * H;
    var sum = table[x + (GATES + attention) * H + unit];
    var at = 0u;
    for (; at + 4u <= count; at += 4u) {
        sum += dot(read_four(at), weights_four(column + at * H, H));
    }
    for (; at < count; at++) {
        sum += read[at] * weights[column + at * H];
    }
    return safe_tanh(sum);
}

fn score(attention: u32, first: u32) -> f32 {
    var sum = 0.0;
    var at = 0u;
    for (; at + 2u <= H; at += 2u) {
        sum += query[at] * state(attention, first + at);
        sum += query[at + 1u] * state(attention, first + at + 1u);
    }
    if at < H {
        sum += query[at] * state(attention, first + at);
    }
    return sum;
}

// Adds the attention's context to what is read.
fn attend(attention: u32, row: u32, step: u32, thread: u32) {
    var sequence = sequence_of(row);
    let length = sequence.attended_length[attention];
    let width = job.widths[attention];
    let states = sequence.attended[attention] * width * H;
    let record = record_of(row, step);
    let x = symbol_of(row, step) * (GATES + job.attentions) * H;

    for (var unit = thread; unit < H; unit += THREADS) {
        query[unit] = make_query(attention, unit, x);
        keep(record.queries + attention * H + unit, query[unit]);
    }
    workgroupBarrier();
    for (var at = thread; at < width; at += THREADS) {
        scores[at] = NEVER;
        if at < length {
            scores[at] = score(attention, states + at * H);
        }
        result[scores_at(row, step) + width_before(attention) + at] = scores[at];
    }
    workgroupBarrier();

    // A string is short, so each thread finds the softmax for itself.
    var most = scores[0];
    var total = 0.0;
    for (var at = 0u; at < length; at++) {
        let larger = max(most, scores[at]);
        total = total * exp(most - larger) + exp(scores[at] - larger);
        most = larger;
    }
    for (var at = thread; at < width; at += THREADS) {
        let share = select(0.0, exp(scores[at] - most) / total, at < length);
        keep(record.shares + width_before(attention) + at, share);
    }
    for (var unit = thread; unit < H; unit += THREADS) {
        var context = 0.0;
        for (var at = 0u; at < length; at++) {
            context += exp(scores[at] - most) * state(attention, states + at * H + unit);
        }
        read[(1u + attention) * H + unit] = context / total;
    }
    workgroupBarrier();
}

// Forget, input, cell and output, before they are squashed.
fn gate_sums(unit: u32, x: u32) -> vec4<f32> {
    let count = (1u + job.attentions) * H;
    let down = GATES * H;
    var sums = vec4(table[x + unit], table[x + H + unit], table[x + 2u * H + unit], table[x + 3u * H + unit]);
    var at = 0u;
    for (; at + 4u <= count; at += 4u) {
        let first = at * down + unit;
        let block = mat4x4(
            weights_four(first, H),
            weights_four(first + down, H),
            weights_four(first + 2u * down, H),
            weights_four(first + 3u * down, H),
        );
        sums += block * read_four(at);
    }
    for (; at < count; at++) {
        sums += read[at] * weights_four(at * down + unit, H);
    }
    return sums;
}

fn advance(row: u32, step: u32, thread: u32) {
    let record = record_of(row, step);
    let x = symbol_of(row, step) * (GATES + job.attentions) * H;
    for (var unit = thread; unit < H; unit += THREADS) {
        let sums = gate_sums(unit, x);
        var gates = vec4(sigmoid(sums.x + FORGET_BIAS), sigmoid(sums.y), safe_tanh(sums.z), sigmoid(sums.w));
        keep(record.cells + unit, cell[unit]);
        cell[unit] = gates.x * cell[unit] + gates.y * gates.z;
        let squashed = safe_tanh(cell[unit]);
        keep(record.cells + H + unit, squashed);
        for (var gate = 0u; gate < GATES; gate++) {
            keep(record.gates + gate * H + unit, gates[gate]);
        }
        next_output[unit] = gates.w * squashed;
        result[output_at(row, step) + unit] = next_output[unit];
    }
    for (var at = thread; at < (1u + job.attentions) * H; at += THREADS) {
        keep(record.read + at, read[at]);
    }
    workgroupBarrier();
    for (var unit = thread; unit < H; unit += THREADS) {
        read[unit] = next_output[unit];
    }
    workgroupBarrier();
}

// A fresh buffer holds anything, and later operations take in the steps past the end too.
fn clear_from(row: u32, step: u32, thread: u32) {
    for (var at = output_at(row, step) + thread; at < output_at(row + 1u, 0u); at += THREADS) {
        result[at] = 0.0;
    }
    for (var at = scores_at(row, step) + thread; at < scores_at(row + 1u, 0u); at += THREADS) {
        result[at] = 0.0;
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let row = group.x;
    for (var unit = thread; unit < H; unit += THREADS) {
        read[unit] = start[row * 2u * H + unit];
        cell[unit] = start[row * 2u * H + H + unit];
    }
    let bounds = uniform_bounds(row, thread);
    for (var step = 0u; step < bounds.x; step++) {
        for (var attention = 0u; attention < bounds.y; attention++) {
            attend(attention, row, step, thread);
        }
        advance(row, step, thread);
    }
    for (var unit = thread; unit < H; unit += THREADS) {
        result[end_at(row) + unit] = read[unit];
        result[end_at(row) + H + unit] = cell[unit];
    }
    clear_from(row, bounds.x, thread);
}
