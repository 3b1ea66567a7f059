//! Fill by the prior, through its public interface.
#![cfg(feature = "fill")]

mod asking;

use std::collections::{BTreeSet, HashSet};

use asking::{example, learns, outputs, request};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use showtell::fill::{
    Engine, Error, Example, Reason, Request, Saved, SavedError, Stop, fill,
    training::{Generator, GeneratorSettings},
};

#[test]
fn text() {
    learns(
        1,
        &["Ada Byron => Byron, A.", "Grace Hopper => Hopper, G.", "Émile Borel => Borel, É."],
    );
    learns(
        1,
        &["red;Port Vila;7 => Port Vila", "green;Oslo;12 => Oslo", "sky blue;La Paz;3 => La Paz"],
    );
    learns(1, &["notes.old.txt => notes.old", "a.md => a", "my plan.v2.pdf => my plan.v2"]);
    learns(1, &["ЛЕВ ТОЛСТОЙ => Лев Толстой", "ANNA ÖST => Anna Öst"]);
    learns(1, &["东京都,涩谷区 => 涩谷区", "大阪府,北区 => 北区"]);
    learns(1, &["Zürich Süd => zurich sud", "Łódź => lodz", "Reims => reims"]);
    learns(1, &["a\u{a0} big  dog => a big dog", " lone   cat => lone cat"]);
    learns(1, &["Lovelace|Ada => ada.lovelace", "Knuth|Don => don.knuth"]);
}

#[test]
fn characters_are_what_a_reader_sees() {
    learns(2, &["xyz => x", "#12 => #", "🇳🇴 Oslo => 🇳🇴", "e\u{301}a => e\u{301}"]);
}

#[test]
fn loops_and_learned_patterns() {
    learns(1, &["readTheWholeFile => read_the_whole_file", "openIt => open_it", "close => close"]);
    learns(1, &["north by north west => NBNW", "due east => DE"]);
    learns(
        2,
        &[
            "box 7 has KX-4410 in 2 bags => KX-4410",
            "AB-0001 lost => AB-0001",
            "see 12-3 or ZZ-9876, ok => ZZ-9876",
        ],
    );
}

#[test]
fn numbers_are_exact() {
    learns(
        1,
        &["1234567.891 => $1,234,567.89", "12 => $12.00", "-45.5 => -$45.50", "1.005 => $1.01"],
    );
    learns(1, &["1.234,56 € => 1234.56", "12,50 € => 12.50", "-7,05 € => -7.05"]);
    learns(2, &["0.256 => 25.6%", "0.5 => 50.0%", "0.07 => 7.0%"]);
    learns(2, &["37 => 30-39", "5 => 0-9", "102 => 100-109"]);
    learns(1, &["AB-7 => AB-0007", "C-123 => C-0123"]);
    learns(2, &["1234 => 1 234", "1234567 => 1 234 567", "98765 => 98 765"]);
}

#[test]
fn dates_times_and_durations() {
    learns(
        1,
        &[
            "3 Jan 2020 => 2020-01-03",
            "Feb 2, 2011 => 2011-02-02",
            "1st June 2004 => 2004-06-01",
            "25.12.2018 => 2018-12-25",
        ],
    );
    learns(
        1,
        &["due 20240322, late => Friday 22nd March", "20231101 it is => Wednesday 1st November"],
    );
    learns(2, &["10/23/2020 => Q4 2020", "1/15/2019 => Q1 2019", "6/30/2021 => Q2 2021"]);
    learns(1, &["2021-01-03 => 2020-W53", "2021-06-15 => 2021-W24"]);
    learns(1, &["2021-03-04T22:15:30Z => 10:15 PM", "2019-01-01T00:45:10Z => 12:45 AM"]);
    learns(2, &["14:20 => 2:15PM-2:45PM", "9:05 => 8:45AM-9:15AM", "23:50 => 11:45PM-12:15AM"]);
    learns(2, &["1:30:00 => 90", "2:05:00 => 125", "0:45:00 => 45"]);
    learns(
        2,
        &["6:25:57.123 PM => 18:25:57", "1:02:03.4 AM => 01:02:03", "12:10:00.25 AM => 00:10:00"],
    );
}

#[test]
fn rounding_past_midnight_moves_the_date() {
    learns(
        3,
        &[
            "2020-05-17 10:20 => 17 May 10:00",
            "2020-05-18 10:40 => 18 May 11:00",
            "2020-05-31 23:50 => 1 Jun 00:00",
            "2021-12-31 23:31 => 1 Jan 00:00",
        ],
    );
}

#[test]
fn the_column_settles_the_order_of_day_and_month() {
    let day_first =
        fill(&request(&["5/5/2020 => 2020-05-05"], &["3/4/2020", "23/4/2020"])).unwrap();
    assert_eq!(outputs(&day_first), [Some("2020-04-03"), Some("2020-04-23")]);
    let month_first =
        fill(&request(&["5/5/2020 => 2020-05-05"], &["3/4/2020", "4/23/2020"])).unwrap();
    assert_eq!(outputs(&month_first), [Some("2020-03-04"), Some("2020-04-23")]);
}

#[test]
fn an_unsettled_order_is_doubtful_and_stays_so_when_saved() {
    let reply = fill(&request(
        &["7 May 2020 => 2020-05-07", "19 June 2021 => 2021-06-19"],
        &["1 Oct 2020", "3/4/2020"],
    ))
    .unwrap();
    assert_eq!((reply.doubts[0].reason, &reply.doubtful[..]), (Reason::DateOrder, &[1][..]));
    assert_eq!(reply.saved.unwrap().apply(&["8/9/2030"]).1, Some(Reason::DateOrder));
}

#[test]
fn a_column_that_mixes_both_orders_settles_neither() {
    let rows = ["25/12/2023", "12/25/2023", "12/26/2023", "05/06/2024"];
    let reply =
        fill(&request(&["15 Mar 2024 => 2024-03-15", "2 Nov 2023 => 2023-11-02"], &rows)).unwrap();
    assert!(
        reply.doubts.iter().any(|doubt| doubt.reason == Reason::DateOrder && doubt.rows == [3])
    );
}

#[test]
fn no_date_is_made_of_the_fragments_of_a_bad_one() {
    let dates = request(
        &["2024-03-15 => Mar 2024", "2023-11-02 => Nov 2023"],
        &["2021-02-30", "2020-01-01"],
    );
    assert_eq!(outputs(&fill(&dates).unwrap()), [None, Some("Jan 2020")]);
    let times = request(&["13:05 => 1:05 PM", "09:30 => 9:30 AM"], &["25:00", "10:15"]);
    assert_eq!(outputs(&fill(&times).unwrap()), [None, Some("10:15 AM")]);
}

#[test]
fn the_afternoon_is_read_however_it_is_typed() {
    learns(
        2,
        &[
            "1:05 PM => 13:05",
            "9:30 AM => 09:30",
            "9:30\u{202f}PM => 21:30",
            "9:31 p.m. => 21:31",
            "9:32pm => 21:32",
        ],
    );
}

#[test]
fn a_lost_sign_and_a_word_read_twice_are_doubtful() {
    let amounts = request(&["-1,234.56 => -1235", "99.40 => 99"], &["7.20"]);
    let saved = fill(&amounts).unwrap().saved.unwrap();
    let reasons = ["(45.10)", "45.10-", "-$ 45.10", "7.20"].map(|cell| saved.apply(&[cell]).1);
    assert_eq!(reasons.map(|reason| reason.is_some()), [true, true, true, false]);
    let names = request(
        &["Ada Byron => Byron, Ada", "Al Turing => Turing, Al"],
        &["Cher", "Sting", "Jo March"],
    );
    assert_eq!(BTreeSet::from_iter(fill(&names).unwrap().doubtful), [0, 1].into());
}

#[test]
fn a_hopeless_wide_request_stops_at_its_budget() {
    let row = |n: usize| {
        (0..256).map(move |at| format!("{}/{}/2020 {}", 1 + n, 1 + at % 12, 12345 + n * at))
    };
    let examples = ["7 of 31", "4:12 x", "2021"]
        .into_iter()
        .enumerate()
        .map(|(n, out)| Example::new(row(n), out));
    assert_eq!(
        fill(&Request::new(examples.collect(), vec![row(5).collect()])).unwrap().stop,
        Stop::Budget
    );
}

#[test]
fn conditions_defaults_and_tables() {
    learns(
        2,
        &[
            "Ann|Marie|Lee => Ann Marie Lee",
            "Bob||Ray => Bob Ray",
            "Cy|Di|Eve => Cy Di Eve",
            "Flo||Gee => Flo Gee",
        ],
    );
    learns(2, &["apple => apple", " => none", "fig tree => fig tree", " => none"]);
    learns(2, &["N-4 => North 4", "S-31 => South 31", "S-7 => South 7", "N-120 => North 120"]);
    learns(
        4,
        &["72 => pass", "35 => fail", "50 => pass", "49 => fail", "100 => pass", "8 => fail"],
    );
}

#[test]
fn a_blank_can_be_meant() {
    learns(
        3,
        &[
            "mail kim@a.org now => kim@a.org",
            "no address => ",
            "jo@b.net => jo@b.net",
            "none here => ",
            "to al@c.io => al@c.io",
        ],
    );
}

#[test]
fn a_row_where_the_program_does_not_apply_stays_empty() {
    let reply =
        fill(&request(&["Ada Byron => A.B."], &["Alan Turing", "", "Grace Hopper"])).unwrap();
    assert_eq!(outputs(&reply), [Some("A.T."), None, Some("G.H.")]);
    assert_eq!((reply.doubts[0].reason, &reply.doubtful[..]), (Reason::EmptyInput, &[1][..]));
}

#[test]
fn a_typo_is_survived_and_named() {
    let examples = [
        "Ada Byron => Byron, Ada",
        "Alan Turing => Turnig, Alan",
        "Kurt Gödel => Gödel, Kurt",
        "Don Knuth => Knuth, Don",
    ];
    let reply = fill(&request(&examples, &["Grace Hopper"])).unwrap();
    assert_eq!((outputs(&reply), &reply.suspects[..]), (vec![Some("Hopper, Grace")], &[1][..]));
}

#[test]
fn thousands_of_examples_are_all_checked() {
    let mut examples: Vec<_> =
        (0..3000).map(|n| Example::new([format!("lot {n} of 9")], format!("#{n}"))).collect();
    examples[2345].output = "#2354".into();
    let reply = fill(&Request::new(examples, vec![vec!["lot 77777 of 9".into()]])).unwrap();
    assert_eq!((outputs(&reply), &reply.suspects[..]), (vec![Some("#77777")], &[2345][..]));
}

#[test]
fn many_doubtful_rows_come_in_a_handful_of_groups() {
    let row = |n: usize| match n % 10 {
        0 => format!("item{}", "?-".repeat(n % 70)),
        _ => format!("item {n}"),
    };
    let reply = fill(&Request::new(
        vec![example("item 5 => 5!"), example("item 61 => 61!")],
        (0..4000).map(|n| vec![row(n)]).collect(),
    ))
    .unwrap();
    assert_eq!(reply.doubtful.len(), 400);
    assert!(reply.doubts.len() <= 4 && reply.doubtful.iter().all(|row| row % 10 == 0));
}

#[test]
fn unrelated_examples_give_no_program() {
    let reply =
        fill(&request(&["cat => Thursday", "dog => 4471", "hen => why not"], &["fox"])).unwrap();
    assert_eq!((&reply.program, outputs(&reply)), (&None, vec![None]));
}

#[test]
fn bad_requests_are_refused() {
    let error = |request: Request| fill(&request).unwrap_err();
    assert_eq!(error(request(&[], &["a"])), Error::NoExamples);
    assert!(matches!(
        error(request(&["a b => a", "a b => b"], &["c d"])),
        Error::Contradiction { first: 0, second: 1, .. }
    ));
    assert!(matches!(
        error(request(&[&format!("{} => a", "a".repeat(2001))], &[])),
        Error::Limit { limit: 2000, .. }
    ));
    assert!(matches!(
        error(request(&["a => a"], &[&"|".repeat(256)])),
        Error::Limit { limit: 256, .. }
    ));
    let mut beam = request(&["a => a"], &[]);
    beam.engine = Engine::Beam;
    assert_eq!(error(beam), Error::NeedsNetwork(Engine::Beam));
}

#[test]
fn candidates_are_ranked_and_differ_in_behaviour() {
    let mut request =
        request(&["Ada Byron => Byron"], &["Jean-Luc de la Tour", "Al B. Cy-Do", "X 1 y"]);
    request.explain = true;
    let candidates = fill(&request).unwrap().explanation.unwrap().candidates;
    assert!(candidates.len() >= 5 && candidates.is_sorted_by_key(|candidate| candidate.cost));
    assert!(
        candidates[0].differs == 0 && candidates[1..].iter().all(|candidate| candidate.differs > 0)
    );
    assert_eq!(
        candidates.iter().map(|c| &c.program).collect::<HashSet<_>>().len(),
        candidates.len()
    );
}

/// Fill sees three examples of each sampled program, and only the inputs of five more. A program
/// is recovered if it gives all five hidden outputs. Three examples of a random program often
/// leave it open, so the bounds only keep Fill near what it does today.
///
/// Also the one check that no operator, on any sampled input, panics or claims a fit that it lacks.
#[test]
fn sampled_programs_are_recovered_on_rows_that_were_not_shown() {
    const TASKS: usize = 80;
    const SHOWN: usize = 3;
    const HIDDEN: usize = 5;
    let settings = GeneratorSettings { max_expressions: 2, max_length: 30, paper_share: 0.4 };
    let mut generator = Generator::new(&settings, 11);
    // A row that repeats an example has been shown.
    let tasks = std::iter::repeat_with(|| generator.task(SHOWN + HIDDEN)).filter(|task| {
        let (shown, hidden) = task.examples.split_at(SHOWN);
        hidden.iter().all(|example| !shown.contains(example))
    });
    let (mut fitted, mut recovered, mut silently_wrong) = (0, 0, 0);
    for task in tasks.take(TASKS) {
        let rows = task.examples.iter().map(|example| example.inputs.clone()).collect();
        let reply = fill(&Request::new(task.examples[..SHOWN].to_vec(), rows)).unwrap();
        if reply.program.is_none() {
            continue;
        }
        let (missed, wrong): (Vec<_>, Vec<_>) = (0..SHOWN + HIDDEN)
            .filter(|&row| reply.outputs[row].as_ref() != Some(&task.examples[row].output))
            .partition(|&row| row < SHOWN);
        assert_eq!(missed, reply.suspects, "{}", task.program);
        fitted += usize::from(missed.is_empty());
        recovered += usize::from(missed.is_empty() && wrong.is_empty());
        silently_wrong += usize::from(wrong.iter().any(|row| !reply.doubtful.contains(row)));
    }
    assert!(fitted >= 76, "{fitted} of {TASKS} programs give their examples");
    assert!(recovered >= 44, "{recovered} of {TASKS} give every hidden row");
    assert!(silently_wrong <= 4, "{silently_wrong} of {TASKS} have a wrong row with no doubt");
}

#[test]
fn a_saved_program_keeps_only_the_columns_that_it_reads() {
    let mut request = request(&["7|Ada Byron|x => BYRON"], &["8|Alan Turing|y"]);
    request.names = ["Id", "Name", "Note"].map(String::from).into();
    let saved = Saved::new(vec![fill(&request).unwrap().saved.unwrap()]);
    let column = &Saved::from_json(&saved.to_json()).unwrap().columns[0];
    assert_eq!(column.inputs, ["Name"]);
    assert_eq!(column.apply(&["Grace Hopper"]), (Some("HOPPER".into()), None));
    assert_eq!(column.apply(&["Hopper, G. (1906)"]).1, Some(Reason::Unlike));
    assert!(!saved.to_json().contains("Byron"));
}

const VERSION_1: &str = include_str!("fixtures/program-1.json");

#[test]
fn a_program_of_version_1_opens_and_runs() {
    let saved = Saved::from_json(VERSION_1).unwrap();
    let rows: [&[&str]; 4] = [&["ada  lovelace"], &["23 Mar 2021"], &["1234.5"], &["N-4"]];
    let values: Vec<_> =
        saved.columns.iter().zip(rows).map(|(column, row)| column.apply(row).0.unwrap()).collect();
    assert_eq!(values, ["Lovelace, A.", "2021-03-23", "$1,234.50", "North 4"]);
}

#[test]
fn a_program_of_version_2_opens_and_runs() {
    let saved = Saved::from_json(include_str!("fixtures/program-2.json")).unwrap();
    let rows: [&[&str]; 5] = [
        &["2.50", "3"],
        &["2024-02-27", "2024-03-02"],
        &["$537K"],
        &["https://www.a.example.co.uk/x"],
        &["3 août 2021"],
    ];
    let values: Vec<_> =
        saved.columns.iter().zip(rows).map(|(column, row)| column.apply(row).0.unwrap()).collect();
    assert_eq!(values, ["7.50", "4", "537000", "example.co.uk", "2021-08-03"]);
    assert_eq!(Saved::from_json(&saved.to_json()).unwrap(), saved);
}

#[test]
fn a_saved_program_holds_no_cell() {
    let saved = fill(&request(&["٤٢ 🦊 fox => fox", "٧ 🐝 bee => bee"], &["٩ 🐟 cod"]))
        .unwrap()
        .saved
        .unwrap();
    let json = Saved::new(vec![saved]).to_json();
    assert!(!json.contains(['٤', '٧', '🦊', '🐝']) && !json.contains("fox"), "{json}");
}

#[test]
fn whole_cells_are_edited_up_to_the_limit() {
    let text = |seed: usize| {
        (0..330)
            .map(|n| ["amber", "brook", "cliff", "dunes"][(n * seed + n / 7) % 4])
            .collect::<Vec<_>>()
            .join(" ")
    };
    let examples = [1, 3].map(|seed| Example::new([text(seed)], text(seed).to_uppercase()));
    let reply = fill(&Request::new(examples.into(), vec![vec![text(5)]])).unwrap();
    assert_eq!(reply.outputs, [Some(text(5).to_uppercase())]);
}

#[test]
fn one_typo_in_a_hundred_is_survived_wherever_they_fall() {
    for seed in 0..6 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut examples: Vec<_> = (0..2500)
            .map(|n| Example::new([format!("lot {n} of Ely")], format!("Ely #{n}")))
            .collect();
        for _ in 0..25 {
            let example = &mut examples[rng.random_range(0..2500)];
            let cell =
                if rng.random_bool(0.5) { &mut example.inputs[0] } else { &mut example.output };
            cell.insert(rng.random_range(0..cell.len()), rng.random_range('!'..='/'));
        }
        let reply = fill(&Request::new(examples, vec![vec!["lot 77777 of Ely".into()]])).unwrap();
        assert_eq!(outputs(&reply), [Some("Ely #77777")], "{:?}", reply.program);
    }
}

#[test]
fn no_result_depends_on_where_a_row_stands() {
    let row = |n: usize| match n % 2 {
        0 => format!("{}-05-{:02}", 1500 + n / 20, 1 + n % 20),
        _ => format!("{} May {}", 1 + n % 20, 1500 + n / 20),
    };
    let mut request = Request::new(
        vec![example("2020-03-14 => 14/03/2020")],
        (0..8000).map(|n| vec![row(n)]).collect(),
    );
    let reply = fill(&request).unwrap();
    assert!(reply.outputs.iter().all(Option::is_some));
    request.rows.reverse();
    let reversed = fill(&request).unwrap();
    assert_eq!((&reversed.program, reversed.confidence), (&reply.program, reply.confidence));
    assert_eq!(reversed.doubtful.len(), reply.doubtful.len());
}

#[test]
fn damaged_programs_are_refused() {
    let open = |from: &str, to: &str| Saved::from_json(&VERSION_1.replace(from, to));
    assert!(matches!(open("showtell-program", "other"), Err(SavedError::Foreign)));
    assert!(matches!(open("\"version\": 1", "\"version\": 3"), Err(SavedError::Version(3))));
    assert!(matches!(open("\"column\": 0", "\"column\": 9"), Err(SavedError::Damaged(_))));
    assert!(matches!(Saved::from_json(&VERSION_1[..200]), Err(SavedError::Damaged(_))));
}
