//! The lexical measures of Fialho and others (2016). Each takes the premise's words, then the
//! hypothesis's.

use std::collections::{BTreeMap, BTreeSet};

use rapidfuzz::distance::{jaro_winkler, lcs_seq, levenshtein};

type Words<'a> = [&'a [String]; 2];

/// The cosine of two TF-IDF vectors in which words also match if their Jaro-Winkler similarity is
/// 0.9 or more. The documents are the two texts, so a word in both weighs less.
pub fn soft_tf_idf(words: Words<'_>) -> f64 {
    let counts = words.map(counted);
    let [premise, hypothesis] = [0, 1].map(|side| {
        let weight = |word, count: usize| {
            let documents = 1.0 + f64::from(counts[1 - side].contains_key(word));
            (count as f64).ln_1p() * (2.0 / documents).ln_1p()
        };
        let weights =
            Vec::from_iter(counts[side].iter().map(|(word, &n)| (*word, weight(word, n))));
        let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
        Vec::from_iter(weights.into_iter().map(|(word, weight)| (word, weight / length)))
    });
    let matched = hypothesis.iter().filter_map(|(word, weight)| {
        let likeness = |other: &str| jaro_winkler::similarity(word.chars(), other.chars());
        let others = premise.iter().map(|(other, weight)| (likeness(other), weight));
        let (likeness, other_weight) = others.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (likeness >= 0.9).then_some(likeness * weight * other_weight)
    });
    matched.fold(0.0, |sum, term| sum + term)
}

/// Two empty sets are alike.
pub fn jaccard<'a>(words: [impl IntoIterator<Item = &'a String>; 2]) -> f64 {
    let [a, b] = words.map(BTreeSet::from_iter);
    share(a.intersection(&b).count(), a.union(&b).count()).unwrap_or(1.0)
}

/// In characters.
pub fn length_difference(words: Words<'_>) -> f64 {
    let [a, b] = words.map(|words| words.join(" ").chars().count());
    a.abs_diff(b) as f64
}

/// In characters, as a share of the longer text.
pub fn common_subsequence(words: Words<'_>) -> f64 {
    let [a, b] = words.map(|words| words.join(" "));
    lcs_seq::normalized_similarity(a.chars(), b.chars())
}

/// The Jaccard similarity of the numbers, times that of the words next to them.
pub fn numeric(words: Words<'_>) -> f64 {
    let is_number = |word: &String| word.contains(|c: char| c.is_ascii_digit());
    let neighbours = words.map(|words| {
        let beside = words.windows(2).flat_map(|two| [[&two[0], &two[1]], [&two[1], &two[0]]]);
        beside.filter(move |[one, _]| is_number(one)).map(|[_, other]| other)
    });
    jaccard(words.map(|words| words.iter().filter(move |word| is_number(word))))
        * jaccard(neighbours)
}

/// The Jaccard similarity of the `forms` of the words that have a capital letter.
pub fn entity_overlap(original: Words<'_>, forms: Words<'_>) -> f64 {
    jaccard([0, 1].map(|side| {
        let names = original[side].iter().zip(forms[side]);
        names.filter(|(word, _)| word.contains(char::is_uppercase)).map(|(_, form)| form)
    }))
}

/// The share of the hypothesis's bigrams that the premise has.
pub fn rouge_n(words: Words<'_>) -> f64 {
    let [premise, hypothesis] = words.map(|words| counted(words.windows(2)));
    let found =
        hypothesis.iter().map(|(two, &count)| count.min(premise.get(two).copied().unwrap_or(0)));
    share(found.sum(), hypothesis.values().sum()).unwrap_or(0.0)
}

/// The share of the hypothesis's words that the premise has in the same order.
pub fn rouge_l(words: Words<'_>) -> f64 {
    let [premise, hypothesis] = numbered(words);
    let length = hypothesis.len();
    share(lcs_seq::similarity(premise, hypothesis), length).unwrap_or(0.0)
}

/// The edits that turn the hypothesis into the premise, for each word of the premise. To move a
/// phrase to where the premise has it is one edit (Snover and others 2006).
pub fn translation_error_rate(words: Words<'_>) -> f64 {
    let [premise, mut hypothesis] = numbered(words);
    let scorer = levenshtein::BatchComparator::new(premise.iter().copied());
    let distance = |words: &[u32]| scorer.distance(words.iter().copied());
    let mut moves = 0;
    let mut edits = distance(&hypothesis);
    while let Some(moved) = shifts(&hypothesis, &premise).min_by_key(|moved| distance(moved))
        && distance(&moved) + 1 < edits
    {
        moves += 1;
        edits = distance(&moved);
        hypothesis = moved;
    }
    (moves + edits) as f64 / premise.len().max(1) as f64
}

/// `words` with a phrase moved to its place in the `reference`. Their number is bounded, as in the
/// metric's own program.
fn shifts(words: &[u32], reference: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    const LONGEST_PHRASE: usize = 10;
    const MOST_SHIFTS: usize = 1000;
    let places = (0..words.len()).flat_map(|from| (0..reference.len()).map(move |to| (from, to)));
    let phrases = places.filter(|(from, to)| from != to).flat_map(|(from, to)| {
        let same = words[from..].iter().zip(&reference[to..]).take_while(|(a, b)| a == b);
        (1..=same.take(LONGEST_PHRASE).count()).map(move |length| (from, to, length))
    });
    phrases.take(MOST_SHIFTS).map(|(from, to, length)| {
        let rest = [&words[..from], &words[from + length..]].concat();
        let (before, after) = rest.split_at(to.min(rest.len()));
        [before, &words[from..][..length], after].concat()
    })
}

fn counted<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The same word gets the same number.
fn numbered(words: Words<'_>) -> [Vec<u32>; 2] {
    let numbers = BTreeMap::from_iter(words.into_iter().flatten().zip(0..));
    words.map(|words| words.iter().map(|word| numbers[word]).collect())
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(measure: fn(Words<'_>) -> f64, premise: &str, hypothesis: &str) -> f64 {
        let [a, b] = [premise, hypothesis]
            .map(|text| Vec::from_iter(text.split_whitespace().map(String::from)));
        (measure([&a, &b]) * 1e6).round() / 1e6
    }

    #[test]
    fn soft_tf_idf_matches_a_near_spelling() {
        assert_eq!(of(soft_tf_idf, "um dois", "dois um"), 1.0);
        // Winkler's own example, whose similarity is 0.961.
        assert_eq!(of(soft_tf_idf, "martha", "marhta"), 0.961111);
        assert_eq!(of(soft_tf_idf, "martha", "maria"), 0.0);
    }

    #[test]
    fn overlaps_follow_their_definitions() {
        assert_eq!(of(|words| jaccard(words), "a b c c", "b c d"), 0.5);
        assert_eq!(of(length_difference, "até", "até já"), 3.0);
        assert_eq!(of(common_subsequence, "abcde", "ace"), 0.6);
        assert_eq!(of(rouge_n, "a b c d", "a b x c d"), 0.5);
        assert_eq!(of(rouge_l, "a b c d", "d a c x"), 0.5);
        assert_eq!(of(|words| entity_overlap(words, words), "Ana viu Rui", "Ana viu rui"), 0.5);
    }

    #[test]
    fn numbers_must_agree_and_so_must_their_neighbours() {
        assert_eq!(of(numeric, "tem 53 anos", "tem 35 anos"), 0.0);
        assert_eq!(of(numeric, "tem 53 anos", "53 anos"), 0.5);
        assert_eq!(of(numeric, "sem nada", "nada"), 1.0);
    }

    #[test]
    fn a_moved_phrase_is_one_edit() {
        assert_eq!(of(translation_error_rate, "a b c d e", "d e a b c"), 0.2);
        assert_eq!(of(translation_error_rate, "a b c d e", "d e a b x"), 0.4);
        assert_eq!(of(translation_error_rate, "a b c d", "a d"), 0.5);
    }
}
