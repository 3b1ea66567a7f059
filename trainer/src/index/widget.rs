//! The widget's files, which are the npm package's, and the tag that loads them.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use crate::files::text;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SCRIPT: &str = "showtell.js";
const LIGHT: [&str; 6] =
    [SCRIPT, "worker.js", "find.js", "find.wasm.gz", "fill.js", "fill.wasm.gz"];
const NETWORKS: [&str; 6] =
    ["cpu.js", "cpu.wasm.gz", "webgpu.js", "webgpu.wasm.gz", "fill.weights", "induction.weights"];
/// Empty unless `SHOWTELL_WIDGET` named the package's `dist` when this was compiled.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/widget.rs"));
const UNSAFE_IN_TAG: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'&').add(b'#').add(b'?');

#[derive(clap::Args)]
#[group(id = "widgets")]
#[command(next_help_heading = "Widget")]
pub struct Options {
    /// Add the files of a search box for a documentation site, and print the HTML to paste
    #[arg(long)]
    pub widget: bool,
    /// The folder's address, for that HTML [default: its name, which suits a page beside it]
    #[arg(long, value_name = "URL", requires = "widget")]
    widget_url: Option<String>,
    /// Take the files from this copy of the npm package [default: the built-in ones, or else node_modules/showtell]
    #[arg(long, value_name = "DIR", requires = "widget")]
    widget_from: Option<PathBuf>,
    /// Add the networks' code and Fill's weights, as --neural and --encoder also do
    #[arg(long, requires = "widget")]
    widget_networks: bool,
}

pub struct Widget {
    /// One without bytes is not needed.
    pub files: Vec<(&'static str, Option<Vec<u8>>)>,
    url: String,
    uses_networks: bool,
}

fn installed() -> anyhow::Result<PathBuf> {
    let here = env::current_dir()?;
    let mut places = here.ancestors().map(|folder| folder.join("node_modules/showtell"));
    places.find(|place| place.exists()).with_context(|| {
        format!(
            "this trainer was built without the widget's files, which that of a release has built in. \
             Run `npm install ./showtell-{VERSION}.tgz` here, with that file from the release. Or name \
             a copy of the package with --widget-from, such as pkg/ after `cargo xtask package`"
        )
    })
}

fn check_version(package: &Path) -> anyhow::Result<()> {
    let manifest: Value = text(&package.join("package.json"))
        .and_then(|text| Ok(serde_json::from_str(&text)?))
        .with_context(|| format!("{} is not the npm package showtell", package.display()))?;
    ensure!(
        manifest["name"] == "showtell" && manifest["version"] == VERSION,
        "{} holds {} {}, and this trainer needs showtell {VERSION}: run `npm install ./showtell-{VERSION}.tgz`, with that file from the release",
        package.display(),
        manifest["name"],
        manifest["version"]
    );
    Ok(())
}

impl Options {
    /// Before the indexing, which may take long.
    pub fn open(&self, output: &Path, uses_networks: bool) -> anyhow::Result<Option<Widget>> {
        if !self.widget {
            return Ok(None);
        }
        let has = |name: &&str| output.join(name).exists();
        if let Some(name) = LIGHT.into_iter().chain(NETWORKS).find(has).filter(|_| !has(&SCRIPT)) {
            bail!(
                "{} has a {name} of its own, which would be lost: give the widget a folder to itself",
                output.display()
            );
        }
        let package = match &self.widget_from {
            None if BUILT_IN.is_empty() => Some(installed()?),
            named => named.clone(),
        };
        package.as_deref().map(check_version).transpose()?;
        let read = |name: &str| {
            let bytes = match &package {
                Some(package) => fs::read(package.join("dist").join(name)).ok(),
                None => BUILT_IN.iter().find(|file| file.0 == name).map(|file| file.1.into()),
            };
            bytes.with_context(|| format!("the widget lacks dist/{name}: install its package again, or run `cargo xtask package`"))
        };
        let mut files = Vec::new();
        for name in LIGHT.into_iter().chain(NETWORKS) {
            let is_needed = uses_networks || self.widget_networks || LIGHT.contains(&name);
            files.push((name, is_needed.then(|| read(name)).transpose()?));
        }
        let name = output.file_name().map_or(".".into(), |name| name.to_string_lossy());
        let url = self.widget_url.as_deref().unwrap_or(&name).trim_end_matches('/');
        let url = utf8_percent_encode(url, UNSAFE_IN_TAG).to_string();
        Ok(Some(Widget { files, url, uses_networks }))
    }
}

impl Widget {
    pub fn print_tag(&self) {
        let (url, networks) = (&self.url, if self.uses_networks { " networks" } else { "" });
        eprintln!(
            "Paste this into a page from which `{url}/` leads to that folder; --widget-url changes the address. \
             Links start from the folder above it, unless the attribute `base` names another:"
        );
        println!("<script src=\"{url}/{SCRIPT}\" defer></script>");
        println!("<showtell-find pack=\"{url}/\"{networks}></showtell-find>");
    }
}
