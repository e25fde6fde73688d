//! Cuts a text into marked and unmarked pieces, short enough to show.

use std::ops::Range;

/// Code points kept at each end of a long piece.
const CONTEXT: usize = 160;
/// Marks shown in one text.
const MOST_MARKS: usize = 100;

/// A stretch of a text.
#[derive(Debug, PartialEq)]
pub struct Piece {
    /// With its middle left out, if it is long.
    pub text: String,
    /// Whether evidence rests on it.
    pub marked: bool,
}

/// `marks` count code points, and may come in any order, overlap, or reach past the end.
pub fn excerpt(text: &str, mut marks: Vec<Range<usize>>) -> Vec<Piece> {
    let chars: Vec<char> = text.chars().collect();
    marks.sort_by_key(|mark| mark.start);

    let mut pieces = Vec::new();
    let mut done = 0;
    let mut cut_at = |end: usize, marked: bool| {
        let end = end.clamp(done, chars.len());
        if end > done {
            pieces.push(Piece { text: shorten(&chars[done..end]), marked });
        }
        done = end;
    };
    for mark in marks.iter().take(MOST_MARKS) {
        cut_at(mark.start, false);
        cut_at(mark.end, true);
    }
    cut_at(chars.len(), false);
    pieces
}

/// The code points of the sentence of a `text` that has the one `at` some place.
pub fn sentence_around(text: &str, at: usize) -> Range<usize> {
    let letters = Vec::from_iter(text.chars());
    let is_end = |&end: &usize| {
        let before = &letters[..end];
        let word = before.rsplit(|letter| letter.is_whitespace()).next().unwrap_or_default();
        let last = word.iter().rfind(|letter| !"\"'”’)".contains(**letter));
        let is_title = word.len() <= 4
            && word.first().is_some_and(|it| it.is_uppercase())
            && last == Some(&'.');
        let next = letters[end..].iter().find(|letter| !letter.is_whitespace());
        let is_stop = last.is_some_and(|it| ".!?".contains(*it))
            && !is_title
            && !next.is_some_and(|it| it.is_lowercase());
        letters[end] == '\n' && letters.get(end + 1) == Some(&'\n')
            || letters[end].is_whitespace() && is_stop
    };
    let at = at.min(letters.len());
    let start = (0..at).rfind(is_end).unwrap_or(0);
    let start = (start..at).find(|&at| !letters[at].is_whitespace()).unwrap_or(at);
    start..(at..letters.len()).find(is_end).unwrap_or(letters.len())
}

/// A text with its middle left out, if it is long.
pub fn shortened(text: &str) -> String {
    shorten(&Vec::from_iter(text.chars()))
}

fn shorten(chars: &[char]) -> String {
    if chars.len() <= 3 * CONTEXT {
        return chars.iter().collect();
    }
    let head = &chars[..CONTEXT];
    let head = &head[..head.iter().rposition(|it| it.is_whitespace()).unwrap_or(CONTEXT)];
    let tail = &chars[chars.len() - CONTEXT..];
    let space = tail[..CONTEXT / 2].iter().position(|it| it.is_whitespace());
    let tail = &tail[space.map_or(0, |space| space + 1)..];
    head.iter().chain(&[' ', '[', '…', ']', ' ']).chain(tail).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, marks: Vec<Range<usize>>) -> String {
        let show =
            |piece: Piece| if piece.marked { format!("<{}>", piece.text) } else { piece.text };
        excerpt(text, marks).into_iter().map(show).collect()
    }

    #[test]
    fn marks_stay_in_place_after_an_emoji() {
        assert_eq!(shown("🙂 Zoë’s cat", vec![8..11, 2..7]), "🙂 <Zoë’s> <cat>");
    }

    #[test]
    fn odd_marks_lose_and_repeat_no_text() {
        assert_eq!(shown("abcdef", vec![1..4, 2..3, 3..99, 50..60]), "a<bcd><ef>");
    }

    #[test]
    fn a_long_stretch_keeps_its_ends() {
        let text = format!("start{}end 42 7", "x".repeat(10_000));
        let shown = shown(&text, vec![10_009..10_011, 10_012..10_013]);
        assert!(shown.starts_with("startx") && shown.ends_with("xend <42> <7>"), "{shown}");
        assert!(shown.contains("[…]") && shown.len() < 400);
    }

    #[test]
    fn a_sentence_ends_at_no_title_and_no_decimal_point() {
        let text = "🙂 It rained. Dr. Roe paid $3.50, e.g. in “cash.”  Then he left.";
        let sentence =
            |at| String::from_iter(&Vec::from_iter(text.chars())[sentence_around(text, at)]);
        assert_eq!(
            [0, 22, 60].map(sentence),
            ["🙂 It rained.", "Dr. Roe paid $3.50, e.g. in “cash.”", "Then he left."]
        );
    }

    #[test]
    fn no_word_is_cut() {
        let shown = shortened(&"harbours ".repeat(100));
        assert!(
            shown.split_whitespace().all(|word| ["harbours", "[…]"].contains(&word)),
            "{shown}"
        );
    }
}
