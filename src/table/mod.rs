//! Reads and writes CSV, TSV and xlsx as spreadsheets save them, leaving alone every cell that was
//! not set.
//!
//! [`Reader`] and [`Writer`] go row by row, and [`Table`] holds all the rows. This example finishes
//! a column with Fill. The file keeps its semicolons and its line endings.
//!
//! ```
//! # #[cfg(feature = "fill")] {
//! use showtell::{
//!     fill::{Example, Request, fill},
//!     table::{Options, Table},
//! };
//!
//! let file = "Name;Surname\r\nAda Byron;Byron\r\nAlan Turing;\r\n";
//! let mut table = Table::read(file.as_bytes(), &Options::default())?;
//! let (name, surname) = (table.layout.column("Name")?, table.layout.column("Surname")?);
//!
//! let (blank, typed): (Vec<_>, Vec<_>) =
//!     table.rows.iter_mut().partition(|row| row.cells()[surname].is_empty());
//! let examples =
//!     typed.iter().map(|row| Example::new([&row.cells()[name]], &row.cells()[surname]));
//! let inputs = blank.iter().map(|row| vec![row.cells()[name].clone()]);
//! let reply = fill(&Request::new(examples.collect(), inputs.collect()))?;
//! for (row, value) in blank.into_iter().zip(reply.outputs) {
//!     row.set(surname, &value.unwrap_or_default());
//! }
//!
//! let written = table.to_bytes(table.layout.format())?;
//! assert_eq!(written, b"Name;Surname\r\nAda Byron;Byron\r\nAlan Turing;Turing\r\n");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod delimiter;
#[cfg(any(feature = "web", test))]
pub(crate) mod edit;
mod error;
mod guard;
mod header;
mod kind;
mod layout;
mod limits;
mod number_format;
mod options;
mod reader;
mod records;
mod report;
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
pub use report::Report;
pub use row::{Row, Type};
pub use whole::Table;
pub use writer::Writer;
