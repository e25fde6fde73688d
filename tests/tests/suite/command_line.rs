//! The commands' contract: their lines, their exit status and their messages.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, copy_folder, fixture};

fn field<'a>(lines: &'a [Value], name: &str) -> Vec<&'a Value> {
    lines.iter().map(|line| &line[name]).collect()
}

#[test]
fn classify_gives_every_method_a_line_with_spans_in_code_points() {
    let model = fixture("tiny-roberta");
    let lines = Shell::isolated().json(&["classify", "🦊 ate 4", "🦊 ate 5", "--model", &model]);
    let names: Vec<_> = sequitur::Method::usual().iter().map(|method| method.name()).collect();
    assert_eq!(field(&lines, "method"), names);
    assert!(field(&lines, "id").iter().all(|&id| id == "1"));
    let line = |method: &str| lines.iter().find(|line| line["method"] == method).unwrap();
    assert_eq!(line("roberta")["scores"].as_object().unwrap().len(), 3);

    let digits = line("different-digits");
    let abstention = line("digits-in-premise-only");
    assert_eq!((&digits["label"], digits.get("scores")), (&json!("not_entailment"), None));
    let five = json!({ "side": "hypothesis", "start": 6, "end": 7 });
    assert!(digits["evidence"][0]["spans"].as_array().unwrap().contains(&five), "{digits}");
    assert_eq!(abstention.get("label"), Some(&Value::Null));
}

#[test]
fn a_text_that_cannot_be_judged_is_named() {
    let shell = Shell::isolated();
    assert_says(&shell.error(&["classify", " ", "It rains."]), &["premise is empty"]);
    let long = "a".repeat(100_001);
    shell.write("long.xml", format!("<pair id='9'><t>a</t><h>{long}</h></pair>"));
    let message = shell.error(&["predict", "long.xml", "-m", "bayes"]);
    assert_says(&message, &["Pair 9", "hypothesis has 100001 characters"]);
}

#[test]
fn truncation_is_shown_in_every_form() {
    let shell = Shell::isolated();
    let model = fixture("formats/labels-bundle-1");
    let long = "It rains. ".repeat(50);
    shell.write("long.xml", format!("<pair value='spam'><t>It rains.</t><h>{long}</h></pair>"));
    let run =
        |command: &[&str]| shell.run(&[command, &["-m", "roberta", "--model", &model]].concat());
    assert_says(&run(&["classify", "It rains.", &long]).stdout, &["Truncated"]);
    assert_says(&run(&["predict", "long.xml"]).stdout, &["(truncated)"]);
    assert_says(&run(&["predict", "long.xml", "--json"]).stdout, &[r#""kind":"truncation""#]);
    assert_says(&run(&["eval", "long.xml"]).stderr, &["1 of 1 pairs were truncated"]);
}

#[test]
fn predict_keeps_the_order_and_goes_on_past_a_bad_pair() {
    let shell = Shell::isolated();
    let pair = |id, h| format!("<pair id='{id}'><t>It rains.</t><h>{h}</h></pair>");
    shell.write("in.xml", format!("<c>{}{}{}</c>", pair(9, "a"), pair(3, ""), pair(5, "b")));
    let mut command = shell.command(&["predict", "-", "-m", "bayes", "--json"]);
    let outcome = Outcome::of(command.stdin(File::open(shell.path("in.xml")).unwrap()));
    let lines = outcome.lines();
    assert_eq!(field(&lines, "id"), ["9", "3", "5"]);
    assert_says(lines[1]["error"].as_str().unwrap(), &["hypothesis is empty"]);
    assert!(lines[2]["label"].is_string());
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn predict_ends_quietly_when_its_reader_does() {
    let shell = Shell::isolated();
    shell.write("many.xml", format!("<c>{}</c>", "<pair><t>a</t><h>b</h></pair>".repeat(2000)));
    let mut command = shell.command(&["predict", "many.xml", "-m", "bayes", "--json"]);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(process.stdout.take());
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn eval_scores_the_decided_pairs() {
    let pairs = fixture("pairs.xml");
    let lines = Shell::isolated().json(&["eval", &pairs, "-m", "digits-in-premise-only"]);
    // It fires on pairs 1, 9 and 21, which are all entailments.
    let expected = json!({
        "file": pairs, "method": "digits-in-premise-only", "n": 24, "decided": 3,
        "accuracy": 1.0, "precision": 1.0, "recall": 1.0, "f1": 1.0,
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&lines[0][name], value, "{name}");
    }
    assert!(lines[0].get("macro_f1").is_some() && lines[0].get("mcc").is_some());
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let shell = Shell::isolated();
    shell.write("broken.xml", "<c>\n<pair><t>a</h></pair></c>");
    shell.write("empty.xml", "");
    shell.write("unlabelled.xml", "<pair id='4'><t>a</t><h>b</h></pair>");
    let cases = [
        ("broken.xml", "Line 2: malformed XML"),
        ("empty.xml", "no pairs"),
        ("unlabelled.xml", "has no labels"),
        ("absent.xml", "There is no file"),
    ];
    for (file, cause) in cases {
        assert_says(&shell.error(&["eval", file, "-m", "bayes"]), &[file, cause]);
    }
    assert_says(&shell.error(&["eval", "rte3-test"]), &["SEQUITUR_DATA", "--offline"]);
}

#[test]
fn a_run_replaces_the_parameters_of_its_method_alone_and_is_never_overwritten() {
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    let eval = ["eval", &pairs, "-m", "bayes", "-m", "bcbi", "-m", "bacbi"];
    let shipped = shell.json(&eval);
    for (index, method) in ["bayes", "bcbi", "bacbi"].into_iter().enumerate() {
        let train = ["train", &pairs, "-m", method, "--out", method];
        let mut expected = shipped.clone();
        expected[index] = shell.json(&train).remove(0);
        assert!(expected[index]["accuracy"].as_f64() > shipped[index]["accuracy"].as_f64());
        let own = shell.json(&[&eval[..], &["--model", method]].concat());
        assert_eq!(field(&own, "accuracy"), field(&expected, "accuracy"));
        assert_says(&shell.error(&train), &["is taken"]);
    }
}

#[test]
fn analyze_and_ask_print_their_forms_or_say_why_not() {
    let shell = Shell::isolated();
    let conllu = shell.run(&["analyze", "Geese flew to Lima."]).stdout;
    assert_says(
        &conllu,
        &["# text = Geese flew to Lima.\n", "2\tflew\tfly\tVERB\tVBD\t", "NER=B-GPE"],
    );
    assert_eq!(shell.run(&["ask", "The geese flew south."]).stdout, "Did the geese fly south?\n");
    assert_says(&shell.error(&["ask", "Green tea"]), &["no yes/no question"]);
    assert_says(&shell.error(&["analyze", " "]), &["empty"]);
}

#[test]
fn a_damaged_bundle_is_named_with_the_remedy() {
    let shell = Shell::isolated();
    let weights = fs::read(fixture("formats/bundle-1/weights-1.safetensors")).unwrap();
    let mut flipped = weights.clone();
    *flipped.last_mut().unwrap() ^= 1;
    let manifest = fs::read_to_string(fixture("formats/bundle-1/manifest.json")).unwrap();
    let edited = |from, to| manifest.replace(from, to).into_bytes();
    let cases = [
        ("weights-1.safetensors", weights[..1000].to_vec(), ["1000 bytes", "Download it again"]),
        ("weights-1.safetensors", flipped, ["SHA-256", "Download it again"]),
        ("manifest.json", b"<!doctype html>".to_vec(), ["manifest.json is damaged", "again"]),
        ("manifest.json", edited("heads\": 3", "heads\": 2"), ["known answer", "again"]),
        ("manifest.json", edited("\"tokenizer.json", "\"../x"), ["../x", "not the name"]),
        ("manifest.json", edited("version\": 1", "version\": 99"), ["99", "Update Sequitur"]),
    ];
    for (file, contents, parts) in cases {
        copy_folder(fixture("formats/bundle-1"), shell.path("bundle"));
        shell.write(&format!("bundle/{file}"), contents);
        assert_says(&shell.error(&["classify", "a", "b", "--model", "bundle"]), &parts);
    }
}

#[test]
fn an_unsupported_architecture_is_named_with_one_that_works() {
    let shell = Shell::isolated();
    fs::create_dir(shell.path("gpt")).unwrap();
    shell.write("gpt/config.json", r#"{"model_type": "gpt2"}"#);
    let message = shell.error(&["train", &fixture("pairs.xml"), "--model", "gpt"]);
    assert_says(&message, &["Unsupported", "gpt2", tests::DEFAULT_ENCODER]);
}

#[test]
fn doctor_names_what_is_missing_and_how_to_get_it() {
    let shell = Shell::isolated();
    let findings = shell.json(&["doctor"]);
    let of = |part| findings.iter().find(|finding| finding["part"] == part).unwrap();
    assert_eq!([&of("analyser")["ok"], &of("encoder")["ok"]], [true, false]);
    assert_says(of("encoder")["detail"].as_str().unwrap(), &["sequitur fetch"]);
    assert_says(&shell.error(&["fetch"]), &["without --offline"]);
}

#[test]
fn help_has_examples_and_no_colour_where_none_is_wanted() {
    let shell = Shell::isolated();
    let help = |variable| {
        Outcome::of(
            shell
                .command(&["predict", "--help"])
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", variable),
        )
        .stdout
    };
    assert_says(&help(""), &["Examples:", "\x1b["]);
    assert!(!help("1").contains('\x1b'));
    assert_says(&shell.run(&["completions", "zsh"]).stdout, &["#compdef sequitur", "--encoding"]);
}

#[test]
fn a_computer_with_no_desktop_gets_no_error_from_the_graphics_driver() {
    let shell = Shell::isolated();
    let outcome = tests::Outcome::of(shell.command(&["doctor"]).env_remove("XDG_RUNTIME_DIR"));
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_pipe_of_json_lines_is_answered_line_by_line() {
    let shell = Shell::isolated();
    let mut command = shell.command(&["predict", "-", "-m", "different-digits", "--json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (id, end) in [("a", "\n"), ("b", "\r\n\n"), ("c", "\n")] {
        let pair = json!({ "id": id, "premise": "It has 4 legs.", "hypothesis": "It has 5." });
        input.write_all(format!("{pair}{end}").as_bytes()).unwrap();
        let answer = answers.recv_timeout(std::time::Duration::from_secs(120)).unwrap();
        assert_eq!(answer.parse::<Value>().unwrap()["id"], id);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
