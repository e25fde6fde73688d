//! Tokens as Souza (2020) has them: split at white space, lower-cased, punctuation kept.

use crate::{Side, Span};

pub struct Token {
    /// Lower-cased, with the curly quotes that phones type made straight.
    pub text: String,
    pub span: Span,
}

pub fn tokens(text: &str, side: Side) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    for piece in text.split(char::is_whitespace) {
        let end = start + piece.chars().count();
        if end > start {
            let text = piece.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
            tokens.push(Token { text, span: Span { side, start, end } });
        }
        start = end + 1;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_count_code_points() {
        let found: Vec<_> = tokens(" 🙂 Zoë’s\u{a0}\n cat.", Side::Premise)
            .into_iter()
            .map(|token| (token.text, token.span.start, token.span.end))
            .collect();
        assert_eq!(found, [("🙂".into(), 1, 2), ("zoë's".into(), 3, 8), ("cat.".into(), 11, 15)]);
    }
}
