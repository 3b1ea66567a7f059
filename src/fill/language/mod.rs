//! The language of programs. Each operator has one file, which holds its meaning, its prior cost,
//! its token and readable forms, what it reads, how it is found from examples and how it is sampled for training.
//! To add one, write that file and list it in `operators!` below.

pub mod class;
pub mod date;
pub mod each;
pub mod get_all;
pub mod get_first;
pub mod get_from;
pub mod get_span;
pub mod get_token;
pub mod get_upto;
pub mod grammar;
pub mod guard;
pub mod lookup;
pub mod number;
pub mod pad;
pub mod paper;
pub mod pattern;
pub mod program;
#[cfg(any(feature = "web", test))]
mod provenance;
pub mod readable;
pub mod replace;
pub mod round;
pub mod sampler;
pub mod scanner;
pub mod shape;
pub mod site;
pub mod squeeze;
pub mod sub_str;
pub mod to_case;
pub mod trim;
pub mod unaccent;

use std::{borrow::Cow, fmt, ops::Range};

use serde::{Deserialize, Serialize};

use self::{
    sampler::{Needs, Sampler},
    scanner::Scanner,
    site::{Proposal, Site},
};

/// A step of a pipeline, from text to text. `Display` gives its readable form.
pub trait Operator: fmt::Display + Sized {
    /// How many times in a row a rewrite is tried.
    const REPEATS: usize = 1;

    /// `None` where it does not apply. A selection borrows, which tells where it read.
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>>;

    /// Reads what `Display` writes. One whose form is a case of another's leaves it to that one.
    fn parse(_text: &mut Scanner) -> Option<Self> {
        None
    }

    /// The parts of `text` from which it computes new text.
    #[cfg_attr(not(any(feature = "web", test)), expect(dead_code))]
    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        std::iter::once(0..text.len()).collect()
    }

    /// The prior: roughly, minus the log of how often people mean this.
    fn cost(&self) -> f32;

    /// The network's form. Open-ended arguments are left out, or become placeholders.
    fn tokens(&self) -> Vec<String>;

    /// May propose too much: the graph tries each proposal on every example.
    fn propose(site: &Site, proposals: &mut Vec<Proposal>);

    fn sample(sampler: &mut Sampler) -> Self;

    fn needs(&self, _needs: &mut Needs, _sampler: &mut Sampler) {}

    /// Whether its result for `text` rests on a guess.
    fn guesses(&self, _text: &str) -> bool {
        false
    }
}

/// An operator's place in a pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Picks parts of the text.
    Select,
    /// Computes new text.
    Convert,
    /// Tidies what the others gave. Rewrites are tried in the order of the list below.
    Rewrite,
}

/// An operator without its arguments.
#[derive(Clone, Copy)]
pub struct Family {
    pub stage: Stage,
    pub repeats: usize,
    pub propose: fn(&Site, &mut Vec<Proposal>),
    pub sample: fn(&mut Sampler) -> Op,
    pub parse: fn(&mut Scanner) -> Option<Op>,
}

macro_rules! operators {
    ($($stage:ident $module:ident::$name:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Op { $($name($module::$name),)* }

        pub const FAMILIES: &[Family] = &[$(Family {
            stage: Stage::$stage,
            repeats: $module::$name::REPEATS,
            propose: $module::$name::propose,
            sample: |sampler| $module::$name::sample(sampler).into(),
            parse: |text| $module::$name::parse(text).map(Op::from),
        },)*];

        $(impl From<$module::$name> for Op {
            fn from(op: $module::$name) -> Self { Self::$name(op) }
        })*

        impl Op {
            pub fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
                match self { $(Self::$name(op) => op.apply(text),)* }
            }
            #[cfg(any(feature = "web", test))]
            pub fn reads(&self, text: &str) -> Vec<Range<usize>> {
                match self { $(Self::$name(op) => op.reads(text),)* }
            }
            pub fn cost(&self) -> f32 {
                match self { $(Self::$name(op) => op.cost(),)* }
            }
            pub fn tokens(&self) -> Vec<String> {
                match self { $(Self::$name(op) => op.tokens(),)* }
            }
            pub fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
                match self { $(Self::$name(op) => op.needs(needs, sampler),)* }
            }
            pub fn guesses(&self, text: &str) -> bool {
                match self { $(Self::$name(op) => op.guesses(text),)* }
            }
        }

        impl fmt::Display for Op {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self { $(Self::$name(op) => op.fmt(f),)* }
            }
        }
    };
}

operators! {
    Select get_token::GetToken,
    Select get_span::GetSpan,
    Select get_upto::GetUpto,
    Select get_from::GetFrom,
    Select sub_str::SubStr,
    Convert get_first::GetFirst,
    Convert get_all::GetAll,
    Convert each::Each,
    Convert number::Number,
    Convert date::Date,
    Convert lookup::Lookup,
    Rewrite trim::Trim,
    Rewrite squeeze::Squeeze,
    Rewrite replace::Replace,
    Rewrite unaccent::Unaccent,
    Rewrite to_case::ToCase,
    Rewrite pad::Pad,
}

/// No value grows past this many bytes, whatever a saved program says.
const MAX_VALUE_BYTES: usize = 1 << 20;

/// Runs a pipeline. Also gives the last part of `text` that was selected on the way.
pub fn pipe<'a>(ops: &[Op], text: &'a str) -> Option<(Cow<'a, str>, &'a str)> {
    let (mut value, mut selected) = (Cow::Borrowed(text), text);
    for op in ops {
        value = match value {
            Cow::Borrowed(text) => op.apply(text)?,
            Cow::Owned(text) => Cow::Owned(op.apply(&text)?.into_owned()),
        };
        match value {
            Cow::Borrowed(part) => selected = part,
            Cow::Owned(ref text) if text.len() > MAX_VALUE_BYTES => return None,
            Cow::Owned(_) => {}
        }
    }
    Some((value, selected))
}

/// The prior of text that a program spells out. Digits are seldom meant as constants.
pub fn text_cost(text: &str) -> f32 {
    use super::text::{caseless_kind, runs};
    let run_cost = |run: &str| {
        let length = run.chars().count() as f32;
        match run.chars().next().map(caseless_kind) {
            Some('9') if run.bytes().all(|b| b == b'0') => 1.5 + 0.8 * length,
            Some('9') => 1.5 + 2.0 * length,
            Some('a') => 1.0 + 0.8 * length,
            _ => 0.3 + 0.1 * length,
        }
    };
    runs(text).into_iter().map(|range| run_cost(&text[range])).sum()
}

/// What nearly every operator's file needs.
mod prelude {
    pub use std::{borrow::Cow, fmt, ops::Range};

    pub use itertools::Itertools;
    pub use serde::{Deserialize, Serialize};

    pub use super::{
        Operator,
        sampler::{Needs, Sampler},
        scanner::Scanner,
        site::{Proposal, Site},
    };
}
