//! Typed trees, for all that is more than text steps on one cell. Reading, computing and writing
//! are separate operations, so `[Price].number(first) * [Count].number(first)` needs none of its own.
//!
//! Types are checked when a tree is built. At run time a moment is only a number of seconds since
//! 1970, and a duration a number of seconds.

pub mod abbreviate;
pub mod arithmetic;
pub mod arrange;
pub mod bands;
pub mod calendar;
pub mod convert;
pub mod duration;
pub mod fraction;
pub mod interval;
pub mod join;
pub mod map;
pub mod measure;
pub mod radix;
pub mod read_number;
pub mod read_time;
mod readable;
pub mod roman;
pub mod rounding;
mod sample;
pub mod scientific;
mod slots;
pub mod split;
pub mod step;
pub mod summary;
pub mod timestamp;
pub mod units;
pub mod write_number;
pub mod write_time;

use rust_decimal::Decimal;

use self::interval::Interval;
use super::{
    MAX_VALUE_BYTES, Op,
    columns::{cell, column_token},
    numbers::read::float,
    operators::prelude::*,
    pipe,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Text,
    Number,
    Moment,
    Duration,
    List,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    /// A number, a moment or a duration.
    Scalar(Decimal),
    List(Vec<String>),
}

impl Value<'_> {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn scalar(&self) -> Option<Decimal> {
        if let Self::Scalar(scalar) = self { Some(*scalar) } else { None }
    }

    pub fn list(&self) -> Option<&[String]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Scalar(_) => 0,
            Self::List(items) => items.iter().map(|item| item.len() + 1).sum(),
        }
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Decimal> for Value<'_> {
    fn from(scalar: Decimal) -> Self {
        Self::Scalar(scalar)
    }
}

impl From<Vec<String>> for Value<'_> {
    fn from(items: Vec<String>) -> Self {
        Self::List(items)
    }
}

/// A node of a tree. `Display` gives what follows the dot in its readable form.
pub trait Operation: fmt::Display + Sized {
    /// The type of its first argument, and of its result.
    fn types(&self) -> (Type, Type);

    /// The type of its second argument, if it has one.
    fn second(&self) -> Option<Type> {
        None
    }

    /// `None` where it does not apply, overflows or divides by zero.
    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>>;

    /// Reads what `Display` writes, after a value of this type.
    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self>;

    fn features(&self) -> Features;

    fn sample(sampler: &mut Sampler) -> Self;

    /// Of a reader: a text that it reads.
    fn specimen(&self, _sampler: &mut Sampler) -> Option<String> {
        None
    }

    /// Of a reader: the parts of `text` that it reads.
    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        std::iter::once(0..text.len()).collect()
    }

    /// The search from the inputs' end: those of its kind that may read a number in each text.
    fn readers(_texts: &[&str]) -> Vec<Self> {
        Vec::new()
    }

    /// The search from the outputs' end: the numbers that it would write as a part of each output.
    fn wanted(_outputs: &[&str]) -> Vec<Wanted> {
        Vec::new()
    }
}

/// The outputs' end of the search: which number each example wants, and how it would be written.
pub struct Wanted {
    /// For each example.
    pub intervals: Vec<Interval>,
    /// Each list of functions takes the number to one piece of the output. `5 ft 3 in` has two.
    pub writers: Vec<Vec<Function>>,
    /// What they cost here beyond their own features.
    pub surcharge: Features,
}

impl Wanted {
    pub fn new(intervals: impl IntoIterator<Item = Interval>, writer: Vec<Function>) -> Self {
        Self {
            intervals: intervals.into_iter().collect(),
            writers: vec![writer],
            surcharge: Features::none(),
        }
    }

    pub fn exactly(values: impl IntoIterator<Item = Decimal>, writer: Vec<Function>) -> Self {
        Self::new(values.into_iter().map(|value| Interval::exactly(float(value))), writer)
    }

    pub fn features(&self) -> Features {
        self.writers[0].iter().map(Function::features).sum::<Features>().and(&self.surcharge)
    }
}

/// An operation without its arguments.
pub struct Family {
    pub parse: fn(&mut Scanner, Type) -> Option<Function>,
    pub sample: fn(&mut Sampler) -> Function,
    pub readers: fn(&[&str]) -> Vec<Function>,
    pub wanted: fn(&[&str]) -> Vec<Wanted>,
}

macro_rules! functions {
    ($($module:ident::$name:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Function { $($name($module::$name),)* }

        pub const FAMILIES: &[Family] = &[$(Family {
            parse: |text, receiver| $module::$name::parse(text, receiver).map(Function::from),
            sample: |sampler| $module::$name::sample(sampler).into(),
            readers: |texts| $module::$name::readers(texts).into_iter().map_into().collect(),
            wanted: $module::$name::wanted,
        },)*];

        $(impl From<$module::$name> for Function {
            fn from(operation: $module::$name) -> Self { Self::$name(operation) }
        })*

        impl Function {
            pub const TOKENS: &[&str] = &[$(concat!("Call_", stringify!($name)),)*];

            pub fn types(&self) -> (Type, Type) {
                match self { $(Self::$name(own) => own.types(),)* }
            }
            pub fn second(&self) -> Option<Type> {
                match self { $(Self::$name(own) => own.second(),)* }
            }
            pub fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
                match self { $(Self::$name(own) => own.apply(arguments),)* }
            }
            pub fn features(&self) -> Features {
                match self { $(Self::$name(own) => own.features(),)* }
            }
            pub fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
                match self { $(Self::$name(own) => own.specimen(sampler),)* }
            }
            pub fn reads(&self, text: &str) -> Vec<Range<usize>> {
                match self { $(Self::$name(own) => own.reads(text),)* }
            }
            fn token(&self) -> &'static str {
                match self { $(Self::$name(_) => concat!("Call_", stringify!($name)),)* }
            }
        }

        impl fmt::Display for Function {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self { $(Self::$name(own) => own.fmt(f),)* }
            }
        }
    };
}

functions! {
    step::Step,
    read_number::ReadNumber,
    measure::Measure,
    fraction::Fraction,
    scientific::Scientific,
    radix::Radix,
    roman::Roman,
    arithmetic::Arithmetic,
    convert::Convert,
    rounding::Rounding,
    write_number::WriteNumber,
    abbreviate::Abbreviate,
    bands::Bands,
    read_time::ReadTime,
    timestamp::Timestamp,
    duration::Duration,
    calendar::Calendar,
    write_time::WriteTime,
    split::Split,
    arrange::Arrange,
    map::Map,
    summary::Summary,
    join::Join,
}

impl Function {
    /// Whether it reads a number or a time in a part of a text.
    pub fn reads_a_value(&self) -> bool {
        matches!(self.types(), (Type::Text, Type::Number | Type::Moment | Type::Duration))
    }
}

/// A cell, passed through text steps. It fails where the cell is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub column: usize,
    pub ops: Vec<Op>,
}

impl Source {
    pub fn cell(column: usize) -> Self {
        Self { column, ops: Vec::new() }
    }

    pub fn text<'a>(&self, row: &'a [impl AsRef<str>]) -> Option<Cow<'a, str>> {
        let text = Some(cell(row, self.column)).filter(|text| !text.is_empty())?;
        Some(pipe(&self.ops, text)?.0)
    }

    fn features(&self) -> Features {
        self.ops.iter().map(Op::features).sum()
    }
}

/// It is saved as its readable form, so that opening one checks all that parsing does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Term {
    Source(Source),
    /// The list of those texts that are not blank, trimmed.
    Cells(Vec<Source>),
    Constant(Decimal),
    Call(Function, Vec<Term>),
}

/// The cost of a number that a program spells out.
pub fn constant_features(constant: Decimal) -> Features {
    // A last 5 is half of the place before, and 1.08 is eight per cent more.
    let digits = |number: Decimal| match number
        .normalize()
        .mantissa()
        .unsigned_abs()
        .to_string()
        .trim_end_matches('0')
    {
        "" | "1" => 0.0,
        digits => digits.len() as f32 - if digits.ends_with('5') { 0.5 } else { 0.0 },
    };
    let (size, is_whole) = (constant.abs().normalize(), constant.fract().is_zero());
    let as_markup =
        (Decimal::ONE..Decimal::TWO).contains(&size).then(|| digits(size.fract()) + 0.5);
    Features::of(F::NumberConstant)
        .with(F::ConstantDigit, digits(size).min(as_markup.unwrap_or(f32::INFINITY)))
        .with(
            F::ConstantScale,
            !is_whole || size >= Decimal::TEN && (size % Decimal::TEN).is_zero(),
        )
}

impl Term {
    /// This term as the only argument of `function`.
    pub fn then(self, function: impl Into<Function>) -> Self {
        match (self, function.into()) {
            (Self::Source(mut source), Function::Step(step)) => {
                source.ops.push(step.0);
                Self::Source(source)
            }
            (argument, function) => Self::Call(function, vec![argument]),
        }
    }

    pub fn result(&self) -> Type {
        match self {
            Self::Source(_) => Type::Text,
            Self::Cells(_) => Type::List,
            Self::Constant(_) => Type::Number,
            Self::Call(function, _) => function.types().1,
        }
    }

    pub fn evaluate<'a>(&self, row: &'a [impl AsRef<str>]) -> Option<Value<'a>> {
        let value = match self {
            Self::Source(source) => Value::Text(source.text(row)?),
            Self::Cells(sources) => {
                split::not_blank(sources.iter().filter_map(|source| source.text(row))).into()
            }
            Self::Constant(constant) => Value::Scalar(*constant),
            Self::Call(function, arguments) => {
                let values: Option<Vec<_>> =
                    arguments.iter().map(|term| term.evaluate(row)).collect();
                function.apply(&values?)?
            }
        };
        (value.size() <= MAX_VALUE_BYTES).then_some(value)
    }

    pub fn write(&self, row: &[impl AsRef<str>]) -> Option<String> {
        self.evaluate(row)?.text().map(String::from)
    }

    pub fn features(&self) -> Features {
        match self {
            Self::Source(source) => source.features(),
            Self::Cells(sources) => sources
                .iter()
                .map(Source::features)
                .sum::<Features>()
                .with(F::ListedCell, sources.len()),
            Self::Constant(constant) => constant_features(*constant),
            Self::Call(function, arguments) => {
                arguments.iter().map(Self::features).sum::<Features>().and(&function.features())
            }
        }
    }

    /// Outermost first, as the steps of a pipeline are.
    pub fn tokens(&self) -> Vec<String> {
        match self {
            Self::Source(Source { column, ops }) => {
                ops.iter().rev().flat_map(Op::tokens).chain([column_token(*column)]).collect()
            }
            Self::Cells(_) => vec!["Cells".into()],
            Self::Constant(_) => vec!["Amount".into()],
            Self::Call(function, arguments) => [function.token().into()]
                .into_iter()
                .chain(arguments.iter().flat_map(Self::tokens))
                .collect(),
        }
    }

    /// Each place where it reads the row, with the function that takes that text.
    pub fn sources(&self) -> Vec<(&Source, Option<&Function>)> {
        match self {
            Self::Source(source) => vec![(source, None)],
            Self::Cells(sources) => sources.iter().map(|source| (source, None)).collect(),
            Self::Constant(_) => Vec::new(),
            Self::Call(function, arguments) => match &arguments[..] {
                [Self::Source(source)] => vec![(source, Some(function))],
                _ => arguments.iter().flat_map(Self::sources).collect(),
            },
        }
    }

    pub fn columns_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Source(source) => vec![&mut source.column],
            Self::Cells(sources) => sources.iter_mut().map(|source| &mut source.column).collect(),
            Self::Constant(_) => Vec::new(),
            Self::Call(_, arguments) => arguments.iter_mut().flat_map(Self::columns_mut).collect(),
        }
    }

    /// Which band the row falls in, if the term ends in bands.
    pub fn choice(&self, row: &[impl AsRef<str>]) -> Option<Choice> {
        let is_mapping = matches!(self, Self::Call(Function::Bands(_), _));
        is_mapping.then(|| self.write(row)).flatten().map(|label| Choice::keyword(&label))
    }
}

/// What nearly every operation's file needs.
mod prelude {
    pub use rust_decimal::Decimal;

    pub use super::{Operation, Type, Value, Wanted};
    pub use crate::fill::language::operators::prelude::*;
}
