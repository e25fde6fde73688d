//! The numbers that Python writes in JSON, and that a strict reader would refuse or round.

/// The text with `NaN` and `Infinity` as null, and each integer of over 64 bits as a string.
pub fn standardised(mut json: &[u8]) -> Vec<u8> {
    let is_of_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let mut standard = Vec::with_capacity(json.len());
    while let Some(&first) = json.first() {
        let length = match first {
            b'"' => string_length(json),
            _ => json.iter().take_while(is_of_word).count().max(1),
        };
        let token;
        (token, json) = json.split_at(length);
        match token {
            b"NaN" | b"Infinity" | b"-Infinity" => standard.extend(b"null"),
            _ if is_long_integer(token) => standard.extend([b"\"", token, b"\""].concat()),
            _ => standard.extend(token),
        }
    }
    standard
}

/// Of the string that `json` opens with, its quotes included.
fn string_length(json: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    json.len()
}

fn is_long_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    let fits = |text: &str| text.parse::<i64>().is_ok() || text.parse::<u64>().is_ok();
    digits.len() > 18
        && digits.iter().all(u8::is_ascii_digit)
        && !str::from_utf8(token).is_ok_and(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_outside_strings_changes() {
        let written = br#"["\" NaN", NaN, -Infinity, -1.5e3, 123456789012345678901234]"#;
        let expected = br#"["\" NaN", null, null, -1.5e3, "123456789012345678901234"]"#;
        assert_eq!(standardised(written), expected);
    }
}
