//! The figures of `docs/results.md` that `eval --suite` does not give.

use fastrand::Rng;
use sequitur::{EvidenceKind, Label, Method, Pair, Record, Verdict, Workbench};
use tests::{Shell, column, data, page_of_news, passage, records, shipped_model, workbench};

pub fn run() {
    let Some(_) = data() else { return };
    for (method, file, measure) in [
        ("relations", "sick-test", "pearson"),
        ("relations", "msrp-test", "accuracy"),
        ("svm", "assin-ptbr-test", "macro_f1"),
        ("cnn", "cola-pt-dev", "mcc"),
        ("bilstm", "cola-pt-dev", "mcc"),
    ] {
        let figure = column(&Shell::connected().json(&["eval", file, "-m", method]), measure)[0];
        println!("{method} on {file}: {measure} {figure:.3}");
    }
    let workbench = workbench();
    for file in ["sick/SICK_trial.txt", "sick/SICK_test_annotated.txt", "fracas/fracas.xml"] {
        let [accuracy, precision] = shares(&workbench, &records(file).unwrap());
        println!("prover on {file}: accuracy {accuracy:.3}, and of its answers {precision:.3}");
    }
    planted_claims(10);
}

/// The share of right verdicts, where to abstain is to say neutral, and the share among answers.
fn shares(workbench: &Workbench, records: &[Record]) -> [f64; 2] {
    let judged = records.iter().filter_map(|record| {
        Some((
            workbench
                .judge(&record.pair().ok()?, &[Method::named("prover")?])
                .remove(0)
                .unwrap()
                .label,
            record.gold.clone()?,
        ))
    });
    let (answers, abstentions): (Vec<_>, Vec<_>) = judged.partition(|(label, _)| label.is_some());
    let right = answers.iter().filter(|(label, gold)| label.as_ref() == Some(gold)).count();
    let neutral = abstentions.iter().filter(|(_, gold)| *gold == Label::Neutral).count();
    [
        (right + neutral) as f64 / (answers.len() + abstentions.len()) as f64,
        right as f64 / answers.len() as f64,
    ]
}

/// Plants the premises of entailments that the model has not trained on, and finds on their own.
fn planted_claims(cases: usize) {
    let Some(news) = records("msrp/msr_paraphrase_train.txt") else { return };
    let model = shipped_model();
    let rng = &mut Rng::with_seed(0);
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
        let mut total = 0;
        let mut found = 0;
        let mut invented = 0;
        for Record { premise, hypothesis, .. } in claims.take(cases) {
            let mut page = page_of_news(&news, rng);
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
    }
}
