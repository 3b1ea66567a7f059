// Takes a sequence's gradient back through its steps. It leaves each step's local gradients on a
// second tape, from which the gradients of the weights and states are a few products.

@group(0) @binding(5) var<storage, read_write> d_result: array<f32>;
@group(0) @binding(6) var<storage, read_write> d_start: array<f32>;
// For each row and step, the gradients of: the gates' and queries' sums, the contexts, the scores.
@group(0) @binding(7) var<storage, read_write> d_tape: array<f32>;

// Of the last output, then of each context.
var<workgroup> d_read: array<f32, 3u * H>;
var<workgroup> d_cell: array<f32, H>;
// Of the sums that are being taken back: the four gates', or one query's.
var<workgroup> d_sums: array<f32, GATES * H>;
var<workgroup> d_scores: array<f32, MAX_WIDTH>;

struct Gradients {
    gates: u32,
    queries: u32,
    contexts: u32,
    scores: u32,
}

fn gradients_of(row: u32, step: u32) -> Gradients {
    let queries = GATES * H;
    let contexts = queries + job.attentions * H;
    let scores = contexts + job.attentions * H;
    let at = packed(row, step) * (scores + all_widths());
    return Gradients(at, at + queries, at + contexts, at + scores);
}

fn product_of_four(at: u32, column: u32, stride: u32) -> f32 {
    let sums = vec4(d_sums[at], d_sums[at + 1u], d_sums[at + 2u], d_sums[at + 3u]);
    return dot(sums, weights_four(column + at * stride, stride));
}

// The first `count` of d_sums, times the column of weights that starts at `column`.
fn through_weights(column: u32, stride: u32, count: u32) -> f32 {
    var sum = 0.0;
    var at = 0u;
    for (; at + 16u <= count; at += 16u) {
        sum += product_of_four(at, column, stride) + product_of_four(at + 4u, column, stride);
        sum += product_of_four(at + 8u, column, stride) + product_of_four(at + 12u, column, stride);
    }
    for (; at < count; at++) {
        sum += d_sums[at] * weights[column + at * stride];
    }
    return sum;
}

fn advance_back(row: u32, step: u32, thread: u32) {
    let record = record_of(row, step);
    for (var unit = thread; unit < H; unit += THREADS) {
        let forget = tape[record.gates + unit];
        let input = tape[record.gates + H + unit];
        let fresh = tape[record.gates + 2u * H + unit];
        let output = tape[record.gates + 3u * H + unit];
        let squashed = tape[record.cells + H + unit];
        let dh = d_read[unit] + d_result[output_at(row, step) + unit];
        let dc = d_cell[unit] + dh * output * (1.0 - squashed * squashed);
        d_sums[unit] = dc * tape[record.cells + unit] * forget * (1.0 - forget);
        d_sums[H + unit] = dc * fresh * input * (1.0 - input);
        d_sums[2u * H + unit] = dc * input * (1.0 - fresh * fresh);
        d_sums[3u * H + unit] = dh * squashed * output * (1.0 - output);
        d_cell[unit] = dc * forget;
    }
    workgroupBarrier();
    for (var at = thread; at < GATES * H; at += THREADS) {
        d_tape[gradients_of(row, step).gates + at] = d_sums[at];
    }
    let inputs = (1u + job.attentions) * H;
    for (var at = thread; at < inputs; at += THREADS) {
        d_read[at] = through_weights(at, inputs, GATES * H);
    }
    workgroupBarrier();
}

fn attend_back(attention: u32, row: u32, step: u32, thread: u32) {
    var sequence = sequence_of(row);
    let length = sequence.attended_length[attention];
    let width = job.widths[attention];
    let states = sequence.attended[attention] * width * H;
    let record = record_of(row, step);
    let gradients = gradients_of(row, step);
    let context = (1u + attention) * H;

    for (var at = thread; at < width; at += THREADS) {
        let own = width_before(attention) + at;
        d_scores[at] = 0.0;
        if at < length {
            // More of this state moves the context from where it is towards the state.
            var gain = 0.0;
            for (var unit = 0u; unit < H; unit++) {
                let towards = state(attention, states + at * H + unit) - tape[record.read + context + unit];
                gain += d_read[context + unit] * towards;
            }
            d_scores[at] = tape[record.shares + own] * gain + d_result[scores_at(row, step) + own];
        }
        d_tape[gradients.scores + own] = d_scores[at];
    }
    workgroupBarrier();
    for (var unit = thread; unit < H; unit += THREADS) {
        var d_query = 0.0;
        for (var at = 0u; at < length; at++) {
            d_query += d_scores[at] * state(attention, states + at * H + unit);
        }
        let query = tape[record.queries + attention * H + unit];
        d_sums[unit] = d_query * (1.0 - query * query);
        d_tape[gradients.queries + attention * H + unit] = d_sums[unit];
        d_tape[gradients.contexts + attention * H + unit] = d_read[context + unit];
    }
    workgroupBarrier();
    for (var at = thread; at < context; at += THREADS) {
        d_read[at] += through_weights(query_weights(attention) + at, context, H);
    }
    workgroupBarrier();
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let row = group.x;
    for (var unit = thread; unit < H; unit += THREADS) {
        d_read[unit] = d_result[end_at(row) + unit];
        d_cell[unit] = d_result[end_at(row) + H + unit];
    }
    let bounds = uniform_bounds(row, thread);
    for (var left = bounds.x; left > 0u; left--) {
        advance_back(row, left - 1u, thread);
        for (var attentions = bounds.y; attentions > 0u; attentions--) {
            attend_back(attentions - 1u, row, left - 1u, thread);
        }
    }
    for (var unit = thread; unit < H; unit += THREADS) {
        d_start[row * 2u * H + unit] = d_read[unit];
        d_start[row * 2u * H + H + unit] = d_cell[unit];
    }
}
