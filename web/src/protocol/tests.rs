//! The messages, links and corpus of the page, with no browser.

use std::collections::HashMap;

use ::tests::{Shell, assert_says, fixture, workbench};
use sequitur::{Label, Method, Pair, Verdict};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::corpus::{Accuracies, CorpusRequest, Filter, Layout, Listing, Opened, Score};
use super::link::{Flaw, Link, Tab};
use super::session::CorpusSession;
use super::*;

fn guess(encoder: &str, label: &str) -> Verdict {
    let verdict =
        json!({ "label": label, "scores": { label: 0.8 }, "model": encoder, "evidence": [] });
    serde_json::from_value(verdict).unwrap()
}

#[test]
fn the_javascript_modules_message_is_understood() {
    let sent = r#"{"Request": {"Judge": {"texts": ["a", "b"], "guesses": []}}}"#;
    assert!(matches!(
        serde_json::from_str::<Message>(sent),
        Ok(Message::Request(Request::Judge { .. }))
    ));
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
fn each_task_is_headed_by_an_encoder() {
    let tabs = [Tab::Entailment, Tab::Similarity, Tab::Portuguese, Tab::Grammar];
    let names =
        tabs.map(|tab| Vec::from_iter(tab.methods().iter().map(|method| method.name)).join(" "));
    assert_eq!(names, ["", "equivalence relations", "multilingual svm", "grammar cnn bilstm"]);
}

#[test]
fn best_takes_the_larger_encoders_guess_and_waits_for_one() {
    let workbench = workbench();
    let pair = Pair::new("It rains.", "Prices rose.").unwrap();
    let methods = [BEST, "bayes"].map(|name| Method::named(name).unwrap());
    let said = |guesses| judge(&workbench, &pair, &methods, guesses, None).unwrap();
    let verdicts = said(vec![guess(DEBERTA, "neutral"), guess(ROBERTA, "contradiction")]);
    assert_eq!(
        Vec::from_iter(verdicts.iter().map(|(name, _)| name)),
        [BEST, DEBERTA, ROBERTA, "bayes"]
    );
    assert_eq!(verdicts[0].1.label, Some(Label::Neutral));
    assert_eq!(said(Vec::new()).len(), 1);
}

fn read_link(fragment: &str) -> Option<Result<Link, Flaw>> {
    let fields = HashMap::<_, _>::from_iter(url::form_urlencoded::parse(fragment.as_bytes()));
    Link::read(|name| fields.get(name).map(|value| value.to_string()))
}

#[test]
fn a_link_of_version_1_is_written_back_as_it_was() {
    let stored = std::fs::read_to_string(fixture("formats/link-1.txt")).unwrap();
    let fragment = stored.trim().rsplit('#').next().unwrap();
    let mut fields = read_link(fragment).unwrap().unwrap().fields();
    fields.retain(|(name, _)| *name != "length");
    assert_eq!(written(fields), fragment);
}

fn written(fields: Vec<(&str, String)>) -> String {
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

#[test]
fn a_link_that_lost_its_end_is_known_as_cut() {
    let texts = Some(["It rains.", "It is not wet"].map(str::to_owned));
    let whole = written(Link { tab: None, texts, pinned: None, place: None }.fields());
    assert!(read_link(&whole).unwrap().is_ok());
    for end in "v=1&length".len()..whole.len() {
        assert_eq!(read_link(&whole[..end]), Some(Err(Flaw::Cut)), "{}", &whole[..end]);
    }
    assert_eq!(read_link("v=1&premise=It+ra"), Some(Err(Flaw::Cut)));
}

#[test]
fn an_odd_link_keeps_what_it_can() {
    assert_eq!(read_link("methods-title"), None);
    assert_eq!(read_link("v=2&premise=a&hypothesis=b"), Some(Err(Flaw::TooNew)));
    let link = read_link("v=1&task=poetry&lesson=rules&step=0").unwrap().unwrap();
    assert_eq!(
        link,
        Link { tab: None, texts: None, pinned: None, place: Some(("rules".into(), 0)) }
    );
}

struct Corpus(CorpusSession, Workbench);

impl Corpus {
    fn open(file: &str, layout: Layout, with_model: bool) -> Result<(Self, Opened), String> {
        let mut this = Self(CorpusSession::default(), workbench());
        let request = CorpusRequest::Open { layout, with_model };
        let opened = this
            .0
            .run(request, file.as_bytes(), &this.1, &|| false)
            .map_err(|error| error.to_string())?;
        Ok((this, serde_json::from_value(opened).unwrap()))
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
    assert_eq!([opened.pairs, corpus.ask(CorpusRequest::Advance(None, None))], [3, 3]);

    let method = "different-digits".to_owned();
    let scores: Vec<Score> = corpus.ask(CorpusRequest::Scores(3));
    assert_eq!(scores.iter().find(|score| score.method == method).unwrap().accuracy, Some(0.5));
    let cell = Some((Label::Entailment, Some(Label::NotEntailment)));
    let errors: Listing =
        corpus.ask(CorpusRequest::List(Filter { method, cell, ..Filter::default() }, 3));
    assert_eq!((errors.total, errors.rows[0].texts[1].as_str()), (1, "=A1 has 4 cars."));
    let fitted: Accuracies = corpus.ask(CorpusRequest::Fit(opened.cascade));
    assert_eq!(fitted.counts[0][1] + fitted.counts[1][1], 3);
}

#[test]
fn a_download_is_what_predict_writes() {
    let file = format!("{}It rains.,It is wet.,no,Leeds,surplus\n", FILE.replace('\n', ",shop\n"));
    let (mut corpus, _) = Corpus::open(&file, Layout::default(), false).unwrap();
    corpus.ask::<usize>(CorpusRequest::Advance(None, None));
    let shell = Shell::isolated();
    shell.write("in.csv", file);
    let methods = Method::usual().iter().filter(|method| !method.needs(Resource::Model));
    let flags = methods.flat_map(|method| ["-m", method.name()]);
    shell.run(&Vec::from_iter(["predict", "in.csv", "--out", "out.csv"].into_iter().chain(flags)));
    let written = std::fs::read_to_string(shell.path("out.csv")).unwrap();
    assert_eq!(corpus.ask::<String>(CorpusRequest::Export(String::new())), written);
}

#[test]
fn a_file_with_no_labels_has_a_coverage_and_a_foreign_one_a_language() {
    let file = "t,h\nAs crianças estão brincando no jardim.,Não há ninguém em casa.\n";
    let (mut corpus, opened) = Corpus::open(file, Layout::default(), false).unwrap();
    assert_eq!(opened.foreign.as_deref(), Some("Portuguese"));
    corpus.ask::<usize>(CorpusRequest::Advance(None, None));
    let scores: Vec<Score> = corpus.ask(CorpusRequest::Scores(1));
    let bayes = scores.iter().find(|score| score.method == "bayes").unwrap();
    assert_eq!((bayes.coverage, bayes.accuracy), (1.0, None));
}

#[test]
fn with_the_model_each_guess_judges_one_pair() {
    let (mut corpus, _) = Corpus::open(FILE, Layout::default(), true).unwrap();
    assert_eq!(corpus.ask::<usize>(CorpusRequest::Advance(None, None)), 0);
    assert_eq!(
        corpus.ask::<usize>(CorpusRequest::Advance(Some(guess(ROBERTA, "contradiction")), None)),
        1
    );
    let exported: String = corpus.ask(CorpusRequest::Export("not yet".to_owned()));
    assert_says(&exported, &["best reason,roberta,", ",no,contradiction,0.8,", ",,not yet\n"]);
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
