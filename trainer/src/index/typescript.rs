//! TypeScript declarations. All files of a run are read before any entry is made, because an
//! interface may be spread over many, and the variable that gives it a name may be in another.

mod declarations;
mod jsdoc;
mod listing;
mod modules;
mod syntax;

use std::path::PathBuf;

use self::declarations::Declarations;
pub use self::modules::locate;
use super::{harvest::Harvest, sources};

/// The name in the nearest `package.json`.
fn package(file: &std::path::Path) -> Option<String> {
    let manifest = file
        .ancestors()
        .skip(1)
        .find_map(|folder| sources::parse(&folder.join("package.json")).ok())?;
    Some(manifest["name"].as_str()?.trim_start_matches("@types/").into())
}

/// These files, and those that they import or refer to.
pub fn read(files: &[PathBuf], harvest: &mut Harvest) {
    let mut declarations = Declarations::default();
    for file in files {
        declarations.modules.number(file);
    }
    let (given, mut next) = (declarations.modules.all.len(), 0);
    while let Some(path) = declarations.modules.all.get(next).map(|module| module.path.clone()) {
        let outcome =
            sources::read(&path).and_then(|text| syntax::read(next, &text, &mut declarations));
        harvest.survive(outcome);
        next += 1;
    }
    declarations.modules.publish(given, harvest);
    let api = files.first().and_then(|file| package(file));
    listing::list(&declarations, api.as_deref().unwrap_or("typescript"), harvest);
}
