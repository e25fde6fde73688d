//! Which files of a folder are its documents.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use sequitur::corpus::is_document;
use walkdir::{DirEntry, WalkDir};

/// The endings of files that are converted to be read. The numbers of their lines mean nothing to a user.
const CONVERTED: &str =
    "pdf doc docx docm odt rtf ppt pptx pptm ppsx odp epub xls xlsx xlsm xlsb ods";
/// Those of files that are read as they are. So is a file with no ending.
const PLAIN: &str = "txt text md markdown mdx rst adoc org tex html htm xhtml xml csv tsv json jsonl ndjson \
    yaml yml srt vtt eml log";

/// Those of files that may well say something, and cannot be read. They count as unread, where a picture does not.
const UNREADABLE: &str =
    "zip gz tar 7z rar msg pages numbers key xps djvu chm one mobi azw3 wpd parquet";

#[derive(Default)]
pub struct Listing {
    /// By name.
    pub documents: Vec<PathBuf>,
    /// Such as pictures and programs.
    pub others: Vec<PathBuf>,
    /// What could not be opened, with the cause.
    pub failures: Vec<(PathBuf, String)>,
}

fn ends_in(list: &str, path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| list.split_whitespace().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Whether a file begins as neither a text nor a document does.
fn is_program(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).ok();
    start.contains(&0) && !is_document(&start)
}

pub fn is_converted(name: &str) -> bool {
    ends_in(CONVERTED, Path::new(name))
}

/// All under a `folder` that `may_be_read`, but for what is hidden, and the lock files of Office.
pub fn list(folder: &Path, may_be_read: impl Fn(&Path) -> bool) -> Listing {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !name.starts_with('.') && !name.starts_with("~$") && may_be_read(entry.path())
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let path = entry.into_path();
                let is_listed =
                    [CONVERTED, PLAIN, UNREADABLE].iter().any(|list| ends_in(list, &path))
                        || path.extension().is_none() && !is_program(&path);
                if is_listed { &mut listing.documents } else { &mut listing.others }.push(path);
            }
            Ok(_) => {}
            // A link back to a folder above has nothing new.
            Err(error) => {
                let cause = error.io_error().map(ToString::to_string);
                listing.failures.extend(error.path().map(Path::to_owned).zip(cause));
            }
        }
    }
    listing
}
