//! Sources and answers in the formats that people have, and folders of them.

use std::fs;

use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, fixture};

const ANSWER: &str = "The Orla 3 boils a full load in about four minutes. The Orla 3 Plus costs €49. \
    The warranty covers limescale. Returns are free for 30 days.";
const FORMATS: [&str; 7] = ["html", "docx", "odt", "rtf", "pptx", "epub", "pdf"];

fn document(name: &str) -> String {
    fixture(&format!("documents/{name}"))
}

/// With the toy model, whose verdicts mean nothing.
fn check(shell: &Shell, arguments: &[&str]) -> Outcome {
    shell.run(&[&["check", "--json", "--model", &fixture("formats/bundle-2")], arguments].concat())
}

fn with_answer(shell: Shell, answer: &str) -> Shell {
    shell.write("answer.txt", answer);
    shell
}

#[test]
fn the_same_content_gives_the_same_verdicts_in_every_format() {
    let shell = with_answer(Shell::connected(), ANSWER);
    for format in ["md"].into_iter().chain(FORMATS) {
        let source = document(&format!("kettle.{format}"));
        let lines = shell.json(&["check", "answer.txt", "--against", &source, "-m", "deberta"]);
        let column =
            |field: &str| Value::from_iter(lines.iter().map(|line| line.pointer(field).cloned()));
        assert_eq!(
            column("/label"),
            json!(["supported", "contradicted", "contradicted", "supported"]),
            "{format}"
        );
        assert_eq!(
            column("/evidence/0/heading"),
            json!(["Capacity", "Models", "Warranty", "Warranty"]),
            "{format}"
        );
        let pages =
            if format == "pdf" { json!([1, 2, 2, 2]) } else { json!([null, null, null, null]) };
        assert_eq!(column("/evidence/0/page"), pages, "{format}");
    }
}

#[test]
fn an_answer_may_be_a_document_and_has_the_same_sentences_in_each() {
    let shell = Shell::isolated();
    let sentences = |format: &str| {
        let answer = document(&format!("kettle.{format}"));
        check(&shell, &[&answer, "--against", &document("kettle.md")]).lines().len()
    };
    assert_eq!(
        FORMATS[..6].iter().map(|it| sentences(it)).collect::<Vec<_>>(),
        [sentences("md"); 6]
    );
    let outcome =
        check(&shell, &[&document("partly-scanned.pdf"), "--against", &document("kettle.md")]);
    assert_eq!(outcome.status, Some(1));
    assert_says(&outcome.stderr, &["partly-scanned.pdf", "scans", ": 3."]);
}

#[test]
fn a_workbook_is_read_with_its_columns_under_a_title_and_in_merged_cells() {
    let answer =
        "The price of the Orla 3 Plus is 69. In the North region, the team for refunds is Billing.";
    let shell = with_answer(Shell::connected(), answer);
    let lines = shell.json(&[
        "check",
        "answer.txt",
        "--against",
        &document("prices.xlsx"),
        "-m",
        "deberta",
    ]);
    assert!(lines.iter().all(|line| line["label"] == "supported"), "{lines:?}");
    assert_eq!(lines[0]["evidence"][0]["heading"], "Price list");
    assert_eq!(lines[1]["evidence"][0]["text"], "| North | Refunds | Billing |");
}

#[test]
fn short_columns_are_read_one_after_the_other() {
    let file = document("columns.pdf");
    let lines = check(&Shell::isolated(), &[&file, "--against", &file]).lines();
    let expected = [
        "Descale the kettle once a month with a spoon of vinegar, and rinse it twice before you use it again.",
        "Keep the box and the receipt, since a return without them is only paid back as a voucher.",
    ];
    assert_eq!(Vec::from_iter(lines[1..].iter().map(|line| &line["text"])), expected);
}

#[test]
fn an_item_is_read_with_what_leads_into_its_list() {
    let shell =
        with_answer(Shell::connected(), "You can use it in a bathroom.\n\nDo not cover the vents.");
    shell.write(
        "care.md",
        "Do not:\n\n- Leave the heater on overnight\n- Cover the vents\n- Use it in a bathroom",
    );
    let lines = shell.json(&["check", "answer.txt", "--against", "care.md", "-m", "deberta"]);
    assert_eq!([&lines[0]["label"], &lines[1]["label"]], ["contradicted", "supported"]);
    let quotes = lines[1]["evidence"].as_array().unwrap().iter().map(|quote| &quote["text"]);
    assert_eq!(Vec::from_iter(quotes), ["Do not:", "Cover the vents"]);
}

#[test]
fn the_text_on_a_picture_of_a_page_is_read() {
    let shell = with_answer(
        Shell::isolated(),
        "Returns are free for 30 days. After that, the buyer pays for the postage.",
    );
    for name in ["recognised.pdf", "background.pdf", "partly-scanned.pdf"] {
        let outcome = check(&shell, &["answer.txt", "--against", &document(name)]);
        let quote = &outcome.lines()[0]["evidence"][0];
        assert_eq!(
            [&quote["text"], &quote["page"]],
            [&json!("Returns are free for 30 days."), &json!(1)],
            "{name}"
        );
        assert_eq!(
            outcome.stderr.contains("garbled: 3."),
            name == "partly-scanned.pdf",
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_others_are_kept() {
    let shell = with_answer(Shell::isolated(), ANSWER);
    let good = document("kettle.md");
    let expected = check(&shell, &["answer.txt", "--against", &good]).lines();
    for format in ["pdf", "docx"] {
        let whole = fs::read(document(&format!("kettle.{format}"))).unwrap();
        shell.write(&format!("cut.{format}"), &whole[..300]);
    }
    let refused = [
        (document("scan.pdf"), "no text"),
        (document("locked.pdf"), "locked"),
        (document("inflating.docx"), "too large"),
        (document("inflating.pdf"), "too large"),
        ("cut.pdf".to_owned(), "damaged"),
        ("cut.docx".to_owned(), "damaged"),
    ];
    let names = refused.iter().map(|(name, _)| name.as_str());
    let outcome =
        check(&shell, &Vec::from_iter(["answer.txt", "--against", &good].into_iter().chain(names)));
    assert_eq!((outcome.status, &outcome.lines()[1..]), (Some(0), &expected[1..]));
    assert_eq!(outcome.lines()[0]["unread"].as_array().unwrap().len(), refused.len());
    for ((name, cause), warning) in refused.iter().zip(outcome.stderr.lines()) {
        assert_says(warning, &[name, cause]);
    }
}

#[test]
fn silence_is_not_supported_while_a_source_is_unread() {
    let shell = with_answer(Shell::connected(), "The documents do not mention parking.");
    let label = |sources: &[&str]| {
        let lines =
            shell.json(&[&["check", "answer.txt", "-m", "deberta", "--against"], sources].concat());
        lines[0]["label"].clone()
    };
    let [good, scan] = ["kettle.md", "scan.pdf"].map(document);
    assert_eq!([label(&[&good]), label(&[&good, &scan])], ["supported", "unsupported"]);
}

#[test]
fn a_folder_has_its_documents_and_never_the_answer_or_a_report() {
    let shell = Shell::isolated();
    fs::create_dir_all(shell.path("all/deep/.git")).unwrap();
    fs::copy(document("kettle.docx"), shell.path("all/deep/kettle.docx")).unwrap();
    for name in ["answer.txt", "deep/.git/note.txt", "~$lock.txt", "logo.png"] {
        shell.write(&format!("all/{name}"), "Returns are free for 30 days [7].");
    }
    for report in ["all/first.html", "all/second.html"] {
        let outcome = check(&shell, &["all/answer.txt", "--against", "all", "--report", report]);
        assert_says(&outcome.stderr, &["passed over 1 file", "logo.png"]);
        assert_eq!(outcome.lines()[0]["citation"], Value::Null, "a folder's files have no numbers");
        let report = String::from_utf8(shell.read(report)).unwrap();
        let only = shell.path("all").join("deep").join("kettle.docx");
        let only = only.strip_prefix(shell.path("")).unwrap().display();
        assert!(report.contains(&format!("<dt>Sources</dt><dd>{only}</dd>")), "{report}");
    }
    for written in [["--report", "all/deep/kettle.docx"], ["--out", "all/new/out.csv"]] {
        let arguments =
            [&["--pairs", "all/answer.txt", "--against", "all", "--overwrite"], &written[..]];
        assert_says(&check(&shell, &arguments.concat()).stderr, &["among the sources"]);
    }
    fs::create_dir(shell.path("none")).unwrap();
    assert_says(&check(&shell, &["all/answer.txt", "--against", "none"]).stderr, &["no documents"]);
}

#[test]
fn a_second_run_takes_its_index_from_the_cache_unless_the_source_has_changed() {
    let shell = with_answer(Shell::isolated(), "Gate 7 opens at noon.");
    let gates = String::from_iter((0..5000).map(|gate| format!("Gate {gate} opens at noon.\n\n")));
    let cache = shell.path("cache");
    let run = || {
        let arguments = [
            "check",
            "answer.txt",
            "--against",
            "gates.txt",
            "--json",
            "--model",
            &fixture("formats/bundle-2"),
        ];
        Outcome::of(shell.command(&arguments).env("SEQUITUR_CACHE", &cache)).lines()
    };
    let kept =
        || Vec::from_iter(fs::read_dir(cache.join("checks")).unwrap().map(|it| it.unwrap().path()));
    shell.write("gates.txt", &gates);
    let first = run();
    let [index] = &kept()[..] else { panic!() };
    fs::hard_link(index, shell.path("link")).unwrap();
    assert_eq!(run(), first);
    // An index that was made again would be another file.
    shell.write("link", "damaged");
    assert_eq!(fs::read(index).unwrap(), b"damaged");
    assert_eq!(run(), first);

    shell.write("gates.txt", format!("Notice.\n\n{gates}"));
    assert_ne!(run()[0]["evidence"], first[0]["evidence"]);
    assert_eq!(kept().len(), 2);
}

#[test]
fn a_server_reads_a_document_that_it_is_sent() {
    let shell = Shell::isolated();
    let server = shell.serve(&["--api", "--model", &fixture("formats/bundle-2")]);
    // "{\rtf1 It rains.}"
    let file = json!({ "name": "note.rtf", "data": "e1xydGYxIEl0IHJhaW5zLn0=" });
    let lines = server.post("v1/check", &json!({ "answer": file, "sources": [file] }));
    assert_eq!(
        lines[0]["evidence"],
        json!([{ "source": "note.rtf", "start": 0, "end": 9, "text": "It rains." }])
    );
}
