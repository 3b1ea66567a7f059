//! The native programs, the wasm modules, the site and the package.

use std::{
    io::Read,
    num::NonZero,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use flate2::{Compression, read::GzEncoder};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;
use xshell::cmd;

use crate::{
    Workspace, demo,
    setup::{self, WASM},
};

/// Always built together, so that burn has one set of features and compiles once.
pub const NATIVE: [&str; 3] =
    ["--package=showtell", "--package=showtell-cli", "--package=showtell-trainer"];
pub const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];
const WEIGHTS: [&str; 2] = ["models/fill.weights", "models/induction.weights"];

const MODULES: &str = "www/public/showtell";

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

    fn profile(self) -> &'static str {
        match self {
            Self::Find => "small",
            Self::Fill => "smallest",
            _ => "release",
        }
    }

    /// Cargo's arguments for compiling it.
    pub fn arguments(self) -> Vec<String> {
        let feature = if self == Self::Webgpu { "gpu" } else { self.name() };
        let arguments = format!(
            "--profile {} --package showtell --target {WASM} --no-default-features --features web,{feature}",
            self.profile()
        );
        arguments.split(' ').map(String::from).collect()
    }

    /// A widget's readers download Fill's module, so that is worth the slower Zopfli, which saves a twentieth.
    fn gzip(self, wasm: &[u8]) -> std::io::Result<Vec<u8>> {
        let mut gzipped = Vec::new();
        if self == Self::Fill {
            let once =
                zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
            zopfli::compress(once, zopfli::Format::Gzip, wasm, &mut gzipped)?;
        } else {
            GzEncoder::new(wasm, Compression::best()).read_to_end(&mut gzipped)?;
        }
        Ok(gzipped)
    }

    /// `coming` are the modules that will be built after it.
    pub fn build(self, workspace: &Workspace, coming: &[Self]) -> anyhow::Result<()> {
        let Workspace { shell, target } = workspace;
        setup::wasm_target(workspace)?;
        let arguments = self.arguments();
        cmd!(shell, "cargo rustc --crate-type cdylib {arguments...}").run()?;
        let (name, bound, modules) = (self.name(), target.join("bindgen"), Path::new(MODULES));
        Bindgen::new()
            .input_path(target.join(WASM).join(self.profile()).join("showtell.wasm"))
            .out_name(name)
            .web(true)?
            .omit_default_module_path(true)
            .remove_name_section(true)
            .generate(&bound)?;
        // Gzipped here, so that it depends on neither a host's compression nor its table of types.
        let wasm = shell.read_binary_file(bound.join(format!("{name}_bg.wasm")))?;
        shell.write_file(modules.join(format!("{name}.wasm.gz")), self.gzip(&wasm)?)?;
        shell.copy_file(bound.join(format!("{name}.js")), modules)?;
        WEIGHTS.iter().try_for_each(|file| shell.copy_file(file, modules))?;

        let is_missing = |name: &&str| !shell.path_exists(modules.join(format!("{name}.js")));
        let pending: Vec<_> =
            coming.iter().map(|module| module.name()).filter(is_missing).collect();
        Ok(shell.write_file(modules.join("pending.json"), json!(pending).to_string())?)
    }
}

/// A `trainer` that only indexes, which compiles without burn.
pub fn light_trainer(workspace: &Workspace) -> anyhow::Result<PathBuf> {
    cmd!(workspace.shell, "cargo build --no-default-features {NATIVE...}").run()?;
    Ok(workspace.program("debug/trainer"))
}

/// Builds these modules, and then the npm package.
pub fn package(workspace: &Workspace, modules: &[Module]) -> anyhow::Result<()> {
    let (npm, shell) = (setup::node(workspace)?, &workspace.shell);
    modules.iter().try_for_each(|module| module.build(workspace, &[]))?;
    LICENCES.iter().try_for_each(|file| shell.copy_file(file, "pkg"))?;
    Ok(cmd!(shell, "{npm} --prefix www run package").run()?)
}

pub fn all(workspace: &Workspace) -> anyhow::Result<()> {
    let (npm, shell) = (setup::node(workspace)?, &workspace.shell);
    package(workspace, Module::value_variants())?;
    shell.set_var("SHOWTELL_WIDGET", shell.current_dir().join("pkg/dist"));
    cmd!(shell, "cargo build --release {NATIVE...}").run()?;
    let entries = demo::pack(workspace, &workspace.program("release/trainer"))?;
    demo::networks(workspace, &entries, false)?;
    Ok(cmd!(shell, "{npm} --prefix www run build").run()?)
}
