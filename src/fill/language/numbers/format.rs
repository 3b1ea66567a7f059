//! How a number is written.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::fill::{
    costs::{Feature as F, Features},
    language::{sampler::Sampler, scanner::Scanner},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NumberFormat {
    /// Stands between the sign and the digits.
    pub currency: Option<char>,
    /// The least width of the whole part. Zeros go after the sign; spaces go before it, and count it.
    pub width: u8,
    pub group: Option<char>,
    pub point: char,
    /// The least number of decimals; `None` keeps the trailing zeros that were read.
    pub decimals: Option<u8>,
    /// What fills out the width and the decimals: a zero or a space.
    pub fill: char,
}

impl NumberFormat {
    pub const PLAIN: Self =
        Self { currency: None, width: 1, group: None, point: '.', decimals: None, fill: '0' };

    /// Also gives whether the mask ends in `#`.
    fn from_mask(mask: &str) -> Option<(Self, bool)> {
        let is_place = |c: char| matches!(c, '0' | '?');
        let (mut format, mut rest) = (Self::PLAIN, mask.chars());
        if !mask.starts_with(|c| is_place(c) || c == '#') {
            format.currency = rest.next();
        }
        if rest.as_str().starts_with('#') {
            format.group = rest.nth(1).filter(|&mark| !is_place(mark) && mark != '#');
        }
        let whole = rest.as_str().trim_start_matches('#');
        let mut rest = whole.trim_start_matches(is_place).chars();
        format.width = u8::try_from(whole.len() - rest.as_str().len()).ok().filter(|&n| n > 0)?;
        format.point = rest.next().unwrap_or(if format.group == Some('.') { ',' } else { '.' });
        let places = rest.as_str().trim_end_matches('#');
        format.decimals = Some(places.len().try_into().ok()?);
        format.fill = if whole.contains('?') { ' ' } else { '0' };
        let is_sound = places.chars().all(is_place) && matches!(format.point, '.' | ',');
        is_sound.then_some((format, mask.ends_with('#')))
    }

    pub fn parse(text: &mut Scanner) -> Option<(Self, bool)> {
        let (mut format, is_open) = text.quoted("a mask such as \"#,##0.00\"", Self::from_mask)?;
        if text.has(", decimals as read") {
            format.decimals = None;
            if text.has("after") {
                format.point = text.quoted("one character", |mark| mark.parse().ok())?;
            }
        }
        Some((format, is_open))
    }

    pub fn write(&self, value: Decimal) -> String {
        let digits =
            if self.decimals.is_some() { value.normalize() } else { value }.abs().to_string();
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let (width, decimals) = (usize::from(self.width), usize::from(self.decimals.unwrap_or(0)));
        let whole = format!("{whole:0>0$}", if self.fill == '0' { width } else { 0 });

        let mut text = String::from(if value < Decimal::ZERO { "-" } else { "" });
        text.extend(self.currency);
        for (place, digit) in whole.char_indices() {
            text.extend(self.group.filter(|_| place > 0 && (whole.len() - place) % 3 == 0));
            text.push(digit);
        }
        let mut text = format!("{text:>width$}");
        if decimals > 0 || !fraction.is_empty() {
            text.push(self.point);
            text.push_str(fraction);
            text.extend((fraction.len()..decimals).map(|_| self.fill));
        }
        text
    }

    pub fn features(&self) -> Features {
        Features::none()
            .with(F::WritesCurrency, self.currency.is_some())
            .with(F::WritesWidth, self.width > 1)
            .with(F::WritesGroups, self.group.is_some())
            .with(F::WritesDecimalComma, self.point != '.')
            .with(F::WritesNoDecimals, self.decimals == Some(0))
            .with(F::WritesDecimals, self.decimals.is_some_and(|decimals| decimals > 0))
            .with(F::WritesSpaceFill, self.fill != '0')
    }

    pub fn tokens(&self) -> Vec<String> {
        let mut tokens = Vec::from_iter((self.width > 1).then(|| "Width".into()));
        tokens.extend(self.group.map(|_| "Group".into()));
        tokens.push(self.decimals.map_or("Decimals".into(), |n| format!("Decimals_{}", n.min(3))));
        tokens
    }

    pub fn sample(sampler: &mut Sampler) -> Self {
        let (point, group) = sampler.choose(&[('.', None), ('.', Some(',')), (',', Some('.'))]);
        Self {
            currency: sampler.chance(0.1).then_some('$'),
            width: sampler.choose(&[1, 1, 1, 5]),
            group,
            point,
            decimals: sampler.choose(&[None, Some(0), Some(1), Some(2), Some(3)]),
            fill: if sampler.chance(0.1) { ' ' } else { '0' },
        }
    }
}

/// As in a spreadsheet: `0` is a digit or a zero, `?` a digit or a space, `#` a digit if there is one.
/// The alternate form is for values that have no more than the least number of decimals.
impl fmt::Display for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = |count: u8| if self.fill == '0' { "0" } else { "?" }.repeat(count.into());
        let mut mask = String::from_iter(self.currency);
        let whole = places(self.width.saturating_sub(1)) + "0";
        mask += &self.group.map_or(whole.clone(), |mark| format!("#{mark}{whole:#>3}"));
        match self.decimals {
            None if self.point == '.' => write!(f, "{mask:?}, decimals as read"),
            None => write!(f, "{mask:?}, decimals as read after {:?}", self.point.to_string()),
            Some(0) if f.alternate() => write!(f, "\"{mask}\""),
            Some(count) => {
                let more = if f.alternate() { "" } else { "#" };
                write!(f, "\"{mask}{}{}{more}\"", self.point, places(count))
            }
        }
    }
}
