//! What a saved program gives on a whole table, in the form that JavaScript gets.

use serde::Serialize;

use super::{Doubt, SavedColumn};

/// What a saved program gives on some rows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Applied {
    /// For each row; `None` where the program does not apply.
    outputs: Vec<Option<String>>,
    /// The rows to check, in groups. The first row is the most useful next example.
    doubts: Vec<Doubt>,
}

impl Applied {
    pub fn new(column: &SavedColumn, rows: &[Vec<String>]) -> Self {
        let (outputs, doubts) = column.apply_all(rows);
        Self { outputs, doubts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fill::{Example, Reason, Request, fill};

    #[test]
    fn a_row_with_no_value_is_doubted() {
        let examples =
            vec![Example::new(["Ada Byron"], "Byron"), Example::new(["Al Turing"], "Turing")];
        let column = fill(&Request::new(examples, Vec::new())).unwrap().saved.unwrap();
        let applied = Applied::new(&column, &[vec!["Grace Hopper".into()], vec![String::new()]]);
        assert_eq!(applied.outputs, [Some("Hopper".into()), None]);
        let doubts: Vec<_> = applied.doubts.iter().map(|own| (own.reason, &own.rows[..])).collect();
        assert_eq!(doubts, [(Reason::EmptyInput, &[1][..])]);
    }
}
