//! What it takes to ask about one sentence of a long page.

use fastrand::Rng;
use sequitur::{EvidenceKind, Label, Model, Pair, Record, Verdict};

use crate::{Shell, records};

/// `roberta`, as it ships.
pub fn shipped_model() -> Model {
    shipped("roberta")
}

/// The shipped encoder of this name.
pub fn shipped(name: &str) -> Model {
    let shell = Shell::connected();
    shell.json(&["export", &format!("shipped:{name}"), "--out", "bundle"]);
    Model::from_bundle(|file| std::fs::read(shell.path("bundle").join(file))).unwrap()
}

/// Sentences of news, 5,000 words in all.
pub fn page_of_news(news: &[Record], rng: &mut Rng) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut words = 0;
    while words < 5000 {
        let sentence = &rng.choice(news).unwrap().premise;
        words += sentence.split(' ').count();
        sentences.push(sentence.clone());
    }
    sentences
}

/// The passage that the first evidence of a kind rests on.
pub fn passage(verdict: &Verdict, kind: EvidenceKind, pair: &Pair) -> String {
    let evidence = verdict.evidence.iter().find(|evidence| evidence.kind == kind);
    evidence.map(|evidence| evidence.spans[0].text(pair)).unwrap_or_default()
}

/// Plants in `news` ten premises of each corpus, from entailments that the model has not trained on and finds on
/// their own. It counts the claims, those found with their passage, and those entailed without it.
pub fn planted_claims(news: &[Record]) -> [(&'static str, [usize; 3]); 3] {
    let model = shipped_model();
    let rng = &mut Rng::with_seed(0);
    let follows = |verdict: &Verdict| verdict.two_way() == Some(Label::Entailment);
    let trained_on = records("rte/rte2_dev.xml").unwrap();
    ["rte/rte2_dev_full.xml", "samples/multinli-layout.first200.jsonl", "sick/SICK_trial.txt"].map(
        |corpus| {
            let claims = records(corpus).unwrap().into_iter().filter(|record| {
                record.gold == Some(Label::Entailment)
                    && !record.premise.contains(". ")
                    && trained_on.iter().all(|other| other.premise != record.premise)
                    && follows(&model.classify(&record.pair().unwrap()).unwrap())
            });
            let [mut total, mut found, mut invented] = [0; 3];
            for Record { premise, hypothesis, .. } in claims.take(10) {
                let mut page = page_of_news(news, rng);
                let without = Pair::new(page.join(" "), &hypothesis).unwrap();
                invented += usize::from(follows(&model.classify(&without).unwrap()));
                let planted = premise.trim_end_matches('.');
                page.insert(rng.usize(..=page.len()), format!("{planted}."));
                let pair = Pair::new(page.join(" "), &hypothesis).unwrap();
                let verdict = model.classify(&pair).unwrap();
                found += usize::from(
                    follows(&verdict)
                        && passage(&verdict, EvidenceKind::Supports, &pair).contains(planted),
                );
                total += 1;
            }
            (corpus, [total, found, invented])
        },
    )
}

/// Sentences that share no subject with the tests' other texts.
pub fn filler(count: usize) -> String {
    (0..count).map(|n| format!("Sample {n} was stored in cabinet {} overnight. ", n % 7)).collect()
}
