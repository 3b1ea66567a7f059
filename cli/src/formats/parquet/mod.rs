//! Parquet as a table. From Parquet to Parquet, the columns that are not filled are copied without being decoded.

mod arrow_schema;
mod choice;
mod flatbuffer;
mod meaning;
mod metadata;
mod reader;
mod values;
mod writer;

pub use self::{
    reader::{Reader, Source},
    writer::Writer,
};

/// Text may start with the same four letters, but no control character follows them there.
pub fn begins(start: &[u8]) -> bool {
    matches!(start, [b'P', b'A', b'R', b'1', 0x15..=0x1F, ..])
}
