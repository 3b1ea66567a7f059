//! The graph as the network's teacher: it finds the programs for tasks that have only rows.

use super::{
    Program, Request,
    evidence::Evidence,
    solve::{Breadth, concatenations},
};

/// A behaviour that fits all the examples with one concatenation.
pub struct Fitting {
    /// With the evidence of the rows.
    pub prior: f32,
    /// The first is the cheapest.
    pub spellings: Vec<Program>,
}

fn search(request: &Request, breadth: Breadth) -> Vec<Fitting> {
    let evidence = Evidence::new(&request.examples, &request.rows);
    let ranked = concatenations(request, &evidence, breadth).ranked;
    let fitting = ranked.into_iter().map(|ranked| {
        let spellings = ranked.branches.into_iter().flat_map(|branch| branch.spellings);
        Fitting { prior: ranked.cost, spellings: spellings.map(Program::from).collect() }
    });
    fitting.collect()
}

/// The few cheapest, found quickly.
pub fn fitting(request: &Request) -> Vec<Fitting> {
    search(request, Breadth { k: 3, margin: 2.0, max_edges: 400 })
}

/// Those that `auto` would ask the network about.
pub fn rivals(request: &Request) -> Vec<Fitting> {
    search(request, Breadth { max_edges: 5_000, ..Breadth::WIDE })
}
