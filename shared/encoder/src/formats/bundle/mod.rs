//! A model bundle: the folder that both the command line and the page open.

mod manifest;
mod read;
mod write;

pub use manifest::{BundleFile, MANIFEST, Provenance};
pub use read::BundleReader;
pub use write::write_bundle;
