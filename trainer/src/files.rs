//! Reading text and JSON Lines, and writing files whole or not at all.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use itertools::Itertools;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempPath;

/// Without the mark that some editors put first.
pub fn text(path: &Path) -> anyhow::Result<String> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// Each object with its `file:line`.
pub fn json_lines<T: DeserializeOwned>(
    path: &Path,
    text: &str,
) -> anyhow::Result<Vec<(String, T)>> {
    each_json_line(path, text).into_iter().collect()
}

/// As [`json_lines`], with an error for each bad line.
pub fn each_json_line<T: DeserializeOwned>(
    path: &Path,
    text: &str,
) -> Vec<anyhow::Result<(String, T)>> {
    let lines = (1..).zip(text.lines());
    let parse = |(number, line): (usize, &str)| {
        let place = format!("{}:{number}", path.display());
        // The parser's own message would say "line 1" of every line.
        let value: Value = serde_json::from_str(line).map_err(|error| {
            anyhow!(
                "{place}: invalid JSON at column {}; each line must hold one whole object",
                error.column()
            )
        })?;
        ensure!(value.is_object(), "{place}: each line must be a JSON object");
        let value = serde_json::from_value(value).map_err(|error| anyhow!("{place}: {error}"))?;
        Ok((place, value))
    };
    lines.filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

/// A temporary file beside `path`. Unlike a plain one, it gets the usual permissions.
pub fn draft_of(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

fn stage(path: &Path, bytes: &[u8]) -> std::io::Result<TempPath> {
    let mut file = draft_of(path)?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// Touches none of these files until all are written. One without bytes is removed.
pub fn replace_all<B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (PathBuf, Option<B>)>,
) -> anyhow::Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let file = bytes.map(|bytes| stage(&path, bytes.as_ref())).transpose();
        staged.push((file.with_context(|| failed(&path))?, path));
    }
    for (file, path) in staged {
        let outcome = match file {
            Some(file) => file.persist(&path).map_err(|error| error.error),
            None if path.exists() => std::fs::remove_file(&path),
            None => Ok(()),
        };
        outcome.with_context(|| failed(&path))?;
    }
    Ok(())
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_all([(path.into(), Some(bytes))])
}

pub fn write_lines(path: &Path, values: &[impl Serialize]) -> anyhow::Result<()> {
    write_whole(path, values.iter().map(|value| format!("{}\n", json!(value))).join("").as_bytes())
}
