//! The choices that are worth putting to the model, where there are many.

use std::collections::{HashMap, HashSet};

use sequitur_documents::grounding::{Likeness, TermKind, Vocabulary, words};

use super::Choice;

/// How much of a text is looked at. The model reads no more.
const MOST_WORDS: usize = 200;
/// What a word such as "my" or "up" weighs beside others.
const GRAMMAR: f32 = 0.3;

/// The `count` whose words the text has most of, or words like them. A word weighs more the fewer
/// choices have it.
pub fn closest(
    choices: &[Choice],
    text: &str,
    count: usize,
    vocabulary: &dyn Vocabulary,
) -> Vec<usize> {
    let mut order = Vec::from_iter(0..choices.len());
    if choices.len() <= count {
        return order;
    }
    let spelt = Vec::from_iter(choices.iter().map(|choice| {
        format!("{} {}", choice.words(), choice.description.as_deref().unwrap_or_default())
    }));
    let terms = Vec::from_iter(spelt.iter().map(|text| Vec::from_iter(words(text))));
    let mut users = HashMap::<&str, HashSet<usize>>::new();
    for (at, terms) in terms.iter().enumerate() {
        terms.iter().for_each(|term| _ = users.entry(&term.key).or_default().insert(at));
    }
    let own = Vec::from_iter(words(text).take(MOST_WORDS));
    let likeness = Likeness::new(&own, vocabulary);
    let mut found = HashMap::new();
    let mut closeness = Vec::new();
    for terms in &terms {
        let mut matched = 0.0;
        let mut all = f32::MIN_POSITIVE;
        for term in terms {
            let rarity = (1.0 + choices.len() as f32 / users[&*term.key].len() as f32).ln();
            let weight = rarity * if term.kind == TermKind::Grammar { GRAMMAR } else { 1.0 };
            let best = || {
                likeness.to(&term.key, vocabulary.piece(term.word)).into_iter().fold(0.0, f32::max)
            };
            matched += weight * *found.entry(&term.key).or_insert_with(best);
            all += weight;
        }
        // As in a cosine, a longer choice that is matched as well is the better match.
        closeness.push(matched / all.sqrt());
    }
    order.sort_by(|&a, &b| closeness[b].total_cmp(&closeness[a]));
    order.truncate(count);
    order
}
