//! Finding and opening the files to index.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

#[derive(Clone, Copy)]
pub enum Format {
    Jsonl,
    TypeScript,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        if name.ends_with(".jsonl") {
            return Some(Self::Jsonl);
        }
        let declares = [".d.ts", ".d.mts", ".d.cts"].iter().any(|&end| name.ends_with(end));
        declares.then_some(Self::TypeScript)
    }
}

/// The files that the sources name or hold, each once, in a reproducible order.
pub fn list(sources: &[PathBuf]) -> anyhow::Result<Vec<(PathBuf, Format)>> {
    let mut files = Vec::new();
    for source in sources {
        if fs::metadata(source).with_context(|| unreadable(source))?.is_dir() {
            walk(source, &mut files)?;
        } else if let Some(format) = Format::of(source) {
            files.push((source.clone(), format));
        } else {
            bail!("{} is not a .jsonl file, a .d.ts file or a folder", source.display());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|(path, _)| seen.insert(fs::canonicalize(path).unwrap_or_else(|_| path.clone())));
    Ok(files)
}

fn walk(folder: &Path, files: &mut Vec<(PathBuf, Format)>) -> anyhow::Result<()> {
    let children: io::Result<Vec<fs::DirEntry>> = fs::read_dir(folder).and_then(Iterator::collect);
    let mut children = children.with_context(|| unreadable(folder))?;
    children.sort_by_key(fs::DirEntry::file_name);
    for child in children {
        let (name, path) = (child.file_name(), child.path());
        if name == "node_modules" || name.to_string_lossy().starts_with('.') {
            continue;
        }
        // Links to folders are not followed, as they may form a loop.
        if child.file_type().with_context(|| unreadable(&path))?.is_dir() {
            walk(&path, files)?;
        } else if let Some(format) = Format::of(&path) {
            files.push((path, format));
        }
    }
    Ok(())
}

/// A file's text, less its byte order mark.
pub fn read(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| unreadable(path))?;
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(error) => bail!("{}: the text is not UTF-8", place(path, &bytes, error.valid_up_to())),
    }
}

/// `file:line` for an offset in a file's bytes.
pub fn place(path: &Path, bytes: &[u8], offset: usize) -> String {
    let line = 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
    format!("{}:{line}", path.display())
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
