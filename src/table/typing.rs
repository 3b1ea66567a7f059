//! Gives a filled value the type of its column's examples, where that changes nothing that it says.

use itertools::Itertools;

use super::{
    kind::Kind,
    number_format::{DIGITS, GENERAL, NumberFormat, TEXT},
    xlsx_value,
};

/// A value is tried in so many of a column's formats.
const MAX_MODELS: usize = 8;
/// The General format shows longer numbers with an exponent, and they are seldom amounts.
const GENERAL_DIGITS: usize = 11;

/// How some of a column's examples are stored.
#[derive(Clone, Debug)]
pub struct Model {
    /// A number format, which is `@` for text.
    pub format: String,
    /// The style of one such example, if it is in this workbook.
    pub style: Option<u32>,
}

impl Model {
    pub fn is_text(&self) -> bool {
        self.format == TEXT
    }

    /// What `text` is as a number, a time or a truth value in this format.
    pub fn read(&self, text: &str) -> Option<Kind> {
        if self.is_text() {
            return None;
        }
        let format = NumberFormat::new(&self.format);
        if format.is_time() {
            return xlsx_value::parse_time(text);
        }
        let digits = text.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok();
        let coded = digits.filter(|&value| format.code(value).is_some_and(|code| code == text));
        let is_long = || text.parse::<i128>().is_ok_and(|whole| whole.to_string() == text);
        (coded.or_else(|| number(text)).map(Kind::Number))
            .or_else(|| truth(text).map(Kind::Bool))
            .or_else(|| is_long().then_some(Kind::LongNumber))
    }
}

/// The first of `models` that has a type for `text`.
pub fn typed<'m>(models: &'m [Model], text: &str) -> Option<(Kind, &'m Model)> {
    models.iter().find_map(|model| Some((model.read(text)?, model)))
}

pub fn truth(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

/// A plain number. It has no zeros in front, and no more whole digits than a sheet keeps.
pub fn number(text: &str) -> Option<f64> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = is_digits(whole)
        && is_digits(fraction)
        && whole.len() <= DIGITS
        && (whole == "0" || !whole.starts_with('0'));
    (is_plain || text.contains('E') && xlsx_value::number(value).0 == text).then_some(value)
}

/// For a column with no examples in any file: the format that shows each value just as it is written.
pub fn format_showing(values: &[&str]) -> Option<String> {
    let time_format = |text: &&str| match xlsx_value::parse_time(text)? {
        Kind::Time(_, format) if !text.contains('.') => Some(format),
        _ => None,
    };
    if let Ok(Some(format)) = values.iter().map(time_format).all_equal_value() {
        return Some(format.to_owned());
    }
    let is_short = |text: &str| text.bytes().filter(u8::is_ascii_digit).count() <= GENERAL_DIGITS;
    let numbers: Vec<f64> =
        values.iter().map(|text| number(text).filter(|_| is_short(text))).collect::<Option<_>>()?;
    let places = |text: &&str| text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    if let Ok(places @ 1..) = values.iter().map(places).all_equal_value() {
        return Some(format!("0.{}", "0".repeat(places)));
    }
    let is_general = |(value, text): (f64, &&str)| xlsx_value::number(value).0 == *text;
    numbers.into_iter().zip(values).all(is_general).then(|| GENERAL.to_owned())
}

/// Gathers the models of one column from its cells.
#[derive(Clone, Default)]
pub struct Examples {
    typed: Vec<Model>,
    text: Option<Model>,
    /// How many more cells are numbers or times than are text that looks like one.
    lead: isize,
}

impl Examples {
    pub fn add(&mut self, text: &str, kind: Kind, style: u32, format: &str) {
        let model = |format: &str| Model { format: format.to_owned(), style: Some(style) };
        let format = match kind {
            Kind::Time(_, usual) if !NumberFormat::new(format).is_time() => usual,
            Kind::Number(_) | Kind::Bool(_) if format == TEXT => GENERAL,
            Kind::Time(..) | Kind::Number(_) | Kind::Bool(_) => format,
            Kind::Text if !text.trim().is_empty() => {
                self.lead -= isize::from(
                    text.ends_with(|last: char| last.is_ascii_digit())
                        && !text.contains(char::is_alphabetic),
                );
                self.text.get_or_insert_with(|| model(TEXT));
                return;
            }
            _ => return,
        };
        self.lead += 1;
        if self.typed.len() < MAX_MODELS && self.typed.iter().all(|known| known.format != format) {
            self.typed.push(model(format));
        }
    }

    /// Those with a type come first.
    pub fn models(self) -> Vec<Model> {
        let typed = if self.lead > 0 { self.typed } else { Vec::new() };
        typed.into_iter().chain(self.text).collect()
    }
}
