//! Installs what can be installed without privileges, and names the rest.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use xshell::cmd;

use crate::Workspace;

pub const WASM: &str = "wasm32-unknown-unknown";

/// The first of these programs that is on the path.
pub fn require(names: &[&str], advice: &str) -> anyhow::Result<PathBuf> {
    names
        .iter()
        .find_map(|name| which::which(name).ok())
        .with_context(|| format!("{} is missing: {advice}", names[0]))
}

pub fn wasm_target(Workspace { shell, .. }: &Workspace) -> anyhow::Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?;
    if !shell.path_exists(libraries) {
        let rustup = require(&["rustup"], &format!("install Rust's standard library for {WASM}"))?;
        cmd!(shell, "{rustup} target add {WASM}").run()?;
    }
    Ok(())
}

/// Installs the page's packages if its lock file has changed, and gives the path of npm.
pub fn node(Workspace { shell, .. }: &Workspace) -> anyhow::Result<PathBuf> {
    const ADVICE: &str = "install Node 20.19 or later from nodejs.org";
    let (node, npm) = (require(&["node"], ADVICE)?, require(&["npm"], ADVICE)?);
    let version = cmd!(shell, "{node} --version").read()?;
    let numbers: Vec<u32> =
        version.trim_start_matches('v').split('.').map_while(|n| n.parse().ok()).collect();
    ensure!(numbers[..] >= [20, 19][..], "Node {version} is too old: {ADVICE}");

    let (lock, stamp) =
        (shell.read_file("www/package-lock.json")?, "www/node_modules/.installed-lock");
    if shell.read_file(stamp).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{npm} --prefix www ci --no-audit --no-fund").run()?;
        shell.write_file(stamp, lock)?;
    }
    Ok(npm)
}

/// A private Python with the packages that these files list, for the tests.
pub fn python(
    Workspace { shell, target }: &Workspace,
    requirements: &[&str],
) -> anyhow::Result<PathBuf> {
    const ADVICE: &str =
        "install Python 3.10 or later with venv (Debian: apt install python3-venv)";
    let folder = target.join("python-tools");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        let system = require(&["python3", "python"], ADVICE)?;
        cmd!(shell, "{system} -m venv {folder}").run().context(ADVICE)?;
    }
    for file in requirements {
        cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check -r {file}")
            .run()?;
    }
    Ok(python)
}

/// The system's, or else one that is compiled for this checkout.
pub fn mdbook(workspace: &Workspace) -> anyhow::Result<PathBuf> {
    let (own, root) = (workspace.program("tools/bin/mdbook"), workspace.target.join("tools"));
    if let Ok(installed) = which::which("mdbook") {
        return Ok(installed);
    }
    if !own.exists() {
        cmd!(workspace.shell, "cargo install mdbook --version ^0.5 --locked --debug --root {root}")
            .run()?;
    }
    Ok(own)
}
