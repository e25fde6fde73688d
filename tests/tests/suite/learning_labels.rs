//! `label` with examples: an analyst's round from a sheet to a saved labeller. The texts are model-written.

use std::io::{Cursor, Read};

use calamine::{Reader, Xlsx};
use serde_json::{Value, json};
use tests::{Labelled, Outcome, Shell, assert_says, choices_of, fixture, labelled, share_right};

/// The names say nothing of what the labels are for.
const TEAMS: [[&str; 2]; 6] = [
    ["I was charged twice this month.", "Team A"],
    ["Why is my invoice higher than last time?", "Team A"],
    ["Please refund the fee on my card.", "Team A"],
    ["My parcel has not arrived.", "Team B"],
    ["The courier left the box at the wrong house.", "Team B"],
    ["When will my order be delivered?", "Team B"],
];
const NEXT: &str =
    "There is a charge on my bill that I do not know.\nThe delivery is a week late.\n";

fn labels(lines: &[Value]) -> Value {
    lines.iter().map(|line| line["label"].clone()).collect()
}

fn with_teams() -> Shell {
    let shell = Shell::connected();
    let rows = TEAMS.map(|[text, team]| format!("{text},{team}\n")).concat();
    shell.write("teams.csv", format!("message,team\n{rows}"));
    shell.write("next.txt", NEXT);
    shell
}

#[test]
fn a_corrected_sheet_teaches_and_the_labeller_is_kept() {
    let shell = Shell::connected();
    let texts = [
        "The lid of my kettle is cracked.",
        "My parcel is late.",
        "I was charged twice.",
        "The kettle I bought leaks.",
    ];
    shell.write("in.csv", format!("ref,Issue\n{}", texts.map(|it| format!("7,{it}\n")).concat()));
    let choices = "billing,late delivery of goods,broken item,kitchen team";
    assert_eq!(
        shell.run(&["label", "in.csv", "--choices", choices, "--out", "sheet.csv"]).status,
        Some(0)
    );
    let sheet = String::from_utf8(shell.read("sheet.csv")).unwrap();
    assert_says(
        &sheet,
        &["ref,Issue,label,probability,runner-up,review,suggested,error", "cracked.,broken item,"],
    );

    shell.write("sheet.csv", sheet.replace(".,broken item,", ".,Kitchen Team,"));
    shell.write("next.txt", "My kettle is broken.\nMy order has still not come.\n");
    let learnt =
        shell.run(&["label", "next.txt", "--examples", "sheet.csv", "--save", "kept", "--json"]);
    assert_says(&learnt.stderr, &["Learnt 3 labels from 4 examples", "corrected or confirmed 2"]);
    assert_eq!(labels(&learnt.lines()), json!(["Kitchen Team", "late delivery of goods"]));
    assert_eq!(shell.json(&["label", "next.txt", "--model", "kept"]), learnt.lines());
    assert!(shell.read("kept/labeller.bin").len() < 20_000);
    assert_says(
        &shell.error(&["label", "--examples", "sheet.csv", "--save", "kept"]),
        &["--overwrite"],
    );

    let again =
        shell.run(&["label", "in.csv", "--examples", "sheet.csv", "--format", "csv"]).stdout;
    assert_says(again.lines().nth(1).unwrap(), &["cracked.,Kitchen Team,", "confirmed"]);
}

#[test]
fn examples_teach_labels_whose_names_say_nothing_and_texts_in_another_language() {
    let shell = with_teams();
    shell.write("mixed.txt", format!("{NEXT}A minha encomenda não chegou.\n"));
    let lines = shell.json(&["label", "mixed.txt", "--examples", "teams.csv"]);
    assert_eq!(labels(&lines), json!(["Team A", "Team B", "Team B"]));

    let examples = TEAMS.map(|[text, label]| json!({ "text": text, "label": label }));
    let request = json!({ "texts": Vec::from_iter(NEXT.lines()), "examples": examples });
    assert_eq!(shell.serve(&["--api"]).post("v1/label", &request), lines[..2]);
}

#[test]
fn a_labeller_of_version_1_gives_its_labels() {
    let lines =
        with_teams().json(&["label", "next.txt", "--model", &fixture("formats/labeller-1")]);
    assert_eq!(labels(&lines), json!(["Team A", "Team B"]));
}

#[test]
fn examples_raise_the_accuracy_and_the_estimate_is_near_it() {
    let shell = Shell::connected();
    let rows = labelled("dev/questions");
    let (examples, tests): (&[Labelled], _) = rows.split_at(72);
    shell.write_labelled("examples.jsonl", examples);
    let [alone, taught] =
        [["--choices", &choices_of(&rows).join(",")], ["--examples", "examples.jsonl"]]
            .map(|arguments| shell.label(tests, &arguments));
    let expected = taught[0]["expected_accuracy"].as_f64().unwrap();
    let [alone, taught] =
        [alone, taught].map(|it| share_right(tests, it.iter().map(|it| &it["label"])));
    assert!(
        alone > 0.65 && taught > alone && (taught - expected).abs() < 0.15,
        "{alone} {taught} {expected}"
    );
}

#[test]
fn a_workbook_is_made_for_review_and_comes_back_as_examples() {
    let shell = Shell::isolated();
    shell.write("in.csv", "Issue,ref\nThe storm hit the ferry.,1\nThe bread was stale again.,2\n");
    let choices = "bread of all kinds,rain and wind at sea";
    let model = fixture("formats/bundle-2");
    let made = shell
        .run(&["label", "in.csv", "--choices", choices, "--model", &model, "--out", "out.xlsx"]);
    assert_eq!(made.status, Some(0), "{made:?}");
    let mut archive = zip::ZipArchive::new(Cursor::new(shell.read("out.xlsx"))).unwrap();
    let mut sheet = String::new();
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut sheet).unwrap();
    let parts = [
        "<autoFilter ref=\"A1:H3\"",
        "sqref=\"C2:C3\"",
        "'Label counts'!$A$2:$A$3",
        "$F2=\"doubtful\"",
        "hidden=\"1\"",
    ];
    assert_says(&sheet, &parts);
    assert!(archive.by_name("xl/charts/chart1.xml").is_ok());
    let counts = Xlsx::new(Cursor::new(shell.read("out.xlsx")))
        .unwrap()
        .worksheet_range("Label counts")
        .unwrap();
    let count = |row: &[calamine::Data]| row[1].to_string().parse::<usize>().unwrap();
    assert_eq!(counts.rows().skip(1).map(count).sum::<usize>(), 2);

    let read = shell.run(&["label", "out.xlsx", "--choices", choices, "--model", &model]);
    assert_says(&read.stderr, &["column \"Issue\""]);
    assert!(read.stdout.lines().count() == 2, "its own guesses give no accuracy: {read:?}");
}

#[test]
fn a_run_with_labels_of_its_own_labels_a_file_and_is_compared_with_the_labeller() {
    let shell = Shell::connected();
    let mut rows = labelled("dev/feedback");
    rows.retain(|(_, label)| ["thanks", "bug report"].contains(&label.as_str()));
    shell.write_labelled("mine.jsonl", &rows);
    let flags = "--out run --max-steps 2 --held-out 0.3";
    let lines = Outcome::of(&mut shell.training("mine.jsonl", "tiny-roberta", flags)).lines();
    let compared = &lines.iter().find(|line| line["gain"].is_object()).unwrap()["gain"]["labeller"];
    assert!(compared["before"].as_f64() > compared["after"].as_f64(), "{compared}");

    let given = shell.label(&rows[..2], &["--model", "run"]);
    let predicted = shell.json(&["predict", "texts.jsonl", "--model", "run"]);
    assert_eq!(labels(&given), labels(&predicted));
    let refused = shell.error(&["label", "texts.jsonl", "--model", "run", "--choices", "a,b"]);
    assert_says(&refused, &["bug report", "thanks"]);
}

#[test]
fn examples_that_cannot_teach_are_refused_with_the_cause() {
    let shell = Shell::isolated();
    shell.write("in.txt", NEXT);
    for (examples, cause) in [
        ("ref,text,team\n1,It is late again.,b\n", "--label"),
        ("text,label\nIt is late again.,b\n", "at least two"),
        ("", "Cannot learn from examples.csv"),
    ] {
        shell.write("examples.csv", examples);
        assert_says(&shell.error(&["label", "in.txt", "--examples", "examples.csv"]), &[cause]);
    }
    assert_says(
        &shell.error(&["label", "in.txt", "--model", "examples.csv"]),
        &["is no labeller", "--examples"],
    );
}
