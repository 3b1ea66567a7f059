//! Splits delimited text into rows.
//!
//! The `csv` crate drops empty lines, takes any quoting without complaint and has no limit on a record.
//! Here an empty row must keep its place, and a stray quote must not swallow the rows below it.

use std::io::BufRead;

use encoding_rs::{Encoding, UTF_8};

use super::{Error, Row, limits};

pub struct Records<R> {
    /// UTF-8 that has yet to be checked.
    input: R,
    /// What the input was decoded from.
    encoding: &'static Encoding,
    /// None for a table of one column.
    delimiter: Option<u8>,
    line: usize,
    bytes: Vec<u8>,
    /// The lines of the current row, with their endings.
    text: String,
    /// Where the last of those endings starts.
    end: usize,
    /// How the latest line ended: empty at the end of the input.
    pub ending: &'static str,
}

impl<R: BufRead> Records<R> {
    pub fn new(input: R, encoding: &'static Encoding, delimiter: Option<u8>) -> Self {
        Self {
            input,
            encoding,
            delimiter,
            line: 0,
            bytes: Vec::new(),
            text: String::new(),
            end: 0,
            ending: "",
        }
    }

    pub fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        self.text.clear();
        self.line += 1;
        if !self.pull_line()? {
            return Ok(false);
        }
        row.restart(self.line);
        row.bare = self.end == 0;
        let mut start = 0;
        for column in 0..limits::COLUMNS {
            let stop = self.cell(start, row.emptied(column))?;
            if stop == self.end {
                row.cells.truncate(column + 1);
                return Ok(true);
            }
            start = stop + 1;
        }
        Err(Error::TooWide { line: self.line })
    }

    /// Reads the cell that begins at `start`, and returns where it stops.
    fn cell(&mut self, start: usize, cell: &mut String) -> Result<usize, Error> {
        let mut at = start;
        if self.text[start..].starts_with('"') {
            let opening_line = self.end;
            at = self.quoted(start + 1, cell)?;
            if self.next_stop(at) == at {
                return Ok(at);
            }
            if self.end != opening_line {
                // The quote that seemed to close this cell opens one in a later row.
                return Err(Error::UnclosedQuote { line: self.line });
            }
            // As in `"Ada" Byron`: the quotes are part of the text.
            cell.clear();
        }
        let stop = self.next_stop(at);
        cell.push_str(&self.text[start..stop]);
        Ok(stop)
    }

    /// Reads up to a closing quote, over as many lines as it takes, and returns the position after it.
    fn quoted(&mut self, mut at: usize, cell: &mut String) -> Result<usize, Error> {
        loop {
            if let Some(length) = self.text[at..].find('"') {
                cell.push_str(&self.text[at..at + length]);
                at += length + 1;
                if !self.text[at..].starts_with('"') {
                    return Ok(at);
                }
                cell.push('"');
                at += 1;
            } else {
                cell.push_str(&self.text[at..]);
                at = self.text.len();
                if !self.pull_line()? {
                    return Err(Error::UnclosedQuote { line: self.line });
                }
            }
        }
    }

    fn next_stop(&self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..self.end];
        from + rest.iter().position(|&byte| Some(byte) == self.delimiter).unwrap_or(rest.len())
    }

    /// Adds the next line to `text`, if there is one.
    fn pull_line(&mut self) -> Result<bool, Error> {
        self.bytes.clear();
        self.ending = loop {
            let buffer = self.input.fill_buf()?;
            let length = buffer
                .iter()
                .position(|&byte| matches!(byte, b'\n' | b'\r'))
                .unwrap_or(buffer.len());
            let found = buffer.get(length).copied();
            self.bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(found.is_some()));
            if self.text.len() + self.bytes.len() > limits::ROW_BYTES {
                return Err(Error::TooLong { line: self.line });
            }
            match found {
                Some(b'\n') => break "\n",
                Some(_) => {
                    let paired = self.input.fill_buf()?.starts_with(b"\n");
                    self.input.consume(usize::from(paired));
                    break if paired { "\r\n" } else { "\r" };
                }
                None if length == 0 => break "",
                None => {}
            }
        };
        // UTF-16 without a byte order mark shows as NULs. A decoder leaves U+FFFD where it failed.
        let decoded = |line: &&str| {
            !line.contains('\0') && (self.encoding == UTF_8 || !line.contains('\u{FFFD}'))
        };
        let Some(line) = std::str::from_utf8(&self.bytes).ok().filter(decoded) else {
            return Err(Error::Encoding { line: self.line, encoding: self.encoding.name() });
        };
        self.text.push_str(line);
        self.end = self.text.len();
        self.text.push_str(self.ending);
        Ok(!(line.is_empty() && self.ending.is_empty()))
    }
}
