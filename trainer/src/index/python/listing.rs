//! Makes an entry of each definition that a package offers, and of each member of its classes.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{
    docstrings::Docstrings,
    names::{Binding, Definition, Package, Piece, Target, argument, callee, is_private},
    offers::{Name, Offers},
};
use crate::index::{
    harvest::{Found, Harvest},
    prose::Doc,
};

/// Classes and accessors are listed so deep within each other.
const MAX_NESTING: usize = 3;
const ABSTRACT: [&str; 2] = ["Base", "Mixin"];
const DEPRECATORS: [&str; 3] = ["deprecated", "deprecate", "deprecate_function"];

/// The first of its names is its id.
pub fn add<'h>(
    harvest: &'h mut Harvest,
    api: &str,
    names: Vec<String>,
    parameters: Option<&str>,
    doc: Doc,
) -> &'h mut Found {
    let id = names[0].clone();
    let signature = parameters.map_or(id.clone(), |parameters| format!("{id}({parameters})"));
    let found = harvest.add(api, id, signature, doc);
    found.aliases.extend(names);
    found
}

/// The names of something to list.
#[derive(Clone)]
struct Place {
    names: Vec<String>,
    is_internal: bool,
    /// The dots in its best name, if it has one that a module offers.
    depth: usize,
    nesting: usize,
}

impl Place {
    fn new(names: &[Name]) -> Self {
        let (is_internal, depth) = (names[0].is_internal, names[0].depth);
        let names = names.iter().map(|name| name.text.clone()).collect();
        Self { names, is_internal, depth, nesting: 0 }
    }

    fn member(&self, name: &str) -> Self {
        let within =
            |owners: &[String]| owners.iter().map(|owner| format!("{owner}.{name}")).collect();
        Self { names: within(&self.names), nesting: self.nesting + 1, ..*self }
    }
}

struct Listing<'p> {
    package: &'p Package,
    offers: &'p Offers<'p>,
    docstrings: Docstrings<'p>,
    api: &'p str,
    /// For a member that is listed under a base, its names in the classes that inherit it.
    inherited: HashMap<String, Vec<String>>,
}

/// What a decorator such as `@deprecated("Use g")` says.
fn deprecation(definition: &Definition) -> Option<String> {
    let call =
        definition.decorators.iter().find(|call| DEPRECATORS.contains(&&callee(call)[..]))?;
    let words =
        call[1..].iter().map(|(Piece::Text(own) | Piece::Name(own) | Piece::Keyword(own))| own);
    Some({ words }.join(" "))
}

impl Listing<'_> {
    /// The first text among a member's versions: one without takes that of the one it overrides.
    fn text(&self, versions: &[Target]) -> Option<String> {
        let text = |version: &Target| match *version {
            Target::Definition(at) => Some(self.docstrings.of_definition(at)),
            // As in `x = property(get, doc="…")`.
            Target::Value(_, call @ [Piece::Name(_), ..]) => {
                argument(call, "doc").unwrap_or(call).iter().find_map(|piece| match piece {
                    Piece::Text(text) if text.contains('\n') => Some(text.clone()),
                    _ => None,
                })
            }
            _ => None,
        };
        versions.iter().filter_map(text).find(|text| !text.trim().is_empty())
    }

    fn add(&self, place: &Place, parameters: Option<&[String]>, doc: Doc, harvest: &mut Harvest) {
        let parameters = parameters.map(|all| all.join(", "));
        add(harvest, self.api, place.names.clone(), parameters.as_deref(), doc).is_internal =
            place.is_internal;
    }

    fn definition(
        &mut self,
        at: usize,
        place: &Place,
        text: Option<String>,
        harvest: &mut Harvest,
    ) {
        let (package, definition) = (self.package, &self.package.definitions[at]);
        let constructor =
            ["__init__", "__new__"].iter().find_map(|name| match package.member(at, name)? {
                Target::Definition(at) => Some(at),
                _ => None,
            });
        let fields = definition.class.as_ref().map(|class| &class.fields);
        let parameters =
            package.definitions[constructor.unwrap_or(at)].parameters.as_ref().or(fields);
        let own = [at].into_iter().chain(constructor).map(Target::Definition).collect_vec();
        let text = text.or_else(|| self.text(&own));
        let mut doc = Doc::docstring(
            text.as_deref().or(self.docstrings.added(&place.names[0])).unwrap_or_default(),
        );
        doc.deprecation = deprecation(definition).or(doc.deprecation);
        self.add(place, parameters.map(Vec::as_slice), doc, harvest);
        self.members(at, place, harvest);
    }

    /// For each base of a class, the name under which its members are listed, if not the class's own:
    /// that of the furthest base which has them and is as easy to reach. A `FigureBase` is not one
    /// that users know its members from.
    fn homes(&self, class: usize, owner: &Place) -> HashMap<usize, String> {
        let mut homes = HashMap::new();
        for (base, _) in
            self.package.lineage(class).into_iter().skip(1).filter(|_| owner.nesting == 0)
        {
            let is_known = |name: &&Name| {
                name.depth <= owner.depth && !ABSTRACT.iter().any(|own| name.text.ends_with(own))
            };
            if let Some(name) = self.offers.public(base).filter(is_known) {
                homes.extend(
                    self.package
                        .lineage(base)
                        .into_iter()
                        .map(|(giver, _)| (giver, name.text.clone())),
                );
            }
        }
        homes.remove(&class);
        homes
    }

    fn members(&mut self, class: usize, owner: &Place, harvest: &mut Harvest) {
        let (package, homes) = (self.package, self.homes(class, owner));
        let members = package.members(class).into_iter().filter(|_| owner.nesting < MAX_NESTING);
        for (name, giver, versions) in members.filter(|member| !is_private(member.0)) {
            let place = owner.member(name);
            if let Some(home) = homes.get(&giver) {
                self.inherited.entry(format!("{home}.{name}")).or_default().extend(place.names);
                continue;
            }
            // An internal class is listed only for an inventory's sake, and has many heirs.
            if owner.is_internal && giver != class {
                continue;
            }
            let text = self.text(&versions);
            match (versions[0], package.accessor(versions[0])) {
                (_, Some(accessor)) => {
                    let text = self.text(&[Target::Definition(accessor)]).or(text);
                    self.add(&place, None, Doc::docstring(&text.unwrap_or_default()), harvest);
                    self.members(accessor, &place, harvest);
                }
                (Target::Definition(at), _) if text.is_some() || giver == class => {
                    self.definition(at, &place, text, harvest);
                }
                (Target::Definition(at), _) if self.docstrings.added(&place.names[0]).is_some() => {
                    self.definition(at, &place, None, harvest);
                }
                (Target::Definition(_), _) => {
                    harvest.skip("inherited members without text", &place.names[0])
                }
                (Target::Value(_, call), _)
                    if text.is_none() && callee(call).contains("method") =>
                {
                    self.add(&place, Some(&["...".into()]), Doc::default(), harvest);
                }
                _ => text
                    .iter()
                    .for_each(|text| self.add(&place, None, Doc::docstring(text), harvest)),
            }
        }
    }
}

fn note_unlisted(package: &Package, offers: &Offers, harvest: &mut Harvest) {
    let offered: HashSet<usize> = offers.definitions.keys().map(|&(at, _)| at).collect();
    let is_unlisted =
        |binding: &Binding| matches!(binding, Binding::Definition(at) if !offered.contains(at));
    for (module, own) in package.modules.iter().filter(|(module, _)| !is_private(module)) {
        for (name, _) in
            own.scope.iter().filter(|(name, all)| !is_private(name) && all.iter().all(is_unlisted))
        {
            harvest.skip("names that __all__ leaves out", format!("{module}.{name}"));
        }
    }
}

pub fn list(package: &Package, root: &str, harvest: &mut Harvest) {
    let (offers, first) = (Offers::new(package, root, harvest), harvest.found.len());
    note_unlisted(package, &offers, harvest);
    let public =
        offers.definitions.keys().map(|key| key.0).filter(|&at| offers.public(at).is_some());
    let members = public.flat_map(|class| package.members(class));
    let accessors: HashSet<usize> =
        members.filter_map(|(_, _, versions)| package.accessor(versions[0])).collect();
    let mut listing = Listing {
        package,
        offers: &offers,
        docstrings: Docstrings::new(package),
        api: root.split('.').next().unwrap_or(root),
        inherited: HashMap::new(),
    };
    for (&(at, _), names) in &offers.definitions {
        let mut place = Place::new(names);
        place.is_internal |= accessors.contains(&at);
        listing.definition(at, &place, None, harvest);
    }
    for names in offers.callables.values() {
        let doc = Doc::docstring(listing.docstrings.added(&names[0].text).unwrap_or_default());
        listing.add(&Place::new(names), Some(&["...".into()]), doc, harvest);
    }
    for found in &mut harvest.found[first..] {
        found.inherited_as = listing.inherited.remove(&found.entry.id).unwrap_or_default();
    }
}
