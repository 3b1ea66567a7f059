#![allow(dead_code, reason = "each test file uses some of it")]

use std::{fs, io::Write, process::Command};

use flate2::{Compression, write::ZlibEncoder};
use showtell::find::Entry;
use tempfile::TempDir;

pub fn shown(entries: &[Entry]) -> Vec<String> {
    let show = |entry: &Entry| format!("{} {}", entry.signature, entry.summary).trim().into();
    entries.iter().map(show).collect()
}

pub fn entry<'e>(entries: &'e [Entry], id: &str) -> &'e Entry {
    entries
        .iter()
        .find(|entry| entry.id == id)
        .unwrap_or_else(|| panic!("{id}: {:#?}", shown(entries)))
}

/// An empty folder to run in.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    /// Sphinx's list of a project's names.
    pub fn write_inventory(&self, name: &str, lines: &str) {
        let header = b"# Sphinx inventory version 2\n# Project: Kitchen\n# Version: 1\n# zlib\n";
        let mut inventory = ZlibEncoder::new(header.to_vec(), Compression::default());
        inventory.write_all(lines.as_bytes()).unwrap();
        self.write(name, inventory.finish().unwrap());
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
