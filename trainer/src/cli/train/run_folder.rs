//! The folder that `train` writes in, which no other `train` may use meanwhile.
//!
//! A run that replaces another is made in a folder inside that one's, and takes its place once it is whole.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use serde::de::IgnoredAny;
use store::files::{self, DRAFT_PREFIX};
use store::interrupt::temporary;
use store::run::{JOB, RUN, STUDY};
use walkdir::WalkDir;

use super::run_files::{self, RECIPE_FILE, RECORDS};

const LOCK_FILE: &str = ".sequitur-lock";
const SUCCESSOR_FOLDER: &str = ".sequitur-successor";

pub struct RunFolder {
    pub path: PathBuf,
    /// Where the run is being made: `path`, or the successor's folder in it.
    pub working: PathBuf,
    was_created: bool,
    /// The system lets go of it when the process ends, however that is.
    _lock: Handle,
}

impl RunFolder {
    pub fn lock(path: PathBuf) -> Result<Self> {
        let was_created = !path.exists();
        let cannot = || format!("Cannot write {}", path.display());
        fs::create_dir_all(&path).with_context(cannot)?;
        let lock_file = path.join(LOCK_FILE);
        let lock = File::create(&lock_file).and_then(Handle::from_file).with_context(cannot)?;
        let is_ours = match lock.as_file().try_lock() {
            // Unless its last holder removed the file meanwhile.
            Ok(()) => Handle::from_path(&lock_file).is_ok_and(|named| named == lock),
            Err(TryLockError::WouldBlock) => false,
            Err(error) => return Err(error).with_context(cannot),
        };
        ensure!(
            is_ours,
            "{} is in use by another training. Wait for that, or name another folder with --out.",
            path.display()
        );
        temporary(|| Ok(lock_file))?;

        let successor = path.join(SUCCESSOR_FOLDER);
        let working = if successor.join(JOB.file).exists() { successor } else { path.clone() };
        let mut this = Self { path, working, was_created, _lock: lock };
        // The last program may have been killed with only this left to do.
        this.replace_predecessor()?;
        Ok(this)
    }

    pub fn is_finished(&self) -> bool {
        is_finished(&self.working)
    }

    pub fn is_unfinished(&self) -> bool {
        self.working.join(JOB.file).exists() && !self.is_finished()
    }

    /// Makes sure, before any long work, that a new run with these `entries` would lose nothing unasked.
    pub fn check_free(&self, entries: &[impl AsRef<Path>], may_overwrite: bool) -> Result<()> {
        let path = self.path.display();
        for format in [RUN, STUDY, JOB].iter().filter(|format| self.path.join(format.file).exists())
        {
            let header = format.read::<IgnoredAny>(&files::read(&self.path.join(format.file))?);
            header.with_context(|| {
                format!(
                    "{path} is taken, and its {} is not that of a run. Name a new or empty folder with --out",
                    format.file
                )
            })?;
        }
        if !holds_run(&self.path) {
            let is_ours = |name: &str| name == LOCK_FILE || name.starts_with(DRAFT_PREFIX);
            let mut entries = fs::read_dir(&self.path)?.flatten();
            ensure!(
                entries.all(|entry| is_ours(&entry.file_name().to_string_lossy())),
                "{path} is taken, and is no run. Name a new or empty folder with --out."
            );
        } else if !may_overwrite && self.is_unfinished() {
            bail!(
                "{path} is taken by an unfinished run. Give --resume to go on with it, or --overwrite."
            );
        } else if !may_overwrite {
            bail!(
                "{path} is taken by a finished run. Name a new folder with --out, or give --overwrite."
            );
        }
        self.check_none_is_the_users(entries.iter().map(|entry| self.path.join(entry)))
    }

    /// Of the files at and under `paths`.
    fn check_none_is_the_users(&self, paths: impl Iterator<Item = PathBuf>) -> Result<()> {
        let old = run_files::written(&self.path)?;
        let mut present = paths.flat_map(WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
        match present.find(|path| !path.is_dir() && !old.contains(path)) {
            None => Ok(()),
            Some(file) => bail!(
                "{} is not the old run's, and is in the way of the new one. Move it, or name another folder with --out.",
                file.display()
            ),
        }
    }

    /// Makes room for a new run, and leaves the one that is there as it is.
    pub fn begin(&mut self) -> Result<()> {
        if holds_run(&self.path) {
            self.working = self.path.join(SUCCESSOR_FOLDER);
            fs::remove_dir_all(&self.working).ok();
        }
        Ok(fs::create_dir_all(&self.working)?)
    }

    pub fn write(&self, file: &str, contents: &[u8]) -> Result<()> {
        files::write_file(&self.working.join(file), contents)
    }

    /// Where something in the working folder will be in the end.
    pub fn destination(&self, path: &Path) -> PathBuf {
        let inside = path.strip_prefix(&self.working).expect("it is in the working folder");
        self.path.iter().chain(inside).collect()
    }

    /// Removes what only an unfinished run needs, and puts the run in place.
    pub fn conclude(&mut self) -> Result<()> {
        tidy(&self.working)?;
        self.replace_predecessor()
    }

    /// Both runs' records go last, so this can be taken up again from any point.
    fn replace_predecessor(&mut self) -> Result<()> {
        let successor = self.path.join(SUCCESSOR_FOLDER);
        if !is_finished(&successor) {
            return Ok(());
        }
        tidy(&successor)?;
        let entries = WalkDir::new(&successor).into_iter().flatten();
        let mut files =
            Vec::from_iter(entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()));
        files.sort_by_key(|file| {
            [RUN, STUDY].iter().any(|record| *file == successor.join(record.file))
        });
        self.working.clone_from(&successor);
        self.check_none_is_the_users(files.iter().map(|file| self.destination(file)))?;

        run_files::remove(&self.path, &run_files::written(&self.path)?)?;
        for file in &files {
            let destination = self.destination(file);
            destination.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(file, &destination)
                .with_context(|| format!("Cannot write {}", destination.display()))?;
        }
        self.working.clone_from(&self.path);
        Ok(fs::remove_dir_all(successor)?)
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

fn holds_run(folder: &Path) -> bool {
    RECORDS.iter().any(|record| folder.join(record).exists())
}

fn is_finished(folder: &Path) -> bool {
    folder.join(RUN.file).exists() || folder.join(STUDY.file).exists()
}

/// Removes the checkpoint and the job of a run that has finished.
pub fn tidy(run: &Path) -> Result<()> {
    let mut files = Vec::new();
    if run.join(RECIPE_FILE).exists() {
        files = run_files::of_checkpoint(run);
    }
    let job = run.join(JOB.file);
    files.extend(
        fs::read(&job).is_ok_and(|bytes| JOB.read::<IgnoredAny>(&bytes).is_ok()).then_some(job),
    );
    run_files::remove(run, &files)
}
