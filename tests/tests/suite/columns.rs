//! Which columns of a user's file are judged, and that the user is told.

use serde_json::Value;
use tests::{Outcome, Shell, assert_says, fixture};

fn run(file: &str, arguments: &[&str]) -> Outcome {
    let shell = Shell::isolated();
    shell.write("in.csv", file);
    shell.run(&[arguments, &["in.csv", "--json", "--model", &fixture("formats/bundle-2")]].concat())
}

fn check(header: &str) -> Outcome {
    let cell = |name: &str| format!("The ferry has a {} now.", name.replace('_', " "));
    let row = Vec::from_iter(header.split(',').map(cell)).join(",");
    run(&format!("{header}\n{row}\n"), &["check", "--pairs"])
}

#[test]
fn a_logs_answer_is_checked_against_what_was_retrieved() {
    let logs = [
        ("question,answer,context", ["context", "answer"]),
        ("question,contexts,answer,ground_truth", ["contexts", "answer"]),
        ("user_input,reference,retrieved_contexts,response", ["retrieved_contexts", "response"]),
        (
            "input,expected_output,actual_output,retrieval_context",
            ["retrieval_context", "actual_output"],
        ),
        ("reference,summary", ["reference", "summary"]),
    ];
    for (header, [source, answer]) in logs {
        let outcome = check(header);
        assert_says(
            &outcome.stderr,
            &[
                &format!("sources are in the column {source:?},"),
                &format!("and the answers in {answer:?}"),
            ],
        );
        assert_says(outcome.lines()[0]["text"].as_str().unwrap(), &[&answer.replace('_', " ")]);
    }
}

#[test]
fn a_log_with_no_source_or_no_sure_answer_is_refused() {
    for header in [
        "question,reference,response",
        "question,context",
        "context,answer,bot_answer",
        "context,summary,model_output",
    ] {
        let outcome = check(header);
        assert_eq!(outcome.status, Some(1), "{header}");
        assert_says(&outcome.stderr, &["--hypothesis"]);
    }
}

fn label(file: &str) -> Outcome {
    run(file, &["label", "--choices", "bread,rain"])
}

#[test]
fn numbers_and_codes_are_never_taken_for_the_texts() {
    let scores = |outcome: &Outcome| {
        Vec::from_iter(outcome.lines().iter().map(|line: &Value| line["scores"].clone()))
    };
    let clean = scores(&label("text\nThe storm came early today.\nWe baked two loaves.\n"));
    let files = [
        ("Ticket,Issue\n1041,The storm came early today.\n1042,We baked two loaves.\n", "Issue"),
        ("Message,Body\nM-17,The storm came early today.\nM-18,We baked two loaves.\n", "Body"),
        ("Ticket,Wording\r7,The storm came early today.\r8,We baked two loaves.\r", "Wording"),
        ("id;Problem\n7;The storm came early today.\n8;We baked two loaves.\n", "Problem"),
    ];
    for (file, column) in files {
        let outcome = label(file);
        assert_says(&outcome.stderr, &[&format!("texts are in the column {column:?}")]);
        assert_eq!(scores(&outcome), clean, "{file}");
    }
    for [first, second] in [["Asked", "Told"], ["Customer message", "Comment"]] {
        let doubtful = label(&format!(
            "Ticket,{first},{second}\n7,The storm came early today.,We baked two loaves today.\n"
        ));
        assert_says(&doubtful.stderr, &[first, second, "could each be"]);
    }
}

#[test]
fn training_takes_the_same_column() {
    let shell = Shell::isolated();
    let rows =
        (0..8).map(|n| format!("{n},The storm came on day {n}.,{},0.9\n", ["wet", "dry"][n % 2]));
    shell.write("in.csv", format!("Ticket,Message,label,probability\n{}", String::from_iter(rows)));
    let outcome = Outcome::of(&mut shell.training(
        "in.csv",
        "tiny-roberta",
        "--task labels --dry-run --held-out 0",
    ));
    assert_says(&outcome.stderr, &["texts are in the column \"Message\""]);
}
