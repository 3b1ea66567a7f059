//! The demo pack: three APIs, from the documentation that is installed here.

use std::path::Path;

use xshell::cmd;

use crate::{Workspace, build::NATIVE};

const PACK: &str = "www/public/packs/demo";
/// `trainer` depends on it, so its source is at hand.
const CRATE: &str = "regex";

/// The files of entries.
fn entries(workspace: &Workspace, trainer: &Path) -> anyhow::Result<Vec<String>> {
    let Workspace { shell, target } = workspace;
    let (folder, mut files) = (shell.create_dir(target.join("demo"))?, Vec::new());
    let mut index = |api: &str, url: &str, sources: &[String]| {
        let file = folder.join(format!("{api}.jsonl")).display().to_string();
        eprintln!("$ trainer index ... --api {api} -o {file}");
        cmd!(shell, "{trainer} index {sources...} --api {api} --url {url} -o {file}")
            .quiet()
            .run()?;
        files.push(file);
        anyhow::Ok(())
    };
    let mut libraries = shell.read_dir("www/node_modules/typescript/lib")?;
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    libraries.retain(|path| name(path) == "lib.es5.d.ts" || name(path).starts_with("lib.es20"));
    let libraries: Vec<_> = libraries.iter().map(|path| path.display().to_string()).collect();
    index("javascript", "https://developer.mozilla.org/search?q={owner}+{name}", &libraries)?;

    // Apart, as RUSTC_BOOTSTRAP would make cargo build everything else again.
    let json = ["-Z", "unstable-options", "--output-format", "json"];
    cmd!(shell, "cargo rustdoc --quiet --package {CRATE} --target-dir {folder} -- {json...}")
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    let json = folder.join(format!("doc/{CRATE}.json")).display().to_string();
    let rust = index("rust", &format!("https://docs.rs/{CRATE}/latest"), &[json]);

    let python = crate::setup::require(&["python3", "python"], "install Python 3.10 or later");
    let python = python.and_then(|python| {
        let flags =
            ["--import", "stdlib", "--python", &python.display().to_string()].map(String::from);
        index("python", "https://docs.python.org/3/search.html?q={id}", &flags)
    });
    for error in [rust, python].into_iter().filter_map(Result::err) {
        eprintln!("The demo pack goes without one API: {error:#}");
    }
    Ok(files)
}

/// Gives the files of its entries. A pack that has not changed keeps its networks.
pub fn pack(workspace: &Workspace, trainer: &Path) -> anyhow::Result<Vec<String>> {
    let Workspace { shell, target } = workspace;
    let (files, fresh) = (entries(workspace, trainer)?, target.join("demo/pack"));

    let sources = &files;
    cmd!(shell, "{trainer} index {sources...} -o {fresh}").run()?;
    let read = |folder: &Path| shell.read_binary_file(folder.join("pack.bin")).ok();
    if read(&fresh) != read(Path::new(PACK)) {
        shell.remove_path(PACK)?;
        let served = shell.create_dir(PACK)?;
        shell.read_dir(fresh)?.iter().try_for_each(|file| shell.copy_file(file, &served))?;
    }
    Ok(files)
}

/// Trains the pack's decoder and adds the encoder if asked, unless it has them.
pub fn networks(workspace: &Workspace, files: &[String], encoder: bool) -> anyhow::Result<()> {
    let shell = &workspace.shell;
    let has = |file: &str| shell.path_exists(Path::new(PACK).join(file));
    if has("decoder.bin") && (has("encoder.bin") || !encoder) {
        return Ok(());
    }
    cmd!(shell, "cargo build --release {NATIVE...}").run()?;
    let (trainer, encoder) = (workspace.program("release/trainer"), encoder.then_some("--encoder"));
    Ok(cmd!(shell, "{trainer} index {files...} -o {PACK} --neural --epochs 3 {encoder...}")
        .run()?)
}
