//! The messages and the corpus of the page, with no browser.

use ::tests::{Shell, assert_says, workbench};
use sequitur::Label;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::corpus::{Accuracies, CorpusRequest, Filter, Layout, Listing, Opened, Score};
use super::session::CorpusSession;
use super::*;

fn guesses(queries: Vec<Query>, label: &str) -> Guesses {
    let verdict = json!({ "label": label, "scores": { label: 0.8 }, "evidence": [] });
    queries
        .into_iter()
        .map(|query| (query, Ok(serde_json::from_value(verdict.clone()).unwrap())))
        .collect()
}

#[test]
fn the_javascript_modules_message_is_understood() {
    let sent = r#"{"Request": {"Classify": {"request": {"premise": "a", "hypothesis": "b"}, "guesses": []}}}"#;
    assert!(matches!(serde_json::from_str::<Post>(sent), Ok(Post::Request(Request::Classify(_)))));
    let status = json!(Report::Status(Status::Loading { done: 1, total: 2 }));
    assert_eq!(status, json!({ "Status": { "Loading": { "done": 1, "total": 2 } } }));
}

#[test]
fn the_first_worker_has_just_the_rules_that_it_links() {
    let is_its = |method: &&Method| WorkerKind::of(method.profile()) == WorkerKind::Rules;
    let given = Method::usual().iter().filter(is_its).map(Method::name);
    assert!(given.eq(Method::word_rules().iter().map(Method::name)));
}

#[test]
fn best_asks_for_the_encoder_that_is_loaded_or_else_for_the_first() {
    let workbench = workbench();
    let site = Catalogue { models: ModelId::SHIPPED.into(), first_knows_only_english: true };
    let step = |loaded: Option<&[ModelId]>, guesses| {
        let request =
            serde_json::from_value(json!({ "premise": "It rains.", "hypothesis": "Prices rose." }));
        Classifying { request: request.unwrap(), guesses, loaded: loaded.map(Vec::from) }
            .step(&workbench, &site)
            .unwrap()
    };
    for (loaded, model) in [
        (Some(&[ModelId::Roberta, ModelId::Deberta][..]), ModelId::Deberta),
        (None, ModelId::Roberta),
    ] {
        let ClassifyStep::Needs(queries) = step(loaded, Vec::new()) else {
            panic!("it has no answer yet")
        };
        assert_eq!(queries[0].model, model);
        let ClassifyStep::Done(lines) = step(loaded, guesses(queries, "neutral")) else {
            panic!("it has every answer")
        };
        assert_eq!(lines[0].verdict.as_ref().unwrap().label, Some(Label::Neutral));
    }
}

struct Corpus(CorpusSession, Workbench);

impl Corpus {
    fn open(file: &str, layout: Layout, with_model: bool) -> Result<(Self, Opened), String> {
        let mut this = Self(CorpusSession::new(&Catalogue::default()), workbench());
        let request = CorpusRequest::Open { layout, with_model };
        let opened = this
            .0
            .run(request, file.as_bytes(), &this.1, &|| false)
            .map_err(|error| error.to_string())?;
        Ok((this, serde_json::from_value(opened).unwrap()))
    }

    fn advance(&mut self, first: usize, guesses: Guesses) -> usize {
        match self.ask(CorpusRequest::Advance { first, guesses }) {
            ClassifyStep::Done(done) => done,
            ClassifyStep::Needs(queries) => panic!("{queries:?}"),
        }
    }

    fn ask<T: DeserializeOwned>(&mut self, request: CorpusRequest) -> T {
        serde_json::from_value(self.0.run(request, &[], &self.1, &|| false).unwrap()).unwrap()
    }
}

const FILE: &str = "t,h,label\nIt took 40 cars.,It took 400 cars.,no\n=A1 has 3 cars.,=A1 has 4 cars.,yes\n,b,no\nIt rains.,It rains.,yes\n";

#[test]
fn a_corpus_is_scored_listed_and_fitted() {
    let (mut corpus, opened) = Corpus::open(FILE, Layout::default(), false).unwrap();
    assert_says(&opened.notes.concat(), &["Left out: 1", "pair 3"]);
    assert_eq!([opened.pairs, corpus.advance(0, Vec::new())], [3, 3]);

    let method = "different-digits".to_owned();
    let scores: Vec<Score> = corpus.ask(CorpusRequest::Scores(3));
    assert_eq!(scores.iter().find(|score| score.method == method).unwrap().accuracy, Some(0.5));
    let cell = Some((Label::Entailment, Some(Label::NotEntailment)));
    let errors: Listing =
        corpus.ask(CorpusRequest::List(Filter { method, cell, ..Filter::default() }, 3));
    assert_eq!((errors.total, errors.rows[0].texts[1].as_str()), (1, "=A1 has 4 cars."));
    let fitted: Accuracies = corpus.ask(CorpusRequest::Fit(opened.cascade, 3));
    assert_eq!(fitted.counts[0][1] + fitted.counts[1][1], 3);
}

#[test]
fn a_download_is_what_predict_writes() {
    let file = format!("{}It rains.,It is wet.,no,Leeds,surplus\n", FILE.replace('\n', ",shop\n"));
    let (mut corpus, _) = Corpus::open(&file, Layout::default(), false).unwrap();
    corpus.advance(0, Vec::new());
    let shell = Shell::isolated();
    shell.write("in.csv", file);
    let methods = Method::usual().iter().filter(|method| !method.needs(Resource::Model));
    let flags = methods.flat_map(|method| ["-m", method.name()]);
    shell.run(&Vec::from_iter(["predict", "in.csv", "--out", "out.csv"].into_iter().chain(flags)));
    let written = std::fs::read_to_string(shell.path("out.csv")).unwrap();
    assert_eq!(corpus.ask::<String>(CorpusRequest::Export(String::new(), usize::MAX)), written);
}

#[test]
fn a_file_with_no_labels_has_a_coverage_and_a_foreign_one_a_language() {
    let file = "t,h\nAs crianças estão brincando no jardim.,Não há ninguém em casa.\n";
    let (mut corpus, opened) = Corpus::open(file, Layout::default(), false).unwrap();
    assert_eq!(opened.foreign.as_deref(), Some("Portuguese"));
    corpus.advance(0, Vec::new());
    let scores: Vec<Score> = corpus.ask(CorpusRequest::Scores(1));
    let bayes = scores.iter().find(|score| score.method == "bayes").unwrap();
    assert_eq!((bayes.coverage, bayes.accuracy), (1.0, None));
}

#[test]
fn with_the_model_a_pair_waits_for_its_guess_and_a_download_has_only_what_the_page_counted() {
    let (mut corpus, _) = Corpus::open(FILE, Layout::default(), true).unwrap();
    for first in [0, 1, 1] {
        let step = corpus
            .ask::<ClassifyStep<usize>>(CorpusRequest::Advance { first, guesses: Vec::new() });
        let ClassifyStep::Needs(queries) = step else { panic!("it has no answer yet") };
        assert_eq!(corpus.advance(first, guesses(queries, "contradiction")), first + 1);
    }
    let exported: String = corpus.ask(CorpusRequest::Export("not yet".to_owned(), 1));
    assert_says(&exported, &["best reason,roberta,", ",no,contradiction,0.8,"]);
    assert_eq!(exported.matches(",,not yet\n").count(), 2);
}

#[test]
fn a_file_is_read_by_the_options_of_the_command_line() {
    let file = "left;right;gold\nIt rains.;It is wet.;1\n";
    assert_says(&Corpus::open(file, Layout::default(), false).err().unwrap(), &["--premise"]);
    let [premise, hypothesis, label, labels] =
        ["left", "2", "gold", "1=entailment"].map(str::to_owned);
    let layout = Layout { premise, hypothesis, label, labels, ..Layout::default() };
    assert_eq!(Corpus::open(file, layout, false).unwrap().1.pairs, 1);
}
