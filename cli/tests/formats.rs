//! Workbooks, Parquet and JSON Lines, as `fill` and `apply` read and write them.

mod folder;

use std::fs::{self, File};

use base64::{Engine, engine::general_purpose::STANDARD};
use parquet::file::{
    metadata::ParquetMetaData,
    reader::{FileReader, SerializedFileReader},
};
use serde_json::Value;
use showtell::table::{Options, Table};

use self::folder::Folder;

/// pyarrow wrote these two, and LibreOffice the workbook.
const FLAT: &[u8] = include_bytes!("fixtures/flat.parquet");
const NESTED: &[u8] = include_bytes!("fixtures/nested.parquet");
const BOOK: &[u8] = include_bytes!("../../tests/fixtures/pivot.xlsm");

const UPPER: &str = "--column up --program [name].upper()";

fn holding(name: &str, bytes: &[u8]) -> Folder {
    let folder = Folder::with(&[]);
    fs::write(folder.0.path().join(name), bytes).unwrap();
    folder
}

fn succeed(folder: &Folder, arguments: &str) -> String {
    let run = folder.run(arguments);
    assert!(run.ok, "{run:?}");
    run.out
}

/// The workbook's first sheet is chosen by a name with a space, which `Folder::run` would split.
fn on_sheet(folder: &Folder, arguments: &str) -> String {
    let run = folder.run_with(arguments.split(' ').chain(["--sheet", "My Data"]));
    assert!(run.ok, "{run:?}");
    run.out
}

fn parquet(folder: &Folder, name: &str) -> (ParquetMetaData, Vec<String>) {
    let reader =
        SerializedFileReader::new(File::open(folder.0.path().join(name)).unwrap()).unwrap();
    let rows = reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    (reader.metadata().clone(), rows)
}

#[test]
fn a_workbook_is_filled_in_place_and_its_program_keeps_the_format() {
    let folder = holding("book.xlsm", BOOK);
    on_sheet(&folder, "fill book.xlsm --column Kg --from Weight -o book.xlsm --save job.json");
    let job = folder.read("job.json").unwrap().replace("\"name\": \"Kg\"", "\"name\": \"Again\"");
    fs::write(folder.0.path().join("job.json"), job).unwrap();
    on_sheet(&folder, "apply job.json book.xlsm -o book.xlsm");

    let bytes = fs::read(folder.0.path().join("book.xlsm")).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("pivotCache"));
    let mut options = Options::default();
    options.sheet = Some("My Data".into());
    let Table { layout, rows } = Table::read(&bytes[..], &options).unwrap();
    for column in ["Kg", "Again"].map(|name| layout.column(name).unwrap()) {
        assert_eq!(rows[3].cells()[column], "41.75");
        assert_eq!(layout.number_format(column), Some("#,##0.00"));
    }
}

#[test]
fn a_released_program_gets_stored_values_and_a_new_one_those_shown() {
    let folder = holding("book.xlsm", BOOK);
    let shown =
        on_sheet(&folder, "fill book.xlsm --column New --program [Zip]+\"!\" --save job.json");
    assert!(shown.contains(",00501!\n") && !shown.starts_with('\u{FEFF}'), "{shown}");
    let mut job: Value = serde_json::from_str(&folder.read("job.json").unwrap()).unwrap();
    job["columns"][0].as_object_mut().unwrap().remove("as_shown").unwrap();
    fs::write(folder.0.path().join("old.json"), job.to_string()).unwrap();
    on_sheet(&folder, "apply old.json book.xlsm -o out.csv");
    let csv = folder.read("out.csv").unwrap();
    assert!(
        csv.starts_with('\u{FEFF}') && csv.contains(",00501,") && csv.contains(",501!\n"),
        "{csv}"
    );
}

#[test]
fn parquet_keeps_the_types_of_all_its_columns() {
    let folder = holding("t.parquet", NESTED);
    let (before, old_rows) = parquet(&folder, "t.parquet");
    succeed(&folder, "fill t.parquet --column n --from name -o t.parquet");
    succeed(&folder, &format!("fill t.parquet {UPPER} -o t.parquet"));
    let (after, rows) = parquet(&folder, "t.parquet");
    let [old, new] = [&before, &after].map(|own| own.file_metadata().schema().get_fields());
    assert_eq!(old, &new[..old.len()]);
    let last = old_rows[2]
        .replace("n: null, price", "n: 301, price")
        .replace('}', ", up: \"GRACE HOPPER 301\"}");
    assert_eq!((after.num_row_groups(), &rows[2]), (2, &last));

    let notes = after.file_metadata().key_value_metadata().unwrap();
    let arrow = notes.iter().find(|note| note.key == "ARROW:schema").unwrap();
    let arrow = STANDARD.decode(arrow.value.as_ref().unwrap()).unwrap();
    assert!(
        ["Europe/Berlin", "\0up\0"]
            .iter()
            .all(|text| String::from_utf8_lossy(&arrow).contains(text))
    );
    assert!(folder.run(&format!("fill t.parquet {UPPER}")).err.contains("\"tags\" can only be"));
}

#[test]
fn a_parquet_column_is_widened_for_a_value_that_it_cannot_hold() {
    for (value, first, last) in [
        ("70000", "n: 12,", "n: 70000,"),
        ("0.5", "n: 12.0,", "n: 0.5,"),
        ("007", "n: \"12\",", "n: \"007\","),
    ] {
        let folder = holding("t.parquet", FLAT);
        let run =
            folder.run(&format!("fill t.parquet --column n --program \"{value}\" -o t.parquet"));
        let (_, rows) = parquet(&folder, "t.parquet");
        assert!(run.err.contains("type of \"n\" has changed"), "{run:?}");
        assert!(rows[0].contains(first) && rows[2].contains(last), "{rows:?}");
    }
}

#[test]
fn a_table_goes_from_each_format_to_the_next() {
    let folder = holding("stdin", FLAT);
    let expected = "name,n,price,seen,score,up\n\
        Ada Byron 12,12,-0.05,2024-03-25 13:30:00+00:00,0.5,ADA BYRON 12\n\
        Alan Turing 7,7,,,,ALAN TURING 7\n\
        Grace Hopper 301,,1.50,1969-04-14 00:00:00+00:00,,GRACE HOPPER 301\n";
    assert_eq!(succeed(&folder, &format!("fill - {UPPER} --save job.json")), expected);
    for pair in ["-", "a.jsonl", "b.parquet", "c.xlsx", "d.parquet", "e.ndjson"].windows(2) {
        succeed(&folder, &format!("apply job.json {} -o {}", pair[0], pair[1]));
    }
    let last = r#"{"name":"Alan Turing 7","n":7,"price":null,"seen":null,"score":null,"up":"ALAN TURING 7"}"#;
    assert_eq!(folder.read("e.ndjson").unwrap().lines().nth(1), Some(last));
}

#[test]
fn a_column_with_a_time_zone_is_said_to_be_read_in_utc() {
    let run = holding("t.parquet", FLAT).run(&format!("fill t.parquet {UPPER}"));
    assert!(run.ok && run.err.contains("\"seen\" is read in UTC"), "{run:?}");
    assert_eq!(run.err.matches("UTC").count(), 1, "{run:?}");
}

#[test]
fn a_line_of_json_changes_only_where_it_is_filled() {
    let lines = [
        "\u{FEFF}{\"z\": 1.10, \"name\": \"lot 12\", \"n\": 12, \"o\": {\"b\":[1, 2],\"a\":null}}\r\n\r\n",
        "{\"name\":\"l\\u00f6t 7\",\"n\":7,\"big\":123456789012345678901234567890}\n",
        "{\"n\": NaN, \"name\": \"lot 301\"}\n{}\n",
        "{\"name\":\"lot 45\" }",
    ]
    .concat();
    let out = succeed(&Folder::with(&[("stdin", &lines)]), "fill - --column n --from name");
    assert_eq!(out, lines.replace("NaN", "301").replace("45\" }", "45\",\"n\":45 }"));
}

#[test]
fn what_cannot_be_read_or_written_is_named_and_nothing_is_left() {
    for (name, bytes, output, cause) in [
        ("t.jsonl", &b"{\"name\":\"a\"}\n{\"name\":\n"[..], "o.csv", "line 2 is not a JSON object"),
        ("t.json", b"[\n{\"name\":\"a\"}]", "o.csv", "one whole object on each line"),
        ("t.jsonl", b"{\"name\":\"Zo\xEB\"}", "o.csv", "line 1 is not UTF-8"),
        ("t.jsonl", b"\n", "o.csv", "empty"),
        ("t.parquet", &FLAT[..FLAT.len() / 2], "o.csv", "cannot be read as Parquet"),
        ("t.csv", b"name,x,x\na,1,2\n", "o.parquet", "more than one column is called \"x\""),
        ("t.csv", b"name\na\n", "o.json", "cannot write .json"),
        ("t.csv", b"name\na\n", "o.csv.gz", "cannot write .gz"),
        ("t.csv", b"name\na\n", "o.xlsm", "end the name in .xlsx"),
    ] {
        let folder = holding(name, bytes);
        let run = folder.run(&format!("fill {name} {UPPER} -o {output}"));
        assert!(run.status == Some(1) && run.err.contains(cause), "{run:?}");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    }
}
