//! The paper's own searches: a beam over its grammar, led by the network alone.

use burn::tensor::activation::log_softmax;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    MAX_EXAMPLES, Network, Proceed,
    device::read,
    encoding::{Vocabulary, indices},
};
use crate::{
    fill::{
        BeamEntry, Engine, Error, Example, Program, Request,
        language::paper::{State, TOKENS, Token, expression},
        solve::{Ranked, Solution, fits},
    },
    search::{Graph, Label, Search, Step, beam::Beam},
};

/// Enough for ten expressions of average length.
const MAX_TOKENS: usize = 64;

/// The paper's programs as a graph. A label is a token's number in the vocabulary.
struct Grammar<'a> {
    tokens: Vec<Option<&'static Token>>,
    labels: FxHashMap<State, Vec<Label>>,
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

impl<'a> Grammar<'a> {
    fn new(vocabulary: &Vocabulary, examples: &'a [Example]) -> Self {
        let tokens = vocabulary.0.iter().map(|name| TOKENS.get(name)).collect_vec();
        let (mut labels, mut open) = (FxHashMap::default(), vec![State::Start]);
        while let Some(state) = open.pop() {
            labels.entry(state).or_insert_with(|| {
                let moves = tokens
                    .iter()
                    .zip(0..)
                    .filter_map(|(&token, label)| Some((label, state.after(token?)?)));
                let (labels, next): (Vec<Label>, Vec<State>) = moves.unzip();
                open.extend(next.into_iter().unique());
                labels
            });
        }
        Self { tokens, labels, examples }
    }
}

impl Graph for Grammar<'_> {
    type Node = Partial;

    fn source(&self) -> Partial {
        Partial { state: State::Start, tokens: Vec::new(), written: vec![0; self.examples.len()] }
    }

    fn is_sink(&self, node: &Partial) -> bool {
        node.state == State::Finished
    }

    fn labels(&self, node: &Partial) -> &[Label] {
        &self.labels[&node.state]
    }

    fn follow(&self, node: &Partial, edge: usize) -> Option<Partial> {
        let token = self.tokens[self.labels(node)[edge] as usize]?;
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

pub struct Searched {
    /// The programs that fit, likeliest first.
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
        let grammar = Grammar::new(&self.vocabulary, &checked[..checked.len().min(MAX_EXAMPLES)]);
        let memory = self.model.encode(&[request.examples.iter().take(MAX_EXAMPLES).collect()]);
        let mut search = Beam::new(&grammar, request.beam, MAX_TOKENS);
        // Of the last step: the decoder's states, each prefix's row in them, and its extensions' costs.
        let (mut state, mut rows, mut costs) =
            (memory.start.clone(), FxHashMap::default(), Vec::new());
        let size = self.vocabulary.0.len();
        let stop = loop {
            let batch = match search.step() {
                Step::Score(batch) => batch,
                Step::Done(stop) => break stop,
            };
            proceed.or_cancel().await?;
            let (parents, tokens, own): (Vec<usize>, Vec<usize>, Vec<f32>) = batch
                .iter()
                .map(|expansion| {
                    match expansion.from.map(|(parent, label)| (rows[&parent], label as usize)) {
                        Some((row, token)) => (row, token, costs[row * size + token]),
                        None => (0, self.vocabulary.start(), 0.0),
                    }
                })
                .multiunzip();
            let previous = indices(tokens.into_iter(), [1, batch.len()], &self.device);
            let decoded = self.model.decode(&memory, previous, state.select(&parents));
            let logs = read(log_softmax(self.model.logits(decoded.pooled), 2)).await?;
            costs = logs.iter().enumerate().map(|(at, log)| own[at / size] - log).collect();
            rows = batch.iter().map(|expansion| expansion.prefix).zip(0..).collect();
            state = decoded.state;
            let offered = batch
                .iter()
                .zip(costs.chunks(size))
                .flat_map(|(e, row)| e.labels.iter().map(|&label| row[label as usize]));
            search.resume(&offered.collect_vec());
        };

        let name = |label: Label| self.vocabulary.0[label as usize].clone();
        let paths = search
            .paths()
            .into_iter()
            .map(|path| (path.labels.into_iter().map(name).collect_vec(), path.cost))
            .collect_vec();
        let ranked = |(tokens, cost): &(Vec<String>, f32)| {
            let program = Program::from_tokens(tokens)
                .filter(|p| request.examples.iter().all(|example| fits(p, example)))?;
            Some(Ranked {
                program,
                cost: *cost,
                prior: None,
                network: Some(*cost),
                branches: Vec::new(),
            })
        };
        let ranked = paths.iter().filter_map(ranked).take(10).collect_vec();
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
