//! Updates the Arrow schema that pyarrow and Polars keep in a Parquet file.
//!
//! Only that schema knows of time zones, categories and durations, and readers ignore or refuse it unless
//! it lists every column. The new one is built in front of the old and points at its fields, so they are
//! kept without being understood. The slots are those of Arrow's `Message.fbs` and `Schema.fbs`.

use base64::{Engine, engine::general_purpose::STANDARD};
use parquet::file::metadata::KeyValue;

use super::{
    choice::Choice,
    flatbuffer::{
        Buffer, Place,
        Slot::{Absent, Number, Pointer},
    },
    meaning::Meaning,
};

/// A message starts with this, unless it is very old, and then with its length.
const CONTINUATION: [u8; 4] = [0xFF; 4];
const VERSION_5: u32 = 4;
const SCHEMA: u32 = 1;

const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const FIELD_DICTIONARY: usize = 4;

const INT: u32 = 2;
const FLOAT: u32 = 3;
const UTF8: u32 = 5;
const BOOL: u32 = 6;
const DATE: u32 = 8;
const TIME: u32 = 9;
const TIMESTAMP: u32 = 10;

const DOUBLE: u32 = 2;
const DAYS: u32 = 0;
const MICROSECONDS: u32 = 2;

fn new_field(buffer: &mut Buffer, name: &str, meaning: Meaning) -> Place {
    let (kind, settings) = match meaning {
        Meaning::Integer { .. } => (INT, vec![Number(i64::BITS), Number(true.into())]),
        Meaning::Double => (FLOAT, vec![Number(DOUBLE)]),
        Meaning::Bool => (BOOL, vec![]),
        Meaning::Date => (DATE, vec![Number(DAYS)]),
        Meaning::Clock { .. } => (TIME, vec![Number(MICROSECONDS), Number(i64::BITS)]),
        Meaning::Moment { .. } => (TIMESTAMP, vec![Number(MICROSECONDS)]),
        _ => (UTF8, vec![]),
    };
    let (name, settings, children) =
        (buffer.add_text(name), buffer.add_table(&settings), buffer.add_list(&[]));
    let is_nullable = Number(true.into());
    buffer.add_table(&[
        Pointer(name),
        is_nullable,
        Number(kind),
        Pointer(settings),
        Absent,
        Pointer(children),
    ])
}

fn add_pairs(buffer: &mut Buffer, pairs: &[KeyValue]) -> Place {
    let mut places = Vec::new();
    for KeyValue { key, value } in pairs {
        let texts = [key.as_str(), value.as_deref().unwrap_or("")]
            .map(|text| Pointer(buffer.add_text(text)));
        places.push(buffer.add_table(&texts));
    }
    buffer.add_list(&places)
}

/// `pairs` are the file's other notes, which the schema repeats. Gives none if the old one cannot be read.
pub fn updated<'c>(
    old: &str,
    columns: impl Iterator<Item = (&'c String, &'c Choice)>,
    pairs: &[KeyValue],
) -> Option<String> {
    let message = STANDARD.decode(old).ok()?;
    let mut buffer = Buffer::new(
        message.strip_prefix(&CONTINUATION).unwrap_or(&message).get(size_of::<u32>()..)?,
    );
    let schema = buffer.follow(buffer.root()?, MESSAGE_HEADER)?;
    let old_fields = buffer.list(buffer.follow(schema, SCHEMA_FIELDS)?)?;
    let mut fields = Vec::new();
    for (at, (name, choice)) in columns.enumerate() {
        let old = if choice.keeps_type() { Some(*old_fields.get(at)?) } else { None };
        // A filled value may be none of a column's categories.
        let has_categories = |field| {
            choice.meaning() == Meaning::Text && buffer.follow(field, FIELD_DICTIONARY).is_some()
        };
        let kept = old.filter(|&field| !(choice.is_changed && has_categories(field)));
        fields.push(kept.unwrap_or_else(|| new_field(&mut buffer, name, choice.meaning())));
    }
    let (fields, pairs) = (buffer.add_list(&fields), add_pairs(&mut buffer, pairs));
    let schema = buffer.add_table(&[Absent, Pointer(fields), Pointer(pairs)]);
    let root = buffer.add_table(&[Number(VERSION_5), Number(SCHEMA), Pointer(schema)]);
    let bytes = buffer.finish(root);
    Some(STANDARD.encode([&CONTINUATION[..], &(bytes.len() as u32).to_le_bytes(), &bytes].concat()))
}
