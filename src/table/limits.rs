//! How much is read. Each limit is far above real use, and keeps a broken file from using up memory.

/// As in Excel.
pub const COLUMNS: usize = 16_384;
pub const XLSX_ROWS: usize = 1 << 20;
pub const XLSX_CELL: usize = 32_767;

pub const ROW_BYTES: usize = 8 << 20;
/// Rows times columns of a table that is held whole.
pub const CELLS: u64 = 20_000_000;
/// From this many rows times columns on, a sheet must be at least 1% full.
pub const SPARSE_CELLS: u64 = 1_000_000;
pub const XLSX_BYTES: u64 = 256 << 20;
pub const INFLATED_BYTES: u64 = 1 << 30;

/// The rows from which the delimiter, the header and the width are settled.
pub const SAMPLE_ROWS: usize = 100;
pub const SAMPLE_BYTES: u64 = 256 << 10;
