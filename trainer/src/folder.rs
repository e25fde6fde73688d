//! Files and folders that appear whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// File names and their contents.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("Cannot read {}", path.display()))
}

/// Makes sure, before any long work, that `folder` can be written and that nothing would be lost.
pub fn check_free(folder: &Path) -> Result<()> {
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_empty || !folder.exists(),
        "{} is taken. Name a new folder with --out, or remove that one.",
        folder.display()
    );
    draft_beside(folder).map(drop)
}

/// Writes `files` into a draft beside `folder`, then renames the draft.
pub fn write(folder: &Path, files: &Files) -> Result<()> {
    let draft = draft_beside(folder)?;
    // A temporary folder is private to its owner; one inside it gets the usual permissions.
    let contents = draft.path().join("contents");
    let write = || {
        fs::create_dir(&contents)?;
        files.iter().try_for_each(|(name, bytes)| fs::write(contents.join(name), bytes))?;
        if folder.exists() {
            fs::remove_dir(folder)?;
        }
        fs::rename(&contents, folder)
    };
    write().with_context(|| format!("Cannot write {}", folder.display()))
}

/// Writes a file of the cache so that no reader ever sees part of it.
pub fn store_in_cache(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().expect("the file is inside the cache");
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        anyhow::Ok(())
    };
    write()
        .with_context(|| format!("Cannot write {}; SEQUITUR_CACHE moves the cache", path.display()))
}

fn draft_beside(folder: &Path) -> Result<tempfile::TempDir> {
    let create = || {
        let absolute = std::path::absolute(folder)?;
        let parent = absolute.parent().unwrap_or(&absolute);
        fs::create_dir_all(parent)?;
        tempfile::tempdir_in(parent)
    };
    create().with_context(|| format!("Cannot write {}", folder.display()))
}
