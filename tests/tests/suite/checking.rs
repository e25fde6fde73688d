//! `check`, with the shipped `roberta`. The texts are model-written.

use std::sync::LazyLock;

use sequitur::Model;
use sequitur::uses::check::Support::{Contradicted, Supported, Unsupported};
use sequitur::uses::check::{CheckedSentence, Checker, Source, Support};
use serde_json::{Value, json};
use tests::{Shell, assert_only_known_misses, assert_says, filler, fixture, shipped_model};

static MODEL: LazyLock<Model> = LazyLock::new(shipped_model);

const MILL: &str = "# The mill\n\n🙂 Zoë Lind bought the Ashby mill in 1998. She employs 40 weavers there.\r\n\
    The river floods most winters. Tours start at the gate.\n\nPaul Ortega runs the café. He was born in Quito.";
const BEES: &str = "A honeybee colony has one queen. Workers gather nectar in summer.";

fn check(answer: &str, sources: &[&str]) -> Vec<CheckedSentence> {
    let sources =
        Vec::from_iter(sources.iter().map(|text| Source::new(text.len().to_string(), *text)));
    Checker::new(&MODEL, &sources).unwrap().check(&MODEL, answer).unwrap()
}

fn labels(answer: &str, sources: &[&str]) -> Vec<Option<Support>> {
    check(answer, sources).iter().map(|sentence| sentence.label).collect()
}

fn quotes(sentence: &CheckedSentence) -> Vec<&str> {
    sentence.evidence.iter().map(|quote| quote.text.as_str()).collect()
}

#[test]
fn each_sentence_gets_its_label_and_the_one_sentence_that_decides() {
    let answer = "Sure, here is a summary:\n\n- Zoë Lind bought the mill in 1989 [1].\n- The river often floods.\n\
        - The roof has solar panels.";
    let [lead, year, river, roof] = &check(answer, &[MILL])[..] else { panic!() };
    let is_judged = (lead.label, lead.score) != (None, None);
    assert_only_known_misses("a lead-in by roberta", is_judged.then_some(&lead.text));
    assert_eq!(
        (year.label, quotes(year)),
        (Some(Contradicted), vec!["🙂 Zoë Lind bought the Ashby mill in 1998."])
    );
    assert_eq!([&year.differences[0].text, &year.differences[0].against.text], ["1989", "1998"]);
    assert_eq!(
        (river.label, quotes(river)),
        (Some(Supported), vec!["The river floods most winters."])
    );
    assert_eq!(roof.label, Some(Unsupported));
}

#[test]
fn a_pronoun_is_judged_as_the_one_whom_it_stands_for() {
    let answer = "Paul Ortega runs a café. He comes from Quito. Zoë Lind bought a mill. She was born in Quito.";
    let faults = Vec::from_iter(check(answer, &[MILL]).iter().map(CheckedSentence::is_faulty));
    assert_eq!(faults, [false, false, false, true]);
}

#[test]
fn a_claim_may_rest_on_distant_sentences_or_on_a_record() {
    let [first, last] = ["The Ashby mill stands in Leeds.", "The Ashby mill employs 40 weavers."];
    let claim = "The Ashby mill, in Leeds, employs 40 weavers.";
    for sources in [&[&*format!("{first} {}{last}", filler(300))][..], &[first, BEES, last]] {
        let sentence = check(claim, sources).remove(0);
        assert_eq!((sentence.label, quotes(&sentence)), (Some(Supported), vec![first, last]));
    }
    let mut wrong = Vec::new();
    for [kind, things] in [["Town", "Depots"], ["Team", "Points"]] {
        let table = format!("| {kind} | {things} |\n|---|---|\n| Hull | 4 |\n| Bath | 9 |");
        let [kind, things] = [kind, things].map(str::to_lowercase);
        let [hull, bath] = [("Hull", 4), ("Bath", 9)]
            .map(|(name, count)| format!(r#"{{"{kind}": "{name}", "{things}": {count}}}"#));
        let answer = format!("Bath has 9 {things}. Bath has 4 {things}.");
        for (form, source, row) in
            [("a table", table, "| Bath | 9 |"), ("JSON", format!("[{hull}, {bath}]"), &bath)]
        {
            let [true_one, false_one] = &check(&answer, &[&source])[..] else { panic!() };
            let is_right = (true_one.label, quotes(true_one)) == (Some(Supported), vec![row])
                && false_one.label == Some(Contradicted);
            wrong.extend((!is_right).then(|| format!("{things} in {form}")));
        }
    }
    assert_only_known_misses("check by roberta", wrong);
}

#[test]
fn all_of_a_long_source_counts_though_it_has_other_words() {
    let fact = "The physician purchased an automobile.";
    let source = format!("{}{fact} {}", filler(3000), filler(1000));
    let sentence = check("The doctor bought a car.", &[&source]).remove(0);
    assert_eq!((sentence.label, quotes(&sentence)), (Some(Supported), vec![fact]));
}

#[test]
fn a_text_supports_all_of_itself() {
    let text = format!(
        "{MILL}\n\nIt sells:\n- wool\n- yarn\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n{}{}",
        filler(40),
        "x ".repeat(600)
    );
    for sentence in check(&text, &[&text]) {
        assert!(!sentence.is_faulty() && sentence.conflict.is_none(), "{sentence:?}");
    }
}

#[test]
fn neither_the_order_of_the_sources_nor_an_unrelated_one_matters() {
    let answer = "The mill has 40 weavers. Tours begin at the café. Paul Ortega has two sons.";
    let alone = labels(answer, &[MILL]);
    assert_eq!(labels(answer, &[BEES, &filler(40), MILL]), alone);
    assert_eq!(check(answer, &[BEES, MILL]), check(answer, &[MILL, BEES]));
}

#[test]
fn sources_conflict_only_where_they_speak_of_one_thing() {
    let conflict = |sources: &[&str]| {
        check("The hearing is on Monday.", sources).remove(0).conflict.map(|it| it.text)
    };
    let other = "The hearing is on Friday.";
    assert_eq!(conflict(&["The hearing is on Monday.", other]).as_deref(), Some(other));
    assert_eq!(conflict(&["The hearing is on Monday. The concert is on Friday."]), None);
    let sales = "Sales rose by 5% in 2019. Sales rose by 8% in 2020.";
    assert_eq!(check("In 2019 sales rose by 5%.", &[sales])[0].conflict, None);
}

#[test]
fn the_command_gives_offsets_a_status_and_a_report() {
    let shell = Shell::connected();
    let answer = "😀 The river floods. <b>Lind</b> employs 14 weavers.\u{1b}[2J";
    shell.write("answer.md", answer);
    shell.write("mill.md", MILL);
    let command = ["check", "answer.md", "--against", "mill.md", "-m", "roberta"];
    let cut = |text: &str, line: &Value| {
        let [start, end] = ["start", "end"].map(|key| line[key].as_u64().unwrap() as usize);
        assert_eq!(line["text"], String::from_iter(text.chars().take(end).skip(start)));
    };
    let lines = shell.json(&command);
    for line in &lines {
        cut(answer, line);
        cut(MILL, &line["evidence"][0]);
        assert_eq!([&line["id"], &line["evidence"][0]["source"]], ["answer.md", "mill.md"]);
    }
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["label"])),
        ["supported", "contradicted"]
    );

    let strict = shell.run(&[&command[..], &["--strict", "--report", "r.html"]].concat());
    assert_eq!(strict.status, Some(3));
    assert_says(&strict.stdout, &["1 supported, 1 contradicted", "«14»", "mill.md:3", "«40»"]);
    assert!(!strict.stdout.contains('\u{1b}'));
    assert_says(
        &String::from_utf8(shell.read("r.html")).unwrap(),
        &["&lt;/b&gt;", "<mark>14</mark>", "<mark>40</mark>"],
    );
    assert_says(
        &shell.error(&[&command[..], &["--report", "mill.md", "--overwrite"]].concat()),
        &["is being read"],
    );
}

#[test]
fn rows_are_checked_and_scored_and_a_bad_one_fails_alone() {
    let shell = Shell::connected();
    let row = |id, answer, label| {
        json!({ "id": id, "document": MILL, "summary": answer, "label": label }).to_string()
    };
    let rows = [
        row("a", "The river floods. Tours start at the gate.", "supported"),
        row("b", "The river never floods.", "unsupported"),
    ];
    shell.write("rows.jsonl", rows.join("\n"));
    let [scores] = &shell.json(&["eval", "rows.jsonl", "--task", "check", "-m", "roberta"])[..]
    else {
        panic!()
    };
    assert_eq!([&scores["balanced_accuracy"], &scores["f1"]], [1.0, 1.0]);

    shell.write("rows.jsonl", [row("c", "…", ""), rows.join("\n")].join("\n"));
    let outcome = shell.run(&["check", "--pairs", "rows.jsonl", "-m", "roberta", "--json"]);
    let lines = outcome.lines();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["id"])), ["c", "a", "a", "b"]);
    assert_eq!((outcome.status, &lines[0]["error"]), (Some(1), &json!("The answer has no words.")));
}

#[test]
fn a_source_that_cannot_be_used_is_named() {
    let shell = Shell::isolated();
    shell.write("answer.txt", "It rains.");
    let cases: [(&[u8], &str); 5] = [
        (b"%PDF-1.7\n\xe2", "damaged"),
        (b"\x89PNG\0", "no plain text"),
        (b"caf\xe9", "--encoding"),
        (&vec![b'a'; 25_000_001], "over 50000000 characters"),
        (b" \n", "no words"),
    ];
    for (contents, cause) in cases {
        shell.write("source", contents);
        let model = fixture("formats/bundle-2");
        assert_says(
            &shell.error(&[
                "check", "answer.txt", "--against", "source", "source", "--model", &model,
            ]),
            &[cause],
        );
    }
    assert_says(&shell.error(&["check", "answer.txt", "--against", "absent"]), &["no file absent"]);
}
