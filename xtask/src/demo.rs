//! The demo pack: three APIs, from the documentation that is installed here.

use std::path::{Path, PathBuf};

use xshell::cmd;

use crate::Workspace;

const PACK: &str = "www/public/packs/demo";
/// In the target folder.
const ENTRIES: &str = "demo/entries";
/// `trainer` depends on it, so its source is at hand.
const CRATE: &str = "regex";

/// Writes a file of entries for each API.
fn write_entries(workspace: &Workspace, trainer: &Path) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    let (folder, entries) = (target.join("demo"), target.join(ENTRIES));
    shell.remove_path(&entries)?;
    shell.create_dir(&entries)?;
    let index = |api: &str, url: &str, sources: &[String]| {
        let file = entries.join(format!("{api}.jsonl")).display().to_string();
        eprintln!("$ trainer index ... --api {api} -o {file}");
        cmd!(shell, "{trainer} index {sources...} --api {api} --url {url} -o {file}")
            .quiet()
            .run()?;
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
    Ok(())
}

/// The files that `write_entries` left.
fn entries(workspace: &Workspace) -> anyhow::Result<Vec<PathBuf>> {
    Ok(workspace.shell.read_dir(workspace.target.join(ENTRIES))?)
}

/// A pack that has not changed keeps its networks.
pub fn pack(workspace: &Workspace, trainer: &Path) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    write_entries(workspace, trainer)?;
    let (entries, fresh) = (entries(workspace)?, target.join("demo/pack"));
    cmd!(shell, "{trainer} index {entries...} -o {fresh}").run()?;
    let read = |folder: &Path| shell.read_binary_file(folder.join("pack.bin")).ok();
    if read(&fresh) != read(Path::new(PACK)) {
        shell.remove_path(PACK)?;
        let served = shell.create_dir(PACK)?;
        shell.read_dir(fresh)?.iter().try_for_each(|file| shell.copy_file(file, &served))?;
    }
    Ok(())
}

/// Whether the pack has its decoder, and the encoder too if that is asked for.
pub fn has_networks(workspace: &Workspace, encoder: bool) -> bool {
    let has = |file: &str| workspace.shell.path_exists(Path::new(PACK).join(file));
    has("decoder.bin") && (has("encoder.bin") || !encoder)
}

/// Trains the pack's decoder, and adds the encoder if asked.
pub fn networks(workspace: &Workspace, trainer: &Path, encoder: bool) -> anyhow::Result<()> {
    let (entries, encoder) = (entries(workspace)?, encoder.then_some("--encoder"));
    cmd!(
        workspace.shell,
        "{trainer} index {entries...} -o {PACK} --neural --epochs 3 {encoder...}"
    )
    .run()?;
    Ok(())
}

/// The pack with its decoder.
pub fn whole(workspace: &Workspace, trainer: &Path) -> anyhow::Result<()> {
    pack(workspace, trainer)?;
    if !has_networks(workspace, false) {
        networks(workspace, trainer, false)?;
    }
    Ok(())
}
