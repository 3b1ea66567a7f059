//! A moment, a duration or an offset from UTC that a text holds.

use super::prelude::*;
use crate::fill::language::{
    dates::{Reader, format::Format},
    pattern::counting,
    regex,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ReadTime {
    Moment(Reader),
    /// A time of day is read as the time since midnight.
    Duration(Reader),
    /// `+02:00`, `-0500`, `+2` or `Z` after a time.
    Offset,
}

/// Its group is the offset's sign and digits, which `Z`, `UTC` or `GMT` alone leaves empty.
pub const OFFSET: &str = r"[0-9]:[0-9]{2}(?:[.,][0-9]+)?(?: ?[AaPp][Mm])? ?\(?((?:UTC|GMT)? ?[+\-][0-9]{1,2}(?::?[0-9]{2})?\b|Z\b|UTC\b|GMT\b)";
/// The groups are an offset's hours and minutes.
pub const OFFSET_PARTS: [&str; 2] = [r"[+\-]([0-9]{1,2})(?::?[0-9]{2})?\z", r"[0-9]:?([0-9]{2})\z"];

impl ReadTime {
    pub fn reader(&self) -> Option<&Reader> {
        if let Self::Moment(reader) | Self::Duration(reader) = self { Some(reader) } else { None }
    }

    pub fn seconds(&self, text: &str) -> Option<i64> {
        match self {
            Self::Moment(reader) => reader.read(text)?.1.timestamp(),
            Self::Duration(reader) => reader.read(text)?.1.seconds,
            Self::Offset => {
                let offset = regex::capture(OFFSET, text)?;
                let [hours, minutes] = OFFSET_PARTS.map(|part| {
                    regex::capture(part, offset)
                        .and_then(|digits| digits.parse().ok())
                        .unwrap_or(0_i64)
                });
                Some(60 * (60 * hours + minutes) * if offset.contains('-') { -1 } else { 1 })
            }
        }
    }
}

impl Operation for ReadTime {
    fn types(&self) -> (Type, Type) {
        (Type::Text, if let Self::Moment(_) = self { Type::Moment } else { Type::Duration })
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        Some(Decimal::from(self.seconds(arguments[0].text()?)?).into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Text).then_some(())?;
        text.call("date", Reader::parse)
            .map(Self::Moment)
            .or_else(|| text.call("duration", Reader::parse).map(Self::Duration))
            .or_else(|| text.word("utc_offset()").map(|()| Self::Offset))
    }

    fn features(&self) -> Features {
        self.reader().map_or(Features::of(F::ReadsOffset), |reader| {
            counting(reader.index).with(F::ReadsMoment, true)
        })
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let mut reader = |layouts: &[&str]| {
            Reader::new(&Format::from_codes(sampler.choose(layouts)).expect("these are layouts"), 1)
        };
        let moment = Self::Moment(reader(&["yyyy-M-d", "d MMM yyyy H:m", "H:m"]));
        let duration = Self::Duration(reader(&["[h]:m:s", "[m]:s"]));
        sampler.choose(&[moment.clone(), moment, duration, Self::Offset])
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        match self.reader() {
            Some(reader) => reader.specimen(sampler),
            None => Some(format!("9:30{}", sampler.choose(&["Z", "+02:00", " -0530", " UTC+9"]))),
        }
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        let offset =
            || regex::capture(OFFSET, text).map(|offset| crate::fill::text::span_in(text, offset));
        Vec::from_iter(self.reader().map_or_else(offset, |reader| reader.span(text)))
    }
}

impl fmt::Display for ReadTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Moment(reader) => write!(f, "date({reader:#})"),
            Self::Duration(reader) => write!(f, "duration({reader})"),
            Self::Offset => write!(f, "utc_offset()"),
        }
    }
}
