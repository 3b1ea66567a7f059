//! Every check, the quick ones first.

use clap::ValueEnum;
use xshell::cmd;

use crate::{
    Workspace,
    build::{self, NATIVE},
    demo, manual,
    setup::{self, require},
    wasm::Module,
    wheel,
};

const PYTHON_SOURCE: [&str; 4] = ["fuzz", "src/fill/export", "trainer/benches", "trainer/src"];
/// Tests, and a script whose libraries the checks do not install.
const PYTHON_TESTS: [&str; 4] =
    ["tests/export", "trainer/tests", "www/tests/hosts", "trainer/related.py"];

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
    require(&["soffice"], "install LibreOffice (Debian: apt install libreoffice-calc-nogui)")?;
    require(&["psql"], "install PostgreSQL 15 or later (Debian: apt install postgresql)")?;
    let mut requirements = vec![
        "tests/export/requirements.txt",
        "python/tests/requirements.txt",
        "www/tests/hosts/requirements.txt",
    ];
    if all {
        if shell.var_os("FIREFOX").is_none() {
            let advice = "install it (Debian: apt install firefox-esr), or set FIREFOX to its path";
            shell.set_var("FIREFOX", require(&["firefox-esr", "firefox"], advice)?);
        }
        let advice = "install it (Debian: apt install webkit2gtk-driver xvfb xauth)";
        require(&["WebKitWebDriver"], advice)?;
        require(&["xvfb-run"], advice)?;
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
    wheel::lint(workspace, &python)?;
    cmd!(shell, "{npm} --prefix www run check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --no-default-features --features showtell/web -- -D warnings").run()?;

    if quick {
        cmd!(shell, "cargo test --no-default-features {NATIVE...}").run()?;
        build::package(workspace, &Module::LIGHT)?;
        let trainer = workspace.program("debug/trainer");
        demo::pack(workspace, &trainer)?;
        wheel::install(workspace, &python, "debug")?;
        wheel::test(workspace, &python, all)?;
        shell.set_var("SHOWTELL_TRAINER", trainer);
        return Ok(cmd!(shell, "{npm} --prefix www test -- --grep-invert @network|@hosts").run()?);
    }
    // From here on clippy is the compiler of our own crates, as `cargo clippy` would go through
    // burn all over again for each target.
    let clippy = require(&["clippy-driver"], "run `rustup component add clippy`")?;
    shell.set_var("RUSTC_WORKSPACE_WRAPPER", clippy);
    shell.set_var("CLIPPY_ARGS", "-Dwarnings__CLIPPY_HACKERY__");
    let slow = all.then_some("--include-ignored");
    cmd!(shell, "cargo test --release {NATIVE...} -- {slow...}").run()?;
    build::package(workspace, Module::value_variants())?;
    wheel::install(workspace, &python, "release")?;
    wheel::test(workspace, &python, all)?;
    let trainer = workspace.program("release/trainer");
    demo::whole(workspace, &trainer)?;
    manual::build(workspace, &trainer)?;
    shell.set_var("SHOWTELL_MDBOOK", setup::mdbook(workspace)?);
    shell.set_var("SHOWTELL_TARGET", target);
    let slow = all.then_some("--project=slow");
    Ok(cmd!(shell, "{npm} --prefix www test -- {slow...}")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .run()?)
}
