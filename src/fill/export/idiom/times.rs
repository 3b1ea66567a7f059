//! Dates and times in short code. A layout that an engine cannot read is first rewritten as one
//! that they all know.

use super::{
    spellings::{Spelling, chained},
    step::{Miss, Step, sure},
};
use crate::fill::{
    export::Target,
    language::{
        dates::{
            Reader,
            field::{Field, Style},
            format::{Format, Item},
            moment::{Moment, Unit},
        },
        operators::to_case::ToCase,
        regex::escape,
    },
};

/// `strptime` takes two digits for one of the hundred years from this one, or from the next.
const PIVOT: i16 = 1969;
/// Spreadsheets have no right dates before, and pandas may have none outside, these years.
const FORMULA_YEARS: std::ops::Range<i16> = 1901..3000;
const PANDAS_YEARS: std::ops::Range<i16> = 1678..2262;

const ISO_DATE: &str = "%Y-%m-%d";
/// What engines read without being told the layout, in English anywhere. Calc does not
/// read `4 Jan 1999`.
const EVIDENT_DATES: [&str; 5] = ["", ISO_DATE, "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"];
const EVIDENT_TIMES: [&str; 5] = ["", "%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"];

/// A field's code in `strftime`, where `-` drops the padding.
pub fn code(Field(unit, style): Field) -> Option<&'static str> {
    use {Style::*, Unit::*};
    Some(match (unit, style) {
        (Year, Padded) => "%Y",
        (ShortYear, Padded) => "%y",
        (Month, Padded) => "%m",
        (Month, Plain) => "%-m",
        (Month, Short) => "%b",
        (Month, Long) => "%B",
        (Day, Padded) => "%d",
        (Day, Plain) => "%-d",
        (Weekday, Short) => "%a",
        (Weekday, Long) => "%A",
        (Weekday, Plain) => "%u",
        (DayOfYear, Padded) => "%j",
        (Week, Padded) => "%V",
        (WeekYear, Padded) => "%G",
        (Hour, Padded) => "%H",
        (Hour, Plain) => "%-H",
        (Hour12, Padded) => "%I",
        (Hour12, Plain) => "%-I",
        (Meridiem, Short) => "%p",
        (Minute, Padded) => "%M",
        (Minute, Plain) => "%-M",
        (Second, Padded) => "%S",
        (Second, Plain) => "%-S",
        _ => return None,
    })
}

/// A layout in a target's own codes.
pub fn mask(
    format: &Format,
    field: &dyn Fn(Field) -> Option<&'static str>,
    text: &dyn Fn(&str) -> Option<String>,
) -> Option<String> {
    let item = |item: &Item| match item {
        Item::Field(own) => field(*own).map(String::from),
        Item::Text(own) => text(own),
    };
    format.0.iter().map(item).collect()
}

pub fn strftime(format: &Format) -> Option<String> {
    mask(format, &code, &|text| Some(text.replace('%', "%%")))
}

pub fn has_date(format: &Format) -> bool {
    format.fields().any(|field| !field.0.is_time())
}

pub fn has_time(format: &Format) -> bool {
    format.fields().any(|field| field.0.is_time())
}

/// Only for a whole date, a time of day, or both, as engines fill in what is missing differently.
pub fn strptime(format: &Format) -> Option<String> {
    use Unit::*;
    let has = |unit| format.has(unit);
    let is_date = (has(Year) || has(ShortYear)) && has(Month) && has(Day);
    let is_time = has(Minute) && has(Hour) != has(Hour12) && has(Hour12) == has(Meridiem);
    let reads = |field: Field| {
        code(field).filter(|_| !matches!(field.0, Weekday | DayOfYear | Week | WeekYear))
    };
    let text = |text: &str| (!text.contains('%')).then(|| text.to_owned());
    let mask = mask(format, &reads, &text)?.replace("%-", "%");
    (is_date == has_date(format) && is_time == has_time(format)).then_some(mask)
}

/// The date's part of the layout, if engines read it without being told.
fn evident_date(format: &Format) -> Option<&'static str> {
    let mask = strptime(format)?;
    EVIDENT_DATES.into_iter().find(|date| {
        EVIDENT_TIMES.iter().any(|time| mask == format!("{date} {time}").trim_matches(' '))
    })
}

pub fn is_evident(format: &Format) -> bool {
    evident_date(format).is_some()
}

/// Whether it is how a real date or time of a workbook is read.
pub fn is_iso(format: &Format) -> bool {
    matches!(evident_date(format), Some("" | ISO_DATE)) && !format.has(Unit::Meridiem)
}

/// The seconds of a cell that may have been a real date or time.
pub fn real_seconds(text: &str) -> Option<i64> {
    let layouts = ["yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss", "HH:mm:ss"].map(Format::from_codes);
    layouts.iter().flatten().find_map(|layout| whole(text, layout)?.timestamp())
}

fn whole(text: &str, layout: &Format) -> Option<Moment> {
    let (span, parts) = layout.nth(text, 1)?;
    parts.resolve(PIVOT).filter(|_| span.len() == text.len())
}

fn has_touching_numbers(layout: &Format) -> bool {
    let is_number = |item: &Item| matches!(item, Item::Field(field) if !field.is_name());
    layout.0.windows(2).any(|pair| pair.iter().all(is_number))
}

fn restyled(format: &Format, style: &dyn Fn(Field) -> Style) -> Format {
    let item = |item: &Item| match *item {
        Item::Field(field) => Item::Field(Field(field.0, style(field))),
        ref text => text.clone(),
    };
    Format(format.0.iter().map(item).collect())
}

/// Whether the text is what the layout writes, but for letter case and leading zeros. The language
/// also reads `Sept`, `p.m.` and a long name for a short one, which engines do not.
fn is_strict(text: &str, layout: &Format, moment: &Moment) -> bool {
    let padded = restyled(layout, &|field| if field.is_name() { field.1 } else { Style::Padded });
    let mut written = String::new();
    let loose = |text: &str| text.to_lowercase().replace('0', "");
    padded.write(moment, &mut written).is_some()
        && loose(&written) == loose(text)
        && (!has_touching_numbers(layout) || written.len() == text.len())
}

pub fn read(text: &str, layouts: &[Format], target: Target) -> Result<i64, Miss> {
    let fitting = |layout| whole(text, layout).filter(|moment| is_strict(text, layout, moment));
    let (at, moment) = (layouts.iter().enumerate())
        .find_map(|(at, layout)| Some((at, fitting(layout)?)))
        .ok_or(Miss::Unsure)?;
    // An engine may take a shorter run of digits for an earlier layout than the language does.
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let is_short_year = layouts[at].has(Unit::ShortYear);
    let is_ambiguous = is_digits && layouts[..at].iter().any(has_touching_numbers);
    sure(at == 0 || !(is_short_year || is_ambiguous))?;
    sure(!is_short_year || moment.year != Some(PIVOT))?;
    in_range(moment.timestamp().ok_or(Miss::Unsure)?, target).map(|(seconds, _)| seconds)
}

pub fn in_range(seconds: i64, target: Target) -> Result<(i64, Moment), Miss> {
    let moment = Moment::from_timestamp(seconds).ok_or(Miss::Unsure)?;
    let year = moment.year.unwrap_or_default();
    sure(!target.is_formula() || FORMULA_YEARS.contains(&year))?;
    sure(target != Target::Pandas || PANDAS_YEARS.contains(&year))?;
    Ok((seconds, moment))
}

/// Each field stands between `open` and `close`.
fn layout_regex(layout: &Format, open: &str, close: &str) -> String {
    let is_counted = has_touching_numbers(layout);
    let item = |item: &Item| match item {
        Item::Text(text) => escape(text),
        Item::Field(field) => {
            let regex = match field {
                Field(Unit::Meridiem, _) => "[AaPp][Mm]".into(),
                _ if field.is_name() => "[A-Za-z]+".into(),
                Field(Unit::Year, _) => r"\d{4}".into(),
                Field(_, Style::Padded) if is_counted => format!(r"\d{{{}}}", field.padded_width()),
                _ if is_counted => r"\d\d?".into(),
                _ => r"\d+".to_owned(),
            };
            let suffix = if field.1 == Style::Ordinal { "[a-z]{2}" } else { "" };
            format!("{open}{regex}{close}{suffix}")
        }
    };
    layout.0.iter().map(item).collect()
}

/// A step that rewrites a layout as an evident one, and that one.
fn made_evident(layout: &Format) -> Option<(Step, Format)> {
    let month = layout.fields().find(|field| field.0 == Unit::Month);
    let date = match month {
        Some(Field(_, Style::Long)) => "MMMM d, yyyy",
        Some(field) if field.is_name() => "MMM d, yyyy",
        _ if has_date(layout) => "yyyy-M-d",
        _ => "",
    };
    let time = match (layout.has(Unit::Meridiem), layout.has(Unit::Second)) {
        _ if !has_time(layout) => "",
        (true, true) => "h:m:s AM",
        (true, false) => "h:m AM",
        (false, true) => "H:m:s",
        (false, false) => "H:m",
    };
    let evident = Format::from_codes(format!("{date} {time}").trim())?;
    let group = |item: &Item| match item {
        Item::Text(text) => Some(text.clone()),
        Item::Field(field) => {
            Some(format!("${}", 1 + layout.fields().position(|own| own.0 == field.0)?))
        }
    };
    let replacement = evident.0.iter().map(group).collect::<Option<String>>()?;
    Some((Step::Rewrite(format!("^{}$", layout_regex(layout, "(", ")")), replacement), evident))
}

fn add(layouts: &mut Vec<Format>, layout: Format) {
    if !layouts.contains(&layout) {
        layouts.push(layout);
    }
}

/// `used` are those of the reader's layouts that the table has.
pub fn readings(reader: &Reader, used: &[Format]) -> Vec<Spelling> {
    let mut wholes = Vec::new();
    let mut rewritten = Vec::new();
    for names in [&[Style::Short][..], &[Style::Long], &[Style::Short, Style::Long]] {
        let mut layouts = Vec::new();
        for layout in used {
            for &name in names {
                let is_month_name = |field: Field| field.0 == Unit::Month && field.is_name();
                add(
                    &mut layouts,
                    restyled(layout, &|own| if is_month_name(own) { name } else { own.1 }),
                );
            }
        }
        let (mut steps, mut evident) = (Vec::new(), Vec::new());
        for layout in &layouts {
            match made_evident(layout).filter(|_| !is_evident(layout)) {
                Some((step, own)) => {
                    steps.push(step);
                    add(&mut evident, own);
                }
                None => add(&mut evident, layout.clone()),
            }
        }
        if !steps.is_empty() {
            steps.push(Step::ReadTime(evident));
            rewritten.push(steps);
        }
        wholes.push(vec![Step::ReadTime(layouts)]);
    }
    wholes.extend(rewritten);
    let regexes: Vec<_> = used.iter().map(|layout| layout_regex(layout, "", "")).collect();
    let mut findings = vec![Vec::new(), vec![Step::Extract(regexes.join("|"), reader.index)]];
    if let ([regex], -1) = (regexes.as_slice(), reader.index) {
        findings.push(vec![Step::Extract(format!(r".*\b({regex})"), 1)]);
    }
    chained(&findings, &wholes)
}

/// Names in another case are written as usual, and the whole is changed.
pub fn writings(format: &Format) -> Vec<Spelling> {
    let usual = restyled(format, &|field| match field.1 {
        Style::ShortUpper | Style::ShortLower => Style::Short,
        Style::LongUpper => Style::Long,
        style => style,
    });
    let cased = |case| vec![Step::WriteTime(usual.clone()), Step::Case(case)];
    vec![vec![Step::WriteTime(format.clone())], cased(ToCase::AllCaps), cased(ToCase::Lower)]
}

/// A length of time in its largest whole unit, whose name is in the plural.
pub fn in_units(seconds: i64) -> (i64, &'static str) {
    let units = [(3600, "hours"), (60, "minutes")];
    let (size, name) =
        units.into_iter().find(|unit| seconds % unit.0 == 0).unwrap_or((1, "seconds"));
    (seconds / size, name)
}
