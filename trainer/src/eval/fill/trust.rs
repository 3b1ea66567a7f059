//! Whether the answer that a task ends with can be believed.

use std::fmt;

use showtell::fill::{Example, Reply};

use super::score::mean;

/// What became of one request.
#[derive(Clone, Copy)]
pub struct Answer {
    pub first_wrong: Option<usize>,
    pub first_doubtful: Option<usize>,
    accuses: bool,
    /// The shares of the rows that are right, and that are filled, wrong and not doubtful.
    right: f64,
    silently_wrong: f64,
}

impl Answer {
    /// A request that was refused, as `None`, leaves every row empty.
    pub fn new(reply: Option<&Reply>, rows: &[Example]) -> Self {
        let output = |row: usize| reply.and_then(|reply| reply.outputs[row].as_deref());
        let doubtful = reply.map_or(&[][..], |reply| &reply.doubtful);
        let wrong: Vec<usize> =
            (0..rows.len()).filter(|&row| output(row).unwrap_or("") != rows[row].output).collect();
        let silent = wrong.iter().filter(|row| output(**row).is_some() && !doubtful.contains(row));
        Self {
            first_wrong: wrong.first().copied(),
            first_doubtful: doubtful.first().copied(),
            accuses: reply.is_some_and(|reply| !reply.suspects.is_empty()),
            right: 1.0 - wrong.len() as f64 / rows.len() as f64,
            silently_wrong: silent.count() as f64 / rows.len() as f64,
        }
    }
}

/// The last answer of each task.
#[derive(Default)]
pub struct Trust(pub Vec<Answer>);

impl Trust {
    fn percent(&self, measure: fn(&Answer) -> Option<f64>) -> f64 {
        100.0 * mean(&self.0.iter().filter_map(measure).collect::<Vec<_>>())
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "silent {:.1}%, accuses {:.1}%, clear {:.1}%; rows right {:.1}%, rows silently wrong {:.1}%",
            self.percent(|own| Some(own.silently_wrong.ceil())),
            self.percent(|own| Some(own.accuses.into())),
            self.percent(|own| own
                .first_wrong
                .is_none()
                .then(|| own.first_doubtful.is_none().into())),
            self.percent(|own| Some(own.right)),
            self.percent(|own| Some(own.silently_wrong)),
        )
    }
}
