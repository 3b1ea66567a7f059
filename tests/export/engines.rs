//! Runs exported code in a real engine, and compares each row with Showtell's own value.

use std::{
    env,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use showtell::fill::Target;

use crate::cases::{Case, Row};

/// Code, and the rows on which it must give the program's values.
#[derive(Clone)]
pub struct Run {
    pub code: String,
    pub case: Case,
    /// Whether cells that are numbers, dates or times get that type, and missing ones are NaN.
    pub is_typed: bool,
}

pub fn request(code: &str, case: &Case, names: &[&str], is_typed: bool) -> Value {
    json!({"code": code, "headers": case.headers, "rows": case.rows, "names": names, "typed": is_typed})
}

/// Runs one of the scripts beside this file.
pub fn script(name: &str) -> Command {
    let mut python = Command::new(env::var("SHOWTELL_PYTHON").unwrap_or_else(|_| "python3".into()));
    python.arg("-B").arg(format!("{}/tests/export/{name}", env!("CARGO_MANIFEST_DIR")));
    python
}

pub fn outputs(engine: &str, jobs: &[Value]) -> Vec<Row> {
    let mut child = script("run.py")
        .arg(engine)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("cannot run Python; set SHOWTELL_PYTHON");
    let sent = child.stdin.take().unwrap().write_all(json!(jobs).to_string().as_bytes());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{engine}: {}", String::from_utf8_lossy(&output.stderr));
    sent.unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn check(engine: &str, target: Target, runs: &[Run]) {
    let requests = runs.iter().map(|run| request(&run.code, &run.case, &["filled"], run.is_typed));
    let (results, mut misses) = (outputs(engine, &Vec::from_iter(requests)), Vec::new());
    assert_eq!(results.len(), runs.len());
    for (Run { code, case, .. }, outputs) in runs.iter().zip(results) {
        assert_eq!(outputs.len(), case.rows.len());
        let miss = case.rows.iter().zip(outputs).find_map(|(row, found)| {
            let expected = case.expected(row).or_else(|| target.is_formula().then(String::new));
            (found != expected).then(|| format!("{row:?} gave {found:?}, not {expected:?}"))
        });
        let end = &code[code.floor_char_boundary(code.len().saturating_sub(300))..];
        misses.extend(miss.map(|miss| format!("{}\n  {miss}\n  {end}", case.saved.program)));
    }
    let shown = misses[..misses.len().min(40)].join("\n");
    assert!(misses.is_empty(), "{} of {} differ in {engine}:\n{shown}", misses.len(), runs.len());
}
