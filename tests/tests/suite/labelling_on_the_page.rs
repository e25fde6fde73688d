//! Reviewing labels on the page, and what that teaches.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use serde_json::json;
use tests::{Host, Page, Shell, assert_says, fixture};

use crate::uses_on_the_page::{finish, open};

const DOWN: &str = "\u{e015}";
const ENTER: &str = "\u{e007}";

/// Each row's label, in the order of the texts. It is null where none fits.
pub const LABELS: &str = "$$('#labelled li').sort((a, b) => a.dataset.row - b.dataset.row)\
    .map((li) => li.querySelector('[data-choice][aria-pressed=true]')?.firstChild.textContent ?? null)";

#[test]
fn rows_are_reviewed_with_keys_alone_and_the_labeller_is_saved_and_opened() {
    let host = Host::start();
    let page = open(&host, "label");
    let texts = "A storm came\n\"Two loaves,\nand jam\"\nA storm came early\nSun";
    page.run("label", [("choices", "bread, rain"), ("texts", texts)]);
    let browser = &page.browser;
    browser.click("#listing option[value='1']");
    browser.wait_for("$$('#labelled li > p')[1]?.innerText == 'Two loaves,\\nand jam'");
    let is_bread = browser.evaluate::<Vec<String>>(LABELS)[2] == "bread";
    let (key, other) = if is_bread { ("2", "rain") } else { ("1", "bread") };
    for (row, keys) in [(0, key), (1, ENTER), (2, DOWN)] {
        browser.press_keys(&format!("[data-row='{row}']"), keys);
        browser.wait_for(&format!("document.activeElement.dataset.row == {}", row + 1));
        if row == 0 {
            assert_says(&browser.text("#effects"), &["A storm came early", other]);
        }
    }
    let labels: Vec<String> = browser.evaluate(LABELS);
    assert_eq!([&labels[0], &labels[2]], [other; 2]);
    assert_says(&browser.text("#labelled [data-row='1']"), &["confirmed"]);
    let counts =
        ["bread", "rain"].map(|name| labels.iter().filter(|it| *it == name).count().to_string());
    assert_eq!(browser.texts("#counts td:first-of-type")[..2], counts);

    browser.click("#labeller-download");
    let shell = Shell::isolated();
    shell.write("labeller.bin", browser.downloaded_bytes("labeller.bin"));
    let page = open(&host, "label");
    page.browser.press_keys("#labeller-file", shell.path("labeller.bin").to_str().unwrap());
    page.browser.wait_for("$('#choices').value == 'bread\\nrain'");
    page.reload();
    page.run("label", [("texts", "A storm came early")]);
    assert_eq!(page.browser.evaluate::<Vec<String>>(LABELS), [other]);
}

#[test]
fn a_workbook_comes_back_as_one_with_the_sheet_and_the_column_that_were_chosen() {
    let host = Host::start();
    let page = open(&host, "label");
    let browser = &page.browser;
    browser.press_keys("#texts-file", &fixture("samples/kinds.xlsx"));
    browser.click("#text-column option[value=hypothesis]");
    browser.wait_for_text("#columns-taken", "\"hypothesis\"");
    page.run("label", [("choices", "bread, rain")]);
    browser.click("#labelled li [data-choice][aria-pressed=false]");
    browser.click("#labels-download");
    let mut workbook = Xlsx::new(Cursor::new(browser.downloaded_bytes("labelled.xlsx"))).unwrap();
    assert_eq!(workbook.sheet_names(), ["Verdicts", "Label counts"]);
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    assert!(sheet.used_cells().any(|(.., cell)| matches!(cell, Data::DateTime(_))));
    assert_eq!(sheet.used_cells().filter(|(.., cell)| *cell == "corrected").count(), 1);

    browser.press_keys("#texts-file", &fixture("documents/prices.xlsx"));
    browser.wait_for("$$('#text-sheet option').length == 3");
    browser.click("#text-sheet option:last-child");
    browser.wait_for("$('#text-column').innerText.includes('Team')");
}

#[test]
fn a_lesson_of_version_2_opens_its_example() {
    let host = Host::with(&["--lesson", &fixture("formats/lesson-2.toml")]);
    let page = Page::open(&format!("{}#v=1&lesson=lesson-2", host.url));
    page.browser.wait_for_text("#label-accuracy", "of the 40 texts");
    assert_says(&page.browser.text("#lesson"), &["Correct one row."]);
}

/// With the models that ship. The class corrects the first wrong row that it sees, ten times.
#[test]
fn the_lessons_ten_corrections_raise_the_accuracy_and_a_saved_labeller_serves_the_command() {
    let shell = Shell::connected();
    let server = shell.serve(&[]);
    let page = Page::open_on_small_device(&format!("{}#v=1&lesson=correcting", server.url));
    let browser = &page.browser;
    browser.wait_for_text("#label-accuracy", "of the 40 texts");
    let right =
        || browser.evaluate::<usize>("+$('#label-accuracy').innerText.match(/right: (\\d+)/)[1]");
    let before = right();
    let mut corrections = 0;
    while corrections < 10 && right() < 40 {
        browser.click("#listing option[value='1']");
        browser.click("#listing option[value='0']");
        let has_wrong = "$$('#labelled .answer').some((it) => it.innerText)";
        if !browser.evaluate::<bool>(has_wrong) {
            browser.click("#labelled > .row:last-child button:last-child");
        }
        browser.evaluate::<bool>(
            "((li) => !$$(`[data-row='${li.dataset.row}'] [data-choice]`).find((it) => \
             li.querySelector('.answer').innerText.includes(it.firstChild.textContent)).click())\
             ($$('#labelled .answer').find((it) => it.innerText).closest('li'))",
        );
        corrections += 1;
        browser.wait_for_text("#taught", &format!(": {corrections}."));
    }
    println!("{before} right, and {} after {corrections} corrections", right());
    assert!(right() > before + corrections, "the other rows have learnt nothing");
    finish(&page);

    browser.click("#labeller-download");
    shell.write("labeller.bin", browser.downloaded_bytes("labeller.bin"));
    shell.write("next.txt", "My son has lost his scarf.\n");
    let line = shell.json(&["label", "next.txt", "--model", "labeller.bin"]).remove(0);
    assert_eq!(line["label"], json!("caretaker"));
}
