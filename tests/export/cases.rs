//! Programs to export, each with the rows to run it on.

use serde_json::{Value, json};
use showtell::fill::{
    Example, ExportOptions, Program, Request, SavedColumn, fill,
    training::{Generator, GeneratorSettings},
};

/// `None` is a missing cell: Python's `None`, or SQL's `NULL`.
pub type Row = Vec<Option<String>>;

#[derive(Clone)]
pub struct Case {
    pub saved: SavedColumn,
    pub headers: Vec<String>,
    pub rows: Vec<Row>,
}

impl Case {
    pub fn expected(&self, row: &Row) -> Option<String> {
        let cell = |input: &String| {
            let column = self.headers.iter().position(|header| header == input).unwrap();
            row[column].as_deref().unwrap_or("")
        };
        self.saved.apply(&self.saved.inputs.iter().map(cell).collect::<Vec<_>>()).0
    }

    pub fn options(&self) -> ExportOptions {
        let texts = |row: &Row| row.iter().map(|cell| cell.clone().unwrap_or_default()).collect();
        ExportOptions::for_table(self.headers.clone(), self.rows.iter().map(texts).collect())
    }
}

pub fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

pub fn saved(inputs: &[String], program: &Value) -> SavedColumn {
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

pub fn learned() -> Vec<Case> {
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
    let groups: Vec<Value> = serde_json::from_str(include_str!("programs.json")).unwrap();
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

pub fn all(with_clusters: bool) -> Vec<Case> {
    [written(with_clusters), learned(), sampled()].into_iter().flatten().collect()
}

/// A program as Fill prints it, on a table whose cells are parted by `|`. A blank cell is missing.
pub fn case(program: &str, header: &str, rows: &[&str]) -> Case {
    let headers: Vec<String> = header.split('|').map(String::from).collect();
    let parsed =
        Program::parse(program, &headers).unwrap_or_else(|error| panic!("{program}: {error}"));
    let cell = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let rows = rows.iter().map(|row| row.split('|').map(cell).collect()).collect();
    Case { saved: SavedColumn::new(&parsed, &headers, [].iter()), headers, rows }
}

/// Everyday programs on everyday tables. Each block of the file is a header, rows, and programs.
pub fn everyday() -> Vec<Case> {
    let mut cases = Vec::new();
    for block in include_str!("everyday.txt").replace("\r\n", "\n").split("\n\n") {
        let (programs, table): (Vec<_>, Vec<_>) =
            block.lines().partition(|line| line.starts_with("= "));
        let rows = Vec::from_iter(table[1..].iter().map(|row| row.trim_matches('~')));
        let program = |line: &&str| line[2..].replace(" otherwise:", "\notherwise:");
        cases.extend(programs.iter().map(|line| case(&program(line), table[0], &rows)));
    }
    cases
}
