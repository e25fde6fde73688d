//! JSON, whose values say nothing without their keys.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::lines::lines;
use super::outline::Outline;
use super::prose::{self, Prose};
use super::sentences::sentences;
use super::{Kind, Statement};

/// The most bytes of an object or a list that is one statement.
const LONGEST_RECORD: usize = 240;
/// Values that lie deeper are read as text.
const DEEPEST: usize = 16;
/// The fields that say what an object is of.
const NAMES: [&str; 6] = ["name", "title", "nome", "titulo", "título", "id"];

/// Adds the statements of these `bytes` of the outline's text, if they are one value, or one on each line.
pub fn read(outline: &mut Outline<'_>, bytes: &Range<usize>) -> bool {
    let text = outline.text;
    let values = serde_json::Deserializer::from_str(&text[bytes.clone()]).into_iter::<&RawValue>();
    let is_record = |value: &&RawValue| value.get().starts_with(['{', '[']);
    let values: Option<Vec<_>> = values.map(|value| value.ok().filter(is_record)).collect();
    let values = values.unwrap_or_default();
    let mut json = Json { outline };
    values.iter().for_each(|value| json.add(value.get(), value.get(), "", None, 0));
    !values.is_empty()
}

/// The bytes of a `part` of `text`.
fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

struct Json<'outline, 'a> {
    outline: &'outline mut Outline<'a>,
}

impl<'a> Json<'_, 'a> {
    /// `quoted` is the value with any key before it, and `path` the keys that lead to it.
    fn add(
        &mut self,
        value: &'a str,
        quoted: &'a str,
        path: &str,
        context: Option<usize>,
        depth: usize,
    ) {
        let members = members(value).filter(|_| depth < DEEPEST);
        let is_flat = |members: &[(String, &str)]| {
            members.iter().all(|(_, value)| !value.starts_with(['{', '[']))
        };
        match members {
            Some(members) if value.len() <= LONGEST_RECORD && is_flat(&members) => {
                let fields = members.iter().map(|(key, value)| labelled(key, &spelt(value)));
                self.push(quoted, labelled(path, &Vec::from_iter(fields).join("; ")), context);
            }
            Some(members) => self.add_members(value, members, path, context, depth),
            None if value.len() <= LONGEST_RECORD => {
                self.push(quoted, labelled(path, &spelt(value)), context);
            }
            None => self.add_text(value, path, context),
        }
    }

    fn add_members(
        &mut self,
        whole: &'a str,
        members: Vec<(String, &'a str)>,
        path: &str,
        mut context: Option<usize>,
        depth: usize,
    ) {
        let mut end = 1;
        let mut is_named = false;
        for (key, value) in members {
            let bytes = place(whole, value);
            let quoted = whole[end..bytes.end].trim_start().trim_start_matches(',').trim_start();
            end = bytes.end;
            let first = self.outline.next_number();
            // The key of the object around it is enough to place a value, and a list's records explain themselves.
            let parent = path
                .rsplit(", ")
                .next()
                .filter(|_| !key.is_empty() || !value.starts_with('{'))
                .unwrap_or_default();
            let path = Vec::from_iter([parent, &key].into_iter().filter(|key| !key.is_empty()));
            self.add(value, quoted, &path.join(", "), context, depth + 1);
            let is_name = key.rsplit(' ').next().is_some_and(|word| NAMES.contains(&word));
            if is_name && !is_named && self.outline.next_number() > first {
                context = Some(first);
                is_named = key != "id";
            }
        }
    }

    /// A long string, by its sentences.
    fn add_text(&mut self, value: &'a str, path: &str, context: Option<usize>) {
        let mut prose = Prose::default();
        let mut rest = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value);
        while !rest.is_empty() {
            let length = match rest.as_bytes() {
                [
                    b'\\',
                    b'u',
                    b'd' | b'D',
                    b'8'..=b'9' | b'a'..=b'b' | b'A'..=b'B',
                    _,
                    _,
                    b'\\',
                    b'u',
                    ..,
                ] => 12,
                [b'\\', b'u', ..] => 6,
                [b'\\', ..] => 2,
                _ => rest.find('\\').unwrap_or(rest.len()),
            };
            let (part, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
            let text =
                if part.starts_with('\\') { spelt(&format!("\"{part}\"")) } else { part.into() };
            prose.push(&text, place(self.outline.text, part), false);
            rest = after;
        }
        let letters = prose.finish();
        for (number, sentence) in lines(&letters).into_iter().flat_map(sentences).enumerate() {
            let text = labelled(if number == 0 { path } else { "" }, &prose::text(sentence));
            self.outline.add(Statement::new(Kind::Fields, prose::bytes(sentence), text), context);
        }
    }

    fn push(&mut self, quoted: &str, text: String, context: Option<usize>) {
        let bytes = place(self.outline.text, quoted);
        self.outline.add(Statement::new(Kind::Fields, bytes, text), context);
    }
}

/// An object's values with their keys in words, or a list's with none, in the order written.
fn members(value: &str) -> Option<Vec<(String, &str)>> {
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value) {
        return Some(items.into_iter().map(|item| (String::new(), item.get())).collect());
    }
    let fields = serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok()?;
    let mut fields = Vec::from_iter(fields.iter().map(|(key, value)| (words(key), value.get())));
    fields.sort_by_key(|(_, value)| value.as_ptr());
    Some(fields)
}

/// `OutdoorSeating` and `outdoor_seating` are "outdoor seating".
fn words(key: &str) -> String {
    let letters = Vec::from_iter(key.chars().take(LONGEST_RECORD));
    let mut words = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let opens_word = letter.is_uppercase() && at > 0 && letters[at - 1].is_lowercase();
        words.extend(opens_word.then_some(' '));
        words.extend(if letter == '_' { ' ' } else { letter }.to_lowercase());
    }
    words
}

fn spelt(value: &str) -> String {
    match value {
        "true" => "yes".to_owned(),
        "false" => "no".to_owned(),
        "null" => "unknown".to_owned(),
        _ => serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()),
    }
}

fn labelled(name: &str, text: &str) -> String {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    if name.is_empty() { text } else { format!("{name}: {text}") }
}
