//! Trains Find's neural decoder on a pack's own entries.

use anyhow::{Context, ensure};
use burn::tensor::Tensor;
use indicatif::ProgressBar;
use itertools::Itertools;
use pollster::block_on;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use showtell::{
    Backend,
    find::{
        Entry, Pack,
        training::{Lesson, Lessons, Lexicon},
    },
    training::{Adapter, Composed, open, read},
};

use crate::{
    fused::for_learning,
    train::{
        optimizer::{Method, Optimizer},
        parameters,
    },
};

const HIDDEN: usize = 96;
const EMBEDDING: usize = 64;
const RATE: f64 = 0.01;
/// Without `--epochs`, about so many pairs are seen.
const BUDGET: usize = 200_000;
/// One text in so many is kept back for early stopping, up to a limit.
const HELD_OUT: (usize, usize) = (20, 1000);
/// Epochs without a better validation loss, before it stops.
const PATIENCE: usize = 8;
/// So that no one word is relied on.
const WORD_DROPOUT: f64 = 0.05;

/// In random order, each of like lengths.
fn batches(mut lessons: Vec<Lesson>, size: usize, rng: &mut StdRng) -> Vec<Vec<Lesson>> {
    lessons.shuffle(rng);
    for lesson in &mut lessons {
        let mut first = true;
        lesson.words.retain(|_| std::mem::take(&mut first) || !rng.random_bool(WORD_DROPOUT));
    }
    for window in lessons.chunks_mut(8 * size) {
        window.sort_by_key(|lesson| lesson.words.len() + 2 * lesson.path.len());
    }
    let mut batches = lessons.chunks(size).map(Vec::from).collect_vec();
    batches.shuffle(rng);
    batches
}

/// Gives the decoder's file.
pub fn train(
    pack: &Pack,
    entries: &[Entry],
    epochs: Option<usize>,
    (backend, Adapter { device, name, .. }): (Backend, Adapter),
) -> anyhow::Result<Vec<u8>> {
    let (rng, lessons) = (&mut StdRng::seed_from_u64(1), Lessons::new(pack, entries));
    let lexicon = Lexicon::learn(pack, &lessons);
    let Lessons { mut texts, names } = lessons.shortened(pack);
    texts.shuffle(rng);
    let held = texts.split_off(texts.len() - (texts.len() / HELD_OUT.0).min(HELD_OUT.1));
    let lessons = [texts, names].concat();
    ensure!(!lessons.is_empty(), "these entries hold no words for a decoder to learn from");
    let epochs = epochs.unwrap_or((BUDGET / lessons.len()).clamp(2, 25));
    let size = (lessons.len() / 100).clamp(32, 128).min(lessons.len().div_ceil(4));
    eprintln!("training the decoder on {} pairs, on {name}", lessons.len());

    device.seed(1);
    let template = lexicon.model(HIDDEN, EMBEDDING, &device);
    let kernels = for_learning(backend);
    let mut values = parameters::values(&template);
    let mut optimizer = Optimizer::new(Method::Muon, HIDDEN);
    let steps = epochs * lessons.len().div_ceil(size);
    let (bar, mut best) = (ProgressBar::new(steps as u64), (f32::INFINITY, 0, values.clone()));
    for epoch in 1..=epochs {
        for batch in batches(lessons.clone(), size, rng) {
            let model = parameters::with_values(&template, &values, true);
            let loss = lexicon.force(&model, kernels, pack, &batch).costs.sum() / size as f32;
            let done = optimizer.steps as f64 / steps as f64;
            let rate = RATE * (0.1 + 30.0 * done).min(1.0 - done);
            values = optimizer.step(rate, values, parameters::gradients(&model, loss.backward()));
            bar.inc(1);
        }
        let model = parameters::with_values(&template, &values, false);
        let costs =
            held.chunks(size).map(|part| lexicon.force(&model, &Composed, pack, part).costs.sum());
        let total = costs.fold(Tensor::zeros([1], &device), |sum, cost| sum + cost);
        let total = block_on(read(total)).context("the decoder's loss cannot be read")?[0];
        if !held.is_empty() {
            bar.suspend(|| {
                eprintln!("epoch {epoch}: validation loss {:.3}", total / held.len() as f32)
            });
        }
        if total <= best.0 {
            best = (total, epoch, values.clone());
        } else if epoch >= best.1 + PATIENCE {
            break;
        }
    }
    bar.finish_and_clear();
    let (model, cpu) =
        (parameters::with_values(&template, &best.2, false), block_on(open(Backend::Cpu))?);
    Ok(block_on(lexicon.seal(&model, [HIDDEN, EMBEDDING], pack, &cpu.device))?)
}
