//! Writes a number by a mask.

mod wanted;

use super::{
    prelude::*,
    rounding::{tidy, to_decimals},
};
use crate::fill::language::numbers::format::NumberFormat;

/// What a mask cannot say. Each is a rewrite of what the mask wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Brackets,
    TrailingMinus,
    Plus,
    /// Groups of two before the last three digits, as in India.
    Lakhs,
    Ordinal,
}

const STYLES: [(&str, Style); 5] = [
    ("negatives in brackets", Style::Brackets),
    ("minus at the end", Style::TrailingMinus),
    ("with a plus", Style::Plus),
    ("in lakhs", Style::Lakhs),
    ("ordinal", Style::Ordinal),
];

/// Enough for the fifteen digits that a spreadsheet has.
const LAKH_GROUPS: usize = 6;

impl Style {
    pub fn recipe(self) -> Vec<Edit> {
        match self {
            Self::Brackets => vec![Edit::rewrite("^-(.+)", "($1)")],
            Self::TrailingMinus => vec![Edit::rewrite("^-(.+)", "$1-")],
            Self::Plus => vec![Edit::rewrite(r"^([^\-]*[1-9].*)", "+$1")],
            Self::Lakhs => {
                let thousands = Edit::rewrite(r"^([^0-9]*[0-9]+)([0-9]{3}(?:\..*)?)\z", "$1,$2");
                let pairs = (0..LAKH_GROUPS)
                    .map(|_| Edit::rewrite("^([^0-9]*[0-9]+)([0-9]{2},.*)", "$1,$2"));
                [thousands].into_iter().chain(pairs).collect()
            }
            Self::Ordinal => {
                let suffix =
                    |(digit, suffix)| Edit::rewrite(format!("((?:^|[^1]){digit})th"), suffix);
                let special = [('1', "$1st"), ('2', "$1nd"), ('3', "$1rd")].map(suffix);
                [Edit::rewrite("^(.+)", "$1th")].into_iter().chain(special).collect()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteNumber {
    pub format: NumberFormat,
    /// Whether the mask ends in `#`. If it does not, the number is rounded to the mask's decimals.
    pub is_open: bool,
    pub style: Option<Style>,
}

impl WriteNumber {
    pub fn decimals(&self) -> u8 {
        self.format.decimals.unwrap_or(0)
    }

    /// With just the decimals that the number has.
    pub fn open() -> Self {
        Self {
            format: NumberFormat { decimals: Some(0), ..NumberFormat::PLAIN },
            is_open: true,
            style: None,
        }
    }

    pub fn write(&self, value: Decimal) -> Option<String> {
        let rounded = if self.is_open { tidy(value) } else { to_decimals(value, self.decimals())? };
        let text = self.format.write(rounded);
        match self.style {
            Some(style) => follow(&style.recipe(), &text).map(Cow::into_owned),
            None => Some(text),
        }
    }

    /// What stands between the brackets of `write(…)`.
    pub fn parse_mask(text: &mut Scanner) -> Option<Self> {
        let (mut format, is_open) = NumberFormat::parse(text)?;
        let is_open = is_open || format.decimals.is_none();
        format.decimals.get_or_insert(0);
        let style = text.choice(STYLES.map(|(name, style)| (format!(", {name}"), style)));
        format.group = format.group.filter(|_| style != Some(Style::Lakhs));
        Some(Self { format, is_open, style })
    }

    pub fn mask(&self) -> String {
        let mask =
            if self.is_open { self.format.to_string() } else { format!("{:#}", self.format) };
        [mask.as_str()]
            .into_iter()
            .chain(self.style.map(|style| STYLES[style as usize].0))
            .join(", ")
    }
}

impl Operation for WriteNumber {
    fn types(&self) -> (Type, Type) {
        (Type::Number, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.write(arguments[0].scalar()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Number).then(|| text.call("write", Self::parse_mask))?
    }

    fn features(&self) -> Features {
        self.format
            .features()
            .with(F::WritesResult, true)
            .with(F::MaskRounds, !self.is_open)
            .with(F::WritesStyle, self.style.is_some())
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let style = sampler.chance(0.2).then(|| sampler.choose(&STYLES).1);
        let format =
            if style.is_some() { NumberFormat::PLAIN } else { NumberFormat::sample(sampler) };
        Self {
            format: NumberFormat { decimals: format.decimals.or(Some(0)), ..format },
            is_open: false,
            style,
        }
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        wanted::numbers(outputs)
    }
}

impl fmt::Display for WriteNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "write({})", self.mask())
    }
}
