//! Writes files whole or not at all.

use std::{fs::File, io::Write, path::Path};

use anyhow::Context;

pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        // Unlike a plain temporary file, this one gets the usual permissions.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        anyhow::Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
