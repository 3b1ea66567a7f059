//! Tables from forms. A form describes one kind of table that people keep, and what they want from
//! it, in a few lines of Jinja. There are many more of them than kinds of value could be coded.

mod functions;

use std::sync::LazyLock;

use anyhow::{Context, bail};
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{Table, Value, dice::Dice, table::Row};

const FILES: &[&str] = &[
    include_str!("../../../forms/business.txt"),
    include_str!("../../../forms/computing.txt"),
    include_str!("../../../forms/conversions.txt"),
    include_str!("../../../forms/exercises.txt"),
    include_str!("../../../forms/exports.txt"),
    include_str!("../../../forms/formats.txt"),
    include_str!("../../../forms/measures.txt"),
    include_str!("../../../forms/merges.txt"),
    include_str!("../../../forms/people.txt"),
    include_str!("../../../forms/places.txt"),
    include_str!("../../../forms/studies.txt"),
    include_str!("../../../forms/text.txt"),
];

/// Of the tables that the network learns from, the share that come from forms.
const SHARE: f64 = 0.65;
/// A form's template gives a line of cells and a line of wants, each with this after every item.
const ITEM_END: char = '\t';
/// Of each want, beside the 16 that a table gives to a cell as it stands.
const WANT_WEIGHT: f32 = 20.0;

pub struct Forms {
    environment: Environment<'static>,
    pub names: Vec<String>,
}

pub static FORMS: LazyLock<Forms> =
    LazyLock::new(|| Forms::new(&FILES.join("\n")).expect("a test reads every form"));

/// All of a form's lines as one template, so that a row is one call.
fn template(lines: std::str::Lines) -> anyhow::Result<String> {
    let (mut variables, mut cells, mut wants) = (String::new(), String::new(), String::new());
    for line in lines.filter(|line| !line.is_empty()) {
        match line.split_once(' ') {
            Some(("let", assignment)) => variables += &format!("{{% set {assignment} %}}"),
            Some(("cell", text)) => cells += &format!("{text}{ITEM_END}"),
            Some(("want", text)) => wants += &format!("{text}{ITEM_END}"),
            _ => bail!("a line must start with let, cell or want: {line}"),
        }
    }
    Ok(format!("{variables}{cells}\n{wants}"))
}

impl Forms {
    pub fn new(text: &str) -> anyhow::Result<Self> {
        let (mut environment, mut names) = (Environment::new(), Vec::new());
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
        functions::add_to(&mut environment);
        for form in format!("\n{text}").split("\nform ").skip(1) {
            let mut lines = form.lines();
            let name = lines.next().unwrap_or_default().to_owned();
            let source = template(lines).context(name.clone())?;
            environment.add_template_owned(name.clone(), source)?;
            names.push(name);
        }
        Ok(Self { environment, names })
    }

    fn row(&self, name: &str, dice: &mut Dice) -> anyhow::Result<Row> {
        let text = self.environment.get_template(name)?.render(functions::seeds(dice))?;
        let items = |line: &str| line.split_terminator(ITEM_END).map(String::from).collect_vec();
        let (cells, wants) = text.lines().map(items).collect_tuple().context("it needs a want")?;
        let first = cells.first().context("it needs a cell")?.clone();
        let wants = wants.into_iter().map(|want| (WANT_WEIGHT, want));
        let wants = [(1.0, first.clone())].into_iter().chain(wants).collect();
        Ok(Row { cells, values: vec![Value { text: first, wants }] })
    }

    pub fn table_of(&self, name: &str, rng: &mut StdRng, rows: usize) -> anyhow::Result<Table> {
        let dice = &mut Dice { column: rng.random(), rng };
        let rows = (0..rows).map(|_| self.row(name, dice)).try_collect()?;
        Ok(Table { rows, is_parallel: false })
    }
}

impl Table {
    /// From a form, or else of the coded kinds, which vary more in how they are laid out.
    pub fn varied(rng: &mut StdRng, rows: usize) -> Self {
        let name = FORMS.names.choose(rng).filter(|_| rng.random_bool(SHARE));
        let drawn = name.and_then(|name| FORMS.table_of(name, rng, rows).ok());
        drawn.unwrap_or_else(|| Self::new(rng, rows))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn every_form_has_its_own_name_and_gives_rows_with_the_same_wants() {
        assert_eq!(FORMS.names.iter().duplicates().collect_vec(), [""; 0]);
        let rng = &mut StdRng::seed_from_u64(1);
        for name in &FORMS.names {
            let rows = FORMS.table_of(name, rng, 8).expect(name).rows;
            let counts = rows.iter().map(|row| (row.cells.len(), row.values[0].wants.len()));
            assert_eq!(counts.unique().count(), 1, "{name}");
        }
    }
}
