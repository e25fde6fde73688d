//! What the cache has to know of the code, and what `include_dir!` does not notice by itself.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

/// All that a kept text, index or verdict depends on, beside its model.
const CHECKING: [&str; 4] = [
    "../../Cargo.lock",
    "../../shared/documents/src",
    "../../shared/import/src",
    "../../shared/src/uses/check",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../static");
    let mut hasher = DefaultHasher::new();
    for path in CHECKING {
        println!("cargo::rerun-if-changed={path}");
        hash(Path::new(path), &mut hasher)?;
    }
    println!("cargo::rustc-env=CHECKING_HASH={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| hasher.write(&bytes));
    }
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| hash(path, hasher))
}
