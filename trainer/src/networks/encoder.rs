//! Takes the sentence encoder down to eight bits, and encodes a pack's entries with it.

use std::{fs, path::Path, thread};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;
use pollster::block_on;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;
use showtell::{
    Backend,
    find::{
        Pack,
        training::{Bert, Encoder, Matrix, Pretrained},
    },
    training::{Adapter, Sequences, read},
};

const BATCH: usize = 32;

#[derive(Deserialize)]
struct Config {
    num_attention_heads: usize,
    hidden_act: String,
}

fn pretrained(folder: &Path) -> anyhow::Result<Pretrained> {
    let file =
        |name: &str| fs::read(folder.join(name)).with_context(|| format!("cannot read {name}"));
    let config: Config = serde_json::from_slice(&file("config.json")?).context("config.json")?;
    ensure!(config.hidden_act == "gelu", "its activation is not BERT's");
    let tokens = String::from_utf8(file("vocab.txt")?)?.lines().map(String::from).collect();
    let mut model = Pretrained { tokens, heads: config.num_attention_heads, ..Default::default() };
    let bytes = file("model.safetensors")?;
    let tensors = SafeTensors::deserialize(&bytes)
        .map_err(|error| anyhow::anyhow!("model.safetensors: {error}"))?;
    for (name, tensor) in tensors.iter() {
        if tensor.dtype() != Dtype::F32 || name.starts_with("pooler") {
            continue;
        }
        let values =
            tensor.data().as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect_vec();
        match *tensor.shape() {
            [_, columns @ (1..)] => {
                model.matrices.extend([(name.into(), Matrix::new(&values, columns))])
            }
            _ => model.vectors.extend([(name.into(), values)]),
        }
    }
    Ok(model)
}

/// Gives the encoder's file.
pub fn make(
    pack: &Pack,
    folder: &Path,
    (backend, adapter): (Backend, Adapter),
) -> anyhow::Result<Vec<u8>> {
    let place = || format!("the encoder in {}", folder.display());
    let model = pretrained(folder).with_context(place)?;
    let bert =
        Bert::new(&model, &adapter.device).context("it is not a BERT model").with_context(place)?;
    eprintln!("encoding {} entries, on {}", pack.len(), adapter.name);
    let texts = Encoder::texts(pack).map(|text| bert.tokenise(&text)).enumerate();
    let texts = texts.sorted_by_key(|(_, tokens)| tokens.len()).collect_vec();

    let threads = if backend == Backend::Cpu { thread::available_parallelism()?.get() } else { 1 };
    let bar = ProgressBar::new(pack.len() as u64);
    let share = |first: usize| {
        let mut vectors = Vec::new();
        for batch in texts.chunks(BATCH).skip(first).step_by(threads) {
            let (places, tokens): (Vec<usize>, _) = batch.iter().cloned().unzip();
            let all = block_on(read(bert.embed(&Sequences(tokens))))?;
            vectors.extend(places.into_iter().zip(all.chunks(bert.size()).map(Vec::from)));
            bar.inc(batch.len() as u64);
        }
        anyhow::Ok(vectors)
    };
    let shares: Vec<_> = thread::scope(|scope| {
        let workers = (0..threads).map(|first| scope.spawn(move || share(first))).collect_vec();
        workers
            .into_iter()
            .map(|worker| worker.join().ok().context("the device failed")?)
            .try_collect()
    })?;
    bar.finish_and_clear();
    let vectors =
        shares.into_iter().flatten().sorted_by_key(|(at, _)| *at).flat_map(|(_, vector)| vector);
    Ok(Encoder::seal(pack, model, &vectors.collect_vec()))
}
