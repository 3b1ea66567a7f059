//! The ways in which people write each condition, the most usual first.

use super::{
    numbers,
    patterns::{Cut, Plain},
    spellings::{Spelling, chained},
    step::Step,
};
use crate::fill::language::{guard::Test, pattern::Pattern, term::read_number::ReadNumber};

pub fn of_test(test: &Test) -> Vec<Spelling> {
    let matches = |pattern: &Pattern, layout: &dyn Fn(&Plain) -> String| {
        Vec::from_iter(Plain::new(pattern).map(|plain| vec![Step::Matches(layout(&plain))]))
    };
    match test {
        Test::Blank => vec![vec![Step::Trim, Step::Equals(String::new())]],
        Test::Equals(text) => vec![vec![Step::Equals(text.clone())]],
        Test::Has(Pattern::Text(text), 1) => vec![vec![Step::Contains(text.clone())]],
        Test::Has(pattern, 1) => matches(pattern, &|plain| plain.regex.clone()),
        Test::Has(pattern, count) => matches(pattern, &|plain| {
            plain.cuts((*count).into(), Cut::Match).into_iter().next().unwrap_or_default()
        }),
        Test::StartsWith(pattern) => matches(pattern, &|plain| format!("^{}", plain.regex)),
        Test::EndsWith(pattern) => matches(pattern, &|plain| format!("{}$", plain.regex)),
        Test::Is(pattern) => matches(pattern, &|plain| format!("^{}$", plain.regex)),
        Test::LongerThan(length) => vec![vec![Step::LongerThan((*length).into())]],
        Test::AtLeast(least) => {
            chained(&numbers::readings(ReadNumber::FIRST), &[vec![Step::AtLeast(*least)]])
        }
    }
}
