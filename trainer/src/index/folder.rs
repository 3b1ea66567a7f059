//! A pack's folder, and the list by which a page finds its files.

use std::{collections::BTreeMap, fs, io::Read, path::Path};

use anyhow::Context;
use flate2::{Compression, Crc, read::GzEncoder};
use serde_json::{Value, json};
use showtell::find::{
    Pack,
    training::{DECODER, ENCODER, PACK},
};

use super::widget::Widget;
use crate::{files::replace_all, networks::Files};

/// Static hosts seldom compress files of unknown kinds.
const GZIPPED: &str = "pack.bin.gz";

/// A page adds the checksum to the address, so that no cache can give it an older file.
fn listed(path: &str, bytes: &[u8]) -> Value {
    let mut crc = Crc::new();
    crc.update(bytes);
    json!({"path": path, "bytes": bytes.len(), "crc32": crc.sum()})
}

pub fn write(
    folder: &Path,
    pack: &Pack,
    networks: Files,
    widget: Option<&Widget>,
) -> anyhow::Result<()> {
    let (plain, mut gzipped) = (pack.to_bytes(), Vec::new());
    let mut list = BTreeMap::from([("version", json!(1)), ("pack", listed(PACK, &plain))]);
    if widget.is_some() {
        GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzipped)?;
        list.insert("pack", listed(GZIPPED, &gzipped));
    }
    let mut files = vec![(PACK, Some(&plain[..])), (GZIPPED, widget.map(|_| &gzipped[..]))];
    for (key, name, bytes) in
        [("decoder", DECODER, &networks.decoder), ("encoder", ENCODER, &networks.encoder)]
    {
        list.extend(bytes.iter().map(|bytes| (key, listed(name, bytes))));
        files.push((name, bytes.as_deref()));
    }
    files.extend(
        widget
            .iter()
            .flat_map(|widget| &widget.files)
            .map(|(name, bytes)| (*name, bytes.as_deref())),
    );
    let list = format!("{:#}\n", json!(list));
    files.push(("pack.json", Some(list.as_bytes())));
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    replace_all(files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)))
}
