//! Writes JSON Lines. A line that was read as JSON is copied, with only its filled values put in.

use std::{
    io::{BufWriter, Write},
    rc::Rc,
};

use anyhow::ensure;
use serde_json::json;
use showtell::table::{Layout, Row, Type};

use super::{
    Source,
    object::{self, Member},
    reader::Lines,
};
use crate::formats::{cell, check_width, keys};

pub struct Writer<'w> {
    sink: BufWriter<&'w mut dyn Write>,
    layout: Layout,
    keys: Vec<String>,
    original: Option<Lines>,
}

impl<'w> Writer<'w> {
    pub fn new(
        sink: &'w mut dyn Write,
        layout: Layout,
        source: Option<&Rc<Source>>,
    ) -> anyhow::Result<Self> {
        let keys = if source.is_some() { layout.headers().to_vec() } else { keys(&layout)? };
        Ok(Self {
            sink: BufWriter::new(sink),
            layout,
            keys,
            original: source.map(|own| own.lines()),
        })
    }

    fn value(&self, row: &Row, column: usize) -> String {
        let text = cell(row, column);
        match self.layout.cell_type(row, column) {
            None => "null".to_owned(),
            Some(Type::Number) => text.to_owned(),
            Some(Type::Bool) => text.to_lowercase(),
            Some(_) => json!(text).to_string(),
        }
    }

    fn new_line(&self, row: &Row) -> anyhow::Result<String> {
        check_width(row)?;
        let member =
            |(column, key): (usize, &String)| format!("{}:{}", json!(key), self.value(row, column));
        Ok(format!(
            "{{{}}}\n",
            self.keys.iter().enumerate().map(member).collect::<Vec<_>>().join(",")
        ))
    }

    /// New keys come last, spaced as the first one is.
    fn edited_line(&self, row: &Row, old: &str, members: &[Member]) -> String {
        let is_spaced =
            members.first().is_some_and(|first| old[..first.value.start].ends_with(' '));
        let space = if is_spaced { " " } else { "" };
        let (mut edits, mut added) = (Vec::new(), String::new());
        for (column, key) in self.keys.iter().enumerate().filter(|(column, _)| row.is_set(*column))
        {
            match members.iter().rfind(|member| member.key == *key) {
                Some(member) if object::cell(&old[member.value.clone()]).0 == cell(row, column) => {
                }
                Some(member) => edits.push((member.value.clone(), self.value(row, column))),
                None => {
                    added += &format!(",{space}{}:{space}{}", json!(key), self.value(row, column))
                }
            }
        }
        // An object with no members is a blank row, and gets nothing.
        edits.extend(members.last().map(|last| (last.value.end..last.value.end, added)));
        edits.sort_by_key(|(span, _)| span.start);
        let mut line = old.to_owned();
        edits.into_iter().rev().for_each(|(span, text)| line.replace_range(span, &text));
        line
    }

    /// Copies the empty lines before this one, and gives whether it is there.
    fn advance_to(&mut self, line: usize) -> anyhow::Result<bool> {
        let Some(original) = &mut self.original else { return Ok(false) };
        while original.advance()? {
            if original.number == line {
                return Ok(true);
            }
            self.sink.write_all(original.text.as_bytes())?;
        }
        Ok(false)
    }

    pub fn write(&mut self, row: &Row) -> anyhow::Result<()> {
        let is_found = self.advance_to(row.line())?;
        let line = match &self.original {
            Some(original) => {
                ensure!(is_found, "the input changed while it was read");
                self.edited_line(row, &original.text, &original.members()?)
            }
            None => self.new_line(row)?,
        };
        Ok(self.sink.write_all(line.as_bytes())?)
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.advance_to(usize::MAX)?;
        Ok(self.sink.flush()?)
    }
}
