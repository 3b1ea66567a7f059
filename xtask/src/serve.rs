//! Serves the playground early, and compiles the networks while it runs.

use std::process::Command;

use anyhow::ensure;
use xshell::cmd;

use crate::{
    Workspace,
    build::{self, Module},
    demo, setup,
};

pub fn run(workspace: &Workspace, port: u16, encoder: bool) -> anyhow::Result<()> {
    let (npm, shell, port) = (setup::node(workspace)?, &workspace.shell, port.to_string());
    Module::LIGHT.into_iter().try_for_each(|module| module.build(workspace, &Module::NETWORKS))?;
    let entries = demo::pack(workspace, &build::light_trainer(workspace)?)?;
    let mut server = Command::from(cmd!(
        shell,
        "{npm} --prefix www run dev -- --port {port} --clearScreen false"
    ))
    .spawn()?;

    eprintln!(
        "Fill and Find work now. The networks are compiling, and the page will pick them up."
    );
    let build = |module: Module| module.build(workspace, &Module::NETWORKS);
    let networks = Module::NETWORKS.into_iter().try_for_each(build);
    match networks.and_then(|()| demo::networks(workspace, &entries, encoder)) {
        Ok(()) => eprintln!("The networks are ready."),
        Err(error) => {
            eprintln!("The page goes on without a network, as its build failed: {error:#}")
        }
    }
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}
