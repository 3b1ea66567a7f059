//! What a class holds: its own members, its bases', and those that a decorator or an accessor brings in.

use std::cell::Cell;

use itertools::Itertools;

use super::names::{Binding, Class, Definition, Package, Piece, Target, argument, callee};

/// A base may be named through another class, which may be named through this one.
const MAX_NESTING: usize = 8;
/// A list of names is followed through so many others.
const MAX_HOPS: usize = 4;
/// The class behind a property is an accessor if its name ends in one of these, in any letter case.
const ACCESSORS: [&str; 4] = ["namespace", "accessor", "methods", "plot"];

thread_local!(static NESTING: Cell<usize> = const { Cell::new(0) });

impl Package {
    pub fn class_named(&self, module: &str, dotted: &str) -> Option<usize> {
        match self.resolve(module, dotted)? {
            Target::Definition(at) => self.definitions[at].class.as_ref().map(|_| at),
            _ => None,
        }
    }

    /// A class and then its bases within the package, nearest first.
    pub fn lineage(&self, first: usize) -> Vec<(usize, &Class)> {
        let (mut all, mut pending) = (Vec::new(), vec![first]);
        let nesting = NESTING.replace(NESTING.get() + 1);
        while let Some(at) = pending.pop() {
            let Definition { module, class: Some(class), .. } = &self.definitions[at] else {
                continue;
            };
            if all.iter().all(|&(own, _)| own != at) {
                all.push((at, class));
                let bases = class.bases.iter().rev().filter(|_| nesting < MAX_NESTING);
                pending.extend(bases.filter_map(|base| self.class_named(module, base)));
            }
        }
        NESTING.set(nesting);
        all
    }

    /// What the body of one class binds a name to.
    pub fn own_member<'p>(&'p self, at: usize, name: &str) -> Option<Target<'p>> {
        let Definition { module, class, .. } = &self.definitions[at];
        let members = &class.as_ref()?.members;
        let direct = |binding: &'p Binding| match binding {
            Binding::Definition(at) => Some(Target::Definition(*at)),
            Binding::Value(pieces) => Some(Target::Value(module, pieces)),
            _ => None,
        };
        let targets = members.get(name)?.iter().filter_map(|binding| match binding {
            Binding::Alias(other) => members.get(other)?.iter().find_map(direct),
            _ => direct(binding),
        });
        targets.min_by_key(|target| matches!(target, Target::Value(..)))
    }

    pub fn member(&self, class: usize, name: &str) -> Option<Target<'_>> {
        self.lineage(class).iter().find_map(|&(at, _)| self.own_member(at, name))
    }

    /// The strings of a list, whose names may be those of lists in `class`.
    fn strings<'p>(&'p self, class: usize, pieces: &'p [Piece], hops: usize) -> Vec<&'p str> {
        let of_piece = |piece: &'p Piece| match piece {
            Piece::Text(text) => vec![&text[..]],
            Piece::Name(name) if hops > 0 => {
                match self.member(class, name.rsplit('.').next().unwrap_or(name)) {
                    Some(Target::Value(_, pieces)) => self.strings(class, pieces, hops - 1),
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        pieces.iter().flat_map(of_piece).collect()
    }

    /// The members that a decorator with `delegate=Other` and a list of names takes from that class.
    pub fn delegated(&self, at: usize) -> Vec<(&str, Target<'_>)> {
        let Definition { module, decorators, .. } = &self.definitions[at];
        let mut members = Vec::new();
        for decorator in decorators {
            let named = argument(decorator, "delegate").and_then(|own| own.first()?.name());
            let Some(other) = named.and_then(|name| self.class_named(module, name)) else {
                continue;
            };
            let names = self.strings(other, decorator, MAX_HOPS).into_iter();
            members.extend(names.filter_map(|name| Some((name, self.member(other, name)?))));
        }
        members
    }

    pub fn returned_class(&self, at: usize) -> Option<usize> {
        let Definition { module, returns, .. } = &self.definitions[at];
        self.class_named(module, returns.trim_matches(['"', '\'']).split('[').next()?)
    }

    /// The class whose members users write after this one, as in `series.str.contains`.
    pub fn accessor(&self, member: Target) -> Option<usize> {
        match member {
            Target::Value(module, call) if callee(call).contains("accessor") => call[1..]
                .iter()
                .filter_map(Piece::name)
                .find_map(|name| self.class_named(module, name)),
            Target::Definition(at) if self.definitions[at].parameters.is_none() => {
                let is_accessor = |&class: &usize| {
                    let name = self.definitions[class].name.to_lowercase();
                    ACCESSORS.iter().any(|ending| name.ends_with(ending) && name != *ending)
                };
                self.returned_class(at).filter(is_accessor)
            }
            _ => None,
        }
    }

    /// Each name of a class, with the class that gives it, and its versions from the nearest on.
    pub fn members(&self, class: usize) -> Vec<(&str, usize, Vec<Target<'_>>)> {
        let mut all = Vec::new();
        for (at, own) in self.lineage(class) {
            let written =
                own.members.keys().filter_map(|name| Some((&name[..], self.own_member(at, name)?)));
            all.extend(written.chain(self.delegated(at)).map(|(name, target)| (name, at, target)));
        }
        all.sort_by_key(|member| member.0);
        let versions = all.chunk_by(|a, b| a.0 == b.0);
        versions
            .map(|own| (own[0].0, own[0].1, own.iter().map(|own| own.2).collect_vec()))
            .collect()
    }
}
