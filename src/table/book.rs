//! What is kept of a workbook, so that filled cells can be written into it.

use std::fmt;

/// The workbook that a table came from.
pub struct Book {
    pub bytes: Vec<u8>,
    /// The name of the table's sheet.
    pub sheet: String,
    /// The number format of each style.
    pub formats: Vec<String>,
    pub is_from_1904: bool,
    /// How far its filled cells reach.
    pub height: u32,
    pub width: usize,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Book").field("sheet", &self.sheet).finish_non_exhaustive()
    }
}
