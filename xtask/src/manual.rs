//! The manual as a site. Its search box finds whatever one of its tables explains.

use std::path::Path;

use serde_json::json;
use xshell::cmd;

use crate::{Workspace, setup};

/// An entry for each row that starts with code, linked to the heading above it.
fn entries(page: &str, text: &str) -> String {
    let (mut anchor, mut lines) = (String::new(), String::new());
    for (number, line) in text.lines().enumerate() {
        if line.starts_with("##") {
            anchor = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            anchor.retain(|c| c.is_alphanumeric() || c == '-');
        } else if line.starts_with("| `") {
            let row = line.replace('`', "");
            let mut cells = row.trim_matches('|').split(" | ").map(str::trim);
            let entry = json!({
                "api": page,
                "id": number.to_string(),
                "signature": cells.next(),
                "summary": cells.find(|cell| cell.contains(' ')),
                "url": format!("{page}.html#{anchor}"),
            });
            lines += &format!("{entry}\n");
        }
    }
    lines
}

pub fn build(workspace: &Workspace, trainer: &Path) -> anyhow::Result<()> {
    let Workspace { shell, target } = workspace;
    let (mdbook, site, file) =
        (setup::mdbook(workspace)?, target.join("manual"), target.join("manual.jsonl"));
    cmd!(shell, "{mdbook} build --dest-dir {site}").run()?;
    let mut lines = String::new();
    for page in ["fill", "language", "find", "indexing", "widgets", "javascript", "training"] {
        lines += &entries(page, &shell.read_file(format!("docs/{page}.md"))?);
    }
    shell.write_file(&file, lines)?;
    cmd!(shell, "{trainer} index {file} -o {site}/showtell --widget --widget-from pkg")
        .ignore_stdout()
        .run()?;
    Ok(())
}
