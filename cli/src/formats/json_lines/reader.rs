//! Reads JSON Lines twice: once for the keys, and then row by row.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read},
    rc::Rc,
};

use anyhow::{Context, ensure};
use showtell::table::{Error, Layout, Row, Type};

use super::{
    MARK,
    object::{self, Member},
};
use crate::formats::{NUMBERS, TEXTS, file_reader::FileReader, layout_of};

const MAX_LINE_MIB: u64 = 64;
const MAX_KEYS: usize = 16_384;

pub struct Lines {
    file: BufReader<FileReader>,
    /// The last one that was read, with its ending.
    pub text: String,
    pub number: usize,
}

impl Lines {
    fn new(file: &FileReader) -> Self {
        Self { file: BufReader::new(file.clone()), text: String::new(), number: 0 }
    }

    /// Returns false at the end.
    pub fn advance(&mut self) -> anyhow::Result<bool> {
        self.number += 1;
        let (mut bytes, line) = (Vec::new(), self.number);
        self.file.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut bytes)?;
        ensure!(
            (bytes.len() as u64) < MAX_LINE_MIB << 20,
            "line {line} is longer than {MAX_LINE_MIB} MiB"
        );
        let text = String::from_utf8(bytes).ok();
        self.text =
            text.with_context(|| format!("line {line} is not UTF-8, which JSON Lines must be"))?;
        Ok(!self.text.is_empty())
    }

    pub fn members(&self) -> anyhow::Result<Vec<Member>> {
        object::members(&self.text).with_context(|| {
            format!(
                "line {} is not a JSON object: JSON Lines has one whole object on each line",
                self.number
            )
        })
    }

    /// Those of the next line that is not empty.
    fn next_members(&mut self) -> anyhow::Result<Option<Vec<Member>>> {
        while self.advance()? {
            if !self.text.trim_start_matches(MARK).trim().is_empty() {
                return self.members().map(Some);
            }
        }
        Ok(None)
    }
}

pub struct Source {
    file: FileReader,
    pub layout: Layout,
    columns: HashMap<String, usize>,
}

/// How many of a key's values are text, and how many are not.
#[derive(Default)]
struct Counts {
    texts: usize,
    others: usize,
}

impl Counts {
    fn add(&mut self, json: &str) {
        match object::cell(json) {
            (text, _) if text.trim().is_empty() => {}
            (_, Some(Type::Text)) => self.texts += 1,
            _ => self.others += 1,
        }
    }

    fn number_format(&self) -> Option<&'static str> {
        if self.others > self.texts { Some(NUMBERS) } else { (self.texts > 0).then_some(TEXTS) }
    }
}

impl Source {
    pub(in crate::formats) fn open(file: FileReader) -> anyhow::Result<Self> {
        let (mut lines, mut columns, mut keys) = (Lines::new(&file), HashMap::new(), Vec::new());
        while let Some(members) = lines.next_members()? {
            for Member { key, value } in members {
                let column = *columns.entry(key).or_insert_with_key(|key: &String| {
                    keys.push((key.clone(), Counts::default()));
                    keys.len() - 1
                });
                keys[column].1.add(&lines.text[value]);
            }
            ensure!(
                keys.len() <= MAX_KEYS,
                "there are more than {MAX_KEYS} different keys by line {}",
                lines.number
            );
        }
        ensure!(!keys.is_empty(), Error::Empty);
        let layout = layout_of(
            keys.into_iter().map(|(key, counts)| (key, counts.number_format())).collect(),
        );
        Ok(Self { file, layout, columns })
    }

    pub(super) fn lines(&self) -> Lines {
        Lines::new(&self.file)
    }
}

pub struct Reader {
    source: Rc<Source>,
    lines: Lines,
}

impl Reader {
    pub fn new(source: &Rc<Source>) -> Self {
        Self { source: source.clone(), lines: source.lines() }
    }

    pub fn read(&mut self, row: &mut Row) -> anyhow::Result<bool> {
        let Some(members) = self.lines.next_members()? else { return Ok(false) };
        let mut values = vec!["null"; self.source.columns.len()];
        for Member { key, value } in members {
            let column =
                self.source.columns.get(&key).context("the file changed while it was read")?;
            values[*column] = &self.lines.text[value];
        }
        *row = Row::at_line(self.lines.number);
        values.into_iter().map(object::cell).for_each(|(text, own)| row.push(&text, own));
        Ok(true)
    }
}
