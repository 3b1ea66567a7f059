//! Finds the sentence encoder in Hugging Face's cache, or fetches it and keeps it.
//!
//! The hub's own client trusts only the certificates that it was built with, so it fails behind a
//! company's proxy. It serves for the cache here, and the download trusts what the system does.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::files::write_whole;

const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// Each with its SHA-256.
const FILES: [(&str, &str); 3] = [
    ("config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
    ("vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
    ("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
];
const PATIENCE: Duration = Duration::from_secs(300);
const MAX_BYTES: u64 = 256 << 20;

fn is_intact(bytes: &[u8], checksum: &str) -> bool {
    format!("{:x}", Sha256::digest(bytes)) == checksum
}

fn holds(folder: &Path, (file, checksum): (&str, &str)) -> bool {
    fs::read(folder.join(file)).is_ok_and(|bytes| is_intact(&bytes, checksum))
}

/// It goes through the proxy that the environment names, unless `NO_PROXY` has the host.
fn download((file, checksum): (&str, &str)) -> anyhow::Result<Vec<u8>> {
    let is_yes = |value: String| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase());
    ensure!(
        !env::var("HF_HUB_OFFLINE").is_ok_and(is_yes),
        "HF_HUB_OFFLINE is set, and no cache has it"
    );
    let hub = env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
    let url = format!("{}/{MODEL}/resolve/main/{file}", hub.trim_end_matches('/'));
    eprintln!("fetching {url}");
    let agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .new_agent();
    let mut bytes = Vec::new();
    agent.get(&url).call()?.into_body().into_reader().take(MAX_BYTES).read_to_end(&mut bytes)?;
    ensure!(is_intact(&bytes, checksum), "{url} gave something other than the model's file");
    Ok(bytes)
}

/// The folder that holds its files: the user's own, or a cache.
pub fn fetch(own: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(folder) = own {
        return Ok(folder.into());
    }
    let cached = hf_hub::Cache::from_env().model(MODEL.into()).get(FILES[0].0);
    let snapshot = cached.map(|file| file.with_file_name(""));
    if let Some(folder) = snapshot.filter(|folder| FILES.iter().all(|&file| holds(folder, file))) {
        return Ok(folder);
    }
    // `assets` is where the hub has other programs keep their files.
    let cache = match env::var_os("HF_HOME") {
        Some(home) => Path::new(&home).join("assets"),
        None => etcetera::choose_base_strategy()?.cache_dir(),
    };
    let folder = cache.join("showtell").join(MODEL);
    for file in FILES.into_iter().filter(|&file| !holds(&folder, file)) {
        let bytes = download(file)
            .context("cannot fetch the encoder: if you have a copy, give it to --encoder-from")?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        write_whole(&folder.join(file.0), &bytes)?;
    }
    Ok(folder)
}
