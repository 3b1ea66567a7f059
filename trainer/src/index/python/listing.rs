//! Which definitions become entries, and under what names.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::names::{Binding, Class, Definition, Package, Target, is_private};
use crate::index::{harvest::Harvest, prose::Doc};

/// The shortest of its public names is its id.
pub fn add(
    harvest: &mut Harvest,
    api: &str,
    mut names: Vec<String>,
    parameters: Option<&str>,
    doc: Doc,
) {
    names.sort_by_key(|name| (name.matches('.').count(), name.len()));
    let Some(id) = names.first().cloned() else { return };
    let signature = parameters.map_or(id.clone(), |parameters| format!("{id}({parameters})"));
    harvest.add(api, id, signature, doc).aliases.extend(names);
}

struct Listing<'p> {
    package: &'p Package,
    api: &'p str,
    /// The definitions that have a public name.
    public: HashSet<usize>,
}

impl<'p> Listing<'p> {
    /// A class and then its bases within the package, nearest first.
    fn lineage(&self, first: usize) -> Vec<(usize, &'p Class)> {
        let (mut all, mut pending) = (Vec::new(), vec![first]);
        while let Some(at) = pending.pop() {
            let Definition { module, class: Some(class), .. } = &self.package.definitions[at]
            else {
                continue;
            };
            if all.iter().all(|&(own, _)| own != at) {
                all.push((at, class));
                pending.extend(class.bases.iter().rev().filter_map(|base| {
                    match self.package.resolve(module, base) {
                        Some(Target::Definition(base)) => Some(base),
                        _ => None,
                    }
                }));
            }
        }
        all
    }

    fn member(&self, class: &'p Class, name: &str) -> Option<(usize, &'p Definition)> {
        let direct = |binding: &Binding| match binding {
            Binding::Definition(at) => Some((*at, &self.package.definitions[*at])),
            _ => None,
        };
        class.members.get(name)?.iter().find_map(|binding| match binding {
            Binding::Alias(other) => class.members.get(other)?.iter().find_map(direct),
            _ => direct(binding),
        })
    }

    /// `inherited` is the text of what it overrides.
    fn entry(&self, at: usize, names: Vec<String>, inherited: &str, harvest: &mut Harvest) {
        let (definition, lineage) = (&self.package.definitions[at], self.lineage(at));
        let versions = |name: &str| {
            lineage.iter().filter_map(|(_, class)| self.member(class, name)).collect_vec()
        };
        let constructor =
            ["__init__", "__new__"].iter().find_map(|name| versions(name).first().map(|own| own.1));
        let fields = definition.class.as_ref().map(|class| &class.fields);
        let parameters = constructor
            .unwrap_or(definition)
            .parameters
            .as_ref()
            .or(fields)
            .map(|all| all.join(", "));
        let texts = [&definition.doc[..], constructor.map_or("", |own| &own.doc), inherited];
        let doc =
            Doc::docstring(texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default());
        add(harvest, self.api, names.clone(), parameters.as_deref(), doc);

        // What a public base gives is listed under that base.
        let is_listed = |&&(own, _): &&(usize, &Class)| own == at || !self.public.contains(&own);
        let members = lineage.iter().filter(is_listed).flat_map(|(_, class)| class.members.keys());
        for name in members.unique().filter(|name| !is_private(name)) {
            let versions = versions(name);
            let text = versions.iter().map(|(_, own)| &own.doc[..]).find(|text| !text.is_empty());
            if text.is_none() && !lineage[0].1.members.contains_key(name) {
                harvest.skip("inherited members without text", format!("{}.{name}", names[0]));
                continue;
            }
            // A class is defined after all that it holds; one that inherits itself as a member is not.
            if let Some(&(member, _)) =
                versions.first().filter(|own| own.1.class.is_none() || own.0 < at)
            {
                let names = names.iter().map(|owner| format!("{owner}.{name}")).collect();
                self.entry(member, names, text.unwrap_or_default(), harvest);
            }
        }
    }
}

pub fn list(package: &Package, root: &str, harvest: &mut Harvest) {
    let mut names = BTreeMap::<(usize, &str), Vec<String>>::new();
    for module in package.modules.keys() {
        if is_private(module[root.len()..].trim_start_matches('.')) {
            harvest.skip("private modules, but for what public ones take from them", module);
            continue;
        }
        for name in package.exports(module).into_iter().filter(|name| !name.starts_with("__")) {
            let full = format!("{module}.{name}");
            match package.resolve(module, name) {
                Some(Target::Definition(at)) => names.entry((at, name)).or_default().push(full),
                Some(Target::Module(_)) => {}
                Some(Target::Value) => {
                    harvest.skip("values (--import lists those that can be called)", full)
                }
                None => harvest.skip("names from other packages or from compiled code", full),
            }
        }
    }
    let public: HashSet<usize> = names.keys().map(|&(at, _)| at).collect();
    for (module, own) in package.modules.iter().filter(|(module, _)| !is_private(module)) {
        let is_unlisted =
            |binding: &Binding| matches!(binding, Binding::Definition(at) if !public.contains(at));
        for (name, _) in
            own.scope.iter().filter(|(name, all)| !is_private(name) && all.iter().all(is_unlisted))
        {
            harvest.skip("names that __all__ leaves out", format!("{module}.{name}"));
        }
    }
    let listing = Listing { package, api: root.split('.').next().unwrap_or(root), public };
    names.into_iter().for_each(|((at, _), names)| listing.entry(at, names, "", harvest));
}
