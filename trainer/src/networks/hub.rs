//! Fetches the sentence encoder, and keeps it in the user's cache.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use etcetera::BaseStrategy;

use crate::files::write_whole;

const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const FILES: [&str; 3] = ["config.json", "vocab.txt", "model.safetensors"];
const PATIENCE: Duration = Duration::from_secs(300);

fn download(url: &str) -> anyhow::Result<Vec<u8>> {
    let agent = ureq::builder().timeout_read(PATIENCE).try_proxy_from_env(true).build();
    let mut bytes = Vec::new();
    agent.get(url).call()?.into_reader().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The folder that holds its files: the user's own, or the cache.
pub fn fetch(own: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(folder) = own {
        return Ok(folder.into());
    }
    let folder = etcetera::choose_base_strategy()?.cache_dir().join("showtell").join(MODEL);
    let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
    for file in FILES.into_iter().filter(|file| !folder.join(file).exists()) {
        let url = format!("{hub}/{MODEL}/resolve/main/{file}");
        eprintln!("fetching {url}");
        let bytes = download(&url)
            .context("cannot fetch the encoder: if you have a copy, give it to --encoder-from")?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        write_whole(&folder.join(file), &bytes)?;
    }
    Ok(folder)
}
