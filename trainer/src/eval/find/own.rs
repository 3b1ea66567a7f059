//! A maintainer's pack, on questions of their own.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, ensure};
use showtell::find::{
    Pack, Request,
    training::{DECODER, ENCODER, PACK},
};

use super::{Args, Question, ask, engines, finder, print};
use crate::{
    files::{json_lines, text},
    networks::Files,
};

pub fn run(args: &Args, folder: &Path) -> anyhow::Result<()> {
    let read = |name: &str| {
        fs::read(folder.join(name))
            .with_context(|| format!("cannot read {}", folder.join(name).display()))
    };
    let network = |name: &str| folder.join(name).exists().then(|| read(name)).transpose();
    let pack = Pack::from_bytes(&read(PACK)?)?;
    let mut questions = Vec::new();
    for (place, mut question) in json_lines::<Question>(&args.tasks, &text(&args.tasks)?)? {
        // An id finds its own entry first.
        let is_held = |id: &String| {
            pack.find(&Request::new(id))
                .is_ok_and(|reply| reply.results.iter().any(|hit| hit.id == *id))
        };
        if !question.gold.iter().any(is_held) {
            eprintln!("warning: {place}: the pack has no entry `{}`", question.gold.join("` or `"));
        }
        question.set = question.api.clone().unwrap_or("any API".into());
        questions.push(question);
    }
    ensure!(!questions.is_empty(), "{} holds no questions", args.tasks.display());
    let files = Files { decoder: network(DECODER)?, encoder: network(ENCODER)? };
    let engines = engines(args, files.decoder.is_some())?;
    let mut figures = vec![BTreeMap::new(); engines.len()];
    ask(args, &engines, finder(args, pack, files)?, &questions, &mut figures)?;
    print(args, &engines, &figures, &[]);
    Ok(())
}
