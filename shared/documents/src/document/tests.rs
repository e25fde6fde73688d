use super::*;

fn statements(text: &str) -> Vec<Statement> {
    Document::new(text).statements
}

/// Each statement as a model reads it.
fn texts(text: &str) -> Vec<String> {
    statements(text).into_iter().map(|statement| statement.text).collect()
}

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
        "<p>", "</p>", "<td>", "<script>", "</script>", "~~", "---\n", "]: ", ";", "sep=,\n",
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

#[test]
fn plain_text_that_looks_like_markup_is_read_as_it_stands() {
    let lines = [
        "The box is 2*3*4 cm.",
        "[Agent]: No.",
        "Call __init__ on a_b_c first.",
        "It takes ~5 to ~10 days.",
        r"It is in \\server\share now.",
        ">50% agreed.",
        "Write <NAME> if a <b and c> d.",
        "The range is [5, 10] here.",
        "Take row[i](x) as it is.",
    ];
    for line in lines {
        assert_eq!(texts(line), [line]);
    }
}

#[test]
fn what_a_reader_would_not_see_is_set_apart() {
    let sources = [
        "It costs ~~$9~~ $5.",
        "It costs <del>$9</del> $5.",
        "It costs $\u{336}9\u{336} $5.",
        "<p>It costs <span style='display: none'>$9</span> $5.</p>",
        "<!doctype html><style>p {}</style><p>It costs\n&#36;5.<script>say('It costs $9.')</script><!-- $9 -->",
    ];
    for source in sources {
        assert_eq!(texts(source), ["It costs $5."], "{source}");
    }
}

#[test]
fn a_hard_wrap_at_any_width_leaves_the_sentences_whole() {
    let sentences = [
        "The council of Leeds gave Marta Quill a grant of $40,000 in March 2019.",
        "Dr. Lima said that the Northern Line would reopen on 14 June.",
        "It carries 300 passengers an hour.",
    ];
    for width in 30..80 {
        let mut lines = vec![String::new()];
        for word in sentences.join(" ").split(' ') {
            if lines[lines.len() - 1].len() + word.len() > width {
                lines.push(String::new());
            }
            *lines.last_mut().unwrap() += &format!("{word} ");
        }
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                texts(&Vec::from_iter(lines.iter().map(|it| it.trim())).join(end)),
                sentences,
                "{lines:?}"
            );
        }
    }
}

#[test]
fn a_table_has_the_same_rows_however_it_was_saved() {
    let tables = [
        "Plan,Seats\nSolo,1\nPro,5\n",
        "Our plans,\n,\nPlan,Seats\nSolo,1\nPro,5\n",
        "sep=;\r\nPlan;Seats\r\nSolo;1\r\nPro;5\r\n",
        "Plan, Seats\nSolo, 1\n\"Pro\", \"5\"\n",
        "Plan\tSeats\rSolo\t1\r\rPro\t5\r",
        "See below.\n\n```csv\nPlan,Seats\nSolo,1\nPro,5\n```\n",
        "<table><tr><th>Plan<th>Seats<tr><td>Solo<td>1<tr><td><b>Pro</b><td>5</table>",
    ];
    for table in tables {
        let rows =
            statements(table).into_iter().filter(|it| it.kind == Kind::Row).map(|it| it.text);
        assert_eq!(
            Vec::from_iter(rows),
            ["Plan: Solo; Seats: 1", "Plan: Pro; Seats: 5"],
            "{table}"
        );
    }
}

#[test]
fn the_words_that_open_a_fence_and_an_empty_box_are_read() {
    assert_eq!(texts("~~~ Parking is free ~~~\n"), ["Parking is free"]);
    assert_eq!(
        texts("``` Parking is free\nDogs are not.\n```"),
        ["Parking is free", "Dogs are not."]
    );
    assert_eq!(
        texts("- [x] It was read.\n- [ ] It was run."),
        ["It was read.", "Not done: It was run."]
    );
}

#[test]
fn a_german_ordinal_or_abbreviation_ends_no_sentence() {
    let count = |text| Document::new(text).statements.len();
    assert_eq!(count("Bis 3. Mai gilt im 2. Stock z. B. Miete inkl. Strom."), 1);
    assert_eq!(count("Er ist 12. Anna ist 9. I am 40. Then it ended."), 4);
}
