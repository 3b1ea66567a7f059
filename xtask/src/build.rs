//! The native programs, the site and the package.

use std::path::PathBuf;

use clap::ValueEnum;
use xshell::cmd;

use crate::{
    Workspace, demo, setup,
    wasm::{self, Module},
};

/// Always built together, so that burn has one set of features and compiles once.
pub const NATIVE: [&str; 3] =
    ["--package=showtell", "--package=showtell-cli", "--package=showtell-trainer"];
pub const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

/// A `trainer` that only indexes, which compiles without burn.
pub fn indexing_trainer(workspace: &Workspace) -> anyhow::Result<PathBuf> {
    partial_trainer(workspace, "demo-index", "")
}

/// A `trainer` that trains on the CPU, which compiles without wgpu.
pub fn cpu_trainer(workspace: &Workspace) -> anyhow::Result<PathBuf> {
    partial_trainer(workspace, "demo-decoder", "train")
}

fn partial_trainer(
    workspace: &Workspace,
    profile: &str,
    features: &str,
) -> anyhow::Result<PathBuf> {
    cmd!(workspace.shell, "cargo build --package=showtell-trainer --profile={profile} --no-default-features --features={features}").run()?;
    Ok(workspace.program(&format!("{profile}/trainer")))
}

/// Builds these modules, and then the npm package.
pub fn package(workspace: &Workspace, modules: &[Module]) -> anyhow::Result<()> {
    let (npm, shell) = (setup::node(workspace)?, &workspace.shell);
    wasm::build_all(workspace, modules)?;
    LICENCES.iter().try_for_each(|file| shell.copy_file(file, "pkg"))?;
    Ok(cmd!(shell, "{npm} --prefix www run package").run()?)
}

pub fn all(workspace: &Workspace) -> anyhow::Result<()> {
    let (npm, shell) = (setup::node(workspace)?, &workspace.shell);
    package(workspace, Module::value_variants())?;
    shell.set_var("SHOWTELL_WIDGET", shell.current_dir().join("pkg/dist"));
    cmd!(shell, "cargo build --release {NATIVE...}").run()?;
    demo::whole(workspace, &workspace.program("release/trainer"))?;
    Ok(cmd!(shell, "{npm} --prefix www run build").run()?)
}
