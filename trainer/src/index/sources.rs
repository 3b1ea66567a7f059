//! Finding and opening the files to index.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::{harvest::Harvest, python, rustdoc, site, typescript, yaml};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Jsonl(PathBuf),
    /// An npm package's folder, or a file of TypeScript or JavaScript.
    TypeScript(PathBuf),
    /// A folder of HTML or Markdown.
    Site(PathBuf),
    /// A package's folder, or a module's file.
    Python(PathBuf),
    /// JSON or YAML.
    Document(PathBuf),
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Source {
    /// A script counts only if it is named, or is a package's: a folder has many that are no API.
    pub fn of(path: PathBuf) -> Option<Self> {
        Some(match &extension(&path)[..] {
            "jsonl" | "ndjson" => Self::Jsonl(path),
            "ts" | "mts" | "cts" if extension(&path.with_extension("")) == "d" => {
                Self::TypeScript(path)
            }
            "py" | "pyi" => Self::Python(path),
            "json" | "yaml" | "yml" => Self::Document(path),
            _ => return None,
        })
    }
}

/// What the sources name or hold, each once, in a reproducible order.
pub fn list(sources: &[PathBuf], harvest: &mut Harvest) -> anyhow::Result<Vec<Source>> {
    let mut all = Vec::new();
    for path in sources.iter().unique_by(|path| fs::canonicalize(path).unwrap_or(path.into())) {
        let is_folder = fs::metadata(path).with_context(|| unreadable(path))?.is_dir();
        if is_folder && site::is_site(path)? {
            all.push(Source::Site(path.clone()));
        } else if is_folder {
            let mut found = Vec::new();
            walk(path, &mut found, harvest)?;
            if found.iter().any(|source| matches!(source, Source::Python(path) if path.is_dir())) {
                found.retain(|source| match source {
                    Source::Python(path) if !path.is_dir() => {
                        harvest.skip("scripts outside any package", path.display());
                        false
                    }
                    _ => true,
                });
            }
            all.extend(found);
        } else if let Some(source) = Source::of(path.clone()) {
            all.push(source);
        } else if typescript::is_script(path) {
            all.push(Source::TypeScript(path.clone()));
        } else if site::is_page(path) {
            bail!("{} is one page: give the folder of the whole site", path.display());
        } else if extension(path) == "rs" || path.ends_with("Cargo.toml") {
            bail!("{}", rustdoc::ADVICE);
        } else {
            bail!(
                "{} is not a .jsonl, .ts, .js, .py, .pyi, .json or .yaml file, or a folder",
                path.display()
            );
        }
    }
    Ok(all.into_iter().unique().collect())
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

/// Whether a file of JSON or YAML is worth parsing. One that cannot be read is, so that it is named.
pub fn may_be_api(path: &Path) -> bool {
    const KEYS: [&str; 3] = ["openapi", "swagger", "\"format_version\""];
    read(path).ok().is_none_or(|text| KEYS.iter().any(|key| text.contains(key)))
}

fn walk(folder: &Path, found: &mut Vec<Source>, harvest: &mut Harvest) -> anyhow::Result<()> {
    if python::is_package(folder) {
        found.push(Source::Python(folder.into()));
        return Ok(());
    } else if typescript::is_package(folder) {
        found.push(Source::TypeScript(folder.into()));
        return Ok(());
    } else if folder.join("Cargo.toml").exists() {
        eprintln!("note: {}: {}", folder.display(), rustdoc::ADVICE);
    }
    for (path, is_folder) in children(folder)? {
        let is_foreign = ["node_modules", "site-packages", "target", "build"]
            .iter()
            .any(|name| path.ends_with(name));
        if is_folder && (is_foreign || python::is_test(&path)) {
            harvest.skip("folders of tests, builds or dependencies", path.display());
        } else if is_folder {
            walk(&path, found, harvest)?;
        } else {
            // A project's folder is full of settings, which deserve no warning.
            found.extend(Source::of(path).filter(|source| match source {
                Source::Document(path) => may_be_api(path),
                _ => true,
            }));
        }
    }
    Ok(())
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

fn unreadable(path: &Path) -> String {
    format!("{}: it cannot be read", path.display())
}
