//! The graph as a teacher: it finds the programs for tasks that have only rows, which the network
//! and the table of weights then learn from.

use super::{
    Error, Program, Request,
    assess::Assessment,
    costs::Features,
    evidence::Evidence,
    language::program::{Branch, Expr},
    solve::{Breadth, Solution, concatenations, solve},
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
pub fn contestants(request: &Request) -> Vec<Fitting> {
    search(request, Breadth { max_edges: 5_000, ..Breadth::NARROW })
}

/// The unfilled rows on which `auto` tries them.
pub fn trial_rows(request: &Request) -> Vec<&[String]> {
    Evidence::new(&request.examples, &request.rows).rows
}

pub fn constant(text: &str) -> Program {
    Branch::new([Expr::Const(text.into())]).into()
}

/// The concatenation of programs without conditions.
pub fn join(programs: &[Program]) -> Program {
    Branch::new(programs.iter().flat_map(Program::expressions).cloned()).into()
}

/// A request's candidates, kept so that they can be weighed again without a new search.
pub struct Contest {
    request: Request,
    solution: Solution,
}

impl Contest {
    pub fn new(request: Request) -> Result<Self, Error> {
        Ok(Self { solution: solve(&request, Breadth::WIDE)?, request })
    }

    pub fn candidates(&self) -> impl Iterator<Item = (&Program, &Features)> {
        self.solution.ranked.iter().map(|ranked| (&ranked.program, &ranked.features))
    }

    /// By the weights that are in use now.
    pub fn assess(&self) -> Assessment {
        let mut solution = self.solution.clone();
        solution.weigh();
        Assessment::new(&self.request, &solution)
    }
}
