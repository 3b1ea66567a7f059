use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    Engine, Entry, Error, Pack, Request,
    engines::{exact, lexical},
    figure::{self, API, FUN1, FUN2, X, Y},
    pack::{
        CONTAINER,
        alphabet::{END, NULL},
        automaton::Automaton,
        index::Index,
        model1::{Model1, Pair},
    },
    score::{
        estimate::{Estimate, Estimator},
        translations::Translations,
    },
    text::{bpe::Bpe, vocabulary::Word, words},
};
use crate::search::{Graph, Label, yen::Acyclic};

const LABELS: usize = 7;

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

type Paths = BTreeSet<Vec<Label>>;

fn automaton_of(paths: &Paths) -> Automaton {
    Automaton::new(paths.iter().map(Vec::as_slice))
}

fn random_paths(rng: &mut StdRng) -> Paths {
    let mut paths = Paths::new();
    for _ in 0..rng.random_range(1..40_u32) {
        let mut path = vec![API];
        for _ in 0..rng.random_range(1..6_u32) {
            path.push(rng.random_range(FUN1..=Y));
        }
        path.push(END);
        paths.insert(path);
    }
    paths
}

fn suffixes(automaton: &Automaton, node: usize) -> Paths {
    if automaton.is_sink(&node) {
        return Paths::from([Vec::new()]);
    }
    let mut paths = Paths::new();
    for (edge, &label) in automaton.labels(&node).iter().enumerate() {
        let next = automaton.follow(&node, edge).unwrap();
        assert!(automaton.layer(&next) > automaton.layer(&node));
        for suffix in suffixes(automaton, next) {
            assert!(paths.insert([vec![label], suffix].concat()));
        }
    }
    paths
}

#[test]
fn figure_1_finds_the_best_translation() {
    let automaton = automaton_of(&Paths::from([
        vec![API, FUN1, X, END],
        vec![API, FUN1, X, Y, END],
        vec![API, FUN2, X, END],
        vec![API, FUN2, X, Y, END],
    ]));
    // "function_1 applied to arg_x"
    let paths = lexical::search(&automaton, &figure::translations(&[0, 2, 3, 4]), None, 2, 0).0;
    assert_eq!(paths[0].labels, [API, FUN1, X, END]);
    assert_near(paths[0].cost, 6.07, 0.005);
    assert_eq!(paths[1].labels, [API, FUN1, X, Y, END]);
    assert_near(paths[1].cost, 7.15, 0.005);
}

#[test]
fn figure_2_misses_the_best_translation_until_k_is_two() {
    for (engine, k, id, cost) in [
        (Engine::Lexical, 1, "fun1 x", 1.39),
        (Engine::Lexical, 2, "fun1", 1.12),
        (Engine::Exact, 1, "fun1", 1.12),
    ] {
        let reply = figure::find(&Request { engine, k, ..Request::new("function_1") }).unwrap();
        assert_eq!(reply.results[0].id, id);
        assert_near(reply.results[0].cost, cost, 0.005);
    }
}

/// `bonuses` are by path, in sorted order.
fn exact_costs(paths: &Paths, translations: &Translations, bonuses: &[f32], k: usize) -> Vec<f32> {
    let tokens: Vec<_> = paths.iter().map(|path| &path[1..path.len() - 1]).collect();
    let bonus = |run: std::ops::Range<usize>| bonuses[run].iter().copied().fold(f32::MIN, f32::max);
    let found = exact::search(&automaton_of(paths), translations, bonus, |at| tokens[at], None, k);
    found.iter().map(|path| path.cost).collect()
}

#[test]
fn the_exact_search_finds_what_figure_2_misses() {
    // In a minimal automaton, Figure 2's two prefixes meet only if they begin differently.
    let paths = Paths::from([vec![API, FUN1, END], vec![API, X, FUN1, END]]);
    let translations = figure::translations(&[0]);
    assert_near(
        lexical::search(&automaton_of(&paths), &translations, None, 1, 0).0[0].cost,
        1.39,
        0.005,
    );
    assert_near(exact_costs(&paths, &translations, &[0.0; 2], 1)[0], 1.12, 0.005);
}

#[test]
fn the_exact_search_equals_scoring_every_path() {
    let mut rng = StdRng::seed_from_u64(3);
    for round in 0..500 {
        let mut paths = random_paths(&mut rng);
        // Past the bound's last knot.
        paths.insert([vec![API], vec![X; rng.random_range(1..40)], vec![END]].concat());
        let mut translations = Translations::new(rng.random_range(0..12), LABELS);
        for i in 0..translations.width {
            for z in [NULL, FUN1, FUN2, X, Y] {
                let is_seen = z == NULL || rng.random_bool(0.6);
                *translations.at(i, z) =
                    if is_seen { rng.random_range(-12.0..0.0_f32).exp() } else { 0.0 };
            }
        }
        let bonuses: Vec<f32> =
            paths.iter().map(|_| (round % 3) as f32 * rng.random_range(-2.0..2.0)).collect();
        let cost = |(path, bonus): (&Vec<Label>, &f32)| {
            translations.cost(&path[1..path.len() - 1]) - bonus
        };
        let mut all: Vec<f32> = paths.iter().zip(&bonuses).map(cost).collect();
        all.sort_by(f32::total_cmp);
        let k = rng.random_range(1..8);
        assert_eq!(exact_costs(&paths, &translations, &bonuses, k), all[..k.min(all.len())]);
    }
}

#[test]
fn bpe_merges_frequent_pairs_first() {
    let bpe =
        Bpe::learn([("lazy", 50), ("module", 40), ("lazymodule", 3), ("aaaa", 20)].into_iter());
    assert_eq!(bpe.split("lazymodule"), ["lazy", "module"]);
    assert_eq!(bpe.split("modulezé"), ["module", "z", "é"]);
    assert_eq!(bpe.split("aaaaa").concat(), "aaaaa");
}

#[test]
fn the_automaton_accepts_exactly_its_input_and_is_minimal() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..200 {
        let paths = random_paths(&mut rng);
        let automaton = Automaton::new(paths.iter().flat_map(|path| [path.as_slice(); 2]));
        assert_eq!(suffixes(&automaton, automaton.source()), paths);

        // Myhill and Nerode: one node for each distinct set of continuations.
        let mut continuations: BTreeMap<&[Label], BTreeSet<&[Label]>> = BTreeMap::new();
        for path in &paths {
            for cut in 0..=path.len() {
                continuations.entry(&path[..cut]).or_default().insert(&path[cut..]);
            }
        }
        assert_eq!(automaton.node_count(), continuations.values().collect::<BTreeSet<_>>().len());
    }
}

#[test]
fn a_very_long_path_needs_no_stack() {
    let path = [vec![API], vec![X; 200_000], vec![END]].concat();
    assert_eq!(Automaton::new([path.as_slice()]).walk(&path).len(), path.len());
}

#[test]
fn a_large_k_gives_every_path_with_its_exact_cost() {
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..100 {
        let paths = random_paths(&mut rng);
        let length = rng.random_range(1..20_usize);
        let x: Vec<Word> = (0..length).map(|_| rng.random_range(0..7_usize)).collect();
        let translations = figure::translations(&x);
        let found = lexical::search(&automaton_of(&paths), &translations, None, 1000, 0).0;

        assert_eq!(found.len(), paths.len());
        assert_eq!(found.iter().map(|path| path.labels.clone()).collect::<Paths>(), paths);
        assert!(found.is_sorted_by(|a, b| a.cost <= b.cost));
        for path in &found {
            let z = &path.labels[1..path.labels.len() - 1];
            let sum = |i: usize| {
                z.iter().fold(translations.row(NULL)[i], |s, &z| s + translations.row(z)[i])
            };
            let exact: f32 = (0..length).map(|i| -(sum(i) / (z.len() + 1) as f32).ln()).sum();
            assert_near(path.cost, exact, 1e-3);
            assert_near(translations.cost(z), exact, 1e-3);
        }
    }
}

#[test]
fn em_explains_a_word_by_the_token_that_always_comes_with_it() {
    let pairs = [
        Pair { x: vec![0, 2], z: vec![FUN1, X], api: None },
        Pair { x: vec![1, 2], z: vec![FUN2, X], api: None },
        Pair { x: vec![0, 3], z: vec![FUN1, Y], api: None },
    ];
    let model = Model1::train(&pairs, 4, &vec![Vec::new(); LABELS]);
    assert!(model.is_sound(4, LABELS));
    let guesses = [0, 1, 2, 3].map(|word| vec![(word, 1.0)]);
    let translations =
        Estimator::new(&model, Estimate::Plain, None, model.word_total()).translations(&guesses);
    for token in [NULL, FUN1, FUN2, X, Y] {
        // The rest is kept for a token's own name, which these lack.
        let total = model.totals[token as usize];
        assert_near(translations.row(token).iter().sum(), total / (total + 3.0), 0.01);
    }
    assert!(translations.row(FUN2)[1] > translations.row(FUN2)[2]);
    assert!(translations.row(Y)[3] > translations.row(Y)[0]);
}

#[test]
fn identifiers_split_into_words() {
    let split = |text: &str| words::split(text).collect::<Vec<_>>().join(" ");
    assert_eq!(split("Path.read_text(self, *args)"), "Path read text self args");
    assert_eq!(split("XMLHttpRequest toJSON URLs"), "XML Http Request to JSON URLs");
    assert_eq!(split("Uint8Array b64encode"), "Uint8 Array b64 encode");
    assert_eq!(split("größeÄndern cafe\u{301} 文字列"), "größe Ändern cafe\u{301} 文字列");
    assert_eq!(split("pathのファイルを開く、ไฟล์ใหม่"), "path の ファイル を 開 く ไฟล์ใหม่");
    assert_eq!(split(" -- "), "");
}

#[test]
fn a_pack_with_a_right_checksum_and_wrong_contents_is_refused() {
    let faults: [fn(&mut Index); 9] = [
        |index| index.records.clear(),
        |index| index.records.truncate(1),
        |index| index.records.reverse(),
        |index| index.records[0].path.clear(),
        |index| index.records[1].path[1] = 999,
        |index| index.model1.rows.truncate(1),
        |index| index.model1.rows[0].counts.push((999, 0.5)),
        |index| index.model1.rows[0].names[0].1 = f32::NAN,
        |index| index.model1.totals[0] = f32::INFINITY,
    ];
    for fault in faults {
        let entries = vec![Entry::new("a", "f", "f(x)"), Entry::new("a", "g", "g()")];
        let Pack { mut index, details, .. } = Pack::build(entries).unwrap();
        assert!(index.is_sound());
        fault(&mut index);
        let error = Pack::from_bytes(&CONTAINER.seal(&(index, details))).unwrap_err();
        assert_eq!(error, Error::Format(CONTAINER.damaged()));
    }
}
