//! The part of the cache that has users' own texts: documents as they were read, their indices, and the verdicts of a run that
//! has not ended. Only its owner can open it, and what is not used is removed.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, SystemTime};

use sequitur::service::Cache;
use tempfile::NamedTempFile;

const FOLDER: &str = "checks";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A check goes on without it where it cannot be read or written.
pub struct CheckCache(PathBuf);

impl CheckCache {
    /// The one within the user's whole `cache`.
    pub fn open(cache: &Path) -> Self {
        static PRUNING: Once = Once::new();
        let folder = cache.join(FOLDER);
        PRUNING.call_once(|| {
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let age = entry.metadata().and_then(|it| it.modified()).map(|time| time.elapsed());
                if matches!(age, Ok(Ok(age)) if age > KEPT_FOR) {
                    fs::remove_file(entry.path()).ok();
                }
            }
        });
        Self(folder)
    }

    /// Another build may read a document in another way, and so shares no file with this one.
    fn path(&self, key: &str) -> PathBuf {
        self.0.join(format!("{}-{key}", env!("CHECKING_HASH")))
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.0)?;
        let mut draft = NamedTempFile::new_in(&self.0)?;
        draft.write_all(bytes)?;
        Ok(draft.persist(self.path(key)).map(drop)?)
    }
}

impl Cache for CheckCache {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key);
        File::options()
            .write(true)
            .open(&path)
            .and_then(|it| it.set_modified(SystemTime::now()))
            .ok();
        fs::read(path).ok()
    }

    fn put(&self, key: &str, bytes: &[u8]) {
        self.write(key, bytes).ok();
    }
}

/// What a run keeps until it has ended.
pub struct Journal {
    cache: CheckCache,
    keys: Mutex<HashSet<String>>,
    /// It is told once, when an earlier run has left something.
    on_resuming: Box<dyn Fn() + Sync>,
    resuming: Once,
}

impl Journal {
    pub fn open(cache: &Path, on_resuming: impl Fn() + Sync + 'static) -> Self {
        let cache = CheckCache::open(cache);
        Self {
            cache,
            keys: Mutex::default(),
            on_resuming: Box::new(on_resuming),
            resuming: Once::new(),
        }
    }

    /// Removes all that the run has kept or used.
    pub fn finish(&self) {
        for key in self.keys.lock().unwrap_or_else(PoisonError::into_inner).drain() {
            fs::remove_file(self.cache.path(&key)).ok();
        }
    }
}

impl Cache for Journal {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        let is_new =
            self.keys.lock().unwrap_or_else(PoisonError::into_inner).insert(key.to_owned());
        let kept = self.cache.get(key)?;
        if is_new {
            self.resuming.call_once(&self.on_resuming);
        }
        Some(kept)
    }

    fn put(&self, key: &str, bytes: &[u8]) {
        self.cache.put(key, bytes);
    }
}
