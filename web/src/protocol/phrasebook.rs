//! The library's messages in the page's words.
//!
//! The library's notes and errors are English sentences, which programs and stored files rely on.
//! A phrasebook knows each by its pattern, so the workers carry no translations, and an error is
//! treated like a note.

use std::collections::BTreeMap;

use serde::Deserialize;

/// Parts of parts of a message are reworded no deeper than this.
const DEEPEST: usize = 8;

/// Patterns, each with its rewording. In a pattern `{name}` stands for any text. The rewording
/// takes that over with `{name}`, or has it reworded in turn with `{+name}`.
#[derive(Default, Deserialize)]
pub struct Phrasebook(BTreeMap<String, String>);

impl Phrasebook {
    /// A message that no pattern fits comes back as it is.
    pub fn reword(&self, message: &str) -> String {
        self.reword_within(message, DEEPEST)
    }

    fn reword_within(&self, message: &str, depth: usize) -> String {
        let Some((rewording, parts)) = self.closest(message).filter(|_| depth > 0) else {
            return message.to_owned();
        };
        let (literals, holes) = split(rewording);
        let filled = holes.into_iter().map(|hole| match hole.strip_prefix('+') {
            Some(name) => self.reword_within(parts.get(name).unwrap_or(&""), depth - 1),
            None => (*parts.get(hole).unwrap_or(&"")).to_owned(),
        });
        let filled = filled.chain([String::new()]);
        literals.into_iter().zip(filled).map(|(literal, part)| [literal, &part].concat()).collect()
    }

    /// Of the patterns that fit, the one that leaves least to its holes.
    fn closest<'a>(&'a self, message: &'a str) -> Option<(&'a str, Parts<'a>)> {
        let fitting = (self.0.iter())
            .filter_map(|(pattern, rewording)| Some((rewording.as_str(), fit(pattern, message)?)));
        fitting.min_by_key(|(_, parts)| parts.values().map(|part| part.len()).sum::<usize>())
    }
}

/// What a message has in each hole of a pattern.
type Parts<'a> = BTreeMap<&'a str, &'a str>;

fn fit<'a>(pattern: &'a str, message: &'a str) -> Option<Parts<'a>> {
    let (literals, holes) = split(pattern);
    let mut rest = message.strip_prefix(literals[0])?;
    let mut parts = Parts::new();
    for (index, hole) in holes.iter().enumerate() {
        let literal = literals[index + 1];
        let part;
        (part, rest) = match index + 1 == holes.len() {
            true => (rest.strip_suffix(literal)?, ""),
            false => rest.split_once(literal)?,
        };
        parts.insert(hole, part);
    }
    rest.is_empty().then_some(parts)
}

/// The texts around the holes, and the holes' names. Other braces are text.
fn split(template: &str) -> (Vec<&str>, Vec<&str>) {
    let mut literals = Vec::new();
    let mut holes = Vec::new();
    let mut start = 0;
    for (at, _) in template.match_indices('{') {
        let name = template[at + 1..].split('}').next().unwrap_or_default();
        if !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || it == '+') {
            literals.push(&template[start..at]);
            holes.push(name);
            start = template.len().min(at + name.len() + 2);
        }
    }
    literals.push(&template[start..]);
    (literals, holes)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
