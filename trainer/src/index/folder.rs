//! A pack's folder, and the list by which a page finds its files.

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use flate2::{Compression, Crc, read::GzEncoder};
use serde_json::{Value, json};
use showtell::find::{
    Pack,
    training::{DECODER, ENCODER, PACK, is_foreign, split},
};

use super::widget::Widget;
use crate::{files::replace_all, networks::Files, parallel::in_parallel};

/// Static hosts seldom compress files of unknown kinds.
const GZIPPED: &str = "pack.bin.gz";
const HEAD: &str = "head.bin.gz";
const PARTS: &str = "parts";
/// A page fetches a pack whole up to this size, gzipped. A larger one is written in parts too.
const MAX_WHOLE: usize = 500_000;

/// A file with its bytes; one without is removed.
type Planned = (PathBuf, Option<Vec<u8>>);

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// A page adds the checksum to the address, so that no cache can give it an older file.
fn listed(path: &str, bytes: &[u8]) -> Value {
    json!({"path": path, "bytes": bytes.len(), "crc32": checksum(bytes)})
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzipped = Vec::new();
    GzEncoder::new(bytes, Compression::best())
        .read_to_end(&mut gzipped)
        .expect("memory is readable");
    gzipped
}

/// Waits for any other run that writes this folder. The lock's file lies elsewhere, as the folder is published.
fn lock(folder: &Path) -> std::io::Result<File> {
    let name = checksum(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    let path = env::temp_dir().join(format!("showtell-{name:08x}.lock"));
    let file = File::open(&path).or_else(|_| File::create(&path))?;
    file.lock()?;
    Ok(file)
}

/// The new parts, and those of an earlier run that are left over.
fn part_files(folder: &Path, parts: Vec<Vec<u8>>) -> Vec<Planned> {
    let path = |number: usize| folder.join(PARTS).join(format!("{number}.bin.gz"));
    let stale = (parts.len()..).map(path).take_while(|path| path.exists()).map(|path| (path, None));
    parts
        .into_iter()
        .enumerate()
        .map(|(number, bytes)| (path(number), Some(bytes)))
        .chain(stale)
        .collect()
}

pub fn write(
    folder: &Path,
    pack: &Pack,
    networks: Files,
    widget: Option<&Widget>,
) -> anyhow::Result<()> {
    let plain = pack.to_bytes();
    let gzipped = widget.map(|_| gzip(&plain));
    let (mut head, mut parts) = (None, Vec::new());
    if gzipped.as_ref().is_some_and(|gzipped| gzipped.len() > MAX_WHOLE) {
        let (own, rest) = split(&plain)?;
        (head, parts) = (Some(gzip(&own)), in_parallel(&rest, |part| gzip(part)));
    }

    let mut list = BTreeMap::from([("version", json!(1))]);
    list.extend(head.as_ref().map(|_| ("parts", json!(parts.len()))));
    let made = if parts.is_empty() { folder.into() } else { folder.join(PARTS) };
    fs::create_dir_all(&made)
        .with_context(|| format!("cannot make the folder {}", made.display()))?;
    let _lock = lock(folder).with_context(|| format!("cannot lock {}", folder.display()))?;
    let mut files = part_files(folder, parts);
    for (key, name, bytes) in [
        ("pack", PACK, Some(plain)),
        ("pack", GZIPPED, gzipped),
        ("head", HEAD, head),
        ("decoder", DECODER, networks.decoder),
        ("encoder", ENCODER, networks.encoder),
    ] {
        let path = folder.join(name);
        if [DECODER, ENCODER].contains(&name) && File::open(&path).is_ok_and(is_foreign) {
            ensure!(
                bytes.is_none(),
                "{} is not Showtell's, and would be lost: choose another -o",
                path.display()
            );
            eprintln!(
                "warning: {} is not Showtell's, so it is left alone, and is not used",
                path.display()
            );
            continue;
        }
        list.extend(bytes.iter().map(|bytes| (key, listed(name, bytes))));
        files.push((path, bytes));
    }
    let scripts = widget.iter().flat_map(|widget| &widget.files);
    files.extend(scripts.map(|(name, bytes)| (folder.join(name), bytes.clone())));
    files.push((folder.join("pack.json"), Some(format!("{:#}\n", json!(list)).into_bytes())));
    replace_all(files)
}
