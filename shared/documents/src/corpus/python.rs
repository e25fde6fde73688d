//! Values as Python prints them, which is how pandas and ragas put a list into a cell.
//!
//! That is wider than Python's literals: NumPy puts no commas between items, and an object is printed as a call.

use serde_json::{Map, Value};

/// The most lists and objects inside one another.
const DEEPEST: usize = 32;

/// The value that all of a `text` stands for.
pub fn parse(text: &str) -> Option<Value> {
    let mut parser = Parser { rest: text };
    parser.value(0).filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn take(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// A name or a number.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|it: char| !it.is_ascii_alphanumeric() && !"_.+-".contains(it));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?;
        if let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.take(quote)) {
            return self.string(quote).map(Value::String);
        } else if self.take('[') {
            return self.items(']', depth).map(Value::Array);
        } else if self.take('(') {
            return self.items(')', depth).map(Value::Array);
        } else if self.take('{') {
            return self.dictionary(depth).map(Value::Object);
        }
        match self.word() {
            "" => None,
            _ if self.take('(') => self.call(depth),
            "True" => Some(true.into()),
            "False" => Some(false.into()),
            "None" | "nan" | "object" => Some(Value::Null),
            number => number.parse().ok().map(Value::Number),
        }
    }

    fn items(&mut self, end: char, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.take(end) {
            items.push(self.value(depth)?);
            self.take(',');
        }
        Some(items)
    }

    fn dictionary(&mut self, depth: usize) -> Option<Map<String, Value>> {
        let mut fields = Map::new();
        while !self.take('}') {
            let key = self.value(depth).filter(|_| self.take(':'))?;
            let key = key.as_str().map_or_else(|| key.to_string(), str::to_owned);
            fields.insert(key, self.value(depth)?);
            self.take(',');
        }
        Some(fields)
    }

    /// `Document(page_content='…')` is an object of its named arguments, and `array([…], dtype=object)` is its first.
    fn call(&mut self, depth: usize) -> Option<Value> {
        let mut first = None;
        let mut fields = Map::new();
        while !self.take(')') {
            let before = self.rest;
            let name = self.word();
            if self.take('=') {
                fields.insert(name.to_owned(), self.value(depth)?);
            } else {
                self.rest = before;
                first.get_or_insert(self.value(depth)?);
            }
            self.take(',');
        }
        Some(first.unwrap_or(fields.into()))
    }

    /// The rest of one that a `quote` has opened.
    fn string(&mut self, quote: char) -> Option<String> {
        let mut text = String::new();
        let mut letters = self.rest.chars();
        loop {
            match letters.next()? {
                end if end == quote => break,
                '\\' => text.push(escaped(&mut letters)?),
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Some(text)
    }
}

/// The character that the next `letters` stand for, after a backslash.
fn escaped(letters: &mut std::str::Chars<'_>) -> Option<char> {
    let digits = match letters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        itself => return Some(itself).filter(char::is_ascii_punctuation),
    };
    let code = u32::from_str_radix(&String::from_iter(letters.take(digits)), 16).ok()?;
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_python_prints_is_read() {
        for (printed, value) in [
            (r#"['a\nb', "it's", 'caf\xe9 \'\\']"#, json!(["a\nb", "it's", "café '\\"])),
            ("['a'\n 'b']", json!(["a", "b"])),
            ("array(['a'], dtype=object)", json!(["a"])),
            ("[{'n': -1.5, 2: (None, True)}]", json!([{ "n": -1.5, "2": [null, true] }])),
            ("[Document(metadata={}, text='a')]", json!([{ "metadata": {}, "text": "a" }])),
        ] {
            assert_eq!(parse(printed), Some(value), "{printed}");
        }
    }

    #[test]
    fn prose_and_what_was_cut_are_no_values() {
        for text in
            ["[1] The pool opens.", "[sic]", "['a', 'b", "['a' ... 'z']", &"[".repeat(99_999)]
        {
            assert_eq!(parse(text), None);
        }
    }
}
