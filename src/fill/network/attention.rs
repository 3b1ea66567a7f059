//! Where the decoder looks, for pictures.

use burn::tensor::Tensor;
use itertools::Itertools;

use super::{MAX_EXAMPLES, MAX_TOKENS, Network, encoding::characters};
use crate::{
    fill::{Attention, Error, ExampleAttention, Heatmap, Request},
    neural::{device::read, lstm::Composed},
};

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
        let mut memory = self.model.encode(&Composed, &[task]);
        if let Some(row) = row {
            memory = self.model.ask(&Composed, &memory, &[row]);
        }
        let programs = self.vocabulary.batch(vec![vec![numbers.clone()]]);
        let forced = self.model.force(&Composed, &memory, &programs);
        // Over the output and the input, `[examples, tokens, T]` each.
        let mut weights = Vec::new();
        for over in 0..forced.attention[0].len() {
            let steps = forced.attention.iter().map(|step| step[over].clone());
            weights.push(read(Tensor::cat(steps.collect(), 1)).await?);
        }
        let heatmap = |over: usize, place: usize, cells: &[String]| {
            let characters = characters(cells).into_iter().map(String::from).chain([String::new()]);
            let characters = characters.collect_vec();
            let rows = weights.get(over).into_iter().flat_map(|all| {
                let own = all.chunks(all.len() / examples.len() / tokens.len());
                own.skip(place * tokens.len()).take(tokens.len())
            });
            Heatmap {
                weights: rows.map(|row| row[..characters.len()].to_vec()).collect(),
                characters,
            }
        };
        let example = |(place, &example): (usize, &usize)| {
            let shown = &request.examples[example];
            ExampleAttention {
                example,
                input: heatmap(1, place, row.unwrap_or(&shown.inputs)),
                output: heatmap(0, place, std::slice::from_ref(&shown.output)),
            }
        };
        let examples = examples.iter().enumerate().map(example).collect();
        let logits = read(forced.logits).await?;
        let logits = logits.chunks(self.vocabulary.0.len()).zip(numbers).map(|(all, at)| all[at]);
        Ok(Some(Attention { examples, logits: logits.collect(), tokens }))
    }
}
