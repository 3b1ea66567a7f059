//! `trainer index`: from an API's documentation to a pack.

mod jsonl;
mod sources;
mod typescript;

use std::{fs, path::PathBuf};

use anyhow::{Context, anyhow};
use showtell::find::{Error, Pack};

use self::sources::Format;
use crate::networks::Files;

#[derive(clap::Args)]
pub struct Args {
    /// Entries in a .jsonl file, TypeScript declarations in a .d.ts file, or a folder of them
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The folder to write the pack in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The API of entries that name none [default for declarations: typescript]
    #[arg(long, value_name = "NAME")]
    api: Option<String>,
    #[command(flatten)]
    networks: crate::networks::Options,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut entries = Vec::new();
    // Where each entry from a .jsonl file stands, for error messages. They come first.
    let mut places = Vec::new();
    let mut declarations = typescript::Declarations::default();
    for (path, format) in sources::list(&args.sources)? {
        let text = sources::read(&path)?;
        match format {
            Format::Jsonl => {
                for (place, entry) in jsonl::read(&path, &text, args.api.as_deref())? {
                    places.push(place);
                    entries.push(entry);
                }
            }
            Format::TypeScript => typescript::read(&path, &text, &mut declarations)?,
        }
    }
    entries.extend(typescript::entries(&declarations, args.api.as_deref().unwrap_or("typescript")));

    let pack = Pack::build(entries.clone()).map_err(|error| match &error {
        Error::BlankField { entry, .. } | Error::DuplicateId { entry, .. }
            if *entry < places.len() =>
        {
            anyhow!("{}: {error}", places[*entry])
        }
        _ => anyhow!("{error}"),
    })?;
    let Files { decoder, encoder } = args.networks.make(&pack, &entries)?;
    fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    let path = args.output.join("pack.bin");
    crate::files::write_whole(&path, &pack.to_bytes())?;
    for (name, bytes) in [("decoder.bin", decoder), ("encoder.bin", encoder)] {
        let path = args.output.join(name);
        match bytes {
            Some(bytes) => crate::files::write_whole(&path, &bytes)?,
            // It belongs to the pack that was here before.
            None if path.exists() => fs::remove_file(path)?,
            None => {}
        }
    }
    let noun = if pack.len() == 1 { "entry" } else { "entries" };
    eprintln!("Indexed {} {noun} of {} in {}", pack.len(), pack.apis().join(", "), path.display());
    Ok(())
}
