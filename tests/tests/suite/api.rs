//! `serve --api`, with a tiny model. The Python tests ask it with the client of `huggingface_hub`.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tests::{Server, Shell, assert_says, fixture};

const PAIR: [&str; 2] = ["🦊 The ferry took 40 cars.", "It took 400 cars."];

/// Its standard error goes to the file `log`.
fn start(shell: &Shell, key: &str) -> Server {
    let model = fixture("formats/bundle-2");
    let mut command =
        shell.command(&["serve", "--api", "--json", "--port", "0", "--model", &model]);
    Server::of(
        command.env("SEQUITUR_API_KEY", key).stderr(File::create(shell.path("log")).unwrap()),
    )
}

fn address(server: &Server) -> &str {
    server.url.trim_start_matches("http://").trim_end_matches('/')
}

fn connect(server: &Server) -> TcpStream {
    TcpStream::connect(address(server)).unwrap()
}

/// Sends the start of a request, and leaves the connection open.
fn begin(server: &Server, length: usize, body: &str) -> TcpStream {
    let mut connection = connect(server);
    let head = "POST /v1/classify HTTP/1.1\r\nHost: localhost\r\nConnection: close";
    write!(connection, "{head}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
    connection
}

fn response(mut connection: TcpStream) -> String {
    let mut start = [0; 1000];
    let length = connection.read(&mut start).unwrap();
    String::from_utf8_lossy(&start[..length]).into_owned()
}

#[test]
fn each_route_gives_the_lines_of_its_command_and_logs_no_text() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let model = fixture("formats/bundle-2");
    let command = |arguments: &[&str]| shell.json(&[arguments, &["--model", &model]].concat());
    let request = json!({ "premise": PAIR[0], "hypothesis": PAIR[1], "methods": ["best", "bcbi"], "explain": true });
    let expected =
        command(&["classify", PAIR[0], PAIR[1], "-m", "best", "-m", "bcbi", "--explain"]);
    assert_eq!(server.post("v1/classify", &request), expected);

    shell.write("1", PAIR[1]);
    shell.write("log.txt", PAIR[0]);
    let request = json!({ "answer": PAIR[1], "sources": [{ "name": "log.txt", "text": PAIR[0] }] });
    assert_eq!(server.post("v1/check", &request), command(&["check", "1", "--against", "log.txt"]));
    let request = json!({ "texts": [PAIR[0]], "choices": ["sea", "bread=what is baked"] });
    let expected = command(&["label", "log.txt", "--choices", "sea,bread=what is baked"]);
    assert_eq!(server.post("v1/label", &request), expected);

    let pairs = json!([{ "id": 7, "premise": "", "hypothesis": "A ferry." }, { "premise": "A.", "hypothesis": "B." }]);
    let lines = server.post("v1/classify", &json!({ "pairs": pairs }));
    assert!(
        lines[0]["id"] == "7" && lines[0]["error"].is_string() && lines[1]["label"].is_string()
    );
    assert!(!String::from_utf8(shell.read("log")).unwrap().contains("ferry"));
    assert_says(&server.ask("", &[], None).1, &["<title>Sequitur"]);
}

#[test]
fn every_route_of_the_description_answers_its_example() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let description: Value = server.ask("openapi.json", &[], None).1.parse().unwrap();
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 7);
    for (path, route) in paths {
        let example = route.pointer("/post/requestBody/content/application~1json/example");
        let path = path[1..].replace("{method}", "best");
        let (status, body) = server.ask(&path, &[], example.map(Value::to_string).as_deref());
        assert_eq!(status, 200, "{path}: {body}");
    }
}

#[test]
fn a_faulty_request_gets_its_status_and_its_cause() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let many = json!({ "texts": vec!["a"; 1001], "choices": ["a", "b"] }).to_string();
    let cases = [
        ("v1/classify", "{", 400, "malformed"),
        ("v1/classify", "{}", 400, "a premise and a hypothesis"),
        ("v1/classify", r#"{"hypothesis": "It rains."}"#, 400, "premise is empty"),
        ("v1/classify", r#"{"pairs": [], "method": "bayes"}"#, 400, "`methods`"),
        ("v1/classify", r#"{"pairs": [], "methods": ["llm"]}"#, 400, "best, roberta"),
        ("v1/check", r#"{"answer": "It rains.", "sources": []}"#, 400, "no words"),
        (
            "v1/check",
            r#"{"answer": "It rains.", "sources": [{"path": "."}]}"#,
            400,
            "No folder may be read",
        ),
        (
            "v1/check",
            r#"{"answer": "It rains.", "sources": [{"name": "a", "data": "?"}]}"#,
            400,
            "Base64",
        ),
        ("v1/check-log", r#"{"log": [{"answer": "It rains."}]}"#, 400, "no columns for a source"),
        ("v1/label", r#"{"texts": ["a"], "choices": ["b"]}"#, 400, "two choices"),
        (
            "v1/label",
            r#"{"texts": ["a"], "choices": ["b", "c"], "method": "deberta"}"#,
            503,
            "deberta",
        ),
        ("v1/label", &many, 413, "1000"),
        ("v1/train", "{}", 404, "openapi.json"),
    ];
    for (path, request, expected, cause) in cases {
        let (status, body) = server.ask(path, &[], Some(request));
        assert_eq!(status, expected, "{body}");
        assert_says(body.parse::<Value>().unwrap()["error"].as_str().unwrap(), &[cause]);
    }
    assert_says(&response(begin(&server, 8_000_001, "")), &["HTTP/1.1 413"]);
}

#[test]
fn only_this_site_and_the_holder_of_the_key_are_answered() {
    let shell = Shell::isolated();
    let refusal = shell.error(&["serve", "--api", "--host", "0.0.0.0"]);
    assert_says(&refusal, &["SEQUITUR_API_KEY"]);

    let server = start(&shell, "s3cret");
    let key = ["Authorization", "Bearer s3cret"];
    let cases: [(&[[&str; 2]], u16); 7] = [
        (&[key], 200),
        (&[key, ["Origin", server.url.trim_end_matches('/')]], 200),
        (&[], 401),
        (&[["Authorization", "Bearer s3cre"]], 401),
        (&[key, ["Origin", "http://localhost:1"]], 403),
        (&[key, ["Origin", "null"]], 403),
        (&[key, ["Host", "rebound.test"]], 403),
    ];
    for (headers, status) in cases {
        for (path, body) in [("v1/classify", r#"{"pairs": []}"#), ("", r#"{"inputs": []}"#)] {
            assert_eq!(server.ask(path, headers, Some(body)).0, status, "{path} {headers:?}");
        }
    }
    assert_eq!(server.ask("health", &[], None).0, 200);
    assert_eq!(server.ask("model/manifest.json", &[["Host", "rebound.test"]], None).0, 403);
}

#[test]
fn a_full_queue_refuses_and_clients_that_leave_make_room() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    // All of these together would take hours.
    let long = slow(1000);
    let short = r#"{"pairs": []}"#;
    let waiting = Vec::from_iter((0..64).map(|_| begin(&server, long.len(), &long)));
    // Nothing tells a client that it has its place.
    std::thread::sleep(Duration::from_secs(2));
    assert_says(&response(begin(&server, short.len(), short)), &["HTTP/1.1 429", "retry-after: 1"]);

    drop(waiting);
    let start = Instant::now();
    while server.ask("v1/classify", &[], Some(short)).0 != 200 {
        assert!(start.elapsed() < Duration::from_secs(120), "The queue never emptied.");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A request of so many pairs, each of which takes a moment.
fn slow(pairs: usize) -> String {
    let pair = json!({ "premise": PAIR[0].repeat(20), "hypothesis": PAIR[1].repeat(4) });
    json!({ "pairs": vec![pair; pairs], "methods": ["roberta"], "explain": true }).to_string()
}

#[test]
fn a_small_request_is_answered_before_the_large_ones_ahead_of_it() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let long = slow(1000);
    let large = Vec::from_iter((0..6).map(|_| begin(&server, long.len(), &long)));
    std::thread::sleep(Duration::from_secs(1));
    let small = json!({ "premise": PAIR[0], "hypothesis": PAIR[1], "methods": ["roberta"] });
    assert_eq!(server.post("v1/classify", &small).len(), 1);
    for mut connection in large {
        connection.set_nonblocking(true).unwrap();
        assert_eq!(connection.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[cfg(unix)]
#[test]
fn a_request_that_has_begun_outlives_sigterm_and_half_a_header_is_dropped() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let mut stalled = connect(&server);
    write!(stalled, "POST /v1/classify HTTP/1.1\r\nHost: loc").unwrap();
    stalled.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stalled.read_to_end(&mut Vec::new()).expect("the server closes it");

    let body = slow(2);
    let mut begun = connect(&server);
    let head = "POST /v1/classify HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue";
    write!(begun, "{head}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    assert_says(&response(begun.try_clone().unwrap()), &["100 Continue"]);
    server.terminate();
    while TcpStream::connect(address(&server)).is_ok() {
        std::thread::sleep(Duration::from_millis(50));
    }
    begun.write_all(body.as_bytes()).unwrap();
    assert_says(&response(begun), &["HTTP/1.1 200"]);
}

#[test]
fn each_version_of_the_hubs_client_gets_the_shape_that_it_reads() {
    let shell = Shell::isolated();
    let server = start(&shell, "");
    let ask = |version: &str, labels: Value| {
        let agent = format!("unknown/None; hf_hub/{version}; python/3.11.2");
        let body = json!({ "inputs": "A storm.", "parameters": { "candidate_labels": labels } });
        let (_, answer) = server.ask("", &[["User-Agent", &agent]], Some(&body.to_string()));
        serde_json::from_str::<Value>(&answer).unwrap()
    };
    let rows = ask("1.1.5", json!(["bread", "rain"]));
    let column = |field: &str| json!([rows[0][field], rows[1][field]]);
    let columns =
        json!({ "sequence": "A storm.", "labels": column("label"), "scores": column("score") });
    assert_eq!(ask("1.1.4", json!(["bread", "rain"])), columns);
    assert_eq!(ask("0.23.5", json!("bread,rain")), columns);
    assert_eq!(ask("2.0.0.dev0", json!(["bread", "rain"])), rows);
}
