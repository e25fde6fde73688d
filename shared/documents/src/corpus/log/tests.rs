use serde_json::json;

use crate::corpus::{ReadOptions, Reader, Record};

const POOL: &str = "The pool opens at 6 am.";
const LOCKERS: &str = "Lockers cost 2 euros | no coins.";

fn read(file: &str) -> Vec<Record> {
    let options = ReadOptions { has_answers: true, ..ReadOptions::default() };
    let records = Reader::new(file.as_bytes(), &options).and_then(Iterator::collect);
    records.unwrap_or_else(|error| panic!("{error}\n{file}"))
}

fn sources(record: &Record) -> Vec<&str> {
    record.contexts.iter().map(|it| &*it.text).collect()
}

#[test]
fn every_tools_layout_gives_the_same_question_answer_and_sources() {
    let both = json!([POOL, LOCKERS]);
    let ragas = json!({ "user_input": "When?", "retrieved_contexts": both, "response": "At 6.", "reference": "Six." });
    let deepeval = json!({ "name": "case", "input": "When?", "actualOutput": "At 6.", "retrievalContext": both });
    let promptfoo = json!({
        "prompt": { "raw": "Reply.", "label": "Reply." }, "provider": { "id": "echo", "label": "" },
        "response": { "output": "At 6." }, "vars": { "query": "When?", "context": both, "answer": "Six." },
    });
    let openai = json!([
        { "role": "user", "content": "When?" },
        { "role": "assistant", "content": null, "tool_calls": [{ "id": "a" }] },
        { "role": "tool", "tool_call_id": "a", "content": both.to_string() },
        { "role": "assistant", "content": "At 6." },
    ]);
    let anthropic = json!({ "system": LOCKERS, "messages": [
        { "role": "user", "content": [{ "type": "text", "text": "When?" }] },
        { "role": "assistant", "content": [{ "type": "tool_use", "name": "hours", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "content": [{ "type": "text", "text": POOL }] }] },
        { "role": "assistant", "content": [{ "type": "text", "text": "At 6." }] },
    ] });
    let objects =
        json!([{ "page_content": POOL, "metadata": {} }, { "text": LOCKERS, "score": 0.4 }]);
    let files = [
        ragas.to_string(),
        format!("{:#}", json!([ragas])),
        format!("{:#}", json!({ "question": ["When?"], "answer": ["At 6."], "contexts": [both] })),
        format!("question,answer,contexts\nWhen?,At 6.,\"['{POOL}', '{LOCKERS}']\""),
        format!("question;answer;contexts\nWhen?;At 6.;['{POOL}' '{LOCKERS}']"),
        format!("user_input\n\"[{{'content': 'When?', 'type': 'human'}}, {{'content': '{POOL}', 'type': 'tool'}}, \
            {{'content': '{LOCKERS}', 'type': 'tool'}}, {{'content': 'At 6.', 'type': 'ai'}}]\""),
        json!({ "testCases": [deepeval], "conversationalTestCases": [], "testPassed": 1 }).to_string(),
        format!("input,actual_output,retrieval_context,context\nWhen?,At 6.,{POOL}|{LOCKERS},"),
        json!({ "input": "When?", "actual_output": "At 6.", "retrieval_context": null, "context": both }).to_string(),
        json!({ "context": null, "turns": [
            { "role": "user", "content": "When?" },
            { "role": "assistant", "content": "At 6.", "retrieval_context": both },
        ] })
        .to_string(),
        promptfoo.to_string(),
        format!("{:#}", json!({ "evalId": "e", "results": { "version": 3, "results": [promptfoo] } })),
        format!("query,context,[echo] Reply.,Status\nWhen?,\"['{POOL}', '{LOCKERS}']\",[PASS] At 6.,PASS"),
        openai.to_string(),
        json!({ "messages": openai }).to_string(),
        json!({ "messages": openai.as_array().unwrap()[..3], "response": "At 6." }).to_string(),
        json!({ "input": [openai[0], { "type": "function_call_output", "output": both.to_string() }], "output": [
            { "type": "reasoning" },
            { "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": "At 6." }] },
        ] })
        .to_string(),
        anthropic.to_string(),
        json!({ "query": "When?", "output": "At 6.", "documents": objects }).to_string(),
    ];
    for file in files {
        let [record] = &read(&file)[..] else { panic!("{file}") };
        assert_eq!(record.single_text(), Ok("At 6."), "{file}");
        assert_eq!(record.question.as_deref(), Some("When?"), "{file}");
        assert_eq!(sources(record), [POOL, LOCKERS], "{file}");
    }
}

#[test]
fn each_reply_of_a_chat_has_only_what_was_known_by_then() {
    let say = |role: &str, content: &str| json!({ "role": role, "content": content });
    let chat = json!([
        say("user", "When?"),
        say("assistant", "Let me see."),
        say("tool", POOL),
        say("assistant", "At 6."),
        say("user", "Lockers?"),
        say("tool", LOCKERS),
        say("assistant", "2 euros."),
    ]);
    let records = read(&format!("{chat}\n{}", json!([say("user", "Hello?")])));
    assert_eq!(Vec::from_iter(records.iter().map(|it| &*it.id)), ["1#1", "1#2", "2"]);
    assert_eq!(
        Vec::from_iter(records.iter().map(|it| &*it.hypothesis)),
        ["Let me see.\n\nAt 6.", "2 euros.", ""]
    );
    assert_eq!(Vec::from_iter(records.iter().map(sources)), [&[POOL][..], &[POOL, LOCKERS], &[]]);
}

#[test]
fn a_row_with_no_contexts_has_no_sources_and_takes_none_from_elsewhere() {
    let rows = [
        json!({ "input": "When?", "actual_output": "At 6." }),
        json!({ "input": "When?", "actual_output": "At 6.", "retrieval_context": [], "context": [POOL] }),
        json!({ "input": "When?", "actual_output": "At 6.", "retrieval_context": null, "context": null }),
    ];
    for record in read(&rows.map(|row| row.to_string()).join("\n")) {
        assert_eq!((record.single_text(), sources(&record)), (Ok("At 6."), Vec::new()));
    }
}

#[test]
fn an_object_loses_nothing_that_it_says() {
    let order = json!({ "id": 7, "status": "shipped", "content": "2 books" });
    let titled = json!({ "text": POOL, "metadata": { "title": "Lido", "source": "hours.pdf" } });
    let table = "|Day|Opens|\n|---|---|\n|Monday|6|";
    let record =
        read(&json!({ "answer": "At 6.", "contexts": [order, titled] }).to_string()).remove(0);
    assert_eq!(sources(&record), [order.to_string(), format!("# Lido\n\n{POOL}")]);
    assert_eq!(record.contexts[1].name.as_deref(), Some("hours.pdf"));
    for text in [table, "Day|Opens\nMonday|6", "[1] A footnote's number.", "[sic]"] {
        let row = json!({ "answer": "At 6.", "retrieval_context": text });
        assert_eq!(sources(&read(&row.to_string())[0]), [text]);
    }
}

#[test]
fn nothing_else_is_judged_in_the_place_of_an_answer() {
    let history = json!([{ "role": "assistant", "content": POOL }]);
    for file in [
        format!("answer,context,[old] notes\nAt 7.,{POOL},{POOL}"),
        json!({ "answer": "At 7.", "context": POOL, "messages": history }).to_string(),
        json!({ "answer": "At 7.", "messages": history }).to_string(),
        json!({ "messages": [{ "role": "assistant", "content": { "hour": "At 7." } }] }).to_string(),
        json!({ "messages": [{ "role": "assistant", "content": "At 7." }], "examples": [{ "answer": POOL }] }).to_string(),
    ] {
        assert!(read(&file)[0].single_text().unwrap().contains("At 7."), "{file}");
    }
    let unknown =
        json!([{ "role": "user", "content": "When?" }, { "role": "clerk", "content": "At 7." }]);
    assert!(read(&unknown.to_string())[0].single_text().unwrap_err().to_string().contains("clerk"));
}

#[test]
fn a_chat_is_no_source_of_itself() {
    let row = json!({ "messages": [{ "role": "assistant", "content": POOL }], "text": POOL });
    assert_eq!(read(&row.to_string())[0].contexts, []);
}
