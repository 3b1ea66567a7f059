//! What a lesson tells each model: some alternatives, and which of them came true.

use itertools::Itertools;
use showtell::fill::{
    Example, Program,
    training::{Assessment, Features, Role, Row},
};

use super::lessons::Lesson;
use crate::descent::{Amounts, Observation};

/// Where no candidate is right on every row, the best are taken for meant if they are right on this
/// share, and then count for so much.
const NEARLY_RIGHT: f32 = 0.6;
const NEARLY_RIGHT_WEIGHT: f32 = 0.4;
/// A lesson's rows together count as so many observations at most.
const ROWS_WEIGHT: f32 = 4.0;

pub fn is_right(output: Option<&str>, row: &Example) -> bool {
    output.unwrap_or_default() == row.output
}

/// Whether a value is wrong, and would not be doubtful if the program were believed.
pub fn is_silent((row, wanted): (&Row, &Example)) -> bool {
    row.output.is_some() && row.reason.is_none() && !is_right(row.output.as_deref(), wanted)
}

pub fn share_right(assessment: &Assessment, rows: &[Example]) -> f32 {
    let right = assessment
        .rows
        .iter()
        .zip(rows)
        .filter(|(row, wanted)| is_right(row.output.as_deref(), wanted));
    right.count() as f32 / rows.len() as f32
}

/// For each candidate, the share of the rows that it gets right.
pub fn shares_right(lesson: &Lesson) -> Vec<f32> {
    let share = |(program, _): (&Program, _)| {
        let right =
            lesson.rows.iter().filter(|row| is_right(program.run(&row.inputs).as_deref(), row));
        right.count() as f32 / lesson.rows.len() as f32
    };
    lesson.contest.candidates().map(share).collect()
}

fn of_candidates(lesson: &Lesson) -> Option<Observation> {
    let shares = shares_right(lesson);
    let best = shares.iter().copied().reduce(f32::max).filter(|&best| best >= NEARLY_RIGHT)?;
    let alternatives = lesson
        .contest
        .candidates()
        .zip(shares)
        .map(|((_, features), share)| (amounts(features), share == best));
    Some(Observation {
        alternatives: alternatives.collect(),
        weight: if best == 1.0 { 1.0 } else { NEARLY_RIGHT_WEIGHT },
    })
}

fn amounts(features: &Features) -> Amounts {
    features.clone().merged().iter().map(|(feature, amount)| (feature as usize, amount)).collect()
}

fn of_event(features: &Features, came_true: bool, weight: f32) -> Observation {
    Observation::of_event(amounts(features), came_true, weight)
}

pub fn of(lesson: &Lesson, role: Role) -> Vec<Observation> {
    if matches!(role, Role::Part | Role::Whole) {
        return Vec::from_iter(of_candidates(lesson));
    }
    if lesson.contest.candidates().next().is_none() {
        return Vec::new();
    }
    let assessment = lesson.contest.assess();
    let (rows, right) =
        (assessment.rows.iter().zip(&lesson.rows), share_right(&assessment, &lesson.rows));
    match role {
        // A program that is wrong everywhere is the rival's to catch.
        Role::Risk if right == 0.0 => Vec::new(),
        Role::Risk => {
            let weight = (ROWS_WEIGHT / lesson.rows.len() as f32).min(1.0);
            let observe = |(row, wanted): (&Row, &Example)| {
                Some(of_event(row.risk.as_ref()?, !is_right(row.output.as_deref(), wanted), weight))
            };
            rows.filter_map(observe).collect_vec()
        }
        Role::Rival => {
            vec![of_event(&assessment.rival, right == 0.0 || rows.into_iter().any(is_silent), 1.0)]
        }
        _ => vec![of_event(&assessment.confidence, right == 1.0, 1.0)],
    }
}
