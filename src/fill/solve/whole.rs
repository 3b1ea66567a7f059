//! The features of a candidate that only show once it is whole.

use itertools::Itertools;

use crate::fill::{
    Example, Program,
    costs::{Feature as F, Features},
    evidence::Evidence,
    familiar::drops_sign,
    language::{
        Op,
        operators::ledger::Ledger,
        program::{Expr, cell},
    },
    look::{Look, NoveltySign, Profile},
};

/// What it writes on the unfilled rows, as whole cells.
fn outputs(program: &Program, examples: &[&Example], evidence: &Evidence) -> Features {
    let profile: Profile = examples.iter().map(|example| Look::of_text(&example.output)).collect();
    let written = evidence.rows.iter().map(|row| program.run(row)).collect_vec();
    let repeats =
        written.iter().flatten().chain(examples.iter().map(|example| &example.output)).counts();
    let mut features = Features::none();
    for (text, &share) in written.iter().zip(&evidence.shares) {
        let Some(text) = text else { continue };
        let novelty = profile.novelty(&Look::of_text(text));
        let share_if = |shows: bool| if shows { share } else { 0.0 };
        features.add(F::OutputOfNewShape, share_if(novelty.has(NoveltySign::Shape)));
        features.add(
            F::OutputOfNewLength,
            share_if(novelty.has(NoveltySign::Length) || novelty.has(NoveltySign::BrokenLength)),
        );
        features.add(F::OutputRepeats, share_if(repeats[text] > 1));
    }
    features
}

/// Whether a column of numbers, some with a sign or decimals, is treated as text.
fn cuts_numbers(program: &Program, examples: &[&Example], evidence: &Evidence) -> bool {
    let as_text = |expr: &Expr| {
        let Expr::Read { column, ops, .. } = expr else { return false };
        let shown = examples.iter().map(|example| cell(&example.inputs, *column));
        let mut cells = shown.chain(evidence.columns[*column].sample.iter().copied());
        !ops.iter().any(|op| matches!(op, Op::Number(_)))
            && cells.clone().all(|cell| cell.parse::<f64>().is_ok())
            && cells.any(|cell| cell.contains(['.', '-']))
    };
    program.expressions().any(as_text)
}

/// Where it reads in the examples and the rows.
fn readings(program: &Program, examples: &[&Example], evidence: &Evidence) -> Features {
    let rows = evidence.rows.iter().zip(&evidence.shares);
    let overlapping: f32 =
        rows.filter(|(row, _)| program.reads_twice(row)).map(|(_, share)| share).sum();
    let columns = program.columns();
    let drops = |row: &[String]| {
        columns.iter().any(|&column| Ledger::marks(cell(row, column)))
            && program.run(row).is_some_and(|output| drops_sign(row, &columns, &output))
    };
    let is_date = |expr: &Expr| {
        expr.readings().iter().flat_map(|reading| reading.ops).any(|op| matches!(op, Op::Date(_)))
    };
    let read = program.expressions().filter(|expr| !matches!(expr, Expr::Const(_))).collect_vec();
    Features::none()
        .with(F::ReadsTwiceInRows, overlapping)
        .with(
            F::ReadsTwiceInExamples,
            examples.iter().any(|example| program.reads_twice(&example.inputs)),
        )
        .with(
            F::IgnoresLedgerSigns,
            evidence.rows.iter().any(|row| drops(row))
                && !examples.iter().any(|example| drops(&example.inputs)),
        )
        .with(F::TextStepsOnNumbers, cuts_numbers(program, examples, evidence))
        .with(F::CopiesCell, matches!(read[..], [Expr::Read { ops, .. }] if ops.is_empty()))
        .with(F::DateAmongPieces, read.len() > 1 && read.iter().any(|expr| is_date(expr)))
}

pub fn features(program: &Program, examples: &[&Example], evidence: &Evidence) -> Features {
    outputs(program, examples, evidence).and(&readings(program, examples, evidence))
}
