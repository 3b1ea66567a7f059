//! The builds of the library for the browser.

use std::{
    io::Read,
    num::NonZero,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use flate2::{Compression, read::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;
use xshell::cmd;

use crate::{
    Workspace,
    setup::{self, WASM},
};

const SERVED: &str = "www/public/showtell";
const WEIGHTS: [&str; 2] = ["models/fill.weights", "models/induction.weights"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Module {
    Find,
    Fill,
    Tables,
    Cpu,
    Webgpu,
}

/// Builds these modules, and puts the weights beside them.
pub fn build_all(workspace: &Workspace, modules: &[Module]) -> anyhow::Result<()> {
    let shell = &workspace.shell;
    modules.iter().try_for_each(|module| module.build(workspace))?;
    let served = shell.create_dir(SERVED)?;
    WEIGHTS.iter().try_for_each(|file| shell.copy_file(file, &served))?;
    // The page asks what is still being made. Only the server of `serve` has another answer.
    Ok(shell.write_file(served.join("pending.json"), "[]")?)
}

fn is_newer(made: &Path, source: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|about| about.modified());
    matches!((modified(made), modified(source)), (Ok(made), Ok(source)) if made > source)
}

impl Module {
    /// Those that compile without burn.
    pub const LIGHT: [Self; 3] = [Self::Find, Self::Fill, Self::Tables];

    pub fn name(self) -> &'static str {
        match self {
            Self::Find => "find",
            Self::Fill => "fill",
            Self::Tables => "tables",
            Self::Cpu => "cpu",
            Self::Webgpu => "webgpu",
        }
    }

    /// Gives the file that cargo made.
    fn compile(self, workspace: &Workspace) -> anyhow::Result<PathBuf> {
        setup::wasm_target(workspace)?;
        let profile = format!("web-{}", self.name());
        let feature = if self == Self::Webgpu { "gpu" } else { self.name() };
        cmd!(workspace.shell, "cargo rustc --crate-type cdylib --profile {profile} --package showtell --target {WASM} --no-default-features --features web,{feature}").run()?;
        Ok(workspace.target.join(WASM).join(profile).join("showtell.wasm"))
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

    /// Puts the module and its JavaScript where the page is served from.
    pub fn build(self, workspace: &Workspace) -> anyhow::Result<()> {
        let Workspace { shell, target } = workspace;
        let (name, compiled, bound) =
            (self.name(), self.compile(workspace)?, target.join("bindgen"));
        // Gzipped here, so that it depends on neither a host's compression nor its table of types.
        let gzipped = bound.join(format!("{name}.wasm.gz"));
        if !is_newer(&gzipped, &compiled) || !is_newer(&gzipped, &std::env::current_exe()?) {
            Bindgen::new()
                .input_path(compiled)
                .out_name(name)
                .web(true)?
                .omit_default_module_path(true)
                .remove_name_section(true)
                .generate(&bound)?;
            let wasm = shell.read_binary_file(bound.join(format!("{name}_bg.wasm")))?;
            workspace.replace(&gzipped, self.gzip(&wasm)?)?;
        }
        let served = shell.create_dir(SERVED)?;
        shell.copy_file(gzipped, &served)?;
        Ok(shell.copy_file(bound.join(format!("{name}.js")), &served)?)
    }
}
