//! A folder of files in which the command is run.

use std::{
    fs::{self, File},
    process::Command,
};

use tempfile::TempDir;

pub struct Folder(pub TempDir);

#[derive(Debug)]
pub struct Run {
    pub ok: bool,
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments.split(' '))
    }

    /// A file called `stdin`, if there is one, is standard input.
    pub fn run_with<'a>(&self, arguments: impl Iterator<Item = &'a str>) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_showtell"));
        if let Ok(file) = File::open(self.0.path().join("stdin")) {
            command.stdin(file);
        }
        let output = command.current_dir(&self.0).args(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { ok: output.status.success(), status: output.status.code(), out, err }
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}
