//! Files that a request has or names. The library opens none, and leaves them to its caller.

use sequitur_types::message;
use serde::{Deserialize, Serialize};

use super::{BadRequest, Observer};
use crate::uses::check::Sources;

/// A file of any format that is read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "A file is an object with a name and its data in Base64, or with a path."
)]
pub enum GivenFile {
    /// It comes with the request.
    Data {
        /// What a quote calls it.
        name: String,
        /// Its bytes, in Base64.
        data: String,
    },
    /// It is on the computer that answers. A server refuses this.
    Path {
        /// That of a file or, among sources, of a folder.
        path: String,
    },
}

impl GivenFile {
    /// What a quote or an error calls it.
    pub fn name(&self) -> &str {
        let (Self::Data { name, .. } | Self::Path { path: name }) = self;
        name
    }
}

/// Where work is kept for a later run. It may lose anything.
pub trait Cache: Sync {
    /// What was put under a `key`, which has only letters and digits.
    fn get(&self, key: &str) -> Option<Vec<u8>>;

    /// Keeps some `bytes`, if it can.
    fn put(&self, key: &str, bytes: &[u8]);
}

/// Whoever opens the files of a request. `()` opens none.
pub trait Files: Sync {
    /// The documents of a `file` or a folder. One that cannot be read is among their [unread](Sources::unread).
    fn sources(&self, _file: &GivenFile, _observer: &dyn Observer) -> Result<Sources, BadRequest> {
        Err(no_files())
    }

    /// All the text of a document. It fails if any part cannot be read.
    fn text(&self, _file: &GivenFile) -> Result<String, BadRequest> {
        Err(no_files())
    }

    /// A file as it is.
    fn bytes(&self, _file: &GivenFile) -> Result<Vec<u8>, BadRequest> {
        Err(no_files())
    }

    /// For the indices of long sources.
    fn cache(&self) -> Option<&dyn Cache> {
        None
    }

    /// The date, for a report.
    fn today(&self) -> Option<String> {
        None
    }
}

impl Files for () {}

fn no_files() -> BadRequest {
    BadRequest(message!("no-files-here", "No file can be read here. Give its text."))
}
