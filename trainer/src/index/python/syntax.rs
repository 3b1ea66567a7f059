//! From tree-sitter's syntax tree to the bindings of a module.

use std::path::Path;

use anyhow::Context;
use itertools::Itertools;
use tree_sitter::{Node, Parser};

use super::names::{All, Binding, Class, Definition, Module, Package, Piece, Scope};

/// Python itself allows no deeper indentation.
const MAX_DEPTH: usize = 100;
/// A longer expression is a table of data, and no docstring or list of members.
const MAX_PIECES: usize = 200;

/// Adds one file's bindings. What stands around a syntax error is kept.
pub fn read(path: &Path, text: &str, name: &str, package: &mut Package) -> anyhow::Result<()> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into())?;
    let tree = parser
        .parse(text, None)
        .with_context(|| format!("{}: it cannot be parsed", path.display()))?;
    if tree.root_node().has_error() {
        let mut faulty = tree.root_node();
        while let Some(child) = children(faulty).into_iter().find(Node::has_error) {
            faulty = child;
        }
        eprintln!(
            "warning: {}:{}: invalid syntax, so some of this file is skipped",
            path.display(),
            faulty.start_position().row + 1
        );
    }
    let module = package.modules.entry(name.into()).or_default();
    module.is_package |= path.file_stem().is_some_and(|stem| stem == "__init__");
    let mut reader = Reader {
        text,
        name,
        module,
        definitions: &mut package.definitions,
        doc_statements: &mut package.doc_statements,
    };
    let scope = reader.block(tree.root_node(), 0).members;
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let repeated = words.filter(|word| scope.contains_key(*word)).duplicates();
    module.used.extend(repeated.map(String::from));
    let is_stub = path.extension().is_some_and(|own| own == "pyi");
    *(if is_stub { &mut module.stub } else { &mut module.scope }) = scope;
    Ok(())
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

fn bind(scope: &mut Scope, name: &str, binding: Binding) {
    scope.entry(name.into()).or_default().insert(0, binding);
}

struct Reader<'r> {
    text: &'r str,
    name: &'r str,
    module: &'r mut Module,
    definitions: &'r mut Vec<Definition>,
    doc_statements: &'r mut Vec<(String, Vec<Piece>)>,
}

impl<'r> Reader<'r> {
    fn source(&self, node: Node) -> &'r str {
        &self.text[node.byte_range()]
    }

    fn field(&self, node: Node, name: &str) -> &'r str {
        node.child_by_field_name(name).map_or("", |child| self.source(child))
    }

    /// A module's body is read as a class's is. Every branch of an `if` or `try` counts.
    fn block(&mut self, body: Node, depth: usize) -> Class {
        let (mut class, mut pending) = (Class::default(), vec![(body, Vec::new())]);
        while let Some((node, decorators)) = pending.pop() {
            match node.kind() {
                "if_statement" if self.field(node, "condition").contains("__main__") => {}
                "module"
                | "block"
                | "expression_statement"
                | "if_statement"
                | "elif_clause"
                | "else_clause"
                | "try_statement"
                | "finally_clause"
                | "with_statement"
                | "ERROR" => {
                    pending
                        .extend(children(node).into_iter().rev().map(|child| (child, Vec::new())));
                }
                // A fallback counts for less than what was tried.
                "except_clause" if depth < MAX_DEPTH => {
                    let Some(&body) = children(node).last() else { continue };
                    for (name, bindings) in self.block(body, depth + 1).members {
                        class.members.entry(name).or_default().extend(bindings);
                    }
                }
                "decorated_definition" => {
                    let mut parts = children(node);
                    let definition = parts.pop();
                    pending.extend(
                        definition.map(|own| {
                            (own, parts.iter().map(|&part| self.pieces(part)).collect())
                        }),
                    );
                }
                "function_definition" => self.function(node, decorators, &mut class.members),
                "class_definition" if depth < MAX_DEPTH => {
                    self.class(node, decorators, depth, &mut class.members)
                }
                "import_statement" | "import_from_statement" => {
                    self.import(node, &mut class.members)
                }
                "assignment" | "augmented_assignment" => self.assignment(node, &mut class),
                "call"
                    if ["__all__.extend", "__all__.append"]
                        .contains(&self.field(node, "function")) =>
                {
                    self.extend_all(node.child_by_field_name("arguments"));
                }
                "call" if self.field(node, "function").contains("doc") => {
                    self.doc_statements.push((self.name.into(), self.pieces(node)));
                }
                _ => {}
            }
        }
        class
    }

    fn string(&self, node: Node) -> Option<String> {
        let parts = children(node);
        match node.kind() {
            "concatenated_string" => parts.into_iter().map(|part| self.string(part)).collect(),
            "string" => {
                let (open, close) = (parts.first()?, parts.last()?);
                let text = self.text.get(open.end_byte()..close.start_byte())?.to_owned();
                if self.source(*open).contains(['r', 'R']) {
                    return Some(text);
                }
                let escapes =
                    [("\\\n", ""), ("\\n", "\n"), ("\\t", " "), ("\\\"", "\""), ("\\'", "'")];
                let plain = |part: &str| {
                    escapes.iter().fold(part.to_owned(), |text, (from, to)| text.replace(from, to))
                };
                Some(text.split("\\\\").map(plain).join("\\"))
            }
            _ => None,
        }
    }

    fn pieces(&self, expression: Node) -> Vec<Piece> {
        let (mut pieces, mut pending) = (Vec::new(), vec![expression]);
        while let Some(node) = pending.pop().filter(|_| pieces.len() < MAX_PIECES) {
            let is_dotted =
                || self.source(node).chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
            match node.kind() {
                "string" | "concatenated_string" => {
                    pieces.extend(self.string(node).map(Piece::Text))
                }
                "identifier" | "attribute" if is_dotted() => {
                    pieces.push(Piece::Name(self.source(node).into()))
                }
                "keyword_argument" => {
                    pieces.push(Piece::Keyword(self.field(node, "name").into()));
                    pending.extend(node.child_by_field_name("value"));
                }
                _ => pending.extend(children(node).into_iter().rev()),
            }
        }
        pieces
    }

    fn docstring(&self, definition: Node) -> String {
        let first =
            definition.child_by_field_name("body").and_then(|body| children(body).first().copied());
        let first = first.filter(|node| node.kind() == "expression_statement");
        first.and_then(|node| self.string(node.named_child(0)?)).unwrap_or_default()
    }

    fn define(&mut self, name: &str, definition: Definition, scope: &mut Scope) {
        bind(scope, name, Binding::Definition(self.definitions.len()));
        self.definitions.push(Definition {
            module: self.name.into(),
            name: name.into(),
            ..definition
        });
    }

    /// Overloads, and a property's accessors, make one definition.
    fn function(&mut self, node: Node, calls: Vec<Vec<Piece>>, scope: &mut Scope) {
        let decorators = calls.iter().filter_map(|call| call.first()?.name()).collect_vec();
        let name = |parameter: Node| {
            self.source(parameter).split([':', '=']).next().unwrap_or_default().trim()
        };
        let all = node.child_by_field_name("parameters").map(children).unwrap_or_default();
        let names =
            all.into_iter().map(name).filter(|name| !["*", "/", "self", "cls"].contains(name));
        let is_property = decorators.iter().any(|own| {
            ["property", "cache_readonly", ".setter", ".deleter", ".getter"]
                .iter()
                .any(|end| own.ends_with(end))
        });
        let parameters = (!is_property).then(|| names.map(String::from).collect_vec());
        let (name, doc) = (self.field(node, "name"), self.docstring(node));
        if let Some([Binding::Definition(at), ..]) = scope.get(name).map(Vec::as_slice)
            && let earlier @ Definition { class: None, .. } = &mut self.definitions[*at]
        {
            let named = |all: &Option<Vec<String>>| {
                all.iter().flatten().filter(|own| !own.starts_with('*')).count()
            };
            if named(&parameters) >= named(&earlier.parameters) {
                earlier.parameters = parameters;
            }
            let is_implementation =
                !is_property && !decorators.iter().any(|own| own.ends_with("overload"));
            if earlier.doc.is_empty() || is_implementation && !doc.is_empty() {
                earlier.doc = doc;
            }
            if is_implementation {
                earlier.decorators = calls;
            }
            return;
        }
        let returns = self.field(node, "return_type").into();
        let definition =
            Definition { parameters, doc, returns, decorators: calls, ..Definition::default() };
        self.define(name, definition, scope);
    }

    fn class(&mut self, node: Node, decorators: Vec<Vec<Piece>>, depth: usize, scope: &mut Scope) {
        let Some(body) = node.child_by_field_name("body") else { return };
        let mut class = self.block(body, depth + 1);
        let bases = node.child_by_field_name("superclasses").map(children).unwrap_or_default();
        class.bases = bases
            .iter()
            .filter_map(|&base| self.source(base).split('[').next())
            .map(String::from)
            .collect();
        let callees = decorators.iter().filter_map(|call| call.first()?.name());
        let mut marks = callees.chain(class.bases.iter().map(String::as_str));
        if !marks.any(|mark| {
            ["dataclass", "define", "NamedTuple", "BaseModel"].iter().any(|own| mark.contains(own))
        }) {
            class.fields.clear();
        }
        let definition = Definition {
            doc: self.docstring(node),
            class: Some(class),
            decorators,
            ..Definition::default()
        };
        self.define(self.field(node, "name"), definition, scope);
    }

    /// `..a` in `p.q.r` is `p.a`.
    fn absolute(&self, written: &str) -> String {
        let rest = written.trim_start_matches('.');
        if rest == written {
            return rest.into();
        }
        let up = written.len() - rest.len() - usize::from(self.module.is_package);
        let parts = self.name.split('.').collect_vec();
        parts[..parts.len().saturating_sub(up)]
            .iter()
            .chain([&rest])
            .filter(|part| !part.is_empty())
            .join(".")
    }

    fn import(&mut self, node: Node, scope: &mut Scope) {
        let from =
            node.child_by_field_name("module_name").map(|name| self.absolute(self.source(name)));
        if children(node).iter().any(|child| child.kind() == "wildcard_import") {
            self.module.stars.extend(from.clone());
        }
        for child in node.children_by_field_name("name", &mut node.walk()) {
            let alias = child.child_by_field_name("alias").map(|alias| self.source(alias));
            let name = if alias.is_some() { self.field(child, "name") } else { self.source(child) };
            let first = name.split('.').next().unwrap_or(name);
            let binding = match &from {
                Some(from) => Binding::Import(from.clone(), name.into(), alias == Some(name)),
                None => Binding::Module(if alias.is_some() { name } else { first }.into()),
            };
            bind(scope, alias.unwrap_or(first), binding);
        }
    }

    fn assignment(&mut self, node: Node, class: &mut Class) {
        let (name, right) = (self.field(node, "left"), node.child_by_field_name("right"));
        if name == "__all__" {
            self.extend_all(right);
        } else if let Some(own) =
            name.strip_suffix(".__doc__").and_then(|own| class.members.get(own))
            && let [Binding::Definition(at), ..] = own[..]
        {
            // Its target's name has `doc` in it, so the statement reads as a decorator that gives one.
            let statement = self.pieces(node);
            self.definitions[at].decorators.insert(0, statement);
        } else if name.ends_with(".__doc__") {
            self.doc_statements.push((self.name.into(), self.pieces(node)));
        } else if name.contains("doc") && name.ends_with(']') {
            // `shared["key"] = text` says what `register(key=text)` does.
            let mut pieces = self.pieces(node);
            if let Some(Piece::Text(key)) = pieces.get(1) {
                pieces[1] = Piece::Keyword(key.clone());
                self.doc_statements.push((self.name.into(), pieces));
            }
        } else if node.kind() == "assignment"
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            let alias = right.filter(|right| ["identifier", "attribute"].contains(&right.kind()));
            let binding = match (alias, right.or(node.child_by_field_name("type"))) {
                (Some(alias), _) => Binding::Alias(self.source(alias).into()),
                (None, value) => {
                    Binding::Value(value.map(|own| self.pieces(own)).unwrap_or_default())
                }
            };
            bind(&mut class.members, name, binding);
            class.fields.extend(node.child_by_field_name("type").map(|_| name.to_owned()));
        }
    }

    fn extend_all(&mut self, expression: Option<Node>) {
        let (mut all, mut pending): (All, _) =
            (self.module.all.take().unwrap_or_default(), Vec::from_iter(expression));
        while let Some(node) = pending.pop() {
            match (node.kind(), self.source(node)) {
                ("string", _) => all.names.extend(self.string(node)),
                ("attribute", text) if text.contains(".__all__") => {
                    all.others.extend(text.split(".__all__").next().map(String::from))
                }
                ("identifier", "list" | "set" | "sorted" | "tuple" | "__all__") => {}
                ("identifier", _) => all.is_open = true,
                _ => pending.extend(children(node)),
            }
        }
        self.module.all = Some(all);
    }
}
