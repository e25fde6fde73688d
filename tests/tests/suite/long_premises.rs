//! A claim about one sentence of a long page.

use fastrand::Rng;
use sequitur::{EvidenceKind, Label, Model, Pair, Record, Side, Verdict};
use serde_json::json;
use tests::{Shell, assert_says, records, repository};

fn shipped_model() -> Model {
    let shell = Shell::connected();
    shell.json(&["export", repository("static/roberta").to_str().unwrap(), "--out", "bundle"]);
    Model::from_bundle(|file| std::fs::read(shell.path("bundle").join(file))).unwrap()
}

/// Sentences of news, 5,000 words in all.
fn page(news: &[Record], rng: &mut Rng) -> Vec<String> {
    let (mut sentences, mut words) = (Vec::new(), 0);
    while words < 5000 {
        let sentence = &rng.choice(news).unwrap().premise;
        words += sentence.split(' ').count();
        sentences.push(sentence.clone());
    }
    sentences
}

fn passage(verdict: &Verdict, kind: EvidenceKind, pair: &Pair) -> String {
    let evidence = verdict.evidence.iter().find(|evidence| evidence.kind == kind);
    evidence.map(|evidence| evidence.spans[0].text(pair)).unwrap_or_default()
}

/// Plants the premises of entailments that the model has not trained on, and finds on their own.
fn check_planted_claims(cases: usize) {
    let Some(news) = records("msrp/msr_paraphrase_train.txt") else { return };
    let (model, rng) = (shipped_model(), &mut Rng::with_seed(0));
    let follows = |verdict: &Verdict| verdict.two_way() == Some(Label::Entailment);
    for source in
        ["rte/rte2_dev_full.xml", "samples/multinli-layout.first200.jsonl", "sick/SICK_trial.txt"]
    {
        let trained_on = records("rte/rte2_dev.xml").unwrap();
        let is_new =
            |record: &Record| trained_on.iter().all(|other| other.premise != record.premise);
        let claims = records(source).unwrap().into_iter().filter(|record| {
            let is_one_sentence = !record.premise.contains(". ");
            record.gold == Some(Label::Entailment)
                && is_one_sentence
                && is_new(record)
                && follows(&model.classify(&record.pair().unwrap()).unwrap())
        });
        let (mut total, mut found, mut invented) = (0, 0, 0);
        for Record { premise, hypothesis, .. } in claims.take(cases) {
            let mut page = page(&news, rng);
            invented += usize::from(follows(
                &model.classify(&Pair::new(page.join(" "), &hypothesis).unwrap()).unwrap(),
            ));
            page.insert(rng.usize(..=page.len()), format!("{}.", premise.trim_end_matches('.')));
            let pair = Pair::new(page.join(" "), &hypothesis).unwrap();
            let verdict = model.classify(&pair).unwrap();
            found += usize::from(
                follows(&verdict)
                    && passage(&verdict, EvidenceKind::Supports, &pair)
                        .contains(premise.trim_end_matches('.')),
            );
            total += 1;
        }
        println!(
            "{source}: of {total} claims, {found} found with their passage, {invented} entailed without it"
        );
        assert!(total > 0 && 10 * found >= 9 * total && 10 * invented <= total);
    }
}

#[test]
fn a_planted_claim_is_found_with_its_passage() {
    check_planted_claims(10);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_same_on_many_claims() {
    check_planted_claims(60);
}

#[test]
fn support_and_contradiction_are_both_shown() {
    let Some(news) = records("msrp/msr_paraphrase_train.txt") else { return };
    let mut page = page(&news, &mut Rng::with_seed(1));
    let (yes, no) = (
        "The council approved the new bridge on Monday.",
        "The council never approved the new bridge.",
    );
    page.insert(150, yes.into());
    page.insert(20, no.into());
    let pair = Pair::new(page.join(" "), "The council approved the bridge.").unwrap();
    let verdict = shipped_model().classify(&pair).unwrap();
    assert!(passage(&verdict, EvidenceKind::Supports, &pair).contains(yes), "{verdict:?}");
    assert!(passage(&verdict, EvidenceKind::Opposes, &pair).contains(no), "{verdict:?}");

    let shell = Shell::connected();
    shell.write(
        "in.jsonl",
        json!({ "premise": page, "hypothesis": pair.text(Side::Hypothesis) }).to_string(),
    );
    let outcome = shell.run(&["predict", "in.jsonl", "-m", "roberta"]);
    assert_says(&outcome.stdout, &["(conflict, partly read)"]);
    assert_says(
        &outcome.stderr,
        &["1 of 1 premises were only partly read", "1 of 1 premises have a conflict"],
    );
}
