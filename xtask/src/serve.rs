//! Serves the playground as soon as Fill works, and makes the rest while it runs.

use std::process::Command;

use anyhow::ensure;
use xshell::cmd;

use crate::{
    Workspace, build, demo, setup,
    wasm::{self, Module},
};

/// Something that the page can start without.
#[derive(Clone, Copy)]
enum Part {
    Module(Module),
    DemoPack,
    DemoDecoder,
}

/// The quickest come first.
const LATER: [Part; 6] = [
    Part::Module(Module::Tables),
    Part::Module(Module::Find),
    Part::DemoPack,
    Part::Module(Module::Cpu),
    Part::Module(Module::Webgpu),
    Part::DemoDecoder,
];

impl Part {
    /// As the page knows it.
    fn name(self) -> &'static str {
        match self {
            Self::Module(module) => module.name(),
            Self::DemoPack => "demo",
            Self::DemoDecoder => "decoder",
        }
    }

    fn make(self, workspace: &Workspace, encoder: bool) -> anyhow::Result<()> {
        match self {
            Self::Module(module) => module.build(workspace),
            Self::DemoPack => demo::pack(workspace, &build::light_trainer(workspace, "")?),
            Self::DemoDecoder if demo::has_networks(workspace, encoder) => Ok(()),
            Self::DemoDecoder => {
                demo::networks(workspace, &build::light_trainer(workspace, "train")?, encoder)
            }
        }
    }
}

pub fn run(workspace: &Workspace, port: u16, encoder: bool) -> anyhow::Result<()> {
    let (npm, shell, port) = (setup::node(workspace)?, &workspace.shell, port.to_string());
    let names = LATER.map(Part::name);
    Module::Fill.build(workspace)?;
    wasm::copy_weights(workspace)?;
    wasm::announce(workspace, &names)?;
    let mut server = Command::from(cmd!(
        shell,
        "{npm} --prefix www run dev -- --port {port} --strictPort --clearScreen false"
    ))
    .spawn()?;
    eprintln!(
        "Fill works now, at http://localhost:{port}. The page will pick up the rest as it is made."
    );

    for (at, part) in LATER.into_iter().enumerate() {
        ensure!(server.try_wait()?.is_none(), "the server stopped");
        // The compiler's output has long since pushed the address out of sight.
        match part.make(workspace, encoder) {
            Ok(()) => eprintln!("`{}` is ready, at http://localhost:{port}.", part.name()),
            Err(error) => eprintln!("The page goes on without `{}`: {error:#}", part.name()),
        }
        wasm::announce(workspace, &names[at + 1..])?;
    }
    eprintln!("There is nothing more to make.");
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}
