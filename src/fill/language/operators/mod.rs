//! The steps from text to text. Each has one file, which holds its meaning, its features, its token
//! and readable forms, what it reads, how it is found from examples and how it is sampled for
//! training. All are listed in `operators!` below, and `docs/operators.md` shows how to add one.

pub mod address;
pub mod affix;
pub mod date;
pub mod decode;
pub mod dictionary;
pub mod each;
pub mod encode;
pub mod get_all;
pub mod get_first;
pub mod get_from;
pub mod get_span;
pub mod get_token;
pub mod get_upto;
pub mod headline;
pub mod identifier;
pub mod keep;
pub mod keywords;
pub mod ledger;
pub mod lookup;
pub mod number;
pub mod pad;
pub mod replace;
pub mod shorten;
pub mod squeeze;
pub mod sub_str;
pub mod substitute;
pub mod to_case;
pub mod translate;
pub mod trim;
pub mod unaccent;
pub mod value_of;

use self::prelude::*;
use super::{Family, Stage};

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
    Prepare translate::Translate,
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

/// What nearly every operator's file needs.
pub(super) mod prelude {
    pub use std::{borrow::Cow, fmt, ops::Range};

    pub use itertools::Itertools;
    pub use serde::{Deserialize, Serialize};

    pub use crate::fill::costs::{Feature as F, Features};
    pub use crate::fill::language::{
        Operator,
        choice::Choice,
        needs::Needs,
        recipe::{Edit, follow},
        sampler::Sampler,
        scanner::Scanner,
        site::{Proposal, Site},
    };
}
