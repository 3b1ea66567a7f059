//! The paper's three accuracies, and how well doubts point at mistakes.

use showtell::fill::{Example, Reply};

/// Each list has an entry for every answer that it applies to.
#[derive(Default)]
pub struct Score {
    consistent: Vec<f64>,
    /// The share of the assessed rows that is right.
    right: Vec<f64>,
    /// For each answer with a wrong value: 1 if one of those is flagged.
    caught: Vec<f64>,
    /// For each answer with right values: the share of them that is flagged.
    flagged: Vec<f64>,
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

impl Score {
    /// A refusal, as `None`, leaves every row empty.
    pub fn record(&mut self, reply: Option<&Reply>, rows: &[Example]) {
        let output = |row: usize| reply.and_then(|reply| reply.outputs[row].as_deref());
        let is_right = |row: usize| output(row).unwrap_or("") == rows[row].output;
        let flagged = |right: bool| {
            let counts = |row: &usize| output(*row).is_some() && is_right(*row) == right;
            let doubtful = reply?.doubtful.iter().copied().filter(counts).count();
            Some(doubtful as f64 / (0..rows.len()).filter(counts).count() as f64)
                .filter(|share| !share.is_nan())
        };
        self.caught.extend(flagged(false).map(f64::ceil));
        self.flagged.extend(flagged(true));
        let is_consistent =
            reply.is_some_and(|reply| reply.program.is_some() && reply.suspects.is_empty());
        self.consistent.push(is_consistent.into());
        self.right
            .push((0..rows.len()).filter(|&row| is_right(row)).count() as f64 / rows.len() as f64);
    }

    /// Induction has no program to be consistent.
    pub fn accuracy(&self, has_programs: bool) -> String {
        let whole: Vec<f64> = self.right.iter().map(|share| share.floor()).collect();
        let measures = [
            ("consistency", &self.consistent),
            ("all-example", &whole),
            ("average-example", &self.right),
        ];
        let shown = measures.into_iter().skip(usize::from(!has_programs));
        shown
            .map(|(name, values)| format!("{name} {:.1}%", 100.0 * mean(values)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn doubts(&self) -> String {
        let (caught, flagged, count) =
            (100.0 * mean(&self.caught), 100.0 * mean(&self.flagged), self.caught.len());
        format!(
            "caught {caught:.0}% of {count} misleading answers, flagged {flagged:.1}% of right rows"
        )
    }
}
