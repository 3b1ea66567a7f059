//! What a package's names are bound to, and following them through its imports.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;

#[derive(Default)]
pub struct Package {
    pub modules: BTreeMap<String, Module>,
    pub definitions: Vec<Definition>,
}

/// Each name's bindings, the likeliest first.
pub type Scope = BTreeMap<String, Vec<Binding>>;

#[derive(Default)]
pub struct Module {
    pub is_package: bool,
    pub scope: Scope,
    /// What its `.pyi` says, for names that the source does not explain.
    pub stub: Scope,
    /// The modules that it imports `*` from.
    pub stars: Vec<String>,
    pub all: Option<All>,
}

/// `__all__`
#[derive(Default)]
pub struct All {
    pub names: BTreeSet<String>,
    /// The dotted names of modules whose `__all__` is added.
    pub others: Vec<String>,
    /// Whether it is also computed in some way that only running would show.
    pub is_open: bool,
}

pub enum Binding {
    Definition(usize),
    /// `from module import name`, and whether it is written `name as name`.
    Import(String, String, bool),
    Module(String),
    /// Another dotted name of the same scope.
    Alias(String),
    Value,
}

/// A function, a property or a class.
#[derive(Default)]
pub struct Definition {
    pub module: String,
    /// None for a property, or a class.
    pub parameters: Option<Vec<String>>,
    pub doc: String,
    pub class: Option<Class>,
}

#[derive(Default)]
pub struct Class {
    pub bases: Vec<String>,
    pub members: Scope,
    /// The parameters of a dataclass or named tuple.
    pub fields: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Target<'p> {
    Definition(usize),
    Module(&'p str),
    Value,
}

/// The names on the way, as imports may form a loop.
type Seen = HashSet<(String, String)>;
/// A longer chain of imports is given up, to spare the stack.
const MAX_SEEN: usize = 500;

impl Package {
    pub fn resolve(&self, module: &str, dotted: &str) -> Option<Target<'_>> {
        self.follow(module, dotted, &mut Seen::new())
    }

    fn module(&self, name: &str) -> Option<Target<'_>> {
        self.modules.get_key_value(name).map(|(name, _)| Target::Module(name))
    }

    fn follow(&self, module: &str, dotted: &str, seen: &mut Seen) -> Option<Target<'_>> {
        dotted.split('.').try_fold(self.module(module)?, |target, name| match target {
            Target::Module(module) => self
                .attribute(module, name, seen)
                .or_else(|| self.module(&format!("{module}.{name}"))),
            _ => Some(Target::Value),
        })
    }

    fn attribute(&self, module: &str, name: &str, seen: &mut Seen) -> Option<Target<'_>> {
        let own = self.modules.get(module)?;
        if seen.len() > MAX_SEEN || !seen.insert((module.into(), name.into())) {
            return None;
        }
        let stars = own
            .stars
            .iter()
            .rev()
            .filter(|star| self.modules.get(*star).is_some_and(|star| star.may_export(name)));
        let stars =
            stars.map(|star| Binding::Import(star.clone(), name.into(), false)).collect_vec();
        let [source, stub] =
            [&own.scope, &own.stub].map(|scope| scope.get(name).into_iter().flatten());
        let mut value = None;
        for binding in source.chain(&stars).chain(stub) {
            match match binding {
                Binding::Definition(at) => Some(Target::Definition(*at)),
                Binding::Import(from, name, _) => self.follow(from, name, seen),
                Binding::Module(name) => self.module(name),
                Binding::Alias(dotted) => self.follow(module, dotted, seen),
                Binding::Value => Some(Target::Value),
            } {
                // `f = wrap(f)` hides the definition that has the words.
                Some(Target::Value) => value = Some(Target::Value),
                Some(target) => return Some(target),
                None => {}
            }
        }
        value
    }

    /// The names that users are meant to take from a module.
    pub fn exports(&self, module: &str) -> BTreeSet<&str> {
        let (mut names, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![module]);
        while let Some(name) = pending.pop() {
            let Some(module) = self.modules.get(name).filter(|_| seen.insert(name)) else {
                continue;
            };
            if let Some(all) = &module.all {
                names.extend(all.names.iter().map(String::as_str));
                pending.extend(all.others.iter().filter_map(
                    |other| match self.resolve(name, other) {
                        Some(Target::Module(other)) => Some(other),
                        _ => None,
                    },
                ));
            }
            if module.all.as_ref().is_none_or(|all| all.is_open) {
                // Most imports are for a module's own use.
                let is_within = |from: &str| from.split('.').next() == name.split('.').next();
                let gathers =
                    |from: &str| is_within(from) && (module.is_package || is_private(from));
                let is_offered = |binding: &Binding| match binding {
                    Binding::Import(from, _, is_explicit) => *is_explicit || gathers(from),
                    Binding::Module(_) => false,
                    _ => true,
                };
                let all = module.scope.iter().chain(&module.stub);
                names.extend(
                    all.filter(|(name, own)| !is_private(name) && own.iter().any(is_offered))
                        .map(|(name, _)| &name[..]),
                );
                pending.extend(module.stars.iter().map(String::as_str));
            }
        }
        names
    }
}

impl Module {
    fn may_export(&self, name: &str) -> bool {
        let is_closed = |all: &&All| !all.is_open && all.others.is_empty();
        self.all
            .as_ref()
            .filter(is_closed)
            .map_or(!is_private(name), |all| all.names.contains(name))
    }
}

pub fn is_private(dotted: &str) -> bool {
    dotted.split('.').any(|part| part.starts_with('_'))
}
