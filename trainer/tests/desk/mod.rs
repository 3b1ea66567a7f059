#![allow(dead_code, reason = "each test file uses some of it")]

use std::{fs, process::Command};

use showtell::find::Entry;
use tempfile::TempDir;

/// An empty folder to run in.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    /// All that it printed.
    pub fn run(&self, arguments: &str, succeeds: bool) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), succeeds, "{text}");
        text
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.path().join(name).with_file_name("")).unwrap();
        fs::write(self.0.path().join(name), content).unwrap();
    }

    /// The entries that `trainer index` finds, and its report.
    pub fn entries(&self, arguments: &str) -> (Vec<Entry>, String) {
        let log = self.run(&format!("index {arguments} -o entries.jsonl"), true);
        let lines = String::from_utf8(self.read("entries.jsonl").unwrap()).unwrap();
        let mut entries: Vec<Entry> =
            lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        entries.sort_by(|a, b| a.signature.cmp(&b.signature));
        (entries, log)
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }
}
