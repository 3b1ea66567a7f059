//! Numbers in short code. Python and PostgreSQL compute in decimals. The others may use floating
//! point, so each number is followed in both, and a step is unsure where the two could part.

use rust_decimal::{Decimal, prelude::ToPrimitive};

use super::{
    spellings::{Spelling, chained, extract, replace, take},
    step::{Digits, Miss, Step, sure},
};
use crate::fill::{
    export::Target,
    language::{
        numbers::format::NumberFormat,
        operators::{get_span::Side, pad::Pad},
        pattern::{Pattern, class::Class},
        regex::compiled,
        round::{Mode, Round},
        term::{arithmetic::Sign, read_number::ReadNumber},
    },
};

/// As many as floating point keeps.
const MAX_DIGITS: u32 = 15;
/// As many as the code for DuckDB reads.
const MAX_READ_DECIMALS: u32 = 9;
/// A quotient with more decimals has been cut short.
const MAX_EXACT_DECIMALS: u32 = 14;
/// A count of steps is in doubt within this share of where its rounding turns.
const NEAR: f64 = 1e-11;
/// Less than half of the last of fifteen digits.
const UNSEEN: f64 = 4.5e-16;
/// Engines write smaller and larger numbers with an exponent, or with fewer digits.
const PLAINLY_WRITTEN: std::ops::Range<f64> = 1e-4..1e11;
/// A multiple of one over this has no error in floating point.
const BINARY_UNITS: i64 = 1024;

#[derive(Clone, Copy)]
pub struct Number {
    exact: Decimal,
    float: f64,
    /// Whether it comes of a division, after which DuckDB has left decimals for floating point,
    /// and may be a last digit away from `float`.
    is_divided: bool,
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.exact == other.exact
    }
}

/// How many decimals a step of rounding stands for, if it is a power of ten.
pub fn decimals_of(step: Decimal) -> Option<i64> {
    let step = step.normalize();
    let zeros = step.mantissa().checked_ilog10()?;
    (step.mantissa() == 10_i128.pow(zeros)).then(|| i64::from(step.scale()) - i64::from(zeros))
}

fn is_binary(number: Decimal) -> bool {
    number.checked_mul(BINARY_UNITS.into()).is_some_and(|units| units.is_integer())
}

fn is_short(number: Decimal) -> bool {
    number.normalize().mantissa().unsigned_abs() < 10_u128.pow(MAX_DIGITS)
}

fn computes_exactly(target: Target) -> bool {
    target.is_python() || target == Target::Postgres
}

impl Number {
    pub fn new(exact: Decimal) -> Self {
        Self { exact, float: exact.normalize().to_f64().unwrap_or(f64::NAN), is_divided: false }
    }

    pub fn read(text: &str) -> Result<Self, Miss> {
        sure(compiled(r"^-?[0-9]+(?:\.[0-9]+)?$").is_some_and(|regex| regex.is_match(text)))?;
        let exact = Decimal::from_str_exact(text).map_err(|_| Miss::Unsure)?;
        sure(is_short(exact) && exact.normalize().scale() <= MAX_READ_DECIMALS)?;
        // Some engines write a minus before zero.
        sure(!exact.is_zero() || !text.starts_with('-'))?;
        Ok(Self::new(exact))
    }

    pub fn combine(self, sign: Sign, other: Self) -> Option<Self> {
        let exact = match sign {
            Sign::Plus => self.exact.checked_add(other.exact),
            Sign::Minus => self.exact.checked_sub(other.exact),
            Sign::Times => self.exact.checked_mul(other.exact),
            Sign::Over => self.exact.checked_div(other.exact),
        }?;
        let float = sign.estimate(self.float, other.float);
        let is_minus_zero = exact.is_zero() && float.is_sign_negative();
        let is_divided = sign == Sign::Over || self.is_divided || other.is_divided;
        (is_short(exact.trunc()) && !is_minus_zero).then_some(Self { exact, float, is_divided })
    }

    fn is_blurred(self, target: Target) -> bool {
        self.is_divided && target == Target::Sql
    }

    pub fn is_at_least(self, least: i32) -> bool {
        self.exact >= least.into()
    }

    pub fn round(self, mode: Mode, step: Decimal, target: Target) -> Result<Self, Miss> {
        let exact = Round::new(mode, step).apply(self.exact).ok_or(Miss::Unsure)?;
        let step_size = Self::new(step).float;
        let steps = self.float / step_size;
        // Rounding to decimals goes by the digits that a number shows.
        let is_by_digits = mode == Mode::Nearest && decimals_of(step).is_some();
        let turn = if mode == Mode::Nearest { steps.floor() + 0.5 } else { steps.round() };
        if (steps - turn).abs() <= NEAR * steps.abs() {
            let is_whole = self.exact.normalize().scale() <= MAX_EXACT_DECIMALS;
            let is_true = self.float == Self::new(self.exact).float
                && is_short(self.exact)
                && !self.is_blurred(target);
            let is_safe = is_by_digits || is_binary(self.exact) && is_binary(step);
            sure(is_whole && (computes_exactly(target) || is_true && is_safe))?;
        }
        sure(is_short(exact) && (!exact.is_zero() || self.exact.is_sign_positive()))?;
        Ok(Self { is_divided: self.is_divided || !is_by_digits, ..Self::new(exact) })
    }

    pub fn write(mut self, digits: Digits, target: Target) -> Result<String, Miss> {
        if let Some(decimals) = digits.decimals {
            let step = Decimal::try_new(1, decimals.into()).map_err(|_| Miss::Unsure)?;
            let rounded = self.round(Mode::Nearest, step, target)?;
            sure(target.is_formula() || rounded == self)?;
            // Past fifteen digits, floating point shows its noise where zeros belong.
            sure(self.exact.checked_div(step).is_some_and(|units| is_short(units.trunc())))?;
            self = rounded;
        } else {
            let size = Self::new(self.exact).float;
            let allowed = if self.is_blurred(target) { 0.0 } else { UNSEEN * size.abs() };
            let is_seen = (self.float - size).abs() > allowed
                || size != 0.0 && !PLAINLY_WRITTEN.contains(&size.abs());
            sure(is_short(self.exact) && (computes_exactly(target) || !is_seen))?;
        }
        let (group, decimals) = (digits.is_grouped.then_some(','), digits.decimals.or(Some(0)));
        Ok(NumberFormat { group, decimals, ..NumberFormat::PLAIN }.write(self.exact))
    }
}

/// The ways to the text of a number, with a point and no groups.
pub fn numerals(reader: ReadNumber) -> Vec<Spelling> {
    let cleanings = match reader.point {
        '.' => vec![Vec::new(), vec![replace(",", "")]],
        _ => vec![vec![replace(",", ".")], vec![replace(".", ""), replace(",", ".")]],
    };
    let mut found = cleanings.clone();
    let signed = Step::Extract(r"-?\d+(?:\.\d+)?".into(), reader.index);
    found.extend(chained(&cleanings, &[vec![signed], vec![extract(r"-?\d*\.?\d+")]]));
    found.extend(take(&Pattern::Class(Class::Number), reader.index));
    found
}

pub fn readings(reader: ReadNumber) -> Vec<Spelling> {
    chained(&numerals(reader), &[vec![Step::ToNumber]])
}

/// With `is_closed`, a number never has more decimals than the format.
pub fn writings(format: &NumberFormat, is_closed: bool) -> Vec<Spelling> {
    let mut marks = Vec::new();
    let group = format.group.filter(|&mark| mark != ',').map(String::from);
    match (group, format.point) {
        (None, '.') => {}
        (None, point) => marks.push(replace(".", &point.to_string())),
        (Some(group), '.') => marks.push(replace(",", &group)),
        (Some(group), point) => marks.extend([
            replace(",", "_"),
            replace(".", &point.to_string()),
            replace("_", &group),
        ]),
    }
    let least = format.decimals.unwrap_or(0);
    if format.width > 1 {
        let width = format.width.saturating_add(least).saturating_add(u8::from(least > 0));
        marks.push(Step::Pad(Pad { side: Side::Start, width, fill: format.fill }));
    }
    marks.extend(format.currency.map(|sign| Step::Around(sign.into(), String::new())));
    let writing =
        |decimals| vec![Step::WriteNumber(Digits { decimals, is_grouped: format.group.is_some() })];
    let mut writings = vec![writing(None), writing(Some(least))];
    if is_closed || least > 0 {
        writings.reverse();
    }
    chained(&writings, &[marks])
}
