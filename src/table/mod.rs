//! Reads and writes CSV, TSV and xlsx as spreadsheets save them, leaving alone every cell that was not set.
//!
//! [`Reader`] and [`Writer`] go row by row; [`Table`] holds all the rows.

mod delimiter;
mod error;
mod guard;
mod header;
mod layout;
mod limits;
mod number_format;
mod options;
mod reader;
mod records;
mod row;
mod text_in;
mod text_out;
mod typing;
mod whole;
mod workbook;
mod writer;
mod xlsx_in;
mod xlsx_out;
mod xlsx_shown;
mod xlsx_size;
mod xlsx_value;

pub use error::Error;
pub use layout::{Format, Layout};
pub use options::{Header, Options};
pub use reader::Reader;
pub use row::{Row, Type};
pub use whole::Table;
pub use writer::{Report, Writer};
