// What the two directions of the recurrence share. One workgroup runs one sequence from end to end,
// so the steps need barriers and no dispatches. H, THREADS and the other constants come from Rust.
//
// Every buffer is read_write because burn may place any two of them in one allocation.

struct Sequence {
    length: u32,
    // The steps of all rows before it. Symbols and tapes are packed, as most rows are far from the longest.
    before: u32,
    // For each attention: which of the encoded strings is its own, and how long that is.
    attended: array<u32, 2>,
    attended_length: array<u32, 2>,
}

struct Job {
    rows: u32,
    steps: u32,
    attentions: u32,
    keeps_tape: u32,
    // T, for each attention.
    widths: array<u32, 2>,
    // A Sequence for each row, and then all the symbols.
    data: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
// The gates' matrix [(1 + attentions) H, 4H], then each query's: [H, H] and [2H, H].
// Going back each is transposed, so that neighbouring threads still read neighbouring numbers.
@group(0) @binding(1) var<storage, read_write> weights: array<f32>;
// [N, T, H] for each attention.
@group(0) @binding(2) var<storage, read_write> first_states: array<f32>;
@group(0) @binding(3) var<storage, read_write> second_states: array<f32>;
// For each row and step: what it read, its gates and queries, its cells, and its attention's weights.
@group(0) @binding(4) var<storage, read_write> tape: array<f32>;

const SEQUENCE_WORDS = 6u;

var<workgroup> shared_bounds: vec2<u32>;

fn sequence_of(row: u32) -> Sequence {
    let at = row * SEQUENCE_WORDS;
    let attended = array(job.data[at + 2u], job.data[at + 3u]);
    return Sequence(job.data[at], job.data[at + 1u], attended, array(job.data[at + 4u], job.data[at + 5u]));
}

fn packed(row: u32, step: u32) -> u32 {
    return sequence_of(row).before + step;
}

fn symbol_of(row: u32, step: u32) -> u32 {
    return job.data[job.rows * SEQUENCE_WORDS + packed(row, step)];
}

// Loops take several terms a turn, so that their loads wait for memory together, and because Mesa's
// software driver ends a shader after 65,535 turns.
fn weights_four(at: u32, stride: u32) -> vec4<f32> {
    return vec4(weights[at], weights[at + stride], weights[at + 2u * stride], weights[at + 3u * stride]);
}

// The sequence's length and the number of attentions, in a form that may guard a barrier.
fn uniform_bounds(row: u32, thread: u32) -> vec2<u32> {
    if thread == 0u {
        shared_bounds = vec2(sequence_of(row).length, job.attentions);
    }
    return workgroupUniformLoad(&shared_bounds);
}

fn state(attention: u32, at: u32) -> f32 {
    if attention == 0u {
        return first_states[at];
    }
    return second_states[at];
}

fn all_widths() -> u32 {
    return job.widths[0] + job.widths[1];
}

// Where an attention's scores start among those of both.
fn width_before(attention: u32) -> u32 {
    return attention * job.widths[0];
}

fn query_weights(attention: u32) -> u32 {
    return (1u + job.attentions) * H * GATES * H + attention * H * H;
}

// Places in the row that holds the outputs, the end and the scores.
fn output_at(row: u32, step: u32) -> u32 {
    return (row * job.steps + step) * H;
}

fn end_at(row: u32) -> u32 {
    return job.rows * job.steps * H + row * 2u * H;
}

fn scores_at(row: u32, step: u32) -> u32 {
    return end_at(job.rows) + (row * job.steps + step) * all_widths();
}

// Where each part of one step's record starts on the tape.
struct Record {
    read: u32,
    gates: u32,
    queries: u32,
    cells: u32,
    shares: u32,
}

fn record_of(row: u32, step: u32) -> Record {
    let gates = (1u + job.attentions) * H;
    let queries = gates + GATES * H;
    let cells = queries + job.attentions * H;
    let shares = cells + 2u * H;
    let size = shares + all_widths();
    let at = packed(row, step) * size;
    return Record(at, at + gates, at + queries, at + cells, at + shares);
}
