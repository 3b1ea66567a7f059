//! The manual as a site, with a search box that is made from its pages.

use std::path::Path;

use xshell::cmd;

use crate::{Workspace, setup};

pub fn build(workspace: &Workspace, trainer: &Path) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    let (mdbook, site) = (setup::mdbook(workspace)?, target.join("manual"));
    cmd!(shell, "{mdbook} build --dest-dir {site}").run()?;
    cmd!(shell, "{trainer} index {site} --api manual -o {site}/showtell --require-links --widget --widget-from pkg")
        .ignore_stdout()
        .run()?;
    Ok(())
}
