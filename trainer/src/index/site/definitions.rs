//! How each generator marks a documented call.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use scraper::{ElementRef, Selector};

use super::{
    elements::{has_class, selector, text_of},
    section::Section,
};
use crate::index::prose::regex;

static SPHINX_NAME: LazyLock<Selector> = LazyLock::new(|| selector(".descclassname, .descname"));
static SIGNATURE: LazyLock<Selector> = LazyLock::new(|| selector(".doc-signature"));
static DECLARATION: LazyLock<Selector> = LazyLock::new(|| selector(".item-decl"));
/// A heading such as `fs.readFile(path[, options])`.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:(?:async|def|fn|function|class|static|new) )*([\w$]+(?:(?:\.|::|#)[\w$]+)*)(?:<[^(]*>)?\(.*\)(?:\s*(?:->|:|=>|⇒).*)?$",
    )
});
/// Sphinx describes these as it does calls, but nobody writes them in code.
const SETTINGS: [&str; 7] =
    ["std", "option", "envvar", "describe", "object", "cmdoption", "opcode"];
const RUSTDOC_MEMBERS: [&str; 4] = ["method", "tymethod", "variant", "associatedconstant"];

/// What follows the bracket that opens the parameters. Generics before it may hold brackets too.
fn after_opening(signature: &str) -> Option<&str> {
    let mut generics = 0usize;
    let opens = |c| {
        generics = (generics + usize::from(c == '<')).saturating_sub(usize::from(c == '>'));
        c == '(' && generics == 0
    };
    signature.split_once(opens).or(signature.split_once('(')).map(|(_, rest)| rest)
}

/// The text between a signature's opening bracket and its mate, cut at the commas of that level.
/// Square brackets that mark optional parameters, as in `find(sub[, start])`, do not nest.
fn parameter_texts(signature: &str) -> Option<Vec<String>> {
    let (mut texts, mut open) = (vec![String::new()], Vec::new());
    let without_arrows = signature.replace("->", "").replace("=>", "");
    let list = after_opening(&without_arrows)?;
    for (before, c, after) in " ".chars().chain(list.chars()).chain([' ']).tuple_windows() {
        let is_subscript = c == '[' && before.is_alphanumeric() && after != ',';
        match c {
            _ if open.last() == Some(&c) => drop(open.pop()),
            _ if matches!(open.last(), Some('\'' | '"')) => {}
            ')' => break,
            '(' => open.push(')'),
            '{' => open.push('}'),
            '<' => open.push('>'),
            '[' if is_subscript => open.push(']'),
            '\'' | '"' if before == '=' => open.push(c),
            ',' if open.is_empty() => texts.push(String::new()),
            _ if open.is_empty() => texts.last_mut()?.push(c),
            _ => {}
        }
    }
    Some(texts)
}

/// The id with the names of its parameters, and without their types and defaults.
fn signature(id: &str, written: &str) -> String {
    let Some(texts) = parameter_texts(written) else { return id.into() };
    let name = |text: &String| {
        let declared = text.split([':', '=']).next()?;
        let mut words = declared.split(|c: char| !c.is_alphanumeric() && !"_$*.".contains(c));
        let name = words.rfind(|word| word.contains(char::is_alphabetic))?;
        // After a type, as in C, a star belongs to that.
        let name = if declared.trim().contains(' ') { name.trim_start_matches('*') } else { name };
        (!["self", "cls", "void"].contains(&name)).then(|| name.to_owned())
    };
    format!("{id}({})", texts.iter().filter_map(name).join(", "))
}

fn call(id: &str, written: &str, anchor: Option<&str>) -> Section {
    Section { call: Some(id.into()), ..Section::new(signature(id, written), anchor) }
}

/// A term of one of Sphinx's lists: a call, a setting or a word of a glossary. `None` in any other list.
pub fn sphinx_term(list: ElementRef, term: ElementRef) -> Option<Section> {
    let (name, anchor) =
        (String::from_iter(term.select(&SPHINX_NAME).map(text_of)), term.attr("id"));
    if has_class(list, "glossary") || SETTINGS.iter().any(|class| has_class(list, class)) {
        return Some(Section::new(text_of(term), Some(anchor?)));
    }
    if name.is_empty() {
        return None;
    }
    let full = anchor.map(|id| id.strip_prefix("c.").unwrap_or(id));
    let id = full.filter(|id| id.ends_with(name.rsplit('.').next().unwrap_or(&name)));
    let id = id.unwrap_or(name.trim_start_matches('@'));
    Some(Section { is_repeat: anchor.is_none(), ..call(id, &text_of(term), anchor) })
}

/// The box that mkdocstrings puts around a class, a function or an attribute.
pub fn mkdocstrings_object(element: ElementRef) -> Option<Section> {
    (has_class(element, "doc-object") && !has_class(element, "doc-module")).then_some(())?;
    let heading = element.child_elements().find(|child| child.attr("id").is_some())?;
    let apart = element.child_elements().find(|child| SIGNATURE.matches(child));
    let id = heading.attr("id")?;
    let written = if has_class(element, "doc-attribute") {
        String::new()
    } else {
        text_of(apart.unwrap_or(heading))
    };
    Some(call(id, &written, Some(id)))
}

pub fn heading_call(heading: &str, anchor: Option<&str>) -> Option<Section> {
    Some(call(&CALL.captures(heading)?[1], heading, anchor))
}

/// What a page of rustdoc is about, from an address such as `regex/bytes/struct.Regex.html`.
pub fn rustdoc_item(address: &str, main: ElementRef) -> Option<Section> {
    let (modules, file) = address.rsplit_once('/')?;
    let (kind, name) = file.strip_suffix(".html")?.split_once('.')?;
    let id =
        format!("{}::{name}{}", modules.replace('/', "::"), if kind == "macro" { "!" } else { "" });
    let declaration = main.select(&DECLARATION).next().filter(|_| kind == "fn").map(text_of);
    Some(call(&id, &declaration.unwrap_or_default(), None))
}

pub fn rustdoc_member(owner: &str, element: ElementRef) -> Option<Section> {
    let anchor = element.attr("id")?;
    let (kind, name) = anchor.split_once('.').filter(|(kind, _)| RUSTDOC_MEMBERS.contains(kind))?;
    // A second member of one name has a number after it, and a variant's field has its own name.
    let name = name.split('-').next().filter(|name| !name.contains('.'))?;
    let written = if kind.ends_with("method") { text_of(element) } else { String::new() };
    let written = written.split_once("fn ").map_or("", |(_, rest)| rest);
    Some(call(&format!("{owner}::{name}"), written, Some(anchor)))
}
