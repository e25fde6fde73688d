//! `check` with its usual models reads an answer with its question, its citations and its sums. The texts are model-written.

use serde_json::{Value, json};
use tests::{Shell, assert_only_known_misses, assert_says, filler, fixture};

const LIBRARY: &str = "The library opens at 9 am and closes at 6 pm. Members may borrow eight books. \
    Maps cannot be borrowed. It was designed by Ines Falk and opened by the mayor, Tom Oyelaran.";
const FARMS: &str =
    "| Farm | Sheep | Goats |\n|---|---|---|\n| Brook | 120 | 14 |\n| Ridge | 85 | 33 |";

/// The lines for each case, which is a source, a question and an answer.
fn checked(cases: &[[&str; 3]]) -> Vec<Vec<Value>> {
    checked_by("best", cases)
}

fn checked_by(method: &str, cases: &[[&str; 3]]) -> Vec<Vec<Value>> {
    let shell = Shell::connected();
    let row = |[source, question, answer]: &[&str; 3]| {
        json!({ "source": source, "question": question, "answer": answer }).to_string()
    };
    shell.write("rows.jsonl", Vec::from_iter(cases.iter().map(row)).join("\n"));
    let lines = shell.json(&["check", "--pairs", "rows.jsonl", "-m", method]);
    lines.chunk_by(|a, b| a["id"] == b["id"]).map(<[_]>::to_vec).collect()
}

/// Each case has a question and an answer of one sentence, and then its label: "faulty" is either fault, and "talk" none.
fn assert_labels(name: &str, source: &str, cases: &[[&str; 3]]) {
    assert_labels_by("best", name, source, cases);
}

fn assert_labels_by(method: &str, name: &str, source: &str, cases: &[[&str; 3]]) {
    let all = checked_by(
        method,
        &Vec::from_iter(cases.iter().map(|&[question, answer, _]| [source, question, answer])),
    );
    assert_eq!(all.len(), cases.len());
    let is_wrong = |([.., expected], lines): &(&[&str; 3], Vec<Value>)| {
        let label = lines[0]["label"].as_str().unwrap_or("talk");
        label != *expected
            && !(*expected == "faulty" && ["contradicted", "unsupported"].contains(&label))
    };
    let wrong = cases.iter().zip(all).filter(is_wrong);
    assert_only_known_misses(
        name,
        wrong.map(|([question, answer, _], _)| format!("{question} {answer}").trim().to_owned()),
    );
}

#[test]
fn a_bare_reply_is_a_claim_once_its_question_is_known() {
    let cases = [
        ["Can I borrow a map?", "No.", "supported"],
        ["Can I borrow a map?", "Yes.", "contradicted"],
        ["Is it open at noon?", "Of course!", "supported"],
        ["Is there a café?", "Yes.", "faulty"],
        ["Is there a café?", "No.", "faulty"],
        ["Who designed it?", "Ines Falk", "supported"],
        ["Who designed it?", "Tom Oyelaran", "faulty"],
        [
            "I have six books out. May I take one more?",
            "You have six books out, so you may.",
            "supported",
        ],
        [
            "As it closes at 8 pm, can I come late?",
            "That's right, it closes at 8 pm.",
            "contradicted",
        ],
    ];
    assert_labels("a reply", LIBRARY, &cases);
    assert_labels_by("deberta", "a reply by deberta", LIBRARY, &cases);
}

#[test]
fn talk_is_passed_over_and_a_claim_within_it_is_not() {
    let cases = [
        ["My card broke.", "I'm sorry to hear that your card broke.", "talk"],
        ["Can I speak to a person?", "Let me hand you over to one of my colleagues.", "talk"],
        ["", "Sure, here is a short summary:", "talk"],
        ["", "I hope this helps!", "talk"],
        [
            "Mein Ausweis ist weg.",
            "Das tut mir wirklich leid, ich helfe Ihnen gern weiter.",
            "talk",
        ],
        ["", "Espero ter ajudado, qualquer dúvida é só chamar.", "talk"],
        ["", "Feel free to borrow twenty books.", "faulty"],
        ["", "I'm sorry that the reading room has been flooded.", "faulty"],
        ["", "Gracias por esperar, la biblioteca cierra los lunes.", "faulty"],
    ];
    assert_labels("talk", LIBRARY, &cases);
    assert_labels_by("deberta", "talk by deberta", LIBRARY, &cases[..4]);
}

#[test]
fn talk_about_the_answer_and_the_courtesies_of_a_letter_claim_nothing() {
    let answers = [
        "Sure! Here is a summary of the article in 50 words:",
        "Certainly, here’s what I found.",
        "I hope this helps! Let me know if you need more.",
        "Would you like the details?",
        "# Findings\n\n---\n\nSources: [1], [2]",
        "Claro! Aqui está o resumo:\n\nEspero ter ajudado.",
        "Hi Maria,\n\nI apologize for the inconvenience. Is there anything else I can help you with today? Enjoy your visit!\n\nBest regards,\nSupport Team",
    ];
    let lines = checked(&answers.map(|answer| ["Lichens grow slowly.", "", answer])).concat();
    let judged = lines.iter().filter(|line| !line["label"].is_null());
    let text =
        |line: &Value| Vec::from_iter(line["text"].as_str().unwrap().split_whitespace()).join(" ");
    assert_only_known_misses("a courtesy", judged.map(text));
}

#[test]
fn much_of_the_dev_talk_is_passed_over() {
    let file = std::fs::read_to_string(fixture("talk.tsv")).unwrap();
    let talk = file.lines().filter_map(|row| row.strip_suffix("\ttalk")).take(120);
    let all = checked(&Vec::from_iter(talk.map(|text| ["Lichens grow slowly.", "", text])));
    let passed = all.iter().filter(|lines| lines.iter().all(|it| it["label"].is_null())).count();
    assert!(passed >= 90, "{passed}");
}

#[test]
fn figures_of_two_columns_that_add_up_by_chance_support_nothing() {
    let shops = "| Shop | May | June |\n|---|---|---|\n| Quay | 20 | 25 |\n| Mall | 70 | 63 |\n| Park | 30 | 37 |";
    assert_labels("a chance sum", shops, &[["", "The shops sold 120 in June.", "faulty"]]);
}

#[test]
fn a_sum_that_the_sentence_does_not_mean_supports_nothing() {
    let source = "Each tablet has 250 mg. Adults take two every eight hours, and at most six in a day. \
        A recording may last 90 minutes.\n\n| Plan | Price per month |\n|---|---|\n| Team | $24 |\n| Business | $60 |";
    let cases = [
        ["", "You should not take more than 2,000 mg a day.", "faulty"],
        ["", "Recordings can be up to two hours long.", "faulty"],
        ["", "The Business plan costs $84 more per month than Team.", "faulty"],
        ["", "The Business plan costs $36 more per month than Team.", "supported"],
    ];
    assert_labels("another sum", source, &cases);
}

#[test]
fn a_capital_alone_makes_no_faulty_word() {
    let source = "Die Stadtbibliothek verleiht Bücher für vier Wochen und DVDs für eine Woche.";
    let line = &checked(&[[source, "", "DVDs können Sie vier Wochen behalten."]])[0][0];
    assert!(line["label"] != "supported" && line["differences"].is_null(), "{line}");
}

#[test]
fn a_claim_of_silence_holds_only_if_the_sources_are_silent() {
    let cases = [
        ["Is there parking?", "The documents do not mention parking.", "supported"],
        ["When does it close?", "The documents do not say when it closes.", "contradicted"],
        ["", "My sources have no information on winter road closures.", "supported"],
        ["Is there parking?", "There is no parking.", "faulty"],
    ];
    assert_labels("silence", LIBRARY, &cases);
    let filler = filler(200);
    assert_labels(
        "silence in a long source",
        &format!("{filler}\n\n{LIBRARY}\n\n{filler}"),
        &cases,
    );
}

#[test]
fn a_claim_does_not_pass_for_looking_like_one_of_silence() {
    let cases = [
        ["", "The documents do not mention parking, but there is a free car park.", "faulty"],
        ["", "The library does not cover any subject in Greek.", "faulty"],
        ["", "There are no documents about bees in the library.", "faulty"],
    ];
    for method in ["large", "deberta", "roberta"] {
        assert_labels_by(method, &format!("like silence by {method}"), LIBRARY, &cases);
    }
}

#[test]
fn a_sum_is_shown_and_a_sum_of_the_wrong_figures_fails() {
    let cases = [
        ["", "The two farms have 205 sheep in all.", "supported"],
        ["", "The two farms have 215 sheep in all.", "faulty"],
        ["", "The two farms have 205 goats in all.", "faulty"],
        ["", "Ridge has 19 more goats than Brook.", "supported"],
        ["Which farm has the most goats?", "Ridge.", "supported"],
        ["Which farm has the most goats?", "Brook.", "faulty"],
    ];
    assert_labels("a sum", FARMS, &cases);
    assert_labels_by("deberta", "a sum by deberta", FARMS, &cases);
    let line = &checked(&[[FARMS, "", cases[0][1]]])[0][0];
    assert_eq!(
        (&line["sums"], line["evidence"].as_array().unwrap().len()),
        (&json!(["120 + 85 = 205"]), 2)
    );
}

#[test]
fn a_wrong_citation_is_a_fault_that_names_the_right_source() {
    let shell = Shell::connected();
    shell.write("library.txt", LIBRARY);
    shell.write("farms.md", FARMS);
    let cites = ["[1]", "[library.txt]", "[2]", "(Source 2)", "[farms.md]", "[7]"];
    shell.write(
        "answer.txt",
        cites.map(|cite| format!("Members can borrow eight books {cite}.")).join("\n\n"),
    );
    let command = ["check", "answer.txt", "--against", "library.txt", "farms.md"];
    let lines = shell.json(&command);
    let labels = Vec::from_iter(lines.iter().map(|line| line["label"].as_str().unwrap()));
    assert_eq!(labels, [["supported"; 2].as_slice(), &["unsupported"; 4]].concat());
    assert_eq!(
        lines[2]["citation"],
        json!({ "cited": [2], "supporting": [1], "sources": ["library.txt"] })
    );
    assert_eq!(lines[2]["faulty_words"][0]["text"], "[2]");
    let outcome = shell.run(&[&command[..], &["--report", "report.html"]].concat());
    assert_says(&outcome.stdout, &["wrongly cited; its support is in [1], library.txt:1"]);
    assert_says(
        &String::from_utf8(shell.read("report.html")).unwrap(),
        &["Its support is in [1]."],
    );
}

#[test]
fn a_source_may_number_its_own_parts_or_have_footnotes() {
    let numbered = "[3] Otters eat crabs.\n\n[5] Herons nest in trees.";
    let noted = "Otters eat crabs [12].";
    let pasted = "Otters eat crabs.\n\nHerons nest in trees.";
    let all = checked(&[
        [numbered, "", "Herons nest in trees [5]."],
        [numbered, "", "Herons nest in trees [3]."],
        [noted, "", "Crabs are eaten by otters [12]."],
        [pasted, "", "Herons nest in trees [2]."],
        [pasted, "", "Herons nest in trees [4]."],
        ["[1] Herons nest in trees. [2] They eat fish.", "", "Herons nest in trees [2]."],
    ]);
    let better =
        Vec::from_iter(all.iter().map(|lines| lines[0]["citation"]["supporting"][0].as_u64()));
    assert_eq!(better, [None, Some(5), None, None, Some(1), Some(1)]);
    assert_eq!([0, 2, 3].map(|at| &all[at][0]["label"]), ["supported"; 3]);
}

#[test]
fn the_faulty_words_are_marked_whatever_they_are() {
    let cases = [
        ("Members may borrow eight books and renew them by phone.", "renew them by phone"),
        ("The library was demolished by the mayor.", "demolished"),
        ("The library opens at 7 am.", "7"),
    ];
    let all = checked(&cases.map(|(answer, _)| [LIBRARY, "", answer]));
    let wrong = cases
        .iter()
        .zip(all)
        .filter(|((_, words), lines)| lines[0]["faulty_words"][0]["text"] != *words);
    assert_only_known_misses("faulty words", wrong.map(|((answer, _), _)| *answer));
}

#[test]
fn the_question_is_a_text_or_a_column() {
    let shell = Shell::connected();
    shell.write("library.txt", LIBRARY);
    shell.write("answer.txt", "Yes.");
    let status = |question| {
        shell
            .run(&[
                "check", "answer.txt", "--against", "library.txt", "--strict", "--question",
                question,
            ])
            .status
    };
    assert_eq!(
        [status("May members borrow books?"), status("Can I borrow a map?")],
        [Some(0), Some(3)]
    );
    shell.write("log.csv", format!("asked,context,answer\nCan I borrow a map?,\"{LIBRARY}\",No."));
    assert_eq!(
        shell.json(&["check", "--pairs", "log.csv", "--question", "asked"])[0]["label"],
        "supported"
    );
    let model = fixture("formats/bundle-2");
    let error =
        shell.error(&["check", "--pairs", "log.csv", "--question", "topic", "--model", &model]);
    assert_says(&error, &["no column \"topic\" for the question"]);
}

#[test]
fn a_checker_is_tuned_on_judged_sentences_and_compared_with_the_one_in_use() {
    let shell = Shell::connected();
    let row = |shelf: usize| {
        let claims = [(shelf, "supported"), (shelf + 1, "contradicted")];
        claims.map(|(claimed, label)| format!("Atlas {shelf} is on shelf {shelf}.,Where is atlas {shelf}?,Shelf {claimed}.,{label}\n")).concat()
    };
    let unclear = "Maps stay.,,Maps stay. Globes go.,unsupported\n";
    shell.write(
        "judged.csv",
        format!("source,question,answer,label\n{}{unclear}", String::from_iter((2..12).map(row))),
    );
    let outcome = shell.run(&[
        "train",
        "judged.csv",
        "--task",
        "check",
        "--max-steps",
        "1",
        "--layers",
        "1",
        "--out",
        "run",
        "--model",
        "shipped:deberta",
    ]);
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert_says(&outcome.stderr, &["1 of 21 answers are faulty, and are not one sentence"]);
    assert_says(&outcome.stdout, &["the one that it started from", "on 2 pairs"]);
    assert_says(&String::from_utf8(shell.read("run/recipe.toml")).unwrap(), &["max_tokens = 512"]);
    assert_says(
        &shell.error(&["train", "--task", "check"]),
        &["files of sources, sentences and labels"],
    );
}
