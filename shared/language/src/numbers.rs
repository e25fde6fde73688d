//! Numbers written in digits.

use sequitur_types::{Side, Span};

pub struct Number {
    /// The digits and any decimal point, without thousands separators: "1,200" is "1200".
    pub value: String,
    pub span: Span,
}

/// Finds every run of digits, also inside a word: "$5", "1990s", "3-1".
pub fn numbers(text: &str, side: Side) -> Vec<Number> {
    let chars: Vec<char> = text.chars().collect();
    let digits_from = |at: usize| chars[at..].iter().take_while(|c| c.is_ascii_digit()).count();
    let mut numbers = Vec::new();
    let mut start = 0;
    while start < chars.len() {
        let mut end = start + digits_from(start);
        if end > start {
            while let Some(separator) = chars.get(end) {
                match (separator, digits_from(end + 1)) {
                    (',', digits @ 3) | ('.', digits @ 1..) => end += 1 + digits,
                    _ => break,
                }
            }
            let value = chars[start..end].iter().filter(|&&c| c != ',').collect();
            numbers.push(Number { value, span: Span { side, start, end } });
        }
        start = end + 1;
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_numbers_among_punctuation() {
        let cases: [(&str, &[&str]); 5] = [
            ("It cost $1,200.50 in 2004.", &["1200.50", "2004"]),
            ("On May 3,2004", &["3", "2004"]),
            ("a 3-1 win in the 1990s", &["3", "1", "1990"]),
            ("7", &["7"]),
            ("seven, no digits.", &[]),
        ];
        for (text, expected) in cases {
            let values: Vec<_> =
                numbers(text, Side::Premise).into_iter().map(|n| n.value).collect();
            assert_eq!(values, expected, "{text}");
        }
    }
}
