//! A claim about one sentence of a long page.

use fastrand::Rng;
use sequitur::{EvidenceKind, Pair, Side};
use serde_json::json;
use tests::{
    Shell, assert_only_known_misses, assert_says, page_of_news, passage, planted_claims, records,
    shipped_model,
};

#[test]
fn a_planted_claim_is_found_with_its_passage() {
    let Some(news) = records("msrp/msr_paraphrase_train.txt") else { return };
    let counts = planted_claims(&news);
    println!("{counts:?}");
    let short = counts.iter().filter(|(_, [total, found, invented])| {
        *total == 0 || 10 * found < 9 * total || 10 * invented > *total
    });
    assert_only_known_misses("planted claims", short.map(|(corpus, _)| corpus));
}

#[test]
fn support_and_contradiction_are_both_shown() {
    let Some(news) = records("msrp/msr_paraphrase_train.txt") else { return };
    let mut page = page_of_news(&news, &mut Rng::with_seed(1));
    let yes = "The council approved the new bridge on Monday.";
    let no = "The council never approved the new bridge.";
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
