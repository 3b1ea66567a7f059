//! A program's readable form is read back as the same program.
#![cfg(feature = "fill")]

use showtell::fill::{
    Program,
    training::{Generator, GeneratorSettings},
};

fn parse(text: &str) -> Result<Program, String> {
    Program::parse(text, &["A".into(), "a] + [b".into()]).map_err(|error| error.to_string())
}

#[test]
fn sampled_programs_write_the_same_after_a_round_trip() {
    let settings = GeneratorSettings { max_expressions: 4, max_length: 60, paper_share: 0.2 };
    let mut generator = Generator::new(&settings, 1);
    let names: Vec<String> = (1..=6).map(|number| format!("c]{number}")).collect();
    for _ in 0..2000 {
        let task = generator.task(3);
        let text = task.program.describe(&names);
        let read = Program::parse(&text, &names).unwrap_or_else(|error| panic!("{text}: {error}"));
        for example in task.examples {
            assert_eq!(read.run(&example.inputs), Some(example.output), "{text}");
        }
    }
}

#[test]
fn what_the_generator_never_samples_keeps_its_text() {
    for test in [
        "is blank",
        "is not \"x\\n\\u{301}\"",
        "has no digit run",
        "has fewer than 2 × \",\"",
        "does not start with a capital",
        "ends with a match of \"AA-9…\"",
        "is a number of at least -5",
        "is one letter or digit",
        "is not longer than 3 characters",
    ] {
        let branch = r#"[a] + [b].date("MMM ''yy" or "H:m:s.S").write("h' o''clock'").or("?")"#;
        let text = format!("if [A] {test}: {branch}\notherwise: \"\"");
        assert_eq!(parse(&text).unwrap().describe(&["A".into(), "a] + [b".into()]), text);
    }
}

#[test]
fn a_field_that_is_written_twice_stays_two() {
    let text = r#"[A].date("d MMM yyyy").write("d[]ddM[]M")"#;
    let program = parse(text).unwrap();
    assert_eq!(program.run(&["7 Jan 2000"]).as_deref(), Some("70711"));
    assert_eq!(program.describe(&["A".into()]), text);
}

#[test]
fn it_may_be_typed_loosely() {
    for (text, cell, value) in [
        (" [a] . Take( second  word )+“!” ", "x y z", "y!"),
        (r#"[A].lookup("M" -> "male")"#, "m", "male"),
        ("[A].join(first 2 x digit)", "a1b2c3", "12"),
        (r##"[A].number(first).write("$#,##0.00")"##, "1234.567", "$1,234.57"),
        (r#"(2 + [A].number() × 3 - (4 - 1) ÷ 2).write("0.0")"#, "5", "15.5"),
        (r#"([A].date("H:m") + 90 minutes).write("HH:mm")"#, "23:00", "00:30"),
        (r#"[A].replace(/(\d+)\/(\d+)/, "$2 of $1")"#, "3/4", "4 of 3"),
        (r"[A].take(last match of /[a-z]+\d/)", "ab1 cd2 ef", "cd2"),
    ] {
        assert_eq!(parse(text).unwrap().run(&[cell]).as_deref(), Some(value), "{text}");
    }
}

#[test]
fn an_error_says_where_and_what() {
    for (text, message) in [
        ("[A].take(last word", "at line 1, character 19, there should be `)`"),
        ("\"é\" +\n [B]", "at line 2, character 2, there should be a text in quotes, `[A]`,"),
        ("\"open", "a closing quote"),
        ("if [A] is blank: [A]", "`otherwise:`"),
        ("[A].number(first).times(3)", "a power of ten"),
        (r#"[A].date("ddd").write("q")"#, "a layout such as"),
        ("[A].take(99999th word)", "a number in range"),
        ("[A].number()", "`.write(…)`"),
        (r#"[A].split(",")"#, "`.join(…)`"),
        (r#"([A] * 2).write("0")"#, "numbers on both sides"),
        ("[A].remove(/(/)", "a well-formed regular expression"),
        ("[A].remove(/a*/)", "at least one character"),
        (&format!("{}[A]{}", "(".repeat(500), ")".repeat(500)), "fewer brackets"),
        (&format!("([A].number(){}).write(\"0\")", " + 1".repeat(5000)), "a shorter expression"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn arithmetic_that_cannot_be_done_leaves_the_row_empty() {
    let quotient = parse(r#"(1 / [A].number()).write("0.00")"#).unwrap();
    let cube = parse(r#"([A].number() * [A].number() * [A].number()).write("0")"#).unwrap();
    assert_eq!((quotient.run(&["0"]), quotient.run(&["8"])), (None, Some("0.13".into())));
    assert_eq!((cube.run(&["99999999999999"]), cube.run(&["-3"])), (None, Some("-27".into())));
}
