//! Imports and exports. What the n-th file declares, if it is a module, lies in the scope `@n`.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use oxc_ast::ast::{
    BindingPattern, Declaration, ExportDefaultDeclarationKind as DefaultKind, Expression,
    ImportDeclarationSpecifier as Import, ObjectPropertyKind, Statement,
};

use super::{
    common_js::{self, WHOLE},
    files::{is_declarations, locate},
};
use crate::index::harvest::Harvest;

/// A name no longer than this, given to a whole module, is not what its users call it.
const PLACEHOLDER_LENGTH: usize = 2;

#[derive(Clone)]
enum Target {
    Local(String),
    /// A module's export.
    From(usize, String),
    Whole(usize),
    /// What `require` gives: the module's one value, or else all its exports.
    Required(usize),
    /// From another package.
    Foreign,
}

#[derive(Default)]
pub struct Module {
    pub path: PathBuf,
    imports: HashMap<String, Target>,
    /// `export =` is under "=".
    exports: BTreeMap<String, Target>,
    stars: Vec<usize>,
    /// Whether another file imports it, and so decides what of it is public.
    pub is_imported: bool,
    /// From `export as namespace`.
    global_name: Option<String>,
}

#[derive(Default)]
pub struct Modules {
    pub all: Vec<Module>,
    numbers: HashMap<PathBuf, usize>,
    /// From `@n.name` to the name that users know.
    public: HashMap<String, String>,
    /// For each of those names, the subpath that it is imported from.
    subpaths: HashMap<String, Option<String>>,
}

pub fn qualify(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { format!("{scope}.{name}") }
}

fn declared(declaration: &Declaration) -> Vec<String> {
    match declaration {
        Declaration::VariableDeclaration(all) => all
            .declarations
            .iter()
            .filter_map(|own| Some(own.id.get_binding_identifier()?.name.to_string()))
            .collect(),
        Declaration::TSNamespaceDeclaration(namespace) => vec![namespace.id.name.to_string()],
        _ => Vec::from_iter(declaration.id().map(|id| id.name.to_string())),
    }
}

/// The names that `const pattern = require(…)` binds. `other` is the module, if it is the package's own.
fn bound_by_require(pattern: &BindingPattern, other: Option<usize>) -> Vec<(String, Target)> {
    let name = |pattern: &BindingPattern| Some(pattern.get_binding_identifier()?.name.to_string());
    let BindingPattern::ObjectPattern(object) = pattern else {
        let whole = other.map_or(Target::Foreign, Target::Required);
        return Vec::from_iter(name(pattern).map(|name| (name, whole)));
    };
    let members = object.properties.iter().filter_map(|own| {
        let key = own.key.static_name()?.to_string();
        Some((name(&own.value)?, other.map_or(Target::Foreign, |other| Target::From(other, key))))
    });
    members.collect()
}

impl Modules {
    /// A new file joins those to be read.
    pub fn number(&mut self, path: &Path) -> usize {
        *self.numbers.entry(path.canonicalize().unwrap_or(path.into())).or_insert_with(|| {
            self.all.push(Module { path: path.into(), ..Module::default() });
            self.all.len() - 1
        })
    }

    pub fn beside(&mut self, at: usize, relative: &str) -> Option<usize> {
        let path = locate(&self.all[at].path.with_file_name("").join(relative))?;
        Some(self.number(&path.canonicalize().ok()?))
    }

    fn import(&mut self, at: usize, source: &str) -> Option<usize> {
        let other = self.beside(at, Some(source).filter(|source| source.starts_with('.'))?)?;
        self.all[other].is_imported = true;
        Some(other)
    }

    /// The scope that `declare module "source"` adds to.
    pub fn augmented(&mut self, at: usize, source: &str) -> String {
        let Some(other) = source.starts_with('.').then(|| self.beside(at, source)).flatten() else {
            return source.into();
        };
        match self.all[other].exports.get("=") {
            Some(Target::Local(name)) => format!("@{other}.{name}"),
            _ => format!("@{other}"),
        }
    }

    /// What a value that CommonJS exports or assigns stands for, if it is not written out there.
    fn referred(&mut self, at: usize, value: &Expression) -> Option<Target> {
        if let Some(source) = common_js::required(value) {
            return Some(self.import(at, source).map_or(Target::Foreign, Target::Required));
        }
        value.get_identifier_reference().map(|id| Target::Local(id.name.to_string()))
    }

    fn read_common_js(&mut self, at: usize, statement: &Statement, text: &str) {
        if let Statement::VariableDeclaration(variables) = statement {
            for variable in &variables.declarations {
                if let Some(source) = variable.init.as_ref().and_then(common_js::required) {
                    let other = self.import(at, source);
                    self.all[at].imports.extend(bound_by_require(&variable.id, other));
                }
            }
        }
        let mut exports = Vec::from_iter(common_js::exported(statement, text));
        if let [(_, Expression::ObjectExpression(object))] = exports[..] {
            exports.clear();
            for property in &object.properties {
                if let ObjectPropertyKind::ObjectProperty(own) = property {
                    exports.extend(own.key.static_name().map(|name| (name.into(), &own.value)));
                }
            }
        }
        for (name, value) in exports {
            let target = self.referred(at, value).unwrap_or(Target::Local(name.clone()));
            self.all[at].exports.insert(name, target);
        }
    }

    /// Notes a file's imports and exports, and gives the scope of its declarations.
    pub fn read(&mut self, at: usize, statements: &[Statement], text: &str) -> String {
        statements.iter().for_each(|statement| self.read_common_js(at, statement, text));
        let (mut exports, mut unmarked) = (Vec::new(), Vec::new());
        let is_common_js = !self.all[at].exports.is_empty();
        let mut is_explicit = !is_declarations(&self.all[at].path);
        let local = |name: String| (name.clone(), Target::Local(name));
        for statement in statements {
            match statement {
                Statement::ImportDeclaration(import) => {
                    let other = self.import(at, &import.source.value);
                    for specifier in import.specifiers.iter().flatten() {
                        let target = other.map_or(Target::Foreign, |other| match specifier {
                            Import::ImportSpecifier(own) => {
                                Target::From(other, own.imported.name().to_string())
                            }
                            Import::ImportDefaultSpecifier(_) => {
                                Target::From(other, "default".into())
                            }
                            Import::ImportNamespaceSpecifier(_) => Target::Whole(other),
                        });
                        self.all[at].imports.insert(specifier.local().name.to_string(), target);
                    }
                }
                Statement::ExportDeclaration(export) => {
                    exports.extend(declared(&export.declaration).into_iter().map(local))
                }
                Statement::ExportNamedDeclaration(export) => {
                    is_explicit = true;
                    exports.extend(export.specifiers.iter().map(|own| {
                        (
                            own.exported.name().to_string(),
                            Target::Local(own.local.name().to_string()),
                        )
                    }));
                }
                Statement::ExportFromDeclaration(export) => {
                    let other = self.import(at, &export.source.value);
                    for own in &export.specifiers {
                        let target = other.map_or(Target::Foreign, |other| {
                            Target::From(other, own.local.name().to_string())
                        });
                        exports.push((own.exported.name().to_string(), target));
                    }
                }
                Statement::ExportAllDeclaration(export) => {
                    match (self.import(at, &export.source.value), &export.exported) {
                        (Some(other), Some(name)) => {
                            exports.push((name.name().to_string(), Target::Whole(other)))
                        }
                        (Some(other), None) => self.all[at].stars.push(other),
                        (None, _) => exports
                            .push((format!("* from {}", export.source.value), Target::Foreign)),
                    }
                }
                Statement::ExportDefaultDeclaration(export) => {
                    let name = match &export.declaration {
                        DefaultKind::FunctionDeclaration(own) => {
                            own.id.as_ref().map(|id| id.name.to_string())
                        }
                        DefaultKind::ClassDeclaration(own) => {
                            own.id.as_ref().map(|id| id.name.to_string())
                        }
                        DefaultKind::TSInterfaceDeclaration(own) => Some(own.id.name.to_string()),
                        DefaultKind::Identifier(own) => {
                            is_explicit = true;
                            Some(own.name.to_string())
                        }
                        _ => None,
                    };
                    exports
                        .push(("default".into(), Target::Local(name.unwrap_or("default".into()))));
                }
                Statement::TSNamespaceExportDeclaration(export) => {
                    self.all[at].global_name = Some(export.id.name.to_string());
                }
                Statement::TSExportAssignment(export) => {
                    is_explicit = true;
                    exports.extend(
                        export
                            .expression
                            .get_identifier_reference()
                            .map(|id| ("=".into(), Target::Local(id.name.to_string()))),
                    );
                }
                _ => {
                    unmarked.extend(statement.as_declaration().map(declared).into_iter().flatten())
                }
            }
        }
        // Until a declaration file lists its exports, all that it declares is exported.
        exports.extend(unmarked.into_iter().filter(|_| !is_explicit).map(local));
        self.all[at].exports.extend(exports);
        if is_common_js || statements.iter().any(Statement::is_module_declaration) {
            format!("@{at}")
        } else {
            String::new()
        }
    }

    /// A module's exports, with those that it takes by `export *`, and the module that has each.
    fn exports(&self, at: usize) -> BTreeMap<&str, (usize, &Target)> {
        let (mut all, mut seen, mut pending) = (BTreeMap::new(), HashSet::new(), vec![at]);
        while let Some(own) = pending.pop() {
            if seen.insert(own) {
                for (name, target) in
                    self.all[own].exports.iter().filter(|(name, _)| own == at || *name != "default")
                {
                    all.entry(&name[..]).or_insert((own, target));
                }
                pending.extend(&self.all[own].stars);
            }
        }
        all
    }

    /// Follows imports to a declaration or a whole module. More hops than files are a loop.
    fn follow<'m>(&'m self, mut at: usize, mut target: &'m Target) -> Option<(usize, &'m Target)> {
        for _ in 0..=2 * self.all.len() {
            (at, target) = match target {
                Target::Local(name) => match self.all[at].imports.get(name) {
                    Some(imported) => (at, imported),
                    None => return Some((at, target)),
                },
                Target::From(other, name) => match self.all[*other].exports.get(name) {
                    Some(target) => (*other, target),
                    None => *self.exports(*other).get(&name[..])?,
                },
                Target::Required(other) => match self.all[*other].exports.get(WHOLE) {
                    Some(target) => (*other, target),
                    None => return Some((at, target)),
                },
                Target::Whole(_) => return Some((at, target)),
                Target::Foreign => return None,
            };
        }
        None
    }

    /// Where a name that the module `scope` has imported is declared.
    pub fn imported(&self, scope: &str, dotted: &str) -> Option<String> {
        let at: usize = scope.strip_prefix('@')?.parse().ok()?;
        let (first, rest) = dotted.split_at(dotted.find('.').unwrap_or(dotted.len()));
        match self.follow(at, self.all.get(at)?.imports.get(first)?)? {
            (at, Target::Local(name)) => Some(format!("@{at}.{name}{rest}")),
            (_, Target::Whole(at) | Target::Required(at)) => Some(format!("@{at}{rest}")),
            _ => None,
        }
    }

    /// What users call the one value of a module. Its author may have called it `e`, or nothing.
    fn name_of_whole(&self, at: usize, own: &str, import: &str) -> String {
        let global = self.all[at].global_name.clone();
        let is_named = own.len() > PLACEHOLDER_LENGTH && own != "default";
        let mut words = import.rsplit('/').next().unwrap_or(import).split(['-', '.']);
        let capitalised = |word: &str| {
            word.get(..1).unwrap_or_default().to_uppercase() + word.get(1..).unwrap_or(word)
        };
        match is_named {
            true => own.into(),
            false => global.unwrap_or_else(|| {
                words.next().unwrap_or_default().to_owned()
                    + &String::from_iter(words.map(capitalised))
            }),
        }
    }

    /// Names what these files export, each of which has its subpath. Where two subpaths give one
    /// name to different things, the later has its subpath before it.
    pub fn publish(
        &mut self,
        roots: Vec<(usize, Option<String>)>,
        package: &str,
        harvest: &mut Harvest,
    ) {
        let mut pending: VecDeque<_> =
            roots.into_iter().map(|(at, subpath)| (at, String::new(), subpath)).collect();
        let (mut public, mut subpaths, mut seen) = (HashMap::new(), HashMap::new(), HashSet::new());
        while let Some((root, scope, subpath)) = pending.pop_front() {
            if !seen.insert(root) {
                continue;
            }
            // A thing with a name of its own is not to be called `default`.
            let exports = self
                .exports(root)
                .into_iter()
                .sorted_by_key(|(name, _)| ["default", WHOLE].contains(name));
            for (name, (at, target)) in exports {
                match self.follow(at, target) {
                    Some((at, Target::Local(own)))
                        if public.contains_key(&format!("@{at}.{own}")) => {}
                    Some((at, Target::Local(own))) => {
                        let mut name = match name {
                            "default" | WHOLE => qualify(
                                &scope,
                                &self.name_of_whole(
                                    root,
                                    own,
                                    subpath.as_deref().unwrap_or(package),
                                ),
                            ),
                            _ => qualify(&scope, name),
                        };
                        if let Some(subpath) =
                            subpath.as_ref().filter(|_| subpaths.contains_key(&name))
                        {
                            name = qualify(subpath, &name);
                        }
                        subpaths.insert(name.clone(), subpath.clone());
                        public.insert(format!("@{at}.{own}"), name);
                    }
                    Some((_, Target::Whole(other) | Target::Required(other))) => {
                        let scope =
                            if name == WHOLE { scope.clone() } else { qualify(&scope, name) };
                        pending.push_back((*other, scope, subpath.clone()))
                    }
                    _ => harvest.skip("re-exports from other packages", name),
                }
            }
        }
        (self.public, self.subpaths) = (public, subpaths);
    }

    /// Of a public name, unless the package itself exports it.
    pub fn subpath(&self, name: &str) -> Option<&String> {
        self.subpaths.get(name)?.as_ref()
    }

    /// None for what is not exported.
    pub fn public(&self, qualified: &str) -> Option<String> {
        let numbered = qualified
            .strip_prefix('@')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if !numbered {
            return Some(qualified.into());
        }
        let end = qualified.match_indices('.').nth(1).map_or(qualified.len(), |(at, _)| at);
        Some(format!("{}{}", self.public.get(&qualified[..end])?, &qualified[end..]))
    }
}
