//! Work that is shared among the cores.

use std::{num::NonZero, thread};

use itertools::Itertools;

/// Keeps the order of `items`.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (cores, work) = (thread::available_parallelism().map_or(1, NonZero::get), &work);
    let share = |core| {
        let own = items.iter().enumerate().skip(core).step_by(cores);
        own.map(|(at, item)| (at, work(item))).collect_vec()
    };
    let done = thread::scope(|scope| {
        let workers = (0..cores).map(|core| scope.spawn(move || share(core))).collect_vec();
        let shares = workers.into_iter().map(|worker| worker.join().expect("no worker panics"));
        shares.flatten().collect_vec()
    });
    done.into_iter().sorted_by_key(|(at, _)| *at).map(|(_, result)| result).collect()
}
