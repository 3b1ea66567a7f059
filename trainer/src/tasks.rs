//! Reads by-example tasks: a folder in the PROSE layout, or JSON Lines.

use std::{fs, path::Path};

use anyhow::Context;
use serde::{Deserialize, de::DeserializeOwned};
use showtell::fill::Example;

use crate::files::text;

#[derive(Deserialize)]
pub struct Task {
    pub id: String,
    pub rows: Vec<Example>,
    #[serde(default)]
    pub tags: Vec<String>,
    /// How many rows are examples under the protocol `given`.
    pub examples: Option<usize>,
    family: Option<String>,
}

impl Task {
    /// Tasks of one family are alike, so cross-validation holds them out together. If a task names
    /// none, it is its id without the number at the end.
    pub fn family(&self) -> &str {
        self.family.as_deref().unwrap_or(self.id.trim_end_matches(|c: char| !c.is_alphabetic()))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Spec {
    examples: Vec<SpecRow>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct SpecRow {
    input: Vec<Option<String>>,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Meta {
    features: Vec<String>,
}

fn json<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    serde_json::from_str(&text(path)?).with_context(|| path.display().to_string())
}

fn prose(folder: &Path) -> anyhow::Result<Task> {
    let row = |row: SpecRow| {
        Example::new(
            row.input.into_iter().map(Option::unwrap_or_default),
            row.output.unwrap_or_default(),
        )
    };
    Ok(Task {
        id: folder.file_name().unwrap_or_default().display().to_string(),
        rows: json::<Spec>(&folder.join("spec.json"))?.examples.into_iter().map(row).collect(),
        tags: json::<Meta>(&folder.join("meta.json"))?.features,
        examples: None,
        family: None,
    })
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Task>> {
    if !path.is_dir() {
        let text = text(path)?;
        let tasks = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
        return tasks.with_context(|| path.display().to_string());
    }
    let mut folders =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    folders.sort();
    folders
        .iter()
        .filter(|folder| folder.join("spec.json").is_file())
        .map(|folder| prose(folder))
        .collect()
}
