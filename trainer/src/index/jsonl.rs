//! Entries, and phrases for entries, as JSON Lines.

use std::path::Path;

use anyhow::{anyhow, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::harvest::{Found, Harvest};
use crate::files::{each_json_line, json_lines};

/// A bad line is skipped, and the others are kept.
pub fn entries(path: &Path, text: &str, harvest: &mut Harvest) {
    for line in each_json_line::<Value>(path, text) {
        let found = line.and_then(|(place, mut value)| {
            if let Some(api) = harvest.api.as_deref().filter(|_| value["api"].is_null()) {
                value["api"] = api.into();
            }
            let entry =
                serde_json::from_value(value).map_err(|error| anyhow!("{place}: {error}"))?;
            Ok(Found { place, ..Found::new(entry) })
        });
        if let Some(found) = harvest.survive(found) {
            harvest.found.push(found);
        }
    }
}

#[derive(Deserialize)]
struct Phrases {
    api: Option<String>,
    id: String,
    phrases: Vec<String>,
}

pub fn phrases(path: &Path, text: &str, harvest: &mut Harvest) -> anyhow::Result<()> {
    let names = |(at, found): (usize, &Found)| {
        found
            .aliases
            .iter()
            .chain([&found.entry.id])
            .unique()
            .map(|name| (name.clone(), at))
            .collect_vec()
    };
    let by_name = harvest.found.iter().enumerate().flat_map(names).into_group_map();
    for (place, Phrases { api, id, phrases }) in json_lines(path, text)? {
        let is_meant =
            |&&at: &&usize| api.as_ref().is_none_or(|api| *api == harvest.found[at].entry.api);
        let meant = by_name.get(&id).into_iter().flatten().filter(is_meant).collect_vec();
        ensure!(!meant.is_empty(), "{place}: no entry has the id `{id}`");
        for &at in meant {
            harvest.found[at].entry.questions.extend_from_slice(&phrases);
        }
    }
    Ok(())
}
