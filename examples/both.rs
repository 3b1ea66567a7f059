use showtell::{Backend, fill, find};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let examples = vec![fill::Example::new(["Ada Byron"], "Byron, A.")];
    let request = fill::Request::new(examples, vec![vec!["Alan Turing".into()]]);
    // `fill::fill(&request)` answers without the network, and needs no `cpu` feature.
    let weights = fill::shipped_weights(request.engine);
    let network = pollster::block_on(fill::Network::load(weights, Backend::Cpu))?;
    let reply = pollster::block_on(network.fill(&request))?;
    println!("{:?}, by {:?}", reply.outputs, reply.program);

    // `Pack::from_bytes` opens the pack.bin that `trainer index` writes.
    let pack = find::Pack::build(vec![
        find::Entry::new("fs", "mkdir", "mkdir(path)").with_summary("Create a directory."),
        find::Entry::new("fs", "unlink", "unlink(path)").with_summary("Delete a file."),
    ])?;
    let reply = pack.find(&find::Request::new("delete a file"))?;
    println!("{}", reply.results[0].signature);
    Ok(())
}
