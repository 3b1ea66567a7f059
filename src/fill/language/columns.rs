//! How a program refers to a column: in a row, in its readable form, and in tokens.

/// A short row ends in empty cells.
pub fn cell(row: &[impl AsRef<str>], column: usize) -> &str {
    row.get(column).map_or("", AsRef::as_ref)
}

pub fn column_name(names: &[String], column: usize) -> String {
    match names.get(column) {
        Some(name) => format!("[{name}]"),
        None if column == 0 => "input".into(),
        None => format!("input{}", column + 1),
    }
}

/// The last also stands for every column after its own.
pub const COLUMN_TOKENS: usize = 6;

pub fn column_token(column: usize) -> String {
    format!("Column_{}", (column + 1).min(COLUMN_TOKENS))
}
