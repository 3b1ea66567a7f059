//! Under which names a package offers each of its definitions, and which of them users write.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::names::{Binding, Package, Piece, Target, is_private};
use crate::index::harvest::Harvest;

/// An `__all__` with so many of its package's modules is taken to list all that are public.
const LISTED_MODULES: usize = 2;

/// They sort with the best first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub is_internal: bool,
    /// A plain module has it only by `import *` from a public one.
    is_copy: bool,
    /// It is not what the class was defined as.
    is_alias: bool,
    pub depth: usize,
    length: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Offers<'p> {
    /// A class is offered once. A function is offered once for each word that it goes by.
    pub definitions: BTreeMap<(usize, &'p str), Vec<Name>>,
    /// Values that can be called, such as NumPy's ufuncs.
    pub callables: BTreeMap<&'p str, Vec<Name>>,
}

/// The subpackages that a package's root takes names from, and leaves out of the modules that it lists.
fn internal_modules(package: &Package, root: &str) -> BTreeSet<String> {
    let Some((module, all)) =
        package.modules.get(root).and_then(|own| Some((own, own.all.as_ref()?)))
    else {
        return BTreeSet::new();
    };
    let is_module = |name: &&String| matches!(package.resolve(root, name), Some(Target::Module(_)));
    if all.names.iter().filter(is_module).count() < LISTED_MODULES {
        return BTreeSet::new();
    }
    let imported = module.scope.values().flatten().filter_map(|binding| match binding {
        Binding::Import(from, ..) => Some(from),
        _ => None,
    });
    let children = imported.chain(&module.stars).filter_map(|from| child_of(root, from));
    let is_package = |child: &&str| {
        package.modules.get(&format!("{root}.{child}")).is_some_and(|own| own.is_package)
    };
    children
        .filter(is_package)
        .filter(|child| !all.names.contains(*child))
        .map(String::from)
        .collect()
}

fn child_of<'m>(root: &str, module: &'m str) -> Option<&'m str> {
    module.strip_prefix(root)?.strip_prefix('.')?.split('.').next()
}

fn is_copy(package: &Package, module: &str, name: &str) -> bool {
    let own = &package.modules[module];
    !own.is_package
        && !own.scope.contains_key(name)
        && !own.stub.contains_key(name)
        && own.stars.iter().all(|star| !is_private(star))
}

fn is_callable(package: &Package, module: &str, value: &[Piece]) -> bool {
    let name = value.iter().filter_map(Piece::name).find(|name| *name != "Final");
    let class = name.and_then(|name| package.class_named(module, name));
    class.is_some_and(|class| package.member(class, "__call__").is_some())
}

impl<'p> Offers<'p> {
    pub fn new(package: &'p Package, root: &str, harvest: &mut Harvest) -> Self {
        let (mut offers, internal) = (Self::default(), internal_modules(package, root));
        for module in package.modules.keys() {
            if is_private(module[root.len()..].trim_start_matches('.')) {
                harvest.skip("private modules, but for what public ones take from them", module);
                continue;
            }
            let is_internal = child_of(root, module).is_some_and(|child| internal.contains(child));
            for word in package.exports(module).into_iter().filter(|name| !name.starts_with("__")) {
                let text = format!("{module}.{word}");
                let (is_copy, depth, length) =
                    (is_copy(package, module, word), text.matches('.').count(), text.len());
                offers.add(
                    package,
                    module,
                    word,
                    Name { is_internal, is_copy, is_alias: false, depth, length, text },
                    harvest,
                );
            }
        }
        offers
            .definitions
            .values_mut()
            .chain(offers.callables.values_mut())
            .for_each(|names| names.sort());
        offers.publish_returned_classes(package);
        offers
    }

    fn add(
        &mut self,
        package: &'p Package,
        module: &str,
        word: &'p str,
        name: Name,
        harvest: &mut Harvest,
    ) {
        match package.resolve(module, word) {
            Some(Target::Definition(at)) if package.definitions[at].class.is_some() => {
                let is_alias = package.definitions[at].name != word;
                self.definitions.entry((at, "")).or_default().push(Name { is_alias, ..name });
            }
            Some(Target::Definition(at)) => {
                self.definitions.entry((at, word)).or_default().push(name)
            }
            Some(Target::Value(home, value)) if is_callable(package, home, value) => {
                self.callables.entry(word).or_default().push(name);
            }
            _ if name.is_internal => {}
            Some(Target::Module(_)) => {}
            Some(Target::Value(..)) => {
                harvest.skip("values (--import lists those that can be called)", name.text)
            }
            None => harvest.skip("names from other packages or from compiled code", name.text),
        }
    }

    /// The best public name of a class.
    pub fn public(&self, class: usize) -> Option<&Name> {
        self.definitions.get(&(class, ""))?.first().filter(|name| !name.is_internal)
    }

    /// Users call the methods of what a public call gives them, wherever that class is defined.
    fn publish_returned_classes(&mut self, package: &Package) {
        let public = self
            .definitions
            .iter()
            .filter(|(_, names)| !names[0].is_internal)
            .map(|(key, _)| key.0)
            .collect_vec();
        let bases: BTreeSet<usize> =
            public.iter().flat_map(|&at| package.lineage(at)).map(|own| own.0).collect();
        let members = public
            .iter()
            .flat_map(|&at| package.members(at))
            .filter(|member| !is_private(member.0));
        let methods = members.filter_map(|(_, _, versions)| match versions[0] {
            Target::Definition(at) => Some(at),
            _ => None,
        });
        let calls = methods
            .chain(public.iter().copied())
            .filter(|&at| package.definitions[at].parameters.is_some());
        for class in
            calls.filter_map(|at| package.returned_class(at)).filter(|class| !bases.contains(class))
        {
            if let Some(names) = self.definitions.get_mut(&(class, "")) {
                names[0].is_internal = false;
            }
        }
    }
}
