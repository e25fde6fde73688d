//! The page's deeper views in Chromium, with a tiny model: why, what if, a corpus and one's own model.

use std::fs;

use sequitur::uses::explain::log_odds;
use sequitur::{Corpus, ReadOptions};
use tests::{Host, Page, Shell, assert_says, distance, fixture, repository};

fn open() -> (Host, Page) {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.settle();
    (host, page)
}

#[test]
fn the_analysis_and_the_weights_are_drawn() {
    let (_host, page) = open();
    page.classify("“🦊” Marta fed a dog in Lisbon.", "Marta fed an animal.");
    page.unfold("analysis");
    assert!(page.browser.texts(".arcs text").contains(&"nsubj".to_owned()));
    assert!(page.browser.texts(".arcs .entity").contains(&"GPE".to_owned()));
    assert_says(
        &page.browser.text("#analysis"),
        &["Lisbon → Entity-", "Did Marta feed an animal?"],
    );
    for method in ["bayes", "glassbox"] {
        assert!(!page.browser.texts(&format!("[data-method={method}] .weight")).is_empty());
    }
}

#[test]
fn a_words_effect_is_the_difference_that_leaving_it_out_makes() {
    let (_host, page) = open();
    let without = page.classify("The dog barks.", "It is loud.");
    let whole = page.classify("The old dog barks.", "It is loud.");
    let label = &page.labels()["roberta"];
    page.unfold("inside");
    page.browser.click("#measure");
    page.browser.wait_for_text("#measured", "7 of 7 words");
    let points = log_odds(whole[label]) - log_odds(without[label]);
    assert_eq!(page.browser.texts("#effects small")[1], format!("{points:+.1}"));

    // Another pair ends the run that is under way.
    page.classify(&"It rains. ".repeat(40), "It is wet.");
    page.browser.evaluate::<()>("($('#measure').click(), $('#measure').click())");
    assert_eq!(page.browser.text("#measure"), "Leave out each word");
    page.classify("It rains.", "It is wet.");
    assert_eq!(page.browser.text("#measured"), "0 of 5 words");
}

#[test]
fn attention_is_shown_by_layer_and_head() {
    let (_host, page) = open();
    page.classify("It rains.", "It is wet.");
    page.unfold("inside");
    page.browser.wait_for("$('#attention .token')");
    let shares = "$$('#attention small').map((share) => parseInt(share.textContent))";
    let first: Vec<i32> = page.browser.evaluate(shares);
    assert!((first.iter().sum::<i32>() - 100).abs() <= first.len() as i32 / 2, "{first:?}");
    page.browser.click("#layer option:last-child");
    page.browser.click("#head option:last-child");
    page.browser.wait_for(&format!("String({shares}) != String({first:?})"));

    let filler = "Gulls cried. ".repeat(60);
    page.classify(&format!("{filler}The ferry left at noon."), "The ferry left.");
    page.browser.wait_for_text("#inside", "the passage that decided");
    let quoted = page.browser.texts("[data-method=roberta] li:first-child mark").concat();
    let letters = |text: String| text.replace(' ', "");
    page.browser.wait_for("$('#attention').innerText.includes('f')");
    let start = String::from_iter(letters(quoted).chars().take(10));
    let tokens = "$$('#attention .token').map((it) => it.firstChild.textContent).join('')";
    assert_says(&letters(page.browser.evaluate(tokens)), &[&start]);
}

#[test]
fn one_click_changes_the_pair_and_a_link_restores_it() {
    let (host, page) = open();
    let premise = "The dog chased 2 cats.";
    let edits = [
        ("#negate", "The dog did not chase 2 cats."),
        ("#exchange", "2 cats chased the dog."),
        ("#renumber", "The dog chased 3 cats."),
    ];
    for (button, edited) in edits {
        page.classify(premise, premise);
        page.browser.click(&format!("{button}[aria-disabled=false]"));
        assert_eq!(page.pair(), [premise, edited]);
    }
    page.browser.wait_for_text("#moved", "different-digits");
    page.browser.click("#swap");
    assert_eq!(page.pair(), [edits[2].1, premise]);

    page.enter("Another pair.", "It is new.");
    page.browser.wait_for("!$('#moved')");
    page.enter(premise, premise);
    page.browser.click("#pin");
    let odd = ["<img src=x> & #1 “🦊”", "100% + a\nline"];
    page.enter(odd[0], odd[1]);
    page.browser.click("#share");
    let link: String = page.browser.evaluate("$('.link').value");
    assert!(link.starts_with(&format!("{}#v=1&", host.url)), "{link}");
    page.visit(&link);
    assert_eq!(page.pair(), odd);
    assert_eq!(page.browser.texts("#moved dd"), [premise, premise]);
}

#[test]
fn a_corpus_is_scored_as_eval_scores_it_and_can_be_searched() {
    let (_host, page) = open();
    let shell = Shell::isolated();
    let name = if cfg!(windows) { "&lt;i&gt;.tsv" } else { "<img src=x>.tsv" };
    shell.write(name, fs::read(repository("static/sample.tsv")).unwrap());
    let measured =
        &shell.json(&["eval", name, "-m", "best", "--model", &fixture("formats/bundle-2")])[0];
    let pairs = measured["n"].as_u64().unwrap();

    page.unfold("corpus");
    page.browser.click("#with-model");
    page.browser.press_keys("#corpus-file", shell.path(name).to_str().unwrap());
    page.browser.wait_for_text("#judged", &format!("{name}: {pairs} of {pairs}"));
    page.browser.wait_for_text("#listed", &format!("1 to 25 of {pairs}"));
    let accuracy = format!("{:.1}%", 100.0 * measured["accuracy"].as_f64().unwrap());
    assert_eq!(page.browser.texts("#accuracies tbody tr:first-child td")[1], accuracy);
    assert!(page.browser.texts("main img").is_empty());

    let count = page.browser.text("#confusion button");
    page.browser.click("#confusion button");
    page.browser.wait_for(&format!("$('#listed').innerText.endsWith(' of {count}')"));
    page.browser.click("#against option[value=roberta]");
    page.browser.wait_for_text("#listing", "roberta: ");
    let chips = page.browser.texts("#listing li:first-child .chip");
    assert!(
        chips[..2] == ["label: entailment", "best: entailment"]
            && chips[2] != "roberta: entailment"
    );

    page.browser.click("#export");
    let file = page.browser.downloaded("verdicts.csv");
    assert_eq!(
        Corpus::read(file.as_bytes(), &ReadOptions::default()).unwrap().records.len() as u64,
        pairs
    );
}

#[test]
fn a_file_that_is_opened_while_another_is_judged_gets_its_own_verdicts() {
    let (_host, page) = open();
    let shell = Shell::isolated();
    let sample = fs::read_to_string(repository("static/sample.tsv")).unwrap();
    shell.write("second.tsv", &sample);
    let rows = (0..2000).map(|n| format!("The ferry took {n} cars.\tIt carried some vehicles.\n"));
    shell.write("first.tsv", format!("premise\thypothesis\n{}", String::from_iter(rows)));
    let expected = shell.json(&[
        "predict",
        "second.tsv",
        "-m",
        "roberta",
        "--model",
        &fixture("formats/bundle-2"),
    ]);

    page.unfold("corpus");
    page.browser.click("#with-model");
    page.browser.press_keys("#corpus-file", shell.path("first.tsv").to_str().unwrap());
    page.browser.wait_for("$('#judged progress')?.value > 0");
    page.browser.press_keys("#corpus-file", shell.path("second.tsv").to_str().unwrap());
    page.browser.wait_for_text("#judged", &format!("second.tsv: {0} of {0}", expected.len()));
    assert_says(&page.browser.text("#corpus"), &["The premises are in the column \"premise\""]);
    page.browser.click("#export");
    let file = page.browser.downloaded("verdicts.csv");
    let records = Corpus::read(file.as_bytes(), &ReadOptions::default()).unwrap().records;
    let shown = Vec::from_iter(
        records.iter().map(|it| it.field("roberta score").unwrap().parse::<f64>().unwrap()),
    );
    let scores = expected
        .iter()
        .map(|line| line["scores"][line["label"].as_str().unwrap()].as_f64().unwrap());
    assert!(distance(&shown, &Vec::from_iter(scores)) < 1e-3);
}

#[test]
fn a_cascade_of_ones_own_is_refitted() {
    let (_host, page) = open();
    let shell = Shell::isolated();
    // Only the numbers tell these pairs apart.
    let row = |n: usize| {
        format!("It has {n} legs.;It has {} legs.;{}\n", n + n % 2, ["yes", "no"][n % 2])
    };
    shell.write(
        "legs.csv",
        format!("premise;hypothesis;label\n{}", String::from_iter((0..40).map(row))),
    );
    page.unfold("corpus");
    page.browser.press_keys("#corpus-file", shell.path("legs.csv").to_str().unwrap());
    page.browser.wait_for_text("#listed", "of 40");
    page.browser.wait_for_text("#tested", "100.0%");
    for _ in 0..3 {
        page.browser.click("[data-rule=lexical-overlap] button");
    }
    assert_says(&page.browser.texts("#stages li")[0], &["lexical-overlap"]);
    page.browser.wait_for("!$('#tested').innerText.includes('100.0%')");
    page.browser.click("[data-rule=lexical-overlap] input");
    page.browser.wait_for_text("#tested", "100.0%");

    shell.write("notes.csv", "said,claimed,reply\nIt rains.,It is wet.,So it is.\n");
    page.browser.press_keys("#corpus-file", shell.path("notes.csv").to_str().unwrap());
    assert_says(
        &page.browser.text("#corpus [role=alert]"),
        &["notes.csv: ", "“How to read the file”"],
    );
    page.browser.click("#layout summary");
    page.browser.press_keys("[name=premise]", "said");
    page.browser.press_keys("[name=hypothesis]", "2");
    page.browser.click("#again");
    page.browser.wait_for_text("#judged", "notes.csv: 1 of 1");

    page.browser.press_keys("[name=label]", "reply");
    page.browser.press_keys("[name=labels]", "So it is.=spam,?=skip");
    page.browser.click("#again");
    page.browser.wait_for_text("#corpus", "“spam” is no label of entailment");

    shell.write(
        "notes.csv",
        "said,claimed,reply\nIt rains.,It is wet.,?\nIt snows.,It is cold.,?\n",
    );
    page.browser.evaluate::<()>("$('#again').click()");
    page.browser.wait_for_text("#corpus [role=alert]", "The file has changed");
    page.browser.press_keys("#corpus-file", shell.path("notes.csv").to_str().unwrap());
    page.browser.wait_for_text("#judged", "notes.csv: 2 of 2");

    page.browser.press_keys("#corpus-file", shell.path("legs.csv").to_str().unwrap());
    page.browser.wait_for_text("#judged", "legs.csv: 40 of 40");
    assert_eq!(page.browser.evaluate::<String>("$('[name=labels]').value"), "");
}

#[test]
fn a_bundle_from_disk_answers_beside_the_sites_model() {
    let (_host, page) = open();
    page.unfold("own-model");
    let folder = fixture("formats/labels-bundle-1");
    page.browser.press_keys("#bundle", &format!("{folder}/manifest.json"));
    assert_says(&page.browser.text("#own-model .failure"), &["is not among the files"]);

    let files =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path().display().to_string());
    page.browser.press_keys("#bundle", &Vec::from_iter(files).join("\n"));
    page.browser.wait_for_text("#models .card:first-child", "spam");
    assert_says(&page.browser.text("#models .card:last-child"), &["contradiction"]);

    let network = fixture("formats/cnn-run-1");
    page.browser.press_keys("#bundle", &format!("{network}/network.bin\n{network}/vectors.bin"));
    page.browser.wait_for_text("#models .card:first-child", "acceptable");
    assert!(!page.browser.text("#models").contains("spam"));
}
