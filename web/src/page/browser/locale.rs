//! The interface in English or in Portuguese, from `web/locales`.

use std::cell::RefCell;
use std::collections::HashMap;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use futures::future::join;
use leptos::prelude::{document, window};
use sequitur::methods::Profile;
use sequitur::models::ModelId;
use sequitur::{Argument, Message, Side};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::catalogue;
use super::fetch::optional_text;
use crate::protocol::Question;
use crate::state::tab::Tab;

/// Each language's tag, and its lessons. The first is for a browser that has neither.
const LOCALES: [[&str; 2]; 2] = [["en", "lessons.json"], ["pt", "lessons.pt.json"]];
/// Any other language's messages are downloaded, and take the place of these.
const ENGLISH: &str = include_str!("../../../locales/en.ftl");
/// Those of the library's messages that the page words otherwise, since it has no flags.
const ENGLISH_NOTES: &str = include_str!("../../../locales/library.en.ftl");

thread_local! {
    static LOCALE: [&'static str; 2] = chosen();
    static BUNDLE: RefCell<FluentBundle<FluentResource>> = RefCell::default();
    static NOTES: RefCell<FluentBundle<FluentResource>> = RefCell::default();
    /// Each message without arguments is formatted once, and kept for good.
    static PLAIN: RefCell<HashMap<&'static str, &'static str>> = RefCell::default();
}

/// The one that `?lang=` names, or else the first of the browser's that the page has.
fn chosen() -> [&'static str; 2] {
    let query = UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default());
    let preferred = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    let mut tags = query.ok().and_then(|query| query.get("lang")).into_iter().chain(preferred);
    let known = |tag: String| {
        LOCALES.into_iter().find(|[own, _]| tag.to_ascii_lowercase().split('-').next() == Some(own))
    };
    tags.find_map(known).unwrap_or(LOCALES[0])
}

/// It comes before any message is asked for. If the download fails, the page is in English.
pub async fn load() {
    let tag = LOCALE.with(|&[tag, _]| tag);
    let files = [format!("{tag}.ftl"), format!("library.{tag}.ftl")];
    let (own, notes) = match tag == LOCALES[0][0] {
        true => (None, None),
        false => join(optional_text(&files[0]), optional_text(&files[1])).await,
    };
    BUNDLE.set(bundle(tag, ENGLISH, own));
    NOTES.set(bundle(tag, ENGLISH_NOTES, notes));
    translate_frame(tag);
}

fn bundle(tag: &str, english: &str, own: Option<String>) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(Vec::from_iter(tag.parse()));
    let texts = [english.to_owned()].into_iter().chain(own);
    texts
        .flat_map(FluentResource::try_new)
        .for_each(|resource| bundle.add_resource_overriding(resource));
    // Both languages run from left to right.
    bundle.set_use_isolating(false);
    bundle
}

/// Adds some messages in English, where the language has none of its own.
pub fn add_english(messages: &str) {
    let Ok(resource) = FluentResource::try_new(messages.to_owned()) else { return };
    // The errors name those that it had already.
    BUNDLE.with_borrow_mut(|bundle| bundle.add_resource(resource).ok());
}

fn formatted(
    bundle: &FluentBundle<FluentResource>,
    id: &str,
    arguments: Option<&FluentArgs<'_>>,
) -> Option<String> {
    let pattern = bundle.get_message(id)?.value()?;
    Some(bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned())
}

pub fn message(id: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
    BUNDLE.with_borrow(|bundle| formatted(bundle, id, arguments))
}

/// A message that has no arguments.
pub fn t(id: &'static str) -> &'static str {
    PLAIN.with_borrow_mut(|plain| {
        *plain.entry(id).or_insert_with(|| message(id, None).map_or(id, |text| text.leak()))
    })
}

/// A message with its arguments, as in `say!("step", number = 2)`.
macro_rules! say {
    ($id:literal, $($name:ident = $value:expr),+) => {{
        let mut arguments = fluent_bundle::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)+
        $crate::page::browser::locale::message($id, Some(&arguments)).unwrap_or_default()
    }};
}
pub(crate) use say;

/// A note or an error of the library, or of a worker. One that this language lacks keeps its English.
pub fn worded(message: &Message) -> String {
    worded_in(Tab::Entailment, message)
}

/// The same in a task that may have its own names for the texts.
pub fn worded_in(tab: Tab, message: &Message) -> String {
    if let Some(side) = Side::BOTH.into_iter().find(|side| side.to_string() == message.key) {
        return side_name(tab, side);
    }
    let mut arguments = FluentArgs::new();
    for (name, argument) in &message.arguments {
        match argument {
            Argument::Text(text) => arguments.set(&**name, text.as_str()),
            Argument::Message(part) => arguments.set(&**name, worded_in(tab, part)),
        }
    }
    let translated = NOTES.with_borrow(|notes| formatted(notes, &message.key, Some(&arguments)));
    translated.unwrap_or_else(|| {
        let rename = |text: String, part: &Argument| match part {
            Argument::Message(part) => text.replacen(part.as_str(), &worded_in(tab, part), 1),
            Argument::Text(_) => text,
        };
        message.arguments.values().fold(message.to_string(), rename)
    })
}

pub fn side_name(tab: Tab, side: Side) -> String {
    match (tab, side) {
        (Tab::Grammar, _) => t("side-sentence").to_owned(),
        (Tab::Check, Side::Premise) => t("side-source").to_owned(),
        (Tab::Check, Side::Hypothesis) => t("side-answer").to_owned(),
        (Tab::Similarity, Side::Premise) => t("side-first").to_owned(),
        (Tab::Similarity, Side::Hypothesis) => t("side-second").to_owned(),
        _ => named("side", &side.to_string()),
    }
}

/// The task that asks a `question`.
pub fn tab_of(question: &Question) -> Tab {
    match question {
        Question { is_single: true, .. } => Tab::Grammar,
        Question { asks_both_ways: true, .. } => Tab::Similarity,
        _ => Tab::Entailment,
    }
}

/// An encoder's name in a sentence.
pub fn model_title(model: ModelId) -> &'static str {
    if model == ModelId::Custom { t("site-model") } else { model.info().title }
}

/// A method's name. The one that runs the site's first encoder has the name of that.
pub fn method_name(name: &str) -> &str {
    let first = catalogue::first();
    if name == first.method() { first.name() } else { name }
}

/// Something that has its English name from the library or from a data file, such as a label.
pub fn named(kind: &str, english: &str) -> String {
    let id = english.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    message(&format!("{kind}-{id}"), None).unwrap_or_else(|| english.to_owned())
}

/// A label's name in words.
pub fn label_words(name: &str) -> String {
    named("label", &name.replace('_', " "))
}

pub fn description(method: &Profile) -> String {
    let name = method_name(method.name);
    let english = ModelId::named(name).map_or(method.description, |model| model.info().purpose);
    message(&format!("method-{name}"), None).unwrap_or_else(|| english.to_owned())
}

pub fn is_portuguese() -> bool {
    LOCALE.with(|&[tag, _]| tag == "pt")
}

pub fn lessons_file() -> &'static str {
    LOCALE.with(|&[_, lessons]| lessons)
}

/// `index.html` is in English. This translates what it has around the workbench.
fn translate_frame(tag: &str) {
    let root = document().document_element().unwrap_throw();
    root.set_attribute("lang", tag).unwrap_throw();
    for (selector, id) in
        [("title", "frame-title"), (".masthead p", "frame-motto"), ("footer", "frame-credits")]
    {
        if let (Ok(Some(element)), Some(text)) = (root.query_selector(selector), message(id, None))
        {
            element.set_text_content(Some(&text));
        }
    }
}
