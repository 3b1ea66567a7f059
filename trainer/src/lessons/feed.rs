//! Keeps the device busy: threads make steps ahead of time, in chunks that depend on nothing but the
//! seed and their place, so that a resumed run sees just what the first would have.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, mpsc},
    thread,
};

use itertools::Itertools;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{Contest, Lesson, Source};

const CHUNK: usize = 2048;
/// A table gives many lessons. If they came close together, the network would learn the table
/// rather than the task, so a chunk is spread over as many as this.
const MAX_SPREAD: usize = 48;

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub lessons: Vec<Lesson>,
    pub contests: Vec<Contest>,
}

fn seeded(seed: impl Hash) -> StdRng {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    StdRng::seed_from_u64(hasher.finish())
}

impl Source {
    fn contest_batch(&self, seed: impl Hash, size: usize) -> Vec<Contest> {
        let rng = &mut seeded((seed, "contests"));
        // The user's own tasks may never give one.
        (0..20 * size).filter_map(|_| self.contest(rng)).take(size).collect()
    }

    /// So many steps, with `sizes` lessons and contests in each.
    pub fn steps(&self, seed: &str, count: usize, sizes: [usize; 2]) -> Vec<Step> {
        // Of fewer, most would come from a handful of tables.
        let mut lessons = self.lessons(&mut seeded(seed), 4 * count * sizes[0]).into_iter();
        let step = |at| Step {
            lessons: lessons.by_ref().take(sizes[0]).collect(),
            contests: self.contest_batch((seed, at), sizes[1]),
        };
        (0..count).map(step).collect()
    }
}

/// `make(first)`, `make(first + 1)` and so on, each from the next of so many threads.
fn ahead<T: Send + 'static>(
    first: usize,
    threads: usize,
    make: impl Fn(usize) -> T + Clone + Send + 'static,
) -> impl Iterator<Item = T> {
    let worker = |at: usize| {
        let (make, (sender, receiver)) = (make.clone(), mpsc::sync_channel(0));
        let mut places = (first + at..).step_by(threads);
        thread::spawn(move || places.try_for_each(|place| sender.send(make(place)).ok()));
        receiver
    };
    let workers = (0..threads).map(worker).collect_vec();
    (0..threads).cycle().map_while(move |turn| workers[turn].recv().ok())
}

/// The round in which a chunk's lesson is given. The spread grows, so that a run starts at once.
fn round(chunk: usize, place: usize) -> usize {
    chunk + place * (1 + chunk / 2).min(MAX_SPREAD) / CHUNK
}

/// The round that gives the lesson with this number, and its place there.
fn locate(mut lesson: usize) -> (usize, usize) {
    let (mut sizes, mut chunk) = (Vec::new(), 0);
    loop {
        sizes.resize(chunk + MAX_SPREAD, 0);
        (0..CHUNK).for_each(|place| sizes[round(chunk, place)] += 1);
        if lesson < sizes[chunk] {
            return (chunk, lesson);
        }
        (lesson, chunk) = (lesson - sizes[chunk], chunk + 1);
    }
}

fn lessons(
    source: Arc<Source>,
    seed: u64,
    first: usize,
    threads: usize,
) -> impl Iterator<Item = Lesson> {
    let (first_round, place) = locate(first);
    let first_chunk = first_round.saturating_sub(MAX_SPREAD);
    let chunks =
        ahead(first_chunk, threads, move |chunk| source.lessons(&mut seeded((seed, chunk)), CHUNK));
    let mut waiting = HashMap::<usize, Vec<Lesson>>::new();
    let rounds = chunks.zip(first_chunk..).map(move |(lessons, chunk)| {
        for (place, lesson) in lessons.into_iter().enumerate() {
            waiting.entry(round(chunk, place)).or_default().push(lesson);
        }
        let mut due = waiting.remove(&chunk).unwrap_or_default();
        due.shuffle(&mut seeded((seed, chunk, "order")));
        due
    });
    rounds.skip(first_round - first_chunk).flatten().skip(place)
}

/// The steps from `first` on, without end.
pub fn feed(
    source: &Arc<Source>,
    seed: u64,
    first: usize,
    sizes: [usize; 2],
    threads: usize,
) -> impl Iterator<Item = Step> + use<> {
    let (mut lessons, source) =
        (lessons(source.clone(), seed, first * sizes[0], threads), source.clone());
    let contests = ahead(first, threads, move |step| source.contest_batch((seed, step), sizes[1]));
    contests.map_while(move |contests| {
        let lessons = lessons.by_ref().take(sizes[0]).collect_vec();
        (lessons.len() == sizes[0]).then_some(Step { lessons, contests })
    })
}
