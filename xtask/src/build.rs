//! The native programs, the wasm modules, the site and the package.

use std::path::Path;

use clap::ValueEnum;
use wasm_bindgen_cli_support::Bindgen;
use xshell::cmd;

use crate::{
    Workspace, demo,
    setup::{self, WASM},
};

/// Always built together, so that burn has one set of features and compiles once.
pub const NATIVE: [&str; 3] =
    ["--package=showtell", "--package=showtell-cli", "--package=showtell-trainer"];
const WEIGHTS: [&str; 2] = ["models/fill.weights", "models/induction.weights"];

const MODULES: &str = "www/public/wasm";

/// A build of the library for the browser.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Module {
    Find,
    Fill,
    Tables,
    Cpu,
    Webgpu,
}

impl Module {
    pub const LIGHT: [Self; 3] = [Self::Find, Self::Fill, Self::Tables];
    pub const NETWORKS: [Self; 2] = [Self::Cpu, Self::Webgpu];

    fn name(self) -> &'static str {
        ["find", "fill", "tables", "cpu", "webgpu"][self as usize]
    }

    /// Cargo's arguments for compiling it.
    pub fn arguments(self) -> Vec<String> {
        let feature = if self == Self::Webgpu { "gpu" } else { self.name() };
        let arguments = format!(
            "--release --package showtell --target {WASM} --no-default-features --features web,{feature}"
        );
        arguments.split(' ').map(String::from).collect()
    }

    /// `coming` are the modules that will be built after it.
    pub fn build(self, workspace: &Workspace, coming: &[Self]) -> anyhow::Result<()> {
        let Workspace { shell, target } = workspace;
        setup::wasm_target(workspace)?;
        let arguments = self.arguments();
        cmd!(shell, "cargo rustc --crate-type cdylib {arguments...}").run()?;
        Bindgen::new()
            .input_path(target.join(WASM).join("release/showtell.wasm"))
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .generate(shell.current_dir().join(MODULES).join(self.name()))?;
        announce(workspace, coming)
    }
}

/// Tells the page which modules exist, and which of the others are on their way.
fn announce(Workspace { shell, .. }: &Workspace, coming: &[Module]) -> anyhow::Result<()> {
    let exists = |module: &&Module| {
        shell.path_exists(Path::new(MODULES).join(module.name()).join("showtell_bg.wasm"))
    };
    let ready: Vec<_> =
        Module::value_variants().iter().filter(exists).map(|module| module.name()).collect();
    let pending: Vec<_> =
        coming.iter().filter(|module| !exists(module)).map(|module| module.name()).collect();
    let json = format!("{{\"ready\": {ready:?}, \"pending\": {pending:?}}}\n");
    Ok(shell.write_file(Path::new(MODULES).join("builds.json"), json)?)
}

/// The shipped weights, and the demo pack.
pub fn data(workspace: &Workspace, trainer: &[&str]) -> anyhow::Result<()> {
    let models = workspace.shell.create_dir("www/public/models")?;
    WEIGHTS.iter().try_for_each(|file| workspace.shell.copy_file(file, &models))?;
    demo::pack(workspace, trainer)
}

/// Runs a `trainer` that only indexes, which compiles without burn.
pub const LIGHT_TRAINER: [&str; 5] =
    ["cargo", "run", "--package=showtell-trainer", "--no-default-features", "--"];

pub fn all(workspace: &Workspace) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    let npm = setup::node(workspace)?;
    cmd!(shell, "cargo build --release {NATIVE...}").run()?;
    data(workspace, &[&target.join("release/trainer").display().to_string()])?;
    demo::networks(workspace, false)?;
    Module::value_variants().iter().try_for_each(|module| module.build(workspace, &[]))?;
    cmd!(shell, "{npm} --prefix www run build").run()?;

    shell.remove_path("pkg/dist")?;
    let package = shell.create_dir("pkg/dist")?;
    WEIGHTS.iter().try_for_each(|file| shell.copy_file(file, &package))?;
    for module in Module::value_variants() {
        let folder = shell.create_dir(Path::new("pkg/dist").join(module.name()))?;
        shell
            .read_dir(Path::new(MODULES).join(module.name()))?
            .iter()
            .try_for_each(|file| shell.copy_file(file, &folder))?;
    }
    Ok(())
}
