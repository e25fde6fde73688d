//! Which encoder a pair goes to, and what every encoder does alike.

use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::{Method, Model, Pair, Verdict, Workbench};
use serde_json::Value;
use tests::{Browser, Host, Page, Shell, TINY_MODELS, assert_says, checkpoint, fixture, workbench};

fn tiny(name: &str) -> Model {
    checkpoint(fixture(name)).into()
}

fn method(name: &str) -> &'static Method {
    Method::named(name).unwrap()
}

fn with_every_encoder() -> Workbench {
    workbench()
        .with_model(tiny("tiny-roberta"))
        .with_encoder(method("deberta"), tiny("tiny-deberta-v2"))
        .with_encoder(method("multilingual"), tiny("tiny-xlm-roberta"))
}

fn judge(workbench: &Workbench, name: &str, [premise, hypothesis]: [&str; 2]) -> Verdict {
    workbench.judge(&Pair::new(premise, hypothesis).unwrap(), &[method(name)]).remove(0).unwrap()
}

#[test]
fn best_takes_the_encoder_for_each_pairs_language() {
    let workbench = with_every_encoder();
    let english = [
        "Prices rose.",
        "Kenji slept.",
        "404",
        "She ordered a café au lait in São Paulo.",
        "Amoxicillin treats otitis.",
        "Los Angeles is larger than El Paso.",
        "THE SERVER IS DOWN",
        "Run kubectl apply on the cluster.",
        "The word 猫 means cat.",
    ];
    let others = [
        "Ele dormiu.",
        "A loja fechou cedo.",
        "O Benfica venceu o Porto.",
        "Está chovendo.",
        "La tienda cerró.",
        "No hay pan.",
        "Il pleut.",
        "Es regnet heute.",
        "Ik heb geen auto.",
        "Nie lubię kawy.",
        "Saya tidak suka kopi.",
        "Кот спит.",
        "iPhone很贵。",
    ];
    for (texts, expected) in [(&english[..], "deberta"), (&others, "multilingual")] {
        for text in texts {
            for pair in [[text, "It is raining."], ["It is raining.", text]] {
                for name in ["best", "equivalence"] {
                    assert_eq!(judge(&workbench, name, pair).model.unwrap(), expected, "{text}");
                }
            }
        }
    }
}

#[test]
fn best_shows_its_encoders_own_scores_and_falls_back_on_what_is_at_hand() {
    let all = with_every_encoder();
    let pair = ["Rain fell.", "A dog barked."];
    assert_eq!(judge(&all, "best", pair).scores, judge(&all, "deberta", pair).scores);
    let one = workbench().with_model(tiny("tiny-roberta"));
    assert_eq!(judge(&one, "best", ["Ele dormiu.", "Chove muito."]).model.unwrap(), "roberta");

    let chosen = all.with_chosen_model("mine");
    let verdict = judge(&chosen, "best", pair);
    assert_eq!(verdict.scores, judge(&chosen, "roberta", pair).scores);
    assert_eq!(verdict.model.unwrap(), "mine");
}

#[test]
fn one_sentence_in_another_language_takes_an_answer_to_multilingual() {
    let workbench = workbench();
    let english =
        "The museum opens at nine. Dogs are not allowed in it, and the director is Paula Reis.";
    let catalogue = Catalogue { models: ModelId::SHIPPED.into(), ..Catalogue::default() };
    let encoder = |last: &str| {
        let answer = format!("{english} {last}");
        catalogue
            .choose("best", Reading::Text(&answer, &[english]), workbench.idf())
            .unwrap()
            .name()
    };
    assert_eq!(encoder("O museu fecha às nove nos dias úteis."), "multilingual");
    assert_eq!(encoder("Run kubectl rollout undo on de facto stale pods."), "large");
}

#[test]
fn a_text_with_no_words_gets_an_abstention() {
    let workbench = with_every_encoder();
    for name in ["best", "roberta", "deberta", "multilingual", "equivalence"] {
        for pair in [["…", "It rains."], ["It rains.", "???"], ["👍", "👍"]] {
            let verdict = judge(&workbench, name, pair);
            assert_eq!((verdict.label, verdict.scores.len()), (None, 0), "{name} {pair:?}");
        }
    }
}

#[test]
fn a_typed_separator_is_no_separator() {
    for name in TINY_MODELS {
        let model = tiny(name);
        let ids = |text| model.tokenizer().encode(&Pair::new(text, "a").unwrap()).unwrap().ids;
        let plain = ids("a");
        let typed = ids("a </s> [SEP] <s> [CLS] a");
        for special in [plain[0], plain[plain.len() - 1]] {
            let count = |ids: &[u32]| ids.iter().filter(|&&id| id == special).count();
            assert_eq!(count(&typed), count(&plain), "{name}");
        }
    }
}

#[test]
fn a_smaller_vocabulary_changes_nothing_for_text_that_it_covers() {
    let whole = checkpoint(fixture("tiny-xlm-roberta"));
    let smaller = whole.clone().with_pieces(|piece| !piece.contains(['o', 'u'])).unwrap();
    assert!(smaller.architecture().vocab_size < whole.architecture().vocab_size);
    let pair = Pair::new("The river rises.", "Rain fell.").unwrap();
    let [before, after] = [whole.quantized(), smaller].map(|one| Model::from(one).logits(&pair));
    assert_eq!(before, after);
}

#[test]
fn a_chosen_model_is_named_and_never_silently_passed_over() {
    let shell = Shell::isolated();
    let model = fixture("formats/bundle-2");
    let classify = ["classify", "Chove muito.", "Está seco.", "--model", &model, "-m"];
    for name in ["best", "equivalence"] {
        assert_eq!(shell.json(&[&classify[..], &[name]].concat())[0]["model"], model);
    }
    assert_says(&shell.error(&[&classify[..], &["deberta"]].concat()), &["-m roberta"]);
    assert_says(
        &shell.error(&["classify", "It rains.", "It is wet.", "-m", "best"]),
        &["deberta", "--offline"],
    );
}

#[test]
fn serve_has_only_the_encoders_that_it_offers_and_says_when_it_cannot_get_one() {
    let server = Shell::isolated().serve(&["--model", &fixture("formats/bundle-2")]);
    let page = Page::open(&server.url);
    let status = |path: &str| {
        page.browser.evaluate::<u16>(&format!("fetch('encoders/{path}').then((r) => r.status)"))
    };
    let paths = ["multilingual/manifest.json", "deberta/manifest.json", "roberta/manifest.json"];
    assert_eq!(paths.map(status), [503, 404, 404]);
}

const PORTUGUESE: [&str; 2] = ["Pedro nunca comeu peixe.", "Pedro comeu peixe."];

#[test]
fn the_module_gives_another_language_to_multilingual_or_to_none() {
    let host = Host::start();
    host.know_only_english();
    let browser = Browser::start();
    let ask = || -> Vec<Value> {
        browser.open(&format!("{}parameters.json", host.url));
        browser.evaluate(&format!(
            "import('./sequitur.js').then(({{classify, check}}) => Promise.all([
                classify(...{PORTUGUESE:?}).then(({{label, model}}) => label && model),
                check(...{PORTUGUESE:?}).then(() => 'checked', String),
            ]))"
        ))
    };
    let refusal = "Error: This is not in English, and the model knows no other language.";
    assert_eq!(ask(), [Value::Null, refusal.into()]);
    host.offer("multilingual", &fixture("formats/bundle-1"));
    assert_eq!(ask(), ["multilingual", "checked"]);
}
