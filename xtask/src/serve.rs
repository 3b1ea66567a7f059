//! Serves the playground as soon as Fill works, and makes the rest while it runs.

use std::{net::TcpListener, process::Command};

use anyhow::{Context, ensure};
use serde_json::json;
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
            Self::DemoPack => demo::pack(workspace, &build::indexing_trainer(workspace)?),
            Self::DemoDecoder if demo::has_networks(workspace, encoder) => Ok(()),
            Self::DemoDecoder => {
                demo::networks(workspace, &build::cpu_trainer(workspace)?, encoder)
            }
        }
    }
}

pub fn run(workspace: &Workspace, port: u16, encoder: bool) -> anyhow::Result<()> {
    // Better now than after minutes of compiling.
    TcpListener::bind(("localhost", port))
        .with_context(|| format!("port {port} cannot be used: choose another with --port"))?;
    let (npm, shell, port) = (setup::node(workspace)?, &workspace.shell, port.to_string());
    wasm::build_all(workspace, &[Module::Fill])?;

    let pending = workspace.target.join(format!("pending-{port}.json"));
    let announce = |parts: &[Part]| {
        let names: Vec<_> = parts.iter().map(|part| part.name()).collect();
        workspace.replace(&pending, json!(names).to_string())
    };
    announce(&LATER)?;
    let vite = cmd!(shell, "{npm} --prefix www run dev -- --port {port} --strictPort");
    let mut server = Command::from(vite.env("SHOWTELL_PENDING", &pending)).spawn()?;
    let address = format!("http://localhost:{port}");
    eprintln!("Fill works now, at {address}. The page will pick up the rest as it is made.");

    for (at, part) in LATER.into_iter().enumerate() {
        ensure!(server.try_wait()?.is_none(), "the server stopped");
        // The address is said again, as the compiler's output pushes it out of sight.
        match part.make(workspace, encoder) {
            Ok(()) => eprintln!("`{}` is ready, at {address}.", part.name()),
            Err(error) => eprintln!("The page goes on without `{}`: {error:#}", part.name()),
        }
        announce(&LATER[at + 1..])?;
    }
    eprintln!("There is nothing more to make.");
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}
