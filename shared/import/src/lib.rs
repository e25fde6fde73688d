//! Reads a PDF, or a file of an office program, as the Markdown that a check takes.
//!
//! The readers are other people's crates, and a file can be made to exhaust them. So call this where
//! that costs nothing else: in a process or a worker of its own.

mod columns;
mod markdown;
mod pages;
mod pdf;

use anydoc::{ConvertError, Format};
use sequitur_types::{Message, message};
use serde::{Deserialize, Serialize};

/// The most bytes of a file.
pub const MAX_BYTES: usize = 200_000_000;

/// Why a file that is past a limit is not read.
pub const TOO_LARGE: Message = message!(
    "document-too-large",
    "it is too large to read, or it is damaged. Split it, or save it as text."
);
/// Why one that its reader fails on is not.
pub const DAMAGED: Message =
    message!("document-damaged", "it is damaged. Save it again from the program that made it.");
const LOCKED: Message =
    message!("document-locked", "it is locked with a password. Save a copy that has none.");

/// What a document says.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// As Markdown. Each page of a PDF ends in a form feed.
    pub text: String,
    /// What of it could not be read.
    pub gap: Option<Message>,
}

/// The document that some `bytes` are. The error is a clause that says why they cannot be read.
pub fn import(bytes: &[u8]) -> Result<Imported, Message> {
    if bytes.len() > MAX_BYTES {
        return Err(TOO_LARGE);
    }
    let imported = match Format::from_bytes(bytes) {
        Some(Format::Pdf) => pdf::read(bytes)?,
        // Where the container is locked or damaged, any of its readers can say which.
        format => {
            let document = anydoc::to_document(bytes, format.unwrap_or(Format::Docx));
            Imported {
                text: markdown::of(&document.map_err(|error| refusal(&error, format))?),
                gap: None,
            }
        }
    };
    match imported.text.contains(char::is_alphanumeric) {
        true => Ok(imported),
        false => Err(message!(
            "document-without-text",
            "it has no text. If it is a scan, have its text recognised (OCR) first."
        )),
    }
}

fn refusal(error: &ConvertError, format: Option<Format>) -> Message {
    match error {
        ConvertError::Encrypted => LOCKED,
        ConvertError::ResourceLimit { .. } => TOO_LARGE,
        _ if format.is_some() => DAMAGED,
        _ => message!("document-unknown", "it is damaged, or is no document of a known kind."),
    }
}
