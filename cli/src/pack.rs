//! A pack's folder. Each network in it is loaded by the first request that needs it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use showtell::find::{
    Pack, Reply, Request,
    training::{DECODER, ENCODER, PACK, is_foreign},
};

pub struct Opened {
    #[cfg(feature = "network")]
    finder: showtell::find::Finder,
    #[cfg(not(feature = "network"))]
    pack: Pack,
    /// The networks' files that are there, and still to be loaded.
    unloaded: Vec<PathBuf>,
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path)
        .with_context(|| format!("cannot read {}, which `trainer index` makes", path.display()))
}

/// The folder may hold another program's file of the same name.
fn is_network(path: &Path) -> bool {
    fs::File::open(path).is_ok_and(|file| !is_foreign(file))
}

fn open(folder: &Path) -> anyhow::Result<(Pack, Vec<PathBuf>)> {
    let path = if folder.is_file() { folder.to_owned() } else { folder.join(PACK) };
    let pack = Pack::from_bytes(&read(&path)?).with_context(|| path.display().to_string())?;
    let networks = [DECODER, ENCODER].map(|name| path.with_file_name(name));
    Ok((pack, networks.into_iter().filter(|path| is_network(path)).collect()))
}

#[cfg(feature = "network")]
impl Opened {
    pub fn new(folder: &Path) -> anyhow::Result<Self> {
        let (pack, unloaded) = open(folder)?;
        Ok(Self { finder: showtell::find::Finder::new(pack), unloaded })
    }

    pub fn pack(&self) -> &Pack {
        self.finder.pack()
    }

    pub fn find(&mut self, request: &Request) -> anyhow::Result<Reply> {
        use pollster::block_on;
        use showtell::{Backend::Cpu, find::Engine};

        let is_needed = |path: &PathBuf| match request.engine {
            Engine::Neural => path.ends_with(DECODER),
            engine => engine == Engine::Auto,
        };
        while let Some(at) = self.unloaded.iter().position(is_needed) {
            let (path, bytes) = (&self.unloaded[at], read(&self.unloaded[at])?);
            let loaded = match path.ends_with(DECODER) {
                true => block_on(self.finder.load_decoder(&bytes, Cpu)),
                false => block_on(self.finder.load_encoder(&bytes, Cpu)),
            };
            loaded.with_context(|| path.display().to_string())?;
            self.unloaded.remove(at);
        }
        Ok(block_on(self.finder.find(request))?)
    }
}

#[cfg(not(feature = "network"))]
impl Opened {
    pub fn new(folder: &Path) -> anyhow::Result<Self> {
        let (pack, unloaded) = open(folder)?;
        Ok(Self { pack, unloaded })
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn find(&mut self, request: &Request) -> anyhow::Result<Reply> {
        for path in self.unloaded.drain(..) {
            eprintln!(
                "note: this showtell was built without networks, and ignores {}",
                path.display()
            );
        }
        Ok(self.pack.find(request)?)
    }
}
