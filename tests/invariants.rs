//! Holds the library to "What must stay true" in `docs/architecture.md`, where no other test does.
#![cfg(feature = "fill")]

mod asking;

use std::{collections::BTreeSet, fs, path::Path};

use asking::request;
use showtell::fill::{
    Request, fill,
    training::{Feature, Role},
};

/// The name and the code of each Rust file under a folder, without its lines of comment.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            found.push((path.display().to_string(), code.collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

/// Whether some path in the code, or in one of its `use` lists, goes through this module.
fn goes_through(code: &str, module: &str) -> bool {
    let starts_a_name = |before: &str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    code.match_indices(&format!("{module}::")).any(|(at, _)| starts_a_name(&code[..at]))
}

/// These are compiled only as unit tests, and may use anything.
const TEST_FILES: [&str; 2] = ["tests.rs", "typescript.rs"];

#[track_caller]
fn assert_never_uses(folder: &str, modules: &[&str]) {
    let files = sources(Path::new(folder));
    assert!(!files.is_empty());
    let is_test = |name: &str| TEST_FILES.iter().any(|ending| name.ends_with(ending));
    for (name, code) in files.iter().filter(|(name, _)| !is_test(name)) {
        for module in modules {
            assert!(!goes_through(code, module), "{name} uses `{module}`");
        }
    }
}

#[test]
fn the_library_uses_no_file_socket_or_clock() {
    assert_never_uses("src", &["fs", "net", "env", "process", "thread", "Instant", "SystemTime"]);
}

#[test]
fn search_knows_neither_half_and_the_halves_do_not_know_each_other() {
    assert_never_uses("src/search", &["fill", "find", "neural"]);
    assert_never_uses("src/fill", &["find"]);
    assert_never_uses("src/find", &["fill"]);
}

#[test]
fn each_folder_of_find_uses_only_those_before_it() {
    const ORDER: [&str; 7] = ["text", "pack", "query", "score", "engines", "reply", "network"];
    for (at, folder) in ORDER.iter().enumerate() {
        assert_never_uses(&format!("src/find/{folder}"), &ORDER[at + 1..]);
    }
}

#[test]
fn no_weight_of_a_programs_part_is_negative() {
    let parts = Feature::ALL.iter().filter(|feature| feature.role() == Role::Part);
    for feature in parts {
        assert!(feature.weight() >= 0.0 && feature.start() >= 0.0, "{feature:?}");
    }
}

/// The library skips a line that names no feature, so a renamed one would lose its fitted weight.
#[test]
fn every_shipped_weight_belongs_to_a_feature() {
    let names: BTreeSet<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
    for line in include_str!("../models/costs.tsv").lines() {
        assert!(names.contains(line.split_once('\t').unwrap().0), "{line}");
    }
}

/// One concatenation, a condition with a typo, and a formula.
fn varied_requests() -> [Request; 3] {
    [
        request(
            &["Ada Byron => Byron, A.", "Alan Turing => Turing, A."],
            &["Grace Hopper", "Mary Ann Evans", "Plato", ""],
        ),
        request(
            &[
                "Ada Byron => Byron",
                "Plato => PLATO",
                "Alan Turing => Turnig",
                "Grace Hopper => Hopper",
                "Euclid => EUCLID",
            ],
            &["Mary Ann Evans", "Kurt Vogel", "Homer"],
        ),
        request(&["2.50|4 => 10.00", "1.20|3 => 3.60"], &["7.10|2", "n/a|5", "0.99|12"]),
    ]
}

#[test]
fn the_same_request_gets_the_same_reply() {
    for mut request in varied_requests() {
        request.explain = true;
        let [first, second] = [(); 2].map(|()| serde_json::to_string(&fill(&request).unwrap()));
        assert_eq!(first.unwrap(), second.unwrap());
    }
}

#[test]
fn the_order_of_examples_and_rows_changes_no_value_and_no_doubt() {
    for mut request in varied_requests() {
        let reply = fill(&request).unwrap();
        request.examples.reverse();
        request.rows.reverse();
        let mut reversed = fill(&request).unwrap();
        reversed.outputs.reverse();

        assert!(reply.program.is_some());
        assert_eq!((&reversed.program, reversed.verdict), (&reply.program, reply.verdict));
        assert_eq!(reversed.outputs, reply.outputs);
        let mirrored = |places: &[usize], count: usize| -> BTreeSet<usize> {
            places.iter().map(|at| count - 1 - at).collect()
        };
        assert_eq!(
            mirrored(&reversed.doubtful, request.rows.len()),
            BTreeSet::from_iter(reply.doubtful)
        );
        assert_eq!(
            mirrored(&reversed.suspects, request.examples.len()),
            BTreeSet::from_iter(reply.suspects)
        );
    }
}
