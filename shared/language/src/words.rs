//! Words as Souza (2020) has them: split at white space, lower-cased, punctuation kept.

use sequitur_types::{Side, Span};

#[derive(Clone)]
pub struct Word {
    /// In the form that [`folded`] gives.
    pub text: String,
    pub span: Span,
}

pub fn words(text: &str, side: Side) -> Vec<Word> {
    let mut words = Vec::new();
    let mut start = 0;
    for piece in text.split(char::is_whitespace) {
        let end = start + piece.chars().count();
        if end > start {
            words.push(Word { text: folded(piece), span: Span { side, start, end } });
        }
        start = end + 1;
    }
    words
}

/// Lower-cased, with the curly quotes that phones type made straight.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_count_code_points() {
        let found: Vec<_> = words(" 🙂 Zoë’s\u{a0}\n cat.", Side::Premise)
            .into_iter()
            .map(|word| (word.text, word.span.start, word.span.end))
            .collect();
        assert_eq!(found, [("🙂".into(), 1, 2), ("zoë's".into(), 3, 8), ("cat.".into(), 11, 15)]);
    }
}
