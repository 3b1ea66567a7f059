//! The constants that take one number to another, from outputs that may be rounded.
//!
//! Each example allows the constant an interval, so all of them allow the intersection. A known
//! unit's factor inside it is preferred, and then the number with the fewest digits.

use std::sync::LazyLock;

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::fill::{
    costs::{Feature as F, Features},
    graph::tree::Tree,
    language::{
        numbers::read::float,
        term::{
            Term,
            arithmetic::{Arithmetic, Sign},
            constant_features,
            convert::Convert,
            interval::Interval,
            rounding::{Rounding, power_of_ten},
            units::Unit,
        },
    },
};

const MAX_DIGITS: i32 = 12;
/// An interval that spans this share of its constant's last place might as well hold a longer one.
const OPEN_SHARE: f64 = 0.1;
/// A factor with fewer digits says no more about units than the number itself does.
const TELLING_FACTOR: i128 = 100;

/// One move from a number `x` towards the one that is wanted.
#[derive(Clone)]
pub enum Move {
    /// `x` with the constant on its right.
    With(Sign, Decimal),
    /// The constant less `x`, or over it.
    From(Decimal, Sign),
    Convert(Convert),
    Absolute,
    Plus(Term),
}

/// Some moves, and what they cost beyond their own features.
#[derive(Clone)]
pub struct Line(pub Vec<Move>, pub Features);

impl Line {
    pub fn cost(&self) -> f32 {
        let step = |own: &Move| match *own {
            Move::With(sign, constant) | Move::From(constant, sign) => {
                constant_features(constant).with(sign.feature(), true)
            }
            Move::Convert(_) => Features::of(F::ConvertsUnits),
            Move::Absolute => Features::of(F::DropsSign),
            Move::Plus(ref term) => term.features().with(F::Adds, true),
        };
        self.0.iter().map(step).sum::<Features>().cost() + self.1.cost()
    }

    pub fn on(&self, tree: Tree) -> Option<Tree> {
        let step = |term: Term, own: &Move| match *own {
            Move::With(sign, constant) => Arithmetic::join(term, sign, Term::Constant(constant)),
            Move::From(constant, sign) => Arithmetic::join(Term::Constant(constant), sign, term),
            Move::Convert(convert) => Some(term.then(convert)),
            Move::Absolute => Some(term.then(Rounding::Absolute)),
            Move::Plus(ref other) => Arithmetic::join(term, Sign::Plus, other.clone()),
        };
        Some(Tree {
            term: self.0.iter().try_fold(tree.term, step)?,
            surcharge: tree.surcharge.and(&self.1),
        })
    }
}

/// The number in the interval with the fewest digits, and of those the nearest to its middle.
/// Also gives the size of its last place.
fn simplest(interval: Interval) -> Option<(Decimal, f64)> {
    let middle = interval.middle();
    let first = Some(middle.abs().log10().floor()).filter(|power| power.abs() < 20.0)? as i32 + 1;
    (first - MAX_DIGITS..=first).rev().find_map(|power| {
        let place = 10_f64.powi(power);
        let count = (middle / place).round();
        interval.holds(count * place).then_some(())?;
        Some((Decimal::from(count as i64).checked_mul(power_of_ten(power)?)?.normalize(), place))
    })
}

/// The simplest constant. Where the examples fix it only loosely, one from near each end of the
/// interval comes too, so that the rows on which it matters are disputed.
fn constants(interval: Interval) -> Vec<(Decimal, Features)> {
    let Some((best, place)) = simplest(interval).filter(|(best, _)| !best.is_zero()) else {
        return Vec::new();
    };
    let mut found = vec![(best, Features::none())];
    let edge = (interval.high - interval.low) / 4.0;
    if 4.0 * edge > OPEN_SHARE * place && best.mantissa().abs() >= TELLING_FACTOR {
        let ends = [
            Interval { high: interval.low + edge, ..interval },
            Interval { low: interval.high - edge, ..interval },
        ];
        // Each stands for many as long as itself, so it pays for no more digits than the simplest.
        let as_cheap = |(other, _): (Decimal, f64)| {
            let [own, least] =
                [other, best].map(|constant| constant_features(constant).amount(F::ConstantDigit));
            (other, Features::of(F::LooseConstant).with(F::ConstantDigit, (least - own).min(0.0)))
        };
        found.extend(ends.into_iter().filter_map(simplest).map(as_cheap));
    }
    found
}

fn intersection(mut intervals: impl Iterator<Item = Interval>) -> Option<Interval> {
    let first = intervals.next()?;
    intervals
        .try_fold(first, Interval::overlap)
        .filter(|all| all.low.is_finite() && all.high.is_finite())
}

/// The factors `a` for which each `a * x` is wanted.
fn factors(xs: impl Iterator<Item = f64> + Clone, wanted: &[Interval]) -> Option<Interval> {
    let pairs = xs.zip(wanted);
    let zeros_stay = pairs.clone().all(|(x, interval)| x != 0.0 || interval.holds(0.0));
    intersection(pairs.filter(|(x, _)| *x != 0.0).map(|(x, interval)| interval.divided(x)))
        .filter(|all| zeros_stay && !all.holds(0.0))
}

/// The amounts `b` for which each `x + b` is wanted.
fn offsets(xs: impl Iterator<Item = f64>, wanted: &[Interval]) -> Option<Interval> {
    // A sum of floats is inexact by a share of its parts, however small it is itself.
    let widened = |(x, interval): (f64, &Interval)| {
        let slack = Interval::exactly(x);
        Interval { low: interval.low - slack.high, high: interval.high - slack.low }
    };
    intersection(xs.zip(wanted).map(widened))
}

/// Multiplying by the simplest factors, and dividing by the simplest divisors.
fn scalings(factors: Interval) -> Vec<Line> {
    let divisors = Interval { low: factors.high.recip(), high: factors.low.recip() };
    let line = |sign: Sign, (constant, surcharge): (Decimal, Features)| {
        let is_fraction = sign == Sign::Over && constant.abs() < Decimal::ONE;
        Line(vec![Move::With(sign, constant)], surcharge.with(F::DividesByFraction, is_fraction))
    };
    let times = constants(factors).into_iter().map(|constant| line(Sign::Times, constant));
    times
        .chain(constants(divisors).into_iter().map(|constant| line(Sign::Over, constant)))
        .collect()
}

/// `a * x + b * y`, where `b` is a round share or a small whole number, and `other` gives `y`.
pub fn weighted(xs: &[f64], ys: &[f64], other: &Tree, wanted: &[Interval]) -> Vec<Line> {
    let weights = (1..20)
        .map(|twentieths| Decimal::new(5 * twentieths, 2))
        .chain((2..=12).map(Decimal::from));
    let lines = |weight: Decimal| {
        let rest = wanted.iter().zip(ys).map(|(interval, y)| {
            let part = Interval::exactly(float(weight) * y);
            Interval { low: interval.low - part.high, high: interval.high - part.low }
        });
        let factors = factors(xs.iter().copied(), &rest.collect_vec())?;
        let added =
            Arithmetic::join(other.term.clone(), Sign::Times, Term::Constant(weight.normalize()))?;
        let scaled = simplest(factors)
            .filter(|(factor, _)| *factor != Decimal::ONE)
            .map(|(factor, _)| Move::With(Sign::Times, factor));
        Some(Line(scaled.into_iter().chain([Move::Plus(added)]).collect(), other.surcharge.clone()))
    };
    weights.filter_map(lines).collect()
}

fn adding(amount: Decimal) -> Move {
    Move::With(if amount < Decimal::ZERO { Sign::Minus } else { Sign::Plus }, amount.abs())
}

/// The lines with one constant.
pub fn with_one_constant(xs: &[f64], wanted: &[Interval]) -> Vec<Line> {
    let xs = xs.iter().copied();
    let one = |interval: Option<Interval>, to_move: fn(Decimal) -> Move| {
        let constant = interval.filter(|interval| !interval.holds(0.0)).and_then(simplest);
        constant.map(|(constant, _)| Line(vec![to_move(constant)], Features::none()))
    };
    let mut lines = factors(xs.clone(), wanted).map(scalings).unwrap_or_default();
    lines.extend(one(offsets(xs.clone(), wanted), adding));
    lines.extend(one(offsets(xs.clone().map(|x| -x), wanted), |constant| {
        Move::From(constant, Sign::Minus)
    }));
    lines.extend(one(factors(xs.map(f64::recip), wanted), |constant| {
        Move::From(constant, Sign::Over)
    }));
    lines
}

/// `a * x + b`. Each two examples bound the slope, and the simplest slope then bounds `b`.
pub fn with_two_constants(xs: &[f64], wanted: &[Interval]) -> Vec<Line> {
    let slope = |((x, a), (y, b)): ((&f64, &Interval), (&f64, &Interval))| {
        (x != y).then(|| Interval { low: a.low - b.high, high: a.high - b.low }.divided(x - y))
    };
    let slopes = intersection(xs.iter().zip(wanted).tuple_combinations().filter_map(slope));
    let with_offset = |Line(mut moves, surcharge): Line| {
        let Move::With(sign, constant) = moves[0] else { return None };
        let offsets = offsets(xs.iter().map(|&x| sign.estimate(x, float(constant))), wanted)?;
        moves.push(adding(simplest(offsets).filter(|_| !offsets.holds(0.0))?.0));
        Some(Line(moves, surcharge))
    };
    let slopes = slopes.filter(|slopes| !slopes.holds(0.0));
    slopes.map(scalings).unwrap_or_default().into_iter().filter_map(with_offset).collect()
}

/// Each conversion with its slope and its intercept, and whether its factor is one that only units have.
static CONVERSIONS: LazyLock<Vec<(Convert, f64, f64, bool)>> = LazyLock::new(|| {
    let line = |convert: Convert| {
        let (from, to) = (convert.from.factor(), convert.to.factor());
        let digits = |ratio: Decimal| {
            ratio.normalize().mantissa().to_string().trim_end_matches('0').parse().unwrap_or(0_i128)
        };
        let intercept = float(convert.from.zero() - convert.to.zero()) / float(to);
        let is_telling =
            digits(from / to).min(digits(to / from)) >= TELLING_FACTOR || intercept != 0.0;
        (convert, float(from) / float(to), intercept, is_telling)
    };
    Convert::all().map(line).collect()
});

/// The conversions that fit. `words` are those of an example's inputs, and of its output.
pub fn conversions(xs: &[f64], wanted: &[Interval], words: &[Vec<&str>; 2]) -> Vec<Line> {
    let is_named = |unit: Unit, words: &[&str]| words.iter().any(|word| unit.is_called(word));
    let fitting = |&(convert, slope, intercept, is_telling): &(Convert, f64, f64, bool)| {
        xs.iter()
            .zip(wanted)
            .all(|(x, interval)| interval.holds(slope * x + intercept))
            .then_some(())?;
        let unnamed = usize::from(!is_named(convert.from, &words[0]))
            + usize::from(!is_named(convert.to, &words[1]));
        let surcharge = Features::none().with(F::UnnamedUnit, unnamed).with(
            F::RareUnit,
            if unnamed > 0 { convert.from.rarity() + convert.to.rarity() } else { 0.0 },
        );
        (is_telling || unnamed == 0).then(|| Line(vec![Move::Convert(convert)], surcharge))
    };
    CONVERSIONS.iter().filter_map(fitting).collect()
}
