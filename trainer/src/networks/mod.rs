//! The networks that a pack may hold beside its entries.

#[cfg(feature = "train")]
mod decoder;
#[cfg(feature = "train")]
mod encoder;
#[cfg(feature = "train")]
mod hub;

use showtell::find::{Entry, Pack};

#[derive(clap::Args)]
#[group(id = "networks")]
#[command(next_help_heading = "Networks")]
pub struct Options {
    /// Train a decoder, for the engines `neural` and `auto`
    #[arg(long)]
    pub neural: bool,
    /// At most so many passes over its pairs [default: from 2 to 25, fewer for more pairs]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..), requires = "neural")]
    epochs: Option<u16>,
    /// Add the sentence encoder all-MiniLM-L6-v2, which is fetched from Hugging Face once
    #[arg(long)]
    pub encoder: bool,
    /// Take its config.json, vocab.txt and model.safetensors from this folder instead
    #[arg(long, value_name = "DIR", requires = "encoder")]
    encoder_from: Option<std::path::PathBuf>,
    #[cfg(feature = "train")]
    #[arg(long, value_enum, default_value_t)]
    pub device: crate::device::Choice,
}

pub struct Files {
    pub decoder: Option<Vec<u8>>,
    pub encoder: Option<Vec<u8>>,
}

/// From a query, its cosine with each entry of a pack.
pub type Cosines = Box<dyn Fn(&str) -> anyhow::Result<Vec<f32>>>;

#[cfg(feature = "train")]
pub fn cosines(folder: &std::path::Path, pack: &Pack) -> anyhow::Result<Cosines> {
    use anyhow::Context;
    use pollster::block_on;
    use showtell::find::training::{ENCODER, Encoder};

    let bytes = std::fs::read(folder.join(ENCODER))
        .with_context(|| format!("the pack in {} has no encoder", folder.display()))?;
    let (_, adapter) = crate::device::Choice::Cpu.open()?;
    let encoder = block_on(Encoder::load(&bytes, pack, &adapter.device))?;
    Ok(Box::new(move |query| Ok(block_on(encoder.cosines(query))?)))
}

#[cfg(not(feature = "train"))]
pub fn cosines(_: &std::path::Path, _: &Pack) -> anyhow::Result<Cosines> {
    anyhow::bail!("this trainer was built without networks")
}

impl Options {
    #[cfg(feature = "train")]
    pub fn make(&self, pack: &Pack, entries: &[Entry]) -> anyhow::Result<Files> {
        let device = || self.device.open();
        // The encoder goes first, as its download is the likelier to fail.
        let encoder = || encoder::make(pack, &hub::fetch(self.encoder_from.as_deref())?, device()?);
        let encoder = self.encoder.then(encoder).transpose()?;
        let decoder = || decoder::train(pack, entries, self.epochs.map(usize::from), device()?);
        Ok(Files { encoder, decoder: self.neural.then(decoder).transpose()? })
    }

    #[cfg(not(feature = "train"))]
    pub fn make(&self, _: &Pack, _: &[Entry]) -> anyhow::Result<Files> {
        anyhow::ensure!(!self.neural && !self.encoder, "this trainer was built without networks");
        Ok(Files { decoder: None, encoder: None })
    }
}
