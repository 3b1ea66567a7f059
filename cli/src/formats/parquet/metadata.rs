//! Keeps what other programs have noted in a Parquet file true of its new columns.

use parquet::file::metadata::KeyValue;
use serde_json::Value;

use super::{arrow_schema, choice::Choice};

const ARROW: &str = "ARROW:schema";
const PANDAS: &str = "pandas";
/// Copies of the schema that would hide a new column. Their readers do without them.
const SCHEMAS: [&str; 4] = [
    "org.apache.spark.sql.parquet.row.metadata",
    "parquet.avro.schema",
    "avro.schema",
    "iceberg.schema",
];

/// pandas casts a column to the type that it has noted, and takes one that it has not noted as it is.
fn without_columns(pandas: &str, names: &[&String]) -> Option<String> {
    let mut notes: Value = serde_json::from_str(pandas).ok()?;
    let columns = notes.get_mut("columns")?.as_array_mut()?;
    columns.retain(|column| names.iter().all(|name| column["field_name"] != **name));
    Some(notes.to_string())
}

pub fn updated(old: &[KeyValue], names: &[String], choices: &[Choice]) -> Vec<KeyValue> {
    let columns = || names.iter().zip(choices);
    let retyped: Vec<&String> =
        columns().filter(|(_, own)| !own.keeps_type()).map(|(name, _)| name).collect();
    let mut pairs = old.to_vec();
    pairs.retain(|pair| {
        pair.key != ARROW && (retyped.is_empty() || !SCHEMAS.contains(&pair.key.as_str()))
    });
    for pair in pairs.iter_mut().filter(|pair| pair.key == PANDAS) {
        let edited = pair.value.as_deref().and_then(|notes| without_columns(notes, &retyped));
        pair.value = edited.or(pair.value.take());
    }
    let arrow = old.iter().find(|pair| pair.key == ARROW).and_then(|pair| pair.value.as_deref());
    let arrow = arrow.and_then(|schema| arrow_schema::updated(schema, columns(), &pairs));
    pairs.extend(arrow.map(|schema| KeyValue::new(ARROW.to_owned(), schema)));
    pairs
}
