//! Numbers are read, scaled and written as text, so that no digit is lost to an engine's types.
//!
//! Between those steps a number is a *plain numeral*: a minus or none, any digits, a point that
//! is always there, and any digits. Each rewrite takes its value once, so nothing is repeated.

use rust_decimal::Decimal;

use super::Dialect;
use crate::fill::language::{
    numbers::{
        format::NumberFormat,
        read::{CURRENCIES, GROUP_MARKS},
    },
    operators::number::Number,
    round::Until,
    term::read_number::ReadNumber,
};

/// Stand-ins for the fill, the group mark and the currency sign, until a number is laid out.
const STAND_INS: [char; 3] = ['_', '~', '¤'];

fn has_stand_in(format: &NumberFormat) -> bool {
    let marks = [format.currency, format.group, Some(format.point), Some(format.fill)];
    marks.into_iter().flatten().any(|mark| STAND_INS.contains(&mark))
}

pub fn write_computed(
    dialect: &dyn Dialect,
    plain: String,
    format: &NumberFormat,
) -> Option<String> {
    (!has_stand_in(format)).then(|| write(dialect, plain, format, true))
}

pub fn number(dialect: &dyn Dialect, value: &str, op: &Number) -> Option<String> {
    if !matches!(op.point, '.' | ',')
        || op.index == 0
        || op.round.is_some_and(|round| round.step <= Decimal::ZERO)
        || has_stand_in(&op.format)
    {
        return None;
    }
    let read = read(dialect, value, ReadNumber { index: op.index, point: op.point });
    let mut plain = shift(dialect, &read, i32::from(op.power));
    if op.until.is_some() {
        plain = dialect.bind(&plain);
    }
    let calculated = |added: Decimal| -> Option<String> {
        Some(write(dialect, dialect.calculate(&plain, op.round, added)?, &op.format, true))
    };
    let mut parts = vec![match op.round {
        Some(_) => calculated(Decimal::ZERO)?,
        None => write(dialect, plain.clone(), &op.format, false),
    }];
    if let Some(Until { separator, length }) = &op.until {
        parts.extend([dialect.quote(separator), calculated(*length)?]);
    }
    Some(dialect.concat(&parts))
}

pub fn append(dialect: &dyn Dialect, value: &str, text: &str) -> String {
    dialect.concat(&[value.to_owned(), dialect.quote(text)])
}

/// Gives a plain numeral.
pub fn read(dialect: &dyn Dialect, value: &str, op: ReadNumber) -> String {
    let point = op.point;
    let (lead, space) = if point == '.' { (r"\.?", "") } else { ("", r"\x{20}") };
    let marks = GROUP_MARKS.map(|mark| format!("\\x{{{:x}}}", u32::from(mark))).concat();
    let (group, currency) =
        (format!("[{marks}{space}]"), format!("[{}]", String::from_iter(CURRENCIES)));
    let currency = currency.replace('$', r"\$");

    // First blot out the signs, points and group marks that their neighbours rule out.
    let mut text = dialect.rewrite(value, r"([\p{L}\p{M}0-9])[\-−–]", "$1_");
    if point == '.' {
        text = dialect.rewrite(&text, r"[\p{L}\p{M}.]\.+", "_");
    }
    text = dialect.rewrite(&text, &format!("{group}([0-9]{{4}})"), "_$1");

    let digits = format!("{lead}[0-9]+(?:[.,][0-9]+|{group}[0-9]{{3}})*");
    let signed = format!(r"\({currency}{digits}\)|[\-−–]?{currency}?{digits}");
    text = dialect.extract(&text, &signed, op.index);
    let mark = format!("[^0-9{point}]");
    let whole = format!("[0-9]*|[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2,3}})*{mark}[0-9]{{3}}");
    text = dialect.extract(&text, &format!(r"^{mark}*(?:{whole})(?:[{point}][0-9]+)?\)?\z"), 1);

    text = dialect.rewrite(&text, "[(−–]", "-");
    text = dialect.rewrite(&text, &format!(r"[^\-0-9{point}]"), "");
    if point == ',' {
        text = dialect.substitute(&text, ",", ".");
    }
    dialect.rewrite(&append(dialect, &text, "."), r"(\.[0-9]*)\.", "$1")
}

fn lead_with_zeros(dialect: &dyn Dialect, plain: &str, count: usize) -> String {
    dialect.rewrite(plain, r"([0-9]*\.)", &format!("{}$1", "0".repeat(count)))
}

/// Multiplies a plain numeral by ten to a power.
pub fn shift(dialect: &dyn Dialect, plain: &str, power: i32) -> String {
    let places = power.unsigned_abs() as usize;
    match power {
        0 => plain.to_owned(),
        1.. => {
            let padded = append(dialect, plain, &"_".repeat(places));
            let moved = dialect.rewrite(&padded, &format!(r"\.(.{{{places}}})([0-9]*)_*"), "$1.$2");
            dialect.substitute(&moved, "_", "0")
        }
        _ => {
            let padded = lead_with_zeros(dialect, plain, places);
            dialect.rewrite(&padded, &format!(r"([0-9]{{{places}}})\."), ".$1")
        }
    }
}

/// A number that was calculated has no trailing zeros of its own to keep.
fn write(dialect: &dyn Dialect, plain: String, style: &NumberFormat, calculated: bool) -> String {
    let mut text = plain;
    if calculated || style.decimals.is_some() {
        text = dialect.rewrite(&text, r"0+\z", "");
    }
    text = dialect.rewrite(&text, r"^-([0.]*)\z", "$1");
    let width = usize::from(style.width);
    let digits = if style.fill == '0' { width.max(1) } else { 1 };
    text = lead_with_zeros(dialect, &text, digits);
    text = dialect.rewrite(&text, &format!(r"^(-?)0*([0-9]{{{digits},}}\.)"), "$1$2");
    if style.group.is_some() {
        // Set off the first group, follow every group by a mark, and take back the last marks.
        text = dialect.rewrite(&text, r"^(-?[0-9]{1,3})((?:[0-9]{3})*\.)", "$1_$2");
        text = dialect.rewrite(&text, r"(^[^_]+|[0-9]{3}|\..*)", "$1~");
        text = dialect.rewrite(&dialect.substitute(&text, "_", ""), r"~(\.[0-9]*)~", "$1");
    }
    if style.currency.is_some() {
        text = dialect.rewrite(&text, "([0-9].*)", "¤$1");
    }
    if width > digits {
        text = dialect.concat(&[dialect.quote(&" ".repeat(width)), text]);
        text = dialect.rewrite(&text, &format!(r"^ *([^.]{{{width},}}\.)"), "$1");
    }
    let decimals = usize::from(style.decimals.unwrap_or(0));
    if decimals == 0 {
        text = dialect.rewrite(&text, r"\.\z", "");
    } else {
        let kept = format!(r"(\.[0-9]{{{decimals},}}|\..{{{decimals}}})_*");
        text = dialect.rewrite(&append(dialect, &text, &"_".repeat(decimals)), &kept, "$1");
    }
    let marks = [
        (".", (style.point != '.').then_some(style.point)),
        ("~", style.group),
        ("¤", style.currency),
        ("_", (decimals > 0).then_some(style.fill)),
    ];
    marks.into_iter().fold(text, |text, (stand_in, mark)| match mark {
        Some(mark) => dialect.substitute(&text, stand_in, &mark.to_string()),
        None => text,
    })
}
