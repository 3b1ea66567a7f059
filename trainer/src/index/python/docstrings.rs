//! The docstring that a definition ends up with, once decorators have copied or formatted it.

use std::{collections::HashMap, sync::LazyLock};

use itertools::Itertools;
use regex::{Captures, Regex};

use super::names::{Definition, Package, Piece, Target, argument, callee};
use crate::index::prose::{dedent, regex};

/// A docstring is followed through so many others.
const MAX_HOPS: usize = 4;
/// A decorator gives a docstring if its name has one of these.
const DECORATORS: [&str; 5] = ["doc", "append", "substitut", "copy", "wraps"];

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"%\(([\w:]+)\)s|\B\{(\w+)\}"));

pub struct Docstrings<'p> {
    package: &'p Package,
    /// Texts that are kept under a key, to be put into docstrings. Each has its module.
    shared: HashMap<&'p str, (&'p str, &'p [Piece])>,
    /// Those that are assigned to a definition.
    assigned: HashMap<usize, (&'p str, &'p [Piece])>,
    /// Those that a call gives to compiled code, by `name` or by `Class.name`.
    added: HashMap<String, &'p str>,
}

fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl<'p> Docstrings<'p> {
    pub fn new(package: &'p Package) -> Self {
        let (shared, assigned, added) = Default::default();
        let mut docstrings = Self { package, shared, assigned, added };
        for (module, pieces) in &package.doc_statements {
            docstrings.note(module, pieces);
        }
        docstrings
    }

    fn note(&mut self, module: &'p str, statement: &'p [Piece]) {
        if let [Piece::Name(target), text @ ..] = statement
            && let Some(target) = target.strip_suffix(".__doc__")
        {
            if let Some(Target::Definition(at)) = self.package.resolve(module, target) {
                self.assigned.insert(at, (module, text));
            }
            return;
        }
        for piece in statement {
            if let Piece::Keyword(key) = piece {
                self.shared.extend(argument(statement, key).map(|text| (&key[..], (module, text))));
            }
        }
        let texts = statement
            .iter()
            .filter_map(|own| if let Piece::Text(own) = own { Some(&own[..]) } else { None });
        if let [names @ .., text] = &texts.collect_vec()[..]
            && text.contains('\n')
        {
            let name = names.iter().filter(|name| is_identifier(name)).join(".");
            self.added.entry(name).or_insert(text);
        }
    }

    fn text(&self, module: &str, pieces: &[Piece], hops: usize) -> String {
        let Some(hops) = hops.checked_sub(1) else { return String::new() };
        let of_piece = |piece: &Piece| match piece {
            Piece::Text(text) => self.shared_text(text, hops).unwrap_or_else(|| dedent(text)),
            Piece::Name(name) => {
                match self.package.resolve(module, name.trim_end_matches(".__doc__")) {
                    Some(Target::Definition(at)) => self.of(at, hops),
                    Some(Target::Value(module, pieces)) => self.text(module, pieces, hops),
                    _ => String::new(),
                }
            }
            Piece::Keyword(_) => String::new(),
        };
        let positional = pieces.iter().take_while(|piece| !matches!(piece, Piece::Keyword(_)));
        positional.map(of_piece).filter(|text| !text.is_empty()).join("\n")
    }

    fn shared_text(&self, key: &str, hops: usize) -> Option<String> {
        self.shared.get(key).map(|(module, pieces)| self.text(module, pieces, hops))
    }

    fn of(&self, at: usize, hops: usize) -> String {
        let Definition { module, doc, decorators, .. } = &self.package.definitions[at];
        let gives_doc = |call: &&Vec<Piece>| {
            let name = call.first().and_then(Piece::name).unwrap_or_default().to_lowercase();
            DECORATORS.iter().any(|word| name.contains(word))
        };
        let decorators = decorators.iter().filter(gives_doc).collect_vec();
        let mut text = match self.assigned.get(&at) {
            Some((module, pieces)) if doc.trim().is_empty() => self.text(module, pieces, hops),
            _ => doc.clone(),
        };
        for call in decorators.iter().rev() {
            let given = self.text(module, &call[1..], hops);
            if text.trim().is_empty() || callee(call).contains("append") {
                text = format!("{text}\n{given}");
            } else if !given.is_empty() {
                text = text.replacen("%s", &given, 1);
            }
        }
        // One that nothing fills is dropped, unless it is in braces, which prose has too.
        let fill = |found: &Captures| {
            let key = found.extract::<1>().1[0];
            let given = decorators.iter().find_map(|call| argument(call, key));
            let given = given.map(|pieces| self.text(module, pieces, hops));
            match found[0].starts_with('%') {
                true => given.or_else(|| self.shared_text(key, hops)).unwrap_or_default(),
                false => given.unwrap_or(found[0].into()),
            }
        };
        if decorators.is_empty() && !self.assigned.contains_key(&at) {
            return text;
        }
        // What is filled in may hold placeholders of its own.
        PLACEHOLDER.replace_all(&PLACEHOLDER.replace_all(&text, fill), fill).into()
    }

    pub fn of_definition(&self, at: usize) -> String {
        self.of(at, MAX_HOPS)
    }

    /// What a call gave to the last one or two parts of this id.
    pub fn added(&self, id: &str) -> Option<&str> {
        let starts = id.rmatch_indices('.').take(2).map(|(dot, _)| &id[dot + 1..]).collect_vec();
        starts.iter().rev().find_map(|name| self.added.get(*name)).copied()
    }
}
