//! Which of a task's rows are its examples.

use std::str::FromStr;

use anyhow::{Context, bail};
use rand::rngs::StdRng;
use showtell::fill::{Example, training::add_typos};

use super::trust::Answer;
use crate::tasks::Task;

const MAX_INTERACTIVE: usize = 5;
const FIRST_GUIDED: usize = 2;
const MAX_GUIDED: usize = 8;
const NOISY_EXAMPLES: usize = 4;

#[derive(Clone, Copy)]
pub enum Protocol {
    Interactive,
    Fixed(usize),
    Given,
    Guided,
    Noisy(usize),
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(match text.split_once(':') {
            None if text == "interactive" => Self::Interactive,
            None if text == "given" => Self::Given,
            None if text == "guided" => Self::Guided,
            Some(("fixed", count)) => Self::Fixed(count.parse()?),
            Some(("noisy", count)) => Self::Noisy(count.parse()?),
            _ => bail!("choose interactive, fixed:N, given, guided or noisy:N"),
        })
    }
}

pub enum Outcome {
    /// With so many examples in the end.
    Answered { examples: usize, last: Answer },
    /// It has no row to be assessed on.
    Unsolved,
    /// It has too few rows for the protocol.
    Skipped,
}

impl Protocol {
    /// `ask` fills the rows from the examples.
    pub fn run(
        self,
        task: &Task,
        rng: &mut StdRng,
        mut ask: impl FnMut(&[Example], &[Example]) -> Answer,
    ) -> anyhow::Result<Outcome> {
        let count = match self {
            Self::Interactive => 1,
            Self::Fixed(count) => count,
            Self::Given => task
                .examples
                .with_context(|| format!("{} does not say how many examples it has", task.id))?,
            Self::Guided => FIRST_GUIDED,
            Self::Noisy(_) => NOISY_EXAMPLES,
        };
        let is_interactive = matches!(self, Self::Interactive);
        if task.rows.len() <= count {
            return Ok(if is_interactive { Outcome::Unsolved } else { Outcome::Skipped });
        }
        let (mut examples, mut rest) = (task.rows[..count].to_vec(), task.rows[count..].to_vec());
        if let Self::Noisy(edits) = self {
            add_typos(&mut examples, edits, rng);
        }
        loop {
            let last = ask(&examples, &rest);
            let next = match self {
                Self::Interactive if examples.len() < MAX_INTERACTIVE => last.first_wrong,
                Self::Guided if examples.len() < MAX_GUIDED => last.first_doubtful,
                _ => None,
            };
            match next.filter(|_| rest.len() > 1) {
                Some(row) => examples.push(rest.remove(row)),
                None => return Ok(Outcome::Answered { examples: examples.len(), last }),
            }
        }
    }
}
