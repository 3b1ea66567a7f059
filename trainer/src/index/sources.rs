//! The kinds of source that can be indexed, and how a file's name tells them apart.

use std::path::{Path, PathBuf};

use super::input::{extension, read};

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

/// Whether a file of JSON or YAML is worth parsing. One that cannot be read is, so that it is named.
pub fn may_be_api(path: &Path) -> bool {
    const KEYS: [&str; 3] = ["openapi", "swagger", "\"format_version\""];
    read(path).ok().is_none_or(|text| KEYS.iter().any(|key| text.contains(key)))
}
