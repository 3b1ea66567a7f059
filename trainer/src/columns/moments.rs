//! Dates and times, written by `strftime` layouts in which `{th}` is the day's ordinal ending.

use jiff::{
    SignedDuration,
    civil::{DateTime, date as day},
};

use super::{Value, dice::Dice, value};

#[rustfmt::skip]
const DATES: [&str; 28] = [
    "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d", "%-m/%-d/%Y", "%-m/%-d/%Y", "%m/%d/%Y", "%m/%d/%Y",
    "%d/%m/%Y", "%-d/%-m/%Y", "%d.%m.%Y", "%-d.%-m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d", "%Y%m%d",
    "%m/%d/%y", "%-d %b %Y", "%-d %B %Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %-d, %Y",
    "%B %-d, %Y", "%b %-d %Y", "%B %-d{th}, %Y", "%-d{th} %B %Y", "%a, %d %b %Y", "%A, %B %-d, %Y",
];
#[rustfmt::skip]
const DATE_PARTS: [&str; 30] = [
    "%Y", "%Y", "%Y", "%y", "%-m", "%-m", "%m", "%b", "%b", "%B", "%B", "%^b", "%-d", "%-d", "%d",
    "%a", "%a", "%A", "%A", "%b %Y", "%B %Y", "%Y-%m", "%m/%Y", "%b %-d", "%-d %b", "%B %-d{th}",
    "Q%q", "Q%q %Y", "%G-W%V", "%-j",
];
#[rustfmt::skip]
const TIMES: [&str; 12] = [
    "%H:%M:%S", "%H:%M:%S", "%H:%M", "%H:%M", "%-H:%M", "%-H:%M:%S", "%-I:%M %p", "%-I:%M %p",
    "%-I:%M:%S %p", "%I:%M %p", "%-I:%M%P", "%H.%M",
];
const TIME_PARTS: [&str; 10] =
    ["%-H", "%-H", "%H", "%M", "%S", "%-I %p", "%-I%p", "%-I%P", "%p", "%H%M"];

fn moment(dice: &mut Dice) -> DateTime {
    let (first, years) = dice.rule("years", &[(2015, 12), (1950, 75), (1980, 50), (1800, 300)]);
    let seconds = dice.range(0..=years * 365 * 86_400) as i64;
    day(first, 1, 1).at(0, 0, 0, 0) + SignedDuration::from_secs(seconds)
}

pub fn write(moment: DateTime, layout: &str) -> String {
    let ending = match moment.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    moment.strftime(&layout.replace("{th}", ending)).to_string()
}

/// The start of the slot that holds it, and the whole slot.
fn slot(dice: &Dice, moment: DateTime) -> [String; 2] {
    let minutes = dice.rule("slot", &[5, 10, 15, 15, 30, 30, 60, 60, 60, 120, 180]);
    let past = (60 * i64::from(moment.hour()) + i64::from(moment.minute())) % minutes;
    let start = moment - SignedDuration::from_secs(60 * past + i64::from(moment.second()));
    let layout =
        dice.rule("slot layout", &["%H:%M", "%-H:%M", "%-I:%M %p", "%-I:%M%p", "%-I:%M%P"]);
    let ends = [start, start + SignedDuration::from_mins(minutes)].map(|end| write(end, layout));
    [ends[0].clone(), ends.join(dice.rule("dash", &["-", " - "]))]
}

pub fn date(dice: &mut Dice) -> Value {
    let (moment, layout) = (moment(dice), dice.mostly("layout", 0.3, &DATES));
    value!(write(moment, layout);
        6.0 => write(moment, dice.rule("wanted", &DATES)), 2.5 => write(moment, dice.usual("layout", &DATES)),
        4.0 => write(moment, dice.rule("part", &DATE_PARTS)), 4.0 => write(moment, dice.rule("other part", &DATE_PARTS)),
    )
}

pub fn time(dice: &mut Dice) -> Value {
    let (moment, layout) = (moment(dice), dice.mostly("layout", 0.25, &TIMES));
    let [start, slot] = slot(dice, moment);
    value!(write(moment, layout);
        5.0 => write(moment, dice.rule("wanted", &TIMES)), 2.0 => write(moment, dice.usual("layout", &TIMES)),
        3.5 => write(moment, dice.rule("part", &TIME_PARTS)), 2.0 => start, 2.0 => slot,
    )
}

pub fn timestamp(dice: &mut Dice) -> Value {
    let (moment, date, time) = (moment(dice), dice.rule("date", &DATES), dice.rule("time", &TIMES));
    let link = if date == DATES[0] { dice.rule("link", &[" ", "T"]) } else { " " };
    let [start, slot] = slot(dice, moment);
    let [wanted_date, part] =
        [&DATES[..], &DATE_PARTS].map(|all| write(moment, dice.rule("wanted date", all)));
    let wanted_time = write(moment, dice.rule("wanted time", &TIMES));
    value!(write(moment, &format!("{date}{link}{time}"));
        2.0 => write(moment, date), 2.0 => write(moment, time), 3.0 => wanted_date, 3.0 => part,
        2.5 => wanted_time, 1.5 => write(moment, dice.rule("part", &TIME_PARTS)), 1.0 => start, 1.0 => slot,
        2.5 => format!("{wanted_date} {wanted_time}"), 1.0 => format!("{part} {start}"),
    )
}
