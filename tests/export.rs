//! Exported programs run in the real engines, and must give what `SavedColumn::apply` gives.
//! `SHOWTELL_PYTHON` names an interpreter with the packages of `export/requirements.txt`.
//! `SHOWTELL_SOFFICE` may name a LibreOffice of 25.8 or later, which also runs all that Excel gets.
#![cfg(feature = "fill")]

#[path = "export/cases.rs"]
mod cases;
#[path = "export/engines.rs"]
mod engines;

use std::collections::BTreeMap;

use serde_json::{Value, json};
use showtell::fill::{Export, ExportOptions, Saved, SavedColumn, Separator, Target};

use self::{
    cases::{Case, all, case, everyday, learned, saved, strings},
    engines::{Run, check, outputs, request, script},
};

/// At least `percent` of the cases must export, or refusing them all would pass.
fn general(target: Target, cases: Vec<Case>, percent: usize) -> Vec<Run> {
    let (total, mut runs, mut refusals) = (cases.len(), Vec::new(), Vec::new());
    for case in cases {
        let mut options = case.options();
        options.exact = true;
        match case.saved.export_with(target, &options) {
            Ok(Export { code, .. }) => runs.push(Run { code, case, is_typed: false }),
            Err(error) => refusals.push(error.to_string()),
        }
    }
    assert!(100 * runs.len() >= percent * total, "refused:\n{}", refusals.join("\n"));
    runs
}

fn short_code(target: Target, case: &Case) -> Option<String> {
    let export = case.saved.export_with(target, &case.options()).ok()?;
    export.note.contains("Checked on").then_some(export.code)
}

/// Short code for everyday tables, of which `percent` must get some. Each runs on text, and on
/// real numbers and dates.
fn usual(target: Target, percent: usize) -> Vec<Run> {
    let (cases, mut runs, mut long) = (everyday(), Vec::new(), Vec::new());
    for case in &cases {
        match short_code(target, case) {
            Some(code) => runs.extend([false, true].map(|is_typed| Run {
                code: code.clone(),
                case: case.clone(),
                is_typed,
            })),
            None => long.push(case.saved.text.as_str()),
        }
    }
    assert!(100 * long.len() <= (100 - percent) * cases.len(), "not short:\n{}", long.join("\n"));
    runs
}

/// Short code for odd rows. Each is put in a table of two, beside a row that has a value, so that
/// one which defeats all short code hides no other.
fn odd(target: Target) -> Vec<Run> {
    let mut runs = Vec::new();
    for case in all(true) {
        let Some(filled) = case.rows.iter().find(|row| case.expected(row).is_some()) else {
            continue;
        };
        let mut by_code: BTreeMap<String, Vec<_>> = BTreeMap::new();
        let pair = |row: &Vec<_>| Case { rows: vec![filled.clone(), row.clone()], ..case.clone() };
        if short_code(target, &pair(filled)).is_none() {
            continue;
        }
        for row in &case.rows {
            if let Some(code) = short_code(target, &pair(row)) {
                by_code.entry(code).or_insert_with(|| vec![filled.clone()]).push(row.clone());
            }
        }
        let run = |(code, rows)| Run { code, case: Case { rows, ..case.clone() }, is_typed: false };
        runs.extend(by_code.into_iter().map(run));
    }
    assert!(runs.len() > 150, "only {} have short code", runs.len());
    runs
}

fn typed(runs: Vec<Run>) -> Vec<Run> {
    runs.into_iter().map(|run| Run { is_typed: true, ..run }).collect()
}

#[test]
fn python_agrees() {
    let target = Target::Python;
    let with_nan = typed(general(target, learned(), 100));
    check(
        "python",
        target,
        &[general(target, all(true), 100), with_nan, usual(target, 100), odd(target)].concat(),
    );
}

#[test]
fn each_python_helper_declares_just_what_it_needs() {
    let output = script("helpers.py").output().expect("cannot run Python; set SHOWTELL_PYTHON");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Running a module also checks that it has no helper or import which it does not use.
#[test]
fn text_that_looks_like_code_brings_no_helper() {
    let text = "read_time( re.sub( Decimal( timedelta( ROUND_FLOOR take( math";
    let program = format!("[{text}].upper() + \"{text}\"");
    let table = case(&program, text, &["Ada"]);
    let code = short_code(Target::Python, &table).unwrap();
    assert_eq!((code.matches("import ").count(), code.matches("def ").count()), (1, 1), "{code}");
    let short = Run { code, case: table.clone(), is_typed: false };
    check(
        "python",
        Target::Python,
        &[vec![short], general(Target::Python, vec![table], 100)].concat(),
    );
}

#[test]
fn pandas_agrees() {
    let target = Target::Pandas;
    check(
        "pandas",
        target,
        &[general(target, learned(), 100), usual(target, 100), odd(target)].concat(),
    );
}

#[test]
fn polars_agrees() {
    let target = Target::Polars;
    check(
        "polars",
        target,
        &[general(target, learned(), 100), usual(target, 100), odd(target)].concat(),
    );
}

#[test]
fn sql_agrees_in_duckdb() {
    let target = Target::Sql;
    check(
        "duckdb",
        target,
        &[general(target, all(true), 99), usual(target, 90), odd(target)].concat(),
    );
}

#[test]
fn sql_agrees_in_postgresql() {
    let target = Target::Postgres;
    check(
        "postgres",
        target,
        &[general(target, all(false), 85), usual(target, 90), odd(target)].concat(),
    );
}

/// The general form for programs whose cells may be real dates, written with no table in sight.
fn on_real_dates(target: Target) -> Vec<Run> {
    let cases = everyday().into_iter().filter(|case| case.saved.text.starts_with("[When].date("));
    let run = |case: Case| {
        Some(Run { code: case.saved.export(target, &case.headers).ok()?, case, is_typed: true })
    };
    let runs = Vec::from_iter(cases.filter_map(run));
    assert!(runs.len() >= 10);
    runs
}

fn formulas(target: Target, cases: Vec<Case>) -> Vec<Run> {
    let with_table = typed(general(target, everyday(), 85));
    [general(target, cases, 85), with_table, on_real_dates(target), usual(target, 85), odd(target)]
        .concat()
}

#[test]
fn formulas_agree_in_libreoffice() {
    check("calc", Target::Calc, &formulas(Target::Calc, learned()));
}

/// Calc writes some whole minutes of these years as the minute before.
#[test]
fn calc_keeps_a_whole_minute() {
    let programs = [r#"[When].date("yyyy-M-d H:m:s").write("d/M/yy H:mm")"#, r#"[When] + "Z""#];
    let run = |program| {
        let case = case(program, "When", &["1969-10-04 00:16:00", "1970-07-06 23:40:00"]);
        Run { code: short_code(Target::Calc, &case).unwrap(), case, is_typed: true }
    };
    check("calc", Target::Calc, &programs.map(run));
}

#[test]
#[ignore = "slow"]
fn all_general_formulas_agree_in_libreoffice() {
    check("calc", Target::Calc, &general(Target::Calc, all(false), 85));
}

fn needs_recent_functions(run: &Run) -> bool {
    ["LET(", "TEXTAFTER(", "TEXTBEFORE(", "TEXTSPLIT("].iter().any(|name| run.code.contains(name))
}

/// The runner writes their functions for regular expressions as Calc's own.
#[test]
fn formulas_for_excel_and_sheets_agree_in_libreoffice() {
    let is_recent = std::env::var_os("SHOWTELL_SOFFICE").is_some();
    let own = |target| match is_recent {
        true => formulas(target, learned()),
        false => usual(target, 85).into_iter().filter(|run| !needs_recent_functions(run)).collect(),
    };
    check("calc", Target::Formula, &[own(Target::Formula), own(Target::Sheets)].concat());
}

/// It has the functions that an older LibreOffice lacks, but does not take text for a number.
#[test]
fn formulas_with_recent_functions_agree_in_ironcalc() {
    let own = |target| [usual(target, 85), on_real_dates(target)].concat();
    let mut runs = [own(Target::Formula), own(Target::Sheets)].concat();
    runs.retain(|run| run.is_typed && needs_recent_functions(run));
    assert!(runs.len() >= 30, "{}", runs.len());
    check("ironcalc", Target::Formula, &runs);
}

#[test]
#[ignore = "needs PySpark and Java"]
fn python_agrees_as_a_spark_udf() {
    check("spark", Target::Python, &general(Target::Python, learned(), 100));
}

/// The second column has no short code, the third reads both, and the table has the first already.
#[test]
fn a_job_is_one_piece_of_code() {
    let rows = ["Ada Byron|2021-03-14", "Émile Zola|1999-12-01", "|2000-01-01"];
    let column = |name: &str, program: &str| {
        let mut saved = case(program, "Name|When|Last|Day", &[]).saved;
        saved.name = name.into();
        saved
    };
    let job = Saved::new(vec![
        column("Last", r#"[Name].after(last " ")"#),
        column("Day", r#"[When].date("yyyy-M-d").write("D")"#),
        column(
            "Tag",
            r#"[Last].upper() + "/" + [Day] + "/" + [When].date("yyyy-M-d").write("MMM")"#,
        ),
    ]);
    for (engine, target) in [
        ("python", Target::Python),
        ("pandas", Target::Pandas),
        ("polars", Target::Polars),
        ("duckdb", Target::Sql),
        ("postgres", Target::Postgres),
        ("calc", Target::Calc),
    ] {
        let mut tables = vec![case("[Name]", "Name|When", &rows)];
        if !target.is_formula() {
            let stale = rows.map(|row| format!("{row}|stale"));
            tables.push(case("[Name]", "Name|When|Last", &stale.each_ref().map(String::as_str)));
        }
        let own = |table: &Case| {
            let export = job.export(target, &table.options()).unwrap();
            assert!(export.note.contains("but for the general form of \"Day\""), "{export:?}");
            request(&export.code, table, &["Last", "Day", "Tag"], false)
        };
        for found in outputs(engine, &Vec::from_iter(tables.iter().map(own))) {
            let found = Vec::from_iter(found.into_iter().map(Option::unwrap_or_default));
            assert_eq!(found, ["BYRON/73/Mar", "ZOLA/335/Dec", ""], "{engine}");
        }
    }
}

fn initials(rows: &[&str]) -> Case {
    case(r#"[Name].after(last " ") + ", " + [Name].take(first character) + ".""#, "Name", rows)
}

#[test]
fn short_code_is_what_a_person_would_write() {
    let table = initials(&["Ada Byron", "Alan M. Turing"]);
    let code = |target| short_code(target, &table).unwrap();
    assert_eq!(code(Target::Formula), r#"=TEXTAFTER(A2," ",-1)&", "&LEFT(A2)&".""#);
    assert_eq!(
        code(Target::Sql),
        "-- Checked on the table's 2 rows only.\n\
         split_part(\"Name\", ' ', -1) || ', ' || left(\"Name\", 1) || '.'"
    );
    assert!(
        code(Target::Python)
            .ends_with("return name.rsplit(\" \", 1)[1] + \", \" + name[0] + \".\"\n")
    );
    assert!(code(Target::Python).lines().count() <= 12);
    let date = case(r#"[When].date("yyyy-M-d").write("d MMM yyyy")"#, "When", &["2021-03-14"]);
    assert_eq!(short_code(Target::Formula, &date).unwrap(), r#"=TEXT(A2,"d mmm yyyy")"#);
}

#[test]
fn one_row_that_short_code_would_get_wrong_brings_the_general_form() {
    let table = initials(&["Ada Byron", "E\u{301}mile Zola"]);
    let export = table.saved.export_with(Target::Python, &table.options()).unwrap();
    assert!(export.note.contains("general form") && export.code.contains("def characters("));
}

#[test]
fn the_last_row_of_a_long_table_counts() {
    let mut rows = Vec::from_iter((0..500).map(|number| format!("Ada {number}")));
    let code = |rows: &[String]| {
        short_code(Target::Formula, &initials(&Vec::from_iter(rows.iter().map(String::as_str))))
    };
    assert!(code(&rows).unwrap().starts_with("=TEXTAFTER("));
    rows.push("Zendaya".into());
    assert!(code(&rows).unwrap().starts_with("=IFNA(TEXTAFTER("));
    rows.push("Z\u{30c}ofia Nowak".into());
    assert_eq!(code(&rows), None);
}

#[test]
fn a_formula_with_semicolons_depends_on_no_language() {
    let with_semicolons = |table: &Case| {
        let mut options = table.options();
        options.separator = Some(Separator::Semicolon);
        table.saved.export_with(Target::Formula, &options).unwrap().code
    };
    assert_eq!(
        with_semicolons(&initials(&["Ada Byron"])),
        r#"=TEXTAFTER(A2;" ";-1)&", "&LEFT(A2)&".""#
    );
    let date = with_semicolons(&case(
        r#"[When].date("yyyy-M-d").write("d MMM")"#,
        "When",
        &["2021-03-14"],
    ));
    assert!(date.contains("\"Mar\"") && !date.contains("yyyy") && !date.contains("mmm"), "{date}");
}

#[test]
fn sheets_gets_no_unicode_class() {
    let table = case("[Name].take(last word)", "Name", &["Лев Толстой", "ไทย 東京"]);
    for options in [ExportOptions::default(), table.options()] {
        assert!(!table.saved.export_with(Target::Sheets, &options).unwrap().code.contains(r"\p"));
    }
    assert!(table.saved.export(Target::Formula, &[]).unwrap().contains(r"\p{L}"));
}

#[test]
fn a_spreadsheet_that_lacks_a_function_shows_an_error() {
    let table = case("[Name].take(first digit run)", "Name", &["a1", "b"]);
    let codes = [
        table.saved.export(Target::Formula, &[]).unwrap(),
        short_code(Target::Formula, &table).unwrap(),
    ];
    let lacking =
        codes.map(|code| request(&code.replace("REGEX", "LACKING"), &table, &["filled"], false));
    for found in outputs("ironcalc", &lacking).concat() {
        assert_eq!(found.as_deref(), Some("#NAME?"));
    }
}

fn pipeline(ops: &Value) -> SavedColumn {
    saved(&strings(&["Name"]), &json!([{"concat": [{"read": {"column": 0, "ops": ops}}]}]))
}

fn first_number() -> SavedColumn {
    pipeline(&json!([{"get_token": {"pattern": {"class": "number"}, "index": 1}}]))
}

#[test]
fn a_simple_program_stays_simple() {
    let export = |name: &str| first_number().export(name.parse().unwrap(), &[]).unwrap();
    assert_eq!(
        export("sql"),
        r#"CASE WHEN "Name" <> '' THEN regexp_extract_all("Name", '[0-9]+')[1] END"#
    );
    assert_eq!(
        export("formula"),
        r#"=REGEXREPLACE("a", "a", "") & IFERROR(IF(A2 <> "", REGEXEXTRACT(A2, "[0-9]+"), NA()), "")"#
    );
    assert_eq!(
        export("calc"),
        r#"=REGEX("a"; "a"; ""; "g") & IFERROR(IF(A2 <> ""; REGEX(A2; "[0-9]+"); NA()); "")"#
    );
    let python = export("python");
    assert!(python.contains(r#"return take(cell(row, "Name"), DIGIT_RUN, 1)"#));
    assert!(!python.contains("LETTER_RUN") && !python.contains("datetime"));
}

#[test]
fn a_formula_finds_its_columns() {
    let export = |headers: &[String]| first_number().export(Target::Formula, headers);
    let wide = [vec!["other".to_owned(); 27], strings(&[" name "])].concat();
    assert!(export(&wide).unwrap().contains("(AB2,"));
    for headers in [strings(&["other"]), strings(&["Name", "Name"])] {
        assert!(export(&headers).unwrap_err().to_string().contains("\"Name\""));
    }
}

#[test]
fn a_refusal_names_the_part() {
    let program = pipeline(&json!([{"trim": null}, {"unaccent": null}]));
    let error = program.export(Target::Formula, &[]).unwrap_err().to_string();
    assert!(error.starts_with("cannot export drop_accents():"), "{error}");
}

#[test]
fn long_pipelines_do_not_explode() {
    let program = pipeline(&json!(vec![json!({"sub_str": {"first": 2, "last": -2}}); 32]));
    assert!(program.export(Target::Sql, &[]).unwrap().len() < 10_000);
    assert!(program.export(Target::Formula, &[]).unwrap().len() < 8_192);
    assert!(program.export(Target::Calc, &[]).unwrap_err().to_string().contains("8,192"));
}
