//! Where the faulty words of a claim stand in its sentence, which may have markup that a model did not read.

use std::ops::Range;

use sequitur_documents::grounding::words;

use super::{CheckedSentence, FaultyWords};

impl FaultyWords {
    /// Some `bytes` of a `text` that starts at the code point `offset`.
    pub(super) fn at(text: &str, offset: usize, bytes: Range<usize>) -> Self {
        let [start, end] = [bytes.start, bytes.end].map(|at| offset + text[..at].chars().count());
        Self { start, end, text: text[bytes].to_owned() }
    }
}

impl CheckedSentence {
    /// Some `bytes` of its text.
    pub(super) fn words_at(&self, bytes: Range<usize>) -> FaultyWords {
        FaultyWords::at(&self.text, self.start, bytes)
    }
}

/// The words of a `sentence` that are these `bytes` of its `reading`. If those were put in for a pronoun, or come from a
/// lead-in, it is the whole sentence.
pub fn of_reading(sentence: &CheckedSentence, reading: &str, bytes: Range<usize>) -> FaultyWords {
    let mut typed = Vec::from_iter(words(&sentence.text));
    let mut found = None::<Range<usize>>;
    // A reading differs most at its start.
    for word in Vec::from_iter(words(reading)).into_iter().rev() {
        let Some(place) = typed.iter().rposition(|other| other.key == word.key) else { continue };
        let own = typed[place].bytes.clone();
        typed.truncate(place);
        if bytes.contains(&word.bytes.start) {
            found = Some(own.start..found.map_or(own.end, |later| later.end));
        }
    }
    sentence.words_at(found.unwrap_or(0..sentence.text.len()))
}

#[cfg(test)]
mod tests {
    use super::super::Claim;
    use super::*;

    #[test]
    fn words_are_found_through_markup_and_behind_a_pronoun() {
        let answer =
            "🙂 Ada Byron was born in 1815. She wrote the **first long** novel [2] in the town.";
        let claim = Claim::all_in(answer).unwrap().remove(1);
        let reading = claim.hypothesis().unwrap();
        let marked = |words: &str| {
            let start = reading.find(words).unwrap();
            let found = of_reading(&claim.unjudged(), reading, start..start + words.len());
            assert_eq!(
                found.text,
                String::from_iter(answer.chars().take(found.end).skip(found.start))
            );
            found.text
        };
        assert_eq!(marked("the first long novel"), "the **first long** novel");
        assert_eq!(marked("Ada Byron"), claim.unjudged().text);
    }
}
