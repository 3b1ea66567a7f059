//! Writes a file whole or not at all, and leaves no draft behind if the run is interrupted.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use anyhow::Context;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

fn remove_draft_and_exit() {
    let draft = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
    // It is gone already if it has taken its file's place.
    draft.iter().for_each(|path| drop(fs::remove_file(path)));
    std::process::exit(INTERRUPTED);
}

/// Through any links, if it exists yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn begin(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    static HANDLER: Once = Once::new();
    // This fails under `nohup`, where the signals are to stay ignored.
    HANDLER.call_once(|| drop(ctrlc::try_set_handler(remove_draft_and_exit)));
    let mut known = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    *known = Some(draft.path().into());
    Ok(draft)
}

/// Writes beside the file and then takes its place, keeping its permissions and any link to it.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let cannot = || cannot_write(path);
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path).with_context(cannot)?);
    }
    let target = resolved(path)?;
    let mut draft = begin(target.parent().with_context(cannot)?).with_context(cannot)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    // The draft's own errors would name it, and the user has never heard of it.
    write(draft.as_file_mut())?;
    draft.persist(&target).map_err(|error| error.error).with_context(cannot)?;
    Ok(())
}
