// The threads share out the words for the energies, and then the units for the context.

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let row = group.x;
    let first = row * (job.width + job.state_size);
    for (var word = thread; word < job.width; word += THREADS) {
        var energy = weights[job.key_size];
        for (var unit = 0u; unit < job.key_size; unit++) {
            energy += weights[unit] * likeness(row, word, unit);
        }
        if word >= job.lengths[row / job.queries_each] {
            energy += NEVER;
        }
        energies[word] = energy;
        result[first + word] = energy;
    }
    spread_attention(thread);
    for (var unit = thread; unit < job.state_size; unit += THREADS) {
        var context = 0.0;
        for (var word = 0u; word < job.width; word++) {
            context += attention[word] * states[place(row, word) * job.state_size + unit];
        }
        result[first + job.width + unit] = context;
    }
}
