//! Runs on the trial's rows only the chains that could lie on a path near the best.
//!
//! **Idea.** A chain's full cost is known only once it has been run on the rows, which is dear.
//! But the rows can only add to its prior, so the prior is a lower bound. Each round takes every
//! piece at its lower bound, and runs the chains that would then lie on a path within the margin of
//! the best. That may raise the best path's cost, and so bring more chains within the margin.
//!
//! **Invariant.** A piece's chains are run cheapest first, and its lower bound never falls. Unless
//! the budget ends the rounds, no chain that is left can lie on a path within the margin.
//!
//! **Cost.** A round makes three passes over the lattice's edges. All rounds together run at most
//! [`MAX_RUNS`] chains.

use itertools::Itertools;

use super::{
    behaviour::{Behaviour, SPELLINGS, Trial},
    chain::Chain,
    lattice::{Lattice, Writes},
    pieces::Piece,
};
use crate::fill::Example;

const MAX_RUNS: usize = 2_500;

/// One piece's behaviours, as far as its chains have been run.
#[derive(Default)]
struct TriedPiece {
    /// So many of its chains have been run, from the first on.
    runs: usize,
    behaviours: Vec<Behaviour>,
}

impl TriedPiece {
    fn least_cost(&self) -> f32 {
        self.behaviours.iter().map(|behaviour| behaviour.cost).fold(f32::INFINITY, f32::min)
    }

    /// No behaviour of the piece costs less, whether it has been found or not.
    fn lower_bound(&self, piece: &Piece) -> f32 {
        let next_prior = piece.chains.get(self.runs).map_or(f32::INFINITY, |chain| chain.cost);
        next_prior.min(self.least_cost())
    }

    /// Records the run of its next chain, as a new behaviour or as a spelling of a known one.
    fn record(&mut self, mut new: Behaviour) {
        self.runs += 1;
        let Some(known) = self.behaviours.iter_mut().find(|known| known.written == new.written)
        else {
            return self.behaviours.push(new);
        };
        // It writes the same, but may read it from a likelier place.
        if new.cost < known.cost {
            std::mem::swap(known, &mut new);
        }
        known.spellings.append(&mut new.spellings);
        known.spellings.truncate(SPELLINGS);
    }
}

/// A chain that is to be run in this round.
struct Due<'p> {
    piece: usize,
    chain: &'p Chain,
    /// Its prior less its piece's allowance. The lower this is, the cheaper is its best path.
    excess: f32,
}

/// The behaviours of all the pieces.
pub struct TriedPieces<'p> {
    pieces: &'p [Piece],
    /// For each piece.
    tried: Vec<TriedPiece>,
    runs: usize,
}

impl<'p> TriedPieces<'p> {
    pub fn new(
        lattice: &Lattice,
        pieces: &'p [Piece],
        examples: &[&Example],
        trial: &Trial,
        margin: f32,
    ) -> Self {
        let tried = pieces.iter().map(|_| TriedPiece::default()).collect();
        let mut all = Self { pieces, tried, runs: 0 };
        loop {
            let round = all.due(&all.allowances(lattice, margin));
            if round.is_empty() {
                return all;
            }
            all.runs += round.len();
            for Due { piece, chain, .. } in round {
                all.tried[piece].record(Behaviour::new(chain, examples, trial));
            }
        }
    }

    /// For each piece, the most that it could cost and still lie on a path within the margin.
    fn allowances(&self, lattice: &Lattice, margin: f32) -> Vec<f32> {
        let bounds = self.tried.iter().zip(self.pieces).map(|(own, piece)| own.lower_bound(piece));
        let distances = lattice.distances(&bounds.collect_vec());
        let bar = distances.least_cost() + margin;
        let mut allowances = vec![f32::NEG_INFINITY; self.pieces.len()];
        for (from, edge) in lattice.all_edges() {
            if let Writes::Piece(piece) = edge.writes {
                let left =
                    bar - distances.from_source[from] - edge.cost - distances.to_sink[edge.to];
                allowances[piece] = allowances[piece].max(left);
            }
        }
        allowances
    }

    /// The chains within their allowances that are yet to be run. The most promising go first, in
    /// case the budget does not reach to all.
    fn due(&self, allowances: &[f32]) -> Vec<Due<'p>> {
        let (pieces, mut due) = (self.pieces, Vec::new());
        for (piece, &allowance) in allowances.iter().enumerate() {
            let untried = &pieces[piece].chains[self.tried[piece].runs..];
            for chain in untried.iter().take_while(|chain| chain.cost <= allowance) {
                due.push(Due { piece, chain, excess: chain.cost - allowance });
            }
        }
        due.sort_by(|a, b| a.excess.total_cmp(&b.excess));
        due.truncate(MAX_RUNS - self.runs);
        due
    }

    pub fn behaviours(&self, piece: usize) -> &[Behaviour] {
        &self.tried[piece].behaviours
    }

    /// For each piece, what its cheapest behaviour costs. It is infinite if none has been run.
    pub fn least_costs(&self) -> Vec<f32> {
        self.tried.iter().map(TriedPiece::least_cost).collect()
    }

    /// How many chains were run.
    pub fn runs(&self) -> usize {
        self.runs
    }

    pub fn is_complete(&self) -> bool {
        self.runs < MAX_RUNS
    }
}
