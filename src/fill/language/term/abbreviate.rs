//! Writes a number with the suffix that suits its size: `1.2M`, `3.5 GB`.

use super::{interval::Interval, prelude::*, rounding::to_decimals, write_number::WriteNumber};
use crate::fill::language::numbers::{
    format::NumberFormat,
    read::{float, numerals},
};

const MAX_SUFFIXES: usize = 8;
/// Each with whether it may count by 1,024. A space before a suffix is tried too.
const SUFFIXES: [(&[&str], bool); 9] = [
    (&["", "K", "M", "B", "T"], false),
    (&["", "k", "M", "B", "T"], false),
    (&["", "k", "m", "b", "t"], false),
    (&["", "k", "M", "G", "T"], true),
    (&["", "thousand", "million", "billion", "trillion"], false),
    (&["B", "KB", "MB", "GB", "TB", "PB"], true),
    (&["bytes", "KB", "MB", "GB", "TB", "PB"], true),
    (&["B", "kB", "MB", "GB", "TB", "PB"], true),
    (&["B", "KiB", "MiB", "GiB", "TiB", "PiB"], true),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Abbreviate {
    /// 1,000 or 1,024.
    pub base: u16,
    /// For ones, and then for each power of the base.
    pub suffixes: Vec<String>,
    pub decimals: u8,
    /// Whether trailing zeros are dropped after a suffix, and on a number below the base.
    pub trims: [bool; 2],
}

impl Abbreviate {
    pub fn size(&self, power: usize) -> Decimal {
        u128::from(self.base).pow(power as u32).into()
    }

    /// The least number that takes this suffix. What would round up to the base under the one
    /// before takes it too, so 999,960 is `1.0M` and not `1000.0K`.
    pub fn threshold(&self, power: usize) -> Decimal {
        let half_place = Decimal::new(5, u32::from(self.decimals) + 1);
        self.size(power) - half_place * self.size(power - 1)
    }

    pub fn writer(&self, power: usize) -> WriteNumber {
        let decimals = if self.trims[usize::from(power == 0)] { 0 } else { self.decimals };
        WriteNumber {
            format: NumberFormat { decimals: Some(decimals), ..NumberFormat::PLAIN },
            ..WriteNumber::open()
        }
    }

    /// The number of an output, and the place of the suffix that follows it.
    fn shown(output: &str, suffixes: &[String]) -> Option<(Decimal, usize)> {
        let numeral = numerals(output, '.').into_iter().next()?;
        let rest = &output[numeral.span.end..];
        let is_there = |suffix: &String| {
            rest.strip_prefix(suffix).is_some_and(|after| {
                !after.trim_start().starts_with(char::is_alphabetic)
                    || !suffix.is_empty() && after.starts_with(' ')
            })
        };
        Some((numeral.value?, suffixes.iter().rposition(is_there)?))
    }

    fn wanting(outputs: &[&str], suffixes: &[String], base: u16) -> Option<Vec<Wanted>> {
        let shown: Vec<_> =
            outputs.iter().map(|output| Self::shown(output, suffixes)).collect::<Option<_>>()?;
        let decimals =
            shown.iter().filter(|(_, power)| *power > 0).map(|(value, _)| value.scale()).max()?
                as u8;
        let wanted = |trims| {
            let writer = Self { base, suffixes: suffixes.into(), decimals, trims };
            let step = 0.1_f64.powi(decimals.into());
            let interval = |&(value, power)| {
                Interval::around(float(value), step).divided(1.0 / float(writer.size(power)))
            };
            Wanted::new(shown.iter().map(interval), vec![writer.clone().into()])
        };
        Some([[false, true], [true, true], [false, false]].map(wanted).into())
    }
}

const TRIMS: [(&str, [bool; 2]); 3] =
    [("at most", [true, true]), ("always", [false, false]), ("with", [false, true])];

impl Operation for Abbreviate {
    fn types(&self) -> (Type, Type) {
        (Type::Number, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let value = arguments[0].scalar()?;
        let power = (1..self.suffixes.len())
            .rfind(|&power| value.abs() >= self.threshold(power))
            .unwrap_or(0);
        let scaled = to_decimals(value.checked_div(self.size(power))?, self.decimals)?;
        Some((self.writer(power).write(scaled)? + &self.suffixes[power]).into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Number).then_some(())?;
        text.call("abbreviate", |text| {
            let base = text.choice([("by 1000,", 1000), ("by 1024,", 1024)])?;
            let (trims, decimals) = (text.choice(TRIMS)?, text.bounded(0..=9)?);
            text.choice([("decimal,", ()), ("decimals,", ())])?;
            let suffixes = text.list(",", Scanner::string)?;
            if suffixes.len() > MAX_SUFFIXES {
                return text.expect("fewer suffixes");
            }
            Some(Self { base, suffixes, decimals, trims })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::Abbreviates).with(F::AbbreviatesOtherwise, self.trims != [false, true])
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let suffixes = sampler.choose(&SUFFIXES).0.iter().map(|&suffix| suffix.into()).collect();
        Self {
            base: sampler.choose(&[1000, 1024]),
            suffixes,
            decimals: sampler.range(0..=2),
            trims: sampler.choose(&TRIMS).1,
        }
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        let mut found = Vec::new();
        for ((names, may_be_binary), space) in SUFFIXES.into_iter().cartesian_product(["", " "]) {
            let spaced = |name: &&str| {
                if name.is_empty() { String::new() } else { format!("{space}{name}") }
            };
            let suffixes = names.iter().map(spaced).collect_vec();
            for base in [1024, 1000].into_iter().skip(usize::from(!may_be_binary)) {
                found.extend(Self::wanting(outputs, &suffixes, base).into_iter().flatten());
            }
        }
        found
    }
}

impl fmt::Display for Abbreviate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { base, suffixes, decimals, trims } = self;
        let how = TRIMS.iter().find(|(_, own)| own == trims).map_or("with", |(name, _)| name);
        let plural = if *decimals == 1 { "" } else { "s" };
        write!(
            f,
            "abbreviate(by {base}, {how} {decimals} decimal{plural}, {:?})",
            suffixes.iter().format(", ")
        )
    }
}
