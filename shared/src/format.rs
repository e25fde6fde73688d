//! The header of every file that Sequitur stores: which format it is, and which version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

/// A stored format.
pub struct Format {
    /// The value of the `format` field.
    pub name: &'static str,
    /// The version that this release writes, and the newest that it reads.
    pub version: u32,
    /// The name that such a file has in its folder.
    pub file: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Headed<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    body: T,
}

#[derive(Deserialize)]
struct AnyBody {}

impl Format {
    /// Reads a JSON file. The header is checked first, so a newer file is never called damaged.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let damaged = |cause| Error::damaged(self.file, cause);
        let header: Headed<AnyBody> = serde_json::from_slice(bytes).map_err(damaged)?;
        if header.format != self.name {
            let cause = format!("its format is {:?}, not {:?}", header.format, self.name);
            return Err(Error::damaged(self.file, cause));
        }
        self.check_version(header.version)?;
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// Writes `body`, which must serialise as a JSON object, under this format's header.
    pub fn write<T: Serialize>(&self, body: &T) -> Vec<u8> {
        let headed = Headed { format: self.name.to_owned(), version: self.version, body };
        let mut bytes = serde_json::to_vec_pretty(&headed).expect("stored types are JSON objects");
        bytes.push(b'\n');
        bytes
    }

    /// Writes a table that is too large for JSON: a line with the name, the version and the
    /// SHA-256 of the rest, then MessagePack.
    pub(crate) fn pack<T: Serialize>(&self, body: &T) -> Vec<u8> {
        let body = rmp_serde::to_vec(body).expect("stored types are plain data");
        [format!("{} {} {}\n", self.name, self.version, sha256(&body)).into_bytes(), body].concat()
    }

    pub(crate) fn unpack<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T> {
        let parts = || {
            let (header, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
            let header = str::from_utf8(header).ok()?.strip_prefix(self.name)?;
            let (version, hash) = header.trim().split_once(' ')?;
            Some((version.parse().ok()?, hash, body))
        };
        let (version, hash, body) =
            parts().ok_or_else(|| Error::damaged(self.file, "it has no header"))?;
        self.check_version(version)?;
        if sha256(body) != hash {
            return Err(Error::damaged(self.file, "its SHA-256 is not the one in its header"));
        }
        rmp_serde::from_slice(body).map_err(|cause| Error::damaged(self.file, cause))
    }

    pub(crate) fn check_version(&self, found: u32) -> Result<()> {
        if found > self.version {
            let file = self.file.to_owned();
            return Err(Error::NewerFormat { file, found, supported: self.version });
        }
        Ok(())
    }
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Format = Format { name: "note", version: 2, file: "note.json" };

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        text: String,
    }

    #[test]
    fn reads_what_it_writes() {
        let note = Note { text: "hello".into() };
        assert_eq!(NOTE.read::<Note>(&NOTE.write(&note)), Ok(note));
    }

    #[test]
    fn a_packed_file_cut_anywhere_is_refused() {
        let note = Note { text: "hello".into() };
        let bytes = NOTE.pack(&note);
        assert_eq!(NOTE.unpack(&bytes), Ok(note));
        assert!((0..bytes.len()).all(|end| NOTE.unpack::<Note>(&bytes[..end]).is_err()));
    }

    #[test]
    fn a_newer_file_asks_for_an_update_whatever_its_body() {
        let error = NOTE.read::<Note>(br#"{"format": "note", "version": 3}"#).unwrap_err();
        assert!(matches!(error, Error::NewerFormat { found: 3, supported: 2, .. }));
    }

    #[test]
    fn another_format_is_named() {
        let error = NOTE.read::<Note>(br#"{"format": "list", "version": 1}"#).unwrap_err();
        assert!(error.to_string().contains(r#"its format is "list""#), "{error}");
    }
}
