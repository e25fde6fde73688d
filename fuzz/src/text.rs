//! Any text, through the analyser, every method and a check.

use std::sync::{Arc, LazyLock};

use sequitur::uses::check::Source;
use sequitur::{Analyser, Idf, Method, Model, Pair, Parameters, Side, Span, WordNet, Workbench};

use crate::{Target, read};

/// The input is a premise, a bar and a hypothesis.
pub const TEXT: Target = Target {
    name: "text",
    seeds: || {
        let texts =
            String::from_utf8_lossy(&read("tests/fixtures/texts.json")).replace("\\n", "\n");
        let texts: Vec<_> = texts.split("\",\n  \"").collect();
        texts
            .windows(2)
            .map(|two| two.join("|").into())
            .chain([(texts.join(" ") + "|It rains.").into()])
            .collect()
    },
    check,
};

static TOOLS: LazyLock<(Arc<Analyser>, Workbench)> = LazyLock::new(|| {
    let table = |file| read(&format!("target/tables/{file}"));
    let open = || {
        let analyser = Arc::new(Analyser::from_bytes(&table("analyser.bin"))?);
        let workbench = Workbench::new(Idf::from_bytes(&table("idf.txt"))?)
            .with_parameters(Parameters::from_bytes(&table("parameters.json"))?)
            .with_analyser(analyser.clone())
            .with_wordnet(WordNet::from_bytes(&table("wordnet.bin"))?)
            .with_model(Model::from_bundle(|file| {
                Ok(read(&format!("tests/fixtures/formats/bundle-1/{file}")))
            })?);
        sequitur::Result::Ok((analyser, workbench))
    };
    open().expect("the tables are sound")
});

/// Tokens spell the text, and every verdict has evidence inside the text and scores that agree.
fn check(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let (analyser, workbench) = &*TOOLS;
    let Some(pair) =
        text.split_once('|').and_then(|(premise, hypothesis)| Pair::new(premise, hypothesis).ok())
    else {
        return false;
    };
    for token in analyser.parse(pair.text(Side::Premise), Side::Premise).tokens {
        assert_eq!(token.span.text(&pair), token.text);
    }
    analyser.conllu(&text);
    assert!(analyser.ask(&text).ok().is_none_or(|question| question.contains('?')));

    let methods: Vec<_> = Method::usual().iter().collect();
    for verdict in workbench.judge(&pair, &methods) {
        let verdict = verdict.expect("every method judges any pair");
        assert!(!verdict.evidence.is_empty());
        for span in verdict.evidence.iter().flat_map(|evidence| &evidence.spans) {
            assert!(
                span.start <= span.end && span.end <= pair.text(span.side).chars().count(),
                "{span:?}"
            );
        }
        if let Some(score) = verdict.label.and_then(|label| verdict.scores.get(&label)) {
            assert!(verdict.scores.values().all(|other| other <= score));
            assert!((verdict.scores.values().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
    let [source, answer] = Side::BOTH.map(|side| pair.text(side));
    for sentence in workbench.check(answer, &[Source::new("", source)]).unwrap_or_default() {
        assert_eq!(
            Span { side: Side::Hypothesis, start: sentence.start, end: sentence.end }.text(&pair),
            sentence.text
        );
        sentence.evidence.iter().for_each(|quote| drop(sentence.pieces_of(quote)));
    }
    true
}
