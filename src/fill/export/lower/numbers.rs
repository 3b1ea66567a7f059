//! The operations that read, compute and write numbers.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{
    Builtin, Code,
    steps::{capture, follow, has_match, step},
};
use crate::fill::language::{
    operators::to_case::ToCase,
    pattern::Pattern,
    round::Mode,
    term::{
        abbreviate::Abbreviate,
        arithmetic::Sign,
        bands::Bands,
        convert::Convert,
        fraction::{self, Fraction},
        measure::{self, MAX_PARTS, Measure},
        radix::Radix,
        read_number::ReadNumber,
        roman::{self, Roman},
        rounding::Rounding,
        scientific::{self, Scientific},
        summary::Summary,
        write_number::WriteNumber,
    },
};

pub fn arithmetic(code: &dyn Code, left: &str, sign: Sign, right: &str) -> Option<String> {
    match sign {
        Sign::Over => code.builtin(Builtin::Divide, &[left, right]),
        _ => Some(format!("({left} {} {right})", sign.symbol())),
    }
}

/// `value` with a constant on its right, unless that changes nothing.
pub fn with(code: &dyn Code, value: &str, sign: Sign, constant: Decimal) -> Option<String> {
    let is_idle = constant == if sign.is_product() { Decimal::ONE } else { Decimal::ZERO };
    if is_idle {
        Some(value.into())
    } else {
        arithmetic(code, value, sign, &code.constant(constant))
    }
}

/// The number of whole steps in `value`.
pub fn steps(code: &dyn Code, value: &str, mode: Mode, step: Decimal) -> Option<String> {
    code.builtin(Builtin::Whole(mode), &[&with(code, value, Sign::Over, step)?])
}

pub fn plain(code: &dyn Code, text: &str) -> String {
    code.read_number(text, ReadNumber::FIRST)
}

fn whole_text(code: &dyn Code, number: &str) -> Option<String> {
    code.write_number(number, &WriteNumber::open().format)
}

pub fn round(code: &dyn Code, value: &str, rounding: Rounding) -> Option<String> {
    match rounding {
        Rounding::Step(mode, step) => {
            with(code, &steps(code, value, mode, step)?, Sign::Times, step)
        }
        Rounding::Significant(digits) => {
            let value = code.bind(value);
            let power =
                format!("({} - {})", code.builtin(Builtin::Magnitude, &[&value])?, digits - 1);
            let step = code.bind(&code.builtin(Builtin::PowerOfTen, &[&power])?);
            let count = code.builtin(
                Builtin::Whole(Mode::Nearest),
                &[&arithmetic(code, &value, Sign::Over, &step)?],
            )?;
            arithmetic(code, &count, Sign::Times, &step)
        }
        Rounding::Quotient(divisor) => steps(code, value, Mode::Down, divisor),
        Rounding::Remainder(divisor) => {
            let value = code.bind(value);
            let rest = arithmetic(
                code,
                &value,
                Sign::Minus,
                &round(code, &value, Rounding::Step(Mode::Down, divisor))?,
            )?;
            code.builtin(Builtin::Settle, &[&rest])
        }
        Rounding::Absolute => code.builtin(Builtin::Absolute, &[value]),
    }
}

fn to_decimals(code: &dyn Code, value: &str, decimals: u8) -> Option<String> {
    round(code, value, Rounding::Step(Mode::Nearest, Decimal::try_new(1, decimals.into()).ok()?))
}

pub fn write(code: &dyn Code, value: &str, writer: &WriteNumber) -> Option<String> {
    let text = if writer.is_open {
        code.write_number(value, &writer.format)?
    } else {
        code.write_rounded(&to_decimals(code, value, writer.decimals())?, &writer.format)?
    };
    follow(code, &text, &writer.style.map(|style| style.recipe()).unwrap_or_default())
}

pub fn convert(code: &dyn Code, value: &str, Convert { from, to }: Convert) -> Option<String> {
    let in_base = with(
        code,
        &with(code, value, Sign::Times, from.factor())?,
        Sign::Plus,
        from.zero() - to.zero(),
    )?;
    with(code, &in_base, Sign::Over, to.factor())
}

/// One amount in its dimension's base unit. The names stand in one text, each padded to one width,
/// so that a name's position tells its number.
fn amount(code: &dyn Code, text: &str, own: Measure) -> Option<String> {
    let (text, names) = (code.bind(text), own.names());
    let width = names.iter().map(|(name, _)| name.chars().count()).max()? + 2;
    let list = names.iter().map(|(name, _)| format!("{:width$}", format!("<{name}>"))).join("");
    let name = step(code, &capture(code, &text, measure::NAME), &ToCase::Lower.into())?;
    let position = code.bind(
        &code.position(&code.concat(&[code.quote("<"), name, code.quote(">")]), &code.quote(&list)),
    );
    let number =
        steps(code, &code.when(&format!("{position} > 0"), &position), Mode::Up, width.into())?;
    let factor = code
        .choose(&number, &names.iter().map(|(_, unit)| unit.factor().to_string()).collect_vec());
    arithmetic(
        code,
        &code.read_number(&text, ReadNumber { index: 1, point: own.point }),
        Sign::Times,
        &plain(code, &factor),
    )
}

pub fn measure(code: &dyn Code, value: &str, own: Measure) -> Option<String> {
    let in_base = match own.index {
        Some(index) => amount(code, &code.extract(value, own.regex(), index), own)?,
        None => {
            let value = code.bind(value);
            let pattern = Pattern::Regex(own.regex().to_owned().try_into().ok()?);
            let size = |part: &str| code.builtin(Builtin::Absolute, &[&amount(code, part, own)?]);
            let sizes = code.bind(&code.map(&code.matches(&value, &pattern)?, &size)?);
            let [count, sum] = [Summary::Count, Summary::Sum]
                .map(|summary| code.builtin(Builtin::Summary(summary), &[&sizes]));
            let sign = code.either(&has_match(code, &value, r"^-[$€£]?\.?[0-9]"), "-1", "1");
            code.when(&format!("{} <= {MAX_PARTS}", count?), &format!("({sign} * {})", sum?))
        }
    };
    with(code, &in_base, Sign::Over, own.unit.factor())
}

pub fn fraction(code: &dyn Code, value: &str, own: Fraction) -> Option<String> {
    let Fraction::Write { parts, is_mixed } = own else {
        let numeral = code.bind(&follow(code, value, &Fraction::numeral())?);
        let part = |at: usize, missing| {
            plain(
                code,
                &code.or_else(&capture(code, &numeral, fraction::PARTS[at]), &code.quote(missing)),
            )
        };
        let size = format!(
            "({} + {})",
            part(0, "0"),
            arithmetic(code, &part(1, "0"), Sign::Over, &part(2, "1"))?
        );
        let sign = code.either(&has_match(code, &numeral, "^-"), "-1", "1");
        return Some(
            code.when(&format!("{} > 0", code.length(&numeral)), &format!("({sign} * {size})")),
        );
    };
    let signed = code.bind(&code.builtin(
        Builtin::Whole(Mode::Nearest),
        &[&with(code, value, Sign::Times, parts.into())?],
    )?);
    let (count, parts) = (code.builtin(Builtin::Absolute, &[&signed])?, Decimal::from(parts));
    let common =
        code.bind(&code.builtin(Builtin::CommonDivisor, &[&count, &code.constant(parts)])?);
    let reduced = |number: &str| whole_text(code, &arithmetic(code, number, Sign::Over, &common)?);
    let mut texts = vec![code.either(&format!("{signed} < 0"), &code.quote("-"), &code.quote(""))];
    if is_mixed {
        texts
            .extend([whole_text(code, &steps(code, &count, Mode::Down, parts)?)?, code.quote(" ")]);
    }
    let above = if is_mixed { round(code, &count, Rounding::Remainder(parts))? } else { count };
    texts.extend([reduced(&above)?, code.quote("/"), reduced(&code.constant(parts))?]);
    follow(code, &code.concat(&texts), &Fraction::shortening())
}

pub fn scientific(code: &dyn Code, value: &str, own: Scientific) -> Option<String> {
    let Scientific::Write(mask) = own else {
        let numeral = code.bind(&capture(code, value, scientific::NUMERAL));
        let [mantissa, exponent] = scientific::PARTS.map(|part| capture(code, &numeral, part));
        let power = code.builtin(
            Builtin::PowerOfTen,
            &[&plain(code, &code.or_else(&exponent, &code.quote("0")))],
        )?;
        return arithmetic(code, &plain(code, &mantissa), Sign::Times, &power);
    };
    let rounded = code.bind(&round(code, value, Rounding::Significant(mask.decimals + 1))?);
    let exponent = code.bind(&code.builtin(Builtin::Magnitude, &[&rounded])?);
    let mantissa =
        arithmetic(code, &rounded, Sign::Over, &code.builtin(Builtin::PowerOfTen, &[&exponent])?)?;
    let [first, second] = mask.writers();
    let exponent = write(code, &exponent, &second)?;
    let exponent =
        if mask.has_plus { code.rewrite(&exponent, "^([0-9]+)", "+$1") } else { exponent };
    Some(code.concat(&[
        write(code, &to_decimals(code, &mantissa, mask.decimals)?, &first)?,
        code.quote(&mask.letter.to_string()),
        exponent,
    ]))
}

/// `value`, which fails unless it is a whole number from `least` to `most`.
fn whole_within(code: &dyn Code, value: &str, least: u32, most: u64) -> Option<String> {
    let value = code.bind(&code.builtin(Builtin::Settle, &[value])?);
    let whole = code.builtin(Builtin::Whole(Mode::Down), &[&value])?;
    Some(code.when(
        &code.all(&[
            format!("{value} >= {least}"),
            format!("{value} <= {most}"),
            format!("{whole} >= {value}"),
        ]),
        &value,
    ))
}

pub fn radix(code: &dyn Code, value: &str, own: Radix) -> Option<String> {
    /// Floating point holds every whole number up to this one.
    const LARGEST: u64 = 1 << 53;
    match own {
        Radix::Read(base) => {
            code.builtin(Builtin::FromBase(base), &[&capture(code, value, Radix::regex(base))])
        }
        Radix::Write(base) => {
            code.builtin(Builtin::InBase(base), &[&whole_within(code, value, 0, LARGEST)?])
        }
    }
}

pub fn roman(code: &dyn Code, value: &str, own: Roman) -> Option<String> {
    if own == Roman::Read {
        return code.builtin(Builtin::Length, &[&follow(code, value, &Roman::strokes())?]);
    }
    let digits = whole_text(
        code,
        &format!("(10000 + {})", whole_within(code, value, 1, roman::LARGEST.into())?),
    )?;
    // Each digit is tagged with its place, and then replaced by its numeral.
    let tagged = code.rewrite(&digits, "^1(.)(.)(.)(.)", "a$1b$2c$3d$4");
    let numerals = roman::PLACES.iter().zip('a'..).flat_map(|((_, numerals), tag)| {
        numerals.iter().enumerate().map(move |(digit, numeral)| (format!("{tag}{digit}"), numeral))
    });
    Some(numerals.fold(tagged, |text, (tag, numeral)| code.substitute(&text, &tag, numeral)))
}

pub fn abbreviate(code: &dyn Code, value: &str, own: &Abbreviate) -> Option<String> {
    let value = code.bind(value);
    let size = code.builtin(Builtin::Absolute, &[&value])?;
    let at_power =
        |power: usize| {
            let scaled =
                to_decimals(code, &with(code, &value, Sign::Over, own.size(power))?, own.decimals)?;
            Some(code.concat(&[
                write(code, &scaled, &own.writer(power))?,
                code.quote(&own.suffixes[power]),
            ]))
        };
    (1..own.suffixes.len()).try_fold(at_power(0)?, |smaller, power| {
        let is_large = format!("{size} >= {}", own.threshold(power).normalize());
        Some(code.either(&is_large, &at_power(power)?, &smaller))
    })
}

pub fn bands(code: &dyn Code, value: &str, own: &Bands) -> Option<String> {
    let value = code.bind(&code.builtin(Builtin::Settle, &[value])?);
    // The lowest band has a test too, so that a value which has failed gets no label.
    let lowest = code.when(
        &format!("{} >= 0", code.builtin(Builtin::Absolute, &[&value])?),
        &code.quote(&own.lowest),
    );
    Some(own.others.iter().fold(lowest, |lower, (limit, label)| {
        code.either(&format!("{value} >= {}", code.constant(*limit)), &code.quote(label), &lower)
    }))
}
