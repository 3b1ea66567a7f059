//! Sportscaster, where a comment comes with all the events near it, and Model 1 picks the meant one.

use std::{collections::BTreeMap, path::PathBuf};

use itertools::Itertools;
use showtell::find::{
    Engine, Entry, Pack, Request,
    training::{Estimate, Ranking},
};

use super::{Benchmark, Question, Signatures, Trial, text};

const API: &str = "sportscaster";
const PAPER: &[(Engine, &str)] = &[(Engine::Neural, "about 83")];
/// Of picking each comment's event, and training on the picks.
const ROUNDS: usize = 3;

/// Its predicate, then its arguments.
type Event<'t> = Vec<&'t str>;

fn lines(text: &str) -> Vec<(&str, Vec<Event<'_>>)> {
    let event = |text| {
        str::split(text, ['(', ',', ')'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .collect_vec()
    };
    let pairs = text.lines().filter_map(|line| line.split_once('\t'));
    pairs
        .map(|(comment, events)| {
            (comment, events.split(';').map(event).filter(|e| !e.is_empty()).collect())
        })
        .collect()
}

/// In small symbols that bear their place: `badPass(pink3,…)` is `bad@0 pass@0 pink@1 3@1 …`.
fn form(event: &[&str]) -> String {
    let symbols = |(place, name): (usize, &&str)| {
        let is_joined =
            |a: &u8, b: &u8| !b.is_ascii_uppercase() && a.is_ascii_digit() == b.is_ascii_digit();
        let parts = name.split('_').flat_map(|part| part.as_bytes().chunk_by(is_joined));
        parts
            .map(|part| format!("{}@{place}", String::from_utf8_lossy(part).to_lowercase()))
            .join(" ")
    };
    event.iter().enumerate().map(symbols).join(" ")
}

/// The events that were seen, with any players in the places of theirs.
fn well_formed(seen: &[&Event]) -> Vec<String> {
    let is_player = |name: &&str| name.ends_with(|c: char| c.is_ascii_digit());
    let players =
        seen.iter().flat_map(|event| &event[1..]).copied().filter(is_player).unique().collect_vec();
    let mut forms = Vec::new();
    for events in seen.iter().into_group_map_by(|event| event[0]).into_values() {
        let is_reflexive = events.iter().all(|event| event[1..].iter().all_equal());
        for event in events
            .into_iter()
            .unique_by(|event| event.iter().filter(|name| !is_player(name)).collect_vec())
        {
            let choices = event
                .iter()
                .map(|name| if is_player(name) { players.clone() } else { vec![*name] });
            let all = choices.multi_cartesian_product();
            forms.extend(
                all.filter(|new| !is_reflexive || new[1..].iter().all_equal())
                    .map(|new| form(&new)),
            );
        }
    }
    forms
}

fn entries(forms: &[String], comments: &[(&str, Vec<&str>)]) -> Vec<Entry> {
    let mut signatures = Signatures::default();
    for form in forms {
        signatures.add(form);
    }
    for (comment, meant) in comments {
        meant.iter().for_each(|form| signatures.add(form).push((*comment).into()));
    }
    signatures.entries(API).collect()
}

fn disambiguated(training: &str) -> anyhow::Result<Vec<Entry>> {
    let lines = lines(training);
    let forms = well_formed(&lines.iter().flat_map(|(_, events)| events).collect_vec());
    let candidates =
        lines.iter().map(|(_, events)| events.iter().map(|e| form(e)).collect_vec()).collect_vec();
    let ambiguous = lines
        .iter()
        .zip(&candidates)
        .map(|((comment, _), own)| (*comment, own.iter().map(String::as_str).collect_vec()));
    let ambiguous = ambiguous.collect_vec();
    let mut picked = ambiguous.clone();
    for _ in 0..ROUNDS {
        let pack = Pack::build(entries(&forms, &picked))?;
        for ((comment, candidates), (_, meant)) in ambiguous.iter().zip(&mut picked) {
            let Ok(ranking) = Ranking::new(&pack, &Request::new(*comment)) else { continue };
            *meant = Vec::from_iter(
                ranking.likeliest(&ranking.translations(Estimate::Plain), candidates),
            );
        }
    }
    Ok(entries(&forms, &picked))
}

pub fn read(folds: &BTreeMap<String, PathBuf>) -> anyhow::Result<Benchmark> {
    let trial = |(fold, folder): (&String, &PathBuf)| {
        let question = |(comment, events): (&str, Vec<Event>)| {
            Some(Question {
                set: fold.clone(),
                query: comment.into(),
                api: Some(API.into()),
                gold: vec![form(events.first()?)],
            })
        };
        let questions =
            lines(&text(&folder.join("test_data.txt"))?).into_iter().filter_map(question).collect();
        anyhow::Ok(Trial {
            entries: disambiguated(&text(&folder.join("train_data.txt"))?)?,
            questions,
        })
    };
    Ok(Benchmark {
        trials: folds.iter().map(trial).try_collect()?,
        unleaked: Vec::new(),
        paper: PAPER,
    })
}
