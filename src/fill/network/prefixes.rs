//! The prefixes of the grammar's programs, as a graph for the beam.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{MAX_EXAMPLES, encoding::Vocabulary};
use crate::{
    fill::{
        Engine, Error, Example, Request,
        language::grammar::{State, TOKENS, Token, expression},
    },
    search::{Graph, Label},
};

/// What may be written next in each state. A label is a token's number in the vocabulary.
pub struct Moves {
    tokens: Vec<Option<&'static Token>>,
    labels: FxHashMap<State, Vec<Label>>,
}

impl Moves {
    pub fn new(vocabulary: &Vocabulary) -> Self {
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

pub struct Prefixes<'a> {
    moves: &'a Moves,
    /// For DP-Beam, the examples that a partial program must agree with.
    examples: &'a [Example],
    forced: Vec<Label>,
    banned: Vec<Label>,
}

#[derive(Clone)]
pub struct Partial {
    state: State,
    length: usize,
    /// Of the unfinished expression.
    tokens: Vec<&'static Token>,
    /// How much of each example's output is written.
    written: Vec<usize>,
}

/// Why an extension is pruned. Examples are counted from 0.
pub enum Refusal {
    Banned,
    Malformed,
    Fails(usize),
    Strays { example: usize, written: String, due: String },
    Short { example: usize, due: String },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Banned => write!(f, "the token is banned"),
            Self::Malformed => write!(f, "its tokens make no expression"),
            Self::Fails(example) => write!(f, "it does not apply to example {}", example + 1),
            Self::Strays { example, written, due } => {
                write!(f, "it writes {written:?} where example {} has {due:?} left", example + 1)
            }
            Self::Short { example, due } => {
                write!(f, "it ends before {due:?} of example {}", example + 1)
            }
        }
    }
}

impl<'a> Prefixes<'a> {
    pub fn new(
        moves: &'a Moves,
        vocabulary: &Vocabulary,
        request: &'a Request,
    ) -> Result<Self, Error> {
        let label = |name: &String| {
            let number = vocabulary.number(name).ok_or_else(|| Error::UnknownToken(name.clone()));
            number.map(|number| number as Label)
        };
        let forced: Vec<Label> = request.prefix.iter().map(label).try_collect()?;
        forced.iter().zip(&request.prefix).try_fold(State::START, |state, (&label, name)| {
            let next = moves.tokens[label as usize].and_then(|token| state.after(token));
            next.ok_or_else(|| Error::BadPrefix(name.clone()))
        })?;
        let checked = if request.engine == Engine::DpBeam { MAX_EXAMPLES } else { 0 };
        let examples = &request.examples[..request.examples.len().min(checked)];
        Ok(Self {
            moves,
            examples,
            forced,
            banned: request.banned.iter().map(label).try_collect()?,
        })
    }

    pub fn extend(&self, node: &Partial, label: Label) -> Result<Partial, Refusal> {
        if self.banned.contains(&label) {
            return Err(Refusal::Banned);
        }
        let token = self.moves.tokens[label as usize].ok_or(Refusal::Malformed)?;
        let state = node.state.after(token).ok_or(Refusal::Malformed)?;
        let mut next = Partial { state, length: node.length + 1, ..node.clone() };
        if !matches!(token, Token::Next | Token::Eos) {
            next.tokens.push(token);
            return Ok(next);
        }
        let expr = expression(&std::mem::take(&mut next.tokens)).ok_or(Refusal::Malformed)?;
        for (example, (shown, done)) in self.examples.iter().zip(&mut next.written).enumerate() {
            let written = expr.value(&shown.inputs).ok_or(Refusal::Fails(example))?;
            let due = &shown.output[*done..];
            match due.strip_prefix(&*written) {
                None => {
                    return Err(Refusal::Strays {
                        example,
                        written: written.into(),
                        due: due.into(),
                    });
                }
                Some(rest) if *token == Token::Eos && !rest.is_empty() => {
                    return Err(Refusal::Short { example, due: rest.into() });
                }
                Some(_) => *done += written.len(),
            }
        }
        Ok(next)
    }
}

impl Graph for Prefixes<'_> {
    type Node = Partial;

    fn source(&self) -> Partial {
        let written = vec![0; self.examples.len()];
        Partial { state: State::START, length: 0, tokens: Vec::new(), written }
    }

    fn is_sink(&self, node: &Partial) -> bool {
        node.state == State::Finished
    }

    fn labels(&self, node: &Partial) -> &[Label] {
        self.forced.get(node.length..=node.length).unwrap_or(&self.moves.labels[&node.state])
    }

    fn follow(&self, node: &Partial, edge: usize) -> Option<Partial> {
        self.extend(node, self.labels(node)[edge]).ok()
    }
}
