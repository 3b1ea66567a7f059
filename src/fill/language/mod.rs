//! The language of programs. Each operator has one file, which holds its meaning, its features,
//! its token and readable forms, what it reads, how it is found from examples and how it is sampled for training.
//! The steps from text to text are listed in `operators!` below, and the operations on numbers,
//! times and lists in `term`. `docs/operators.md` shows how to add one.

pub mod address;
pub mod affix;
pub mod choice;
pub mod class;
pub mod columns;
pub mod decode;
pub mod delimiter;
pub mod dictionary;
pub mod encode;
pub mod headline;
pub mod identifier;
pub mod keep;
pub mod keywords;
pub mod known;
pub mod needs;
pub mod recipe;
pub mod regex;
pub mod shorten;
pub mod substitute;
pub mod term;
pub mod value_of;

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
pub mod ledger;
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
    choice::Choice,
    needs::Needs,
    recipe::Edit,
    sampler::Sampler,
    scanner::Scanner,
    site::{Proposal, Site},
};
use super::{
    costs::{Feature as F, Features},
    text::{caseless_kind, runs},
};

/// A step of a pipeline, from text to text. `Display` gives its readable form.
pub trait Operator: fmt::Display + Sized {
    /// How many times in a row a rewrite or a cleaning is tried.
    const REPEATS: usize = 1;

    /// Its meaning as edits, which every exporter can print. An operator that has none gives its
    /// own `apply`, and a case in `export/lower`.
    fn recipe(&self) -> Vec<Edit> {
        Vec::new()
    }

    /// `None` where it does not apply. A selection borrows, which tells where it read.
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        recipe::follow(&self.recipe(), text)
    }

    /// Reads what `Display` writes. One whose form is a case of another's leaves it to that one.
    fn parse(_text: &mut Scanner) -> Option<Self> {
        None
    }

    /// The parts of `text` from which it computes new text.
    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        std::iter::once(0..text.len()).collect()
    }

    /// What its cost is made of.
    fn features(&self) -> Features;

    /// The network's form. Open-ended arguments are left out, or become placeholders.
    fn tokens(&self) -> Vec<String>;

    /// May propose too much: the graph tries each proposal on every example.
    fn propose(site: &Site, proposals: &mut Vec<Proposal>);

    fn sample(sampler: &mut Sampler) -> Self;

    fn needs(&self, _needs: &mut Needs, _sampler: &mut Sampler) {}

    /// Which entry of its table it uses for `text`.
    fn choice(&self, _text: &str) -> Option<Choice> {
        None
    }
}

/// An operator's place in a pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Cleans a whole cell, which is then searched as if it had been typed so.
    Prepare,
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

impl Family {
    pub const fn of<T: Operator + Into<Op>>(stage: Stage) -> Self {
        Self {
            stage,
            repeats: T::REPEATS,
            propose: T::propose,
            sample: |sampler| T::sample(sampler).into(),
            parse: |text| T::parse(text).map(T::into),
        }
    }
}

macro_rules! operators {
    ($($stage:ident $module:ident::$name:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Op { $($name($module::$name),)* }

        pub const FAMILIES: &[Family] = &[$(Family::of::<$module::$name>(Stage::$stage),)*];

        $(impl From<$module::$name> for Op {
            fn from(op: $module::$name) -> Self { Self::$name(op) }
        })*

        impl Op {
            pub fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
                match self { $(Self::$name(op) => op.apply(text),)* }
            }
            pub fn reads(&self, text: &str) -> Vec<Range<usize>> {
                match self { $(Self::$name(op) => op.reads(text),)* }
            }
            pub fn features(&self) -> Features {
                match self { $(Self::$name(op) => op.features(),)* }
            }
            pub fn tokens(&self) -> Vec<String> {
                match self { $(Self::$name(op) => op.tokens(),)* }
            }
            pub fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
                match self { $(Self::$name(op) => op.needs(needs, sampler),)* }
            }
            pub fn choice(&self, text: &str) -> Option<Choice> {
                match self { $(Self::$name(op) => op.choice(text),)* }
            }
            pub fn recipe(&self) -> Vec<Edit> {
                match self { $(Self::$name(op) => op.recipe(),)* }
            }
            pub fn repeats(&self) -> usize {
                match self { $(Self::$name(_) => $module::$name::REPEATS,)* }
            }
            pub fn stage(&self) -> Stage {
                match self { $(Self::$name(_) => Stage::$stage,)* }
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
    Prepare decode::Decode,
    Prepare ledger::Ledger,
    Prepare keep::Keep,
    Prepare date::Translate,
    Select get_token::GetToken,
    Select get_span::GetSpan,
    Select get_upto::GetUpto,
    Select get_from::GetFrom,
    Select sub_str::SubStr,
    Select shorten::Shorten,
    Select affix::DropAffix,
    Select address::Address,
    Select value_of::ValueOf,
    Convert get_first::GetFirst,
    Convert get_all::GetAll,
    Convert each::Each,
    Convert number::Number,
    Convert date::Date,
    Convert lookup::Lookup,
    Convert keywords::Keywords,
    Convert dictionary::Dictionary,
    Convert identifier::Identifier,
    Convert encode::Encode,
    Convert substitute::Substitute,
    Rewrite trim::Trim,
    Rewrite squeeze::Squeeze,
    Rewrite replace::Replace,
    Rewrite unaccent::Unaccent,
    Rewrite to_case::ToCase,
    Rewrite headline::Headline,
    Rewrite pad::Pad,
}

/// Of one pipeline.
pub const MAX_STEPS: usize = 32;
/// No value grows past this many bytes, whatever a saved program says.
pub const MAX_VALUE_BYTES: usize = 1 << 20;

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

/// The cost of text that a program spells out. Digits are seldom meant as constants.
pub fn spelling(text: &str) -> Features {
    let mut features = Features::none();
    for run in runs(text).into_iter().map(|range| &text[range]) {
        let (each_run, each_character) = match run.chars().next().map(caseless_kind) {
            Some('9') if run.bytes().all(|b| b == b'0') => (F::SpelledZeros, F::SpelledZero),
            Some('9') => (F::SpelledNumber, F::SpelledDigit),
            Some('a') => (F::SpelledWord, F::SpelledLetter),
            _ => (F::SpelledMarks, F::SpelledMark),
        };
        features.add(each_run, true);
        features.add(each_character, run.chars().count());
    }
    features
}

/// Of the values of a table. Whether it has learned anything shows in the rows that it serves, so
/// its values need not be paid for in full.
pub fn table_value(text: &str) -> Features {
    const SHARE: f32 = 0.4;
    spelling(text).scaled(SHARE)
}

/// What nearly every operator's file needs.
mod prelude {
    pub use std::{borrow::Cow, fmt, ops::Range};

    pub use itertools::Itertools;
    pub use serde::{Deserialize, Serialize};

    pub use super::{
        Operator,
        choice::Choice,
        needs::Needs,
        recipe::{Edit, follow},
        sampler::Sampler,
        scanner::Scanner,
        site::{Proposal, Site},
    };
    pub use crate::fill::costs::{Feature as F, Features};
}
