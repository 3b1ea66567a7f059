//! Model 1's cost, with each word and each token weighted by its place.
//!
//! Model 1 takes every token to be as likely a source of a word as any other. But a query describes
//! a call's own name more than its module or its arguments, and it starts with what matters. So here
//! each token has a share of its own, as in IBM Model 2, and early words count more. The exact search
//! has no bound on this cost, so only a shortlist gets it.

use super::{ranking::Ranking, translations::Translations};
use crate::{
    find::pack::{alphabet::NULL, automaton::Automaton},
    search::Label,
};

/// The i-th word counts i to this power.
const WORD_DECAY: f32 = -0.25;
const NULL_SHARE: f32 = 1.0;
/// A token that leads to more paths than this names a module or a class.
const OWNER_PATHS: usize = 4;
const OWNER_SHARE: f32 = 0.5;
/// Once a path is the only one left, each token counts so much of the last: they are its arguments.
const ARGUMENT_DECAY: f32 = 0.8;
/// A token that stands twice in a path counts so much of its share the second time.
const REPEATED: f32 = 0.2;

/// A token of a path, and how likely it is to be the source of a word, beside the others.
struct Source {
    token: Label,
    share: f32,
}

impl Ranking<'_> {
    /// With equal shares and weights, this would be [`Translations::cost`].
    pub fn cost_by_place(&self, translations: &Translations, record: usize) -> f32 {
        let mut sources = sources(&self.pack.automaton, &self.pack.index.records[record].path);
        discount_repeats(&mut sources);
        let all_shares = NULL_SHARE + sources.iter().map(|source| source.share).sum::<f32>();
        let words = 0..translations.width;
        let costs =
            words.map(|i| word_weight(i) * (all_shares / given(translations, &sources, i)).ln());
        weight_scale(translations.width) * costs.sum::<f32>()
    }
}

/// The tokens of a path. The automaton's branching tells an owner from a name, and that from arguments.
fn sources(automaton: &Automaton, path: &[Label]) -> Vec<Source> {
    let walk = automaton.walk(path);
    // The first edge is the API's identifier, and the last is `*end*`.
    let tokens = &walk[1..walk.len() - 1];
    let (mut sources, mut decayed) = (Vec::with_capacity(tokens.len()), 1.0);
    for &(from, to, token) in tokens {
        let is_argument = automaton.paths_from(from) == 1;
        if is_argument {
            decayed *= ARGUMENT_DECAY;
        }
        let is_owner = automaton.paths_from(to) > OWNER_PATHS;
        sources.push(Source { token, share: if is_owner { OWNER_SHARE } else { decayed } });
    }
    sources
}

/// Of the sources with one token, only the likeliest keeps its whole share.
fn discount_repeats(sources: &mut [Source]) {
    sources.sort_by(|a, b| a.token.cmp(&b.token).then(b.share.total_cmp(&a.share)));
    for same in sources.chunk_by_mut(|a, b| a.token == b.token) {
        for repeat in &mut same[1..] {
            repeat.share *= REPEATED;
        }
    }
}

/// `Σ_j share_j t(x_i|z_j)`, over NULL and the sources.
fn given(translations: &Translations, sources: &[Source], i: usize) -> f32 {
    let by_tokens = sources.iter().map(|source| source.share * translations.row(source.token)[i]);
    NULL_SHARE * translations.row(NULL)[i] + by_tokens.sum::<f32>()
}

fn word_weight(i: usize) -> f32 {
    (i as f32 + 1.0).powf(WORD_DECAY)
}

/// Makes the weights of so many words add up to their number, so that the cost stays in nats.
fn weight_scale(words: usize) -> f32 {
    words as f32 / (0..words).map(word_weight).sum::<f32>().max(1.0)
}
