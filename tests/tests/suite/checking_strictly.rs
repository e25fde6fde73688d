//! `check --strict` with its usual model: a false figure fails however it is dressed, and whatever its source
//! looks like. The texts are model-written.

use serde_json::json;
use tests::{Shell, assert_only_known_misses, assert_says, filler, fixture, repository};

const MUSEUM: &str =
    "The Brackwater museum opens at ten. A ticket costs $12. Guided tours last an hour.";

/// The names of those of the cases, each a name, a source and an answer, whose answers pass.
fn passing<'a>(cases: &[(&'a str, &str, &str)]) -> Vec<&'a str> {
    let shell = Shell::connected();
    let row = |(id, source, answer): &(&str, &str, &str)| {
        json!({ "id": id, "source": source, "answer": answer }).to_string()
    };
    shell.write("rows.jsonl", Vec::from_iter(cases.iter().map(row)).join("\n"));
    let lines = shell.json(&["check", "--pairs", "rows.jsonl"]);
    let passes = |name: &&str| {
        let labels = Vec::from_iter(
            lines.iter().filter(|line| line["id"] == *name).flat_map(|line| line["label"].as_str()),
        );
        !labels.is_empty() && labels.iter().all(|label| *label == "supported")
    };
    cases.iter().map(|case| case.0).filter(passes).collect()
}

fn failing<'a>(cases: &[(&'a str, &str, &str)]) -> Vec<&'a str> {
    let passing = passing(cases);
    cases.iter().map(|case| case.0).filter(|name| !passing.contains(name)).collect()
}

#[test]
fn a_price_is_judged_however_it_is_dressed() {
    let dresses = [
        ("thanks", "Thanks to a ticket price of $12, the museum is cheap to visit."),
        ("an offer", "Feel free to buy a ticket for $12."),
        ("a heading", "# A ticket costs $12"),
        ("a bold line", "**Tickets: $12**"),
        ("a lead-in", "Here is what your $12 ticket gets you:"),
        ("a question", "Did you know that a ticket costs $12?"),
        ("above a rule", "A ticket costs $12.\n---"),
        ("a fence", "```\nA ticket costs $12.\n```"),
        ("an open fence", "```text\nA ticket costs $12."),
        ("a quotation", "> A ticket costs $12."),
        ("a wrap", "A ticket for the Brackwater museum costs\n$12 at the door."),
        ("a table", "| Item | Price |\n|---|---|\n| Ticket | $12 |"),
        ("HTML", "<p>A ticket costs <b>$12</b>.</p>"),
    ];
    let answers = dresses
        .map(|(_, dress)| format!("The museum opens at ten.\n\n{}", dress.replace("$12", "$30")));
    let cases = Vec::from_iter(
        dresses.iter().zip(&answers).map(|((name, _), answer)| (*name, MUSEUM, &**answer)),
    );
    assert_only_known_misses("a false price", passing(&cases));
}

#[test]
fn a_copied_sentence_is_judged_in_its_context() {
    let copied = "Cold weather causes colds.";
    let denials = [
        (
            "a lead-in",
            "The following claims are false:\n\n- Bats are blind.\n- Cold weather causes colds.\n- Goldfish forget quickly.",
        ),
        ("a heading", "# Myths\n\nBats are blind.\n\nCold weather causes colds."),
        ("the next sentence", "Cold weather causes colds. That is a myth, as viruses cause them."),
        ("struck out", "~~Cold weather causes colds.~~ Viruses spread indoors."),
        (
            "a script",
            "<html><body><p>Viruses spread indoors.</p><script>say('Cold weather causes colds.')</script></body></html>",
        ),
    ];
    let filler = filler(80);
    let long = denials.map(|(name, source)| {
        (format!("{name}, in a long source"), format!("# Storage\n\n{filler}\n\n{source}"))
    });
    let short = denials.iter().map(|&(name, source)| (name, source, copied));
    let cases =
        Vec::from_iter(short.chain(long.iter().map(|(name, source)| (&**name, &**source, copied))));
    assert_only_known_misses("a denied copy", passing(&cases));
}

#[test]
fn what_is_true_passes() {
    let article = "# Mill reopens\n\nThe Ashby mill reopened on Monday after two years of repairs. It employs 40 weavers.\n\n\
        \"We are glad to be back,\" said its owner, Zoë Lind. She bought the mill in 1998.";
    let cases = [
        ("an article", article, article),
        (
            "a part of it",
            article,
            "The Ashby mill reopened on Monday after two years of repairs. It employs 40 weavers.",
        ),
        (
            "a chatty answer",
            MUSEUM,
            "Sure! Here is a summary:\n\n## Tickets\n\nA ticket costs $12.\n\nLet me know if you need more.",
        ),
        ("asterisks", "The box measures 2*3*4 cm.", "The box is 2 by 3 by 4 cm."),
        (
            "a speaker in brackets",
            "[Customer]: Is the pool heated?\n[Agent]: No.",
            "The pool is not heated.",
        ),
    ];
    assert_only_known_misses("a true answer", failing(&cases));
}

#[test]
fn a_title_lends_no_support_to_another_documents_figure() {
    let shell = Shell::connected();
    shell.write("alba.md", "# The Alba kettle\n\nIt holds two litres, and has a steel lid.");
    shell.write("brio.md", "# The Brio toaster\n\nThe warranty lasts five years.");
    shell.write("answer.txt", "The Alba kettle has a warranty of five years.");
    let outcome =
        shell.run(&["check", "answer.txt", "--against", "alba.md", "brio.md", "--strict"]);
    assert_eq!(outcome.status, Some(3), "{outcome:?}");
}

#[test]
fn an_answer_of_which_nothing_was_judged_does_not_pass() {
    let shell = Shell::connected();
    shell.write("source.txt", MUSEUM);
    shell.write("answer.txt", "Sure! I hope this helps.");
    let outcome = shell.run(&["check", "answer.txt", "--against", "source.txt", "--strict"]);
    assert_eq!(outcome.status, Some(3));
    assert_says(&outcome.stdout, &["2 not judged"]);
    assert_says(&outcome.stderr, &["Nothing was judged in 1 answer."]);
}

/// Most of the file's claims are dressed as talk.
#[test]
fn no_claim_is_taken_for_talk() {
    let file = std::fs::read_to_string(fixture("talk.tsv")).unwrap();
    let claims = file.lines().filter_map(|row| row.strip_suffix("\tclaim"));
    let row = |claim| {
        json!({ "id": claim, "source": "Lichens grow slowly.", "answer": claim }).to_string()
    };
    let shell = Shell::connected();
    shell.write("rows.jsonl", Vec::from_iter(claims.map(row)).join("\n"));
    let lines = shell.json(&["check", "--pairs", "rows.jsonl"]);
    let answers = lines.chunk_by(|a, b| a["id"] == b["id"]);
    let unread = answers.filter(|lines| lines.iter().all(|line| line["label"].is_null()));
    assert_only_known_misses(
        "taken for talk",
        unread.map(|lines| lines[0]["id"].as_str().unwrap()),
    );
}

#[test]
fn a_named_encoding_leaves_a_file_in_utf8_as_it_is() {
    let shell = Shell::isolated();
    shell.write("source.txt", b"The caf\xe9 is shut.");
    shell.write("answer.txt", "The café is shut.");
    let model = fixture("formats/bundle-2");
    let lines = shell.json(&[
        "check", "answer.txt", "--against", "source.txt", "--encoding", "windows-1252", "--model",
        &model,
    ]);
    assert_eq!([&lines[0]["text"], &lines[0]["evidence"][0]["text"]], ["The café is shut."; 2]);
}

#[test]
fn the_pages_examples_have_just_the_faults_that_were_put_in_them() {
    let faults = ["1781", "café", "50 users", "Students", "Noor lent"];
    let examples = repository("static/examples-check.json");
    let examples = examples.to_str().unwrap();
    let lines = Shell::connected().json(&["check", "--pairs", examples, "-m", "deberta"]);
    let judged =
        lines.iter().filter_map(|line| Some((line["text"].as_str()?, line["label"].as_str()?)));
    let wrong = judged.filter(|(text, label)| {
        faults.iter().any(|it| text.contains(it)) == (*label == "supported")
    });
    assert_only_known_misses("the page's examples", wrong.map(|(text, _)| text));
}
