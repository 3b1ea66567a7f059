//! `--exclude`: entries that are left out by their id or their page.

use itertools::Itertools;
use regex::Regex;

use super::harvest::Harvest;

/// `*` stands for any text. A pattern also covers all that lies inside what it names.
pub fn pattern(text: &str) -> Result<Regex, regex::Error> {
    let whole = text.trim_end_matches('/').split('*').map(regex::escape).join(".*");
    Regex::new(&format!("^{whole}($|[.:/#])"))
}

pub fn apply(patterns: &[Regex], harvest: &mut Harvest) {
    let mut found = std::mem::take(&mut harvest.found);
    for (number, pattern) in (1..).zip(patterns) {
        let before = found.len();
        found.retain(|own| {
            let is_named =
                [&own.entry.id].into_iter().chain(&own.entry.url).any(|own| pattern.is_match(own));
            if is_named {
                harvest.skip("what --exclude names", &own.entry.id);
            }
            !is_named
        });
        if found.len() == before {
            eprintln!("warning: pattern {number} of --exclude names no entry");
        }
    }
    harvest.replace(found);
}
