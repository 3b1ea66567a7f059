//! Runs an expression on a row, and notes what it read and wrote.

use std::{borrow::Cow, ops::Range};

use itertools::Itertools;

use super::kinds::{CAPITAL, EDGE, Kinds, SMALL, bit, kinds};
use crate::fill::{
    language::{
        MAX_VALUE_BYTES, Op, Stage,
        choice::Choice,
        numbers::read::MINUSES,
        operators::keep::Keep,
        program::{Expr, Reading, cell},
    },
    text::{is_mark, neighbours, span_in},
};

/// A hash that may be saved. It is too short to give its text away.
fn short_hash(start: u16, parts: impl Iterator<Item = u32>) -> u16 {
    let whole = parts
        .fold(u32::from(start), |sum, part| (sum ^ part).wrapping_mul(0x0100_0193).rotate_left(5));
    (whole ^ whole >> 16) as u16
}

fn shape_hash(start: u16, text: &str) -> u16 {
    short_hash(start, text.chars().filter(|&c| !is_mark(c)).map(bit).dedup())
}

/// What an expression wrote on one row and where it read, without any of the text.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Of the value.
    pub(super) kinds: Kinds,
    pub(super) shape: u16,
    pub(super) length: u16,
    pub(super) is_padded: bool,
    /// What stood on either side of what was read.
    pub(super) beside: [Kinds; 2],
    /// Where a number or a time was read: the word after it, its own shape, and how many runs of
    /// digits were left unread.
    pub(super) unit: u16,
    pub(super) read_shape: u16,
    pub(super) unread_numbers: u16,
    /// Whether the number went into a computation, and was not only copied.
    pub(super) computes: bool,
    pub(super) drops_minus: bool,
    /// Whether digits that count were cut from the front of a number, as zeros do not.
    pub(super) drops_digits: bool,
    /// How often the marks beside what was read occur in the cell, and the kinds that were left unread.
    pub(super) mark_count: u16,
    pub(super) unread: Kinds,
    pub choice: Option<Choice>,
}

/// What stands beside a part of `text`. Past an end of `text`, it is what stood beside `text`.
fn beside(text: &str, part: &Range<usize>, outer: [Kinds; 2]) -> [Kinds; 2] {
    let caseless = |c: char| if bit(c) == CAPITAL { SMALL } else { bit(c) };
    [
        neighbours(text, part.start).0.map_or(outer[0], caseless),
        neighbours(text, part.end).1.map_or(outer[1], caseless),
    ]
}

/// The word that a text starts with.
fn unit(text: &str) -> impl Iterator<Item = u32> {
    let word = text.trim_start_matches(' ').chars().take_while(|&c| c.is_alphabetic() || c == '%');
    word.flat_map(char::to_lowercase).map(u32::from)
}

fn digit_runs(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

impl Look {
    /// Notes the stretch of `text` in which a number or a time was read. Gives what stood beside it.
    fn note_value(&mut self, text: &str, parts: &[Range<usize>], outer: [Kinds; 2]) -> [Kinds; 2] {
        let (Some(first), Some(last)) = (parts.first(), parts.last()) else { return outer };
        let (part, rest) = (first.start..last.end, text[last.end..].trim_start_matches(' '));
        self.unit = short_hash(self.unit, unit(rest));
        self.computes = true;
        self.read_shape = shape_hash(self.read_shape, &text[part.clone()]);
        self.unread_numbers += (digit_runs(&text[..part.start]) + digit_runs(rest) + parts.len()
            - 1)
        .min(u8::MAX.into()) as u16;
        // A sign is part of the number, though its reader does not list it.
        let signless = text[..part.start].trim_end_matches('-').len();
        beside(text, &(if signless == 0 { 0 } else { part.start }..part.end), outer)
    }

    /// Notes that a step selected this part of `text`. Gives what stood beside it.
    fn note_part(&mut self, text: &str, part: Range<usize>, outer: [Kinds; 2]) -> [Kinds; 2] {
        let (before, own, after) = (&text[..part.start], &text[part.clone()], &text[part.end..]);
        self.unread |= kinds(before) | kinds(after);
        let marks = [before.chars().next_back(), after.chars().next()].into_iter().flatten();
        let counts = marks
            .filter(|&mark| !mark.is_alphanumeric() && mark != ' ')
            .map(|mark| text.matches(mark).count() as u32);
        self.mark_count = short_hash(self.mark_count, counts.max().into_iter());
        if own.starts_with(|c: char| c.is_ascii_digit()) && !own.contains(char::is_alphabetic) {
            self.unit = short_hash(self.unit, unit(after));
            self.drops_digits |=
                before.trim_end_matches('0').ends_with(|c: char| c.is_ascii_digit());
            self.drops_minus |= before
                .strip_suffix(MINUSES)
                .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        }
        beside(text, &part, outer)
    }

    /// Runs the steps of one reading, and notes where they read. Gives their result.
    fn follow<'a>(
        &mut self,
        reading: &Reading,
        row: &'a [impl AsRef<str>],
    ) -> Option<Cow<'a, str>> {
        let mut text =
            Cow::Borrowed(Some(cell(row, reading.column)).filter(|cell| !cell.is_empty())?);
        let (mut around, mut is_from_cell) = ([EDGE; 2], true);
        for op in reading.ops {
            let result = op.apply(&text).filter(|result| result.len() <= MAX_VALUE_BYTES)?;
            self.choice = self.choice.or_else(|| op.choice(&text));
            match (&result, op) {
                _ if !is_from_cell => {}
                (Cow::Borrowed(part), _) => {
                    around = self.note_part(&text, span_in(&text, part), around)
                }
                (_, Op::Number(_) | Op::Date(_) | Op::Keep(Keep::Digits)) => {
                    around = self.note_value(&text, &op.reads(&text), around)
                }
                _ => {}
            }
            is_from_cell &= matches!(result, Cow::Borrowed(_)) || op.stage() == Stage::Prepare;
            text = result.into_owned().into();
        }
        if let Some(reader) = reading.reader.filter(|reader| reader.reads_a_value()) {
            around = self.note_value(&text, &reader.reads(&text), around);
        }
        self.beside = [self.beside[0] | around[0], self.beside[1] | around[1]];
        Some(text)
    }

    pub fn of_text(text: &str) -> Self {
        let mut look = Self::default();
        look.note_text(text);
        look
    }

    fn note_text(&mut self, value: &str) {
        self.kinds = kinds(value);
        self.shape = shape_hash(0, value);
        self.length = value.chars().count().min(u16::MAX.into()) as u16;
        self.is_padded = value.trim() != value;
    }

    /// The expression's value on the row, and how it came by it. `None` where it fails.
    pub fn at<'a>(expr: &'a Expr, row: &'a [impl AsRef<str>]) -> Option<(Cow<'a, str>, Self)> {
        let mut look = Self::default();
        let own = match expr {
            Expr::Const(text) => Some(text.into()),
            Expr::Read { .. } => look.follow(&expr.readings()[0], row),
            Expr::Compute { term, .. } => term.write(row).map(Cow::from).inspect(|_| {
                expr.readings().iter().for_each(|reading| drop(look.follow(reading, row)));
                look.choice = term.choice(row).or(look.choice);
            }),
        };
        let value = match (own, expr.default()) {
            (Some(value), _) if !value.is_empty() => value,
            (_, Some(default)) => {
                look = Self { choice: Some(Choice::Fallback), ..Self::default() };
                default.into()
            }
            (value, None) => value?,
        };
        look.note_text(&value);
        Some((value, look))
    }
}
