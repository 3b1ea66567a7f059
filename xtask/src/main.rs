//! `cargo xtask`: sets up, builds, serves and tests Showtell.

mod build;
mod demo;
mod manual;
mod serve;
mod setup;
mod test;
mod wasm;
mod wheel;

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};
use xshell::Shell;

use crate::wasm::Module;

/// Each command sets up what it needs, or names what to install.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Serve the playground as soon as Fill works; Find and the networks follow
    Serve {
        #[arg(long, default_value_t = 5173)]
        port: u16,
        /// Add the sentence encoder to the demo pack. It is fetched from Hugging Face once
        #[arg(long)]
        encoder: bool,
    },
    /// Run every check that CI runs
    Test {
        /// Leave out all that needs burn
        #[arg(long, conflicts_with = "all")]
        quick: bool,
        /// Add the slow checks: installing elsewhere, Firefox, WebKit, memory, training through wgpu, LibreOffice, PySpark, and the encoder's reference
        #[arg(long)]
        all: bool,
    },
    /// Build `showtell` and `trainer` in target/release, the site in www/dist, the package in pkg/
    Build,
    /// Build the npm package alone, in pkg/
    Package,
    /// Build the Python package, with both programs and the widget in it, in target/wheels
    Wheel(wheel::Options),
    /// Build the manual, with both widgets, in target/manual
    Manual,
    /// Build only these wasm modules for the playground
    Wasm {
        #[arg(value_enum, required = true)]
        modules: Vec<Module>,
    },
}

pub struct Workspace {
    /// Starts at the root.
    pub shell: Shell,
    pub target: PathBuf,
}

impl Workspace {
    /// One that cargo has built, such as `release/trainer`.
    pub fn program(&self, path: &str) -> PathBuf {
        self.target.join(path).with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Writes a file so that nobody can find it half written. The path is absolute.
    pub fn replace(&self, file: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let draft = file.with_extension("draft");
        self.shell.write_file(&draft, contents)?;
        Ok(std::fs::rename(draft, file)?)
    }
}

fn main() -> anyhow::Result<()> {
    let command = Command::parse();
    let shell = Shell::new()?;
    // Read when it runs, as one target folder may serve several checkouts.
    let root = Path::new(&shell.var("CARGO_MANIFEST_DIR")?).with_file_name("");
    let target = std::path::absolute(
        shell.var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from),
    )?;
    shell.change_dir(root);
    let workspace = Workspace { shell, target };
    match command {
        Command::Serve { port, encoder } => serve::run(&workspace, port, encoder),
        Command::Test { quick, all } => test::run(&workspace, quick, all),
        Command::Build => build::all(&workspace),
        Command::Package => build::package(&workspace, Module::value_variants()),
        Command::Wheel(options) => wheel::release(&workspace, options),
        Command::Manual => {
            build::package(&workspace, &Module::LIGHT)?;
            manual::build(&workspace, &build::indexing_trainer(&workspace)?)
        }
        Command::Wasm { modules } => wasm::build_all(&workspace, &modules),
    }
}
