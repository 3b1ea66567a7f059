//! A format's readable form, such as `d MMM yyyy 'at' H:mm`.
//!
//! **Idea.** A field is written as its code, and the longest code that fits is the one that is read.
//! Letters that stand for themselves are in single quotes, and a single quote is doubled.
//!
//! **Invariant.** Text joins the text before it, so a format that was read never has two in a row.
//!
//! **Cost.** Each way takes one pass, in which a field is compared with every code.

use std::fmt;

use super::{
    field::{FIELDS, Field, Style},
    format::{Format, Item},
    moment::Unit,
};
use crate::fill::language::scanner::Scanner;

const QUOTE: char = '\'';
const DOUBLED_QUOTE: &str = "''";
/// Stands between two codes that would otherwise read as one, as `M` and `M` do.
const BREAK: &str = "[]";
/// The one field that is read but never written, and so is not among [`FIELDS`].
const FRACTION: (Field, &str) = (Field(Unit::Fraction, Style::Plain), "S");

/// Whether this character begins a code, unless it is in quotes.
fn is_reserved(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '[' | '^')
}

impl Format {
    pub fn from_codes(codes: &str) -> Option<Self> {
        let parser = Parser { rest: codes, is_quoted: false, items: Vec::new() };
        parser.items().map(Self).filter(Self::is_sound)
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        text.quoted("a layout such as \"d MMM yyyy\"", Self::from_codes)
    }
}

struct Parser<'a> {
    rest: &'a str,
    is_quoted: bool,
    items: Vec<Item>,
}

impl Parser<'_> {
    /// `None` if a code is unknown, or a quote is left open.
    fn items(mut self) -> Option<Vec<Item>> {
        while let Some(next) = self.rest.chars().next() {
            if is_reserved(next) && !self.is_quoted {
                self.take_field()?;
            } else if self.skip(DOUBLED_QUOTE) {
                self.push_text(QUOTE);
            } else {
                self.take_character(next);
            }
        }
        (!self.is_quoted).then_some(self.items)
    }

    /// Whether the rest began with `prefix`.
    fn skip(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn take_field(&mut self) -> Option<()> {
        self.skip(BREAK);
        let codes = FIELDS.iter().map(|&(field, code, _)| (field, code)).chain([FRACTION]);
        let fitting = codes.filter(|(_, code)| self.rest.starts_with(code));
        let (field, code) = fitting.max_by_key(|(_, code)| code.len())?;
        self.skip(code);
        self.items.push(Item::Field(field));
        Some(())
    }

    fn take_character(&mut self, c: char) {
        self.rest = &self.rest[c.len_utf8()..];
        if c == QUOTE {
            self.is_quoted = !self.is_quoted;
        } else {
            self.push_text(c);
        }
    }

    fn push_text(&mut self, c: char) {
        match self.items.last_mut() {
            Some(Item::Text(text)) => text.push(c),
            _ => self.items.push(Item::Text(c.into())),
        }
    }
}

fn code(item: &Item) -> String {
    match item {
        Item::Field(field) => field.to_string(),
        Item::Text(text) => {
            let escaped = text.replace(QUOTE, DOUBLED_QUOTE);
            if text.contains(is_reserved) { format!("{QUOTE}{escaped}{QUOTE}") } else { escaped }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut codes = String::new();
        for code in self.0.iter().map(code) {
            if code.starts_with(|c: char| c.is_alphabetic() && codes.ends_with(c)) {
                codes += BREAK;
            }
            codes += &code;
        }
        write!(f, "{codes:?}")
    }
}
