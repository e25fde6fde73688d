//! The page loses nothing that a visitor typed.

use tests::{Host, Page};

const OWN: [&str; 2] = ["My text & 🦊.", "Also mine."];

#[test]
fn texts_outlast_an_example_and_a_reload() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.enter(OWN[0], OWN[1]);
    page.browser.click(".examples button:nth-child(2)");
    page.browser.click(".examples button:nth-child(3)");
    page.browser.click(".own-texts");
    assert_eq!(page.pair(), OWN);

    page.browser.click("#pin");
    page.browser.click("#lessons option[value=rules]");
    page.browser.click("#present");
    page.reload();
    page.browser.wait_for("$('.presenting #lesson')");
    assert_eq!(page.pair(), OWN);
    assert_eq!(page.browser.evaluate::<String>("location.href"), host.url);
    page.enter("Another pair.", "It is new.");
    page.settle();
    assert_eq!(page.browser.texts("#moved dd"), OWN);

    page.visit(&host.url);
    assert_ne!(page.pair(), OWN);
}

#[test]
fn back_and_forward_restore_the_texts_which_no_entry_of_the_history_has() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&premise=Linked.&hypothesis=Too.", host.url));
    page.enter(OWN[0], OWN[1]);
    page.browser.click(".examples button:nth-child(2)");
    page.browser.click("[data-task=check]");
    page.browser.press_keys("#answer", " Mine.");
    assert_eq!(page.browser.evaluate::<String>("location.href"), host.url);
    assert!(page.browser.evaluate::<String>("history.state").parse::<u64>().is_ok());

    page.browser.evaluate::<()>("history.go(-2)");
    page.browser.wait_for("$('#check').hidden && $('#hypothesis').value == 'Also mine.'");
    assert!(page.browser.evaluate::<bool>("$('#answer').value.includes('Mine.')"));
    page.browser.evaluate::<()>("history.go(2)");
    page.browser.wait_for("!$('#check').hidden");
    page.reload();
    page.browser.wait_for("$('#answer')?.value.includes('Mine.')");
}

#[test]
fn my_pairs_has_each_pair_once_and_a_removal_can_be_undone() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.unfold("my-pairs");
    let listed = || page.browser.texts("#my-pairs li .hint");
    for (hypothesis, note) in [("One.", "first"), ("Two.", "second"), ("One.", "edited")] {
        page.enter(OWN[0], hypothesis);
        page.browser.press_keys("#note", note);
        page.browser.evaluate::<()>("$('#keep').click()");
    }
    assert_eq!(listed(), ["edited", "second"]);
    page.enter(OWN[0], " ");
    page.browser.wait_for("$('#keep').disabled");

    for detail in [1, 2] {
        page.browser.evaluate::<bool>(&format!(
            "$('.remove').dispatchEvent(new MouseEvent('click', {{detail: {detail}, bubbles: true}}))"
        ));
    }
    assert_eq!(listed(), ["second"]);
    page.browser.click("#undo");
    assert_eq!(listed(), ["edited", "second"]);
}
