//! Fill says when it may be wrong, and does not when it has no cause.
#![cfg(feature = "fill")]

mod asking;

use asking::{example, outputs, request};
use showtell::fill::{
    CauseKind, Example, Program, Reason, Reply, Request, SavedColumn, Verdict, fill,
};

fn answer(examples: &[&str], rows: &[&str]) -> Reply {
    fill(&request(examples, rows)).unwrap()
}

/// Each row must come out right, doubtful or empty.
#[track_caller]
fn never_misleads(examples: &[&str], rows: &[&str]) {
    let rows: Vec<Example> = rows.iter().map(|row| example(row)).collect();
    let inputs = rows.iter().map(|row| row.inputs.clone()).collect();
    let reply =
        fill(&Request::new(examples.iter().map(|row| example(row)).collect(), inputs)).unwrap();
    for (at, (row, output)) in rows.iter().zip(&reply.outputs).enumerate() {
        let is_harmless = output.as_ref().is_none_or(|value| *value == row.output)
            || reply.doubtful.contains(&at);
        assert!(is_harmless, "{:?} gave {output:?} by {:?}", row.inputs, reply.program);
    }
}

#[test]
fn digits_that_a_formula_leaves_unread_are_doubted() {
    never_misleads(
        &["3.20|4 => 12.80", "11.05|3 => 33.15", "0.99|12 => 11.88"],
        &["2 150.25|2 => 4300.50", "6.00|2 1/2 => 15.00", "7.10|2 => 14.20"],
    );
}

#[test]
fn a_rule_that_the_language_lacks_is_not_believed() {
    never_misleads(
        &["7992739871 => 79927398713", "4539148803 => 45391488032", "1234567890 => 12345678903"],
        &["5555555555 => 55555555550", "8273123273 => 82731232737"],
    );
    never_misleads(&["cab => 312", "bed => 254", "face => 6135"], &["dab => 412", "fed => 654"]);
    never_misleads(&["2 => 1.414", "10 => 3.162", "50 => 7.071"], &["3 => 1.732", "99 => 9.950"]);
    never_misleads(
        &["5 => odd", "8 => even", "13 => odd"],
        &["6 => even", "9 => odd", "20 => even"],
    );
}

#[test]
fn a_program_that_misses_half_of_its_examples_is_never_believed() {
    let slips = [
        "Ada Byron => Byron, Ada",
        "Alan Turing => Turinng, Alan",
        "Kurt Gödel => Gödel, Kurt",
        "Don Knuth => Knuth Don",
    ];
    assert_ne!(answer(&slips, &["Grace Hopper"]).verdict, Verdict::Believed);
    let refused = answer(&["4 cm => 24 q", "6 cm => 720 q", "9 cm => 362880 q"], &["5 cm"]);
    assert_eq!(
        (refused.verdict, outputs(&refused), &refused.suspects[..]),
        (Verdict::Unexplained, vec![None], &[][..])
    );
}

#[test]
fn slips_in_half_of_the_examples_give_a_guess_with_every_row_flagged() {
    let slips = [
        "Ada Byron 1815 => Byron (1815)",
        "Alan Turing 1912 => Turing (19;2)",
        "Kurt Gödel 1906 => Gödel (1906)",
        "Don Knuth 1938 => nuh (1938)",
    ];
    let reply = answer(&slips, &["Grace Hopper 1906"]);
    assert_eq!(
        (reply.verdict, outputs(&reply), &reply.doubtful[..]),
        (Verdict::Guess, vec![Some("Hopper (1906)")], &[0][..])
    );
}

#[test]
fn a_digit_or_two_from_inside_a_number_may_match_by_chance() {
    never_misleads(&["lot 4471 => 7", "lot 9035 => 3"], &["lot 2218 => ?"]);
}

#[test]
fn what_stands_beside_the_part_that_was_read_counts() {
    never_misleads(
        &["$41.2M => 41200000", "$7.5M => 7500000"],
        &["$612Q => ?", "$3.1M => 3100000"],
    );
    never_misleads(&["B/7 40211 => B/7", "QX 11732 => QX"], &["250644 => "]);
}

#[test]
fn a_value_that_one_example_gave_is_not_handed_out() {
    never_misleads(
        &["a b #red => red", "c #blue d => blue", "no tag here => grey"],
        &["none at all => green", "e #pink => pink"],
    );
}

#[test]
fn corrections_do_not_turn_a_rule_into_a_table() {
    let streets = ["Elm", "Oak", "Ash", "Fir", "Yew"];
    let rows: Vec<_> =
        (0..200).map(|n| vec![format!("{} N {} St", 100 + 7 * n, streets[n % 5])]).collect();
    let examples = [
        "12 N Elm St => Elm",
        "31 S Oak Ave => Oak",
        "7 W Long Mill Rd => Long Mill",
        "90 Broadway => Broadway",
        "55 E Ash => Ash",
        "unknown => ",
        "61 S Dr King Drive => King",
    ];
    let reply = fill(&Request::new(examples.map(example).into(), rows)).unwrap();
    let right = reply
        .outputs
        .iter()
        .enumerate()
        .filter(|(n, output)| output.as_deref() == Some(streets[n % 5]));
    assert_eq!(right.count(), 200, "{:?}", reply.program);
}

#[test]
fn a_file_that_contradicts_the_order_of_day_and_month_is_doubted() {
    let saved = answer(&["23/04/2020 => 2020-04-23"], &["01/02/2020"]).saved.unwrap();
    let table =
        |cells: &[&str]| cells.iter().map(|&cell| vec![cell.to_owned()]).collect::<Vec<_>>();
    let (_, doubts) = saved.apply_all(&table(&["03/25/2024", "04/30/2024", "03/04/2024"]));
    assert!(doubts.iter().any(|doubt| doubt.reason == Reason::DateOrder && doubt.rows == [2]));
    assert!(saved.apply_all(&table(&["25/03/2024", "03/04/2024"])).1.is_empty());
}

#[test]
fn what_the_program_does_not_read_raises_no_doubt() {
    let reply = answer(&["Doe, Mr. Jo Al => Mr", "Li, Mrs. Ann => Mrs"], &["Ng, Ms. Eve May Sue"]);
    assert_eq!(
        (reply.verdict, outputs(&reply), &reply.doubtful[..]),
        (Verdict::Believed, vec![Some("Ms")], &[][..])
    );
    assert_eq!(reply.saved.unwrap().apply(&["Ng, Ms. Eve May Sue"]), (Some("Ms".into()), None));

    let names = ["A".to_owned()];
    let written =
        SavedColumn::new(&Program::parse("[A].upper()", &names).unwrap(), &names, [].iter());
    assert_eq!(written.apply(&["any 1, at all"]), (Some("ANY 1, AT ALL".into()), None));
}

#[test]
fn a_row_like_one_that_was_answered_as_blank_is_blank_and_not_asked_about() {
    let reply = answer(
        &["3 of 8 => 8/3", "5 of 11 => 11/5", "n/a => "],
        &["n/a", "2 of 9", "n/a", "later"],
    );
    assert_eq!(outputs(&reply)[..3], [Some(""), Some("9/2"), Some("")]);
    assert_eq!(reply.doubtful, [3]);
}

#[test]
fn the_next_example_settles_the_most_rows() {
    let rows = ["id 7", "??", "none", "id 31", "void", "gone", "id 2", "id 90", "id 4", "id 66"];
    let reply = answer(&["id 5 => 5", "id 61 => 61"], &rows);
    assert!(["none", "void", "gone"].contains(&rows[reply.doubtful[0]]));
}

#[test]
fn a_guess_doubts_every_row_and_goes_on_doing_so_when_saved() {
    let reply = answer(&["red => warm", "amber => warm"], &["blue", "rose"]);
    assert_eq!((reply.verdict, reply.doubtful.len()), (Verdict::Guess, 2));
    assert_eq!(reply.cause.unwrap().kind, CauseKind::SameOutputs);
    assert!(reply.confidence < 0.5);
    assert_eq!(reply.saved.unwrap().apply(&[""; 0]).1, Some(Reason::Guess));
}

#[test]
fn the_cause_names_the_example_that_stands_apart_or_the_limit() {
    let odd = answer(
        &["2024-01-05 => 2024-01-12", "2023-03-30 => 2019-11-02", "2022-08-28 => 2022-09-04"],
        &["2020-01-01"],
    );
    assert_eq!(odd.cause.unwrap().example, Some(1));

    let word = |n: usize| {
        format!("{}{}", char::from(b'a' + (n % 26) as u8), char::from(b'a' + (n / 26) as u8))
    };
    let table = |keys: usize| {
        (0..keys).map(|n| Example::new([word(n)], format!("{}", n * n * 7919 % 1009))).collect()
    };
    let rows = |keys: usize| (0..keys).map(|n| vec![word(n)]).collect();
    assert_eq!(
        fill(&Request::new(table(64), rows(64))).unwrap().outputs[63].as_deref(),
        Some("161")
    );
    let refused = fill(&Request::new(table(200), rows(200))).unwrap();
    assert_eq!(refused.cause.unwrap().kind, CauseKind::TooManyKeys);
}
