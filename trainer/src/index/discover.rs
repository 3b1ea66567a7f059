//! Finding the sources in the files and folders that the user named.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use itertools::Itertools;

use super::{
    harvest::Harvest,
    input::{children, extension, unreadable},
    python, rustdoc, site,
    sources::{Source, may_be_api},
    typescript,
};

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
