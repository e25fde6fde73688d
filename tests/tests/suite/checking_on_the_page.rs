//! The Check task. The site's model is a toy, so its verdicts are held to those of the command line.

use serde_json::{Value, json};
use tests::{Host, Page, Shell, assert_says, fixture};

use crate::uses_on_the_page::{ANSWER, command, finish, open};

fn choose(page: &Page, input: &str, path: impl AsRef<std::path::Path>) {
    page.browser.press_keys(input, path.as_ref().to_str().unwrap());
}

fn labels(page: &Page) -> Vec<Value> {
    page.browser.evaluate("$$('.sentences li').map((li) => li.dataset.label ?? null)")
}

#[test]
fn an_answer_is_checked_against_a_file_and_its_passage_comes_into_view() {
    let host = Host::start();
    let page = open(&host, "check");
    let shell = Shell::isolated();
    shell.write(
        "log.md",
        format!("{}🙂 The <i>ferry</i> left late.", "Gulls cried.\n\n".repeat(60)),
    );
    shell.write("answer.md", ANSWER);
    choose(&page, "#source-files", shell.path("log.md"));
    page.browser.wait_for("$('#checked').hidden && $('#sources').value == ''");
    assert_says(&page.browser.text(".files"), &["log.md", "872 B"]);
    page.paste("answer", ANSWER);
    page.paste("question", "When?");
    page.browser.click("#check .start");
    finish(&page);

    let expected =
        command(&shell, &["check", "answer.md", "--against", "log.md", "--question", "When?"]);
    assert_eq!(labels(&page), Vec::from_iter(expected.iter().map(|line| line["label"].clone())));
    page.browser.click(".sentences li:nth-child(2) button");
    page.browser.wait_for("$('.excerpts').scrollTop > 500");
    assert_eq!(page.browser.text(".excerpts mark"), "🙂 The <i>ferry</i> left late.");
    page.browser.click("#check-report");
    assert_says(&page.browser.downloaded("check.html"), &["&lt;i&gt;ferry", "log.md", "When?"]);
    assert_eq!(host.requests("documents_bg.wasm"), 0);

    page.browser.click("[data-task=entailment]");
    page.browser.click("[data-task=check]");
    assert_eq!(labels(&page).len(), 3, "a visit to another task loses nothing");
}

#[test]
fn each_text_is_marked_in_its_own_box_and_markdown_is_shown_formatted() {
    let host = Host::start();
    let page = open(&host, "check");
    let text = "🙂 It rained. The ferry left.";
    page.run("check", [("sources", text), ("answer", text)]);
    page.browser
        .evaluate::<()>("void ($('#answer').setSelectionRange(16, 16), $('#answer').click())");
    page.browser.wait_for("$('#passages .chosen')?.textContent == 'The ferry left.'");
    let overflows = "$$('.marked-box textarea').some((it) => it.scrollHeight > it.clientHeight)";
    assert!(!page.browser.evaluate::<bool>(overflows), "a text and its marks wrap alike");

    let text = "- It **rained**.\n- See [this](javascript:alert(1)) <img src=x onerror=alert(1)>.";
    page.run("check", [("answer", text)]);
    assert_eq!(page.browser.text("#formatted li strong"), "rained");
    assert_eq!(page.browser.texts("#formatted :is(a, img)").len(), 0);
    page.browser.click("#formatted [data-row='1']");
    page.browser.wait_for_text("#reasons", "Sentence 2");
    page.browser.click("#edit-answer");
    page.browser.press_keys("#answer", "\n- It snowed.");
    page.browser.wait_for("$$('.sentences li').length == 3");
    assert_says(
        &page.browser.evaluate::<String>("$('.sentences li:last-child button').ariaLabel"),
        &["not checked yet"],
    );
}

#[test]
fn documents_are_read_and_one_that_cannot_be_is_named() {
    let host = Host::start();
    let page = open(&host, "check");
    let shell = Shell::isolated();
    let answer = "Returns are free for 30 days.";
    shell.write("answer.txt", answer);
    let [inflating, scan, pdf, workbook] =
        ["inflating.pdf", "scan.pdf", "kettle.pdf", "prices.xlsx"]
            .map(|name| fixture(&format!("documents/{name}")));
    choose(&page, "#source-files", [&*inflating, &scan, &pdf, &workbook].join("\n"));
    page.browser.wait_for("$$('.files li').length == 4");
    assert_says(
        &page.browser.texts("#check .problem").concat(),
        &["inflating.pdf: it is too large", "scan.pdf: it has no text"],
    );

    page.run("check", [("answer", answer)]);
    let expected =
        command(&shell, &["check", "answer.txt", "--against", &pdf, &workbook]).remove(0);
    assert_eq!(labels(&page), [expected["label"].clone()]);
    page.browser.click(".sentences button");
    page.browser.wait_for_text(
        "#reasons cite",
        &format!("kettle.pdf, page {}", expected["evidence"][0]["page"]),
    );
}

#[test]
fn every_task_reads_windows_1252_through_the_same_choice() {
    let host = Host::start();
    let page = open(&host, "check");
    let shell = Shell::isolated();
    shell.write("notes.txt", b"The caf\xe9 opens.");
    shell.write("texts.csv", b"premise,hypothesis,text\nIt opens.,It shuts.,The caf\xe9 opens.");
    let recover = |within: &str, input: &str, file: &str| {
        choose(&page, input, shell.path(file));
        page.browser.wait_for_text(&format!("{within} [role=alert]"), "Choose its encoding");
        page.browser.click(&format!("{within} .encoding option[value=windows-1252]"));
        page.browser.wait_for(&format!("!$('{within} [role=alert]')"));
    };
    recover("#check", "#source-files", "notes.txt");
    page.browser.wait_for("$('.files .name')?.textContent == 'notes.txt' && !$('#sources').value");
    page.run("check", [("answer", "The café opens.")]);
    page.browser.click(".sentences button");
    assert_eq!(page.browser.text(".excerpts mark"), "The café opens.");

    page.browser.click("[data-task=label]");
    recover("#label", "#texts-file", "texts.csv");
    page.browser.click("#label .start");
    page.browser.wait_for_text("#labelled", "café");

    page.browser.click("[data-task=entailment]");
    page.unfold("corpus");
    recover("#corpus", "#corpus-file", "texts.csv");
    page.browser.wait_for_text("#judged", "1 of 1");
}

#[test]
fn a_log_gets_the_commands_summary_and_keeps_it_through_a_reload() {
    let host = Host::start();
    let page = open(&host, "check");
    let shell = Shell::isolated();
    let rows = [
        json!({ "response": "It **rained**.", "retrieved_contexts": ["It rained."] }),
        json!({ "user_input": "Towels?", "response": "They are free. <script>alert(1)</script>" }),
        json!({ "user_input": "When?", "response": "At noon. It rained.", "retrieved_contexts": ["It left at noon."] }),
    ];
    shell.write("log.jsonl", rows.map(|row| row.to_string()).join("\n"));
    choose(&page, "#answer-file", shell.path("log.jsonl"));
    page.browser.wait_for_text("#log", "Answers: 3");
    page.browser.click("#check .start");
    let summary = command(&shell, &["check", "--pairs", "log.jsonl", "--summary"]).remove(0);
    let faithfulness = format!("{:.2}", summary["faithfulness"].as_f64().unwrap());
    page.browser.wait_for_text("#checked-log .figures", &faithfulness);
    assert_eq!(page.browser.texts("#checked-log .answer strong"), ["rained"]);
    assert_eq!(page.browser.texts("#checked-log script").len(), 0);

    page.reload();
    page.browser.wait_for_text("#checked-log .figures", &faithfulness);
    page.browser.click("#log-report");
    assert_says(&page.browser.downloaded("check.html"), &[&faithfulness, "Towels?"]);
    page.browser.click("#log .remove");
    page.browser.wait_for("$('#checked-log').hidden && $('#answer').value.includes('lighthouse')");
}

#[test]
fn two_sources_of_one_name_both_count_and_what_was_not_judged_is_shown() {
    let host = Host::start();
    let page = open(&host, "check");
    let shell = Shell::isolated();
    for (text, files) in [("The ferry left.", 1), ("Rain fell.", 2)] {
        shell.write("notes.txt", text);
        choose(&page, "#source-files", shell.path("notes.txt"));
        page.browser.wait_for(&format!("$$('.files li').length == {files}"));
    }
    page.run("check", [("answer", "~~The ferry sank.~~\n\nThe ferry has left.")]);
    assert_eq!(page.browser.texts(".files .name"), ["notes.txt", "notes.txt (2)"]);
    assert_says(&page.browser.text("#checked .unjudged"), &["not judged: 1"]);
}
