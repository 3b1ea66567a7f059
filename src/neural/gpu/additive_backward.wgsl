// Takes a row's gradient back through the context, the softmax and the hidden layer, in that order.

@group(0) @binding(6) var<storage, read_write> d_result: array<f32>;
// For each row, its share of the gradients of its query, its text's keys and states, and the weights.
@group(0) @binding(7) var<storage, read_write> shares: array<f32>;

var<workgroup> d_attention: array<f32, MAX_WIDTH>;
var<workgroup> d_energies: array<f32, MAX_WIDTH>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let row = group.x;
    let first = row * (job.width + job.state_size);
    let context = first + job.width;
    let d_query = row * (2u * job.key_size + 1u + job.width * (job.key_size + job.state_size));
    let d_keys = d_query + job.key_size;
    let d_states = d_keys + job.width * job.key_size;
    let d_weights = d_states + job.width * job.state_size;

    for (var word = thread; word < job.width; word += THREADS) {
        energies[word] = result[first + word];
    }
    spread_attention(thread);
    for (var word = thread; word < job.width; word += THREADS) {
        var sum = 0.0;
        for (var unit = 0u; unit < job.state_size; unit++) {
            let d_context = d_result[context + unit];
            sum += d_context * states[place(row, word) * job.state_size + unit];
            shares[d_states + word * job.state_size + unit] = d_context * attention[word];
        }
        d_attention[word] = sum;
    }
    workgroupBarrier();

    var mean = 0.0;
    for (var word = 0u; word < job.width; word++) {
        mean += attention[word] * d_attention[word];
    }
    for (var word = thread; word < job.width; word += THREADS) {
        d_energies[word] = d_result[first + word] + attention[word] * (d_attention[word] - mean);
    }
    workgroupBarrier();

    for (var unit = thread; unit < job.key_size; unit += THREADS) {
        var of_query = 0.0;
        var of_weight = 0.0;
        for (var word = 0u; word < job.width; word++) {
            let value = likeness(row, word, unit);
            let d_sum = d_energies[word] * weights[unit] * (1.0 - value * value);
            shares[d_keys + word * job.key_size + unit] = d_sum;
            of_query += d_sum;
            of_weight += d_energies[word] * value;
        }
        shares[d_query + unit] = of_query;
        shares[d_weights + unit] = of_weight;
    }
    if thread == 0u {
        var of_bias = 0.0;
        for (var word = 0u; word < job.width; word++) {
            of_bias += d_energies[word];
        }
        shares[d_weights + job.key_size] = of_bias;
    }
}
