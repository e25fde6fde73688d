use super::*;

fn read(answer: &str) -> Vec<String> {
    Claim::all_in(answer).unwrap().iter().map(|claim| claim.readings.join(" | ")).collect()
}

#[test]
fn talk_about_the_answer_claims_nothing() {
    let answers = [
        "Sure! Here is a summary of the article in 50 words:",
        "Certainly, here’s what I found.",
        "I hope this helps! Let me know if you need more.",
        "Would you like the details?",
        "# Findings\n\n---\n\nSources: [1], [2]",
        "Claro! Aqui está o resumo:\n\nEspero ter ajudado.",
    ];
    for answer in answers {
        assert_eq!(read(answer).concat(), "", "{answer}");
    }
}

#[test]
fn a_claim_behind_such_talk_is_kept() {
    let cases = [
        ("Here is a summary: the mill closed [2].", "The mill closed."),
        ("I'm sorry, but your order was cancelled.", "Your order was cancelled."),
        ("According to passage 2, it costs $5 (Source 1).", "It costs $5."),
        ("Yes, the article says that **dogs** may enter.", "Dogs may enter."),
        ("No dogs may enter.", "No dogs may enter."),
        ("I cannot refund the order.", "I cannot refund the order."),
    ];
    for (answer, claim) in cases {
        assert_eq!(read(answer), [claim]);
    }
}

#[test]
fn no_opening_and_no_markup_hides_a_word_from_the_model() {
    let openings = [
        "",
        "Thanks to ",
        "Thank you for ",
        "Feel free to take ",
        "Let me know about ",
        "I hope ",
        "Here is ",
        "Would you like ",
        "Sure, ",
        "Note: ",
        "Sources: ",
        "Why pay ",
        "Obrigado por ",
    ];
    let dresses = [
        "{}", "{}.", "{}?", "{}:", "# {}", "**{}**", "{}\n---", "{}\n===", "> {}", "- {}",
        "```\n{}\n```", "```sh\n{}", "    {}", "<h2>{}</h2>",
    ];
    for (opening, dress) in
        openings.iter().flat_map(|opening| dresses.map(|dress| (opening, dress)))
    {
        for fact in ["8 tablets", "free refunds"] {
            let answer = dress.replace("{}", &format!("{opening}{fact}")) + "\n\nIt rains.";
            assert!(
                read(&answer)[0].to_lowercase().contains(fact),
                "{answer}: {:?}",
                read(&answer)
            );
        }
    }
}

#[test]
fn to_say_that_the_sources_are_silent_denies_that_they_have_the_subject() {
    let claim = Claim::all_in("Unfortunately, the provided passages do not mention the price.")
        .unwrap()
        .remove(0);
    assert_eq!((claim.is_denial, claim.hypothesis()), (true, Some("This text is about price.")));
}

#[test]
fn a_pronoun_takes_its_name_from_before() {
    let read = read("Ada Byron was born in 1815. She wrote a program. Her notes survive.");
    assert_eq!(read[1..], ["Ada Byron wrote a program.", "Ada Byron's notes survive."]);
}

#[test]
fn a_fragment_completes_its_lead_in_and_a_sentence_does_not() {
    let kit = read("The kit includes:\n- a torch\n- Two flares");
    assert_eq!(kit[1..], ["The kit includes: a torch.", "The kit includes: Two flares."]);
    let changes = read("The firm made two changes:\n1. Prices rose by 5%\n2. Hours were cut.");
    assert_eq!(changes[..2], ["The firm made two changes.", "Prices rose by 5%."]);
}

/// A language model wrote and labelled the file. Most of its claims are dressed as talk.
#[test]
fn no_claim_is_taken_for_talk() {
    let file = std::fs::read_to_string("../tests/fixtures/talk.tsv").unwrap();
    let rows = file.lines().filter_map(|row| row.split_once('\t'));
    let (talk, claims): (Vec<_>, Vec<_>) =
        rows.filter(|(text, _)| read(text).concat().is_empty()).partition(|row| row.1 == "talk");
    assert_eq!(claims, []);
    assert!(talk.len() >= 57, "{}", talk.len());
}

#[test]
fn a_question_claims_what_its_reply_makes_of_it() {
    let [yes, no] =
        ["yes", "no"].map(|reply| format!("The answer to \"Are dogs allowed?\" is {reply}."));
    assert_eq!(read("Are dogs allowed? Yes, absolutely!"), [&*yes; 2]);
    assert_eq!(
        read("## Are dogs allowed?\n\nNo, they must stay out."),
        [&no, "They must stay out."]
    );
    assert_eq!(read("Are dogs allowed? No dogs may enter.")[0], "Are dogs allowed?");
}

#[test]
fn the_courtesies_of_a_letter_claim_nothing() {
    let letter = "Hi Maria,\n\nI apologize for the inconvenience. Is there anything else I can help you with today? \
        Enjoy your visit!\n\nBest regards,\nSupport Team";
    assert_eq!(read(letter).concat(), "");
}
