//! Rustdoc's JSON: a crate's public items, each under its shortest path.
//!
//! It is read as plain JSON because `rustdoc-types` takes one version of the format, and the few
//! keys used here have stayed the same over many.

use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::{harvest::Harvest, prose::Doc};

pub const ADVICE: &str = "a crate is read from the JSON that this writes to target/doc: \
RUSTC_BOOTSTRAP=1 cargo rustdoc --lib -- -Z unstable-options --output-format json";
const OLDEST_VERSION: u64 = 35;

#[derive(Clone, Copy)]
struct Item<'c> {
    whole: &'c Value,
    kind: &'c str,
    inner: &'c Value,
}

impl<'c> Item<'c> {
    fn name(self) -> &'c str {
        self.whole["name"].as_str().unwrap_or_default()
    }

    fn doc(self) -> Doc {
        let deprecation = Some(&self.whole["deprecation"]).filter(|own| own.is_object());
        Doc {
            deprecation: deprecation.map(|own| own["note"].as_str().unwrap_or_default().into()),
            ..Doc::markdown(self.whole["docs"].as_str().unwrap_or_default())
        }
    }

    fn is_called_with_a_bang(self) -> bool {
        self.kind == "macro" || self.inner["kind"] == "bang"
    }

    fn signature(self, id: &str) -> String {
        let Some(inputs) = self.inner["sig"]["inputs"].as_array() else { return id.into() };
        let mut names =
            inputs.iter().filter_map(|input| input[0].as_str()).filter(|&name| name != "self");
        format!("{id}({})", names.join(", "))
    }

    /// How rustdoc names its page, or its anchor in its owner's.
    fn prefix(self, is_member: bool) -> Option<&'c str> {
        Some(match self.kind {
            "function" if !is_member => "fn",
            "function" if self.inner["has_body"] == false => "tymethod",
            "function" => "method",
            "assoc_const" => "associatedconstant",
            "type_alias" => "type",
            "proc_macro" if self.is_called_with_a_bang() => "macro",
            "proc_macro" => self.inner["kind"].as_str()?,
            "struct" | "enum" | "union" | "trait" | "macro" | "constant" | "static" | "variant"
            | "primitive" => self.kind,
            _ => return None,
        })
    }
}

/// One way to an item from the crate's root.
struct Reach<'c> {
    item: Item<'c>,
    modules: Vec<&'c str>,
    name: &'c str,
    is_reexport: bool,
}

struct Crate<'c>(&'c Value);

impl<'c> Crate<'c> {
    fn item(&self, id: &Value) -> Option<Item<'c>> {
        let whole = self.0.get(id.to_string()).filter(|item| item["crate_id"] == 0)?;
        let (kind, inner) = whole["inner"].as_object()?.iter().next()?;
        let is_public = whole["visibility"] == "public" || whole["visibility"] == "default";
        (is_public || inner["is_stripped"] == true).then_some(Item { whole, kind, inner })
    }

    fn items(&self, ids: &'c Value) -> impl Iterator<Item = Item<'c>> {
        ids.as_array().into_iter().flatten().filter_map(|id| self.item(id))
    }

    /// Breadth first, so that shorter paths come first.
    fn reach(&self, root: Item<'c>, harvest: &mut Harvest) -> Vec<Reach<'c>> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        let mut modules = VecDeque::from([(root, vec![root.name()], false)]);
        while let Some((module, path, is_reexport)) = modules.pop_front() {
            if !seen.insert((module.whole["id"].to_string(), is_reexport)) {
                continue;
            }
            for item in self.items(&module.inner["items"]) {
                let is_use = item.kind == "use";
                let name = item.inner["name"].as_str().filter(|_| is_use).unwrap_or(item.name());
                let is_reexport = is_reexport || is_use;
                match if is_use { self.item(&item.inner["id"]) } else { Some(item) } {
                    None => harvest.skip(
                        "re-exports from other crates",
                        format!("{}::{name}", path.join("::")),
                    ),
                    Some(target) if item.inner["is_glob"] == true => {
                        modules.push_front((target, path.clone(), true))
                    }
                    Some(target)
                        if target.kind == "module"
                            && (is_use || target.inner["is_stripped"] != true) =>
                    {
                        modules.push_back((target, [&path[..], &[name]].concat(), is_reexport));
                    }
                    Some(item) => {
                        all.push(Reach { item, modules: path.clone(), name, is_reexport })
                    }
                }
            }
        }
        all
    }

    /// Of a trait's implementation, only what has words of its own.
    fn members(&self, owner: Item<'c>) -> Vec<Item<'c>> {
        let mut members = ["items", "variants"]
            .iter()
            .flat_map(|key| self.items(&owner.inner[key]))
            .collect_vec();
        let blocks =
            self.items(&owner.inner["impls"]).filter(|block| block.inner["blanket_impl"].is_null());
        for block in blocks.sorted_by_key(|block| !block.inner["trait"].is_null()) {
            let is_own =
                |item: &Item| block.inner["trait"].is_null() || item.whole["docs"].is_string();
            members.extend(self.items(&block.inner["items"]).filter(is_own));
        }
        members
    }
}

pub fn read(json: &Value, harvest: &mut Harvest) -> anyhow::Result<()> {
    let version = &json["format_version"];
    ensure!(
        version.as_u64().is_some_and(|version| version >= OLDEST_VERSION),
        "this is version {version} of rustdoc's format, and versions from {OLDEST_VERSION} on are supported. Rust 1.95 writes 57; {ADVICE}",
    );
    let all = Crate(&json["index"]);
    let root = all.item(&json["root"]).with_context(|| {
        format!(
            "it has no root module that can be read: it is version {version} of rustdoc's format"
        )
    })?;
    let reaches = all.reach(root, harvest);
    // A re-export has a page only if the item has no public place of its own.
    let homes: HashMap<_, _> = reaches
        .iter()
        .filter(|reach| !reach.is_reexport)
        .map(|reach| (&reach.item.whole["id"], reach))
        .collect();
    for reach @ Reach { item, modules, name, .. } in
        reaches.iter().unique_by(|reach| (&reach.item.whole["id"], reach.name))
    {
        let Some(prefix) = item.prefix(false).filter(|&prefix| prefix != "variant" && *name != "_")
        else {
            continue;
        };
        let home = homes.get(&item.whole["id"]).unwrap_or(&reach);
        let page = format!("{}/{prefix}.{}.html", home.modules.join("/"), home.name);
        let id = format!(
            "{}::{name}{}",
            modules.join("::"),
            if item.is_called_with_a_bang() { "!" } else { "" }
        );
        let members = all.members(*item).into_iter().filter_map(|member| {
            Some((
                member,
                format!("{id}::{}", member.name()),
                format!("{page}#{}.{}", member.prefix(true)?, member.name()),
            ))
        });
        for (item, id, url) in [(*item, id.clone(), page.clone())].into_iter().chain(members) {
            harvest
                .add(root.name(), id.clone(), item.signature(&id), item.doc())
                .entry
                .url
                .get_or_insert(url);
        }
    }
    Ok(())
}
