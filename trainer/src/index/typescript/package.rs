//! An npm package's name, and the files that its users can import.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use super::files::{is_declarations, locate};
use crate::index::{harvest::Harvest, input};

/// Of the conditions of an export, those that lead to the most readable file come first.
const CONDITIONS: [&str; 6] = ["types", "import", "module", "default", "node", "require"];
/// The same for a package without `exports`.
const FIELDS: [&str; 5] = ["types", "typings", "source", "module", "main"];

pub struct EntryPoint {
    pub file: PathBuf,
    /// What users import, as in `hono/cookie`, unless that is the package itself.
    pub subpath: Option<String>,
}

fn manifest(folder: &Path) -> Option<Value> {
    input::parse(&folder.join("package.json")).ok()
}

/// That of the nearest `package.json`.
pub fn name(path: &Path) -> Option<String> {
    let manifest = path.ancestors().find_map(manifest)?;
    Some(manifest["name"].as_str()?.trim_start_matches("@types/").into())
}

fn target(folder: &Path, export: &Value) -> Option<PathBuf> {
    match export {
        Value::String(path) => locate(&folder.join(path)),
        Value::Array(choices) => choices.iter().find_map(|choice| target(folder, choice)),
        _ => {
            CONDITIONS.iter().filter_map(|key| export.get(key)).find_map(|own| target(folder, own))
        }
    }
}

fn root(folder: &Path, manifest: &Value) -> Option<PathBuf> {
    let exports = &manifest["exports"];
    let fields = FIELDS.iter().filter_map(|key| target(folder, &manifest[key]));
    let exported = target(folder, exports.get(".").unwrap_or(exports));
    let found = exported.into_iter().chain(fields).chain(locate(&folder.join("index")));
    found.min_by_key(|file| !is_declarations(file))
}

pub fn is_package(folder: &Path) -> bool {
    manifest(folder).is_some_and(|manifest| {
        root(folder, &manifest).is_some()
            || !entry_points(folder, &mut Harvest::default()).is_empty()
    })
}

/// The package's own comes first, and then the shortest.
pub fn entry_points(folder: &Path, harvest: &mut Harvest) -> Vec<EntryPoint> {
    let (manifest, name) = (manifest(folder).unwrap_or_default(), name(folder).unwrap_or_default());
    let mut points =
        Vec::from_iter(root(folder, &manifest).map(|file| EntryPoint { file, subpath: None }));
    let exports = manifest["exports"].as_object().into_iter().flatten();
    let exports = exports.filter_map(|(key, export)| Some((key.strip_prefix("./")?, export)));
    for (key, export) in exports.sorted_by_key(|(key, _)| (key.matches('/').count(), key.len())) {
        let subpath = format!("{name}/{key}");
        match target(folder, export) {
            _ if key.contains('*') || key.ends_with('/') => {
                harvest.skip("exports that are patterns", subpath)
            }
            Some(file) => points.push(EntryPoint { file, subpath: Some(subpath) }),
            None if key.ends_with(".json") || export.is_null() => {}
            None => harvest.skip("exports that are not code, or are missing", subpath),
        }
    }
    points
}
