//! Exported programs run in the real engines, and must give what `SavedColumn::apply` gives.
//! `SHOWTELL_PYTHON` names an interpreter that has duckdb and, for the slow tests, pyspark.
#![cfg(feature = "fill")]

use std::{
    env,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use showtell::fill::{
    Example, Request, SavedColumn, Target, fill,
    training::{Generator, GeneratorSettings},
};

/// `None` is a missing cell: Python's `None`, or SQL's `NULL`.
type Row = Vec<Option<String>>;

struct Case {
    saved: SavedColumn,
    headers: Vec<String>,
    rows: Vec<Row>,
}

impl Case {
    fn expected(&self, row: &Row) -> Option<String> {
        let cell = |input: &String| {
            let column = self.headers.iter().position(|header| header == input).unwrap();
            row[column].as_deref().unwrap_or("")
        };
        self.saved.apply(&self.saved.inputs.iter().map(cell).collect::<Vec<_>>()).0
    }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn saved(inputs: &[String], program: &Value) -> SavedColumn {
    serde_json::from_value(json!({"inputs": inputs, "program": program, "shapes": []})).unwrap()
}

/// Each program gets the rows made for it, and those made for the one before.
fn sampled() -> Vec<Case> {
    let settings = GeneratorSettings { max_expressions: 3, max_length: 60, paper_share: 0.3 };
    let mut generator = Generator::new(&settings, 7);
    let headers = strings(&["first", "it's \"second\"", "third\nline", "-- fourth %"]);
    let row = |cells: &[String]| -> Row { (0..4).map(|at| cells.get(at).cloned()).collect() };
    let (mut cases, mut foreign) = (Vec::new(), Vec::new());
    for _ in 0..250 {
        let task = generator.task(3);
        let own: Vec<Row> = task.examples.iter().map(|example| row(&example.inputs)).collect();
        let odd = vec![row(&[]), row(&strings(&["", ""])), row(&strings(&["Émile Ørsted, 7 Юг"]))];
        let rows = [own.clone(), foreign, odd].concat();
        foreign = own;
        let saved = saved(&headers, &json!(task.program));
        cases.push(Case { saved, headers: headers.clone(), rows });
    }
    cases
}

fn learned() -> Vec<Case> {
    let tasks: [&[(&str, &str)]; 11] = [
        &[("6:25 p.m.", "18:25"), ("1:02 A.M.", "01:02"), ("9:40 PM", "21:40")],
        &[("–45.10", "-45"), ("1,099.60", "1100")],
        &[("6:25:57.123 PM", "18:25:57"), ("1:02:03.4 AM", "01:02:03")],
        &[
            ("72", "pass"),
            ("35", "fail"),
            ("50", "pass"),
            ("49", "fail"),
            ("8", "fail"),
            ("100", "pass"),
        ],
        &[("Ada Byron", "Byron, A."), ("Alan Turing", "Turing, A.")],
        &[("ada", "say \"ADA\" -- it's 100%\\\n"), ("alan", "say \"ALAN\" -- it's 100%\\\n")],
        &[("call 555-1234 now", "555-1234"), ("room 12: 867-5309", "867-5309")],
        &[("1234.567", "$1,234.57"), ("12.3", "$12.30"), ("98765.432", "$98,765.43")],
        &[("2021-03-14", "14 March 2021"), ("1999-12-01", "1 December 1999")],
        &[("14:07", "2:07 PM"), ("09:30", "9:30 AM")],
        &[("a;b;c", "c"), ("one;two", "two"), ("x y;z;p q", "p q")],
    ];
    let others =
        ["Émilie du Châtelet", "", " ", "-0.5", "2020-02-30", "5/25/1977", "23:59", "a;", "0,125"];
    let case = |task: &[(&str, &str)]| {
        let cells = task.iter().map(|example| example.0).chain(others);
        let examples = task.iter().map(|&(input, output)| Example::new([input], output)).collect();
        let mut request = Request::new(examples, cells.map(|cell| strings(&[cell])).collect());
        request.names = strings(&["a \"header\"\r\n'''"]);
        let saved = fill(&request).unwrap().saved.expect("a program fits");
        // The input is in the second column, where a formula must find it.
        let rows = request.rows.iter().map(|row| vec![None, row.first().cloned()]).collect();
        Case { saved, headers: [strings(&["id"]), request.names].concat(), rows }
    };
    tasks.into_iter().map(case).collect()
}

/// A group marked `clusters` has characters of several code points, which a spreadsheet splits.
fn written(with_clusters: bool) -> Vec<Case> {
    let groups: Vec<Value> = serde_json::from_str(include_str!("export/programs.json")).unwrap();
    let mut cases = Vec::new();
    for group in groups.iter().filter(|group| with_clusters || group.get("clusters").is_none()) {
        let headers: Vec<String> = serde_json::from_value(group["headers"].clone()).unwrap();
        let rows: Vec<Row> = serde_json::from_value(group["rows"].clone()).unwrap();
        cases.extend(group["programs"].as_array().unwrap().iter().map(|program| Case {
            saved: saved(&headers, program),
            headers: headers.clone(),
            rows: rows.clone(),
        }));
    }
    cases
}

fn all(with_clusters: bool) -> Vec<Case> {
    [written(with_clusters), learned(), sampled()].into_iter().flatten().collect()
}

fn run(engine: &str, jobs: &[Value]) -> Vec<Vec<Option<String>>> {
    let python = env::var("SHOWTELL_PYTHON").unwrap_or_else(|_| "python3".into());
    let mut child = Command::new(&python)
        .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/export/run.py"), engine])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot run {python}; set SHOWTELL_PYTHON: {error}"));
    let sent = child.stdin.take().unwrap().write_all(json!(jobs).to_string().as_bytes());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{engine}: {}", String::from_utf8_lossy(&output.stderr));
    sent.unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

/// At least `percent` of the cases must export, or refusing them all would pass.
fn check(engine: &str, target: Target, cases: &[Case], percent: usize) {
    let (mut exported, mut jobs, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for case in cases {
        match case.saved.export(target, &case.headers) {
            Ok(code) => {
                exported.push(case);
                jobs.push(json!({"code": code, "headers": case.headers, "rows": case.rows}));
            }
            Err(error) => refusals.push(error.to_string()),
        }
    }
    assert!(100 * jobs.len() >= percent * cases.len(), "refused:\n{}", refusals.join("\n"));
    let (results, mut misses) = (run(engine, &jobs), Vec::new());
    assert_eq!(results.len(), jobs.len());
    for (case, outputs) in exported.into_iter().zip(results) {
        assert_eq!(outputs.len(), case.rows.len());
        for (row, found) in case.rows.iter().zip(outputs) {
            let expected =
                case.expected(row).or_else(|| (target == Target::Calc).then(String::new));
            if found != expected {
                let program = &case.saved.program;
                misses.push(format!("{program}\n  {row:?} gave {found:?}, not {expected:?}"));
            }
        }
    }
    let shown = misses[..misses.len().min(20)].join("\n");
    assert!(misses.is_empty(), "{} rows differ in {engine}:\n{shown}", misses.len());
}

#[test]
fn python_agrees() {
    check("python", Target::Python, &all(true), 100);
}

#[test]
fn sql_agrees_in_duckdb() {
    check("sql", Target::Sql, &all(true), 99);
}

#[test]
#[ignore = "needs LibreOffice"]
fn formulas_agree_in_libreoffice() {
    check("calc", Target::Calc, &all(false), 85);
}

#[test]
#[ignore = "needs PySpark and Java"]
fn python_agrees_as_a_spark_udf() {
    check("spark", Target::Python, &learned(), 100);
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
        r#"=IFERROR(IF(A2 <> "", REGEXEXTRACT(A2, "[0-9]+"), NA()), "")"#
    );
    assert_eq!(export("calc"), r#"=IFERROR(IF(A2 <> ""; REGEX(A2; "[0-9]+"); NA()); "")"#);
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
    assert!(program.export(Target::Formula, &[]).unwrap_err().to_string().contains("8,192"));
}
