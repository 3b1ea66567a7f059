//! The kinds of script, and the file that a path in an import stands for.

use std::path::{Path, PathBuf};

use crate::index::input::extension;

pub fn is_script(path: &Path) -> bool {
    ["ts", "mts", "cts", "tsx", "js", "mjs", "cjs", "jsx"].contains(&&extension(path)[..])
}

pub fn is_declarations(path: &Path) -> bool {
    extension(&path.with_extension("")) == "d"
}

/// The declarations that a path stands for, as `./a.js` does for `./a.d.ts`; or else the source.
pub fn locate(path: &Path) -> Option<PathBuf> {
    let text = path.to_string_lossy();
    let endings = [".d.ts", ".d.mts", ".d.cts", ".js", ".mjs", ".cjs", ".ts"];
    let stem = endings.iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(&text);
    let declarations = [".d.ts", ".d.mts", ".d.cts", "/index.d.ts"];
    let typed = [".ts", ".tsx", ".mts", "/index.ts", "/index.tsx"];
    let plain = [".js", ".jsx", ".mjs", ".cjs", "/index.js", "/index.jsx"];
    let with = |ending: &&str| PathBuf::from(format!("{stem}{ending}"));
    let named = is_script(path).then(|| path.to_owned());
    let files = declarations.iter().chain(&typed).map(with);
    files.chain(named).chain(plain.iter().map(with)).find(|file| file.is_file())
}
