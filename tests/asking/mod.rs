//! Requests written as rows of text.
#![allow(dead_code, reason = "each test file uses some of these")]

use showtell::fill::{Example, Reply, Request, fill};

/// `a|b => c` is an example with two inputs.
pub fn example(row: &str) -> Example {
    let (inputs, output) = row.split_once(" => ").unwrap();
    Example::new(inputs.split('|'), output)
}

pub fn request(examples: &[&str], rows: &[&str]) -> Request {
    let rows = rows.iter().map(|row| row.split('|').map(String::from).collect()).collect();
    Request::new(examples.iter().map(|row| example(row)).collect(), rows)
}

pub fn outputs(reply: &Reply) -> Vec<Option<&str>> {
    reply.outputs.iter().map(Option::as_deref).collect()
}

/// The first `shown` rows are examples, and the others must come out right.
#[track_caller]
pub fn learns(shown: usize, rows: &[&str]) {
    let mut examples: Vec<Example> = rows.iter().map(|row| example(row)).collect();
    let hidden = examples.split_off(shown);
    let reply =
        fill(&Request::new(examples, hidden.iter().map(|row| row.inputs.clone()).collect()))
            .unwrap();
    let expected: Vec<_> = hidden.iter().map(|row| Some(row.output.as_str())).collect();
    assert_eq!((outputs(&reply), &reply.suspects[..]), (expected, &[][..]), "{:?}", reply.program);
}
