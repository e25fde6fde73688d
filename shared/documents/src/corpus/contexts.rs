//! The sources that a log has for one answer, however a cell holds them.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::columns::simplified;
use super::python;

/// The fields in which retrievers put a passage, and its name. The most telling name comes first.
const TEXTS: [&str; 9] = [
    "pagecontent", "text", "content", "context", "chunk", "passage", "document", "body", "snippet",
];
const NAMES: [&str; 11] = [
    "source", "filename", "file", "path", "url", "uri", "title", "name", "docid", "documentid",
    "id",
];
const TITLE: &str = "title";
/// The fields that are about a passage, and add nothing to it.
const BOOKKEEPING: [&str; 20] = [
    "score", "relevancescore", "rank", "distance", "similarity", "relevance", "index", "idx",
    "chunkid", "chunkindex", "nodeid", "fileid", "page", "pagenumber", "type", "meta", "metadata",
    "embedding", "annotations", "cachecontrol",
];
/// The fields under which a search gives its passages.
const LISTS: [&str; 7] =
    ["results", "documents", "docs", "chunks", "passages", "contexts", "content"];

/// One source of an answer.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Context {
    /// What the log calls it.
    pub name: Option<String>,
    /// All that it says.
    pub text: String,
}

impl Context {
    /// Those of a `cell`, in order. One that is blank keeps its place, since an answer may cite the next by number.
    pub(super) fn all_in(cell: &Value) -> Vec<Self> {
        match &*structured(cell) {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().flat_map(Self::of_item).collect(),
            Value::Object(fields) => Self::of_object(fields),
            _ => Self::of_item(cell),
        }
    }

    fn of_item(item: &Value) -> Vec<Self> {
        let text = match item {
            Value::Null => "".into(),
            Value::String(text) => return vec![Self::of_text(text)],
            Value::Object(fields) => return Self::of_object(fields),
            // A passage with its score, or with its title, or in sentences.
            Value::Array(parts) => {
                let parts = parts.iter().filter(|it| !it.is_f64()).flat_map(Self::of_item);
                let joined =
                    |one: Self, next: Self| Self { text: one.text + "\n" + &next.text, ..one };
                return Vec::from_iter(parts.reduce(joined));
            }
            other => other.to_string(),
        };
        vec![Self { name: None, text }]
    }

    /// deepeval writes a passage's source before it.
    fn of_text(text: &str) -> Self {
        let marked = text.strip_prefix("deepeval_source=");
        match marked.and_then(|rest| rest.split_once(",deepeval_context=")) {
            Some((name, text)) => Self { name: Some(name.to_owned()), text: text.to_owned() },
            None => Self { name: None, text: text.to_owned() },
        }
    }

    /// An object that has more to say than a passage and its title is read whole, as JSON.
    fn of_object(fields: &Map<String, Value>) -> Vec<Self> {
        let is_telling = |(key, value): &(&String, &Value)| {
            let key = simplified(key);
            !value.is_null() && !NAMES.contains(&&*key) && !BOOKKEEPING.contains(&&*key)
        };
        let metadata = fields.get("metadata").or(fields.get("meta")).and_then(Value::as_object);
        let find = |name: &str| field(fields, name).or_else(|| field(metadata?, name));
        let text = match Vec::from_iter(fields.iter().filter(is_telling))[..] {
            [(key, list @ Value::Array(_))] if LISTS.contains(&&*simplified(key)) => {
                return Self::all_in(list);
            }
            [(key, Value::String(text))] if TEXTS.contains(&&*simplified(key)) => {
                match find(TITLE).or_else(|| field(fields, "name")) {
                    Some(title) if !text.contains(&title) => format!("# {title}\n\n{text}"),
                    _ => text.clone(),
                }
            }
            _ => {
                let mut shown = fields.clone();
                shown.shift_remove("embedding");
                Value::Object(shown).to_string()
            }
        };
        vec![Self { name: NAMES.into_iter().find_map(find), text }]
    }
}

/// The text or the number under a simplified `name`.
fn field(fields: &Map<String, Value>, name: &str) -> Option<String> {
    match fields.iter().find(|(key, _)| simplified(key) == name)?.1 {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The list or the object that a `cell` spells out in JSON or as Python prints it, or else the cell.
pub fn structured(cell: &Value) -> Cow<'_, Value> {
    let text = cell
        .as_str()
        .map(str::trim)
        .filter(|it| it.starts_with(['[', '{']) || it.starts_with("array("));
    let value =
        text.and_then(|text| serde_json::from_str(text).ok().or_else(|| python::parse(text)));
    value.map_or(Cow::Borrowed(cell), Cow::Owned)
}

/// The passages of a `text` that deepeval has joined with bars. Those of a table have spaces beside them, begin its lines, or are as many in each line.
pub fn split_at_bars(text: &str) -> Vec<&str> {
    let mut bars = text.lines().map(|line| line.matches('|').count());
    if text.contains('\n') && bars.next().is_some_and(|first| bars.all(|count| count == first)) {
        return vec![text];
    }
    let mut passages = Vec::new();
    let mut start = 0;
    let mut is_table = false;
    let mut before = '\n';
    for (at, letter) in text.char_indices() {
        is_table = letter != '\n' && (is_table || before == '\n' && letter == '|');
        let is_spaced = || before == ' ' || text[at + 1..].starts_with(' ');
        if letter == '|' && !is_table && !is_spaced() {
            passages.push(&text[start..at]);
            start = at + 1;
        }
        before = letter;
    }
    passages.push(&text[start..]);
    passages
}
