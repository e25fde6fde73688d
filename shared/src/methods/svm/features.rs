//! The eighteen features of a pair: ten lexical, and eight of WordNet.

use std::collections::BTreeSet;

use sequitur_language::lexicon::{Relatedness, Taxonomy, is_portuguese_stop_word};
use sequitur_types::{Pair, Side};

use super::lexical::{
    common_subsequence, entity_overlap, jaccard, length_difference, numeric, rouge_l, rouge_n,
    soft_tf_idf, translation_error_rate,
};
use super::views::Views;

/// Every word is compared with every other, and so is every character.
pub const MOST_WORDS: usize = 200;
const MOST_BYTES: usize = 50 * MOST_WORDS;

/// Something measured of a pair.
pub struct Feature {
    /// Its key in `parameters.json`.
    pub name: &'static str,
    pub(super) description: &'static str,
    measure: Measure,
}

enum Measure {
    Lexical(fn(&Texts<'_>) -> f64),
    /// Of two senses. The feature is its mean over all pairs of words, in their closest senses.
    WordNet(fn(&Relatedness) -> f64),
}

struct Texts<'a> {
    original: [&'a [String]; 2],
    lower: [&'a [String]; 2],
    phonetic: [&'a [String]; 2],
}

const fn lexical(
    name: &'static str,
    description: &'static str,
    measure: fn(&Texts<'_>) -> f64,
) -> Feature {
    Feature { name, description, measure: Measure::Lexical(measure) }
}

const fn wordnet(
    name: &'static str,
    description: &'static str,
    measure: fn(&Relatedness) -> f64,
) -> Feature {
    Feature { name, description, measure: Measure::WordNet(measure) }
}

/// In the order of [`features`].
pub const FEATURES: [Feature; 18] = [
    lexical("soft-tf-idf", "Soft TF-IDF", |t| soft_tf_idf(t.original)),
    lexical("jaccard-sounds", "Shared sounds", |t| jaccard(t.phonetic)),
    lexical("jaccard", "Shared words", |t| jaccard(t.lower)),
    lexical("length", "Difference in length", |t| length_difference(t.phonetic)),
    lexical("subsequence", "Longest common subsequence", |t| common_subsequence(t.lower)),
    lexical("numeric", "Agreement of numbers", |t| numeric(t.original)),
    lexical("entities", "Shared names", |t| entity_overlap(t.original, t.phonetic)),
    lexical("rouge-n", "ROUGE-2", |t| rouge_n(t.original)),
    lexical("rouge-l", "ROUGE-L", |t| rouge_l(t.lower)),
    lexical("ter", "Translation error rate", |t| translation_error_rate(t.lower)),
    wordnet("hirst-st-onge", "WordNet, by Hirst and St-Onge", |r| r.hirst_st_onge),
    wordnet("lesk", "WordNet, by Lesk", |r| r.lesk),
    wordnet("leacock-chodorow", "WordNet, by Leacock and Chodorow", |r| r.leacock_chodorow),
    wordnet("wu-palmer", "WordNet, by Wu and Palmer", |r| r.wu_palmer),
    // It is infinite for a synset with itself.
    wordnet("jiang-conrath", "WordNet, by Jiang and Conrath", |r| r.jiang_conrath.min(1.0)),
    wordnet("lin", "WordNet, by Lin", |r| r.lin),
    wordnet("resnik", "WordNet, by Resnik", |r| r.resnik),
    wordnet("path", "WordNet, by the path's length", |r| r.path),
];

impl Feature {
    /// Whether it needs no WordNet.
    pub fn is_lexical(&self) -> bool {
        matches!(self.measure, Measure::Lexical(_))
    }
}

/// The value of every feature, unless a text is too long.
pub fn features(pair: &Pair, taxonomy: &Taxonomy) -> Option<Vec<f64>> {
    let texts = Side::BOTH.map(|side| pair.text(side));
    let views = texts.iter().all(|text| text.len() <= MOST_BYTES).then(|| texts.map(Views::of))?;
    if views.iter().any(|views| views.original.len() > MOST_WORDS) {
        return None;
    }
    let view = |of: fn(&Views) -> &[String]| views.each_ref().map(of);
    let texts = Texts {
        original: view(|views| &views.original),
        lower: view(|views| &views.lower),
        phonetic: view(|views| &views.phonetic),
    };
    let compared = compare_words(texts.lower, taxonomy);
    let value = |feature: &Feature| match feature.measure {
        Measure::Lexical(measure) => measure(&texts),
        Measure::WordNet(measure) => {
            let closest =
                compared.iter().map(|senses| senses.iter().map(measure).fold(0.0, f64::max));
            closest.fold(0.0, |sum, one| sum + one) / compared.len().max(1) as f64
        }
    };
    Some(FEATURES.iter().map(value).collect())
}

/// For each content word of one text with each of the other, the relatedness of their senses.
fn compare_words(words: [&[String]; 2], taxonomy: &Taxonomy) -> Vec<Vec<Relatedness>> {
    let [premise, hypothesis] = words.map(|words| {
        let content =
            BTreeSet::from_iter(words.iter().filter(|word| !is_portuguese_stop_word(word)));
        Vec::from_iter(content.into_iter().map(|word| taxonomy.senses(word)))
    });
    let compare =
        |(ours, theirs)| every_pair(ours, theirs).map(|(a, b)| taxonomy.compare(a, b)).collect();
    every_pair(&premise, &hypothesis).map(|(a, b)| compare((a, b))).collect()
}

fn every_pair<'a, T>(first: &'a [T], second: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    first.iter().flat_map(move |a| second.iter().map(move |b| (a, b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(premise: &str, hypothesis: &str) -> Option<Vec<f64>> {
        features(&Pair::new(premise, hypothesis).unwrap(), &Taxonomy::small())
    }

    #[test]
    fn a_wordnet_feature_is_the_mean_over_pairs_of_content_words() {
        // A poodle is two links from an animal, a dog one, and the third word is unknown.
        let path = *of("O poodle e os cachorros latem.", "Um animal.").unwrap().last().unwrap();
        assert!((path - (1.0 / 3.0 + 1.0 / 2.0 + 0.0) / 3.0).abs() < 1e-12, "{path}");
    }

    #[test]
    fn any_text_has_finite_features_or_is_too_long() {
        for text in ["…", "🦊", "1", "de", &"a ".repeat(MOST_WORDS)] {
            for values in [of(text, text), of(text, "cachorro"), of("cachorro", text)] {
                assert!(values.unwrap().iter().all(|value| value.is_finite()), "{text}");
            }
        }
        assert_eq!(of(&"a ".repeat(MOST_WORDS + 1), "a"), None);
    }
}
