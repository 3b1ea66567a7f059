//! Opening the files and folders to index.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::{harvest::Harvest, yaml};

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Its files and folders in order, less hidden ones. Links to folders may loop, and count as files.
pub fn children(folder: &Path) -> anyhow::Result<Vec<(PathBuf, bool)>> {
    let child = |child: io::Result<fs::DirEntry>| {
        child.and_then(|own| Ok((own.path(), own.file_type()?.is_dir())))
    };
    let all: io::Result<Vec<_>> = fs::read_dir(folder).and_then(|all| all.map(child).collect());
    let is_shown =
        |path: &Path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    Ok(all
        .with_context(|| unreadable(folder))?
        .into_iter()
        .filter(|(path, _)| is_shown(path))
        .sorted()
        .collect())
}

/// A file's text, less its byte order mark, with one kind of line ending.
pub fn read(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| unreadable(path))?;
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(plain(text)),
        Err(error) => bail!("{}: the text is not UTF-8", place(path, &bytes, error.valid_up_to())),
    }
}

/// As [`read`], but a line that is not UTF-8 is named and left blank.
pub fn read_lines(path: &Path, harvest: &Harvest) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| unreadable(path))?;
    ensure!(!bytes.contains(&0), "{}: the text is not UTF-8", path.display());
    let decode = |(line, number): (&[u8], usize)| {
        let text = String::from_utf8(line.into())
            .map_err(|_| anyhow!("{}:{number}: the text is not UTF-8", path.display()));
        harvest.survive(text).unwrap_or_default()
    };
    Ok(plain(&bytes.split(|&byte| byte == b'\n').zip(1..).map(decode).join("\n")))
}

fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A file of JSON or YAML.
pub fn parse(path: &Path) -> anyhow::Result<Value> {
    let (text, place) = (read(path)?, || path.display().to_string());
    match &extension(path)[..] {
        "json" => serde_json::from_str(&text).with_context(place),
        _ => yaml::parse(&text).with_context(place),
    }
}

/// `file:line` for an offset in a file's bytes.
pub fn place(path: &Path, bytes: &[u8], offset: usize) -> String {
    let line = 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
    format!("{}:{line}", path.display())
}

pub fn unreadable(path: &Path) -> String {
    format!("{}: it cannot be read", path.display())
}
