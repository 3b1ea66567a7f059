//! A workbook is read as it is shown, and comes back whole.
#![cfg(feature = "tables")]

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
};

use calamine::{Data, Reader as _, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format as Style, Formula, Workbook, Worksheet, XlsxError};
use showtell::table::{Error, Format, Options, Report, Row, Table, Writer};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const SHEET: &str = "xl/worksheets/sheet1.xml";

fn book(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn style(format: &str) -> Style {
    Style::new().set_num_format(format)
}

fn day(year: u16, month: u8, day: u8) -> f64 {
    ExcelDateTime::from_ymd(year, month, day).unwrap().to_excel()
}

/// Its first sheet.
fn read(bytes: &[u8]) -> Table {
    let mut options = Options::default();
    options.sheet = Xlsx::new(Cursor::new(bytes)).unwrap().sheet_names().first().cloned();
    options.as_shown = true;
    Table::read(bytes, &options).unwrap()
}

fn column(table: &Table, column: usize) -> Vec<&str> {
    table.rows.iter().map(|row| row.cells()[column].as_str()).collect()
}

/// From the data row `first` on.
fn set(table: &mut Table, column: usize, first: usize, values: &[&str]) {
    table.rows.resize_with(table.rows.len().max(first + values.len()), Row::default);
    table.rows[first..].iter_mut().zip(values).for_each(|(row, value)| row.set(column, value));
}

fn try_write(table: &Table) -> Result<(Vec<u8>, Report), Error> {
    let mut writer = Writer::in_place(Vec::new(), &table.layout, Format::Xlsx)?;
    table.rows.iter().try_for_each(|row| writer.write(row))?;
    writer.finish_with_report()
}

fn written(table: &Table) -> Vec<u8> {
    try_write(table).unwrap().0
}

fn parts(bytes: &[u8]) -> BTreeMap<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |at| {
        let (mut file, mut content) = (archive.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&content).into_owned())
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect()
}

fn with_part(bytes: &[u8], name: &str, edit: impl Fn(&str) -> String) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (own, xml) in parts(bytes) {
        writer.start_file(&own, SimpleFileOptions::default()).unwrap();
        writer.write_all(if own == name { edit(&xml) } else { xml }.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The value and the number format of a cell of the first sheet.
fn stored(bytes: &[u8], place: (u32, u32)) -> (Data, String) {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).unwrap();
    let name = workbook.sheet_names()[0].clone();
    let mut cells = workbook.worksheet_cells_reader(&name).unwrap();
    while let Some((cell, style)) = cells.next_cell_with_style_id().unwrap() {
        if cell.get_position() == place {
            let format = cells.styles()[style].number_format.clone().unwrap_or_default();
            return (cell.get_value().clone().into(), format.format_code);
        }
    }
    (Data::Empty, String::new())
}

fn number(value: f64, format: &str) -> (Data, String) {
    (Data::Float(value), format.to_owned())
}

#[test]
fn only_the_parts_that_must_change_do() {
    let before = include_bytes!("fixtures/pivot.xlsm");
    let mut table = read(before);
    assert_eq!(table.layout.workbook_extension(), Some("xlsm"));
    assert_eq!(written(&table), before);

    let short = table.layout.column("Short").unwrap();
    set(&mut table, short, 3, &["Hopper, G.", "Noether, E."]);
    let (old, new) = (parts(before), parts(&written(&table)));
    assert!(old.keys().eq(new.keys()));
    assert!(["pivotCache", "chart"].iter().all(|kind| old.keys().any(|name| name.contains(kind))));
    let changed: Vec<_> = old.keys().filter(|name| old[*name] != new[*name]).collect();
    assert_eq!(changed, ["xl/workbook.xml", SHEET]);
    assert_eq!(new["xl/workbook.xml"].replace(" fullCalcOnLoad=\"1\"", ""), old["xl/workbook.xml"]);
    let outside = |xml: &str| {
        let (start, end) = (xml.find("<row r=\"7\"").unwrap(), xml.find("</sheetData>").unwrap());
        [&xml[..start], &xml[end..]].concat()
    };
    assert_eq!(outside(&old[SHEET]), outside(&new[SHEET]));
    let again = read(&written(&table));
    assert!(again.rows.iter().map(Row::cells).eq(table.rows.iter().map(Row::cells)));
}

#[test]
fn codes_and_midnights_are_read_as_shown_and_amounts_are_not() {
    let phone = "[<=9999999]###-####;(###) ###-####";
    let cases = [
        (501.0, "00000", "00501", "501"),
        (1_234_567.0, "00000", "1234567", "1234567"),
        (21_341_234.0, "00000\\-0000", "02134-1234", "21341234"),
        (7.0, "\"No. \"000", "No. 007", "7"),
        (5_550_123.0, phone, "555-0123", "5550123"),
        (2_125_550_123.0, phone, "(212) 555-0123", "2125550123"),
        (5.5, "000", "5.5", "5.5"),
        (1234.0, "#,##0.00", "1234", "1234"),
        (1234.0, "#\\ ##0", "1234", "1234"),
        (12.0, "0\" kg\"", "12", "12"),
        (0.05, "0%", "0.05", "0.05"),
        (day(2024, 3, 1), "d/m/yy h:mm", "2024-03-01 00:00:00", "2024-03-01"),
        (day(2024, 3, 1), "d mmm yy", "2024-03-01", "2024-03-01"),
        (1.0, "h:mm", "00:00:00", "1900-01-01"),
        (1.0, "[h]:mm", "24:00:00", "24:00:00"),
    ];
    let bytes = book(|sheet| {
        for (row, (value, format, ..)) in (1..).zip(cases) {
            sheet.write_number_with_format(row, 0, value, &style(format))?;
        }
        sheet.write(0, 0, "cell")
    });
    let (table, as_stored) = (read(&bytes), Table::read(&bytes[..], &Options::default()).unwrap());
    assert_eq!(column(&table, 0), cases.map(|(_, _, shown, _)| shown));
    assert_eq!(column(&as_stored, 0), cases.map(|(.., stored)| stored));
    assert!(table.rows.iter().map(|row| row.stored(0)).eq(column(&as_stored, 0)));
}

#[test]
fn a_merged_cell_is_read_in_each_of_its_rows_and_what_it_covers_is_not_written() {
    let plain = Style::new();
    let bytes = book(|sheet| {
        sheet.write_row(0, 0, ["region", "name", "tag"])?;
        sheet.merge_range(1, 0, 2, 0, "North", &plain)?.write_column(1, 1, ["Ada", "Alan"])?;
        sheet.merge_range(3, 0, 3, 2, "Former staff", &plain)?.write(4, 1, "Grace")
    });
    let mut table = read(&bytes);
    assert_eq!(column(&table, 0), ["North", "North", "Former staff", ""]);
    assert_eq!(column(&table, 1), ["Ada", "Alan", "", "Grace"]);
    assert_eq!(table.rows[1].stored(0), "");
    set(&mut table, 2, 0, &["a", "b", "c", "d"]);
    let (bytes, report) = try_write(&table).unwrap();
    assert_eq!(column(&read(&bytes), 2), ["a", "b", "", "d"]);
    assert!(report.withheld == 1 && report.notes[0].contains("C4"), "{report:?}");
}

#[test]
fn filled_values_take_the_type_and_format_of_their_examples() {
    let bytes = book(|sheet| {
        sheet.write_row(0, 0, ["price", "due", "zip", "code", "ok"])?;
        sheet.write_number_with_format(1, 0, 1.5, &style("0.000"))?;
        sheet.write_number_with_format(1, 1, day(2024, 3, 1), &style("d mmm yyyy"))?;
        sheet.write_number_with_format(1, 2, 501, &style("00000"))?;
        sheet.write(1, 3, "12")?.write(1, 4, true)?.write_blank(3, 0, &Style::new().set_bold())
    });
    let mut table = read(&bytes);
    set(&mut table, 0, 1, &["2.50", "-3", "007", "12345678901234567890"]);
    set(&mut table, 1, 1, &["2025-01-31", "2025-02-30", "1815-12-10"]);
    set(&mut table, 2, 1, &["02134"]);
    set(&mut table, 3, 1, &["13"]);
    set(&mut table, 4, 1, &["FALSE"]);
    let (bytes, report) = try_write(&table).unwrap();
    assert_eq!(stored(&bytes, (2, 0)), number(2.5, "0.000"));
    assert_eq!(stored(&bytes, (3, 0)), number(-3.0, "0.000"));
    assert_eq!(stored(&bytes, (2, 2)), number(2134.0, "00000"));
    assert!(
        matches!(stored(&bytes, (2, 1)), (Data::DateTime(_), format) if format == "d mmm yyyy")
    );
    assert_eq!(stored(&bytes, (2, 3)).0, Data::String("13".into()));
    assert_eq!(stored(&bytes, (2, 4)).0, Data::Bool(false));
    // What a number or a date would change stays text.
    let again = read(&bytes);
    assert_eq!(column(&again, 0)[3..], ["007", "12345678901234567890"]);
    assert_eq!(column(&again, 1)[1..4], ["2025-01-31", "2025-02-30", "1815-12-10"]);
    assert!(report.notes[0].contains("4 in all"), "{report:?}");
}

#[test]
fn a_new_column_is_typed_as_it_is_told_or_as_all_its_values_allow() {
    let mut table = read(&book(|sheet| sheet.write_column(0, 0, ["name", "Ada", "Alan"])));
    let columns = [
        ["1.50", "2.25"],
        ["2024-03-01", "2024-12-31"],
        ["90210", "02134"],
        ["1", "2"],
        ["3", "4"],
    ];
    for (at, values) in columns.iter().enumerate() {
        let new = table.layout.add_column(&format!("new {at}"));
        set(&mut table, new, 0, values);
    }
    table.layout.suggest_number_format(4, "@");
    table.layout.suggest_number_format(5, "0.0\" <kg>\"");
    let bytes = written(&table);
    assert_eq!(stored(&bytes, (1, 1)), number(1.5, "0.00"));
    assert!(matches!(stored(&bytes, (2, 2)).0, Data::DateTime(_)));
    assert_eq!(stored(&bytes, (1, 3)).0, Data::String("90210".into()));
    assert_eq!(stored(&bytes, (1, 4)).0, Data::String("1".into()));
    assert_eq!(stored(&bytes, (1, 5)), number(3.0, "0.0\" <kg>\""));
    assert!(parts(&bytes)[SHEET].contains("<col min=\"3\" max=\"3\" width=\"12\""));
}

#[test]
fn a_date_is_right_in_a_workbook_that_counts_from_1904() {
    let bytes =
        book(|sheet| sheet.write(0, 0, "due")?.write_number_with_format(1, 0, 2, &style("d/m/y")));
    let from_1904 = |xml: &str| xml.replace("<workbookPr ", "<workbookPr date1904=\"1\" ");
    let mut table = read(&with_part(&bytes, "xl/workbook.xml", from_1904));
    set(&mut table, 0, 1, &["2024-03-01"]);
    assert_eq!(column(&read(&written(&table)), 0), ["1904-01-03", "2024-03-01"]);
}

#[test]
fn any_text_stays_that_text() {
    let texts = ["=1+1", " <a> & \"b\" ", "line\r\nbreak\t", "bell\u{7}", "_x0041_", "😀\u{FFFF}"];
    let mut table = read(&book(|sheet| sheet.write(0, 0, "text")));
    set(&mut table, 0, 0, &texts);
    assert_eq!(column(&read(&written(&table)), 0), texts);
    set(&mut table, 0, 0, &[&"x".repeat(40_000)]);
    assert!(matches!(try_write(&table), Err(Error::UnfitForXlsx { line: 2, .. })));
}

#[test]
fn formulas_stay_and_only_those_that_depend_on_a_filled_cell_lose_their_values() {
    let formulas = [
        ("=SUM('It''s'!B:B)", true),
        ("=A1*2", true),
        ("=MAX(amounts)", true),
        ("=INDIRECT(\"B\"&3)", true),
        ("=SUM('It''s'!$3:$3)", true),
        ("='It''s'!B2+B3", false),
        ("=LOG10('It''s'!A3)&\"'It''s'!B3:B4\"", false),
    ];
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("It's").unwrap();
    sheet.write_row(0, 0, ["a", "b"]).unwrap().write_row(1, 0, [1, 2]).unwrap();
    sheet.write_column(2, 0, [3, 5]).unwrap();
    sheet.write_formula(3, 1, Formula::new("=IF(A4>9,1,\" \")").set_result(" ")).unwrap();
    let sums = workbook.add_worksheet();
    for (row, (formula, _)) in (0..).zip(formulas) {
        sums.write_formula(row, 0, Formula::new(formula).set_result("2")).unwrap();
    }
    workbook.define_name("amounts", "='It''s'!$B$2:$B$3").unwrap();
    let mut table = read(&workbook.save_to_buffer().unwrap());
    set(&mut table, 1, 1, &["4", "6"]);
    let (bytes, report) = try_write(&table).unwrap();
    assert!(report.withheld == 1 && parts(&bytes)[SHEET].contains("IF(A4"), "{report:?}");

    let mut workbook = Xlsx::new(Cursor::new(bytes)).unwrap();
    let mut cells = workbook.worksheet_cells_reader("Sheet2").unwrap();
    for (formula, is_stale) in formulas {
        let cell = cells.next_cell_with_formula().unwrap().unwrap();
        assert_eq!(cell.formula.as_deref(), Some(&formula[1..]));
        assert_eq!(Data::from(cell.value) == Data::Empty, is_stale, "{formula}");
    }
}

#[test]
fn a_table_and_a_filter_take_in_new_columns_and_rows() {
    let grown = |bytes: &[u8]| {
        let mut table = read(bytes);
        let (new, rows) = (table.layout.add_column("a & b"), table.rows.len());
        set(&mut table, new, rows, &["x"]);
        parts(&written(&table))
    };
    let table = &grown(include_bytes!("fixtures/pivot.xlsm"))["xl/tables/table1.xml"];
    assert_eq!(table.matches("ref=\"A3:K9\"").count(), 2, "{table}");
    assert!(table.contains("count=\"11\"") && table.contains("id=\"11\" name=\"a &amp; b\""));

    let filtered =
        grown(&book(|sheet| sheet.write_column(0, 0, ["name", "Ada"])?.autofilter(0, 0, 1, 0)));
    assert_eq!(filtered[SHEET].matches("ref=\"A1:B3\"").count(), 2);
    assert!(filtered["xl/workbook.xml"].contains("!$A$1:$B$3<"));
}

#[test]
fn a_sheet_may_have_prefixes_indents_gaps_and_no_addresses() {
    let sheet = "\u{FEFF}<?xml version='1.0'?>
        <x:worksheet xmlns:x='http://schemas.openxmlformats.org/spreadsheetml/2006/main'>
          <x:sheetData>
            <x:row> <x:c t='str'><x:v>name</x:v></x:c> <x:c t='str'><x:v>né</x:v></x:c> </x:row>
            <!-- <x:row> -->
            <x:row> <x:c t='str'><x:v>Ada</x:v></x:c> <x:c/> </x:row>
            <x:row/>
            <x:row r='5'> <x:c r='B5'><x:v>1</x:v></x:c> </x:row>
          </x:sheetData>
        </x:worksheet>";
    let mut table = read(&with_part(&book(|sheet| Ok(sheet)), SHEET, |_| sheet.to_owned()));
    set(&mut table, 0, 1, &["a", "b", "c"]);
    set(&mut table, 1, 0, &["7", "8", "9"]);
    let bytes = written(&table);
    assert_eq!(column(&read(&bytes), 0), ["Ada", "a", "b", "c"]);
    assert_eq!(column(&read(&bytes), 1), ["7", "8", "9", "1"]);
    assert!(!parts(&bytes)[SHEET].contains("<c"));
}

#[test]
fn csv_for_excel_gets_a_byte_order_mark_where_it_needs_one() {
    for (header, mark) in [("name", ""), ("Zoë", "\u{FEFF}"), ("ID", "\u{FEFF}")] {
        let mut table = read(&book(|sheet| sheet.write(0, 0, header)));
        table.layout.mark_for_excel();
        assert_eq!(table.to_bytes(Format::Csv).unwrap(), format!("{mark}{header}\n").as_bytes());
    }
}
