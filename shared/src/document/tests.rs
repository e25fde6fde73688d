use super::*;

/// Each statement as `what is quoted => what is read`, or as one text where those are the same.
fn read(text: &str) -> Vec<String> {
    let line = |Statement { range, text: read, .. }| {
        let quoted = String::from_iter(text.chars().take(range.end).skip(range.start));
        if quoted == read { read } else { format!("{quoted} => {read}") }
    };
    statements(text).into_iter().map(line).collect()
}

fn contexts(text: &str) -> Vec<Option<usize>> {
    statements(text).into_iter().map(|statement| statement.context).collect()
}

#[test]
fn a_title_or_an_initial_ends_no_sentence() {
    let text = "🙂 Dr. Lima met J. K. Roe of Acme Inc. in the U.S. Senate. It was in the U.S. She saw Ana. Rui left.";
    let first = "🙂 Dr. Lima met J. K. Roe of Acme Inc. in the U.S. Senate.";
    assert_eq!(read(text), [first, "It was in the U.S.", "She saw Ana.", "Rui left."]);
}

#[test]
fn a_wrapped_line_goes_on_and_a_turn_of_a_chat_does_not() {
    assert_eq!(
        read("The mill\r\nclosed.\r\nAll left"),
        ["The mill\r\nclosed. => The mill closed.", "All left"]
    );
    let chat = "ana: late again\nrui: Fine. See you at 5";
    assert_eq!(read(chat), ["ana: late again", "rui: Fine.", "See you at 5"]);
    assert_eq!(contexts(chat), [None, None, Some(1)]);
}

#[test]
fn markup_and_citation_marks_are_quoted_and_not_read() {
    let text =
        "\u{feff}## Fees\n\n- **Basic** costs [$5](http://a.b).[1] Use `a[1]` &amp; go [2, 3].";
    let expected = [
        "Fees",
        "**Basic** costs [$5](http://a.b).[1] => Basic costs $5.",
        "Use `a[1]` &amp; go [2, 3]. => Use a[1] & go.",
    ];
    assert_eq!(read(text), expected);
    assert_eq!(contexts(text), [None, Some(0), Some(0)]);
}

#[test]
fn a_row_has_the_names_of_its_columns() {
    let row = "Plan: Pro; Seats: 5";
    assert_eq!(
        read("| Plan | Seats |\n|--|--|\n| *Pro* | 5 |\n")[1],
        format!("| *Pro* | 5 | => {row}")
    );
    assert_eq!(read("Prices\n\nPlan\tSeats\nPro\t5\n")[2], format!("Pro\t5 => {row}"));
    assert_eq!(read("Plan,Seats\r\n\"Pro\",5\r\n")[1], format!("\"Pro\",5 => {row}"));
    assert_eq!(read("Well, no\nThen, yes").len(), 2);
}

#[test]
fn a_field_of_json_has_its_keys_and_its_owner() {
    let text =
        r#"{"name": "Café", "extras": {"FreeWiFi": null, "seats": [4, 6]}, "dogs_allowed": false}"#;
    let expected = [
        r#""name": "Café" => name: Café"#,
        r#""FreeWiFi": null => extras, free wi fi: unknown"#,
        r#""seats": [4, 6] => extras, seats: 4; 6"#,
        r#""dogs_allowed": false => dogs allowed: no"#,
    ];
    assert_eq!(read(text), expected);
    assert_eq!(contexts(text), [None, Some(0), Some(0), Some(0)]);
    assert_eq!(read("{\"a\": 1, \"b\": 2}\n{\"a\": 3}")[1], r#"{"a": 3} => a: 3"#);
}

#[test]
fn a_long_string_of_json_is_read_by_its_sentences() {
    let text =
        format!(r#"{{"note": "{}Caf\u00e9 \ud83d\ude42 shut.\nEnd."}}"#, "It rained. ".repeat(30));
    assert_eq!(read(&text)[30..], [r"Caf\u00e9 \ud83d\ude42 shut. => Café 🙂 shut.", "End."]);
}

#[test]
fn any_text_gives_ranges_within_it() {
    let parts = [
        "**", "*", "`", "```\n", "[", "](x)", "[1]", "|", "|-|-|\n", "\n", "\n\n", "- ", "# ",
        "> ", "\t", ",", "é", "It ", "word", ". ", ":", "{\"a\":", "}", "\"", "\\", "<b>", "<",
        "&amp;", "\0", "\r", "🙂", "1",
    ];
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..20_000 {
        let text = String::from_iter((0..rng.usize(..24)).map(|_| parts[rng.usize(..parts.len())]));
        for (at, Statement { range, context, .. }) in statements(&text).into_iter().enumerate() {
            assert!(range.start <= range.end && range.end <= text.chars().count(), "{text:?}");
            assert!(context.is_none_or(|context| context < at), "{text:?}");
        }
    }
}

#[test]
fn a_lead_in_holds_for_its_whole_block_and_no_further() {
    let lead_in = Some(0);
    for block in ["- one\n- two", "- one\n\n- two", "| Plan |\n|--|\n| Pro |"] {
        let text = format!("We offer:\n\n{block}\n\nPrices vary.");
        assert_eq!(contexts(&text), [None, lead_in, lead_in, None], "{block}");
    }
    assert_eq!(contexts("Type this:\n\n```\nls\n```\n\nPrices vary."), [None, lead_in, None]);
}
