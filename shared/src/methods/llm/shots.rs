//! The worked examples that a language model is shown.

use sequitur_types::{Gold, Label, Pair, Task};

// Written and labelled by a language model, for this project.
const ENTAILMENT: [(&str, &str, Label); 6] = [
    ("The ferry left Porto with forty cars aboard.", "A boat carried vehicles.", Label::Entailment),
    ("Marta forgot to lock the shed.", "Marta locked the shed.", Label::Contradiction),
    ("A nurse is reading on the tram.", "The nurse is on her way to work.", Label::Neutral),
    (
        "The bridge, built in 1932, was closed on Monday.",
        "The bridge dates from 1932.",
        Label::Entailment,
    ),
    (
        "Nobody in the choir can read music.",
        "One of the singers reads music well.",
        Label::Contradiction,
    ),
    ("The mayor hopes to open a new library.", "A new library has opened.", Label::Neutral),
];

const PARAPHRASE: [(&str, &str, Label); 6] = [
    (
        "The firm cut 300 jobs last spring.",
        "Last spring, 300 posts were axed by the company.",
        Label::Paraphrase,
    ),
    (
        "The firm cut 300 jobs last spring.",
        "The firm opened a plant last spring.",
        Label::NotParaphrase,
    ),
    (
        "Heavy rain delayed the match by an hour.",
        "The game began an hour late because of a downpour.",
        Label::Paraphrase,
    ),
    ("The judge thanked the lawyer.", "The lawyer thanked the judge.", Label::NotParaphrase),
    (
        "Few tickets remain, the theatre said.",
        "The theatre said that it has almost sold out.",
        Label::Paraphrase,
    ),
    (
        "The museum reopens in May.",
        "The museum, shut since a fire destroyed its roof, is short of money.",
        Label::NotParaphrase,
    ),
];

const SIMILARITY: [(&str, &str, f64); 6] = [
    ("A girl is mending a bicycle.", "The senate passed the budget.", 0.0),
    ("A girl is mending a bicycle.", "A man is waiting for a bus.", 1.0),
    ("Two cooks are peeling onions.", "A cook is washing the floor.", 2.0),
    ("A dog is swimming across a pond.", "A dog is running beside a pond.", 3.0),
    ("An old man is playing the cello in a park.", "A man is playing a cello outdoors.", 4.0),
    ("The baby has fallen asleep.", "The infant has dozed off.", 5.0),
];

pub fn built_in(task: Task) -> Vec<(Pair, Gold)> {
    let pair = |first, second| Pair::new(first, second).expect("they have words");
    let labelled = |(first, second, label)| (pair(first, second), Gold::Label(label));
    match task {
        Task::Entailment => ENTAILMENT.map(labelled).into(),
        Task::Paraphrase => PARAPHRASE.map(labelled).into(),
        Task::Similarity => SIMILARITY.map(|(a, b, score)| (pair(a, b), Gold::Score(score))).into(),
        _ => Vec::new(),
    }
}

/// Up to `count` examples: each label in turn, or scores at even steps from the lowest to the highest.
pub fn spread(mut examples: Vec<(Pair, Gold)>, count: usize) -> Vec<(Pair, Gold)> {
    let count = count.min(examples.len());
    if examples.iter().all(|(_, answer)| answer.score().is_some()) {
        let score = |(_, answer): &(Pair, Gold)| answer.score().unwrap_or_default();
        examples.sort_by(|a, b| score(a).total_cmp(&score(b)));
        let at = |step: usize| examples[step * (examples.len() - 1) / (count - 1).max(1)].clone();
        // In their order, the next answer would seem to be the highest.
        let even = (0..count).step_by(2);
        let odd = (1..count).step_by(2);
        return even.chain(odd.rev()).map(at).collect();
    }
    let mut seen = std::collections::BTreeMap::<_, usize>::new();
    let turn = |(pair, answer): (Pair, Gold)| {
        let earlier = seen.entry(answer.label().cloned()).or_default();
        *earlier += 1;
        (*earlier, (pair, answer))
    };
    let mut turns = Vec::from_iter(examples.into_iter().map(turn));
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().take(count).map(|(_, example)| example).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shots_cover_the_answers_whatever_their_order() {
        let shown = |answers: Vec<Gold>, count| {
            let examples = answers.into_iter().map(|answer| (Pair::new("a", "b").unwrap(), answer));
            Vec::from_iter(spread(examples.collect(), count).into_iter().map(|(_, answer)| answer))
        };
        let [yes, no] = [Label::Paraphrase, Label::NotParaphrase].map(Gold::Label);
        let sorted = [vec![yes.clone(); 5], vec![no.clone(); 5]].concat();
        assert_eq!(shown(sorted, 3), [yes.clone(), no, yes]);
        let scores = Vec::from_iter((0..=10).rev().map(|score| Gold::Score(score.into())));
        assert_eq!(shown(scores.clone(), 3), [0.0, 10.0, 5.0].map(Gold::Score));
        assert_eq!(shown(scores, 0), []);
    }
}
