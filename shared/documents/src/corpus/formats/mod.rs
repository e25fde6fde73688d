//! From bytes to rows of named cells. One file is one format.

mod delimited;
mod header;
mod json_document;
mod json_lines;
mod json_numbers;
mod line_ends;
mod lines;
mod metered;
mod quoting;
mod table;
mod workbook;
mod xml;

use std::io::{BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

pub use delimited::{TextRow, rows_by_separator};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use json_lines::object_row;
use line_ends::LineEnds;
use metered::Metered;
use sequitur_types::{Error, Message, Result, message};
use serde_json::Value;

pub use workbook::sheet_names;

use super::ReadOptions;

/// The bytes of a file by which its format, its separator and its header are recognised.
const SAMPLE: usize = 256 * 1024;
/// The most cells in a row. It bounds what one row can cost every other.
const MOST_COLUMNS: usize = 1000;

pub const JSON_LINES: &str = "JSON Lines";
pub const LINES: &str = "a text on each line";
pub const XML: &str = "XML";

pub type Input<'a> = Box<dyn Read + 'a>;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub columns: Arc<[String]>,
    pub cells: Vec<Value>,
    /// The columns whose text stands for a workbook's date, time or duration.
    pub times: Vec<usize>,
    /// Why its cells cannot be trusted.
    pub problem: Option<Message>,
}

pub trait Rows {
    /// The next row that is not empty. `notes` is told of any other that is passed over.
    fn next_row(&mut self, notes: &mut Vec<Message>) -> Result<Option<Row>>;
}

/// The name of the input's format, and its rows.
pub fn open<'a>(
    input: Input<'a>,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<(&'static str, Box<dyn Rows + 'a>)> {
    let (signature, input) = peek(input, 8)?;
    match signature[..] {
        [b'P', b'A', b'R', b'1', 0x15, ..] => {
            return Err(unreadable(message!(
                "parquet-file",
                "it is a Parquet file. Save it as CSV or JSON Lines."
            )));
        }
        [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] | [0xFF, 0xFF, 0xFF, 0xFF, ..] => {
            return Err(unreadable(message!(
                "arrow-file",
                "it is an Arrow file. Save it as CSV or JSON Lines."
            )));
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, ..] => return workbook::open(input, options, notes),
        [0x1F, 0x8B, ..] => {
            return Err(unreadable(message!(
                "compressed-file",
                "it is compressed. Unpack it first."
            )));
        }
        _ => {}
    }
    let (sample, input) = sampled(Box::new(LineEnds::new(decoded(input, encoding(options)?))))?;
    if sample.iter().take(4).any(|&byte| byte == 0) {
        return Err(unreadable(message!(
            "file-not-text",
            "it is not UTF-8 text. If it is UTF-16 with no mark, say --encoding utf-16le."
        )));
    }
    if sample.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(unreadable(message!(
            "lfs-pointer",
            "it is a Git LFS pointer, and not the file itself. Run git lfs pull."
        )));
    }
    if options.has_texts && options.no_header && options.sentence.is_none() {
        let input = Metered::new(input, options.limits.record_bytes);
        return Ok((LINES, Box::new(lines::Lines::new(input))));
    }
    if json_document::is_start(&sample) || options.has_answers && json_document::is_log(&sample) {
        return Ok(("JSON", Box::new(json_document::open(input, options)?)));
    }
    let input = Metered::new(input, options.limits.record_bytes);
    let mut marks = sample.iter().filter(|byte| !byte.is_ascii_whitespace());
    let has_objects =
        sample.split(|&byte| byte == b'\n').take(5).any(|line| line.starts_with(b"{\""));
    match marks.next() {
        None if sample.len() < SAMPLE => Err(no_pairs()),
        Some(b'<') => Ok((XML, Box::new(xml::Xml::new(input, options.limits.depth)))),
        first if first == Some(&b'{') || has_objects => {
            Ok((JSON_LINES, Box::new(json_lines::JsonLines::new(input, options.limits.depth))))
        }
        _ => delimited::open(input, &sample, options, notes),
    }
}

/// Whether a file that starts with these `bytes` is a PDF, a file of an office program or the like, and so no plain text.
pub fn is_document(bytes: &[u8]) -> bool {
    let signatures = [&b"%PDF"[..], br"{\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];
    signatures.iter().any(|signature| bytes.trim_ascii_start().starts_with(signature))
}

/// All of a text file, which may have at most `limit` code points. The options' encoding is for one
/// that is not UTF-8, since a command may read several files, and takes one encoding.
pub fn read_text(input: impl Read, options: &ReadOptions, limit: usize) -> Result<String> {
    let too_long = || {
        unreadable(message!(
            "file-too-long",
            "it is over the limit of {limit} characters. Keep the part that matters.",
            limit
        ))
    };
    let most_bytes = limit.saturating_add(1).saturating_mul(char::MAX.len_utf8());
    let (bytes, _) = peek(Box::new(input), most_bytes.saturating_add(1))?;
    let is_cut = bytes.len() > most_bytes;
    let is_utf8 = str::from_utf8(&bytes).is_ok();
    let encoding = encoding(options)?.filter(|named| !(is_utf8 && named.is_ascii_compatible()));
    let (bytes, _) = peek(decoded(Box::new(&bytes[..]), encoding), usize::MAX)?;
    if is_document(&bytes) || bytes.contains(&0) {
        return Err(unreadable(message!("not-plain-text", "it is no plain text.")));
    } else if is_cut {
        return Err(too_long());
    }
    let text = String::from_utf8(bytes).map_err(|_| {
        unreadable(message!(
            "file-not-utf8",
            "it is not UTF-8. Save it as that, or name its encoding, as in --encoding windows-1252."
        ))
    })?;
    if text.chars().count() > limit { Err(too_long()) } else { Ok(text) }
}

/// As much of a text as tells its format, and the text with that put back. One line tells JSON Lines,
/// so that those from a pipe are read as they come.
fn sampled(input: Input<'_>) -> Result<(Vec<u8>, Input<'_>)> {
    let mut input = BufReader::new(input);
    let mut line = Vec::new();
    input.by_ref().take(SAMPLE as u64).read_until(b'\n', &mut line).map_err(failed_read)?;
    let is_object = line.starts_with(b"{") && line.trim_ascii_end().ends_with(b"}");
    let length = if is_object { line.len() } else { SAMPLE };
    peek(Box::new(Cursor::new(line).chain(input)), length)
}

/// The first bytes of an input, and the input with them put back.
fn peek(mut input: Input<'_>, bytes: usize) -> Result<(Vec<u8>, Input<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(bytes as u64).read_to_end(&mut start).map_err(failed_read)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// The one that the user named, unless that is UTF-8.
fn encoding(options: &ReadOptions) -> Result<Option<&'static Encoding>> {
    let Some(name) = &options.encoding else { return Ok(None) };
    let named = Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        unreadable(message!(
            "unknown-encoding",
            "{name} is no encoding. Name one such as windows-1252 or utf-16le.",
            name = format!("{name:?}")
        ))
    })?;
    Ok(Some(named).filter(|&named| named != encoding_rs::UTF_8))
}

/// The input as UTF-8. What claims to be UTF-8 already is passed on as it is, for [`Metered`] to check.
fn decoded<'a>(input: Input<'a>, encoding: Option<&'static Encoding>) -> Input<'a> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    Box::new(decoder.build(input))
}

/// Whether a line opens or closes a block of Markdown, as around a table that was copied from a chat.
fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```").map(|rest| rest.trim_start_matches('`'));
    language.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric()))
}

fn failed_read(cause: std::io::Error) -> Error {
    unreadable(cause.to_string())
}

fn unreadable(cause: impl Into<Message>) -> Error {
    Error::Unreadable(cause.into())
}

pub fn no_pairs() -> Error {
    unreadable(message!(
        "no-pairs",
        "it has no pairs. Give it a premise and a hypothesis in each row, line or <pair>."
    ))
}

fn check_width(line: usize, cells: usize) -> Result<()> {
    if cells > MOST_COLUMNS {
        return Err(Error::at(
            line,
            message!(
                "too-many-columns",
                "there are over {limit} columns. Keep those that matter.",
                limit = MOST_COLUMNS
            ),
        ));
    }
    Ok(())
}

fn too_deep(line: usize, depth: usize) -> Error {
    Error::at(
        line,
        message!(
            "nested-too-deep",
            "the nesting is over the limit of {limit} levels. Flatten it, or raise --max-depth.",
            limit = depth
        ),
    )
}
