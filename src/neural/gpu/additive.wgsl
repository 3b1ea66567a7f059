// What both directions of additive attention share. A workgroup takes one query, which is one row.

struct Job {
    queries_each: u32,
    width: u32,
    key_size: u32,
    state_size: u32,
    lengths: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> job: Job;
@group(0) @binding(1) var<storage, read_write> queries: array<f32>;
@group(0) @binding(2) var<storage, read_write> keys: array<f32>;
@group(0) @binding(3) var<storage, read_write> states: array<f32>;
@group(0) @binding(4) var<storage, read_write> weights: array<f32>;
// For each row, its energies and then its context.
@group(0) @binding(5) var<storage, read_write> result: array<f32>;

var<workgroup> energies: array<f32, MAX_WIDTH>;
var<workgroup> attention: array<f32, MAX_WIDTH>;

// Where a word of the row's text stands among the words of all texts.
fn place(row: u32, word: u32) -> u32 {
    return row / job.queries_each * job.width + word;
}

// One unit of the hidden layer that compares the row's query with a word's key.
fn likeness(row: u32, word: u32, unit: u32) -> f32 {
    let sum = queries[row * job.key_size + unit] + keys[place(row, word) * job.key_size + unit];
    return tanh(clamp(sum, -SATURATED, SATURATED));
}

// Takes the softmax of `energies` into `attention`. Every thread calls it.
fn spread_attention(thread: u32) {
    workgroupBarrier();
    var most = energies[0];
    for (var word = 1u; word < job.width; word++) {
        most = max(most, energies[word]);
    }
    var total = 0.0;
    for (var word = 0u; word < job.width; word++) {
        total += exp(energies[word] - most);
    }
    for (var word = thread; word < job.width; word += THREADS) {
        attention[word] = exp(energies[word] - most) / total;
    }
    workgroupBarrier();
}
