//! Synthetic training tasks, after supplement section C: sample a program, build inputs that meet
//! its preconditions, run it, and reject what fails.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Example, Program,
    language::{
        FAMILIES, Op, Stage,
        grammar::TOKENS,
        needs::Needs,
        paper,
        program::{Branch, Expr},
        sampler::Sampler,
        term::{Function, Term},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GeneratorSettings {
    /// The paper's is 10.
    pub max_expressions: usize,
    /// Of an input or an output, in characters. The paper's is 100.
    pub max_length: usize,
    /// The share of programs that keep to the paper's language.
    pub paper_share: f64,
}

pub struct Task {
    pub program: Program,
    pub examples: Vec<Example>,
}

pub struct Generator {
    settings: GeneratorSettings,
    sampler: Sampler,
}

/// Inputs tried for each one kept, before the program is given up.
const ATTEMPTS: usize = 12;
/// Of the programs beyond the paper's language, the share that are one typed tree.
const COMPUTED_SHARE: f64 = 0.2;

impl Generator {
    /// Needs room for a program: at least one expression, and eight characters.
    pub fn new(settings: &GeneratorSettings, seed: u64) -> Self {
        Self { settings: settings.clone(), sampler: Sampler::new(seed, settings.max_length) }
    }

    pub fn task(&mut self, examples: usize) -> Task {
        self.sampler.paper = self.sampler.chance(self.settings.paper_share);
        // Drawn once, or rejection would favour short programs.
        let mut length = self.sampler.range(1..=self.settings.max_expressions);
        let computes = !self.sampler.paper && self.sampler.chance(COMPUTED_SHARE);
        for attempt in 1.. {
            let branch = if computes {
                self.computation()
            } else {
                Branch::new((0..length).map(|_| self.expression()).collect_vec())
            };
            let rows = (0..examples).map(|_| (0..ATTEMPTS).find_map(|_| self.example(&branch)));
            if let Some(examples) =
                rows.collect::<Option<Vec<_>>>().filter(|_| !branch.is_constant())
            {
                return Task { program: branch.into(), examples };
            }
            // So long a program may not fit in so few characters.
            length -= usize::from(attempt % 100 == 0 && length > 1);
        }
        unreachable!("some one expression always runs")
    }

    /// The names of the tokens of the whole language.
    pub fn vocabulary() -> Vec<String> {
        let settings = GeneratorSettings { max_expressions: 1, max_length: 100, paper_share: 0.0 };
        let mut generator = Self::new(&settings, 0);
        generator.sampler.paper = false;
        let mut sampled = (0..100_000).flat_map(|_| generator.expression().tokens()).collect_vec();
        sampled.extend((0..2_000).flat_map(|_| generator.computation().tokens()));
        // Placeholders, which sampling never needs.
        let open = [
            "Amount",
            "Cells",
            "Const(Other)",
            "Far",
            "Other",
            "Field_Other",
            "GetFrom_Other",
            "GetUpto_Other",
            "GetFrom_Shape",
            "GetUpto_Shape",
        ];
        let names: BTreeSet<_> = sampled
            .into_iter()
            .chain(TOKENS.keys().cloned())
            .chain(open.iter().chain(Function::TOKENS).map(|&name| name.into()))
            .collect();
        names.into_iter().collect()
    }

    fn op(&mut self, stage: Stage) -> Op {
        let families = FAMILIES.iter().filter(|family| family.stage == stage).collect_vec();
        (self.sampler.choose(&families).sample)(&mut self.sampler)
    }

    fn computation(&mut self) -> Branch {
        Branch::new([Expr::of(Term::sample(&mut self.sampler), None)])
    }

    fn expression(&mut self) -> Expr {
        if self.sampler.paper {
            return paper::sample(&mut self.sampler);
        }
        let stages: &[Stage] = match self.sampler.range(0..12) {
            0..3 => return Expr::Const(self.sampler.delimiter()),
            3..6 => &[Stage::Select],
            6 => &[Stage::Select, Stage::Select],
            7 => &[Stage::Select, Stage::Rewrite],
            8 => self.sampler.choose(&[&[][..], &[Stage::Rewrite], &[Stage::Prepare]]),
            _ => &[Stage::Convert],
        };
        let ops = stages.iter().map(|&stage| self.op(stage)).collect();
        let column = if self.sampler.chance(0.1) { self.sampler.range(1..4) } else { 0 };
        Expr::Read { column, ops, default: self.sampler.chance(0.03).then(|| "?".into()) }
    }

    /// A cell that holds what the expressions which read `column` need, shuffled among other text.
    fn cell(&mut self, branch: &Branch, column: usize) -> String {
        let (sampler, mut needs) = (&mut self.sampler, Needs::default());
        for expr in &branch.concat {
            match expr {
                Expr::Read { column: read, ops, .. } if *read == column => {
                    ops.iter().for_each(|op| op.needs(&mut needs, sampler))
                }
                Expr::Compute { term, .. } => {
                    return term.specimen(column, sampler).unwrap_or_default();
                }
                _ => {}
            }
        }
        let is_alone = !needs.texts.is_empty() && sampler.chance(0.6);
        let mut parts = needs.texts;
        for (pattern, count) in &needs.matches {
            parts.extend((0..*count).map(|_| pattern.instance(sampler)));
        }
        let least = if is_alone { 0 } else { sampler.range(1..=sampler.max_length * 3 / 4) };
        while parts.iter().map(String::len).sum::<usize>() < least.max(needs.length) {
            parts.push(sampler.landmark().instance(sampler));
        }
        sampler.shuffle(&mut parts);
        let mut cell = String::new();
        for part in parts {
            // Two tokens that touch would count as one.
            let touches =
                cell.ends_with(char::is_alphanumeric) && part.starts_with(char::is_alphanumeric);
            cell.extend((touches && sampler.chance(0.85)).then_some(' '));
            cell.push_str(&part);
        }
        cell
    }

    fn example(&mut self, branch: &Branch) -> Option<Example> {
        let last = Program::from(branch.clone()).columns().pop().unwrap_or(0);
        let inputs = (0..=last).map(|column| self.cell(branch, column)).collect_vec();
        let output = branch.run(&inputs)?;
        let is_useful = |expr: &Expr| expr.value(&inputs).is_some_and(|value| !value.is_empty());
        let length = inputs.iter().map(|cell| cell.len() + 1).sum::<usize>() - 1;
        let fits = length.max(output.len()) <= self.settings.max_length;
        (fits && branch.concat.iter().all(is_useful)).then_some(Example { inputs, output })
    }
}
