//! Turns the value of an xlsx cell into text and the type to write it back with, and text into a time.

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};
use jiff::civil;

use super::kind::Kind;

const DAY_SECONDS: f64 = 86_400.0;
/// The day after 9999-12-31, where a spreadsheet's calendar ends.
const LAST_DAY: f64 = 2_958_466.0;
/// From 1900 to 1904, where the calendar of old Mac workbooks starts.
pub const DAYS_TO_1904: f64 = 1462.0;

pub fn read(value: DataRef<'_>) -> (String, Kind) {
    match value {
        DataRef::Empty => (String::new(), Kind::Untyped),
        DataRef::SharedString(text) => (text.to_owned(), Kind::Text),
        DataRef::String(text) | DataRef::DurationIso(text) => (text, Kind::Text),
        DataRef::Int(value) => number(value as f64),
        DataRef::Float(value) => number(value),
        DataRef::Bool(value) => (value.to_string().to_uppercase(), Kind::Bool(value)),
        DataRef::DateTime(value) if value.is_duration() => duration(value.as_f64()),
        DataRef::DateTime(value) => moment(value),
        DataRef::DateTimeIso(text) => iso_moment(&text).unwrap_or((text, Kind::Text)),
        DataRef::Error(error) => match error.to_string() {
            // These are the errors that a formula can spell, which is the only way to write one.
            text if ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
                .contains(&text.as_str()) =>
            {
                (text, Kind::Error)
            }
            text => (text, Kind::Text),
        },
    }
}

/// The General format in a wide column: 15 significant digits, which hides binary noise such as 0.30000000000000004.
pub fn number(value: f64) -> (String, Kind) {
    let shown: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    let text = match shown.abs() {
        0.0 => "0".to_owned(),
        1e21.. => format!("{shown:E}").replace('E', "E+"),
        ..1e-9 => format!("{shown:E}"),
        _ => shown.to_string(),
    };
    (text, Kind::Number(value))
}

fn moment(value: ExcelDateTime) -> (String, Kind) {
    let days = value.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return number(days);
    }
    let (year, month, day, hour, minute, second, milli) = value.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{second:02}{}", fraction(milli.into()));
    if days < 1.0 {
        return (time, Kind::Time(days, "hh:mm:ss"));
    }
    let from_1904 = value == ExcelDateTime::new(days, ExcelDateTimeType::DateTime, true);
    let days = if from_1904 { days + DAYS_TO_1904 } else { days };
    if time == "00:00:00" {
        (date, Kind::Time(days, "yyyy-mm-dd"))
    } else {
        (format!("{date} {time}"), Kind::Time(days, "yyyy-mm-dd hh:mm:ss"))
    }
}

/// Strict workbooks store dates as text.
fn iso_moment(text: &str) -> Option<(String, Kind)> {
    let parsed: civil::DateTime = text.trim_end_matches('Z').parse().ok()?;
    let days = parsed.duration_since(civil::datetime(1899, 12, 30, 0, 0, 0, 0)).as_secs_f64()
        / DAY_SECONDS;
    // Before March 1900 a spreadsheet's days are off by one.
    (days > 60.0).then(|| moment(ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false)))
}

/// The time that is read as this text, but for zeros that say nothing.
pub fn parse_time(text: &str) -> Option<Kind> {
    let (read, kind) = iso_moment(text).or_else(|| clock(text))?;
    match (text.strip_prefix(&read), kind) {
        (Some(""), Kind::Time(..)) => Some(kind),
        (None, _) if text.contains('.') && read.trim_end_matches('0') == text => Some(kind),
        (Some(" 00:00:00"), Kind::Time(days, _)) => Some(Kind::Time(days, "yyyy-mm-dd hh:mm:ss")),
        (None, Kind::Time(days, _)) if duration(days).0 == text => Some(duration(days).1),
        _ => None,
    }
}

/// Hours, minutes and seconds.
fn clock(text: &str) -> Option<(String, Kind)> {
    let parts: Vec<f64> = text.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [hours, minutes, seconds] = parts[..] else { return None };
    match ((hours * 60.0 + minutes) * 60.0 + seconds) / DAY_SECONDS {
        days @ 0.0..1.0 => {
            Some(moment(ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false)))
        }
        days @ 1.0..LAST_DAY => Some(duration(days)),
        _ => None,
    }
}

fn duration(days: f64) -> (String, Kind) {
    let millis = (days.abs() * DAY_SECONDS * 1000.0).round() as u64;
    let (sign, seconds) = (if days < 0.0 { "-" } else { "" }, millis / 1000);
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    (
        format!("{sign}{hours}:{minutes:02}:{:02}{}", seconds % 60, fraction(millis % 1000)),
        Kind::Time(days, "[h]:mm:ss"),
    )
}

fn fraction(millis: u64) -> String {
    if millis == 0 { String::new() } else { format!(".{millis:03}") }
}
