//! Which part of the sources a sentence cites.

use std::ops::Range;

use sequitur_documents::document::citations::{Reference, file_in, labels};
use sequitur_documents::grounding::Index;

use super::{Claim, Source, Sources};

/// The bytes of a source within which the number of its first part stands, if it numbers them.
const OPENING: usize = 4000;

/// The sources as an answer may cite them: by the numbers that they give their own parts, or else by their order.
pub(super) struct Numbering {
    parts: Vec<Part>,
    /// Whether a source numbers its own parts.
    pub is_labelled: bool,
    /// A number up to this cites nothing that can be told apart. A lone source may be several passages, pasted together.
    unmarked: usize,
}

struct Part {
    number: usize,
    /// That of its source.
    name: String,
    entries: Range<usize>,
}

/// What a sentence cites.
#[derive(Default)]
pub(super) struct Cited {
    /// In order, each once.
    pub numbers: Vec<usize>,
    /// The entries of each, if it cites any and all exist.
    pub scope: Option<Vec<Range<usize>>>,
    /// The marks that name a file, as in "[manual.md]".
    named: Vec<String>,
}

impl Cited {
    /// A `reading` without the names of the files that it cites, which are no part of its claim.
    pub(super) fn without_names(&self, reading: &str) -> String {
        self.named
            .iter()
            .fold(reading.to_owned(), |text, mark| text.replace(&format!(" {mark}"), ""))
    }
}

impl Numbering {
    pub(super) fn new(Sources { texts, is_unordered, .. }: &Sources, index: &Index) -> Self {
        let mut parts = Vec::new();
        let mut is_labelled = false;
        for (at, Source { name, text }) in texts.iter().enumerate() {
            let opening = &text[..text.floor_char_boundary(OPENING)];
            let may_have_labels = !is_unordered && !labels(opening).is_empty();
            let mut starts = if may_have_labels { labels(text) } else { Vec::new() };
            // Numbers that begin further down than under a title are a list of references.
            if starts.first().is_some_and(|&(_, start)| index.entries_in(at, 0..start).len() <= 1) {
                is_labelled = true;
            } else {
                starts = vec![(at + 1, 0)];
            }
            let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([usize::MAX]);
            parts.extend(starts.iter().zip(ends).map(|(&(number, start), end)| Part {
                number,
                name: name.clone(),
                entries: index.entries_in(at, start..end),
            }));
        }
        let unmarked = match &texts[..] {
            _ if *is_unordered => usize::MAX,
            [only] if !is_labelled => only.text.lines().filter(|it| !it.trim().is_empty()).count(),
            _ => 0,
        };
        Self { parts, is_labelled, unmarked }
    }

    /// Only what can be told apart from the rest of the sources.
    pub(super) fn cited_by(&self, claim: &Claim) -> Cited {
        let mut cited = Cited::default();
        let exists = |number: &usize| self.parts.iter().any(|part| part.number == *number);
        for Reference { numbers, is_mark, .. } in &claim.references {
            let counts = |it: &&usize| {
                **it > self.unmarked && (*is_mark || self.parts.len() > 1 && exists(it))
            };
            cited.numbers.extend(numbers.iter().filter(counts));
        }
        for mark in brackets(claim.hypothesis().unwrap_or_default()) {
            let inside = file_in(&mark[1..mark.len() - 1]);
            let mut named = self.parts.iter().filter(|part| part.is_called(inside)).peekable();
            cited.named.extend(named.peek().map(|_| mark.to_owned()));
            cited.numbers.extend(named.map(|part| part.number));
        }
        cited.numbers.sort_unstable();
        cited.numbers.dedup();
        let parts = self.parts.iter().filter(|part| cited.numbers.contains(&part.number));
        cited.scope = (!cited.numbers.is_empty() && cited.numbers.iter().all(exists))
            .then(|| parts.map(|part| part.entries.clone()).collect());
        cited
    }

    /// The numbers of the parts that have these `entries`, and the names of their sources.
    pub(super) fn of(&self, entries: &[usize]) -> (Vec<usize>, Vec<String>) {
        let has = |part: &&Part| entries.iter().any(|entry| part.entries.contains(entry));
        let (numbers, mut names): (Vec<_>, Vec<_>) =
            self.parts.iter().filter(has).map(|part| (part.number, part.name.clone())).unzip();
        names.dedup();
        (numbers, names)
    }
}

impl Part {
    /// Whether its source is a file of this `name`, with or without its folder.
    fn is_called(&self, name: &str) -> bool {
        // Passages of one file are told apart by their places, as in "manual.pdf (2)".
        let path = self
            .name
            .rsplit_once(" (")
            .filter(|_| self.name.ends_with(')'))
            .map_or(&*self.name, |it| it.0);
        let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
        file.contains('.') && [file, path].iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Each stretch of a `text` in round or square brackets, with those.
fn brackets(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['[', '('])
        .filter_map(|(start, _)| Some(&text[start..=start + text[start..].find([']', ')'])?]))
}
