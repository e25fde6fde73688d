//! The page's other tasks: similarity and grammar.

use tests::{Host, Page, Shell, assert_says, column, fixture};

/// Waits for the headline, and for the paper's method below it.
fn settle(page: &Page) {
    page.browser.wait_for("$$('.reasons').length > 1 && !$('[aria-busy=true]')");
}

#[test]
fn a_task_loads_its_files_only_when_it_is_opened() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.settle();
    assert!(
        !host
            .requested()
            .iter()
            .any(|file| file.contains("vectors") || file.contains("comparison"))
    );

    let host = Host::start();
    page.visit(&format!("{}#v=1&task=similarity", host.url));
    settle(&page);
    let has = |file: &str| host.requested().contains(file);
    assert_eq!(
        ["vectors.bin", "wordnet.bin", "model/manifest.json", "taxonomy.bin"].map(has),
        [true, false, true, false]
    );
    page.browser.click("[data-task=entailment]");
    page.settle();
    assert!(has("wordnet.bin"));
}

#[test]
fn similarity_draws_the_graphs_and_agrees_with_the_command_line() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let pair = ["😀 The <b>dog</b> chased the cat.", "A puppy never chased the cat in Rome."];
    page.enter(pair[0], pair[1]);
    page.browser.click("[data-task=similarity]");
    settle(&page);
    let native = column(
        &Shell::isolated().json(&["classify", pair[0], pair[1], "-m", "relations"]),
        "score",
    );
    assert!(
        (page.browser.evaluate::<f64>("+$('[data-reasons=relations] data').value") - native[0])
            .abs()
            < 1e-3
    );
    let model = fixture("formats/bundle-2");
    let native = Shell::isolated()
        .json(&["classify", pair[0], pair[1], "-m", "equivalence", "--model", &model]);
    let shown =
        page.browser.evaluate::<f64>("+$('#headline li[data-label=paraphrase] data').value");
    assert!((shown - native[0]["scores"]["paraphrase"].as_f64().unwrap()).abs() < 2e-3);
    assert_says(
        &page.browser.texts("#graphs text").join("|"),
        &["|puppy|", "|cat|", "not 0.00", "theme 1.00"],
    );
    assert_eq!(page.browser.evaluate::<usize>("$$('#matrix b, #graphs b').length"), 0);

    let score = || page.browser.text("#reweighted").parse::<f64>().unwrap();
    let before = score();
    page.browser.evaluate::<bool>(
        r#"Object.assign($('[aria-label="The weight of not"]'), {value: 0}).dispatchEvent(new Event('input', {bubbles: true}))"#,
    );
    assert!(score() > before);

    page.enter(pair[0], "A puppy never chased the cat in Oslo.");
    page.browser.wait_for(r#"$('[aria-label="The weight of not"]').value > 0"#);
    page.enter(pair[0], pair[1]);

    page.browser.click("#share");
    page.visit(&page.browser.evaluate::<String>("$('.link').value"));
    settle(&page);
    assert_eq!((page.pair(), score()), (pair.map(str::to_owned), before));
}

#[test]
fn grammar_judges_one_sentence_as_the_command_line_does_and_the_networks_say_how_weakly() {
    let [cnn, bilstm] = ["formats/cnn-run-1", "formats/bilstm-run-1"].map(fixture);
    let host = Host::with(&["--model", &cnn, "--model", &bilstm]);
    let shell = Shell::isolated();
    shell.train(&fixture("sentences-pt.tsv"), "tiny-roberta", "--max-steps 5 --out run");
    host.offer("grammar", shell.path("run/bundle").to_str().unwrap());
    let page = Page::open(&format!("{}#v=1&task=grammar", host.url));
    let sentence = "🦊 Dorme gato o.";
    page.enter("", sentence);
    page.browser.wait_for_text("[data-reasons=bilstm] .tokens", "gato");
    page.browser.wait_for("$('#headline data')");
    settle(&page);
    let native = shell.json(&["classify", sentence, "--model", "run/bundle"]);
    let shown =
        page.browser.evaluate::<f64>("+$('#headline li[data-label=acceptable] data').value");
    assert!((shown - native[0]["scores"]["acceptable"].as_f64().unwrap()).abs() < 2e-3);
    assert_says(
        &page.browser.text("[data-reasons=cnn]"),
        &["unacceptable", "barely better than a coin"],
    );
    assert_eq!(page.browser.texts("[data-reasons=cnn] .token").len(), 3);

    for (text, answer) in
        [("asdf qwer zxcv", "These words are not Portuguese"), (" ", "The sentence is empty")]
    {
        page.enter("", text);
        page.browser.wait_for_text("#headline", answer);
    }
    page.browser.click("[data-task=similarity]");
    page.browser.wait_for_text("#headline", "The first text is empty");

    page.browser.click("[data-task=entailment]");
    page.enter("Chove.", sentence);
    page.unfold("own-model");
    let files = std::fs::read_dir(shell.path("run/bundle")).unwrap();
    let files = Vec::from_iter(files.map(|file| file.unwrap().path().display().to_string()));
    page.browser.press_keys("#bundle", &files.join("\n"));
    page.browser.wait_for("$('[data-task=grammar][aria-pressed=true]') && $$('#models [data-label=acceptable]').length == 2");
}
