//! The Label task, what it shares with Check, and the functions of both in the JavaScript module. The site's model is a toy, so
//! its verdicts are held to those of the command line.

use serde_json::{Value, json};
use tests::{Browser, Host, Page, Shell, assert_only_known_misses, assert_says, fixture};

pub const ANSWER: &str = "Sure, here it is:\n\n🙂 The <i>ferry</i> left late. Rain fell all day.";

/// Once the site's first model has judged the example.
pub fn open(host: &Host, task: &str) -> Page {
    let page = Page::open(&format!("{}#v=1&task={task}", host.url));
    page.browser.wait_for("$('[data-busy=false]:not([hidden])') && !$('.precomputed')");
    page
}

pub fn finish(page: &Page) {
    page.browser.wait_for("$('[data-busy=false]:not([hidden])')");
}

pub fn command(shell: &Shell, arguments: &[&str]) -> Vec<Value> {
    shell.json(&[arguments, &["--model", &fixture("formats/bundle-2")]].concat())
}

#[test]
fn a_file_is_labelled_corrected_stopped_and_downloaded() {
    let host = Host::start();
    let page = open(&host, "label");
    let shell = Shell::isolated();
    let rows = String::from_iter((0..15_000).map(|n| format!("{n},storm {n}\n")));
    shell.write("in.csv", format!("ref,note\n{rows}"));
    page.browser.press_keys("#texts-file", shell.path("in.csv").to_str().unwrap());
    page.browser.wait_for_text("#label .problem", "no column of texts");
    page.browser.click("#text-column option[value=note]");
    page.browser.wait_for("!$('#label .problem')");
    page.paste("choices", "bread, rain\nsun");
    page.browser.click("#label .start");
    page.browser.wait_for("$$('#labelled li')[1]?.innerText.includes('storm 1') && $$('#labelled li')[1].querySelector('button')");
    page.browser.click("#label .stop");
    finish(&page);

    let other = "#labelled li:first-child [data-choice][aria-pressed=false]";
    let name = page.browser.evaluate::<String>(&format!("$('{other}').firstChild.textContent"));
    page.browser.click(other);
    page.browser.click("#labels-download");
    let file = page.browser.downloaded("labelled.csv").replace('"', "");
    assert!(
        file.starts_with(&format!(
            "\u{feff}ref,note,label,probability,runner-up,review,suggested,error\n0,storm 0,{name},"
        )),
        "{file:.200}"
    );
    assert!(file.lines().nth(1).unwrap().contains(",corrected,"));
    assert!(file.ends_with("14999,storm 14999,,,,,,It was not labelled yet.\n"));
}

#[test]
fn text_in_another_language_waits_for_its_model() {
    let host = Host::start();
    host.offer("multilingual", &fixture("formats/bundle-2"));
    host.know_only_english();
    let page = open(&host, "check");
    page.paste("answer", "O farol não foi aberto em junho.");
    page.browser.click("#check .start");
    page.browser.wait_for_text("#check .paused", "not in English");
    page.browser.click("#check .paused button");
    page.browser.wait_for_text("#checked", "Judged by mDeBERTa");
}

#[test]
fn the_larger_model_judges_and_until_it_is_loaded_an_example_has_the_sites_verdicts() {
    for (task, results, own_box) in
        [("check", "#checked", "answer"), ("label", "#labelled", "texts")]
    {
        let host = Host::start();
        host.offer("deberta", &fixture("formats/bundle-1"));
        let page = Page::open_on_small_device(&format!("{}#v=1&task={task}", host.url));
        page.browser
            .wait_for_text(&format!("#{task} .precomputed"), "computed when the site was made");
        assert!(page.browser.texts(&format!("{results} li")).len() > 4);
        assert_eq!(host.requests("encoders/deberta/manifest.json"), 0);

        page.paste(own_box, "The ferry left late.");
        page.browser.wait_for(&format!("$('{results}').hidden && !$('.precomputed')"));
        page.browser.click(&format!("#{task} .start"));
        page.browser.click(&format!("#{task} .paused button"));
        page.browser.wait_for_text(results, "Judged by DeBERTa");
    }
}

#[test]
fn one_files_labels_never_stand_under_anothers_name() {
    let host = Host::start();
    let page = open(&host, "label");
    let shell = Shell::isolated();
    for name in ["first.csv", "second.csv"] {
        shell.write(name, format!("Ticket,Issue\n7,The storm hit the {name} ferry.\n"));
        page.browser.press_keys("#texts-file", shell.path(name).to_str().unwrap());
        page.browser.wait_for_text("#label .form", name);
        page.browser.wait_for_text("#columns-taken", "column \"Issue\"");
        assert!(page.browser.evaluate::<bool>("$('#labelled').hidden"));
        page.browser.click("#label .start");
        page.browser.wait_for_text("#labelled li", name);
    }
}

#[test]
fn the_module_checks_and_labels_as_the_command_does() {
    let host = Host::start();
    let browser = Browser::start();
    browser.open(&format!("{}parameters.json", host.url));
    let source = "The ferry left at noon. Rain fell.";
    let said: Vec<Value> = browser.evaluate(&format!(
        "import('./sequitur.js').then(({{check, label}}) => {{
            const stop = new AbortController();
            return Promise.all([
                check({answer}, [{{name: 'log.md', text: {source:?}}}], {{question: 'When?'}}),
                check('One. Two.', 'Three.', {{signal: stop.signal, onResult: () => stop.abort()}}).catch((error) => error.name),
                label(['storm'], ['bread', 'rain']),
                label(['storm'], ['bread']).catch(String),
            ]);
        }})",
        answer = json!(ANSWER)
    ));
    let shell = Shell::isolated();
    shell.write("log.md", source);
    shell.write("answer.md", ANSWER);
    shell.write("in.txt", "storm");
    let fields = |line: &Value| {
        let score = format!("{:.5}", line["score"].as_f64().unwrap());
        (["start", "end", "label", "evidence"].map(|key| line[key].clone()), score)
    };
    let expected =
        command(&shell, &["check", "answer.md", "--against", "log.md", "--question", "When?"]);
    assert_eq!(
        Vec::from_iter(said[0].as_array().unwrap().iter().map(fields)),
        Vec::from_iter(expected.iter().map(fields))
    );
    let mut both = said[0].as_array().unwrap().iter().zip(&expected);
    let differs = both.any(|(ours, theirs)| ours["score"] != theirs["score"]);
    assert_only_known_misses("the module's check", differs.then_some("exact scores"));
    assert_eq!(said[1], "AbortError");
    let expected = command(&shell, &["label", "in.txt", "--choices", "bread,rain"]).remove(0);
    let [ours, theirs] =
        [&said[2][0], &expected].map(|line| line["scores"]["rain"].as_f64().unwrap());
    assert!((ours - theirs).abs() < 1e-6 && said[2][0]["label"] == expected["label"]);
    assert_says(said[3].as_str().unwrap(), &["at least two choices"]);
}
