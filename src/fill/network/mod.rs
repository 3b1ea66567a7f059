//! The engines that need the RobustFill network.

mod attention;
mod beam;
mod branches;
mod decoding;
pub mod encoding;
pub mod gaze;
mod holes;
mod induction;
pub mod judge;
pub mod model;
mod prefixes;
mod rescore;
pub mod weights;

use std::{collections::BTreeMap, sync::OnceLock};

use itertools::Itertools;

use self::{
    encoding::Vocabulary,
    judge::Trust,
    model::{Model, Variant},
    weights::Weights,
};
use super::{
    Engine, Error, Reply, Request,
    solve::{Breadth, solve},
};

use crate::neural::{
    device::{self, Backend, Failure},
    kernels::Kernels,
};

impl From<Failure> for Error {
    fn from(Failure(why): Failure) -> Self {
        Self::Device(why)
    }
}

/// The weights that come with Showtell for this engine. `induction` has its own.
pub fn shipped_weights(engine: Engine) -> &'static [u8] {
    match engine {
        Engine::Induction => include_bytes!("../../../models/induction.weights"),
        _ => include_bytes!("../../../models/fill.weights"),
    }
}

/// The network was trained on no more, and is shown no more.
pub const MAX_EXAMPLES: usize = 4;
/// Of a program that it reads or writes.
pub const MAX_TOKENS: usize = 100;

/// Asked between the steps of a search whether to go on.
trait Proceed: AsyncFnMut() -> bool {
    async fn or_cancel(&mut self) -> Result<(), Error> {
        self().await.then_some(()).ok_or(Error::Cancelled)
    }
}

impl<T: AsyncFnMut() -> bool> Proceed for T {}

/// Weights on a device. Its methods are `async` because a browser's GPU is; native code can block
/// on them with any executor.
///
/// ```
/// # #[cfg(feature = "cpu")] {
/// use pollster::block_on;
/// use showtell::{
///     Backend,
///     fill::{Engine, Example, Network, Request, shipped_weights},
/// };
///
/// let examples = vec![
///     Example::new(["ab cd"], "AB CD"),
///     Example::new(["x7 yz!"], "X7 YZ!"),
///     Example::new(["Hi, you"], "HI, YOU"),
/// ];
/// let mut request = Request::new(examples, vec![vec!["go on".into()]]);
/// // With this engine the network writes the program, a token at a time.
/// request.engine = Engine::DpBeam;
///
/// let network = block_on(Network::load(shipped_weights(request.engine), Backend::Cpu))?;
/// let reply = block_on(network.fill(&request))?;
/// assert_eq!(reply.outputs[0].as_deref(), Some("GO ON"));
/// assert!(!network.serves(Engine::Induction));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Network {
    model: Model,
    kernels: Box<dyn Kernels>,
    variant: Variant,
    trust: Trust,
    vocabulary: Vocabulary,
    card: BTreeMap<String, String>,
    moves: OnceLock<prefixes::Moves>,
}

impl Network {
    /// Fails on damaged weights, and on a device that gets a known answer wrong.
    pub async fn load(weights: &[u8], backend: Backend) -> Result<Self, Error> {
        let weights = Weights::from_bytes(weights)?;
        let model = weights.model(&device::open(backend).await?.device)?;
        let kernels = backend.kernels();
        weights.check(&model, &*kernels).await?;
        let Weights { settings, vocabulary, mut card, trust, .. } = weights;
        card.insert("network".into(), settings.to_string());
        Ok(Self {
            model,
            kernels,
            trust,
            variant: settings.variant,
            vocabulary,
            card,
            moves: OnceLock::new(),
        })
    }

    /// How the weights were made and how they measure, for people to read.
    pub fn card(&self) -> &BTreeMap<String, String> {
        &self.card
    }

    /// A network writes either programs or, for `induction`, outputs. `prior` needs neither.
    pub fn serves(&self, engine: Engine) -> bool {
        engine == Engine::Prior
            || (engine == Engine::Induction) == (self.variant == Variant::Induction)
    }

    /// As [`fill`](super::fill), with any engine that these weights [serve](Self::serves).
    pub async fn fill(&self, request: &Request) -> Result<Reply, Error> {
        self.fill_while(request, async || true).await
    }

    /// Awaits `proceed` between steps, and gives up with [`Error::Cancelled`] once it says no.
    pub async fn fill_while(
        &self,
        request: &Request,
        mut proceed: impl AsyncFnMut() -> bool,
    ) -> Result<Reply, Error> {
        if !self.serves(request.engine) {
            return Err(Error::WrongNetwork(request.engine));
        }
        let (solution, beam, shown) = match request.engine {
            Engine::Prior => return super::fill(request),
            Engine::Induction => {
                request.check()?;
                request.contradiction().map_or(Ok(()), Err)?;
                return self.induce(request, &mut proceed).await;
            }
            Engine::Auto => {
                let mut solution = solve(request, Breadth::NARROW)?;
                self.rescore(request, &mut solution, &mut proceed).await?;
                let mut branches = solution.ranked.iter().take(1).flat_map(|best| &best.branches);
                let shown = branches.find(|branch| !branch.examples.is_empty());
                let shown = shown.map(|branch| {
                    let examples = rescore::heard(request, &branch.examples).sorted().collect();
                    (examples, branch.spellings[0].tokens())
                });
                (solution, Vec::new(), shown)
            }
            Engine::Beam | Engine::DpBeam => {
                request.check()?;
                request.contradiction().map_or(Ok(()), Err)?;
                let searched = self.beam(request, &mut proceed).await?;
                (
                    searched.solution,
                    searched.trace,
                    Some(((0..request.examples.len()).collect_vec(), searched.tokens)),
                )
            }
        };
        let mut reply = Reply::new(request, &solution, request.engine);
        if let (Some(explanation), Some((examples, tokens))) = (&mut reply.explanation, shown) {
            proceed.or_cancel().await?;
            explanation.beam = beam;
            explanation.attention = self.attention(request, &examples, None, tokens).await?;
            if let Some(best) = solution.ranked.first().filter(|best| best.branches.len() > 1) {
                explanation.branches = self.attend_as_ranked(request, best, &mut proceed).await?;
            }
        }
        Ok(reply)
    }
}
