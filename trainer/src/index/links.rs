//! Links each entry to its page.

use std::path::PathBuf;

use anyhow::ensure;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    harvest::{Found, Harvest, some_of},
    inventory::Inventory,
};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');
const FIELDS: [&str; 4] = ["{id}", "{owner}", "{name}", "{slug}"];

#[derive(clap::Args)]
#[group(id = "links")]
#[command(next_help_heading = "Links")]
pub struct Options {
    /// Sphinx's objects.inv, which says what is public and has each entry's page [default: a site's own]
    #[arg(long, value_name = "FILE")]
    inventory: Option<PathBuf>,
    /// Where the documentation starts; without it, links are relative to that place. Or a template
    /// with {id}, {owner}, {name} or {slug} (the name in lower case), for entries that have no link
    #[arg(long)]
    url: Option<String>,
    /// Fail, and write nothing, if any entry has no link
    #[arg(long)]
    require_links: bool,
}

pub struct Links {
    pub inventory: Option<Inventory>,
    url: Option<String>,
    are_required: bool,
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
        Ok(Links {
            inventory: self.inventory.as_deref().map(Inventory::read).transpose()?,
            url: self.url.clone(),
            are_required: self.require_links,
        })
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
    pub fn add_listed_pages(&self, harvest: &mut Harvest) {
        for Found { entry, .. } in &mut harvest.found {
            if let Some(inventory) = self.inventory.as_ref().filter(|_| entry.url.is_none()) {
                entry.url = inventory.page(&entry.id).cloned();
            }
        }
    }

    pub fn apply(&self, harvest: &mut Harvest) {
        let mut unlisted = Vec::new();
        for Found { entry, .. } in &mut harvest.found {
            match (&self.url, &mut entry.url) {
                (Some(template), own) if template.contains('{') => {
                    own.get_or_insert_with(|| fill(template, &entry.id));
                }
                (Some(base), Some(page)) if !page.contains("://") && !page.starts_with('/') => {
                    *page = format!("{}/{page}", base.trim_end_matches('/'));
                }
                (None, None) if self.inventory.is_none() => {}
                (_, None) => unlisted.push(entry.id.clone()),
                _ => {}
            }
        }
        unlisted
            .into_iter()
            .for_each(|id| harvest.skip("the links of entries that have no known page", id));
    }

    pub fn check(&self, harvest: &Harvest, verbose: bool) -> anyhow::Result<()> {
        let entries = harvest.found.iter().map(|found| &found.entry);
        let unlinked =
            entries.filter(|entry| entry.url.is_none()).map(|entry| &entry.id).collect_vec();
        ensure!(
            !self.are_required || unlinked.is_empty(),
            "--require-links is set, and these have no link: {}. Document them, or leave them out with --exclude",
            some_of(unlinked.iter(), verbose)
        );
        Ok(())
    }
}
