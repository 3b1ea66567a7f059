//! The formats, and the names of files that ask for each.

use std::path::Path;

use anyhow::ensure;
use showtell::table;

/// Excel opens a workbook only under the one of these that is right for it.
const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "xltx", "xltm"];
/// A file with one of these endings is expected to hold something that Showtell does not write.
const OTHER_FORMATS: &str = "7z accdb arrow arrows avro bz2 db dbf doc docx dta duckdb feather fods geojson gz \
    h5 hdf5 htm html ipc json jpg lz4 mat md mdb msgpack npy npz numbers ods odt orc pdf pickle pkl png \
    rar rdata rds rtf sas7bdat sav sql sqlite sqlite3 tar tex tgz toml xls xlsb xlt xml xpt xz yaml yml zip zst";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table(table::Format),
    JsonLines,
    Parquet,
}

pub const XLSX: Format = Format::Table(table::Format::Xlsx);

pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Format {
    pub(super) fn of_name(path: &Path) -> Option<Self> {
        match ending(path).as_str() {
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "parquet" | "pq" => Some(Self::Parquet),
            ending if WORKBOOKS.contains(&ending) => Some(XLSX),
            ending => table::Format::from_extension(ending).map(Self::Table),
        }
    }

    /// Refuses a name that promises a format which cannot be written.
    pub fn check_name(path: &Path) -> anyhow::Result<()> {
        let ending = ending(path);
        ensure!(
            OTHER_FORMATS.split(' ').all(|other| other != ending),
            "cannot write .{ending} files: end the name in .csv, .tsv, .xlsx, .parquet or .jsonl"
        );
        Ok(())
    }

    /// The one that the name asks for. Failing that, text stays as it is, and all else becomes CSV.
    pub(super) fn chosen(path: Option<&Path>, is_input: bool, own: Self) -> Self {
        let is_text = !matches!(own, XLSX | Self::Parquet);
        match path.and_then(Self::of_name) {
            // In another format, it would lose all that is not in the table.
            _ if is_input && !is_text => own,
            Some(named) => named,
            None if is_text => own,
            None => Self::Table(table::Format::Csv),
        }
    }
}
