//! Every check, the quick ones first.

use clap::ValueEnum;
use xshell::cmd;

use crate::{
    Workspace,
    build::{self, LIGHT_TRAINER, Module, NATIVE},
    demo,
    setup::{self, require},
};

const PYTHON_SOURCE: [&str; 3] = ["src/fill/export", "trainer/benches", "trainer/src"];
const PYTHON_TESTS: [&str; 2] = ["tests/export", "trainer/tests"];

pub fn run(workspace: &Workspace, quick: bool, all: bool) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    let npm = setup::node(workspace)?;
    if shell.var_os("CHROMIUM").is_none() {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        shell.set_var(
            "CHROMIUM",
            require(
                &names,
                "install it (Debian: apt install chromium), or set CHROMIUM to its path",
            )?,
        );
    }
    let mut requirements = vec!["tests/export/requirements.txt"];
    if all {
        require(&["soffice"], "install LibreOffice (Debian: apt install libreoffice-calc-nogui)")?;
        require(
            &["java"],
            "install Java 17 or later for PySpark (Debian: apt install default-jre-headless)",
        )?;
        requirements
            .extend(["tests/export/requirements-slow.txt", "trainer/tests/requirements-slow.txt"]);
    }
    let python = setup::python(workspace, &requirements)?;
    shell.set_var("SHOWTELL_PYTHON", &python);

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "{python} -m ruff check --no-cache {PYTHON_SOURCE...} {PYTHON_TESTS...}").run()?;
    let cache = target.join("mypy");
    cmd!(shell, "{python} -m mypy --strict --cache-dir {cache} {PYTHON_SOURCE...}").run()?;
    cmd!(shell, "{npm} --prefix www run check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --no-default-features --features showtell/web -- -D warnings").run()?;

    if quick {
        cmd!(shell, "cargo test --no-default-features {NATIVE...}").run()?;
        Module::LIGHT.into_iter().try_for_each(|module| module.build(workspace, &[]))?;
        build::data(workspace, &LIGHT_TRAINER)?;
        return Ok(cmd!(shell, "{npm} --prefix www test -- --grep-invert @network").run()?);
    }
    // From here on clippy is the compiler of our own crates, as `cargo clippy` would go through
    // burn all over again for each target.
    let clippy = require(&["clippy-driver"], "run `rustup component add clippy`")?;
    shell.set_var("RUSTC_WORKSPACE_WRAPPER", clippy);
    shell.set_var("CLIPPY_ARGS", "-Dwarnings__CLIPPY_HACKERY__");
    let slow = all.then_some("--include-ignored");
    cmd!(shell, "cargo test --release {NATIVE...} -- {slow...}").run()?;
    Module::value_variants().iter().try_for_each(|module| module.build(workspace, &[]))?;
    build::data(workspace, &[&target.join("release/trainer").display().to_string()])?;
    demo::networks(workspace, false)?;
    Ok(cmd!(shell, "{npm} --prefix www test")
        .env("SHOWTELL_BIN", target.join("release/showtell"))
        .run()?)
}
