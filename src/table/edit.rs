//! Changes a whole table a column at a time and writes it back, as a page does for a download.

use serde::{Deserialize, Serialize};

use super::{Error, Format, Row, Table, Writer};

/// The cells to set in one column.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    /// An index past the table's last column adds a column, which is called `name`.
    index: usize,
    name: String,
    /// A cell that is `None` stays as it is. Cells past the last row add rows.
    cells: Vec<Option<String>>,
    /// What the values are, unless the column's own cells say so.
    #[cfg_attr(test, ts(optional))]
    number_format: Option<String>,
}

/// A file that was written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Written {
    /// Serde would make a list of numbers of these.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// How many cells got an apostrophe, so that no spreadsheet runs them.
    guarded: usize,
    /// What the user should know of a workbook that was written.
    notes: Vec<String>,
}

/// How a workbook stores a column.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Storage {
    number_format: Option<String>,
    /// Whether any cell was read as it is shown, and is stored otherwise.
    differs: bool,
}

impl Table {
    /// For each column.
    pub(crate) fn storage(&self) -> Vec<Storage> {
        let of_column = |column| Storage {
            number_format: self.layout.number_format(column).map(str::to_owned),
            differs: self.rows.iter().any(|row| row.stored(column) != row.cells()[column]),
        };
        (0..self.layout.headers().len()).map(of_column).collect()
    }

    /// The file with these changes, in which a workbook keeps all else. `guard` and `for_excel` are
    /// the layout's `set_guard` and `mark_for_excel`.
    pub(crate) fn write_changed(
        &self,
        changes: &[Change],
        format: Format,
        guard: bool,
        for_excel: bool,
    ) -> Result<Written, Error> {
        let mut table = self.clone();
        table.layout.set_guard(guard);
        if for_excel {
            table.layout.mark_for_excel();
        }
        for change in changes {
            let is_new = change.index >= self.layout.headers().len();
            let column = if is_new { table.layout.add_column(&change.name) } else { change.index };
            table.set_column(column, change);
        }
        table.write_in_place(format)
    }

    fn set_column(&mut self, column: usize, Change { cells, number_format, .. }: &Change) {
        if let Some(format) = number_format {
            self.layout.suggest_number_format(column, format);
        }
        self.rows.resize_with(self.rows.len().max(cells.len()), Row::default);
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            if let Some(cell) = cell {
                row.set(column, cell);
            }
        }
    }

    fn write_in_place(&self, format: Format) -> Result<Written, Error> {
        let mut writer = Writer::in_place(Vec::new(), &self.layout, format)?;
        self.rows.iter().try_for_each(|row| writer.write(row))?;
        let guarded = writer.guarded();
        let (bytes, report) = writer.finish_with_report()?;
        Ok(Written { bytes, guarded, notes: report.notes })
    }
}

#[cfg(test)]
mod tests {
    use rust_xlsxwriter::{Format as Style, Formula, Workbook};

    use super::*;
    use crate::table::Options;

    fn read(bytes: &[u8]) -> Table {
        Table::read(bytes, &Options { as_shown: true, ..Options::default() }).unwrap()
    }

    fn change(index: usize, name: &str, cells: &[Option<&str>]) -> Change {
        let cells = cells.iter().map(|cell| cell.map(str::to_owned)).collect();
        Change { index, name: name.into(), cells, number_format: None }
    }

    /// A postcode that only its format gives a leading zero, and a formula.
    fn workbook() -> Table {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["zip", "twice"]).unwrap();
        sheet.write_with_format(1, 0, 501, &Style::new().set_num_format("00000")).unwrap();
        sheet.write_formula(1, 1, Formula::new("=A2*2").set_result("1002")).unwrap();
        read(&workbook.save_to_buffer().unwrap())
    }

    #[test]
    fn changes_set_cells_and_add_columns_and_rows() {
        let changes = [
            change(0, "ignored", &[None, Some("Al"), Some("Bo")]),
            change(2, "first", &[Some("1")]),
            change(3, "second", &[None, Some("2")]),
        ];
        let table = read(b"name;age\r\nAda;36\r\nAlan;41\r\n");
        let written = table.write_changed(&changes, Format::Csv, true, false).unwrap();
        assert_eq!(
            String::from_utf8(written.bytes).unwrap(),
            "name;age;first;second\r\nAda;36;1;\r\nAl;41;;2\r\nBo;;;\r\n"
        );
    }

    #[test]
    fn the_guard_and_the_mark_are_each_a_choice() {
        let (table, changes) = (read(b"a\nb\n"), [change(0, "a", &[Some("=é()")])]);
        let write = |guard, for_excel| {
            let written = table.write_changed(&changes, Format::Csv, guard, for_excel).unwrap();
            (String::from_utf8(written.bytes).unwrap(), written.guarded)
        };
        assert_eq!(write(true, false), ("a\n'=é()\n".into(), 1));
        assert_eq!(write(false, true), ("\u{FEFF}a\n=é()\n".into(), 0));
    }

    #[test]
    fn a_workbook_keeps_its_formula_and_a_new_column_takes_its_format() {
        let price =
            Change { number_format: Some("0.00".into()), ..change(2, "price", &[Some("1.25")]) };
        let changes = [change(1, "twice", &[Some("7")]), price];
        let written = workbook().write_changed(&changes, Format::Xlsx, true, false).unwrap();
        assert!(written.notes.iter().any(|note| note.contains("formula")), "{:?}", written.notes);
        let table = read(&written.bytes);
        assert_eq!(table.rows[0].cells(), ["00501", "1002", "1.25"]);
        assert_eq!(table.layout.number_format(2), Some("0.00"));
    }

    #[test]
    fn storage_says_which_columns_are_shown_otherwise() {
        let storage = workbook().storage();
        assert_eq!(storage[0], Storage { number_format: Some("00000".into()), differs: true });
        assert!(!storage[1].differs);
        assert_eq!(read(b"a\n1\n").storage(), [Storage { number_format: None, differs: false }]);
    }
}
