//! Which of a task's rows are its examples.

use std::str::FromStr;

use anyhow::{Context, bail};
use rand::{RngExt, rngs::StdRng};
use showtell::fill::Example;

use crate::{tasks::Task, typos::mistype};

const MAX_INTERACTIVE: usize = 5;
const NOISY_EXAMPLES: usize = 4;

#[derive(Clone, Copy)]
pub enum Protocol {
    Interactive,
    Fixed(usize),
    Given,
    Noisy(usize),
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(match text.split_once(':') {
            None if text == "interactive" => Self::Interactive,
            None if text == "given" => Self::Given,
            Some(("fixed", count)) => Self::Fixed(count.parse()?),
            Some(("noisy", count)) => Self::Noisy(count.parse()?),
            _ => bail!("choose interactive, fixed:N, given or noisy:N"),
        })
    }
}

pub enum Outcome {
    /// With so many examples.
    Solved(usize),
    Unsolved,
    /// It has too few rows for the protocol.
    Skipped,
}

impl Protocol {
    /// `first_wrong` fills the rows from the examples, and says which is the first that it gets wrong.
    pub fn run(
        self,
        task: &Task,
        rng: &mut StdRng,
        mut first_wrong: impl FnMut(&[Example], &[Example]) -> Option<usize>,
    ) -> anyhow::Result<Outcome> {
        let count = match self {
            Self::Interactive => 1,
            Self::Fixed(count) => count,
            Self::Given => task
                .examples
                .with_context(|| format!("{} does not say how many examples it has", task.id))?,
            Self::Noisy(_) => NOISY_EXAMPLES,
        };
        let is_interactive = matches!(self, Self::Interactive);
        if task.rows.len() <= count {
            return Ok(if is_interactive { Outcome::Unsolved } else { Outcome::Skipped });
        }
        let (mut examples, mut rest) = (task.rows[..count].to_vec(), task.rows[count..].to_vec());
        if let Self::Noisy(edits) = self {
            (0..edits).for_each(|_| mistype(&mut examples[rng.random_range(0..count)], rng));
        }
        loop {
            match first_wrong(&examples, &rest) {
                None => return Ok(Outcome::Solved(examples.len())),
                Some(row)
                    if is_interactive && rest.len() > 1 && examples.len() < MAX_INTERACTIVE =>
                {
                    examples.push(rest.remove(row))
                }
                Some(_) => return Ok(Outcome::Unsolved),
            }
        }
    }
}
