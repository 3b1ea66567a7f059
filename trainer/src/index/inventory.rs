//! Sphinx's `objects.inv`. It decides which of a Python library's names are public, and has their pages.

use std::{
    collections::{HashMap, HashSet},
    fs,
    io::Read,
    path::Path,
    sync::LazyLock,
};

use anyhow::{Context, ensure};
use flate2::read::ZlibDecoder;
use itertools::Itertools;
use regex::Regex;

use super::{
    harvest::{Found, Harvest},
    prose::regex,
};

pub const FILE: &str = "objects.inv";
/// Python's own is 1.3 MB.
const MAX_BYTES: u64 = 256 << 20;
const HEADER_LINES: usize = 4;

/// `name role priority page title`. A name may hold spaces, as the term "list comprehension" does.
static LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+?)\s+(\S+:\S+)\s+(-?\d+)\s(\S*)\s"));

pub struct Inventory {
    pub project: String,
    /// For each name its page, and whether it is only kept so that old links work.
    pages: HashMap<String, (String, bool)>,
}

impl Inventory {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&fs::read(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        ensure!(
            bytes.starts_with(b"# Sphinx inventory version 2"),
            "it is not a Sphinx inventory of version 2"
        );
        let mut lines = bytes.splitn(HEADER_LINES + 1, |&byte| byte == b'\n');
        let project = String::from_utf8_lossy(lines.nth(1).unwrap_or_default());
        let (body, mut text) = (lines.last().unwrap_or_default(), String::new());
        ZlibDecoder::new(body)
            .take(MAX_BYTES)
            .read_to_string(&mut text)
            .context("it is damaged")?;
        let page = |line: &str| {
            let (_, [name, role, priority, page]) = LINE.captures(line)?.extract();
            let page = page.strip_suffix('$').map_or(page.into(), |start| format!("{start}{name}"));
            let is_call = !role.starts_with("std:") && role != "py:module";
            is_call.then(|| (name.to_owned(), (page, priority == "-1")))
        };
        Ok(Self {
            project: project.trim_start_matches("# Project:").trim().to_lowercase(),
            pages: text.lines().filter_map(page).collect(),
        })
    }

    pub fn page(&self, name: &str) -> Option<&String> {
        self.pages.get(name).map(|(page, _)| page)
    }

    /// The ids under which a definition is documented.
    fn names<'f>(&self, found: &'f Found) -> Vec<&'f String> {
        let is_listed = |name: &&String| self.pages.contains_key(*name);
        let own = found.aliases.iter().filter(is_listed).min_by_key(|&name| self.pages[name].1);
        own.into_iter().chain(found.inherited_as.iter().filter(is_listed)).collect()
    }

    /// Keeps the Python entries that it lists, under the names that it has for them. An API of which
    /// it lists nothing is another project's, and stays as it is.
    pub fn publish(&self, harvest: &mut Harvest) {
        let listed = harvest.found.iter().filter(|found| !self.names(found).is_empty());
        let apis: HashSet<_> = listed.map(|found| found.entry.api.clone()).collect();
        let mut kept = Vec::new();
        for found in std::mem::take(&mut harvest.found) {
            if found.aliases.is_empty() || !apis.contains(&found.entry.api) {
                kept.push(found);
                continue;
            }
            let names = self.names(&found).into_iter().cloned().collect_vec();
            if names.is_empty() && !found.is_internal {
                harvest.skip("names that the inventory does not have", &found.entry.id);
            }
            for name in names {
                let mut own =
                    Found { is_internal: false, inherited_as: Vec::new(), ..found.clone() };
                own.rename(&name);
                kept.push(own);
            }
        }
        harvest.replace(kept);
    }
}
