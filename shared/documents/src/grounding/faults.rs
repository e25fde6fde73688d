//! Which words of a claim its sources do not back.
//!
//! A fault begins with the first phrase at which the claim, read from its start, ceases to follow. It ends where leaving
//! phrases out makes the rest follow again. Both places are found by bisection, in about six readings of a short passage.

use std::ops::Range;

use sequitur_types::{Label, Pair, Result, Verdict};

use super::finding::probability;
use super::index::Index;
use super::matching::Matches;
use super::query::Query;
use super::sums::premise;
use super::terms::{Term, TermKind, words};
use super::vocabulary::Vocabulary;

/// The tokens of the passage.
const ROOM: usize = 200;
/// In a language whose stop words are not known, a word in lower case of at most so many letters is taken for one.
const SHORT: usize = 3;
/// A phrase of more words is cut.
const LONGEST_PHRASE: usize = 4;

impl Index {
    /// The bytes of the faulty words in the claim of a `query`, which the sources do not support.
    pub async fn faulty_words(
        &self,
        query: Query<'_>,
        vocabulary: &dyn Vocabulary,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Option<Range<usize>>> {
        let claim = query.claim;
        let words = Vec::from_iter(words(claim));
        let starts = phrase_starts(claim, &words);
        let phrases = starts.len();
        let matches = Matches::new(self, &query, vocabulary);
        let room = vocabulary.window().saturating_sub(vocabulary.count_tokens(&query.hypothesis()));
        let passage = premise(self, &matches.fullest(ROOM.min(room)), &matches.sums(&query));
        let byte =
            |phrase: usize| starts.get(phrase).map_or(claim.len(), |&at| words[at].bytes.start);
        let mut holds_without = async |gap: Range<usize>| {
            let rest = format!("{}{}", &claim[..byte(gap.start)], &claim[byte(gap.end)..]);
            let rest = format!(
                "{}.",
                rest.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '%')
            );
            let hypothesis = Query { claim: &rest, ..query }.hypothesis();
            let Ok(pair) = Pair::with_limit(&passage, hypothesis, usize::MAX) else {
                return Ok(false);
            };
            Ok(probability(&read(&pair).await?, &Label::Entailment) > 0.5)
        };

        let [mut first, mut beyond] = [0, phrases];
        while beyond - first > 1 {
            let middle = (first + beyond) / 2;
            *if holds_without(middle..phrases).await? { &mut first } else { &mut beyond } = middle;
        }
        let [mut within, mut end] = [first, phrases];
        while end - within > 1 {
            let middle = (within + end) / 2;
            *if holds_without(first..middle).await? { &mut end } else { &mut within } = middle;
        }
        let word = |phrase: usize| starts.get(phrase).copied().unwrap_or(words.len());
        let fault = without_given(&words[word(first)..word(end)], &passage);
        Ok(fault.first().zip(fault.last()).map(|(first, last)| first.bytes.start..last.bytes.end))
    }
}

fn is_slight(word: &Term<'_>) -> bool {
    word.kind == TermKind::Grammar
        || word.kind == TermKind::Word && word.word.chars().count() <= SHORT
}

/// The first of the `words` of each phrase. One begins after punctuation, and where slight words follow others.
fn phrase_starts(text: &str, words: &[Term<'_>]) -> Vec<usize> {
    let mut starts = Vec::from_iter(words.first().map(|_| 0));
    for (at, both) in words.windows(2).enumerate() {
        let gap = &text[both[0].bytes.end..both[1].bytes.start];
        let is_long = starts.last().is_some_and(|start| at + 1 - start >= LONGEST_PHRASE);
        let is_break = !is_slight(&both[0]) && (is_slight(&both[1]) || is_long);
        if gap.ends_with(' ') && (is_break || gap.contains([',', ';', ':', '—'])) {
            starts.push(at + 1);
        }
    }
    starts
}

/// Some `words`, less those at either end that a `passage` has too. If it has all but slight ones, the fault is in how they are joined.
fn without_given<'a>(words: &'a [Term<'a>], passage: &str) -> &'a [Term<'a>] {
    let given = Vec::from_iter(super::terms::words(passage));
    let is_new = |word: &Term<'_>| given.iter().all(|other| other.key != word.key);
    match words.iter().position(is_new).zip(words.iter().rposition(is_new)) {
        Some((first, last)) if !words[first..=last].iter().all(is_slight) => &words[first..=last],
        _ => words,
    }
}

#[cfg(test)]
mod tests {
    use super::super::untrained::Untrained;
    use super::*;

    /// With a reader that finds fault with any of the `wrong` words.
    fn marked<'a>(claim: &'a str, wrong: &[&str]) -> &'a str {
        let source = "The ferry leaves the pier at noon on weekdays, and takes bicycles.";
        let index = Index::new(&[source], &Untrained::FOR_CHECKS);
        let read = async |pair: &Pair| {
            let mut verdict = Verdict::abstained("");
            let holds =
                !wrong.iter().any(|it| pair.text(sequitur_types::Side::Hypothesis).contains(it));
            verdict.scores.insert(Label::Entailment, f64::from(holds));
            Ok(verdict)
        };
        let found = index.faulty_words(Query::new(claim), &Untrained::FOR_CHECKS, read);
        &claim[pollster::block_on(found).unwrap().unwrap()]
    }

    #[test]
    fn a_fault_is_found_wherever_it_stands() {
        assert_eq!(marked("The barge leaves the pier at noon.", &["barge"]), "barge");
        assert_eq!(
            marked("The ferry leaves at dusk on weekdays, with bicycles.", &["dusk"]),
            "dusk"
        );
        assert_eq!(
            marked("The ferry leaves at noon, and serves hot meals.", &["serves", "meals"]),
            "serves hot meals"
        );
        assert_eq!(marked("The pier leaves the ferry.", &["the ferry"]), "the ferry");
        assert_eq!(marked("Yes.", &["Yes"]), "Yes");
    }
}
