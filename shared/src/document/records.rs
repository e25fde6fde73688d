//! JSON and delimited tables, whose values say nothing without their names.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::prose::{self, Prose};
use super::{Kind, Statement};

/// The most bytes of an object or a list that is one statement.
const LONGEST_RECORD: usize = 240;
/// Values that lie deeper are read as text.
const DEEPEST: usize = 16;
/// The fields that say what an object is of.
const NAMES: [&str; 6] = ["name", "title", "nome", "titulo", "título", "id"];

/// Adds the statements of `text`, which starts at the byte `offset`, if all of it is records.
pub fn read(text: &str, offset: usize, statements: &mut Vec<Statement>) -> bool {
    let mut json = Json { text, offset, statements };
    json.read() || delimited(text, offset).map(|rows| statements.extend(rows)).is_some()
}

/// "Plan: Pro; Seats: 5"
pub fn row(header: &[String], cells: &[String]) -> String {
    let filled = header.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
    let field = |(name, cell): (&String, &String)| match name.is_empty() {
        true => cell.clone(),
        false => format!("{name}: {cell}"),
    };
    Vec::from_iter(filled.map(field)).join("; ")
}

/// A header of short names, over rows that all have its width.
fn delimited(text: &str, offset: usize) -> Option<Vec<Statement>> {
    let first = text.trim_start().lines().next()?;
    // Prose has a space after its commas.
    let separator = ['\t', ';', ','].into_iter().find(|&mark| {
        first.contains(mark) && (mark == '\t' || !first.contains(&format!("{mark} ")))
    })?;
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).trim(csv::Trim::All);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut header = Vec::<String>::new();
    let mut rows = Vec::new();
    let mut start = 0;
    while reader.read_record(&mut record).ok()? {
        let end = reader.position().byte() as usize;
        let bytes = place(text, text.get(start..end)?.trim(), offset);
        let cells = Vec::from_iter(record.iter().map(str::to_owned));
        if header.is_empty() {
            let is_name = |name: &String| {
                name.split(' ').count() <= 4
                    && !name.ends_with('.')
                    && !name.starts_with(char::is_numeric)
            };
            header = Some(cells)
                .filter(|names| names.iter().all(is_name) && !names[1..].concat().is_empty())?;
            rows.push(Statement::new(Kind::Heading, bytes, header.join(", ")));
        } else {
            rows.push(Statement::new(Kind::Record, bytes, row(&header, &cells)));
        }
        start = end;
    }
    (rows.len() > 1).then_some(rows)
}

/// The bytes of a `part` of `text`, which starts at `offset`.
fn place(text: &str, part: &str, offset: usize) -> Range<usize> {
    let start = offset + part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

struct Json<'a> {
    text: &'a str,
    offset: usize,
    statements: &'a mut Vec<Statement>,
}

impl<'a> Json<'a> {
    /// One value, or one on each line.
    fn read(&mut self) -> bool {
        let values = serde_json::Deserializer::from_str(self.text).into_iter::<&RawValue>();
        let is_record = |value: &&RawValue| value.get().starts_with(['{', '[']);
        let values: Option<Vec<_>> = values.map(|value| value.ok().filter(is_record)).collect();
        let values = values.unwrap_or_default();
        values.iter().for_each(|value| self.add(value.get(), value.get(), "", None, 0));
        !values.is_empty()
    }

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
            let bytes = place(whole, value, 0);
            let quoted = whole[end..bytes.end].trim_start().trim_start_matches(',').trim_start();
            end = bytes.end;
            let first = self.statements.len();
            // The key of the object around it is enough to place a value, and a list's records explain themselves.
            let parent = path
                .rsplit(", ")
                .next()
                .filter(|_| !key.is_empty() || !value.starts_with('{'))
                .unwrap_or_default();
            let path = Vec::from_iter([parent, &key].into_iter().filter(|key| !key.is_empty()));
            self.add(value, quoted, &path.join(", "), context, depth + 1);
            let is_name = key.rsplit(' ').next().is_some_and(|word| NAMES.contains(&word));
            if is_name && !is_named && self.statements.len() > first {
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
            prose.push(&text, place(self.text, part, self.offset), false);
            rest = after;
        }
        let letters = prose.finish();
        let sentences = prose::lines(&letters).into_iter().flat_map(prose::sentences);
        for (number, sentence) in sentences.enumerate() {
            let text = labelled(if number == 0 { path } else { "" }, &prose::text(sentence));
            let bytes = sentence[0].bytes.start..sentence[sentence.len() - 1].bytes.end;
            self.statements
                .push(Statement { context, ..Statement::new(Kind::Record, bytes, text) });
        }
    }

    fn push(&mut self, quoted: &str, text: String, context: Option<usize>) {
        let bytes = place(self.text, quoted, self.offset);
        self.statements.push(Statement { context, ..Statement::new(Kind::Record, bytes, text) });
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
