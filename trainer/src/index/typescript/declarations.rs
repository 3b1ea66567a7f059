//! What declaration files say, reduced to what names and describes a call.

use std::{cmp::Reverse, collections::BTreeMap};

use super::modules::{Modules, qualify};
use crate::index::prose::Doc;

#[derive(Default)]
pub struct Declarations {
    /// Functions, variables and classes, under their qualified names.
    pub values: Vec<Member>,
    pub shapes: BTreeMap<String, Shape>,
    pub modules: Modules,
}

/// An object type: an interface, an alias, a type literal, or one side of a class.
#[derive(Default)]
pub struct Shape {
    /// The members of each of its declarations, the largest first.
    parts: Vec<Vec<Member>>,
    pub bases: Vec<Reference>,
    pub doc: Doc,
    /// Whether the source gave it no name.
    pub anonymous: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Property,
    Method,
    /// The object itself can be called.
    Call,
    Construct,
}

pub struct Member {
    pub kind: Kind,
    pub name: String,
    pub parameters: Vec<String>,
    pub optional: bool,
    /// The types of a property.
    pub types: Vec<Reference>,
    pub doc: Doc,
}

/// A type's name as written, and the namespace that it was written in.
pub struct Reference {
    pub scope: String,
    pub name: String,
}

impl Member {
    pub fn new(kind: Kind, name: &str, parameters: Vec<String>, doc: Doc) -> Self {
        Self { kind, name: name.to_owned(), parameters, optional: false, types: Vec::new(), doc }
    }
}

impl Shape {
    /// The largest declaration is the main one, whatever order the files came in.
    pub fn merge(&mut self, members: Vec<Member>) {
        self.parts.push(members);
        self.parts.sort_by_key(|part| Reverse(part.len()));
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.parts.iter().flatten()
    }
}

impl Declarations {
    /// The qualified name of a shape, looked up from the innermost namespace outwards.
    pub fn resolve(&self, reference: &Reference) -> Option<&str> {
        let mut scope = reference.scope.as_str();
        loop {
            let name = self.modules.imported(scope, &reference.name);
            if let Some((name, _)) =
                self.shapes.get_key_value(&name.unwrap_or_else(|| qualify(scope, &reference.name)))
            {
                return Some(name.as_str());
            }
            if scope.is_empty() {
                return None;
            }
            scope = scope.rsplit_once('.').map_or("", |(outer, _)| outer);
        }
    }
}
