//! Ctrl-C, or a request to terminate. It removes the temporary files and ends the program, unless it is deferred.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::Result;

static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

#[cfg(unix)]
pub fn listen() -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    // Not SIGHUP, which `nohup` has the program ignore.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let end = |signal| _ = signal_hook::low_level::emulate_default_handler(signal);
    std::thread::spawn(move || signals.forever().for_each(|signal| handle(|| end(signal))));
    Ok(())
}

#[cfg(windows)]
pub fn listen() -> Result<()> {
    Ok(ctrlc::set_handler(|| handle(|| std::process::exit(130)))?)
}

fn handle(end_program: impl FnOnce()) {
    if IS_DEFERRED.swap(false, SeqCst) {
        return HAS_COME.store(true, SeqCst);
    }
    // The lock is held to the end, so that no new file is made.
    let paths = temporary_paths();
    for path in paths.iter() {
        // The program may be adding a file to the folder at this moment.
        let _ = (0..3).any(|_| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).is_ok());
    }
    end_program();
}

/// Makes a file or folder that an interrupt removes, if it is still there under this name.
pub fn temporary<T: AsRef<Path>>(create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut paths = temporary_paths();
    paths.retain(|path| path.exists());
    create().inspect(|created| paths.push(created.as_ref().to_owned()))
}

fn temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, a first interrupt is only noted.
pub struct Deferred(());

impl Deferred {
    pub fn begin() -> Self {
        IS_DEFERRED.store(true, SeqCst);
        Self(())
    }

    pub fn has_come(&self) -> bool {
        HAS_COME.load(SeqCst)
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        IS_DEFERRED.store(false, SeqCst);
    }
}
