//! TypeScript and JavaScript. All files of a run are read before any entry is made, because an
//! interface may be spread over many, and the variable that gives it a name may be in another.

mod common_js;
mod declarations;
mod files;
mod jsdoc;
mod listing;
mod modules;
mod package;
mod syntax;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::{declarations::Declarations, package::EntryPoint};
pub use self::{files::is_script, package::is_package};
use super::{harvest::Harvest, input};

/// What a declaration file was compiled from, by its source map.
fn original(path: &Path) -> Option<Declarations> {
    let map: serde_json::Value =
        serde_json::from_str(&input::read(&path.with_added_extension("map")).ok()?).ok()?;
    let source = path.with_file_name(map["sources"][0].as_str()?);
    let mut declarations = Declarations::default();
    declarations.modules.number(&source);
    syntax::read(0, &input::read(&source).ok()?, &mut declarations).ok()?;
    Some(declarations)
}

/// The compiler drops a function's comment if overloads stand between the two.
fn recover_comments(file: usize, declarations: &mut Declarations) {
    let Some(original) = original(&declarations.modules.all[file].path) else { return };
    for mut value in original.values.into_iter().filter(|value| !value.doc.summary.is_empty()) {
        value.name = value.name.replacen("@0.", &format!("@{file}."), 1);
        let declared = declarations.values.iter_mut().rev().filter(|own| own.name == value.name);
        for own in declared.filter(|own| own.doc.summary.is_empty()) {
            let deprecation = own.doc.deprecation.take();
            own.doc = super::prose::Doc { deprecation, ..value.doc.clone() };
        }
    }
}

/// These files and packages, and what they import or refer to.
fn read_api(api: &str, paths: &[&PathBuf], harvest: &mut Harvest) {
    let (mut declarations, mut roots) = (Declarations::default(), Vec::new());
    for &path in paths {
        let points = match path.is_dir() {
            true => package::entry_points(path, harvest),
            false => vec![EntryPoint { file: path.clone(), subpath: None }],
        };
        let is_certain = path.is_dir() || paths.len() == 1;
        roots.extend(
            points
                .into_iter()
                .map(|point| (declarations.modules.number(&point.file), point.subpath, is_certain)),
        );
    }
    let mut next = 0;
    while let Some(path) = declarations.modules.all.get(next).map(|module| module.path.clone()) {
        let outcome =
            input::read(&path).and_then(|text| syntax::read(next, &text, &mut declarations));
        harvest.survive(outcome);
        recover_comments(next, &mut declarations);
        next += 1;
    }
    // Among loose files, one that another imports is the inside of that one.
    roots.retain(|&(at, _, is_certain)| is_certain || !declarations.modules.all[at].is_imported);
    let roots = roots.into_iter().map(|(at, subpath, _)| (at, subpath)).collect();
    declarations.modules.publish(roots, api, harvest);
    listing::list(&declarations, api, harvest);
}

pub fn read(paths: &[PathBuf], harvest: &mut Harvest) {
    let apis =
        paths.iter().into_group_map_by(|path| package::name(path).unwrap_or("typescript".into()));
    for (api, paths) in apis.into_iter().sorted() {
        read_api(&api, &paths, harvest);
    }
}
