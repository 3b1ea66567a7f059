//! Byte pair encoding (Sennrich et al., 2016), over characters.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A rarer pair is not merged. The paper counts merges instead, which suits only one size of corpus.
const MIN_COUNT: i64 = 20;
/// A longer word is a hash or the like, and stays whole.
const MAX_BYTES: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bpe {
    /// What each merge makes, and its turn.
    merges: BTreeMap<String, u32>,
}

/// A word in subwords, by the offsets of their ends.
struct Cut<'w> {
    word: &'w str,
    ends: Vec<usize>,
}

impl<'w> Cut<'w> {
    fn new(word: &'w str) -> Self {
        Self { word, ends: word.char_indices().map(|(at, _)| at).chain([word.len()]).collect() }
    }

    fn pairs(&self) -> impl Iterator<Item = &'w str> {
        self.ends.windows(3).map(|ends| &self.word[ends[0]..ends[2]])
    }

    fn merge(&mut self, pair: &str) {
        while let Some(at) = { self.pairs().position(|own| own == pair) } {
            self.ends.remove(at + 1);
        }
    }
}

impl Bpe {
    /// From words and how often each occurs.
    pub fn learn<'w>(words: impl Iterator<Item = (&'w str, usize)>) -> Self {
        let short = words.filter(|(word, _)| word.len() <= MAX_BYTES);
        let mut words = short.map(|(word, count)| (Cut::new(word), count as i64)).collect_vec();
        // Each pair's count, and the words that have held it.
        let mut pairs = FxHashMap::<&str, (i64, Vec<usize>)>::default();
        for (at, (cut, count)) in words.iter().enumerate() {
            for pair in cut.pairs() {
                let known = pairs.entry(pair).or_default();
                known.0 += count;
                known.1.push(at);
            }
        }
        let mut queue: BinaryHeap<_> =
            pairs.iter().map(|(&pair, (count, _))| (*count, Reverse(pair))).collect();
        let mut merges = BTreeMap::new();
        while let Some((count @ MIN_COUNT.., Reverse(best))) = queue.pop() {
            // Counts fall after they are queued.
            if pairs[best].0 != count {
                queue.push((pairs[best].0, Reverse(best)));
                continue;
            }
            let turn = merges.len() as u32;
            merges.entry(best.to_owned()).or_insert(turn);
            let mut risen = Vec::new();
            for at in std::mem::take(&mut pairs.entry(best).or_default().1).into_iter().unique() {
                let (cut, count) = &mut words[at];
                cut.pairs().for_each(|pair| pairs.entry(pair).or_default().0 -= *count);
                cut.merge(best);
                for pair in cut.pairs() {
                    let known = pairs.entry(pair).or_default();
                    known.0 += *count;
                    if pair.contains(best) {
                        known.1.push(at);
                        risen.push(pair);
                    }
                }
            }
            queue.extend(risen.into_iter().unique().map(|pair| (pairs[pair].0, Reverse(pair))));
        }
        Self { merges }
    }

    pub fn split<'w>(&self, word: &'w str) -> Vec<&'w str> {
        if word.len() > MAX_BYTES {
            return vec![word];
        }
        let mut cut = Cut::new(word);
        let turn = |pair| Some((self.merges.get(pair)?, pair));
        while let Some((_, pair)) = { cut.pairs().filter_map(turn).min() } {
            cut.merge(pair);
        }
        cut.ends.windows(2).map(|ends| &word[ends[0]..ends[1]]).collect()
    }
}
