//! Measures how much the network's opinions should count beside the prior.
//!
//! On contests that the network has not seen, each pair of weights on a grid is scored by the cost
//! of picking the meant program. The best pair is taken only if it beats the prior alone by more
//! than chance would, so a network that does not help changes nothing.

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
const LEAST_CONTESTS: usize = 20;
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

    fn cost(&self, weights: Opinion) -> f32 {
        -self.chance(weights).max(f32::MIN_POSITIVE).ln()
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1);
    values.sum::<f32>() / count as f32
}

/// The weights, and a line for the card.
fn fit(all: &[Judged]) -> (Opinion, String) {
    let cost = |weights: Opinion| mean(all.iter().map(|judged| judged.cost(weights)));
    let grid = iproduct!(GRID, GRID).map(|(likelihood, verdict)| Opinion { likelihood, verdict });
    let (best, none) =
        (grid.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or_default(), Opinion::default());

    let gains = all.iter().map(|judged| judged.cost(none) - judged.cost(best)).collect_vec();
    let gain = mean(gains.iter().copied());
    let error = (mean(gains.iter().map(|own| (own - gain).powi(2))) / all.len() as f32).sqrt();
    let helps = all.len() >= LEAST_CONTESTS && gain > LEAST_SIGNIFICANCE * error;
    let summary = format!(
        "{}likelihood {} and verdict {}, which cost {:.3} nats against the prior's {:.3}, over {} contests",
        if helps { "" } else { "none, as chance explains the best: " },
        best.likelihood,
        best.verdict,
        cost(best),
        cost(none),
        all.len()
    );
    (if helps { best } else { none }, summary)
}

/// Each task is its rows. Also gives entries for the card.
pub fn trust(
    network: &Network,
    vocabulary: &Vocabulary,
    tasks: &[Vec<Example>],
) -> anyhow::Result<(Trust, [(String, String); 2])> {
    let measure = |counts: &[usize]| {
        let mut all = Vec::new();
        for (rows, &shown) in iproduct!(tasks, counts) {
            if let Some(contest) = Contest::new(vocabulary, rows, shown) {
                let opinions = block_on(network.opinions(&contest.hearing, BOTH))?;
                all.push(Judged { contest, opinions });
            }
        }
        anyhow::Ok(fit(&all))
    };
    let ((with_one_example, one), (with_more, more)) = (measure(&[1])?, measure(&[2, 3])?);
    let card = [("trust with one example".into(), one), ("trust with more".into(), more)];
    Ok((Trust { with_one_example, with_more, ignores_rows: false }, card))
}
