//! Links each entry to its page.

use std::{
    collections::HashMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use flate2::read::ZlibDecoder;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::harvest::{Found, Harvest};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');
const FIELDS: [&str; 4] = ["{id}", "{owner}", "{name}", "{slug}"];
/// Python's own is 1.3 MB.
const MAX_INVENTORY: u64 = 256 << 20;

#[derive(clap::Args)]
#[group(id = "links")]
#[command(next_help_heading = "Links")]
pub struct Options {
    /// Sphinx's objects.inv, which knows each entry's page
    #[arg(long, value_name = "FILE")]
    inventory: Option<PathBuf>,
    /// Where the documentation starts; without it, links are relative to that place. Or a template
    /// with {id}, {owner}, {name} or {slug} (the name in lower case), for entries that have no link
    #[arg(long)]
    url: Option<String>,
}

pub struct Links {
    pages: Option<HashMap<String, String>>,
    url: Option<String>,
}

/// After four lines of header come compressed lines of `name role priority page title`.
fn inventory(path: &Path) -> anyhow::Result<HashMap<String, String>> {
    let (bytes, mut text) = (fs::read(path)?, String::new());
    ensure!(
        bytes.starts_with(b"# Sphinx inventory version 2"),
        "it is not a Sphinx inventory of version 2"
    );
    let body = bytes.splitn(5, |&byte| byte == b'\n').nth(4).unwrap_or_default();
    ZlibDecoder::new(body)
        .take(MAX_INVENTORY)
        .read_to_string(&mut text)
        .context("it is damaged")?;
    let page = |line: &str| {
        let (name, role, _, page) = line.split(' ').next_tuple()?;
        let page = page.strip_suffix('$').map_or(page.into(), |start| format!("{start}{name}"));
        (!role.starts_with("std:") && role != "py:module").then(|| (name.to_owned(), page))
    };
    Ok(text.lines().filter_map(page).collect())
}

impl Options {
    pub fn open(&self) -> anyhow::Result<Links> {
        let rest = FIELDS
            .iter()
            .fold(self.url.clone().unwrap_or_default(), |url, field| url.replace(field, ""));
        ensure!(
            !rest.contains(['{', '}']),
            "a template for --url may hold only {}",
            FIELDS.join(", ")
        );
        let pages = self
            .inventory
            .as_deref()
            .map(|path| inventory(path).with_context(|| format!("cannot read {}", path.display())));
        Ok(Links { pages: pages.transpose()?, url: self.url.clone() })
    }
}

fn fill(template: &str, id: &str) -> String {
    let (owner, name) = id.rsplit_once(['.', ':', '/']).unwrap_or(("", id));
    let owner = owner.trim_end_matches(':').trim_end_matches(".prototype");
    let values = [id, owner, name, &name.to_lowercase()];
    FIELDS.iter().zip(values).fold(template.into(), |url, (field, value)| {
        url.replace(field, &utf8_percent_encode(value, RESERVED).to_string())
    })
}

impl Links {
    pub fn apply(&self, harvest: &mut Harvest) {
        let mut unlisted = Vec::new();
        for Found { entry, aliases, .. } in &mut harvest.found {
            if let Some(pages) = self.pages.as_ref().filter(|_| entry.url.is_none()) {
                entry.url = [&entry.id]
                    .into_iter()
                    .chain(&*aliases)
                    .find_map(|name| pages.get(name))
                    .cloned();
            }
            match (&self.url, &mut entry.url) {
                (Some(template), own) if template.contains('{') => {
                    own.get_or_insert_with(|| fill(template, &entry.id));
                }
                (Some(base), Some(page)) if !page.contains("://") && !page.starts_with('/') => {
                    *page = format!("{}/{page}", base.trim_end_matches('/'));
                }
                (None, None) if self.pages.is_none() => {}
                (_, None) => unlisted.push(entry.id.clone()),
                _ => {}
            }
        }
        unlisted
            .into_iter()
            .for_each(|id| harvest.skip("the links of entries that have no known page", id));
    }
}
