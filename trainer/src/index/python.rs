//! Python: a package from its source, or any module by asking the interpreter.

mod listing;
mod names;
mod syntax;

use std::{
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use serde::Deserialize;

use self::names::Package;
use super::{harvest::Harvest, prose::Doc, sources};
use crate::files::json_lines;

pub fn is_package(folder: &Path) -> bool {
    ["__init__.py", "__init__.pyi"].iter().any(|file| folder.join(file).is_file())
}

pub fn is_test(path: &Path) -> bool {
    let name = stem(path);
    ["test", "tests", "conftest"].contains(&&name[..]) || name.starts_with("test_")
}

fn stem(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .split('.')
        .next()
        .unwrap_or_default()
        .into()
}

fn load(
    path: &Path,
    is_folder: bool,
    name: &str,
    package: &mut Package,
    harvest: &mut Harvest,
) -> anyhow::Result<()> {
    if is_folder {
        for (child, is_folder) in sources::children(path)? {
            match &stem(&child)[..] {
                "__init__" => load(&child, is_folder, name, package, harvest)?,
                "__pycache__" => {}
                _ if is_test(&child) => harvest.skip("tests", child.display()),
                own if own.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                    load(&child, is_folder, &format!("{name}.{own}"), package, harvest)?
                }
                _ => {}
            }
        }
    } else if ["py", "pyi"].contains(&&sources::extension(path)[..]) {
        let outcome = sources::read(path).and_then(|text| syntax::read(path, &text, name, package));
        harvest.survive(outcome);
    } else if ["so", "pyd"].contains(&&sources::extension(path)[..]) {
        harvest.skip("compiled modules, which --import can read", name);
    }
    Ok(())
}

/// A package's folder, or one module. Nothing is run.
pub fn read(path: &Path, harvest: &mut Harvest) -> anyhow::Result<()> {
    let mut root = path.canonicalize()?;
    if stem(&root) == "__init__" {
        root.pop();
    }
    let folders = root.ancestors().skip(1).take_while(|folder| is_package(folder));
    let name = folders.fold(stem(&root).trim_end_matches("-stubs").to_owned(), |name, folder| {
        format!("{}.{name}", stem(folder))
    });
    let mut package = Package::default();
    load(if path.is_dir() { path } else { &root }, root.is_dir(), &name, &mut package, harvest)?;
    listing::list(&package, &name, harvest);
    Ok(())
}

/// A line that `inspect_modules.py` writes.
#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Entry { api: String, names: Vec<String>, parameters: Option<String>, doc: String },
    Failure { module: String, error: String },
}

pub fn import(python: &Path, modules: &[String], harvest: &mut Harvest) -> anyhow::Result<()> {
    // A module may print as it loads, so the answer comes in a file.
    let answer = tempfile::NamedTempFile::new()?.into_temp_path();
    let mut command = Command::new(python);
    command
        .args(["-B", "-c", include_str!("python/inspect_modules.py")])
        .arg(&answer)
        .args(modules);
    let status = command.stdin(Stdio::null()).stdout(std::io::stderr()).status();
    let status = status.with_context(|| {
        format!("cannot run {}: name an interpreter with --python", python.display())
    })?;
    ensure!(status.success(), "{} could not list the modules", python.display());
    for (_, line) in json_lines(&answer, &sources::read(&answer)?)? {
        match line {
            Line::Failure { module, error } => {
                harvest.skip("modules that failed to import", format!("{module} ({error})"))
            }
            Line::Entry { api, names, parameters, doc } => {
                listing::add(harvest, &api, names, parameters.as_deref(), Doc::docstring(&doc))
            }
        }
    }
    Ok(())
}
