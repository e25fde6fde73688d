//! No verdict rests on a text that was cut. The texts are model-written.

use sequitur::{Method, Model, Pair};
use tests::{Shell, checkpoint, fixture, workbench};

const PARAGRAPH: &str = "The ferry to Norrey leaves the harbour at seven on weekdays and at nine on Sundays. \
    It carries forty cars and three hundred passengers. The crossing takes about two hours in calm weather, and \
    rather longer in winter. A small café on the upper deck sells soup, bread and coffee. Dogs must stay on a lead. \
    Bicycles travel free of charge, but have to be booked a day ahead. On the island a bus meets every sailing and \
    goes on to the lighthouse. The last boat back leaves at six, and does not wait for latecomers. Tickets are sold \
    at the kiosk beside the fish market, which opens an hour before the first departure. Children under five pay \
    nothing, and pensioners pay half.";

#[test]
fn a_long_paragraph_says_the_same_as_itself_and_not_as_one_that_ends_otherwise() {
    let shell = Shell::connected();
    let other = PARAGRAPH
        .replace("Children under five pay nothing", "Children under five are not allowed on board");
    for model in ["shipped:roberta", "shipped:deberta"] {
        let label = |second| {
            shell
                .json(&["classify", PARAGRAPH, second, "-m", "equivalence", "--model", model])
                .remove(0)["label"]
                .take()
        };
        assert_eq!([label(PARAGRAPH), label(&other)], ["paraphrase", "not_paraphrase"], "{model}");
    }
}

#[test]
fn an_error_at_the_end_of_a_long_text_is_found() {
    let sound = "O barco sai do porto às sete horas. A travessia dura duas horas. Os bilhetes são vendidos no quiosque. ".repeat(12);
    let shell = Shell::connected();
    let label =
        |text: &str| shell.json(&["classify", text, "-m", "grammar"]).remove(0)["label"].take();
    assert_eq!(
        [label(&sound), label(&format!("{sound}Os passageiros chegou cedo."))],
        ["acceptable", "unacceptable"]
    );
}

#[test]
fn best_gives_no_verdict_where_its_model_read_only_a_part() {
    let bundle = |file: &str| std::fs::read(fixture(&format!("formats/labels-bundle-1/{file}")));
    let best = |model: Model, hypothesis: &str| {
        let pair = Pair::new("It is wet.", hypothesis).unwrap();
        workbench()
            .with_model(model)
            .judge(&pair, &[Method::named("best").unwrap()])
            .remove(0)
            .unwrap()
    };
    let cut = best(Model::from_bundle(bundle).unwrap(), PARAGRAPH);
    assert!(cut.is_truncated() && cut.label.is_none(), "{cut:?}");
    let in_parts = best(checkpoint(fixture("tiny-roberta")).into(), &"It rains. ".repeat(50));
    assert!(!in_parts.is_truncated() && in_parts.label.is_some(), "{in_parts:?}");
}
