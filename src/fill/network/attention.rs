//! Where the network looks, and which example it heeds, for pictures.

use std::ops::Range;

use burn::tensor::Tensor;
use itertools::Itertools;

use super::{MAX_EXAMPLES, MAX_TOKENS, Network, encoding::characters};
use crate::{
    fill::{Attention, Error, ExampleAttention, Heatmap, Request, text::character_bounds},
    neural::{device::read, sequences::log_shares},
};

/// The characters that a reader sees in these cells, then the end: each with the places of the
/// symbols that the network read for it.
fn clusters(cells: &[String]) -> (Vec<String>, Vec<Range<usize>>) {
    let (text, mut end) = (String::from_iter(characters(cells)), 0);
    let seen = character_bounds(&text).into_iter().tuple_windows().map(|(a, b)| &text[a..b]);
    let place = |character: &str| {
        let start = end;
        end += character.chars().count().max(1);
        (character.into(), start..end)
    };
    seen.chain([""]).map(place).unzip()
}

/// The scores of some attentions, `[examples, steps, width]`; none if the network lacks them.
#[derive(Default)]
struct Scores {
    all: Vec<f32>,
    steps: usize,
    width: usize,
}

/// One attention's weights, `[examples, steps, width]`.
struct Weights(Scores);

impl Scores {
    async fn read(scores: Option<&Tensor<3>>) -> Result<Self, Error> {
        let Some(scores) = scores else { return Ok(Self::default()) };
        let [_, steps, width] = scores.dims();
        Ok(Self { all: read(scores.clone()).await?, steps, width })
    }

    /// Of the attention that has these of the scores.
    fn weights(&self, own: Option<&Range<usize>>) -> Weights {
        let Some(own) = own.filter(|own| !own.is_empty()) else { return Weights(Self::default()) };
        let rows = self.all.chunks(self.width);
        let all = rows.flat_map(|row| log_shares(&row[own.clone()])).map(f32::exp).collect();
        Weights(Self { all, steps: self.steps, width: own.len() })
    }
}

impl Weights {
    /// A row is the mean of some steps, and a character's weight the sum of its symbols'.
    fn heatmap(&self, example: usize, rows: &[Range<usize>], cells: &[String]) -> Heatmap {
        let (characters, columns) = clusters(cells);
        let Scores { all, steps, width } = &self.0;
        let step = |at: usize| &all[(example * steps + at) * width..];
        let weight = |row: &Range<usize>, column: &Range<usize>| {
            row.clone().flat_map(|at| &step(at)[column.clone()]).sum::<f32>() / row.len() as f32
        };
        let rows = rows.iter().filter(|_| *steps > 0);
        let weights = rows.map(|row| columns.iter().map(|column| weight(row, column)).collect());
        Heatmap { weights: weights.collect(), characters }
    }
}

/// From `[examples, tokens, H]`: for each example and token, the share of the units that it wins.
fn shares(bids: &[f32], examples: usize, tokens: usize) -> Vec<Vec<f32>> {
    let (hidden, mut shares) = (bids.len() / examples / tokens, vec![vec![0.0; tokens]; examples]);
    for unit in 0..tokens * hidden {
        let bid = |example: &usize| bids[example * tokens * hidden + unit];
        let winners = (0..examples).max_set_by(|a, b| bid(a).total_cmp(&bid(b)));
        for &winner in &winners {
            shares[winner][unit / hidden] += 1.0 / (hidden * winners.len()) as f32;
        }
    }
    shares
}

impl Network {
    /// As it writes these tokens, up to the first that it does not know. `row` is induction's.
    pub(super) async fn attention(
        &self,
        request: &Request,
        examples: &[usize],
        row: Option<&[String]>,
        mut tokens: Vec<String>,
    ) -> Result<Option<Attention>, Error> {
        let known = tokens.iter().map_while(|name| self.vocabulary.number(name));
        let numbers = known.take(MAX_TOKENS).collect_vec();
        tokens.truncate(numbers.len());
        if tokens.is_empty() {
            return Ok(None);
        }
        let examples = &examples[..examples.len().min(MAX_EXAMPLES)];
        let task = examples.iter().map(|&at| &request.examples[at]).collect();
        let kernels = &*self.kernels;
        let mut memory = self.model.encode(kernels, &[task]);
        if let Some(row) = row {
            memory = self.model.ask(kernels, &memory, &[row]);
        }
        let programs = self.vocabulary.batch(vec![vec![numbers.clone()]]);
        let forced = self.model.force(kernels, &memory, &programs);
        let bids = read(self.model.bids(kernels, &forced)).await?;
        let alignment = Scores::read(memory.alignments.first()).await?;
        let (scores, attended) = (Scores::read(forced.scores.as_ref()).await?, memory.attended());
        let encoding = alignment.weights(Some(&(0..alignment.width)));
        let (output, input) = (scores.weights(attended.first()), scores.weights(attended.get(1)));
        let shares = shares(&bids, examples.len(), tokens.len());
        let steps = (0..tokens.len()).map(|at| at..at + 1).collect_vec();
        let example = |(place, (&example, pooling)): (usize, (&usize, _))| {
            let shown = &request.examples[example];
            let written = std::slice::from_ref(&shown.output);
            ExampleAttention {
                example,
                input: input.heatmap(place, &steps, row.unwrap_or(&shown.inputs)),
                output: output.heatmap(place, &steps, written),
                encoding: encoding.heatmap(place, &clusters(written).1, &shown.inputs),
                pooling,
            }
        };
        let examples = examples.iter().zip(shares).enumerate().map(example).collect();
        let logits = read(forced.logits).await?;
        let logits = logits.chunks(self.vocabulary.0.len()).zip(numbers).map(|(all, at)| all[at]);
        Ok(Some(Attention { examples, logits: logits.collect(), tokens }))
    }
}
