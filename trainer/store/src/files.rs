//! Files and folders that appear whole or not at all.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use same_file::Handle;
use tempfile::{NamedTempFile, TempDir};

use super::interrupt::temporary;

/// How the name of a draft begins. Only a program that was killed leaves one behind.
pub const DRAFT_PREFIX: &str = ".sequitur-draft-";

/// File names and their contents.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("Cannot read {}", path.display()))
}

/// A file's contents in the system's own cache, which every process shares and none has to copy.
#[expect(unsafe_code, reason = "a mapped file can change under its reader")]
pub fn map(path: &Path) -> io::Result<Mmap> {
    // SAFETY: Sequitur replaces a file by renaming, and never writes into one. The manual asks the
    // same of anyone who replaces a bundle that is in use.
    unsafe { Mmap::map(&File::open(path)?) }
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
        for (name, bytes) in files {
            let path = contents.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)?;
        }
        if folder.exists() {
            fs::remove_dir(folder)?;
        }
        fs::rename(&contents, folder)
    };
    write().with_context(|| format!("Cannot write {}", folder.display()))
}

/// A file that takes its name only when it is whole, so that no reader ever sees part of it.
pub struct Draft {
    path: PathBuf,
    file: NamedTempFile,
    may_overwrite: bool,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(
            path.is_file() || !path.exists(),
            "{} is no ordinary file. Name one to write.",
            path.display()
        );
        let create = || {
            // Through a link to the file that it leads to, whose permissions are kept.
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            let file = temporary(|| drafts().make_in(folder, |draft| File::create_new(draft)))?;
            if let Ok(existing) = path.metadata() {
                file.as_file().set_permissions(existing.permissions())?;
            }
            io::Result::Ok(Self { path, file, may_overwrite: true })
        };
        create().with_context(|| format!("Cannot write {}", path.display()))
    }

    /// One for a command's result. It never replaces one of the `inputs`, where `-` is standard
    /// input, and replaces another file only if it `may_overwrite`.
    pub fn of_output(path: &Path, inputs: &[String], may_overwrite: bool) -> Result<Self> {
        if path.is_file() {
            let output = Handle::from_path(path).ok();
            let open = |name: &String| match name.as_str() {
                "-" => Handle::stdin().ok(),
                // To open a pipe would be to wait for its writer.
                _ => Path::new(name).is_file().then(|| Handle::from_path(name).ok())?,
            };
            ensure!(
                inputs.iter().filter_map(open).all(|input| Some(input) != output),
                "{} is being read. Name another file to write, so that nothing of it is lost.",
                path.display()
            );
            ensure!(
                may_overwrite,
                "{} exists. Name another file, or give --overwrite.",
                path.display()
            );
        }
        Ok(Self { may_overwrite, ..Self::new(path)? })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn commit(self) -> Result<()> {
        let persisted = self.file().sync_all().and_then(|()| match self.may_overwrite {
            true => Ok(self.file.persist(&self.path)?),
            false => Ok(self.file.persist_noclobber(&self.path)?),
        });
        persisted.map(drop).with_context(|| format!("Cannot write {}", self.path.display()))
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = Draft::new(path)?;
    draft.file().write_all(bytes).with_context(|| format!("Cannot write {}", path.display()))?;
    draft.commit()
}

pub fn store_in_cache(path: &Path, bytes: &[u8]) -> Result<()> {
    write_file(path, bytes).context("Cannot write to the cache; SEQUITUR_CACHE moves it")
}

fn draft_beside(folder: &Path) -> Result<TempDir> {
    let draft =
        std::path::absolute(folder).and_then(|path| scratch(path.parent().unwrap_or(&path)));
    draft.with_context(|| format!("Cannot write {}", folder.display()))
}

/// A folder under `parent`, which goes when it is dropped or the program is interrupted.
pub fn scratch(parent: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(parent)?;
    temporary(|| drafts().tempdir_in(parent))
}

fn drafts() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    builder
}

/// A temporary folder for as long as a program runs. It removes those that killed programs left.
pub struct LastingScratch {
    /// The system lets go of it when the process ends, however that is.
    _lock: File,
    pub folder: TempDir,
}

impl LastingScratch {
    pub fn new() -> io::Result<Self> {
        const LOCK: &str = "in-use";
        for entry in fs::read_dir(env::temp_dir())?.flatten() {
            let is_ours = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
            if is_ours
                && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
            {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        let folder = scratch(&env::temp_dir())?;
        let lock = NamedTempFile::new_in(&folder)?;
        lock.as_file().lock()?;
        Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
    }
}
