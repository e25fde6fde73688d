//! What every file that Sequitur stores has: its format, its version, and often a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Error, Result, message};

/// A stored format.
pub struct Format {
    /// The value of the `format` field.
    pub name: &'static str,
    /// The version that this release writes, and the newest that it reads.
    pub version: u32,
    /// The name that such a file has in its folder.
    pub file: &'static str,
    /// The first version whose JSON has a hash of itself.
    hashed_since: u32,
    /// Turns the JSON of any earlier version into that of this one.
    upgrade: Option<fn(&mut Value)>,
}

/// What stands in the place of a JSON file's own hash while that is worked out.
const BLANK_HASH: &str = "0000000000000000000000000000000000000000000000000000000000000000";

#[derive(Serialize, Deserialize)]
struct Headed<T> {
    format: String,
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    #[serde(flatten)]
    body: T,
}

#[derive(Deserialize)]
struct AnyBody {}

impl Format {
    /// The fields that a JSON file has beside its body's.
    pub const HEADER: [&str; 3] = ["format", "version", "checksum"];

    /// One whose JSON has no hash.
    pub const fn new(name: &'static str, version: u32, file: &'static str) -> Self {
        Self { name, version, file, hashed_since: u32::MAX, upgrade: None }
    }

    /// From this version on its JSON has a hash, since a changed number would go unnoticed.
    pub const fn hashed_since(self, version: u32) -> Self {
        Self { hashed_since: version, ..self }
    }

    /// An earlier version goes through `upgrade` as it is read, so that nothing else knows of it.
    pub const fn upgraded_by(self, upgrade: fn(&mut Value)) -> Self {
        Self { upgrade: Some(upgrade), ..self }
    }

    /// Reads a JSON file. The header is checked first, so a newer file is never called damaged.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let damaged = |cause: serde_json::Error| Error::damaged(self.file, cause.to_string());
        let header: Headed<AnyBody> = serde_json::from_slice(bytes).map_err(damaged)?;
        if header.format != self.name {
            let cause = message!(
                "wrong-format",
                "its format is {found}, not {wanted}",
                found = format!("{:?}", header.format),
                wanted = format!("{:?}", self.name)
            );
            return Err(Error::damaged(self.file, cause));
        }
        self.check_version(header.version)?;
        let is_sound = match &header.checksum {
            Some(stated) => {
                let blanked = blank(bytes, stated);
                blanked.is_some_and(|blanked| *stated == checksum(&blanked))
            }
            None => header.version < self.hashed_since,
        };
        if !is_sound {
            return Err(Error::damaged(
                self.file,
                message!("changed-file", "it has been changed since it was written"),
            ));
        }
        let Some(upgrade) = self.upgrade.filter(|_| header.version < self.version) else {
            return serde_json::from_slice(bytes).map_err(damaged);
        };
        let mut json = serde_json::from_slice(bytes).map_err(damaged)?;
        upgrade(&mut json);
        serde_json::from_slice(json.to_string().as_bytes()).map_err(damaged)
    }

    /// Writes `body`, which must serialise as a JSON object, under this format's header.
    pub fn write<T: Serialize>(&self, body: &T) -> Vec<u8> {
        let is_hashed = self.version >= self.hashed_since;
        let headed = Headed {
            format: self.name.to_owned(),
            version: self.version,
            checksum: is_hashed.then(|| BLANK_HASH.to_owned()),
            body,
        };
        let mut text =
            serde_json::to_string_pretty(&headed).expect("stored types are JSON objects");
        if is_hashed {
            text = text.replacen(BLANK_HASH, &checksum(text.as_bytes()), 1);
        }
        (text + "\n").into_bytes()
    }

    /// Writes a table that is too large for JSON: a line with the name, the version and the
    /// SHA-256 of the rest, then MessagePack.
    pub fn pack<T: Serialize>(&self, body: &T) -> Vec<u8> {
        let body = rmp_serde::to_vec(body).expect("stored types are plain data");
        [format!("{} {} {}\n", self.name, self.version, sha256(&body)).into_bytes(), body].concat()
    }

    /// The contents of a file that was packed, once its header and checksum hold.
    pub fn unpack<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T> {
        let parts = || {
            let (header, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
            let header = str::from_utf8(header).ok()?.strip_prefix(self.name)?;
            let (version, hash) = header.trim().split_once(' ')?;
            Some((version.parse().ok()?, hash, body))
        };
        let (version, hash, body) = parts().ok_or_else(|| {
            Error::damaged(self.file, message!("file-without-header", "it has no header"))
        })?;
        self.check_version(version)?;
        if sha256(body) != hash {
            return Err(Error::damaged(
                self.file,
                message!("hash-not-in-header", "its SHA-256 is not the one in its header"),
            ));
        }
        rmp_serde::from_slice(body).map_err(|cause| Error::damaged(self.file, cause.to_string()))
    }

    /// Refuses a version that is newer than this release knows.
    pub fn check_version(&self, found: u32) -> Result<()> {
        if found > self.version {
            let file = self.file.to_owned();
            return Err(Error::NewerFormat { file, found, supported: self.version });
        }
        Ok(())
    }
}

/// White space is left out, since git and editors change the ends of lines.
fn checksum(json: &[u8]) -> String {
    sha256(&Vec::from_iter(json.iter().copied().filter(|byte| !byte.is_ascii_whitespace())))
}

/// The JSON as it was before its hash was put in.
fn blank(json: &[u8], hash: &str) -> Option<Vec<u8>> {
    let at = json.windows(BLANK_HASH.len()).position(|text| text == hash.as_bytes())?;
    let mut blanked = json.to_vec();
    blanked[at..][..BLANK_HASH.len()].fill(b'0');
    Some(blanked)
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Format = Format::new("note", 2, "note.json");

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
    fn only_an_earlier_version_is_upgraded() {
        let format = NOTE.upgraded_by(|json| json["text"] = json["words"].take());
        let first = br#"{"format": "note", "version": 1, "words": "hello"}"#;
        let note = format.read::<Note>(first).unwrap();
        assert_eq!(note.text, "hello");
        assert_eq!(format.read(&format.write(&note)), Ok(note));
    }

    #[test]
    fn a_hashed_file_with_any_character_changed_is_refused() {
        let format = NOTE.hashed_since(2);
        let bytes = format.write(&Note { text: "0.5".into() });
        for at in (0..bytes.len()).filter(|&at| !bytes[at].is_ascii_whitespace()) {
            let mut changed = bytes.clone();
            changed[at] ^= 3;
            assert!(format.read::<Note>(&changed).is_err(), "{at}");
        }
        let with_other_line_ends = String::from_utf8(bytes).unwrap().replace('\n', "\r\n");
        assert!(format.read::<Note>(with_other_line_ends.as_bytes()).is_ok());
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
