//! Whether the words that `--explain` marks are those that matter, and that the verdict rests on.

use fastrand::Rng;
use sequitur::uses::explain::effect;
use sequitur::{EvidenceKind, Pair, Side, Span};
use tests::{apt_reasons, records, shipped, shipped_model};

const PAIRS: usize = 100;

pub fn run() {
    for (name, files) in [
        ("roberta", &["reasons.tsv", "reasons-swapped.tsv"][..]),
        ("deberta", &["reasons.tsv", "reasons-swapped.tsv"]),
        ("multilingual", &["reasons-pt.tsv"]),
    ] {
        let model = shipped(name);
        files.iter().for_each(|file| {
            println!("{name} on {file}: {:.3} are apt", apt_reasons(&model, file))
        });
    }
    faithfulness();
}

fn faithfulness() {
    let Some(mut records) = records("mnli/dev-matched.jsonl") else { return };
    let model = shipped_model();
    let rng = &mut Rng::with_seed(0);
    rng.shuffle(&mut records);
    let mut falls = [0.0; 3];
    let mut counts = [0; 3];
    for pair in records.iter().flat_map(|record| record.pair()).take(PAIRS) {
        let verdict = model.classify(&pair).unwrap();
        let label = verdict.label.clone().unwrap();
        let all = words(&pair);
        let within = |spans: &[Span]| {
            let overlaps = |word: &Span, span: &Span| {
                word.side == span.side && word.start < span.end && span.start < word.end
            };
            Vec::from_iter(all.iter().copied().filter(|it| spans.iter().any(|s| overlaps(it, s))))
        };
        let found = effect(&pair, &verdict, async |rest| model.classify(rest));
        let marked = within(
            &pollster::block_on(found).unwrap().first().map_or(Vec::new(), |it| it.spans.clone()),
        );
        let attention = verdict.evidence.iter().find(|it| it.kind == EvidenceKind::Attention);
        let attended = within(&attention.unwrap().spans);
        let random = rng.choose_multiple(all.iter().copied(), marked.len());
        for (kind, gone) in [marked, attended, random].iter().enumerate() {
            let [premise, hypothesis] = Side::BOTH.map(|side| {
                let kept = all.iter().filter(|word| word.side == side && !gone.contains(word));
                Vec::from_iter(kept.map(|word| word.text(&pair))).join(" ")
            });
            let rest = Pair::new(premise, hypothesis).and_then(|rest| model.classify(&rest));
            let left = rest.ok().and_then(|rest| rest.scores.get(&label).copied());
            falls[kind] += left.map_or(0.0, |left| verdict.scores[&label] - left);
            counts[kind] += gone.len();
        }
    }
    println!("The mean fall of roberta's probability, on {PAIRS} of MultiNLI's dev pairs");
    for (kind, name) in ["effect", "attention", "random"].into_iter().enumerate() {
        let [fall, count] = [falls[kind], counts[kind] as f64].map(|sum| sum / PAIRS as f64);
        println!("  {name:<10} {fall:.3}, without {count:.1} words");
    }
}

fn words(pair: &Pair) -> Vec<Span> {
    let mut words = Vec::new();
    for side in Side::BOTH {
        let mut start = 0;
        for word in pair.text(side).split(' ') {
            let end = start + word.chars().count();
            words.extend((end > start).then_some(Span { side, start, end }));
            start = end + 1;
        }
    }
    words
}
