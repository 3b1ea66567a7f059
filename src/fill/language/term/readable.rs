//! A tree's readable form. An operation follows its first argument after a dot, and arithmetic
//! stands in brackets.
//!
//! ```text
//! chain   = start ("." operation)*
//! start   = column | "(" sum ")" | "list(" chain, … ")" | number [unit of time]
//! sum     = product (("+" | "-") product)*
//! product = chain (("*" | "/") chain)*
//! ```

use super::{
    FAMILIES, Function, Source, Term,
    arithmetic::{Arithmetic, Sign},
    duration::{Duration, TimeUnit},
    prelude::*,
};
use crate::fill::{
    Request,
    language::{MAX_STEPS, columns::column_name},
};

/// Running and exporting recurse over a tree, so its size has a limit.
const MAX_NODES: usize = 100;

impl Term {
    pub fn describe(&self, names: &[String]) -> String {
        match self {
            Self::Source(source) => source.describe(names),
            Self::Cells(sources) => format!(
                "list({})",
                sources.iter().map(|source| source.describe(names)).format(", ")
            ),
            Self::Constant(constant) => constant.normalize().to_string(),
            Self::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Arithmetic(_), _) => format!("({})", self.describe_bare(names)),
                (Function::Duration(Duration::Of(unit)), [Self::Constant(count)]) => {
                    format!("{} {}", count.normalize(), unit.symbol())
                }
                (_, [first, second]) => {
                    format!("{}.{function}({})", first.describe(names), second.describe_bare(names))
                }
                _ => format!("{}.{function}", arguments[0].describe(names)),
            },
        }
    }

    /// Without the brackets that the order of operations does not need.
    fn describe_bare(&self, names: &[String]) -> String {
        let Self::Call(Function::Arithmetic(own), arguments) = self else {
            return self.describe(names);
        };
        let operand = |term: &Self, is_right: bool| match term {
            Self::Call(Function::Arithmetic(inner), _)
                if inner.sign.is_product() && !own.sign.is_product()
                    || !is_right && inner.sign.is_product() == own.sign.is_product() =>
            {
                term.describe_bare(names)
            }
            _ => term.describe(names),
        };
        format!("{} {own} {}", operand(&arguments[0], false), operand(&arguments[1], true))
    }

    fn nodes(&self) -> usize {
        match self {
            Self::Call(_, arguments) => 1 + arguments.iter().map(Self::nodes).sum::<usize>(),
            _ => 1,
        }
    }

    fn checked(self, text: &mut Scanner) -> Option<Self> {
        let is_long = matches!(&self, Self::Source(source) if source.ops.len() > MAX_STEPS);
        if is_long || self.nodes() > MAX_NODES {
            text.expect_instead("a shorter expression")
        } else {
            Some(self)
        }
    }

    /// A chain that gives text.
    pub fn parse_text(text: &mut Scanner, names: &[String]) -> Option<Self> {
        let term = Self::chain(text, names)?;
        match term.result() {
            Type::Text => Some(term),
            Type::List => text.expect("`.join(…)`, to make text of the list"),
            _ => text.expect("`.write(…)`, to make text of the value"),
        }
    }

    fn chain(text: &mut Scanner, names: &[String]) -> Option<Self> {
        let mut term = Self::start(text, names)?;
        while let Some((function, second)) = text.attempt(|text| term.operation(text, names)) {
            term = match second {
                Some(second) => Self::Call(function, vec![term, second]),
                None => term.then(function),
            };
            term = term.checked(text)?;
        }
        Some(term)
    }

    /// One that takes this term, and its second argument.
    fn operation(&self, text: &mut Scanner, names: &[String]) -> Option<(Function, Option<Self>)> {
        text.word(".")?;
        let receiver = self.result();
        let function = FAMILIES
            .iter()
            .find_map(|family| text.attempt(|text| (family.parse)(text, receiver)))?;
        let Some(wanted) = function.second() else { return Some((function, None)) };
        text.word("(")?;
        let second = text.nested(|text| Self::sum(text, names))?;
        if second.result() != wanted {
            return text.expect(format_args!("a {}", format!("{wanted:?}").to_lowercase()));
        }
        text.word(")").map(|()| (function, Some(second)))
    }

    fn start(text: &mut Scanner, names: &[String]) -> Option<Self> {
        if let Some(column) = text.column(names) {
            return Some(Self::Source(Source::cell(column)));
        }
        if text.has("(") {
            let inner = text.nested(|text| Self::sum(text, names))?;
            return text.word(")").map(|()| inner);
        }
        let source = |text: &mut Scanner| match text.nested(|text| Self::chain(text, names))? {
            Self::Source(source) => Some(source),
            _ => text.expect("a column"),
        };
        if let Some(sources) = text.call("list", |text| text.list(",", source)) {
            return Some(Self::Cells(sources));
        }
        let constant = Self::Constant(text.number()?);
        Some(match TimeUnit::parse(text) {
            Some(unit) => constant.then(Duration::Of(unit)),
            None => constant,
        })
    }

    fn sum(text: &mut Scanner, names: &[String]) -> Option<Self> {
        Self::operands(text, &Sign::SUMS, |text| {
            Self::operands(text, &Sign::PRODUCTS, |text| Self::chain(text, names))
        })
    }

    /// Operands with these signs between them, joined from the left.
    fn operands(
        text: &mut Scanner,
        signs: &[(&str, Sign)],
        operand: impl Fn(&mut Scanner) -> Option<Self>,
    ) -> Option<Self> {
        let mut left = operand(text)?;
        while let Some(sign) = text.choice(signs.iter().copied()) {
            let joined = Arithmetic::join(left, sign, operand(text)?);
            left = joined
                .or_else(|| {
                    text.expect_instead("numbers on both sides, or times to add or subtract")
                })?
                .checked(text)?;
        }
        Some(left)
    }
}

impl Source {
    pub fn describe(&self, names: &[String]) -> String {
        [column_name(names, self.column)]
            .into_iter()
            .chain(self.ops.iter().map(ToString::to_string))
            .join(".")
    }
}

/// A saved term calls its columns `[1]`, `[2]` and so on.
fn numbered_names() -> Vec<String> {
    (1..=Request::MAX_COLUMNS).map(|number| number.to_string()).collect()
}

impl From<Term> for String {
    fn from(term: Term) -> Self {
        term.describe(&numbered_names())
    }
}

impl TryFrom<String> for Term {
    type Error = String;

    fn try_from(saved: String) -> Result<Self, String> {
        let mut text = Scanner::new(&saved);
        let term =
            Self::parse_text(&mut text, &numbered_names()).filter(|_| text.rest().is_empty());
        term.ok_or_else(|| format!("the formula {saved:?} cannot be read"))
    }
}
