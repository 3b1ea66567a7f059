//! The Python package: its extension, with both programs and the widget's files beside it.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ValueEnum;
use xshell::cmd;

use crate::{
    Workspace,
    build::{self, NATIVE},
    setup,
    wasm::Module,
};

const PROJECT: &str = "python/pyproject.toml";
const BUNDLE: &str = "python/showtell/_bundle";
const PROGRAMS: [&str; 2] = ["showtell", "trainer"];

#[derive(clap::Args)]
pub struct Options {
    /// Take the widget's files from this copy of the npm package, and build none
    #[arg(long, value_name = "DIR")]
    widget_from: Option<PathBuf>,
    /// The tag on Linux, such as manylinux_2_28 in that image. maturin checks only the extension against it
    #[arg(long, value_name = "TAG", default_value = "linux")]
    compatibility: String,
}

/// Gathers what `pyproject.toml` includes, and gives the copies of the programs. `built` is
/// `release` or `debug`.
fn bundle(workspace: &Workspace, built: &str, package: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (shell, bundle) = (&workspace.shell, Path::new(BUNDLE));
    shell.remove_path(bundle)?;
    let dist = shell.create_dir(bundle.join("widget/dist"))?;
    shell.copy_file(package.join("package.json"), bundle.join("widget"))?;
    for file in shell.read_dir(package.join("dist"))?.iter().filter(|path| path.is_file()) {
        shell.copy_file(file, &dist)?;
    }
    for name in PROGRAMS {
        shell.copy_file(workspace.program(&format!("{built}/{name}")), bundle)?;
    }
    build::LICENCES.iter().try_for_each(|file| shell.copy_file(file, "python"))?;
    Ok(shell.read_dir(bundle)?.into_iter().filter(|path| path.is_file()).collect())
}

fn maturin(workspace: &Workspace, arguments: &[&str]) -> anyhow::Result<()> {
    let python = setup::python(workspace, &["python/requirements-build.txt"])?;
    let build =
        cmd!(workspace.shell, "{python} -m maturin build --manifest-path python/Cargo.toml");
    Ok(build.arg("--interpreter").arg(&python).args(arguments).run()?)
}

pub fn release(workspace: &Workspace, options: Options) -> anyhow::Result<()> {
    let shell = &workspace.shell;
    if options.widget_from.is_none() {
        build::package(workspace, Module::value_variants())?;
    }
    cmd!(shell, "cargo build --release {NATIVE...}").run()?;
    let programs = bundle(workspace, "release", &options.widget_from.unwrap_or("pkg".into()))?;
    let mut arguments = vec!["--release", "--strip"];
    if cfg!(target_os = "linux") {
        // A third of their size is symbols.
        cmd!(shell, "strip {programs...}").run()?;
        arguments.extend(["--compatibility", &options.compatibility]);
    }
    maturin(workspace, &arguments)
}

/// Installs a wheel of the programs in `built`, the widget in `pkg` and an unoptimised extension.
pub fn install(workspace: &Workspace, python: &Path, built: &str) -> anyhow::Result<()> {
    let shell = &workspace.shell;
    bundle(workspace, built, Path::new("pkg"))?;
    // Apart, so that PyO3 is not compiled anew for clippy's settings and maturin's in turn.
    let target = workspace.target.join("extension");
    let _settings = [
        shell.push_env("CARGO_TARGET_DIR", &target),
        shell.push_env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        shell.push_env("CARGO_PROFILE_DEV_DEBUG", "false"),
    ];
    shell.remove_path(target.join("wheels"))?;
    maturin(workspace, &["--profile=dev", "--auditwheel=skip", "--compression-method=stored"])?;
    let wheel = shell.read_dir(target.join("wheels"))?.pop().context("maturin made no wheel")?;
    let flags = ["--quiet", "--disable-pip-version-check", "--no-index", "--force-reinstall"];
    Ok(cmd!(shell, "{python} -m pip install {flags...} {wheel}").run()?)
}

/// Checks the package's source, which needs no build.
pub fn lint(Workspace { shell, target }: &Workspace, python: &Path) -> anyhow::Result<()> {
    cmd!(shell, "{python} -m ruff check --no-cache python").run()?;
    let cache = target.join("mypy-package");
    cmd!(shell, "{python} -m mypy --strict --config-file {PROJECT} --cache-dir {cache} python")
        .run()?;
    Ok(())
}

/// Tests the installed package.
pub fn test(Workspace { shell, .. }: &Workspace, python: &Path, all: bool) -> anyhow::Result<()> {
    let chosen: &[&str] = if all { &[] } else { &["-m", "not slow"] };
    Ok(cmd!(shell, "{python} -m pytest --quiet -p no:cacheprovider {chosen...} python/tests")
        .run()?)
}
