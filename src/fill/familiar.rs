//! What a program met in its examples, by which a row can be told to be new to it. It is saved with
//! the program, and holds no cell.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Example, Program,
    costs::{Feature as F, Features},
    language::{
        choice::Choice,
        numbers::read::MINUSES,
        operators::ledger::Ledger,
        program::{Branch, Expr, cell},
    },
    look::{Look, Novelty, NoveltySign, Profile},
    text::outline,
};

const MAX_BLANK_OUTLINES: usize = 200;
/// Once rows of so many outlines have been answered as blank, another that comes out blank is no news.
const KINDS_OF_BLANK: usize = 3;
/// The signs that put a row in doubt whatever the weights say.
const GRAVE_SIGNS: [NoveltySign; 6] = [
    NoveltySign::Unit,
    NoveltySign::Letters,
    NoveltySign::LostLetters,
    NoveltySign::Empty,
    NoveltySign::Minus,
    NoveltySign::Century,
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Familiar {
    branches: Vec<BranchProfile>,
    /// The outlines of the examples that are meant to be blank.
    blanks: BTreeSet<String>,
    /// For each column that is read, whether an example has it empty.
    gaps: Vec<bool>,
    reads_twice: bool,
    drops_signs: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct BranchProfile {
    examples: usize,
    expressions: Vec<Profile>,
    output: Profile,
}

/// What there is to say against one row's value.
pub struct Suspicion {
    pub risk: Features,
    /// Whether the row is in doubt whatever the weights say.
    pub is_new: bool,
    /// What the signs of novelty would have cost the program, had the row been among its evidence.
    pub surprise: f32,
    /// It rests on a default or a constant that only one example gave.
    pub is_memorised: bool,
}

pub fn row_outline(row: &[impl AsRef<str>], columns: &[usize]) -> String {
    columns.iter().map(|&column| outline(cell(row, column))).join(" | ")
}

/// Whether an amount is marked as negative, and what was written for it is not.
pub fn drops_sign(row: &[impl AsRef<str>], columns: &[usize], output: &str) -> bool {
    let is_sign = |c: char| c == '(' || MINUSES.contains(&c);
    !output.contains(is_sign) && columns.iter().any(|&column| Ledger::marks(cell(row, column)))
}

/// Whether the row comes by its branch or its default because a cell is empty. All empty cells are
/// alike, so one example says all that there is to say of them.
fn is_for_gap(program: &Program, route: usize, row: &[impl AsRef<str>]) -> bool {
    let is_empty = |column: usize| cell(row, column).trim().is_empty();
    let mut tested =
        program.branches[..=route].iter().filter_map(|branch| Some(branch.guard.as_ref()?.column));
    let defaulted = program.branches[route].concat.iter().filter(|expr| expr.default().is_some());
    tested.any(is_empty)
        || defaulted.flat_map(Expr::readings).any(|reading| is_empty(reading.column))
}

impl BranchProfile {
    fn new(branch: &Branch, examples: &[&Example]) -> Self {
        let profile = |expr| {
            examples.iter().filter_map(|example| Some(Look::at(expr, &example.inputs)?.1)).collect()
        };
        Self {
            examples: examples.len(),
            expressions: branch.concat.iter().map(profile).collect(),
            output: examples.iter().map(|example| Look::of_text(&example.output)).collect(),
        }
    }

    /// What is new in a row to all of the branch's expressions together.
    fn novelty(&self, branch: &Branch, row: &[impl AsRef<str>]) -> Novelty {
        let mut novelty = Novelty::default();
        for (expr, profile) in branch.concat.iter().zip(&self.expressions) {
            if !expr.is_constant()
                && let Some((_, look)) = Look::at(expr, row)
            {
                novelty = novelty.and(&profile.novelty(&look));
            }
        }
        novelty
    }

    /// Whether some expression writes, on this row, a default or an entry that just one example took.
    fn takes_lone_choice(&self, branch: &Branch, row: &[String]) -> bool {
        branch.concat.iter().zip(&self.expressions).any(|(expr, profile)| {
            let Some((value, look)) = Look::at(expr, row) else { return false };
            !value.is_empty()
                && profile.support(&look) == Some(1)
                && !matches!(look.choice, Some(Choice::NoEntry | Choice::LateYear))
        })
    }
}

impl Familiar {
    /// `examples` are those that the program fits. `columns` are those that it reads.
    pub fn new(program: &Program, columns: &[usize], examples: &[&Example]) -> Self {
        let by_branch =
            examples.iter().copied().into_group_map_by(|example| program.route(&example.inputs));
        let profile = |(at, branch)| {
            BranchProfile::new(branch, by_branch.get(&Some(at)).map_or(&[], Vec::as_slice))
        };
        let blank = examples.iter().filter(|example| example.output.is_empty());
        let has_gap = |&column: &usize| {
            examples.iter().any(|example| cell(&example.inputs, column).is_empty())
        };
        Self {
            branches: program.branches.iter().enumerate().map(profile).collect(),
            blanks: blank
                .map(|example| row_outline(&example.inputs, columns))
                .take(MAX_BLANK_OUTLINES)
                .collect(),
            gaps: columns.iter().map(has_gap).collect(),
            reads_twice: examples.iter().any(|example| program.reads_twice(&example.inputs)),
            drops_signs: examples
                .iter()
                .any(|example| drops_sign(&example.inputs, columns, &example.output)),
        }
    }

    pub fn has_examples(&self) -> bool {
        self.branches.iter().any(|branch| branch.examples > 0)
    }

    /// Whether some example's value was cut from the end of a number, as `7` is from `5017`.
    pub fn cuts_a_number(&self) -> bool {
        self.branches.iter().flat_map(|branch| &branch.expressions).any(Profile::drops_digits)
    }

    /// Whether a row that the program leaves empty looks like an example that was meant to be.
    pub fn is_meant_blank(&self, row: &[impl AsRef<str>], columns: &[usize]) -> bool {
        !self.blanks.is_empty() && self.blanks.contains(&row_outline(row, columns))
    }

    /// Whether a cell that is read is empty, as it was in no example.
    fn has_new_gap(&self, row: &[impl AsRef<str>], columns: &[usize]) -> bool {
        let mut gaps = columns.iter().zip(&self.gaps);
        gaps.any(|(&column, &was_empty)| !was_empty && cell(row, column).is_empty())
    }

    /// Whether the program gives this example only by a branch, a default or an entry of its own.
    pub fn has_memorised(&self, program: &Program, example: &Example) -> bool {
        let Some(route) = program.route(&example.inputs) else { return false };
        if is_for_gap(program, route, &example.inputs) {
            return false;
        }
        let (branch, known) = (&program.branches[route], &self.branches[route]);
        self.branches.len() > 1 && known.examples == 1 && !example.output.is_empty()
            || known.takes_lone_choice(branch, &example.inputs)
    }

    /// Of a row for which the program wrote `output`. `None` if there is nothing to compare it with,
    /// or it is blank as such examples were.
    pub fn suspicion(
        &self,
        program: &Program,
        columns: &[usize],
        row: &[impl AsRef<str>],
        output: &str,
    ) -> Option<Suspicion> {
        let route = program.route(row).filter(|_| self.has_examples())?;
        let (branch, known) = (&program.branches[route], self.branches.get(route)?);
        if output.is_empty() && self.is_meant_blank(row, columns) {
            return None;
        }
        let novelty = known.novelty(branch, row);
        let whole = known.output.novelty(&Look::of_text(output));
        let is_lone_branch = self.branches.len() > 1 && known.examples < 2;
        let has_new_gap = self.has_new_gap(row, columns);
        let is_lone = novelty.has(NoveltySign::LoneFallback)
            || is_lone_branch && branch.is_constant() && !output.is_empty();
        let risk = novelty
            .risk()
            .with(F::Risk, true)
            .with(F::RiskOfLoneBranch, is_lone_branch)
            .with(F::RiskOfBranches, self.branches.len() > 1)
            .with(F::RiskOfNewBlank, output.is_empty())
            .with(F::RiskOfNewGap, has_new_gap)
            .with(F::RiskOfOutputShape, whole.has(NoveltySign::BrokenShape))
            .with(F::RiskOfOutputLength, whole.has(NoveltySign::BrokenLength));
        Some(Suspicion {
            risk,
            surprise: if has_new_gap { f32::INFINITY } else { novelty.cost() },
            is_new: GRAVE_SIGNS.into_iter().any(|sign| novelty.has(sign))
                || output.is_empty() && self.blanks.len() < KINDS_OF_BLANK
                || !self.reads_twice && program.reads_twice(row)
                || !self.drops_signs && drops_sign(row, columns, output),
            is_memorised: is_lone && (has_new_gap || !is_for_gap(program, route, row)),
        })
    }
}
