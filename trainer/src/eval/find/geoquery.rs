//! GeoQuery in four languages, with one model for all. The entries are the authors' search graph.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use anyhow::{Context, ensure};
use itertools::Itertools;
use roxmltree::{Document, Node, ParsingOptions};
use showtell::find::Engine;

use super::{Benchmark, Question, Signatures, Trial, text};

const LANGUAGES: [&str; 4] = ["en", "de", "el", "th"];
const API: &str = "geoquery";
/// The paper compares executed answers, which is kinder than comparing forms.
const PAPER: &[(Engine, &str)] =
    &[(Engine::Lexical, "67.3 by answers"), (Engine::Neural, "79.6 by answers")];
/// Against a graph with a cycle.
const MAX_STEPS: usize = 5_000_000;

/// FunQL in prefix order: `city(loc_2(stateid('new york')))` is `city@1 loc_2@1 stateid@1 new_york@s`.
fn prefix_form(funql: &str) -> String {
    // Each token with its arity, and the places of the calls that are open.
    let (mut tokens, mut open) = (Vec::<(String, usize)>::new(), Vec::<usize>::new());
    for part in funql.split_inclusive(['(', ',', ')']) {
        let name = part.trim_end_matches(['(', ',', ')']).trim();
        if !name.is_empty() {
            open.last().into_iter().for_each(|&call| tokens[call].1 += 1);
            tokens.push((name.into(), 0));
        }
        match part.chars().next_back() {
            Some('(') => open.extend(tokens.len().checked_sub(1)),
            Some(')') => drop(open.pop()),
            _ => {}
        }
    }
    let spell = |(name, arity): (String, usize)| match name.starts_with('\'') {
        true => format!("{}@s", name.trim_matches('\'').split_whitespace().join("_")),
        false => format!("{name}@{arity}"),
    };
    tokens.into_iter().map(spell).join(" ")
}

struct Example {
    id: String,
    form: String,
    texts: Vec<(&'static str, String)>,
}

fn examples(path: &Path) -> anyhow::Result<Vec<Example>> {
    let (xml, options) = (text(path)?, ParsingOptions { allow_dtd: true, ..Default::default() });
    let document =
        Document::parse_with_options(&xml, options).with_context(|| path.display().to_string())?;
    let example = |node: Node| {
        let child = |tag: &str, language: &str| {
            node.children()
                .find(|c| c.has_tag_name(tag) && c.attribute("lang") == Some(language))?
                .text()
        };
        let texts = LANGUAGES
            .map(|language| Some((language, child("nl", language)?.trim().to_lowercase())));
        let (id, form) = (node.attribute("id")?.into(), prefix_form(child("mrl", "geo-funql")?));
        Some(Example { id, form, texts: texts.into_iter().flatten().collect() })
    };
    Ok(document.root_element().children().filter_map(example).collect())
}

/// Every path of an automaton in AT&T's text format.
fn paths(att: &str) -> anyhow::Result<Signatures> {
    let (mut edges, mut finals) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    for line in att.lines() {
        match line.split('\t').map(str::trim).collect_vec()[..] {
            [from, to, label, ..] => edges.entry(from).or_default().push((to, label)),
            [node, ..] => finals.extend([node]),
            [] => {}
        }
    }
    let (mut signatures, mut open, mut steps) =
        (Signatures::default(), vec![("0", String::new())], 0);
    while let Some((node, prefix)) = open.pop() {
        steps += 1;
        ensure!(
            steps < MAX_STEPS && prefix.len() < 2000,
            "the graph has a cycle, or too many paths"
        );
        if finals.contains(node) {
            signatures.add(&prefix);
        }
        open.extend(
            edges
                .get(node)
                .into_iter()
                .flatten()
                .map(|&(to, label)| (to, format!("{prefix} {label}"))),
        );
    }
    Ok(signatures)
}

pub fn read(folder: &Path, validation: bool) -> anyhow::Result<Benchmark> {
    let ids = |split: &str| {
        let ids = text(&folder.join(format!("fold-0-{split}.ids")))?;
        anyhow::Ok(ids.split_whitespace().map(String::from).collect::<HashSet<_>>())
    };
    let (trained, asked) = (ids("train")?, ids(if validation { "tune" } else { "test" })?);
    let (mut forms, mut questions) = (paths(&text(&folder.join("raw_graph.att"))?)?, Vec::new());
    for Example { id, form, texts } in examples(&folder.join("corpus-true.xml"))? {
        for (language, query) in texts {
            if asked.contains(&id) {
                questions.push(Question {
                    set: language.into(),
                    query,
                    api: Some(API.into()),
                    gold: vec![form.clone()],
                });
            } else if trained.contains(&id) {
                forms.add(&form).push(query);
            }
        }
    }
    // An API that is never asked teaches the names of places.
    let mut names = Signatures::default();
    for Example { form, texts, .. } in examples(&folder.join("nps-true.xml"))? {
        names.add(&form).extend(texts.into_iter().map(|(_, text)| text));
    }
    let entries = forms.entries(API).chain(names.entries("names")).collect();
    Ok(Benchmark { trials: vec![Trial { entries, questions }], unleaked: Vec::new(), paper: PAPER })
}
