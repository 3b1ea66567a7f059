//! The engines that need one of a pack's networks.

pub mod bert;
pub mod decoder;
pub mod encoder;
pub mod lexicon;
pub mod matrix;
pub mod model;
mod neural;
mod word_piece;

use itertools::Itertools;

use self::{
    decoder::{Decoder, Forced},
    encoder::Encoder,
    lexicon::{Lesson, MAX_LABELS},
};
use super::{
    Engine, Error, Pack, Reply, Request,
    engines::{
        auto::Shortlist,
        ranked::{Ranked, cheapest, records_of},
    },
    score::{
        estimate::Estimate,
        ranking::{MAX_WORDS, Ranking},
        weights::Feature,
    },
};
use crate::neural::device::{Backend, open, read};

/// A query of unknown words has results if some text is this near to it, by the encoder's cosine.
const NEAR: f32 = 0.4;
/// Of so many results, the trace holds the decoder's attention.
const MAX_SHOWN: usize = 100;

/// A pack with its networks. Its methods are `async` because a browser's GPU is; native code can
/// block on them with any executor.
///
/// A pack's folder has an `encoder.bin` or a `decoder.bin` if `trainer index` was asked for them.
/// Give their bytes to [`Self::load_encoder`] and [`Self::load_decoder`]. Until then, a finder
/// ranks as its pack does.
///
/// ```
/// use pollster::block_on;
/// use showtell::find::{Engine, Entry, Error, Finder, Pack, Request};
///
/// let finder = Finder::new(Pack::build(vec![
///     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
///     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
/// ])?);
/// let mut request = Request::new("removing files");
/// assert_eq!(block_on(finder.find(&request))?.results[0].id, "unlink");
///
/// request.engine = Engine::Neural;
/// assert_eq!(block_on(finder.find(&request)).unwrap_err(), Error::NeedsDecoder);
/// # Ok::<(), Error>(())
/// ```
pub struct Finder {
    pack: Pack,
    decoder: Option<Decoder>,
    encoder: Option<Encoder>,
}

impl Finder {
    /// Makes a finder with no network loaded.
    pub fn new(pack: Pack) -> Self {
        Self { pack, decoder: None, encoder: None }
    }

    /// The pack that it searches.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// `decoder.bin`, for `neural` and `auto`. Fails on a file that is damaged or another pack's,
    /// and on a device that gets a known answer wrong.
    pub async fn load_decoder(&mut self, bytes: &[u8], backend: Backend) -> Result<(), Error> {
        self.decoder = Some(Decoder::load(bytes, &self.pack, backend).await?);
        Ok(())
    }

    /// `encoder.bin`, which `auto` then uses. It fails as the decoder does.
    pub async fn load_encoder(&mut self, bytes: &[u8], backend: Backend) -> Result<(), Error> {
        self.encoder = Some(Encoder::load(bytes, &self.pack, &open(backend).await?.device).await?);
        Ok(())
    }

    /// As [`Pack::find`], with the networks that are loaded.
    pub async fn find(&self, request: &Request) -> Result<Reply, Error> {
        self.find_while(request, async || true).await
    }

    /// Awaits `proceed` between steps, and gives up with [`Error::Cancelled`] once it says no.
    pub async fn find_while(
        &self,
        request: &Request,
        proceed: impl AsyncFnMut() -> bool,
    ) -> Result<Reply, Error> {
        let ranking = Ranking::new(&self.pack, request)?;
        match (request.engine, &self.decoder) {
            (Engine::Auto, _) => self.mixed(request, ranking).await,
            (Engine::Neural, Some(decoder)) => neural(decoder, request, ranking, proceed).await,
            _ => ranking.answer(request),
        }
    }

    /// The exact search, with the encoder's say on every entry and the decoder's on the best few.
    async fn mixed(&self, request: &Request, mut ranking: Ranking<'_>) -> Result<Reply, Error> {
        if let Some(encoder) = &self.encoder {
            ranking.use_cosines(encoder.cosines(&ranking.text).await?);
        }
        if !ranking.is_known() && ranking.nearest() < NEAR {
            return ranking.answer(request);
        }
        let translations = ranking.translations(Estimate::Smoothed);
        let mut shortlist = Shortlist::new(&ranking, &translations);
        if let Some(decoder) = self.decoder.as_ref().filter(|_| !ranking.query.words.is_empty()) {
            let best = shortlist.leaders();
            let costs = force(decoder, &ranking, best).costs;
            // A named API's identifier was not the decoder's to choose.
            let costs =
                read(costs.slice_dim(0, usize::from(ranking.api.is_some())..).sum_dim(0)).await?;
            let costs = best
                .iter()
                .zip(costs)
                .map(|(own, cost)| own.cost + ranking.weights.in_nats(Feature::Decoder) * cost)
                .collect_vec();
            shortlist.set_costs(&costs);
        }
        let ranked = shortlist.finish();
        Ok(Reply::new(request, &ranking, &ranked, &translations, &[]))
    }
}

/// Makes the decoder follow each record's path.
fn force(decoder: &Decoder, ranking: &Ranking, ranked: &[Ranked]) -> Forced {
    let records = &ranking.pack.index.records;
    let lesson = |own: &Ranked| Lesson {
        words: ranking.query.words.iter().copied().take(MAX_WORDS).collect(),
        path: records[own.record].path.iter().copied().take(MAX_LABELS).collect(),
    };
    decoder.lexicon.force(
        &decoder.model,
        &*decoder.kernels,
        ranking.pack,
        &ranked.iter().map(lesson).collect_vec(),
    )
}

async fn neural(
    decoder: &Decoder,
    request: &Request,
    ranking: Ranking<'_>,
    proceed: impl AsyncFnMut() -> bool,
) -> Result<Reply, Error> {
    let Ranking { pack, query, api, k, .. } = &ranking;
    let (paths, log) = match &query.words[..] {
        [] => Default::default(),
        words => decoder.search(&pack.automaton, words, *api, *k, ranking.logged, proceed).await?,
    };
    let ranked = cheapest(records_of(pack, paths), *k);
    let mut reply =
        Reply::new(request, &ranking, &ranked, &ranking.translations(Estimate::Plain), &log);
    if let Some(trace) = reply.trace.as_mut().filter(|_| !ranked.is_empty()) {
        let shown = &ranked[..ranked.len().min(MAX_SHOWN)];
        let weights = read(force(decoder, &ranking, shown).attention()).await?;
        for (at, path) in trace.paths.iter_mut().enumerate().take(shown.len()) {
            let steps = weights.chunks(query.words.len()).skip(at).step_by(shown.len());
            path.attention = Some(steps.take(path.edges.len()).map(Vec::from).collect());
        }
    }
    Ok(reply)
}
