//! Roman numerals, from 1 to 3,999.

use super::{prelude::*, slots::word_slots, step::Step};
use crate::fill::language::operators::to_case::ToCase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roman {
    /// The whole text, in any letter case.
    Read,
    Write,
}

pub const LARGEST: u32 = 3_999;
/// Each place, with its numerals for the digits from 0.
pub const PLACES: [(u32, &[&str]); 4] = [
    (1000, &["", "M", "MM", "MMM"]),
    (100, &["", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"]),
    (10, &["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"]),
    (1, &["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]),
];

impl Roman {
    /// Checks a numeral, and turns it into so many strokes.
    pub fn strokes() -> Vec<Edit> {
        #[rustfmt::skip]
        const EXPANSIONS: [(&str, &str); 12] = [
            ("CM", "DCCCC"), ("CD", "CCCC"), ("XC", "LXXXX"), ("XL", "XXXX"), ("IX", "VIIII"), ("IV", "IIII"),
            ("M", "DD"), ("D", "CCCCC"), ("C", "LL"), ("L", "XXXXX"), ("X", "VV"), ("V", "IIIII"),
        ];
        let checked = [
            Edit::step(ToCase::AllCaps),
            Edit::capture(r"^ *([IVXLCDM]+) *\z"),
            Edit::capture(r"^(M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3}))\z"),
        ];
        checked.into_iter().chain(EXPANSIONS.map(|(from, to)| Edit::replace(from, to))).collect()
    }

    fn read(text: &str) -> Option<Decimal> {
        let may_be = text.trim().chars().all(|c| "IVXLCDM".contains(c.to_ascii_uppercase()));
        may_be.then(|| follow(&Self::strokes(), text))?.map(|strokes| strokes.len().into())
    }

    fn write(value: Decimal) -> Option<String> {
        let whole = u32::try_from(value)
            .ok()
            .filter(|whole| value.fract().is_zero() && (1..=LARGEST).contains(whole))?;
        Some(
            PLACES
                .iter()
                .map(|(place, numerals)| numerals[(whole / place % 10) as usize])
                .collect(),
        )
    }
}

impl Operation for Roman {
    fn types(&self) -> (Type, Type) {
        if *self == Self::Read { (Type::Text, Type::Number) } else { (Type::Number, Type::Text) }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        match self {
            Self::Read => Self::read(arguments[0].text()?).map(Value::from),
            Self::Write => Self::write(arguments[0].scalar()?).map(Value::from),
        }
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        let own = [Self::Read, Self::Write].into_iter().filter(|own| own.types().0 == receiver);
        text.choice(own.map(|own| (own.to_string(), own)))
    }

    fn features(&self) -> Features {
        Features::of(F::RomanNumeral)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&[Self::Read, Self::Write])
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        Self::write(sampler.range(1..=LARGEST).into())
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        Vec::from_iter(Self::read(texts[0]).map(|_| Self::Read))
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        let wanted = |slot: Vec<&str>| {
            let values: Vec<_> = slot.iter().map(|word| Self::read(word)).collect::<Option<_>>()?;
            let lower = slot[0].contains(char::is_lowercase).then(|| Step::of(ToCase::Lower));
            Some(Wanted::exactly(values, [Self::Write.into()].into_iter().chain(lower).collect()))
        };
        word_slots(outputs).into_iter().filter_map(wanted).collect()
    }
}

impl fmt::Display for Roman {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Read { "from_roman()" } else { "in_roman()" })
    }
}
