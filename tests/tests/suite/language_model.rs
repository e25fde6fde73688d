//! `llm` against a stand-in on loopback and, in the slow tests, against a real server.

use std::fs;

use tests::Turn::{Cut, Fail, Say};
use tests::{Chat, Outcome, Shell, assert_says, column};

const KEY: &str = "sk-not-a-real-key";
const PLAIN: [&str; 2] = ["content-type", "text/plain"];

/// With a cache of its own, and a file of eight pairs, of which those that "follow" are entailments.
fn shell() -> Shell {
    let shell = Shell::connected();
    let row = |n| match n % 2 {
        0 => format!("Text {n}.,It follows.,entailment,5\n"),
        _ => format!("Text {n}.,It is odd {n}.,neutral,1\n"),
    };
    shell.write(
        "pairs.csv",
        format!("premise,hypothesis,label,score\n{}", String::from_iter((0..8).map(row))),
    );
    shell
}

fn ask(shell: &Shell, url: &str, arguments: &str) -> Outcome {
    let mut command = shell.command(&Vec::from_iter(arguments.split(' ')));
    command.args(["-m", "llm", "--llm-url", url, "--llm-model", "small", "--json"]);
    Outcome::of(command.env("SEQUITUR_CACHE", shell.path("cache")).env("SEQUITUR_LLM_KEY", KEY))
}

#[test]
fn an_unusable_reply_is_counted_and_a_rerun_asks_nothing() {
    let chat = Chat::start(|_, pair| match pair {
        _ if pair.contains("follows") => Say("Entailment.", 0),
        _ if pair.contains("odd 1") => Say("Who can say?", 0),
        _ => Say("neutral", 0),
    });
    let shell = shell();
    for arguments in ["eval pairs.csv", "eval pairs.csv", "eval pairs.csv --offline"] {
        let outcome = ask(&shell, &chat.url, arguments);
        assert_eq!(
            [column(&outcome.lines(), "decided"), column(&outcome.lines(), "accuracy")],
            [[7.0], [1.0]]
        );
        assert_says(&outcome.stderr, &["1 of 8 replies were no answer"]);
        assert_eq!(chat.asked().len(), 8);
    }
    assert_says(&ask(&shell, &chat.url, "predict pairs.csv").stderr, &["1 of 8 replies"]);
    assert_says(&ask(&shell, &chat.url, "classify new pair --offline").stderr, &["--offline"]);
    assert_eq!(chat.asked().len(), 8);
}

#[test]
fn it_scores_on_the_scale_of_the_users_examples() {
    let chat = Chat::start(|_, pair| Say(if pair.contains("follows") { "4.5" } else { "2" }, 0));
    let flags = "eval pairs.csv --task similarity --llm-examples pairs.csv --llm-shots 2";
    let lines = ask(&shell(), &chat.url, flags).lines();
    assert!(column(&lines, "pearson")[0] > 0.999);
    let body = &chat.asked()[0].body;
    assert_eq!((&body["model"], body["messages"].as_array().unwrap().len()), (&"small".into(), 6));
    assert_says(body["messages"][0]["content"].as_str().unwrap(), &["from 1", "to 5"]);
}

#[test]
fn a_retry_waits_as_long_as_it_is_told() {
    let chat = Chat::start(|number, _| match number {
        0 => Fail(429, ["retry-after", "2"], "slow down"),
        1 => Fail(503, PLAIN, "loading"),
        _ => Say("neutral", 0),
    });
    assert_eq!(ask(&shell(), &chat.url, "classify a b").lines()[0]["label"], "neutral");
    let asked = chat.asked();
    assert!(asked.len() == 3 && (asked[1].at - asked[0].at).as_secs() >= 2);
}

#[test]
fn no_more_requests_are_under_way_than_were_allowed() {
    for most in [1, 3] {
        let chat = Chat::start(|_, _| Say("neutral", 400));
        ask(&shell(), &chat.url, &format!("predict pairs.csv --llm-concurrency {most}"));
        assert_eq!(chat.asked().iter().map(|asked| asked.under_way).max(), Some(most));
    }
}

#[test]
fn a_failure_stops_the_run_and_names_its_remedy() {
    let fails = |script, requests, parts: &[&str]| {
        let chat = Chat::start(script);
        let flags = "predict pairs.csv --llm-concurrency 1 --llm-retries 1 --llm-timeout 1";
        let outcome = ask(&shell(), &chat.url, flags);
        assert_eq!((outcome.status, chat.asked().len()), (Some(1), requests), "{outcome:?}");
        assert_says(&outcome.stderr, parts);
    };
    fails(|_, _| Say("neutral", 60_000), 2, &["--llm-timeout"]);
    fails(|_, _| Fail(500, PLAIN, "broken"), 2, &["500", "broken", "Run again later"]);
    fails(|_, _| Fail(429, ["retry-after", "86400"], ""), 1, &["86400 s"]);
    fails(|_, _| Fail(404, PLAIN, ""), 1, &["/v1"]);
    fails(|_, _| Fail(200, PLAIN, "<html>"), 1, &["no chat completion"]);
    fails(|_, _| Fail(307, ["location", "/v1/chat/completions"], ""), 1, &["Redirects"]);
}

#[test]
fn a_model_that_thinks_first_is_given_the_tokens_and_asked_in_its_own_way() {
    let chat = Chat::start(|number, _| match number {
        0 => Fail(
            400,
            PLAIN,
            "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
        ),
        1 => {
            Fail(400, PLAIN, "Unsupported value: 'temperature' does not support 0 with this model.")
        }
        2 => Cut("<think>The premise says"),
        _ => Say("<think>Entailment? No.</think>\n\nneutral", 0),
    });
    let shell = shell();
    for flags in ["predict pairs.csv --llm-concurrency 1", "predict pairs.csv --offline"] {
        let lines = ask(&shell, &chat.url, flags).lines();
        assert!(
            lines.len() == 8 && lines.iter().all(|line| line["label"] == "neutral"),
            "{lines:?}"
        );
    }
    let asked = chat.asked();
    assert_eq!(asked.len(), 3 + 8);
    let last = asked[10].body.as_object().unwrap();
    assert_eq!(Vec::from_iter(last.keys()), ["model", "messages", "max_completion_tokens"]);
    assert_eq!(last["max_completion_tokens"], 8192);
}

#[test]
fn a_reply_that_is_cut_at_the_users_limit_says_so() {
    let chat = Chat::start(|_, _| Cut(""));
    let outcome = ask(&shell(), &chat.url, "classify a b --llm-max-tokens 50");
    assert_says(&outcome.stderr, &["cut off at 50 tokens", "--llm-max-tokens"]);
    assert_eq!(chat.asked().len(), 1);
}

#[test]
fn a_pair_that_the_host_refuses_fails_alone() {
    let chat = Chat::start(|_, pair| match pair.contains("Text 0") {
        true => Fail(400, PLAIN, "It is over the context length."),
        false => Say("neutral", 0),
    });
    let shell = shell();
    let predicted = ask(&shell, &chat.url, "predict pairs.csv");
    assert_says(&predicted.stderr, &["1 of 8 pairs could not be judged", "context length"]);
    assert_eq!(predicted.lines()[7]["label"], "neutral");
    let measured = ask(&shell, &chat.url, "eval pairs.csv");
    assert_says(&measured.stderr, &["1 of 8 pairs got no reply"]);
    assert_eq!(column(&measured.lines(), "decided"), [7.0]);
}

#[test]
fn a_host_that_refuses_every_pair_is_not_sent_them_all() {
    let chat = Chat::start(|_, _| Fail(400, PLAIN, "No such model."));
    let shell = shell();
    shell.write("many.csv", format!("t,h\n{}", "a,b\n".repeat(200)));
    assert_says(
        &ask(&shell, &chat.url, "predict many.csv --llm-concurrency 1").stderr,
        &["refused every"],
    );
    assert_eq!(chat.asked().len(), 10);
}

#[test]
fn a_query_is_sent_and_not_shown() {
    let chat = Chat::start(|_, _| Fail(404, PLAIN, ""));
    let outcome = ask(&shell(), &format!("{}/?api-version=2024-10-21", chat.url), "classify a b");
    assert_eq!(chat.asked()[0].query.as_deref(), Some("api-version=2024-10-21"));
    assert!(outcome.stderr.contains("404") && !outcome.stderr.contains("2024"), "{outcome:?}");
}

#[test]
fn the_key_is_sent_and_is_neither_shown_nor_stored() {
    let chat = Chat::start(|number, _| match number {
        0 => Say("You sent sk-not-a-real-key", 0),
        _ => Fail(401, PLAIN, r#"{"error": {"message": "sk-not-a-real-key is wrong"}}"#),
    });
    let shell = shell();
    let outcomes = ["classify a b", "classify c d"].map(|flags| ask(&shell, &chat.url, flags));
    assert_eq!(chat.asked()[0].authorization, Some(format!("Bearer {KEY}")));
    assert_says(&outcomes[1].stderr, &["[key] is wrong", "SEQUITUR_LLM_KEY"]);
    let stored = fs::read_dir(shell.path("cache/llm")).unwrap();
    let stored = Vec::from_iter(stored.map(|file| fs::read_to_string(file.unwrap().path())));
    assert!(stored.len() == 1 && !format!("{outcomes:?} {stored:?}").contains(KEY));
}

#[test]
fn it_runs_only_when_it_and_its_host_are_named() {
    let chat = Chat::start(|_, _| Say("neutral", 0));
    let shell = Shell::isolated();
    assert_says(&shell.error(&["classify", "a", "b", "-m", "llm"]), &["no default host"]);
    assert_says(&shell.error(&["classify", "a", "b", "--llm-url", &chat.url]), &["-m llm"]);
    let with_password = chat.url.replace("//", "//me:secret@");
    let refusal = ask(&self::shell(), &with_password, "classify a b").stderr;
    assert!(refusal.contains("no password") && !refusal.contains("secret"));
    assert!(chat.asked().is_empty());
}

/// `SEQUITUR_TEST_LLM` is the address of a server on loopback, such as llama.cpp's.
#[test]
#[ignore = "needs a language model"]
fn a_real_server_answers_each_task() {
    let Some(url) = tests::needed("SEQUITUR_TEST_LLM") else { return };
    for task in ["entailment", "similarity", "paraphrase"] {
        let outcome =
            ask(&shell(), url.to_str().unwrap(), &format!("predict pairs.csv --task {task}"));
        let is_answer =
            |line: &serde_json::Value| line["label"].is_string() || line["score"].is_number();
        assert!(outcome.lines().iter().any(is_answer), "{outcome:?}");
    }
}
