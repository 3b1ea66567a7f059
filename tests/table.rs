#![cfg(feature = "tables")]

use std::io::{self, Read};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use rust_xlsxwriter::{ExcelDateTime, Formula, Workbook, Worksheet, XlsxError};
use showtell::table::{Error, Format, Header, Options, Reader, Row, Table, Writer};

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn read_with(bytes: impl AsRef<[u8]>, change: impl FnOnce(&mut Options)) -> Result<Table, Error> {
    Table::read(bytes.as_ref(), &options(change))
}

fn read(bytes: impl AsRef<[u8]>) -> Table {
    read_with(bytes, |_| {}).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> Error {
    read_with(bytes, |_| {}).unwrap_err()
}

/// The header and the rows, each with `/` between its cells.
fn grid(table: &Table) -> Vec<String> {
    std::iter::once(table.layout.headers())
        .chain(table.rows.iter().map(Row::cells))
        .map(|row| row.join("/"))
        .collect()
}

fn csv(table: &Table) -> String {
    String::from_utf8(table.to_bytes(Format::Csv).unwrap()).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn xlsx(fill: impl FnOnce(&mut Worksheet) -> Result<(), XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn every_spelling_reads_alike_and_comes_out_as_it_went_in() {
    let texts = [
        "name,id\nZoë,007\n",
        "name;id\r\nZoë;007\r\n",
        "name\tid\rZoë\t007\r",
        "name|id\nZoë|007\n",
        "\u{FEFF}name,id\nZoë,007\n",
        "sep=:\r\nname:id\r\nZoë:007\r\n",
        "\nname,id\nZoë,007\n",
        "Staff,\n,\nname,id\nZoë,007\n",
        "Staff\nname,id\nZoë,007\n",
        "Staff, March\n\nname;id\nZoë;007\n",
        "# Exported: March 1, 2024\n# Source: payroll\nname,id\nZoë,007\n",
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| utf16("\u{FEFF}name\tid\r\nZoë\t007\r\n", order));
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(wide) {
        let table = read(&bytes);
        assert_eq!(grid(&table), ["name/id", "Zoë/007"], "{}", bytes.escape_ascii());
        assert_eq!(table.to_bytes(table.layout.format()).unwrap(), bytes);
        assert!(table.layout.is_lossless());
    }
}

#[test]
fn another_format_is_plain_utf8() {
    assert_eq!(
        read("\u{FEFF}sep=;\r\na;b\r\n1,5;2\r\n").to_bytes(Format::Tsv).unwrap(),
        b"a\tb\n1,5\t2\n"
    );
    assert_eq!(Format::from_extension("XLSX"), Some(Format::Xlsx));
    assert_eq!(Format::from_extension("xls"), None);
}

#[test]
fn one_column_is_not_torn_apart() {
    for text in [
        "name\nByron, Ada\nTuring, Alan",
        "name\n\nByron, Ada\nTuring, Alan",
        "Full name\nByron,Ada\nTuring,Alan",
        "Name (last, first)\nByron, Ada\nTuring, Alan",
        "tags\nred;green\nblue;pink;grey",
        "amount\n1,234\n5,678",
    ] {
        assert_eq!(grid(&read(text)), text.lines().collect::<Vec<_>>());
    }
    let table =
        read_with("Byron, Ada\nTuring, Alan\n", |options| options.header = Header::None).unwrap();
    assert_eq!(grid(&table), ["A", "Byron, Ada", "Turing, Alan"]);
}

#[test]
fn the_delimiter_is_the_one_that_splits_the_header() {
    assert_eq!(grid(&read("name;price, EUR\nAda;1,5\n")), ["name/price, EUR", "Ada/1,5"]);
    assert_eq!(
        grid(&read("name\tshort\nByron, Ada\tA\nTuring, Alan\n")),
        ["name/short", "Byron, Ada/A", "Turing, Alan/"]
    );
    assert_eq!(
        grid(&read("Staff\n\nname,short\nAda,A\nAlan\nGrace\n")),
        ["name/short", "Ada/A", "Alan/", "Grace/"]
    );
    assert_eq!(
        grid(&read_with("a b,c\n", |options| options.delimiter = Some(' ')).unwrap()),
        ["a/b,c"]
    );
    assert!(matches!(
        read_with("a", |options| options.delimiter = Some('"')),
        Err(Error::BadDelimiter('"'))
    ));
}

#[test]
fn a_header_with_unnamed_columns_is_no_title() {
    assert_eq!(grid(&read(",name\nx,Ada\ny,Alan\n"))[0], "/name");
    assert_eq!(grid(&read("name,\nAda,A\nAlan,\nGrace,\n"))[0], "name/");
    assert_eq!(grid(&read("# of items,name\n3,Ada\n4,Alan\n"))[0], "# of items/name");
}

#[test]
fn the_header_can_be_chosen_or_absent() {
    let text = "Staff\nname,city\nAda,London\n";
    let table = read_with(text, |options| options.header = Header::Row(2)).unwrap();
    assert_eq!(grid(&table), ["name/city", "Ada/London"]);
    assert_eq!(csv(&table), text);
    for line in [0, 4, usize::MAX] {
        assert!(matches!(
            read_with(text, |options| options.header = Header::Row(line)),
            Err(Error::MissingHeaderRow(_))
        ));
    }

    let text = format!("{}x\n", "x,".repeat(27));
    let table = read_with(&text, |options| options.header = Header::None).unwrap();
    assert!(!table.layout.has_header());
    assert_eq!(table.layout.column("ab").unwrap(), 27);
    assert_eq!(csv(&table), text);

    assert!(read("Staff,\n,\nname,id\nAda,1\n").layout.notes()[0].contains("title"));
    assert!(read("1,2\n3,4\n").layout.notes()[0].contains("no header"));
}

#[test]
fn options_come_from_json() {
    let options: Options =
        serde_json::from_str(r#"{"delimiter": ";", "header": {"row": 3}}"#).unwrap();
    assert_eq!((options.delimiter, options.header), (Some(';'), Header::Row(3)));
}

#[test]
fn columns_are_found_by_header() {
    let layout = read("Name,name, City ,x,x\n").layout;
    assert_eq!((layout.column("name").unwrap(), layout.column("city").unwrap()), (1, 2));
    assert!(matches!(layout.column("NAME"), Err(Error::DuplicateColumn(_))));
    assert!(matches!(layout.column("x"), Err(Error::DuplicateColumn(_))));
    assert!(layout.column("age").unwrap_err().to_string().contains(r#""Name", "name""#));
}

#[test]
fn empty_rows_and_line_breaks_keep_their_place() {
    let text = "a,b\n\"x\r\n\ny \"\"z\"\"\",1\n\n,\nlast,2\n\n";
    let table = read(text);
    assert_eq!(table.rows[0].cells()[0], "x\r\n\ny \"z\"");
    let rows: Vec<_> = table.rows.iter().map(|row| (row.line(), row.is_blank())).collect();
    assert_eq!(rows, [(2, false), (3, true), (4, true), (5, false), (6, true)]);
    assert_eq!(csv(&table), text);
}

#[test]
fn a_new_column_never_lands_on_a_long_row() {
    let mut table = read("a,b\n1,2,extra\n3\n");
    let column = table.layout.add_column("new");
    table.rows[0].set(column, "x");
    assert_eq!(csv(&table), "a,b,,new\n1,2,extra,x\n3,,,\n");

    // Too far down to widen the header, which a stream has written by then.
    let mut table = read(format!("a,b\n{}1,2,unset\n1,2,extra\n", "1,2\n".repeat(500)));
    let column = table.layout.add_column("new");
    table.rows[501].set(column, "x");
    assert!(csv(&table).ends_with("1,2,\n1,2,,unset\n1,2,x,extra\n"));
}

#[test]
fn a_stray_quote_swallows_nothing() {
    assert!(matches!(refusal("a,b\n1,\"x\n2,y\n"), Error::UnclosedQuote { line: 2 }));
    assert!(matches!(refusal("a,b\n1,\"x\n2,\"y\"\n"), Error::UnclosedQuote { line: 2 }));
    assert_eq!(grid(&read("a,b\n\"Ada\" Byron,5\" disk\n"))[1], "\"Ada\" Byron/5\" disk");
}

#[test]
fn an_encoding_is_set_and_never_guessed() {
    let western = b"name\nZo\xEB\n";
    assert!(matches!(refusal(western), Error::Encoding { line: 2, .. }));
    let mut table =
        read_with(western, |options| options.encoding = Some("windows-1252".into())).unwrap();
    assert_eq!(grid(&table), ["name", "Zoë"]);
    assert_eq!(table.to_bytes(Format::Csv).unwrap(), western);
    table.rows[0].set(0, "Łódź");
    assert!(matches!(table.to_bytes(Format::Csv), Err(Error::Unencodable { line: 2, .. })));

    let unmarked = utf16("name\nAda\n", u16::to_le_bytes);
    assert!(refusal(&unmarked).to_string().contains("set the encoding"));
    assert_eq!(
        grid(&read_with(&unmarked, |options| options.encoding = Some("utf-16le".into())).unwrap()),
        ["name", "Ada"]
    );
    assert!(matches!(refusal(b"\xFF\xFEa\0\n\0\x00\xD8"), Error::Encoding { line: 2, .. }));
    assert!(matches!(
        read_with("a", |options| options.encoding = Some("ansi".into())),
        Err(Error::UnknownEncoding(_))
    ));
}

#[test]
fn other_files_are_named_as_such() {
    assert!(matches!(refusal(""), Error::Empty));
    assert!(matches!(refusal("\n \n"), Error::Empty));
    assert!(matches!(refusal(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), Error::OldWorkbook));
    assert!(matches!(refusal("%PDF-1.7\n"), Error::Binary));
    assert!(matches!(refusal(&xlsx(|_| Ok(()))[..900]), Error::BadWorkbook(_)));
}

#[test]
fn set_values_that_would_run_are_guarded() {
    let exact = [
        "+44 20 7946 0958",
        "+1 (555) 010-2030 x12",
        "-7,342.18",
        "-$3.99",
        "-5%",
        "-1.5e-7",
        "-",
        "a=b",
    ];
    let guarded = ["=1+1", "+A1", "-2+3", "-SUM(1)", "@home", "\tx", "\rx"];
    let mut writer = Writer::new(Vec::new(), &read("kept,new\n").layout, Format::Csv).unwrap();
    for value in exact.iter().chain(&guarded) {
        let mut row = Row::from(vec!["=A1".to_owned()]);
        row.set(1, value);
        writer.write(&row).unwrap();
    }
    assert_eq!(writer.guarded(), guarded.len());
    let expected = [
        &exact.map(|value| format!("=A1/{value}"))[..],
        &guarded.map(|value| format!("=A1/'{value}"))[..],
    ];
    let written = writer.finish().unwrap();
    let as_written = read_with(&written, |options| options.no_guard = true).unwrap();
    assert_eq!(grid(&as_written)[1..], expected.concat()[..]);
    assert_eq!(grid(&read(&written)).last().unwrap(), "=A1/\rx");
}

#[test]
fn rows_stream_from_an_endless_source() {
    let mut reader =
        Reader::new(b"a,b\n1,2\n".as_slice().chain(io::repeat(b'\n')), &Options::default())
            .unwrap();
    let mut row = Row::default();
    for line in 2..400_000 {
        assert!(reader.read(&mut row).unwrap());
        assert_eq!((row.line(), row.cells().len(), row.is_blank()), (line, 2, line > 2));
        row.set(2, "gone by the next row");
    }
}

#[test]
fn limits_are_refused_at_once() {
    let endless = b"a,b\n\"".as_slice().chain(io::repeat(b'x'));
    assert!(matches!(Table::read(endless, &Options::default()), Err(Error::TooLong { line: 2 })));
    assert!(matches!(
        refusal(format!("a,b\n{}\n", ",".repeat(20_000))),
        Error::TooWide { line: 2 }
    ));

    let mut bytes =
        xlsx(|sheet| sheet.write(0, 0, "name")?.write(1_048_575, 16_383, "stray").map(drop));
    assert!(refusal(&bytes).to_string().contains("row 1048576 and column XFD"));
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 27] = 0x7F;
    assert!(matches!(refusal(&bytes), Error::WorkbookTooLarge));

    let table = Table::new(vec!["a".to_owned()], vec![Row::from(vec!["x".repeat(40_000)])]);
    assert!(matches!(table.to_bytes(Format::Xlsx), Err(Error::UnfitForXlsx { line: 2, .. })));
}

#[test]
fn xlsx_cells_read_as_shown_and_keep_their_types() {
    let bytes = xlsx(|sheet| {
        let shown = |format: &str| rust_xlsxwriter::Format::new().set_num_format(format);
        let day = ExcelDateTime::from_ymd(2024, 3, 1)?.to_excel();
        sheet.write(0, 0, "Staff")?.write_row(2, 0, ["a", "b", "c", "d", "e"])?;
        sheet
            .write(3, 0, "007")?
            .write(3, 1, 0.1 + 0.2)?
            .write(3, 2, 4_915_112_345_678.0)?
            .write(3, 3, true)?;
        sheet.write_formula(3, 4, Formula::new("=1+1").set_result("2"))?;
        sheet.write_number_with_format(5, 0, day, &shown("d mmm yy"))?;
        sheet.write_number_with_format(5, 1, day + 0.5625, &shown("d/m/yy h:mm"))?;
        sheet.write_number_with_format(5, 2, 0.25, &shown("h:mm"))?;
        sheet.write_number_with_format(5, 3, 1.5, &shown("[h]:mm"))?;
        sheet.write_formula(5, 4, Formula::new("=NA()").set_result("#N/A")).map(drop)
    });
    let table = read(bytes);
    let shown = [
        "a/b/c/d/e",
        "007/0.3/4915112345678/TRUE/2",
        "////",
        "2024-03-01/2024-03-01 13:30:00/06:00:00/36:00:00/#N/A",
    ];
    assert_eq!(grid(&table), shown);
    assert_eq!(table.rows[2].line(), 6);
    assert!(table.layout.notes().iter().any(|note| note.contains("formulas")));
    assert!(!table.layout.is_lossless());

    let written = table.to_bytes(Format::Xlsx).unwrap();
    assert_eq!(grid(&read(&written)), shown);
    let cells = first_sheet(&written);
    assert_eq!(cells[(3, 0)], calamine::Data::String("007".to_owned()));
    assert_eq!(cells[(3, 1)], calamine::Data::Float(0.1 + 0.2));
    assert_eq!(cells[(3, 3)], calamine::Data::Bool(true));
    assert!(matches!(cells[(5, 0)], calamine::Data::DateTime(_)));
    assert!(matches!(cells[(5, 4)], calamine::Data::Error(_)));
}

fn first_sheet(bytes: &[u8]) -> calamine::Range<calamine::Data> {
    use calamine::Reader as _;
    calamine::Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheet_range_at(0).unwrap().unwrap()
}

#[test]
fn text_never_turns_into_a_formula() {
    let mut table = read(xlsx(|sheet| {
        sheet.write_row(0, 0, ["a", "b"])?.write(1, 0, "=A1")?.write(1, 1, 5).map(drop)
    }));
    table.rows[0].set(1, "=1+1");
    assert_eq!(
        first_sheet(&table.to_bytes(Format::Xlsx).unwrap())[(1, 1)],
        calamine::Data::String("=1+1".to_owned())
    );
    assert_eq!(csv(&table), "a,b\n'=A1,'=1+1\n");
}

#[test]
fn several_sheets_need_a_choice() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet();
    workbook.add_worksheet().set_name("Staff").unwrap().write(0, 0, "name").unwrap();
    assert_eq!(grid(&read(workbook.save_to_buffer().unwrap())), ["name"]);

    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "note").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert!(matches!(refusal(&bytes), Error::SeveralSheets(names) if names == ["Staff", "Notes"]));
    let table = read_with(&bytes, |options| options.sheet = Some("notes".into())).unwrap();
    assert_eq!(grid(&table), ["note"]);
    assert!(table.layout.notes()[0].contains("Staff"));
    assert!(matches!(
        read_with(&bytes, |options| options.sheet = Some("x".into())),
        Err(Error::MissingSheet { .. })
    ));
}

fn noise(random: &mut StdRng, longest: usize) -> String {
    let pieces = ["a", "é", "1", " ", ",", ";", "\t", "\"", "\n", "\r", "#", "(", "sep="];
    (0..random.random_range(0..=longest))
        .map(|_| pieces[random.random_range(0..pieces.len())])
        .collect()
}

#[test]
fn any_cells_survive_a_round_trip() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..2000 {
        let rows =
            (0..3).map(|_| Row::from(vec![noise(&mut random, 4), noise(&mut random, 4)])).collect();
        let table = Table::new(vec!["a".to_owned(), "b".to_owned()], rows);
        let again = read_with(csv(&table), |options| options.header = Header::Row(1)).unwrap();
        assert_eq!(grid(&again), grid(&table));
    }
}

#[test]
fn no_text_causes_a_panic() {
    let mut random = StdRng::seed_from_u64(2);
    for header in [Header::Auto, Header::None, Header::Row(2)].into_iter().cycle().take(6000) {
        if let Ok(table) = read_with(noise(&mut random, 30), |options| options.header = header) {
            table.to_bytes(table.layout.format()).unwrap();
        }
    }
}
