//! A floor under Fill's accuracy and a ceiling on its silent errors, so that new weights cannot
//! quietly undo either.

mod desk;

use std::fs;

use desk::Desk;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde::Deserialize;
use showtell::fill::{Example, Request, fill};

#[derive(Deserialize)]
struct Task {
    examples: usize,
    rows: Vec<Example>,
}

/// Shares of the tasks; `clear` is of the solved ones.
#[derive(Debug)]
struct Score {
    solved: f32,
    silent: f32,
    clear: f32,
}

fn score(tasks: &[Task]) -> Score {
    let (mut solved, mut silent, mut clear) = (0.0, 0.0, 0.0);
    for task in tasks {
        let (examples, rows) = task.rows.split_at(task.examples);
        let reply = fill(&Request::new(
            examples.into(),
            rows.iter().map(|row| row.inputs.clone()).collect(),
        ))
        .unwrap();
        let mut wrong = (0..rows.len())
            .filter(|&at| reply.outputs[at].as_deref().unwrap_or("") != rows[at].output);
        let is_solved = wrong.clone().next().is_none();
        solved += f32::from(is_solved);
        clear += f32::from(is_solved && reply.doubtful.is_empty());
        silent +=
            f32::from(wrong.any(|at| reply.outputs[at].is_some() && !reply.doubtful.contains(&at)));
    }
    let count = tasks.len() as f32;
    Score { solved: solved / count, silent: silent / count, clear: clear / f32::max(solved, 1.0) }
}

type Rule = fn(&mut StdRng) -> Example;

fn word(rng: &mut StdRng) -> String {
    let syllables = ["ba", "cor", "del", "fin", "gu", "hal", "ki", "lom", "ne", "por", "ras", "tu"];
    (0..rng.random_range(2..4)).map(|_| *syllables.choose(rng).unwrap()).collect()
}

fn name(rng: &mut StdRng) -> String {
    let word = word(rng);
    word[..1].to_uppercase() + &word[1..]
}

fn cents(amount: u64) -> String {
    format!("{}.{:02}", amount / 100, amount % 100)
}

/// No fit has seen these.
fn seeded(rules: &[Rule]) -> Vec<Task> {
    let task = |rule: &Rule, seed| {
        let mut rng = StdRng::seed_from_u64(seed);
        Task { examples: 3, rows: (0..10).map(|_| rule(&mut rng)).collect() }
    };
    rules.iter().flat_map(|rule| (0..8).map(move |seed| task(rule, seed))).collect()
}

#[test]
fn rules_that_the_language_has_are_found_and_believed() {
    let rules: [Rule; 8] = [
        |rng| {
            let (first, last) = (name(rng), name(rng));
            Example::new([format!("{first} {last}")], format!("{last}, {}.", &first[..1]))
        },
        |rng| {
            let (price, count) = (rng.random_range(50..9_000), rng.random_range(2..30));
            Example::new([word(rng), cents(price), count.to_string()], cents(price * count))
        },
        |rng| {
            let miles: u64 = rng.random_range(2..900);
            Example::new([miles.to_string()], cents((miles * 1_609_344 + 5_000) / 10_000))
        },
        |rng| {
            let (day, month) = (rng.random_range(1..=28), rng.random_range(1..=12));
            Example::new([format!("2019-{month:02}-{day:02}")], format!("{day:02}.{month:02}.2019"))
        },
        |rng| {
            let (start, length) = (rng.random_range(0..1_440), rng.random_range(20..600));
            let clock = |minutes: u32| format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
            Example::new([clock(start), clock(start + length)], length.to_string())
        },
        |rng| {
            let host = word(rng);
            Example::new(
                [format!("https://www.{host}.org/{}?id=3", word(rng))],
                format!("{host}.org"),
            )
        },
        |rng| {
            let mut items: Vec<_> = (0..rng.random_range(3..6)).map(|_| word(rng)).collect();
            let cell = items.join(";");
            items.sort();
            Example::new([cell], items.join(", "))
        },
        |rng| {
            let (count, (suffix, size)) =
                (rng.random_range(2..999), *[("K", 1_000), ("M", 1_000_000)].choose(rng).unwrap());
            Example::new([format!("{count}{suffix} views")], (count * size as u64).to_string())
        },
    ];
    let score = score(&seeded(&rules));
    assert!(score.solved >= 0.95 && score.silent <= 0.02 && score.clear >= 0.7, "{score:?}");
}

#[test]
fn rules_that_it_lacks_seldom_mislead() {
    let rules: [Rule; 6] = [
        |rng| {
            let number: u64 = rng.random_range(100_000..999_999);
            Example::new([number.to_string()], format!("{number}-{}", number % 97))
        },
        |rng| {
            let number: u32 = rng.random_range(2..999);
            Example::new([number.to_string()], format!("{:.2}", f64::from(number).sqrt()))
        },
        |rng| {
            let word = word(rng);
            Example::new(
                [&word],
                word.bytes()
                    .map(|byte| char::from(b'a' + (byte - b'a' + 13) % 26))
                    .collect::<String>(),
            )
        },
        |rng| Example::new([name(rng)], name(rng)),
        |rng| {
            Example::new(
                [rng.random_range(1..99).to_string(), rng.random_range(1..99).to_string()],
                rng.random_range(1..99).to_string(),
            )
        },
        |rng| {
            let code = format!("{}-{}", word(rng), rng.random_range(10..999));
            Example::new(
                [&code],
                format!("{code}/{}", code.bytes().map(u32::from).sum::<u32>() % 10),
            )
        },
    ];
    let score = score(&seeded(&rules));
    assert!(score.silent <= 0.09, "{score:?}");
}

#[test]
fn the_tasks_that_the_weights_were_fitted_to_keep_their_scores() {
    let read = |name: &str| {
        let text = fs::read_to_string(format!("{}/tasks/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        score(&text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>())
    };
    let (cleaning, computing) = (read("cleaning"), read("computing"));
    assert!(cleaning.solved >= 0.68 && cleaning.silent <= 0.04, "{cleaning:?}");
    assert!(computing.solved >= 0.5 && computing.silent <= 0.2, "{computing:?}");
}

#[test]
fn fitting_moves_the_weights_towards_the_tasks() {
    let desk = Desk::new();
    // The one example could as well mean the last word, which starts out cheaper.
    let task = |id: usize| {
        let rows = [("ab cd", "cd"), ("ef gh ij", "gh"), ("kl mn op qr", "mn")]
            .map(|(cell, output)| Example::new([cell], output));
        serde_json::json!({"id": id.to_string(), "family": (id % 2).to_string(), "examples": 1, "rows": rows}).to_string() + "\n"
    };
    desk.write("tasks.jsonl", (0..30).map(task).collect::<String>());
    let report = desk.run("fit tasks.jsonl --generated 0 --folds 2 -o costs.tsv", true);
    assert!(report.contains("| tasks.jsonl | given | 30 | 100.0% | 100.0% |"), "{report}");
    let table = String::from_utf8(desk.read("costs.tsv").unwrap()).unwrap();
    let weight = |name: &str| {
        table.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<f32>().ok()).unwrap()
    };
    assert!(weight("FromEnd\t") > 0.3 && weight("RomanNumeral\t") == 2.0, "{table}");
}
