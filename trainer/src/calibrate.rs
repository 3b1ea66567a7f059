//! Measures how much the network's opinions should count beside the prior.
//!
//! On tasks that the network has not seen, each pair of weights on a grid is scored by the cost of
//! picking the meant program. The best pair is taken only if choosing so beats the prior alone by
//! more than chance would, under cross-validation. So a network that does not help changes nothing.

use itertools::{Itertools, iproduct, izip};
use pollster::block_on;
use showtell::{
    fill::{
        Example, Network,
        training::{Opinion, Trust, Vocabulary},
    },
    training::log_shares,
};

use crate::lessons::Contest;

const GRID: [f32; 9] = [0.0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0];
/// The gain must be so many standard errors.
const LEAST_SIGNIFICANCE: f32 = 2.0;
/// Fewer say nothing of the spread of the gains.
const LEAST_TASKS: usize = 20;
const FOLDS: usize = 5;
const BOTH: Opinion = Opinion { likelihood: 1.0, verdict: 1.0 };

struct Judged {
    contest: Contest,
    opinions: Vec<Opinion>,
}

impl Judged {
    /// The probability of the meant program.
    fn chance(&self, weights: Opinion) -> f32 {
        let own = izip!(&self.contest.priors, &self.opinions);
        let scores = own.map(|(prior, opinion)| -prior - opinion.weighed_by(weights)).collect_vec();
        let meant =
            izip!(log_shares(&scores), &self.contest.is_meant).filter(|(_, is_meant)| **is_meant);
        meant.map(|(log, _)| log.exp()).sum()
    }

    fn is_won(&self, weights: Opinion) -> bool {
        let own = izip!(&self.contest.priors, &self.opinions);
        let costs = own.map(|(prior, opinion)| prior + opinion.weighed_by(weights));
        costs.position_min_by(f32::total_cmp).is_some_and(|best| self.contest.is_meant[best])
    }

    fn cost(&self, weights: Opinion) -> f32 {
        -self.chance(weights).max(f32::MIN_POSITIVE).ln()
    }
}

/// The contests of one task, which are not independent, and so count as one.
type Task = Vec<Judged>;

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values = values.collect_vec();
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

fn cost(task: &Task, weights: Opinion) -> f32 {
    mean(task.iter().map(|judged| judged.cost(weights)))
}

fn best_weights(tasks: &[&Task]) -> Opinion {
    let grid = iproduct!(GRID, GRID).map(|(likelihood, verdict)| Opinion { likelihood, verdict });
    let scored = grid.map(|weights| (mean(tasks.iter().map(|task| cost(task, weights))), weights));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// For each task, what is gained over the prior by weights that were chosen without it.
fn held_out_gains(tasks: &[Task]) -> Vec<f32> {
    let mut gains = Vec::new();
    for fold in 0..FOLDS {
        let others = tasks.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
        let weights = best_weights(&others.map(|(_, task)| task).collect_vec());
        let own = tasks.iter().skip(fold).step_by(FOLDS);
        gains.extend(own.map(|task| cost(task, Opinion::default()) - cost(task, weights)));
    }
    gains
}

/// The weights, and a line for the card.
fn fit(tasks: &[Task]) -> (Opinion, String) {
    let (best, gains) = (best_weights(&tasks.iter().collect_vec()), held_out_gains(tasks));
    let gain = mean(gains.iter().copied());
    let variance = mean(gains.iter().map(|own| (own - gain).powi(2)));
    let error = (variance / tasks.len().max(1) as f32).sqrt();
    let helps = tasks.len() >= LEAST_TASKS && gain > LEAST_SIGNIFICANCE * error;
    let wins = |weights| tasks.iter().flatten().filter(|judged| judged.is_won(weights)).count();
    let summary = format!(
        "{}likelihood {} and verdict {}, which gain {gain:.3} ± {error:.3} nats over {} tasks, \
         and win {} of their {} contests where the prior wins {}",
        if helps { "" } else { "none, as chance explains the best: " },
        best.likelihood,
        best.verdict,
        tasks.len(),
        wins(best),
        tasks.iter().flatten().count(),
        wins(Opinion::default())
    );
    (if helps { best } else { Opinion::default() }, summary)
}

/// Each task is its rows. Also gives entries for the card.
pub fn trust(
    network: &Network,
    vocabulary: &Vocabulary,
    tasks: &[Vec<Example>],
) -> anyhow::Result<(Trust, [(String, String); 2])> {
    let measure = |counts: &[usize]| {
        let mut all = Vec::new();
        for rows in tasks {
            let mut task = Task::new();
            for contest in counts.iter().filter_map(|&shown| Contest::new(vocabulary, rows, shown))
            {
                let opinions = block_on(network.opinions(&contest.hearing, BOTH))?;
                task.push(Judged { contest, opinions });
            }
            all.extend((!task.is_empty()).then_some(task));
        }
        anyhow::Ok(fit(&all))
    };
    let ((with_one_example, one), (with_more, more)) = (measure(&[1])?, measure(&[2, 3])?);
    let card = [("trust with one example".into(), one), ("trust with more".into(), more)];
    Ok((Trust { with_one_example, with_more, ignores_rows: false }, card))
}
