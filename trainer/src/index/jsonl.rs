//! Entries as JSON Lines.

use std::path::Path;

use anyhow::{anyhow, bail};
use serde_json::Value;
use showtell::find::Entry;

/// Each entry with its `file:line`. Those that name no API get `api`.
pub fn read(path: &Path, text: &str, api: Option<&str>) -> anyhow::Result<Vec<(String, Entry)>> {
    let mut entries = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let place = format!("{}:{}", path.display(), index + 1);
        let entry = parse(line, api).map_err(|error| anyhow!("{place}: {error}"))?;
        entries.push((place, entry));
    }
    Ok(entries)
}

fn parse(line: &str, api: Option<&str>) -> anyhow::Result<Entry> {
    // The parser's own message would say "line 1" of every line.
    let mut value: Value = serde_json::from_str(line)
        .map_err(|error| anyhow!("invalid JSON at column {}", error.column()))?;
    if !value.is_object() {
        bail!("an entry must be a JSON object");
    }
    if let Some(api) = api
        && value["api"].is_null()
    {
        value["api"] = Value::from(api);
    }
    Ok(serde_json::from_value(value)?)
}
