//! The conditions that choose a program's branch.

use std::fmt;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{
    columns::cell,
    numbers::read::numerals,
    pattern::{Pattern, class::Class, shape::Shape},
    scanner::Scanner,
    spelled_out,
};
use crate::fill::{
    costs::{Feature as F, Features},
    text::character_bounds,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// Nothing, or only white space.
    Blank,
    Equals(String),
    /// At least this many matches.
    Has(Pattern, u8),
    /// The first match is at the start.
    StartsWith(Pattern),
    /// The last match is at the end.
    EndsWith(Pattern),
    /// The first match is all of the cell.
    Is(Pattern),
    /// In characters.
    LongerThan(u16),
    /// Of the first number in the cell; false if there is none.
    AtLeast(i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Guard {
    pub column: usize,
    pub test: Test,
    pub negated: bool,
}

/// People draw their lines at round numbers.
const THRESHOLD_STEPS: [i32; 6] = [1, 5, 10, 50, 100, 1000];
const EQUAL_TEXT_LENGTH: usize = 14;
const EQUAL_TEXT_SHARE: f32 = 0.3;

fn whole_number(cell: &str) -> Option<Decimal> {
    Some(numerals(cell, '.').first()?.value?.floor())
}

impl Test {
    pub fn holds(&self, cell: &str) -> bool {
        match self {
            Self::Blank => cell.trim().is_empty(),
            Self::Equals(text) => cell == text,
            Self::Has(pattern, count) => pattern.nth(cell, (*count).into()).is_some(),
            Self::StartsWith(pattern) => pattern.nth(cell, 1).is_some_and(|m| m.start == 0),
            Self::EndsWith(pattern) => pattern.nth(cell, -1).is_some_and(|m| m.end == cell.len()),
            Self::Is(pattern) => pattern.nth(cell, 1).is_some_and(|m| m.len() == cell.len()),
            Self::AtLeast(least) => {
                whole_number(cell).is_some_and(|number| number >= (*least).into())
            }
            Self::LongerThan(length) => character_bounds(cell).len() - 1 > (*length).into(),
        }
    }

    pub fn features(&self) -> Features {
        match self {
            Self::Blank => Features::of(F::TestsBlank),
            Self::Equals(text) => {
                // The text is one of the column's own values, so little of it has to be spelled.
                let start = text.chars().take(EQUAL_TEXT_LENGTH).collect::<String>();
                spelled_out(&start).scaled(EQUAL_TEXT_SHARE).with(F::TestsEqual, true)
            }
            Self::Has(pattern, count) => pattern
                .features()
                .with(F::TestsMatch, true)
                .with(F::TestsCount, f32::from(*count).ln()),
            Self::StartsWith(pattern) | Self::EndsWith(pattern) | Self::Is(pattern) => {
                pattern.features().with(F::TestsPosition, true)
            }
            Self::LongerThan(_) => Features::of(F::TestsLength),
            Self::AtLeast(least) => {
                let unround = THRESHOLD_STEPS.iter().filter(|&step| least % step != 0).count();
                Features::of(F::TestsNumber).with(F::UnroundThreshold, unround)
            }
        }
    }

    /// The tests that `cell` passes, from the patterns given, its own words and its own shape.
    pub fn propose(cell: &str, patterns: &[Pattern]) -> Vec<Self> {
        let words = Pattern::Class(Class::Word).matches(cell).into_iter().take(16);
        let words = words.map(|word| Pattern::Text(cell[word].into()));
        let shapes = Shape::learn(cell).into_iter().map(Pattern::Shape);
        let mut tests = vec![Self::Blank, Self::Equals(cell.into())];
        tests.extend(
            u16::try_from(character_bounds(cell).len() - 1)
                .ok()
                .and_then(|n| n.checked_sub(1))
                .map(Self::LongerThan),
        );
        let number = whole_number(cell).and_then(|number| i32::try_from(number).ok());
        let rounded = number.into_iter().cartesian_product(THRESHOLD_STEPS);
        tests.extend(
            rounded.map(|(number, step)| {
                Self::AtLeast(number.saturating_sub(number.rem_euclid(step)))
            }),
        );
        let given =
            patterns.iter().filter(|pattern| !matches!(pattern, Pattern::Field(_))).cloned();
        for pattern in given.chain(words).chain(shapes) {
            let counts = 1..=pattern.matches(cell).len().min(12) as u8;
            tests.extend(counts.map(|count| Self::Has(pattern.clone(), count)));
            tests.extend(
                [Self::StartsWith, Self::EndsWith, Self::Is].map(|test| test(pattern.clone())),
            );
        }
        tests.retain(|test| test.holds(cell));
        tests
    }
}

impl Guard {
    /// What follows the column's name.
    pub fn parse(text: &mut Scanner, column: usize) -> Option<Self> {
        type Rest = fn(&mut Scanner) -> Option<Test>;
        let is: Rest = |text| {
            if text.has("blank") {
                Some(Test::Blank)
            } else if text.has("a number of at least") {
                text.number().map(Test::AtLeast)
            } else if text.has("one") {
                Pattern::parse(text).map(Test::Is)
            } else if text.has("longer than") {
                let length = text.number()?;
                text.word("characters").map(|()| Test::LongerThan(length))
            } else {
                text.string().map(Test::Equals)
            }
        };
        let count: Rest = |text| {
            let count = text.number()?;
            text.times()?;
            Some(Test::Has(Pattern::parse(text)?, count))
        };
        let verbs: [(&str, &str, Rest); _] = [
            ("is", "is not", is),
            ("has an", "has no", |text| Some(Test::Has(Pattern::parse(text)?, 1))),
            ("has a", "has no", |text| Some(Test::Has(Pattern::parse(text)?, 1))),
            ("has at least", "has fewer than", count),
            ("starts with a", "does not start with a", |text| {
                Pattern::parse(text).map(Test::StartsWith)
            }),
            ("ends with a", "does not end with a", |text| Pattern::parse(text).map(Test::EndsWith)),
        ];
        let both = |(yes, no, rest)| [(yes, (false, rest)), (no, (true, rest))];
        let (negated, rest) = text.choice(verbs.into_iter().flat_map(both))?;
        Some(Self { column, test: rest(text)?, negated })
    }

    pub fn features(&self) -> Features {
        self.test.features().with(F::Negated, self.negated)
    }

    pub fn holds(&self, row: &[impl AsRef<str>]) -> bool {
        self.test.holds(cell(row, self.column)) != self.negated
    }
}

/// What is said of the column, which the program names.
impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = |yes: &'static str, no: &'static str| if self.negated { no } else { yes };
        let is = verb("is", "is not");
        match &self.test {
            Test::Blank => write!(f, "{is} blank"),
            Test::Equals(text) => write!(f, "{is} {text:?}"),
            Test::Has(pattern, 1) => {
                let is_vowel = pattern.to_string().starts_with(['a', 'e', 'i', 'o']);
                write!(f, "{} {pattern}", verb(if is_vowel { "has an" } else { "has a" }, "has no"))
            }
            Test::Has(pattern, n) => {
                write!(f, "has {} {n} × {pattern}", verb("at least", "fewer than"))
            }
            Test::StartsWith(pattern) => {
                write!(f, "{} with a {pattern}", verb("starts", "does not start"))
            }
            Test::EndsWith(pattern) => {
                write!(f, "{} with a {pattern}", verb("ends", "does not end"))
            }
            Test::AtLeast(least) => write!(f, "{is} a number of at least {least}"),
            Test::Is(pattern) => write!(f, "{is} one {pattern}"),
            Test::LongerThan(length) => write!(f, "{is} longer than {length} characters"),
        }
    }
}
