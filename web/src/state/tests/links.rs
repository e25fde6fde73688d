//! Links, and the tasks that they name.

use std::collections::HashMap;

use ::tests::fixture;
use sequitur::models::ModelId;

use crate::state::link::{Flaw, Link, with_safe_end};
use crate::state::tab::Tab;

#[test]
fn each_task_is_headed_by_an_encoder() {
    let tabs = [Tab::Entailment, Tab::Similarity, Tab::Grammar];
    let names =
        tabs.map(|tab| Vec::from_iter(tab.methods().iter().map(|method| method.name)).join(" "));
    assert_eq!(names, ["", "equivalence relations", "grammar cnn bilstm"]);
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
    let whole = written(Link { texts, model: Some(ModelId::Deberta), ..Link::default() }.fields());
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
    assert_eq!(link, Link { place: Some(("rules".into(), 0)), ..Link::default() });
}

#[test]
fn a_link_ends_in_no_punctuation() {
    for end in [".", "-", "_", "*", " ", "?", ")", "a"] {
        let texts = Some(["It rains.".to_owned(), format!("It is wet{end}")]);
        let link =
            with_safe_end(written(Link { texts: texts.clone(), ..Link::default() }.fields()));
        assert!(link.ends_with(char::is_alphanumeric), "{link}");
        assert_eq!(read_link(&link).unwrap().unwrap().texts, texts);
    }
}

#[test]
fn a_link_to_the_portuguese_task_opens_with_the_multilingual_model() {
    let link =
        read_link("v=1&task=portuguese&premise=Chove.&hypothesis=Faz+sol.").unwrap().unwrap();
    assert_eq!((link.tab, link.model), (None, Some(ModelId::Multilingual)));
    assert_eq!(link.texts.unwrap(), ["Chove.", "Faz sol."]);
    assert!(read_link("v=1&task=portuguese").unwrap().unwrap().texts.unwrap()[0].contains("farol"));
}
