use super::*;

fn read(answer: &str) -> Vec<String> {
    Claim::all_in(answer).unwrap().iter().map(|claim| claim.readings.join(" | ")).collect()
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
fn a_pronoun_takes_its_name_from_before() {
    let read = read("Ada Byron was born in 1815. She wrote a program. Her notes survive.");
    assert_eq!(read[1..], ["Ada Byron wrote a program.", "Ada Byron's notes survive."]);
}

#[test]
fn a_fragment_completes_its_lead_in_or_heading_and_a_sentence_does_not() {
    let kit = read("The kit includes:\n- a torch\n- Two flares");
    assert_eq!(kit[1..], ["The kit includes: a torch.", "The kit includes: Two flares."]);
    assert_eq!(read("### Lite\n- Costs €179")[1], "Lite: Costs €179.");
    let changes = read("The firm made two changes:\n1. Prices rose by 5%\n2. Hours were cut.");
    assert_eq!(changes[..2], ["The firm made two changes.", "Prices rose by 5%."]);
}

#[test]
fn a_reply_is_read_with_its_question_whoever_asked_that() {
    let asked = |answer| {
        let claims = Claim::all_in_reply("Can I bring Rex?", answer).unwrap();
        let readings =
            claims.iter().flat_map(|it| it.readings.iter().map(|reading| it.query(reading)));
        Vec::from_iter(readings.map(|query| query.hypothesis()))
    };
    assert_eq!(asked("No."), ["Q: Can I bring Rex? A: No."]);
    assert_eq!(
        asked("## Hunde erlaubt?\n\nJa, immer."),
        ["Hunde erlaubt?", "Q: Hunde erlaubt? A: Ja.", "Q: Hunde erlaubt? A: Ja, immer."]
    );
    assert_eq!(asked("Is entry free? The park opens at ten.").len(), 2);
}
