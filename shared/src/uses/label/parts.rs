//! A text in parts that every model reads to their end.

use unicode_segmentation::UnicodeSegmentation;

/// In bytes, which go with tokens in any script better than letters do. It is some 200 tokens.
const LONGEST: usize = 900;

/// Whole sentences where they fit. A part with no letter or digit is left out.
pub fn parts(text: &str) -> Vec<&str> {
    let sentences = text.split_sentence_bounds().flat_map(halved);
    let mut parts = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for sentence in sentences {
        if end - start + sentence.len() > LONGEST {
            parts.push(text[start..end].trim());
            start = end;
        }
        end += sentence.len();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| part.contains(char::is_alphanumeric));
    parts
}

fn halved(sentence: &str) -> Vec<&str> {
    if sentence.len() <= LONGEST {
        return vec![sentence];
    }
    let middle = sentence.floor_char_boundary(sentence.len() / 2);
    let space = sentence[..middle].rfind(' ').filter(|&space| space > middle / 2);
    let (first, second) = sentence.split_at(space.unwrap_or(middle));
    [halved(first), halved(second)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_is_in_one_short_part() {
        let texts = ["It broke. ".repeat(500), "no stop ".repeat(500), "壊".repeat(2000)];
        for text in texts {
            let parts = parts(&text);
            assert!(parts.len() > 1 && parts.iter().all(|part| part.len() <= LONGEST));
            assert_eq!(parts.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn a_short_text_is_one_part_and_a_wordless_one_none() {
        assert_eq!(parts(" Hello.\n\nIt broke. "), ["Hello.\n\nIt broke."]);
        assert_eq!(parts("?! …"), [""; 0]);
    }
}
