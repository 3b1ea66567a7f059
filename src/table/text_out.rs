//! Writes rows as delimited text.

use std::io::Write;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::{Error, Row, guard, kind::Kind, layout::Dialect};

pub struct TextOut {
    dialect: Dialect,
    /// The line being put together.
    text: String,
    guards: bool,
    pub guarded: usize,
}

impl TextOut {
    pub fn new(dialect: Dialect, guards: bool, sink: &mut impl Write) -> Result<Self, Error> {
        let mut out = Self { dialect, guards, text: String::new(), guarded: 0 };
        if dialect.bom {
            out.text.push('\u{FEFF}');
        }
        if dialect.sep_line {
            out.text.push_str("sep=");
            out.text.push(char::from(dialect.delimiter));
            out.text.push_str(dialect.ending);
        }
        out.encode(1, sink)?;
        Ok(out)
    }

    pub fn write(
        &mut self,
        row: &Row,
        width: usize,
        line: usize,
        sink: &mut impl Write,
    ) -> Result<(), Error> {
        self.text.clear();
        if !row.bare {
            for (column, (cell, kind)) in row.written(width).enumerate() {
                if column > 0 {
                    self.text.push(char::from(self.dialect.delimiter));
                }
                let needs_guard =
                    self.guards && matches!(kind, Kind::Text | Kind::Set) && guard::would_run(cell);
                self.guarded += usize::from(needs_guard);
                if needs_guard || self.guards && kind == Kind::Guarded {
                    self.push_cell(&format!("'{cell}"));
                } else {
                    self.push_cell(cell);
                }
            }
            // Most programs would skip an empty line.
            if self.text.is_empty() {
                self.text.push_str("\"\"");
            }
        }
        self.text.push_str(self.dialect.ending);
        self.encode(line, sink)
    }

    fn push_cell(&mut self, cell: &str) {
        if cell
            .bytes()
            .any(|byte| byte == self.dialect.delimiter || matches!(byte, b'"' | b'\r' | b'\n'))
        {
            self.text.push('"');
            self.text.push_str(&cell.replace('"', "\"\""));
            self.text.push('"');
        } else {
            self.text.push_str(cell);
        }
    }

    fn encode(&self, line: usize, sink: &mut impl Write) -> Result<(), Error> {
        let encoding = self.dialect.encoding;
        // encoding_rs reads UTF-16 but does not write it.
        if encoding == UTF_16LE || encoding == UTF_16BE {
            for unit in self.text.encode_utf16() {
                let bytes =
                    if encoding == UTF_16LE { unit.to_le_bytes() } else { unit.to_be_bytes() };
                sink.write_all(&bytes)?;
            }
            return Ok(());
        }
        let (bytes, _, lossy) = encoding.encode(&self.text);
        if lossy {
            return Err(Error::Unencodable { line, encoding: encoding.name() });
        }
        Ok(sink.write_all(&bytes)?)
    }
}
