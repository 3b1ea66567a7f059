//! What a package's names are bound to, and following them through its imports.

use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Default)]
pub struct Package {
    pub modules: BTreeMap<String, Module>,
    pub definitions: Vec<Definition>,
    /// Statements that give a docstring or a part of one, each with its module: `f.__doc__ = text`,
    /// `shared["key"] = text`, or a call such as `add_newdoc(…)`.
    pub doc_statements: Vec<(String, Vec<Piece>)>,
}

/// An expression, reduced to the strings and names in it, in order. Nothing is run, and this is
/// enough to follow a docstring that is copied or a list of names that is joined.
#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// It may be dotted.
    Name(String),
    /// What follows is this keyword's argument.
    Keyword(String),
}

impl Piece {
    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

/// The last part of the name that is called, in lower case.
pub fn callee(call: &[Piece]) -> String {
    call.first()
        .and_then(Piece::name)
        .and_then(|name| name.rsplit('.').next())
        .unwrap_or_default()
        .to_lowercase()
}

pub fn argument<'p>(call: &'p [Piece], keyword: &str) -> Option<&'p [Piece]> {
    let at = call.iter().position(|own| matches!(own, Piece::Keyword(own) if own == keyword))?;
    call[at + 1..].split(|own| matches!(own, Piece::Keyword(_))).next()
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
    /// The imported names that its own code mentions again.
    pub used: HashSet<String>,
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
    /// Its annotation, if it has no value.
    Value(Vec<Piece>),
}

/// A function, a property or a class.
#[derive(Default)]
pub struct Definition {
    pub module: String,
    pub name: String,
    pub decorators: Vec<Vec<Piece>>,
    /// The annotation of its result.
    pub returns: String,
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
    /// With the module that its names belong to.
    Value(&'p str, &'p [Piece]),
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
            Target::Definition(class) => self.member(class, name),
            Target::Value(module, _) => Some(Target::Value(module, &[])),
        })
    }

    fn attribute(&self, module: &str, name: &str, seen: &mut Seen) -> Option<Target<'_>> {
        let (module, own) = self.modules.get_key_value(module)?;
        if seen.len() > MAX_SEEN || !seen.insert((module.into(), name.into())) {
            return None;
        }
        let stars = own
            .stars
            .iter()
            .rev()
            .filter(|star| self.modules.get(*star).is_some_and(|star| star.may_export(name)));
        let [source, stub] =
            [&own.scope, &own.stub].map(|scope| scope.get(name).into_iter().flatten());
        let mut value = None;
        let ways = source.map(Ok).chain(stars.map(Err)).chain(stub.map(Ok));
        for way in ways {
            let target = match way {
                Err(star) => self.follow(star, name, seen),
                Ok(Binding::Definition(at)) => Some(Target::Definition(*at)),
                Ok(Binding::Import(from, name, _)) => self.follow(from, name, seen),
                Ok(Binding::Module(name)) => self.module(name),
                Ok(Binding::Alias(dotted)) => self.follow(module, dotted, seen),
                Ok(Binding::Value(pieces)) => Some(Target::Value(module, pieces)),
            };
            match target {
                // `f = wrap(f)` hides the definition that has the words.
                Some(Target::Value(..)) => value = value.or(target),
                Some(_) => return target,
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
                let gathers = |from: &str, own: &str| {
                    is_within(from)
                        && (module.is_package || is_private(from) && !module.used.contains(own))
                };
                let is_offered = |own: &str, binding: &Binding| match binding {
                    Binding::Import(from, _, is_explicit) => *is_explicit || gathers(from, own),
                    Binding::Module(_) => false,
                    _ => true,
                };
                let all = module.scope.iter().chain(&module.stub);
                names.extend(
                    all.filter(|(name, own)| {
                        !is_private(name) && own.iter().any(|own| is_offered(name, own))
                    })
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
