//! Fractions such as `3/4`, `7 1/4` and `1½`.

use super::{interval::Interval, prelude::*, rounding::steps};
use crate::fill::language::{numbers::read::float, regex, round::Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fraction {
    /// The first fraction or plain number of a text.
    Read,
    /// Rounds to so many parts, and reduces. A mixed number has its whole part in front.
    Write { parts: u32, is_mixed: bool },
}

#[rustfmt::skip]
const GLYPHS: [(&str, &str); 9] = [
    ("½", " 1/2"), ("⅓", " 1/3"), ("⅔", " 2/3"), ("¼", " 1/4"), ("¾", " 3/4"),
    ("⅛", " 1/8"), ("⅜", " 3/8"), ("⅝", " 5/8"), ("⅞", " 7/8"),
];
const NUMERAL: &str = r"((?:^-)?(?:(?:[0-9]+[ \-]+)?[0-9]+/[0-9]+|[0-9]*\.?[0-9]+))";
/// The groups are a numeral's whole part, numerator and denominator.
pub const PARTS: [&str; 3] = [r"^-?([0-9.]+)(?:[ \-]|\z)", "([0-9]+)/", "/([0-9]+)"];
/// An inch's divisions, and those that every decimal of three places has.
const USUAL_PARTS: [u32; 5] = [16, 8, 32, 64, 1000];
const MAX_PARTS: u32 = 1_000_000;

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Fraction {
    /// Picks the numeral out of a text.
    pub fn numeral() -> Vec<Edit> {
        GLYPHS
            .iter()
            .map(|(glyph, plain)| Edit::replace(glyph, plain))
            .chain([Edit::capture(NUMERAL)])
            .collect()
    }

    /// Drops what is idle in `whole numerator/denominator`.
    pub fn shortening() -> Vec<Edit> {
        vec![Edit::rewrite(r" 0/1\z|/1\z", ""), Edit::rewrite("^(-?)0 ", "$1")]
    }

    /// The value, and its denominator.
    fn read(text: &str) -> Option<(Decimal, Decimal)> {
        let numeral = follow(&Self::numeral(), text)?;
        let part = |at: usize, missing| {
            regex::capture(PARTS[at], &numeral)
                .map_or(Some(missing), |digits| format!("0{digits}").parse().ok())
        };
        let (whole, above, below) =
            (part(0, Decimal::ZERO)?, part(1, Decimal::ZERO)?, part(2, Decimal::ONE)?);
        let size = whole.checked_add(above.checked_div(below)?)?;
        Some((if numeral.starts_with('-') { -size } else { size }, below))
    }

    fn write(value: Decimal, parts: u32, is_mixed: bool) -> Option<String> {
        let count = u64::try_from(steps(
            value.abs().checked_mul(parts.into())?,
            Mode::Nearest,
            Decimal::ONE,
        )?)
        .ok()?;
        let common = greatest_common_divisor(count, parts.into());
        let (above, below) = (count / common, u64::from(parts) / common);
        let sign = if value < Decimal::ZERO && count > 0 { "-" } else { "" };
        let text = match is_mixed {
            true => format!("{sign}{} {}/{below}", above / below, above % below),
            false => format!("{sign}{above}/{below}"),
        };
        follow(&Self::shortening(), &text).map(Cow::into_owned)
    }
}

fn has_fraction(text: &str) -> bool {
    let is_between_digits =
        |w: &[u8]| w[0].is_ascii_digit() && w[1] == b'/' && w[2].is_ascii_digit();
    text.as_bytes().windows(3).filter(|w| is_between_digits(w)).count() == 1
        || GLYPHS.iter().any(|(glyph, _)| text.contains(glyph))
}

impl Operation for Fraction {
    fn types(&self) -> (Type, Type) {
        if *self == Self::Read { (Type::Text, Type::Number) } else { (Type::Number, Type::Text) }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        match *self {
            Self::Read => Self::read(arguments[0].text()?).map(|(value, _)| value.into()),
            Self::Write { parts, is_mixed } => {
                Self::write(arguments[0].scalar()?, parts, is_mixed).map(Value::from)
            }
        }
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        let parts =
            |text: &mut Scanner| text.word("nearest 1/").and_then(|()| text.bounded(2..=MAX_PARTS));
        let names = [("as_mixed_number", true), ("as_fraction", false)];
        match receiver {
            Type::Text => text.word("fraction()").map(|()| Self::Read),
            Type::Number => names.into_iter().find_map(|(name, is_mixed)| {
                Some(Self::Write { parts: text.call(name, parts)?, is_mixed })
            }),
            _ => None,
        }
    }

    fn features(&self) -> Features {
        Features::of(if *self == Self::Read { F::ReadsFraction } else { F::WritesFraction })
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let writer =
            Self::Write { parts: sampler.choose(&USUAL_PARTS), is_mixed: sampler.chance(0.7) };
        sampler.choose(&[Self::Read, writer])
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        Self::write(Decimal::from(sampler.range(1..200)) / Decimal::from(16), 16, true)
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        regex::matches(NUMERAL, text).into_iter().take(1).collect()
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        Vec::from_iter(texts.iter().any(|text| has_fraction(text)).then_some(Self::Read))
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        let shown = outputs
            .iter()
            .any(|output| has_fraction(output))
            .then(|| outputs.iter().map(|output| Self::read(output)).collect::<Option<Vec<_>>>());
        let Some(shown) = shown.flatten() else { return Vec::new() };
        let multiple = |parts: u64, (_, below): &(Decimal, Decimal)| {
            let below = u64::try_from(*below).ok()?;
            (parts / greatest_common_divisor(parts, below))
                .checked_mul(below)
                .filter(|&parts| parts <= MAX_PARTS.into())
        };
        let choices = USUAL_PARTS
            .iter()
            .filter_map(|&parts| shown.iter().try_fold(parts.into(), multiple))
            .unique();
        let wanted = |(parts, is_mixed): (u64, bool)| {
            Wanted::new(
                shown.iter().map(|(value, _)| Interval::around(float(*value), 1.0 / parts as f64)),
                vec![Self::Write { parts: parts as u32, is_mixed }.into()],
            )
        };
        choices.cartesian_product([true, false]).map(wanted).collect()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read => write!(f, "fraction()"),
            Self::Write { parts, is_mixed: true } => {
                write!(f, "as_mixed_number(nearest 1/{parts})")
            }
            Self::Write { parts, is_mixed: false } => write!(f, "as_fraction(nearest 1/{parts})"),
        }
    }
}
