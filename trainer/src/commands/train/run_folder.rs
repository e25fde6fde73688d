//! The folder that `train` writes in, which no other `train` may use meanwhile.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sequitur::unstable::{Adapter, Network};
use serde::de::IgnoredAny;

use crate::folder;
use crate::models::{CARD_FILE, VECTORS_FILE};
use crate::run::{CHECKPOINT_FOLDER, JOB, METRICS_FILE, PARAMETERS_FILE, RUN, STUDY};

pub const RECIPE_FILE: &str = "recipe.toml";
pub const REPORT_FILE: &str = "report.html";
pub const BUNDLE_FOLDER: &str = "bundle";
/// The folders of a study's runs are this and a number.
pub const TRIAL_PREFIX: &str = "run-";
const LOCK_FILE: &str = ".lock";
/// How `tempfile` begins the name of a draft, which only a killed run leaves behind.
const DRAFT_PREFIX: &str = ".tmp";

pub struct RunFolder {
    pub path: PathBuf,
    was_created: bool,
    /// The system lets go of it when the process ends, however that is.
    _lock: File,
}

impl RunFolder {
    pub fn lock(path: PathBuf) -> Result<Self> {
        let (was_created, cannot) = (!path.exists(), || format!("Cannot write {}", path.display()));
        fs::create_dir_all(&path).with_context(cannot)?;
        let lock = File::create(path.join(LOCK_FILE)).with_context(cannot)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "{} is in use by another training. Wait for that, or name another folder with --out.",
                path.display()
            ),
            locked => locked.with_context(cannot)?,
        }
        Ok(Self { path, was_created, _lock: lock })
    }

    pub fn is_finished(&self) -> bool {
        self.has(RUN.file) || self.has(STUDY.file)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path.join(file).exists()
    }

    /// Makes sure, before any long work, that a new run here would lose nothing unasked.
    pub fn check_free(&self, may_overwrite: bool) -> Result<()> {
        let path = self.path.display();
        for format in [RUN, STUDY, JOB].iter().filter(|format| self.has(format.file)) {
            let header = format.read::<IgnoredAny>(&folder::read(&self.path.join(format.file))?);
            ensure!(
                header.is_ok(),
                "{path} is taken, and its {} is not that of a run. Name a new or empty folder with --out.",
                format.file
            );
        }
        if self.is_finished() {
            ensure!(
                may_overwrite,
                "{path} is taken by a finished run. Name a new folder with --out, or give --overwrite."
            );
        } else if self.has(JOB.file) {
            ensure!(
                may_overwrite,
                "{path} is taken by an unfinished run. Give --resume to go on with it, or --overwrite."
            );
        } else {
            let is_ours = |name: &String| name == LOCK_FILE || name.starts_with(DRAFT_PREFIX);
            ensure!(
                names(&self.path)?.iter().all(is_ours),
                "{path} is taken, and is no run. Name a new or empty folder with --out."
            );
        }
        Ok(())
    }

    /// Removes all that an earlier run wrote, and nothing else.
    pub fn clear(&self) -> Result<()> {
        let files = [
            RUN.file,
            STUDY.file,
            JOB.file,
            PARAMETERS_FILE,
            Adapter::FILE,
            Network::FILE,
            VECTORS_FILE,
            RECIPE_FILE,
            METRICS_FILE,
            REPORT_FILE,
            CARD_FILE,
            BUNDLE_FOLDER,
            CHECKPOINT_FOLDER,
        ];
        let is_trial = |name: &str| {
            name.strip_prefix(TRIAL_PREFIX).is_some_and(|n| n.parse::<usize>().is_ok())
        };
        remove(&self.path, |name| files.contains(&name) || is_trial(name))
    }

    pub fn write(&self, file: &str, contents: &[u8]) -> Result<()> {
        folder::write_file(&self.path.join(file), contents)
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        fs::remove_file(self.path.join(LOCK_FILE)).ok();
        // This fails unless nothing was written.
        if self.was_created {
            fs::remove_dir(&self.path).ok();
        }
    }
}

/// Removes a folder's drafts, and whatever else in it `is_unwanted`.
pub fn remove(folder: &Path, is_unwanted: impl Fn(&str) -> bool) -> Result<()> {
    for name in
        names(folder)?.iter().filter(|name| name.starts_with(DRAFT_PREFIX) || is_unwanted(name))
    {
        let path = folder.join(name);
        let removed =
            if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        removed.with_context(|| format!("Cannot remove {}", path.display()))?;
    }
    Ok(())
}

fn names(folder: &Path) -> Result<Vec<String>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect()
}
