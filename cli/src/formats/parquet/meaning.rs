//! What the values of a column stand for, and their text.

use jiff::{SignedDuration, civil};
use parquet::{
    basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical},
    schema::types::Type as Field,
};
use showtell::table::Type;

use super::values::Value;

const EPOCH: civil::DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
/// In nanoseconds.
const NANO: i128 = 1;
pub const MICRO: i128 = 1_000;
const MILLI: i128 = 1_000_000;
const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;
const UTC: &str = "+00:00";
/// The digits that an `i128` always holds, and the whole digits that an `f64` does.
const DECIMAL_DIGITS: i32 = 38;
const FLOAT_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A column of nulls that has no type.
    Nothing,
    Text,
    Bool,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Single,
    Double,
    Decimal {
        scale: u32,
        precision: u32,
    },
    Date,
    Clock {
        unit: i128,
    },
    Moment {
        unit: i128,
        is_utc: bool,
    },
    Uuid,
    /// Bytes of a fixed length.
    Binary,
}

fn nanos(unit: &TimeUnit) -> i128 {
    match unit {
        TimeUnit::MILLIS => MILLI,
        TimeUnit::MICROS => MICRO,
        TimeUnit::NANOS => NANO,
    }
}

impl Meaning {
    pub const LONG: Self = Self::Integer { bits: i64::BITS, is_signed: true };

    /// None for lists, records and the like.
    pub fn of(field: &Field) -> Option<Self> {
        let info = field.get_basic_info();
        if field.is_group() || info.repetition() == Repetition::REPEATED {
            return None;
        }
        match info.logical_type_ref() {
            Some(LogicalType::Unknown) => Some(Self::Nothing),
            Some(LogicalType::Uuid) => Some(Self::Uuid),
            Some(LogicalType::Time(time)) => Some(Self::Clock { unit: nanos(&time.unit) }),
            Some(LogicalType::Timestamp(moment)) => Some(Self::Moment {
                unit: nanos(&moment.unit),
                is_utc: moment.is_adjusted_to_u_t_c,
            }),
            Some(_) if info.converted_type() == ConvertedType::NONE => None,
            _ => Self::of_converted(field),
        }
    }

    /// By the older kind of annotation, which the library also derives from the newer.
    fn of_converted(field: &Field) -> Option<Self> {
        let integer = |bits, is_signed| Self::Integer { bits, is_signed };
        Some(match (field.get_basic_info().converted_type(), field.get_physical_type()) {
            (ConvertedType::DECIMAL, _) if field.get_precision() <= DECIMAL_DIGITS => {
                Self::Decimal {
                    scale: field.get_scale() as u32,
                    precision: field.get_precision() as u32,
                }
            }
            (ConvertedType::DECIMAL | ConvertedType::INTERVAL | ConvertedType::BSON, _) => {
                return None;
            }
            (ConvertedType::DATE, _) => Self::Date,
            (ConvertedType::TIME_MILLIS, _) => Self::Clock { unit: MILLI },
            (ConvertedType::TIME_MICROS, _) => Self::Clock { unit: MICRO },
            (ConvertedType::TIMESTAMP_MILLIS, _) => Self::Moment { unit: MILLI, is_utc: true },
            (ConvertedType::TIMESTAMP_MICROS, _) => Self::Moment { unit: MICRO, is_utc: true },
            (ConvertedType::INT_8, _) => integer(i8::BITS, true),
            (ConvertedType::INT_16, _) => integer(i16::BITS, true),
            (ConvertedType::UINT_8, _) => integer(u8::BITS, false),
            (ConvertedType::UINT_16, _) => integer(u16::BITS, false),
            (ConvertedType::UINT_32, _) => integer(u32::BITS, false),
            (ConvertedType::UINT_64, _) => integer(u64::BITS, false),
            (_, Physical::BOOLEAN) => Self::Bool,
            (_, Physical::INT32) => integer(i32::BITS, true),
            (_, Physical::INT64) => Self::LONG,
            (_, Physical::INT96) => Self::Moment { unit: NANO, is_utc: false },
            (_, Physical::FLOAT) => Self::Single,
            (_, Physical::DOUBLE) => Self::Double,
            (_, Physical::BYTE_ARRAY) => Self::Text,
            (_, Physical::FIXED_LEN_BYTE_ARRAY) => Self::Binary,
        })
    }

    pub fn cell_type(self) -> Option<Type> {
        match self {
            Self::Nothing => None,
            Self::Text | Self::Uuid | Self::Binary => Some(Type::Text),
            Self::Bool => Some(Type::Bool),
            Self::Integer { .. } | Self::Single | Self::Double | Self::Decimal { .. } => {
                Some(Type::Number)
            }
            Self::Date | Self::Clock { .. } | Self::Moment { .. } => Some(Type::Time),
        }
    }

    /// None for NaN, which is how pandas says that a number is missing.
    pub fn text(self, value: &Value) -> Option<String> {
        let moment = |unit: i128| moment_text(value.whole().saturating_mul(unit));
        let text = match self {
            Self::Nothing => return None,
            Self::Single | Self::Double if value.float().is_nan() => return None,
            Self::Text => {
                let bytes = value.bytes(0);
                Some(bytes.as_utf8().map_or_else(|_| hexadecimal(bytes.data()), str::to_owned))
            }
            Self::Binary => Some(hexadecimal(value.bytes(0).data())),
            Self::Uuid => Some(uuid(value.whole().cast_unsigned())),
            Self::Bool => Some((value.whole() != 0).to_string()),
            Self::Integer { bits, is_signed: false } => {
                Some(value.whole().rem_euclid(1 << bits).to_string())
            }
            Self::Integer { .. } => Some(value.whole().to_string()),
            Self::Single => Some((value.float() as f32).to_string()),
            Self::Double => Some(value.float().to_string()),
            Self::Decimal { scale, .. } => Some(decimal(value.whole(), scale as usize)),
            Self::Date => moment(DAY).map(|(date, _)| date),
            Self::Clock { unit } => moment(unit).map(|(_, time)| time),
            Self::Moment { unit, is_utc } => moment(unit)
                .map(|(date, time)| format!("{date} {time}{}", if is_utc { UTC } else { "" })),
        };
        Some(text.unwrap_or_else(|| format!("out of range: {}", value.whole())))
    }

    /// The value that says just what `text` says, if there is one.
    pub fn value(self, text: &str) -> Option<Value> {
        let within = |whole: &i128, limit: i128| (-limit..limit).contains(whole);
        let counted = |moment: Option<civil::DateTime>, unit: i128| {
            let count = moment?.duration_since(EPOCH).as_nanos() / unit;
            i64::try_from(count).is_ok().then_some(count)
        };
        let value = Value::Whole(match self {
            Self::Nothing | Self::Uuid | Self::Binary => return None,
            Self::Text => return Some(Value::Bytes(text.into())),
            Self::Double => return double(text).map(Value::Float),
            Self::Single => return self.if_alike(Value::Float(double(text)?), text),
            Self::Bool => {
                return Some(Value::Whole(text.to_lowercase().parse::<bool>().ok()?.into()));
            }
            Self::Integer { bits, is_signed } => {
                scaled(text, 0).filter(|whole| within(whole, 1 << (bits - u32::from(is_signed))))?
            }
            Self::Decimal { scale, precision } => scaled(text, scale as usize)
                .filter(|whole| whole.unsigned_abs() < 10_u128.pow(precision))?,
            Self::Date => counted(text.parse().ok(), DAY)?,
            Self::Clock { unit } => {
                counted(text.parse().ok().map(|time| EPOCH.date().to_datetime(time)), unit)?
            }
            Self::Moment { unit, .. } => counted(text.parse().ok(), unit)?,
        });
        self.if_alike(value, text)
    }

    fn if_alike(self, value: Value, text: &str) -> Option<Value> {
        (without_zeros(&self.text(&value)?) == without_zeros(text)).then_some(value)
    }
}

/// Without a midnight or the zeros at the end of a fraction, which say nothing.
fn without_zeros(text: &str) -> &str {
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text };
    text.trim_end_matches(" 00:00:00")
}

fn moment_text(nanos: i128) -> Option<(String, String)> {
    let since = SignedDuration::new(i64::try_from(nanos / SECOND).ok()?, (nanos % SECOND) as i32);
    let moment = EPOCH.checked_add(since).ok()?;
    Some((moment.date().to_string(), moment.time().to_string()))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn uuid(value: u128) -> String {
    let digits = format!("{value:032x}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-")
}

fn decimal(whole: i128, scale: usize) -> String {
    let digits = format!("{:01$}", whole.unsigned_abs(), scale + 1);
    let (units, fraction) = digits.split_at(digits.len() - scale);
    format!(
        "{}{units}{}{fraction}",
        if whole < 0 { "-" } else { "" },
        if scale > 0 { "." } else { "" }
    )
}

/// A number times ten to the power of `scale`, with any further digits cut off.
fn scaled(text: &str, scale: usize) -> Option<i128> {
    let (units, fraction) = text.split_once('.').unwrap_or((text, ""));
    format!("{units}{fraction:0<scale$.scale$}").parse().ok()
}

/// JSON's grammar lets no zeros or plus stand in front, which a number would lose.
fn double(text: &str) -> Option<f64> {
    let digits = text.trim_start_matches('-').bytes().take_while(u8::is_ascii_digit).count();
    let is_number = digits <= FLOAT_DIGITS && serde_json::from_str::<f64>(text).is_ok();
    text.parse().ok().filter(|_| is_number)
}
