//! Reads a PDF, or a file of an office program, as the Markdown that a check takes.
//!
//! The readers are other people's crates, and a file can be made to exhaust them. So call this where
//! that costs nothing else: in a process or a worker of its own.

mod pages;

use anydoc::{ConvertError, Format};
use pdf_inspector::PdfError;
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

/// The most pages that a message lists.
const MOST_LISTED: usize = 10;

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
        Some(Format::Pdf) => pdf(bytes)?,
        // Where the container is locked or damaged, any of its readers can say which.
        format => {
            let text = anydoc::to_markdown_bytes(bytes, format.unwrap_or(Format::Docx));
            Imported { text: text.map_err(|error| refusal(&error, format))?, gap: None }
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

fn pdf(bytes: &[u8]) -> Result<Imported, Message> {
    let refusal = |error| if matches!(error, PdfError::Encrypted) { LOCKED } else { DAMAGED };
    let pages = pdf_inspector::extract_pages_markdown_mem(bytes, None).map_err(refusal)?.pages;
    // A page that is merely blank has no reason.
    let unread =
        Vec::from_iter(pages.iter().filter(|it| it.ocr_reason.is_some()).map(|it| it.page + 1));
    let mut listed = Vec::from_iter(unread.iter().take(MOST_LISTED).map(u32::to_string));
    listed.extend((unread.len() > MOST_LISTED).then(|| "…".to_owned()));
    let gap = (!unread.is_empty()).then(|| {
        message!(
            "pages-without-text",
            "these pages are scans, or their text is garbled: {pages}.",
            pages = listed.join(", ")
        )
    });
    Ok(Imported { text: pages::joined(&Vec::from_iter(pages.iter().map(|it| &*it.markdown))), gap })
}
