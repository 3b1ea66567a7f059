//! Reads the words of a program's readable form, and remembers where reading got furthest.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use itertools::Itertools;

use crate::fill::text::runs;

/// Where a program's text stops making sense, counted from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("at line {line}, character {character}, {problem}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line of the text.
    pub line: usize,
    /// The character in that line.
    pub character: usize,
    problem: String,
}

const MAX_NESTING: usize = 16;

/// A method that gives `None` may have moved on: [`Self::attempt`] goes back.
pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    furthest: usize,
    expected: Vec<String>,
    depth: usize,
}

/// Of more than so many things that could stand somewhere, an error names the nearest few.
const MAX_CHOICES: usize = 12;
const NEAREST_CHOICES: usize = 3;

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, furthest: 0, expected: Vec::new(), depth: 0 }
    }

    pub fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start()
    }

    fn leave(&mut self, rest: &str) {
        self.at = self.text.len() - rest.len();
    }

    /// Always `None`.
    pub fn expect<T>(&mut self, what: impl fmt::Display) -> Option<T> {
        let at = self.text.len() - self.rest().len();
        if at > self.furthest {
            (self.furthest, self.expected) = (at, Vec::new());
        }
        if at == self.furthest {
            self.expected.push(what.to_string());
        }
        None
    }

    /// As `expect`, where what was read is at fault, so that what could follow it is of no help.
    pub fn expect_instead<T>(&mut self, what: impl fmt::Display) -> Option<T> {
        if self.text.len() - self.rest().len() == self.furthest {
            self.expected.clear();
        }
        self.expect(what)
    }

    pub fn error(&self) -> ParseError {
        let before = &self.text[..self.furthest];
        let mut all = self.expected.iter().unique().map(String::as_str).collect_vec();
        if all.len() > MAX_CHOICES {
            let typed = self.text[self.furthest..].trim_start_matches('.');
            let typed =
                typed.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
            let distance = |choice: &&str| {
                strsim::osa_distance(choice.trim_matches(|c: char| !c.is_alphanumeric()), typed)
            };
            all.sort_by_cached_key(distance);
            all.truncate(NEAREST_CHOICES);
            all.push("another of many");
        }
        let last = all.pop().unwrap_or("something else");
        let choices = if all.is_empty() { last.into() } else { all.join(", ") + " or " + last };
        ParseError {
            line: before.split('\n').count(),
            character: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            problem: format!("there should be {choices}"),
        }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = read(self);
        if value.is_none() {
            self.at = start;
        }
        value
    }

    /// What follows the phrase, whatever its spacing and letter case.
    fn after(&self, phrase: &str) -> Option<&'a str> {
        let mut parts = runs(phrase).into_iter().map(|run| phrase[run].trim());
        let rest = parts.try_fold(self.rest(), |rest, part| {
            let (start, rest) = rest.trim_start().split_at_checked(part.len())?;
            start.eq_ignore_ascii_case(part).then_some(rest)
        })?;
        let joins = phrase.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
        (!joins).then_some(rest)
    }

    /// The value of the longest phrase that is there. It moves only if one is.
    pub fn choice<T>(
        &mut self,
        options: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Option<T> {
        let mut found = Vec::new();
        for (phrase, value) in options {
            match self.after(phrase.as_ref()) {
                Some(rest) => found.push((rest, value)),
                None => drop(self.expect::<()>(format_args!("`{}`", phrase.as_ref()))),
            }
        }
        let (rest, value) = found.into_iter().min_by_key(|(rest, _)| rest.len())?;
        self.leave(rest);
        Some(value)
    }

    pub fn word(&mut self, phrase: &str) -> Option<()> {
        self.choice([(phrase, ())])
    }

    pub fn has(&mut self, phrase: &str) -> bool {
        self.word(phrase).is_some()
    }

    /// `name(`, then what `read` takes, then `)`.
    pub fn call<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|text| {
            text.word(name)?;
            text.word("(")?;
            let value = read(text)?;
            text.word(")").map(|()| value)
        })
    }

    /// A `.` and a [`Self::call`].
    pub fn step<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|text| text.word(".").and_then(|()| text.call(name, read)))
    }

    /// One or more of what `read` takes, with `separator` between each two.
    pub fn list<T>(
        &mut self,
        separator: &str,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.has(separator) {
            items.push(read(self)?);
        }
        Some(items)
    }

    /// What `read` takes, one level deeper in brackets. Parsing and running recurse, so there is a limit.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == MAX_NESTING {
            return self.expect("fewer brackets inside each other");
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// The text between two slashes, in which `\/` is a slash.
    pub fn slashed(&mut self) -> Option<String> {
        let (mut characters, mut text) = (self.rest().strip_prefix('/')?.chars(), String::new());
        loop {
            match characters.next()? {
                '/' => break,
                '\\' => match characters.next()? {
                    '/' => text.push('/'),
                    escaped => text.extend(['\\', escaped]),
                },
                c => text.push(c),
            }
        }
        self.leave(characters.as_str());
        Some(text)
    }

    /// Keyboards have no `×`.
    pub fn times(&mut self) -> Option<()> {
        self.choice([("×", ()), ("*", ()), ("x", ())])
    }

    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        let rest = self.rest();
        let digits = rest.strip_prefix('-').unwrap_or(rest);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        // In `3.write(…)` the dot starts the next step.
        let is_step = after.starts_with(char::is_alphabetic)
            && rest[..rest.len() - after.len()].ends_with('.');
        let after = if is_step { &rest[rest.len() - after.len() - 1..] } else { after };
        let Ok(number) = rest[..rest.len() - after.len()].parse() else {
            return self.expect(if after == digits { "a number" } else { "a number in range" });
        };
        self.leave(after);
        Some(number)
    }

    pub fn bounded<T: FromStr + PartialOrd + fmt::Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let number = self.attempt(|text| text.number().filter(|number| range.contains(number)));
        number.or_else(|| {
            self.expect(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// In double quotes, with Rust's escapes. A phone's curly quotes do too.
    pub fn string(&mut self) -> Option<String> {
        let mut characters = self.rest().chars();
        let closing = match characters.next() {
            Some('"') => '"',
            Some('“') => '”',
            _ => return self.expect("a text in quotes"),
        };
        let mut string = String::new();
        loop {
            let before = characters.as_str();
            let next = match characters.next() {
                Some(c) if c == closing => break,
                Some('\\') => unescape(&mut characters).ok_or(r"an escape such as \n or \\"),
                next => next.ok_or("a closing quote"),
            };
            match next {
                Ok(c) => string.push(c),
                Err(what) => {
                    self.leave(before);
                    return self.expect(what);
                }
            }
        }
        self.leave(characters.as_str());
        Some(string)
    }

    /// A [`Self::string`] with a syntax of its own, which `what` names.
    pub fn quoted<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.attempt(|text| read(&text.string()?)).or_else(|| self.expect(what))
    }

    /// The place of the first name that is there, letter for letter. The longest wins.
    pub fn column(&mut self, names: &[String]) -> Option<usize> {
        let rest = self.rest();
        let after = |name: &String| rest.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(']');
        let found = names.iter().enumerate().filter_map(|(at, name)| Some((at, after(name)?)));
        let exact = found.min_by_key(|(_, rest)| rest.len());
        exact.inspect(|(_, rest)| self.leave(rest)).map(|(at, _)| at).or_else(|| {
            self.choice(names.iter().enumerate().map(|(at, name)| (format!("[{name}]"), at)))
        })
    }
}

fn unescape(characters: &mut std::str::Chars) -> Option<char> {
    Some(match characters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '0' => '\0',
        'u' => {
            let (code, rest) = characters.as_str().strip_prefix('{')?.split_once('}')?;
            *characters = rest.chars();
            char::from_u32(u32::from_str_radix(code, 16).ok()?)?
        }
        c @ ('\\' | '"' | '\'') => c,
        _ => return None,
    })
}
