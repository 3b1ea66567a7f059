//! The paper's own searches: a beam over the grammar, led by the network alone.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{MAX_EXAMPLES, MAX_TOKENS, Network, Proceed, encoding::Vocabulary};
use crate::{
    fill::{
        BeamEntry, Engine, Error, Example, Program, Request,
        language::grammar::{State, TOKENS, Token, expression},
        solve::{Ranked, Solution},
    },
    neural::lstm::Composed,
    search::{Graph, Label, Search, Step, Stop, beam::Beam},
};

/// A program that misses the examples by more than this edit rate is wrong, not they.
const MAX_EDIT_RATE: f64 = 0.2;

/// What may be written next in each state. A label is a token's number in the vocabulary.
pub struct Moves {
    tokens: Vec<Option<&'static Token>>,
    labels: FxHashMap<State, Vec<Label>>,
}

/// The programs of the grammar, as a graph.
struct Grammar<'a> {
    moves: &'a Moves,
    /// For DP-Beam, the examples that a partial program must agree with.
    examples: &'a [Example],
}

#[derive(Clone)]
struct Partial {
    state: State,
    /// Of the unfinished expression.
    tokens: Vec<&'static Token>,
    /// How much of each example's output is written.
    written: Vec<usize>,
}

impl Moves {
    fn new(vocabulary: &Vocabulary) -> Self {
        let tokens = vocabulary.0.iter().map(|name| TOKENS.get(name)).collect_vec();
        let (mut labels, mut open) = (FxHashMap::default(), vec![State::START]);
        while let Some(state) = open.pop() {
            labels.entry(state).or_insert_with_key(|state: &State| {
                let moves = tokens
                    .iter()
                    .zip(0..)
                    .filter_map(|(&token, label)| Some((label, state.after(token?)?)));
                let (labels, next): (Vec<Label>, Vec<State>) = moves.unzip();
                open.extend(next.into_iter().dedup());
                labels
            });
        }
        Self { tokens, labels }
    }
}

impl Graph for Grammar<'_> {
    type Node = Partial;

    fn source(&self) -> Partial {
        Partial { state: State::START, tokens: Vec::new(), written: vec![0; self.examples.len()] }
    }

    fn is_sink(&self, node: &Partial) -> bool {
        node.state == State::Finished
    }

    fn labels(&self, node: &Partial) -> &[Label] {
        &self.moves.labels[&node.state]
    }

    fn follow(&self, node: &Partial, edge: usize) -> Option<Partial> {
        let token = self.moves.tokens[self.labels(node)[edge] as usize]?;
        let mut next = Partial { state: node.state.after(token)?, ..node.clone() };
        if !matches!(token, Token::Next | Token::Eos) {
            next.tokens.push(token);
            return Some(next);
        }
        let expr = expression(&std::mem::take(&mut next.tokens))?;
        for (example, written) in self.examples.iter().zip(&mut next.written) {
            let rest = example.output[*written..].strip_prefix(&*expr.trace(&example.inputs)?.0)?;
            *written = Some(example.output.len() - rest.len())
                .filter(|_| *token == Token::Next || rest.is_empty())?;
        }
        Some(next)
    }
}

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
    pub trace: Vec<Vec<BeamEntry>>,
    /// The tokens of the answer or, if there is none, of the likeliest attempt.
    pub tokens: Vec<String>,
}

impl Network {
    pub(super) async fn beam(
        &self,
        request: &Request,
        proceed: &mut impl Proceed,
    ) -> Result<Searched, Error> {
        let checked = if request.engine == Engine::DpBeam { &request.examples[..] } else { &[] };
        let grammar = Grammar {
            moves: self.moves.get_or_init(|| Moves::new(&self.vocabulary)),
            examples: &checked[..checked.len().min(MAX_EXAMPLES)],
        };
        let memory =
            self.model.encode(&Composed, &[request.examples.iter().take(MAX_EXAMPLES).collect()]);
        let mut search = Beam::new(&grammar, request.beam, MAX_TOKENS);
        self.decode(&memory, std::slice::from_mut(&mut search), proceed).await?;
        let stop = if let Step::Done(stop) = search.step() { stop } else { Stop::Budget };

        let name = |label: Label| self.vocabulary.0[label as usize].clone();
        let paths = search
            .paths()
            .into_iter()
            .map(|path| (path.labels.into_iter().map(name).collect_vec(), path.cost))
            .collect_vec();
        let ranked = |(tokens, cost): &(Vec<String>, f32)| {
            let (program, cost) = (Program::from_tokens(tokens)?, *cost);
            let rate = edit_rate(&program, &request.examples);
            Some((
                rate,
                Ranked { program, cost, prior: None, network: Some(cost), branches: Vec::new() },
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
        let entry = |c: &crate::search::beam::Considered| BeamEntry {
            parent: c.parent,
            token: name(c.label),
            cost: c.cost,
            fate: c.fate,
        };
        let trace: Vec<Vec<BeamEntry>> = search
            .trace()
            .iter()
            .take_while(|_| request.explain)
            .map(|step| step.iter().map(entry).collect())
            .collect();
        let answer = ranked.first().map(|best| best.program.tokens().concat());
        let tokens = answer
            .or(paths.into_iter().next().map(|(tokens, _)| tokens))
            .unwrap_or_else(|| likeliest(&trace));
        Ok(Searched { solution: Solution { ranked, stop }, trace, tokens })
    }
}

/// The tokens of the cheapest prefix of the last step.
fn likeliest(trace: &[Vec<BeamEntry>]) -> Vec<String> {
    let mut place = Some(0);
    let back = trace.iter().rev().skip_while(|step| step.is_empty()).map_while(|step| {
        let entry = &step[place?];
        place = entry.parent;
        Some(entry.token.clone())
    });
    back.collect_vec().into_iter().rev().collect()
}
