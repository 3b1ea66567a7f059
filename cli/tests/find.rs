use std::{
    fs::{self, File},
    process::{Command, Output},
};

use serde_json::Value;
use showtell::find::{Entry, Pack};
use tempfile::TempDir;

fn pack() -> TempDir {
    let entries = vec![
        Entry::new("py", "os.mkdir", "os.mkdir(path)").with_summary("Create a directory."),
        Entry::new("py", "os.remove", "os.remove(path)").with_summary("Delete a file."),
        Entry::new("js", "rm", "fs.rm(path)").with_summary("Delete a file or a tree."),
    ];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.bin"), Pack::build(entries).unwrap().to_bytes()).unwrap();
    folder
}

fn find(folder: &TempDir, args: &[&str], input: &str) -> Output {
    let stdin = folder.path().join("input");
    fs::write(&stdin, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_showtell"));
    command.args(["find", "--pack"]).arg(folder.path()).args(args);
    command.stdin(File::open(stdin).unwrap()).output().unwrap()
}

fn replies(args: &[&str], requests: &[&str]) -> Vec<Value> {
    let output = find(&pack(), args, &(requests.join("\n") + "\n"));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn failure(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_query_prints_signatures_and_summaries() {
    let output = find(&pack(), &["create", "directories", "--k", "1"], "");
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text, "os.mkdir(path)  [py]\n    Create a directory.\n");
}

#[test]
fn a_query_that_matches_nothing_says_so() {
    let output = find(&pack(), &["xyzzy"], "");
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8(output.stderr).unwrap().contains("Nothing"));
}

#[test]
fn the_keys_of_a_request_win_over_the_flags() {
    let replies = replies(
        &["--jsonl", "--engine", "keyword", "--api", "js", "--k", "1"],
        &[
            r#"{"query": "delete"}"#,
            r#"{"query": "delete", "engine": "lexical", "api": "py", "k": 2}"#,
        ],
    );
    assert_eq!(replies[0]["engine"], "keyword");
    assert_eq!(replies[0]["results"][0]["id"], "rm");
    assert_eq!(replies[1]["engine"], "lexical");
    assert_eq!(replies[1]["results"][0]["id"], "os.remove");
    assert_eq!(replies[1]["results"][1]["id"], "os.mkdir");
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_is_served() {
    let requests = [
        "{oops",
        "[]",
        "{}",
        r#"{"query": ""}"#,
        r#"{"query": "file", "k": -1}"#,
        r#"{"query": "file", "api": "go"}"#,
        r#"{"query": "directory"}"#,
    ];
    let replies = replies(&["--jsonl"], &requests);
    assert_eq!(replies.len(), requests.len());
    let (good, bad) = replies.split_last().unwrap();
    assert!(bad.iter().all(|reply| reply["error"].is_string()));
    assert_eq!(good["results"][0]["id"], "os.mkdir");
}

#[test]
fn failures_say_what_is_wrong() {
    let folder = pack();
    assert!(failure(find(&folder, &[" "], "")).contains("empty"));
    assert!(failure(find(&folder, &["file", "--engine", "fast"], "")).contains("lexical"));

    let path = folder.path().join("pack.bin");
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(failure(find(&folder, &["file"], "")).contains("damaged"));
    fs::remove_file(&path).unwrap();
    assert!(failure(find(&folder, &["file"], "")).contains("trainer index"));
}
