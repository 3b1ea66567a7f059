//! Richardson and Kuhn's Stdlib and Py27: a folder for each API, all pooled into one pack.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use itertools::Itertools;
use showtell::find::{Engine, Entry};

use super::{Benchmark, Question, Signatures, Trial, text};

const STDLIB: &[(Engine, &str)] =
    &[(Engine::Lexical, "33.2 / 70.7 / 45.9"), (Engine::Neural, "13.9 / 36.5 / 21.5")];
const PY27: &[(Engine, &str)] =
    &[(Engine::Lexical, "41.3 / 77.7 / 54.1"), (Engine::Neural, "9.0 / 26.9 / 15.1")];
/// A set leaks if more than one in so many of its test signatures are trained on in another.
const LEAK: usize = 10;

/// Texts and their signatures, in lower case.
fn pairs(folder: &Path, split: &str) -> anyhow::Result<Vec<(String, String)>> {
    let ending = format!("_{split}.e");
    let mut files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let path = files.find(|path| path.to_string_lossy().ends_with(&ending));
    let path = path.with_context(|| format!("{} has no *{ending}", folder.display()))?;
    let [texts, signatures] =
        [text(&path)?, text(&path.with_extension("f"))?].map(|all| all.to_lowercase());
    ensure!(
        texts.lines().count() == signatures.lines().count(),
        "{} and its .f differ in length",
        path.display()
    );
    let pair =
        |(text, signature): (&str, &str)| (text.into(), signature.split_whitespace().join(" "));
    Ok(texts.lines().zip(signatures.lines()).map(pair).collect())
}

fn unleaked(set: &str, all: &Trial) -> Option<Trial> {
    let questions =
        all.questions.iter().filter(|question| question.set == set).cloned().collect_vec();
    let tested: HashSet<&String> = questions.iter().map(|question| &question.gold[0]).collect();
    let leaks =
        |entry: &Entry| entry.api != set && !entry.phrases.is_empty() && tested.contains(&entry.id);
    let count =
        all.entries.iter().filter(|entry| leaks(entry)).map(|entry| &entry.id).unique().count();
    let entries = (LEAK * count > tested.len())
        .then(|| all.entries.iter().filter(|entry| !leaks(entry)).cloned().collect())?;
    Some(Trial { entries, questions })
}

pub fn read(sets: &BTreeMap<String, PathBuf>, validation: bool) -> anyhow::Result<Benchmark> {
    let mut all = Trial { entries: Vec::new(), questions: Vec::new() };
    for (set, folder) in sets {
        let mut signatures = Signatures::default();
        for line in text(&folder.join("rank_list.txt"))?.to_lowercase().lines() {
            signatures.add(line);
        }
        for (text, signature) in pairs(folder, "bow")? {
            signatures.add(&signature).push(text);
        }
        all.entries.extend(signatures.entries(set));
        let question = |(query, gold)| Question {
            set: set.clone(),
            api: Some(set.clone()),
            query,
            gold: vec![gold],
        };
        all.questions.extend(
            pairs(folder, if validation { "val" } else { "test" })?.into_iter().map(question),
        );
    }
    let paper = match sets.len() {
        18 => STDLIB,
        27 => PY27,
        _ => &[],
    };
    let unleaked = sets.keys().filter_map(|set| unleaked(set, &all)).collect();
    Ok(Benchmark { trials: vec![all], unleaked, paper })
}
