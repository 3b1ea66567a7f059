//! Which declarations become entries, and under what names.
//!
//! Types exist for the compiler, so many have no counterpart at run time, or repeat one another.
//! Listing starts from the values, and takes other types only if they add methods of their own.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::declarations::{Declarations, Kind, Member};
use crate::index::{
    harvest::{Found, Harvest},
    prose::Doc,
};

/// Classes form a family if at least this many have the same members, and at least that many.
const FAMILY_SIZE: usize = 3;
const FAMILY_MEMBERS: usize = 10;

pub fn list(declarations: &Declarations, api: &str, harvest: &mut Harvest) {
    let mut owners = values(declarations, harvest);
    let interfaces = interfaces(declarations, &owners, harvest);
    owners.extend(interfaces);
    fold_families(&mut owners, harvest);
    for owner in &owners {
        let subpath = declarations.modules.subpath(&owner.name).cloned().unwrap_or_default();
        for (slot, overloads) in &owner.slots {
            owner.entry(api, *slot, overloads, harvest).entry.context.clone_from(&subpath);
        }
    }
}

/// Where a member hangs on its owner. All overloads share one slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot<'d> {
    Itself,
    New,
    Static(&'d str),
    Instance(&'d str),
}

impl<'d> Slot<'d> {
    fn name(self) -> Option<&'d str> {
        match self {
            Self::Static(name) | Self::Instance(name) => Some(name),
            Self::Itself | Self::New => None,
        }
    }
}

/// A function, an object, a class or an interface, with all that is listed under its name.
#[derive(Default)]
struct Owner<'d> {
    /// As users know it.
    name: String,
    /// Describes its constructor, if that has no text of its own.
    doc: Option<&'d Doc>,
    /// The shapes that its members came from.
    shapes: BTreeSet<&'d str>,
    slots: BTreeMap<Slot<'d>, Vec<&'d Member>>,
}

impl<'d> Owner<'d> {
    fn add(&mut self, slot: Slot<'d>, member: &'d Member) {
        self.slots.entry(slot).or_default().push(member);
    }

    /// Takes the members of a shape and of its bases, but for bases that are `listed` elsewhere.
    fn adopt(
        &mut self,
        declarations: &'d Declarations,
        shape: &'d str,
        listed: &BTreeSet<&str>,
        as_instance: bool,
    ) {
        let mut pending = vec![shape];
        while let Some(name) = pending.pop() {
            if !self.shapes.insert(name) {
                continue;
            }
            let shape = &declarations.shapes[name];
            for member in shape.members() {
                let slot = match (member.kind, as_instance) {
                    (Kind::Call | Kind::Construct, true) => continue,
                    (Kind::Call, false) => Slot::Itself,
                    (Kind::Construct, false) => Slot::New,
                    (_, true) => Slot::Instance(&member.name),
                    (_, false) => Slot::Static(&member.name),
                };
                self.add(slot, member);
            }
            let bases = shape.bases.iter().filter_map(|base| declarations.resolve(base));
            pending.extend(bases.filter(|base| !listed.contains(*base)));
        }
    }

    /// The slots that have a name of their own, with their summaries.
    fn members(&self) -> Vec<(Slot<'d>, &'d str)> {
        let named = self.slots.iter().filter(|(slot, _)| slot.name().is_some());
        named.map(|(&slot, overloads)| (slot, summary(overloads))).collect()
    }

    fn entry<'h>(
        &self,
        api: &str,
        slot: Slot,
        overloads: &[&Member],
        harvest: &'h mut Harvest,
    ) -> &'h mut Found {
        let id = match slot {
            Slot::Itself => self.name.clone(),
            Slot::New => format!("new {}", self.name),
            Slot::Static(name) => format!("{}.{name}", self.name),
            Slot::Instance(name) => format!("{}.prototype.{name}", self.name),
        };
        // The first of the overloads that take the most parameters.
        let calls = overloads.iter().filter(|member| member.kind != Kind::Property);
        let signature = match calls.rev().max_by_key(|member| member.parameters.len()) {
            Some(fullest) => format!("{id}({})", fullest.parameters.join(", ")),
            None => id.clone(),
        };
        let mut summary = summary(overloads);
        if let Some(doc) = self.doc.filter(|_| summary.is_empty() && slot.name().is_none()) {
            summary = &doc.summary;
        }
        let docs = overloads.iter().map(|member| &member.doc);
        let texts: BTreeSet<&String> =
            docs.clone().flat_map(|doc| doc.phrases.iter().chain([&doc.summary])).collect();
        let phrases = texts
            .into_iter()
            .filter(|text| !text.is_empty() && *text != summary)
            .cloned()
            .collect();
        // One overload may be deprecated while the call is not.
        let notes: Option<Vec<_>> = docs.clone().map(|doc| doc.deprecation.clone()).collect();
        let docs = docs.chain(self.doc.filter(|_| slot.name().is_none()));
        let doc = Doc {
            summary: summary.into(),
            phrases,
            body: docs.clone().flat_map(|doc| &doc.body).unique().cloned().collect(),
            code: docs.flat_map(|doc| &doc.code).cloned().collect(),
            deprecation: notes.map(|notes| notes.join(" ")),
        };
        harvest.add(api, id, signature, doc)
    }
}

fn summary<'d>(overloads: &[&'d Member]) -> &'d str {
    let mut summaries = overloads.iter().map(|&member| member.doc.summary.as_str());
    summaries.find(|summary| !summary.is_empty()).unwrap_or("")
}

/// The functions, objects and classes that exist at run time.
fn values<'d>(declarations: &'d Declarations, harvest: &mut Harvest) -> Vec<Owner<'d>> {
    let mut values = Vec::new();
    for value in &declarations.values {
        match declarations.modules.public(&value.name) {
            Some(public) => values.push((value, public)),
            None => harvest.skip(
                "declarations that are not exported",
                value.name.split_once('.').map_or("", |own| own.1),
            ),
        }
    }
    let names: BTreeSet<&str> = values.iter().map(|it| it.0.name.as_str()).collect();
    let types = values.iter().flat_map(|it| &it.0.types);
    let mut listed = names.clone();
    listed.extend(types.filter_map(|reference| declarations.resolve(reference)));

    let mut owners: BTreeMap<&str, Owner> = BTreeMap::new();
    for (value, public) in values {
        let name = value.name.as_str();
        let owner =
            owners.entry(name).or_insert_with(|| Owner { name: public, ..Owner::default() });
        for shape in value.types.iter().filter_map(|reference| declarations.resolve(reference)) {
            // An instance of a class does not list the class's members again.
            if shape == name || !names.contains(shape) {
                owner.adopt(declarations, shape, &listed, false);
            }
        }
        let has_prototype = owner.slots.remove(&Slot::Static("prototype")).is_some();
        let is_class = has_prototype || owner.slots.contains_key(&Slot::New);
        let namesake = declarations.shapes.get(name);
        if is_class && namesake.is_some() {
            owner.adopt(declarations, name, &listed, true);
        }
        if value.kind == Kind::Method || (owner.slots.is_empty() && !is_class) {
            owner.add(Slot::Itself, value);
        }
        let docs = [owner.doc, Some(&value.doc), namesake.map(|shape| &shape.doc)];
        owner.doc = docs.into_iter().flatten().find(|doc| !doc.summary.is_empty());
    }
    owners.into_values().collect()
}

/// The types that no value names, but whose methods can be called: what a factory returns, say.
fn interfaces<'d>(
    declarations: &'d Declarations,
    values: &[Owner<'d>],
    harvest: &mut Harvest,
) -> Vec<Owner<'d>> {
    let taken: BTreeSet<&str> = values.iter().flat_map(|it| it.shapes.iter().copied()).collect();
    let public = |name: &str| declarations.modules.public(name);
    let every: BTreeSet<&str> = declarations
        .shapes
        .keys()
        .map(String::as_str)
        .filter(|name| public(name).is_some())
        .collect();
    let statics = values
        .iter()
        .flat_map(Owner::members)
        .filter(|(slot, text)| matches!(slot, Slot::Static(_)) && !text.is_empty());
    let described: BTreeSet<_> = statics.map(|(slot, _)| slot.name()).collect();
    let mut owners = Vec::new();
    for (name, shape) in &declarations.shapes {
        let Some(label) =
            public(name).filter(|_| !shape.anonymous && !taken.contains(name.as_str()))
        else {
            continue;
        };
        // A bag of options has only data and optional callbacks.
        let methods: Vec<&str> = shape
            .members()
            .filter(|member| member.kind == Kind::Method && !member.optional)
            .map(|member| member.name.as_str())
            .collect();
        // `ReadonlyArray` and `PromiseLike` only show a part of the value that they are named for.
        let is_view_of = |value: &Owner| {
            let has = |method: &&str| value.slots.keys().any(|slot| slot.name() == Some(*method));
            label.contains(&value.name) && methods.iter().all(has)
        };
        if !methods.is_empty() && !values.iter().any(is_view_of) {
            let mut owner = Owner { name: label, ..Owner::default() };
            owner.adopt(declarations, name, &every, true);
            // Chaining wrappers repeat a library's functions, and point to them for their text.
            let before = owner.slots.len();
            owner.slots.retain(|slot, overloads| {
                !summary(overloads).is_empty() || !described.contains(&slot.name())
            });
            if owner.slots.len() < before {
                harvest.skip("interfaces' bare repeats of documented functions", &owner.name);
            }
            owners.push(owner);
        }
    }
    owners
}

/// Where classes have the same members, mostly with the same text, as the typed arrays do, the
/// one with the shortest name lists them. The others keep their constructors.
fn fold_families(owners: &mut [Owner], harvest: &mut Harvest) {
    owners.sort_by_cached_key(|owner| (owner.name.len(), owner.name.clone()));
    let members: Vec<Vec<(Slot, &str)>> = owners.iter().map(Owner::members).collect();
    let mut groups: BTreeMap<Vec<Slot>, Vec<usize>> = BTreeMap::new();
    for (at, own) in members.iter().enumerate().filter(|(_, own)| own.len() >= FAMILY_MEMBERS) {
        groups.entry(own.iter().map(|&(slot, _)| slot).collect()).or_default().push(at);
    }
    for mut family in groups.into_values() {
        let head = &members[family[0]];
        family.retain(|&at| {
            let same = head.iter().zip(&members[at]).filter(|(a, b)| a == b && !a.1.is_empty());
            2 * same.count() > head.len()
        });
        if family.len() >= FAMILY_SIZE {
            for &at in &family[1..] {
                owners[at].slots.retain(|slot, _| slot.name().is_none());
                harvest
                    .skip("classes' members, which a class just like them lists", &owners[at].name);
            }
        }
    }
}
