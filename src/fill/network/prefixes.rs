//! The prefixes of programs, as a graph for the beam. An expression is either spelled out by the
//! grammar, or is a sketch whose holes the examples fill.

use std::{fmt, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    encoding::Vocabulary,
    holes::{Filling, Sketches},
};
use crate::{
    fill::{
        Engine, Error, Example, Program, Request,
        language::{
            grammar::{State, TOKENS, Token, expression},
            program::{Branch, EOS, Expr, NEXT},
        },
    },
    search::{Graph, Label},
};

/// Of the ways to fill a prefix's holes, so many are followed.
const MAX_DRAFTS: usize = 8;
/// Of the examples. The network itself sees fewer.
const MAX_CHECKED: usize = 40;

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

    /// `None` stands for tokens that the grammar does not have.
    fn after(&self, state: Option<&State>, label: Label) -> Option<State> {
        state?.after(self.tokens[label as usize]?)
    }
}

pub struct Prefixes<'a> {
    moves: &'a Moves,
    sketches: Sketches,
    /// For each sketch, what may follow it: more of a sketch, or whatever the grammar allows.
    labels: Vec<Vec<Label>>,
    /// Those that fill the holes, and that a prefix is checked against.
    examples: &'a [Example],
    /// Whether a prefix is dropped as soon as it strays from them, as in DP-Beam.
    prunes: bool,
    forced: Vec<Label>,
    banned: Vec<Label>,
}

/// The finished expressions of a prefix, with their holes filled in one way.
#[derive(Clone, Default)]
struct Draft {
    concat: Vec<Rc<Expr>>,
    /// Of what filled the holes.
    cost: f32,
    /// How much of each example's output is written; `None` once it has strayed.
    written: Option<Vec<usize>>,
}

#[derive(Clone)]
pub struct Partial {
    /// Of the unfinished expression: its state if the grammar has it, and its place among the sketches.
    state: Option<State>,
    sketch: Option<usize>,
    tokens: Vec<&'static Token>,
    length: usize,
    /// Cheapest first. There is at least one.
    drafts: Rc<[Draft]>,
    /// Whether its last expression is known to write more of the outputs.
    is_sure: bool,
}

impl Partial {
    pub fn program(&self) -> Program {
        Branch::new(self.drafts[0].concat.iter().map(|expr| Expr::clone(expr))).into()
    }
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

/// For each sketch, the labels that may follow it.
fn labels_after(sketches: &Sketches, moves: &Moves, vocabulary: &Vocabulary) -> Vec<Vec<Label>> {
    let ends = [NEXT, EOS].iter().filter_map(|name| vocabulary.number(name)).collect_vec();
    let (mut states, mut all) = (vec![None; sketches.0.len()], Vec::new());
    states[Sketches::ROOT] = Some(State::START);
    // A sketch comes after its parent.
    for (at, sketch) in sketches.0.iter().enumerate() {
        let state = states[at].take();
        let mut labels = state.as_ref().map_or(Vec::new(), |state| moves.labels[state].clone());
        for (&label, &next) in &sketch.next {
            states[next] = moves.after(state.as_ref(), label);
            labels.push(label);
        }
        if !sketch.fillings.is_empty() {
            labels.extend(ends.iter().map(|&end| end as Label));
        }
        all.push(labels.into_iter().sorted().dedup().collect());
    }
    all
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
        let examples = &request.examples[..request.examples.len().min(MAX_CHECKED)];
        let sketches = Sketches::new(vocabulary, examples, &request.rows);
        let prefixes = Self {
            moves,
            labels: labels_after(&sketches, moves, vocabulary),
            sketches,
            examples,
            prunes: request.engine == Engine::DpBeam,
            forced: request.prefix.iter().map(label).try_collect()?,
            banned: request.banned.iter().map(label).try_collect()?,
        };
        let mut node = prefixes.source();
        for (&label, name) in prefixes.forced.iter().zip(&request.prefix) {
            if !prefixes.allowed(&node).contains(&label) {
                return Err(Error::BadPrefix(name.clone()));
            }
            node = prefixes.advance(&node, label);
        }
        Ok(prefixes)
    }

    fn allowed(&self, node: &Partial) -> &[Label] {
        match (node.sketch, &node.state) {
            (Some(sketch), _) => &self.labels[sketch],
            (None, Some(state)) => &self.moves.labels[state],
            (None, None) => &[],
        }
    }

    /// Takes the token, and leaves the drafts as they are.
    fn advance(&self, node: &Partial, label: Label) -> Partial {
        let (token, length) = (self.moves.tokens[label as usize], node.length + 1);
        let (state, sketch, tokens) = match token {
            Some(Token::Next) => (Some(State::START), Some(Sketches::ROOT), Vec::new()),
            Some(Token::Eos) => (Some(State::Finished), None, Vec::new()),
            _ => (
                self.moves.after(node.state.as_ref(), label),
                node.sketch.and_then(|at| self.sketches.0[at].next.get(&label).copied()),
                node.tokens.iter().copied().chain(token).collect(),
            ),
        };
        Partial { state, sketch, tokens, length, drafts: node.drafts.clone(), is_sure: false }
    }

    /// How much of each output is written after one more expression.
    fn write(&self, before: &[usize], expr: &Expr, is_last: bool) -> Result<Vec<usize>, Refusal> {
        let after = |(example, (shown, &done)): (usize, (&Example, &usize))| {
            let written = expr.value(&shown.inputs).ok_or(Refusal::Fails(example))?;
            let due = &shown.output[done..];
            match due.strip_prefix(&*written) {
                None => Err(Refusal::Strays { example, written: written.into(), due: due.into() }),
                Some(rest) if is_last && !rest.is_empty() => {
                    Err(Refusal::Short { example, due: rest.into() })
                }
                Some(_) => Ok(done + written.len()),
            }
        };
        self.examples.iter().zip(before).enumerate().map(after).collect()
    }

    /// The drafts after the unfinished expression. Those that keep to the outputs are preferred, and
    /// DP-Beam takes no others.
    fn finish(&self, node: &Partial, end: Label) -> Result<Rc<[Draft]>, Refusal> {
        let is_whole = self.moves.after(node.state.as_ref(), end).is_some();
        let spelled = is_whole.then(|| expression(&node.tokens)).flatten();
        let fillings = node.sketch.map_or(&[][..], |at| &self.sketches.0[at].fillings);
        let filled = fillings.iter().map(|Filling { expr, cost, .. }| (expr, *cost));
        let meanings = spelled.iter().map(|expr| (expr, 0.0)).chain(filled).collect_vec();
        let longer = |draft: &Draft, (expr, cost): (&Expr, f32), written| Draft {
            concat: draft.concat.iter().cloned().chain([Rc::new(expr.clone())]).collect(),
            cost: draft.cost + cost,
            written,
        };

        let is_last = self.moves.tokens[end as usize] == Some(&Token::Eos);
        let (mut fitting, mut refusal) = (Vec::new(), None);
        for (draft, &meaning) in node.drafts.iter().cartesian_product(&meanings) {
            match draft.written.as_ref().map(|before| self.write(before, meaning.0, is_last)) {
                Some(Ok(written)) => fitting.push(longer(draft, meaning, Some(written))),
                Some(Err(why)) => refusal = refusal.or(Some(why)),
                None => {}
            }
        }
        if !fitting.is_empty() {
            let cheapest = fitting.into_iter().sorted_by(|a, b| a.cost.total_cmp(&b.cost));
            return Ok(cheapest
                .unique_by(|draft| draft.written.clone())
                .take(MAX_DRAFTS)
                .collect());
        }
        match meanings.first() {
            Some(&meaning) if !self.prunes => Ok([longer(&node.drafts[0], meaning, None)].into()),
            _ => Err(refusal.unwrap_or(Refusal::Malformed)),
        }
    }

    /// Refuses an unfinished expression if all that it can become are known, and all stray. It would
    /// be pruned when it ends, and until then would only keep a better one out of the beam.
    /// Otherwise says whether it is known to write more of the outputs.
    fn look_ahead(&self, node: &Partial) -> Result<bool, Refusal> {
        let spelled = match node.state {
            None => None,
            Some(State::Complete) => expression(&node.tokens),
            Some(_) => return Ok(false),
        };
        let filled = node.sketch.into_iter().flat_map(|at| self.sketches.fillings_from(at));
        let mut refusal = None;
        for expr in spelled.iter().chain(filled.map(|filling| &filling.expr)) {
            for before in node.drafts.iter().filter_map(|draft| draft.written.as_ref()) {
                match self.write(before, expr, false) {
                    Ok(after) => return Ok(after != *before),
                    Err(why) => refusal = refusal.or(Some(why)),
                }
            }
        }
        Err(refusal.unwrap_or(Refusal::Malformed))
    }

    pub fn extend(&self, node: &Partial, label: Label) -> Result<Partial, Refusal> {
        if self.banned.contains(&label) {
            return Err(Refusal::Banned);
        }
        let mut next = self.advance(node, label);
        if matches!(self.moves.tokens[label as usize], Some(Token::Next | Token::Eos)) {
            next.drafts = self.finish(node, label)?;
            next.is_sure = self.is_sink(&next) || next.drafts[0].written != node.drafts[0].written;
        } else if self.prunes {
            next.is_sure = self.look_ahead(&next)?;
        }
        Ok(next)
    }

    /// The program at the end of a path.
    pub fn program(&self, labels: &[Label]) -> Option<Program> {
        let end = labels.iter().try_fold(self.source(), |node, &label| self.extend(&node, label));
        Some(end.ok()?.program())
    }
}

impl Graph for Prefixes<'_> {
    type Node = Partial;

    fn source(&self) -> Partial {
        let empty = Draft { written: Some(vec![0; self.examples.len()]), ..Draft::default() };
        Partial {
            state: Some(State::START),
            sketch: Some(Sketches::ROOT),
            tokens: Vec::new(),
            length: 0,
            drafts: [empty].into(),
            is_sure: true,
        }
    }

    fn is_sink(&self, node: &Partial) -> bool {
        node.state == Some(State::Finished)
    }

    /// The paper's plain beam does not look at the examples as it goes.
    fn is_sure(&self, node: &Partial) -> bool {
        node.is_sure || !self.prunes
    }

    fn labels(&self, node: &Partial) -> &[Label] {
        self.forced.get(node.length..=node.length).unwrap_or_else(|| self.allowed(node))
    }

    fn follow(&self, node: &Partial, edge: usize) -> Option<Partial> {
        self.extend(node, self.labels(node)[edge]).ok()
    }
}
