//! Requests made from a task: other rows as its examples, other numbers of them, and with a typo.

use std::path::Path;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use showtell::fill::{
    Example, Request,
    training::{Contest, add_typos},
};

use crate::{
    columns::realistic,
    parallel::in_parallel,
    tasks::{self, Task},
};

/// How many examples each request has, and how many rows on from the first they start.
const SELECTIONS: [(usize, usize); 9] =
    [(1, 0), (1, 1), (1, 3), (2, 0), (2, 2), (3, 0), (3, 1), (4, 0), (8, 0)];
const NOISY_EXAMPLES: usize = 4;
const GENERATED_ROWS: usize = 12;
const ONE_EXAMPLE_SHARE: f64 = 0.75;
/// More rows would only slow the fit.
const MAX_ROWS: usize = 100;

pub struct Lesson {
    /// The file's name, and how the examples were chosen, if it is a way that is reported.
    pub group: Option<(String, String)>,
    pub family: String,
    pub is_extra: bool,
    pub contest: Contest,
    /// With their right outputs.
    pub rows: Vec<Example>,
}

impl Lesson {
    fn new(family: String, examples: Vec<Example>, rows: Vec<Example>) -> Option<Self> {
        let request = Request::new(examples, rows.iter().map(|row| row.inputs.clone()).collect());
        Some(Self {
            group: None,
            family,
            is_extra: false,
            contest: Contest::new(request).ok()?,
            rows,
        })
    }
}

/// The examples and the other rows, if some are left.
fn split(task: &Task, count: usize, start: usize) -> Option<(Vec<Example>, Vec<Example>)> {
    let mut examples = task.rows.iter().take(MAX_ROWS).cloned().collect_vec();
    (examples.len() > count.max(start)).then(|| {
        examples.rotate_left(start);
        let rows = examples.split_off(count);
        (examples, rows)
    })
}

fn of_task(task: &Task, source: &str, is_extra: bool) -> Vec<Lesson> {
    let lesson = |protocol: Option<String>, (examples, rows): (Vec<Example>, Vec<Example>)| {
        let group = protocol.map(|own| (source.into(), own));
        Some(Lesson { group, is_extra, ..Lesson::new(task.family().into(), examples, rows)? })
    };
    let given = task.examples.map(|count| (count, 0));
    let mut lessons = Vec::new();
    for (count, start) in SELECTIONS.into_iter().chain(given).unique() {
        let protocol = match given {
            Some(own) => (own == (count, start)).then(|| "given".into()),
            None => (start == 0 && count <= 2).then(|| format!("fixed:{count}")),
        };
        lessons.extend(split(task, count, start).and_then(|parts| lesson(protocol, parts)));
    }
    if let Some((mut examples, rows)) = split(task, NOISY_EXAMPLES, 0) {
        let mut rng = StdRng::seed_from_u64(task.id.bytes().map(u64::from).sum());
        add_typos(&mut examples, 1, &mut rng);
        lessons.extend(lesson(None, (examples, rows)));
    }
    lessons
}

pub fn read(path: &Path, is_extra: bool) -> anyhow::Result<Vec<Lesson>> {
    let source = path.file_name().unwrap_or_default().display().to_string();
    Ok(in_parallel(&tasks::read(path)?, |task| of_task(task, &source, is_extra))
        .into_iter()
        .flatten()
        .collect())
}

/// Each with one or two examples, which is where candidates differ most.
pub fn generated(count: u64) -> Vec<Lesson> {
    let lesson = |&seed: &u64| {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut examples = realistic(&mut rng, GENERATED_ROWS);
        let rows = examples.split_off(if rng.random_bool(ONE_EXAMPLE_SHARE) { 1 } else { 2 });
        Lesson::new(format!("generated {seed}"), examples, rows)
    };
    in_parallel(&(0..count).collect_vec(), lesson).into_iter().flatten().collect()
}
