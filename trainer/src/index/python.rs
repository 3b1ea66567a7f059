//! Python: a package from its source, or any module by asking the interpreter.

mod classes;
mod docstrings;
mod listing;
mod names;
mod offers;
mod syntax;

use std::{
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde::Deserialize;

use self::names::Package;
use super::{harvest::Harvest, input, prose::Doc};
use crate::files::json_lines;

pub fn is_package(folder: &Path) -> bool {
    ["__init__.py", "__init__.pyi"].iter().any(|file| folder.join(file).is_file())
}

/// A module called `test` may be a library's help for its users' tests, as Django's is.
pub fn is_test(path: &Path) -> bool {
    let is_named_so = |path: &Path| {
        let name = stem(path);
        ["tests", "conftest"].contains(&&name[..]) || name.starts_with("test_")
    };
    let holds_tests = || {
        let children = input::children(path).unwrap_or_default();
        !is_package(path) || children.iter().any(|(child, _)| is_named_so(child))
    };
    is_named_so(path) || stem(path) == "test" && path.is_dir() && holds_tests()
}

/// The folders above a package that are part of its name, though they have no `__init__.py`. They are
/// known by lying where packages are installed, or by how the package imports itself.
fn namespace(top: &Path) -> Vec<String> {
    const MAX_DEPTH: usize = 3;
    const HOMES: [&str; 3] = ["site-packages", "dist-packages", "src"];
    let files = input::children(top).unwrap_or_default().into_iter();
    let modules = files.filter(|(path, _)| input::extension(path) == "py");
    let code = modules.filter_map(|(path, _)| input::read(&path).ok()).join("\n");
    let mut parts = Vec::new();
    for folder in top.ancestors().skip(1).take(MAX_DEPTH) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if HOMES.contains(&&name[..])
            || name.is_empty()
            || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            break;
        }
        parts.insert(0, name.into_owned());
        let whole = format!("{}.{}", parts.join("."), stem(top));
        let is_installed =
            folder.parent().is_some_and(|home| HOMES[..2].iter().any(|own| home.ends_with(own)));
        let is_in_src = folder.parent().is_some_and(|home| {
            home.ends_with("src") && home.with_file_name("pyproject.toml").exists()
        });
        if is_installed
            || is_in_src
            || ["from ", "import "].iter().any(|word| code.contains(&format!("{word}{whole}")))
        {
            return parts;
        }
    }
    Vec::new()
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
        for (child, is_folder) in input::children(path)? {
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
    } else if ["py", "pyi"].contains(&&input::extension(path)[..]) {
        let outcome = input::read(path).and_then(|text| syntax::read(path, &text, name, package));
        harvest.survive(outcome);
    } else if ["so", "pyd"].contains(&&input::extension(path)[..]) {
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
    let nested = [root.as_path()].into_iter().chain(folders).collect_vec();
    let mut parts =
        nested.last().filter(|top| top.is_dir()).map(|top| namespace(top)).unwrap_or_default();
    parts.extend(nested.iter().rev().map(|part| stem(part).trim_end_matches("-stubs").to_owned()));
    let name = parts.join(".");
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
    Source { api: String, file: std::path::PathBuf },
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
    for (_, line) in json_lines(&answer, &input::read(&answer)?)? {
        match line {
            Line::Failure { module, error } => {
                harvest.skip("modules that failed to import", format!("{module} ({error})"))
            }
            Line::Entry { api, names, parameters, doc } => {
                listing::add(harvest, &api, names, parameters.as_deref(), Doc::docstring(&doc));
            }
            Line::Source { api, file } => {
                input::read(&file).into_iter().for_each(|code| harvest.add_code(&api, code));
            }
        }
    }
    Ok(())
}
