//! `trainer eval` on a folder in the PROSE layout.

use std::{fs, process::Command};

use serde_json::json;

#[test]
fn counts_solved_tasks_under_each_protocol() {
    let folder = tempfile::tempdir().unwrap();
    let easy =
        [("ab cd", "cd"), ("e fgh", "fgh"), ("i jk", "jk"), ("lm nop", "nop"), ("q rs", "rs")];
    let hopeless = [("cat", "Monday"), ("dog", "4471"), ("hen", "why")];
    for (name, tag, rows) in
        [("easy", "Substring", &easy[..]), ("hopeless", "Conditional", &hopeless)]
    {
        let task = folder.path().join(name);
        let rows: Vec<_> = rows
            .iter()
            .map(|(input, output)| json!({"Input": [input, null], "Output": output}))
            .collect();
        fs::create_dir(&task).unwrap();
        fs::write(task.join("spec.json"), json!({"Examples": rows}).to_string()).unwrap();
        fs::write(task.join("meta.json"), json!({"Features": [tag]}).to_string()).unwrap();
    }
    for (flags, expected) in [
        ("--failures", "unsolved: hopeless\nsolved 1/2 = 50.0%, with 1.00 examples"),
        ("--tags Substring,Casing", "solved 1/1"),
        ("--protocol fixed:2", "solved 1/2 = 50.0%, with 2.00 examples"),
        ("--protocol noisy:1", "solved 1/1 = 100.0%, with 4.00 examples"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        let output = command
            .args(["eval", "--engine", "prior"])
            .args(flags.split(' '))
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).starts_with(expected), "{output:?}");
    }
}
