//! Plain text that only looks like Markdown.

use std::ops::Range;

/// It means nothing to Markdown, and counts as punctuation there.
const INERT: u8 = b';';

/// The `text` for a parser of Markdown, with every byte in its place. Where the parser would drop
/// what a writer of plain text meant, the mark that it goes by is blotted out.
pub fn disarmed(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for at in 0..bytes.len() {
        match bytes[at..] {
            // `[Agent]: No.` would define a link, and vanish.
            [b']', b':', ..] => bytes[at + 1] = INERT,
            // As in `\\server\share`.
            [b'\\', b'\\', ..] => bytes[at..at + 2].fill(INERT),
            [b'\r', b'\n', ..] => {}
            [b'\r', ..] => bytes[at] = b'\n',
            _ => {}
        }
    }
    let mut follows_text = false;
    for line in bytes.split_mut(|&byte| byte == b'\n') {
        let indent = line.len() - line.trim_ascii_start().len();
        let line = &mut line[indent..];
        if let Some(mark) = meaningful_mark(line, follows_text) {
            line[mark] = INERT;
        }
        follows_text = line.first().is_some_and(|&first| first != b'>');
    }
    String::from_utf8(bytes).expect("only ASCII took the place of ASCII")
}

/// Where a line has what would make it a quotation or an item, and is part of a figure: `>50%`, `1871.`
fn meaningful_mark(line: &[u8], follows_text: bool) -> Option<usize> {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &line[digits..] {
        [b'>', b'0'..=b'9' | b'=' | b'$', ..] if digits == 0 => Some(0),
        [b'>', b' ', b'0'..=b'9', ..] if digits == 0 && follows_text => Some(0),
        [b'.' | b')', rest @ ..] if digits > 2 || digits > 0 && rest.trim_ascii().is_empty() => {
            Some(digits)
        }
        _ => None,
    }
}

/// Whether what stands in a link's round brackets leads anywhere. In `list[0](x)` it does not.
pub fn is_address(destination: &str) -> bool {
    destination.contains(['.', '/', '#', ':'])
}

/// Whether the marks at the ends of `bytes` are no emphasis: `2*3*4`, `10~20 or 30~40`, `__init__`.
pub fn is_literal(text: &str, bytes: &Range<usize>) -> bool {
    let marked = &text[bytes.clone()];
    let touches = text[..bytes.start].ends_with(|c: char| c.is_alphanumeric() || ")]%".contains(c))
        || text[bytes.end..].starts_with(char::is_alphanumeric);
    match marked.as_bytes() {
        [b'~', b'~', ..] => false,
        [b'~', ..] => true,
        [b'_', b'_', ..] if !marked.contains(' ') => true,
        _ => touches,
    }
}
