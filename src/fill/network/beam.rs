//! The paper's own searches: a beam over programs, led by the network alone.

use itertools::Itertools;

use super::{
    MAX_EXAMPLES, MAX_TOKENS, Network, Proceed,
    prefixes::{Moves, Prefixes},
};
use crate::{
    fill::{
        BeamEntry, BeamStep, Engine, Error, Example, Program, Request,
        solve::{Ranked, Solution},
    },
    search::{
        Fate, Graph, Label, Path, Search, Step, Stop,
        beam::{Beam, Considered},
    },
};

/// A program that misses the examples by more than this edit rate is wrong, not they.
const MAX_EDIT_RATE: f64 = 0.2;

/// Of a step's pruned extensions, which can be thousands.
const MAX_LISTED: usize = 12;

/// The mean of the examples' normalised edit distances from what the program writes.
fn edit_rate(program: &Program, examples: &[Example]) -> f64 {
    let rate = |example: &Example| match program.run(&example.inputs).unwrap_or_default() {
        written if written == example.output => 0.0,
        written if written.len() > 2 * example.output.len() => 1.0,
        written => 1.0 - strsim::normalized_levenshtein(&written, &example.output),
    };
    examples.iter().map(rate).sum::<f64>() / examples.len() as f64
}

pub struct Searched {
    /// The programs that come nearest to the examples, likeliest first.
    pub solution: Solution,
    pub trace: Vec<BeamStep>,
    /// The tokens of the answer or, if there is none, of the likeliest attempt.
    pub tokens: Vec<String>,
}

impl Network {
    pub(super) async fn beam(
        &self,
        request: &Request,
        proceed: &mut impl Proceed,
    ) -> Result<Searched, Error> {
        let moves = self.moves.get_or_init(|| Moves::new(&self.vocabulary));
        let grammar = Prefixes::new(moves, &self.vocabulary, request)?;
        let memory = self
            .model
            .encode(&*self.kernels, &[request.examples.iter().take(MAX_EXAMPLES).collect()]);
        let mut search = Beam::new(&grammar, request.beam, MAX_TOKENS);
        self.decode(&memory, std::slice::from_mut(&mut search), proceed).await?;
        let stop = if let Step::Done(stop) = search.step() { stop } else { Stop::Budget };

        let name = |label: Label| self.vocabulary.0[label as usize].clone();
        let paths = search.paths();
        let ranked = |path: &Path| {
            let (program, cost) = (grammar.program(&path.labels)?, path.cost);
            let rate = edit_rate(&program, &request.examples);
            Some((
                rate,
                Ranked {
                    features: program.features(),
                    program,
                    cost,
                    prior: None,
                    network: Some(cost),
                    branches: Vec::new(),
                },
            ))
        };
        // Where none fits, the paper takes the examples for noisy, and the nearest program for meant.
        let nearest = paths.iter().filter_map(ranked).min_set_by(|a, b| a.0.total_cmp(&b.0));
        let tolerance = if request.engine == Engine::Beam && request.examples.len() > 2 {
            MAX_EDIT_RATE
        } else {
            0.0
        };
        let near = nearest.into_iter().filter(|(rate, _)| *rate <= tolerance);
        let ranked = near.map(|(_, ranked)| ranked).take(10).collect_vec();
        let trace = self.explain(&grammar, if request.explain { search.trace() } else { &[] });
        let answer = ranked.first().map(|best| best.program.tokens().concat());
        let tokens = answer
            .or(paths.first().map(|path| path.labels.iter().copied().map(name).collect()))
            .unwrap_or_else(|| likeliest(&trace));
        Ok(Searched {
            solution: Solution { ranked, stop, has_too_many_keys: false },
            trace,
            tokens,
        })
    }

    /// Walks the search again, to say why each extension was pruned.
    fn explain(&self, grammar: &Prefixes, trace: &[Vec<Considered>]) -> Vec<BeamStep> {
        // For each kept extension of the step before, its place in the listing and its node.
        let mut before = Vec::new();
        let source = (None, grammar.source());
        let explain = |step: &Vec<Considered>| {
            let (mut entries, mut kept, mut pruned) = (Vec::new(), vec![None; step.len()], 0);
            for (&Considered { parent, label, cost, fate }, kept) in step.iter().zip(&mut kept) {
                pruned += usize::from(fate == Fate::Pruned);
                if fate == Fate::Pruned && pruned > MAX_LISTED {
                    continue;
                }
                let from: Option<&Option<_>> = parent.and_then(|parent| before.get(parent));
                let (parent, node) = from.and_then(Option::as_ref).unwrap_or(&source);
                let (token, mut why) = (self.vocabulary.0[label as usize].clone(), None);
                match grammar.extend(node, label) {
                    Ok(node) => *kept = Some((Some(entries.len()), node)),
                    Err(refusal) => why = (fate == Fate::Pruned).then(|| refusal.to_string()),
                }
                entries.push(BeamEntry { parent: *parent, token, cost, fate, why });
            }
            before = kept;
            BeamStep { entries, unlisted: pruned.saturating_sub(MAX_LISTED) }
        };
        trace.iter().map(explain).collect()
    }
}

/// The tokens of the cheapest prefix of the last step.
fn likeliest(trace: &[BeamStep]) -> Vec<String> {
    let mut place = Some(0);
    let back = trace.iter().rev().skip_while(|step| step.entries.is_empty()).map_while(|step| {
        let entry = &step.entries[place?];
        place = entry.parent;
        Some(entry.token.clone())
    });
    back.collect_vec().into_iter().rev().collect()
}
