//! The engines that need the RobustFill network.

mod beam;
pub mod device;
pub mod encoding;
pub mod model;
mod rescore;
pub mod weights;

use burn::tensor::{Device, Tensor};
use itertools::Itertools;

pub use self::device::Backend;
use self::{
    device::read,
    encoding::{Vocabulary, characters},
    model::{Decoded, Model},
    weights::Weights,
};
use super::{Attention, Engine, Error, ExampleAttention, Heatmap, Reply, Request, solve::solve};

/// The weights that come with Showtell.
pub const SHIPPED_WEIGHTS: &[u8] = include_bytes!("../../../models/fill.weights");

/// The network was trained on no more, and is shown no more.
const MAX_EXAMPLES: usize = 4;
const MAX_SHOWN_TOKENS: usize = 120;

/// Asked between the steps of a search whether to go on.
trait Proceed: AsyncFnMut() -> bool {
    async fn or_cancel(&mut self) -> Result<(), Error> {
        self().await.then_some(()).ok_or(Error::Cancelled)
    }
}

impl<T: AsyncFnMut() -> bool> Proceed for T {}

/// Weights on a device. Its methods are `async` because a browser's GPU is; native code can block
/// on them with any executor.
pub struct Network {
    model: Model,
    vocabulary: Vocabulary,
    device: Device,
}

impl Network {
    /// Fails on damaged weights, and on a device that gets a known answer wrong.
    pub async fn load(weights: &[u8], backend: Backend) -> Result<Self, Error> {
        let weights = Weights::from_bytes(weights)?;
        let device = device::open(backend).await?.device;
        let model = weights.model(&device)?;
        weights.check(&model).await?;
        Ok(Self { model, vocabulary: weights.vocabulary, device })
    }

    pub async fn fill(&self, request: &Request) -> Result<Reply, Error> {
        self.fill_while(request, async || true).await
    }

    /// Awaits `proceed` between steps, and gives up with [`Error::Cancelled`] once it says no.
    pub async fn fill_while(
        &self,
        request: &Request,
        mut proceed: impl AsyncFnMut() -> bool,
    ) -> Result<Reply, Error> {
        let (solution, beam, shown) = match request.engine {
            Engine::Prior => return super::fill(request),
            Engine::Auto => {
                let mut solution = solve(request)?;
                self.rescore(request, &mut solution, &mut proceed).await?;
                let mut branches = solution.ranked.iter().take(1).flat_map(|best| &best.branches);
                let shown = branches.find(|branch| !branch.examples.is_empty());
                let shown =
                    shown.map(|branch| (branch.examples.clone(), branch.spellings[0].tokens()));
                (solution, Vec::new(), shown)
            }
            Engine::Beam | Engine::DpBeam => {
                request.check()?;
                request.contradiction().map_or(Ok(()), Err)?;
                let searched = self.beam(request, &mut proceed).await?;
                (
                    searched.solution,
                    searched.trace,
                    Some(((0..request.examples.len()).collect(), searched.tokens)),
                )
            }
        };
        let mut reply = Reply::new(request, &solution, request.engine);
        if let (Some(explanation), Some((examples, tokens))) = (&mut reply.explanation, shown) {
            proceed.or_cancel().await?;
            explanation.beam = beam;
            explanation.attention = self.attention(request, &examples, tokens).await?;
        }
        Ok(reply)
    }

    /// Where the decoder looks as it writes these tokens, up to the first that it does not know.
    async fn attention(
        &self,
        request: &Request,
        examples: &[usize],
        mut tokens: Vec<String>,
    ) -> Result<Option<Attention>, Error> {
        let numbers = tokens
            .iter()
            .map_while(|name| self.vocabulary.number(name))
            .take(MAX_SHOWN_TOKENS)
            .collect_vec();
        tokens.truncate(numbers.len());
        if tokens.is_empty() {
            return Ok(None);
        }
        let examples = &examples[..examples.len().min(MAX_EXAMPLES)];
        let memory =
            self.model.encode(&[examples.iter().map(|&at| &request.examples[at]).collect()]);
        let forced = self.model.force(&memory, &self.vocabulary.batch(vec![numbers], 1));
        // [examples, L, T]
        let weights = |over: fn(&Decoded) -> &Tensor<3>| {
            read(Tensor::cat(forced.steps.iter().map(over).cloned().collect(), 1))
        };
        let (inputs, outputs) =
            (weights(|step| &step.over_input).await?, weights(|step| &step.over_output).await?);
        let heatmap = |all: &[f32], place: usize, characters: Vec<char>| {
            let rows = all
                .chunks(all.len() / examples.len() / tokens.len())
                .skip(place * tokens.len())
                .take(tokens.len());
            Heatmap {
                weights: rows.map(|row| row[..=characters.len()].to_vec()).collect(),
                characters: characters
                    .into_iter()
                    .map(String::from)
                    .chain([String::new()])
                    .collect(),
            }
        };
        let example = |(place, &example): (usize, &usize)| {
            let [input, output] = characters(&request.examples[example]);
            ExampleAttention {
                example,
                input: heatmap(&inputs, place, input),
                output: heatmap(&outputs, place, output),
            }
        };
        let examples = examples.iter().enumerate().map(example).collect();
        Ok(Some(Attention { examples, logits: read(forced.logits).await?, tokens }))
    }
}
