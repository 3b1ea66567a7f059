//! The realistic generator: tables that look like people's, and what people want from them.
//!
//! A kind of value says only what is *meant*, as plain text. The graph finds the programs.

mod amounts;
mod codes;
mod dice;
#[cfg(feature = "train")]
mod forms;
mod moments;
mod people;
mod phrases;
mod recipe;
mod table;
mod words;

use itertools::Itertools;
use rand::rngs::StdRng;
use showtell::fill::Example;

pub use self::{recipe::Part, table::Table};

/// A value, and the things that people take or make from it.
struct Value {
    text: String,
    /// The same list in every row of a column, each with how often it is wanted. An empty text
    /// does not apply to this row.
    wants: Vec<(f32, String)>,
}

macro_rules! value {
    ($text:expr; $($weight:expr => $want:expr),* $(,)?) => {
        Value { text: $text.to_string(), wants: vec![$(($weight, $want.to_string())),*] }
    };
}
use value;

type Kind = fn(&mut dice::Dice) -> Value;

/// With how common each is.
const KINDS: [(Kind, f32); 19] = [
    (people::name, 14.0),
    (people::given_name, 4.0),
    (people::email, 4.0),
    (people::phone, 6.0),
    (people::address, 5.0),
    (codes::code, 10.0),
    (codes::serial, 4.0),
    (codes::version, 2.5),
    (codes::path, 4.0),
    (codes::url, 2.0),
    (phrases::phrase, 9.0),
    (phrases::list, 2.0),
    (phrases::category, 1.0),
    (amounts::whole, 8.0),
    (amounts::decimal, 10.0),
    (amounts::quantity, 2.5),
    (moments::date, 9.0),
    (moments::time, 4.0),
    (moments::timestamp, 4.0),
];

pub fn rows(table: &Table, recipe: &[Part]) -> impl Iterator<Item = Option<Example>> {
    table.rows.iter().map(|row| Some(Example::new(row.cells.clone(), row.write(recipe)?)))
}

/// So many rows of a fresh task on a table that `draw` gives, whether or not a program writes them.
pub fn task(rng: &mut StdRng, count: usize, draw: fn(&mut StdRng, usize) -> Table) -> Vec<Example> {
    loop {
        let table = draw(rng, count + count / 2);
        let recipe = table.recipe(rng, |rng| table.piece(rng));
        let rows = rows(&table, &recipe).flatten().take(count).collect_vec();
        if rows.len() == count && !rows.iter().all(|row| row.inputs == [&*row.output]) {
            return rows;
        }
    }
}

/// A task on a table of the coded kinds of value.
pub fn realistic(rng: &mut StdRng, count: usize) -> Vec<Example> {
    task(rng, count, Table::new)
}
