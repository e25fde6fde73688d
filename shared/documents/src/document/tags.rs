//! The tags and the character references of HTML.
//!
//! A full tokenizer has its own table of references, which would add a twentieth to the download of the page's engine.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use pulldown_cmark::{Event, Parser};

/// Within these, nothing is a tag.
const RAW: [&str; 2] = ["script", "style"];

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?s)<!--.*?(?:-->|$)|<[!?][^<>]*>|</?[a-zA-Z](?:= *"[^"]*"|= *'[^']*'|[^<>])*>"#;
    Regex::new(pattern).expect("the pattern is valid")
});

static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([^\s=/>]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?"#).expect("the pattern is valid")
});

pub struct Tag<'a> {
    pub bytes: Range<usize>,
    pub typed: &'a str,
    /// In lower case. A comment or a declaration has none.
    pub name: String,
}

impl Tag<'_> {
    pub fn is_end(&self) -> bool {
        self.typed.starts_with("</")
    }

    pub fn closes_itself(&self) -> bool {
        self.typed.ends_with("/>")
    }

    /// Its value in lower case, which is empty if it is only named.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut all = ATTRIBUTE.captures_iter(&self.typed[1 + self.name.len()..]).flatten();
        let found = all.find(|attribute| attribute[1].eq_ignore_ascii_case(name))?;
        Some(
            found
                .get(2)
                .map_or("", |value| value.as_str())
                .trim_matches(['"', '\''])
                .to_lowercase(),
        )
    }
}

/// Those in some `bytes` of a text.
pub fn tags(text: &str, bytes: Range<usize>) -> impl Iterator<Item = Tag<'_>> {
    let text = &text[..bytes.end];
    let mut next = bytes.start;
    std::iter::from_fn(move || {
        let found = TAG.find_from_pos(text, next).ok()??;
        let tag =
            Tag { bytes: found.range(), typed: found.as_str(), name: name_in(found.as_str()) };
        next = found.end();
        if RAW.contains(&&*tag.name) && !tag.is_end() && !tag.closes_itself() {
            let mut ends = text[next..].match_indices("</").map(|(at, _)| next + at);
            next = ends.find(|&at| name_in(&text[at..]) == tag.name).unwrap_or(text.len());
        }
        Some(tag)
    })
}

/// That of the tag with which a text begins.
pub fn name_in(text: &str) -> String {
    let name = text.strip_prefix("</").unwrap_or(&text[1..]).chars();
    name.take_while(|it| it.is_ascii_alphanumeric() || "-:".contains(*it))
        .map(|it| it.to_ascii_lowercase())
        .collect()
}

/// What `&eacute;` or `&#233;` stands for. Markdown has the same references.
pub fn reference(typed: &str) -> String {
    let text = |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
    Parser::new(typed).filter_map(text).collect()
}
