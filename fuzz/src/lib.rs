//! A target for each parser that this project wrote. A target panics where something that must hold
//! for any input does not.

mod files;
mod stored;
mod text;

use std::fs;
use std::path::Path;

/// A parser, with inputs to start from.
pub struct Target {
    /// As `scripts/fuzz` takes it.
    pub name: &'static str,
    /// Sound inputs.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Tries an input, and says whether the parser accepted it.
    pub check: fn(&[u8]) -> bool,
}

/// Every target.
pub const TARGETS: [Target; 9] = [
    files::DELIMITED,
    files::JSON_LINES,
    files::LOG,
    files::XML,
    files::WORKBOOK,
    stored::BUNDLE,
    stored::TABLES,
    stored::LABELLER,
    text::TEXT,
];

/// A file of the repository.
fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)).expect(path)
}
