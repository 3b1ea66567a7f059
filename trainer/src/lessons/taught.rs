//! The graph finds the program behind some rows, so that the network learns the graph's own spellings.

use itertools::Itertools;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use showtell::fill::{Example, Program, Request, training::fitting};

/// Of the rows, so many are examples, and so many more are evidence.
const SHOWN: usize = 5;
const EVIDENCE: usize = 4;

pub struct Taught {
    /// `None` where the program does not give the meant output.
    pub rows: Vec<Option<Example>>,
    /// Cheapest first. Induction has none.
    pub spellings: Vec<Program>,
}

/// `None` if no concatenation gives most of the rows. Induction needs none, and takes them all.
pub fn teach(rows: &[Option<Example>], is_induction: bool) -> Option<Taught> {
    let given = rows.iter().flatten().filter(|row| !row.output.is_empty()).collect_vec();
    if given.len() < 2 || is_induction {
        return (given.len() >= 2).then(|| Taught { rows: rows.to_vec(), spellings: Vec::new() });
    }
    let (shown, rest) = given.split_at(given.len().min(SHOWN));
    let evidence = rest.iter().take(EVIDENCE).map(|row| row.inputs.clone());
    let request = Request::new(shown.iter().copied().cloned().collect(), evidence.collect());
    let gives =
        |program: &Program, row: &Example| program.run(&row.inputs).as_ref() == Some(&row.output);
    let misses = |program: &Program| given.iter().filter(|row| !gives(program, row)).count();
    let best = fitting(&request).into_iter().min_by_key(|fitting| misses(&fitting.spellings[0]))?;
    let (first, least) = (&best.spellings[0], misses(&best.spellings[0]));
    let is_right = |row: &Example| gives(first, row);
    let rows = rows.iter().map(|row| row.clone().filter(is_right)).collect_vec();
    let agrees = |other: &&Program| rows.iter().flatten().all(|row| gives(other, row));
    let spellings = best.spellings.iter().filter(agrees).cloned().collect();
    (5 * least <= given.len()).then_some(Taught { rows, spellings })
}

impl Taught {
    /// Mostly the cheapest.
    pub fn spelling(&self, rng: &mut StdRng) -> Option<&Program> {
        let other = self.spellings.choose(rng).filter(|_| rng.random_bool(0.15));
        other.or(self.spellings.first())
    }
}
