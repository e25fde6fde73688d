//! The site on other people's hosts and pages, on a local network, and with no network.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tests::{Browser, Host, Page, Server, Shell, assert_says, fixture, has_data, repository};

fn prepare(page: &Page, outcome: &str) {
    page.unfold("offline");
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", outcome);
}

#[test]
fn a_prepared_page_reloads_with_no_network() {
    let host = Host::start();
    let page = Page::open(&host.url);
    host.cut_next("sequitur.js");
    prepare(&page, "Try again");
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", "Ready for class");
    assert_eq!(host.requests("embedding.html"), 1, "what had arrived is not fetched again");

    let url = host.url.clone();
    drop(host);
    page.visit(&format!("{url}#v=1&lesson=logic"));
    page.browser.wait_for_text("#lesson", "Up and down");
    assert_eq!(page.classify("No dog barks.", "No poodle barks.").len(), 3);
    assert_eq!(page.labels()["prover"], "entailment");
}

#[test]
fn an_update_takes_over_whole_once_the_old_page_is_closed() {
    let host = Host::start();
    let page = Page::open(&host.url);
    prepare(&page, "Ready for class");
    host.update(&["--lesson", &fixture("formats/lesson-1.toml")]);
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", "A newer version");
    let has_lesson =
        "fetch('lessons.json').then((file) => file.text()).then((text) => text.includes('Legs'))";
    assert!(!page.browser.evaluate::<bool>(has_lesson));

    // The browser changes over a moment after the last tab has gone.
    let is_updated = |_| {
        page.browser.open("about:blank");
        thread::sleep(Duration::from_millis(500));
        page.visit(&host.url);
        page.browser.evaluate::<bool>(has_lesson)
    };
    assert!((0..40).any(is_updated));
    assert_eq!(page.browser.evaluate::<Vec<String>>("caches.keys()").len(), 1);
}

#[test]
fn on_plain_http_the_page_runs_on_the_cpu_and_keeps_the_model() {
    let host = Host::start();
    let url = host.url.replace("127.0.0.1", "classroom.test");
    let page = Page::open(&url);
    assert!(!page.browser.evaluate::<bool>("isSecureContext"));
    page.settle();
    page.visit(&url);
    page.choose_engine("webgpu");
    page.settle();
    assert_says(&page.engine(), &["the CPU"]);
    assert_eq!(host.requests("model/weights-1.safetensors"), 1);
    page.unfold("offline");
    page.browser.wait_for_text("#preparation", "only from https or localhost");
}

#[test]
fn the_module_classifies_in_the_example_and_from_another_origin() {
    let host = Host::start();
    let browser = Browser::start();
    browser.open(&format!("{}embedding.html", host.url));
    browser.click("button");
    browser.wait_for_text("output", "entailment: The prover has a proof");

    host.share();
    browser.open(&format!("{}parameters.json", host.url.replace("127.0.0.1", "classroom.test")));
    let said: Vec<Value> = browser.evaluate(&format!(
        "import('{}sequitur.js').then(({{classify}}) => Promise.all([
            classify('🦊 It has 4 legs.', 'It has 5 legs.', {{method: 'different-digits'}}),
            classify('It rains.', 'It is wet.', {{method: 'roberta'}}),
            classify('It rains.', ' ').catch(String),
            classify('It rains.', 'It is wet.', {{method: 'oracle'}}).catch(String),
        ]))",
        host.url
    ));
    assert_eq!(said[0]["evidence"][0]["spans"][0]["start"], 9);
    assert!(said[1]["scores"]["entailment"].is_f64());
    assert_says(
        &format!("{} {}", said[2], said[3]),
        &["hypothesis is empty", "no such method here"],
    );
}

/// The status and the body's length, read as slowly as `pause` after every 256 kB makes it.
fn get(url: &str, path: &str, pause: Duration) -> (String, usize) {
    let mut connection =
        TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    write!(connection, "GET /{path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        .unwrap();
    let mut piece = Vec::new();
    let mut read =
        |piece: &mut Vec<u8>| (&mut connection).take(1 << 18).read_to_end(piece).unwrap();
    let mut length = read(&mut piece);
    let status = String::from_utf8_lossy(&piece[9..12]).into_owned();
    length -= piece.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
    while let more @ 1.. = read(&mut Vec::new()) {
        length += more;
        thread::sleep(pause);
    }
    (status, length)
}

#[test]
fn serve_gives_the_sites_files_and_nothing_else() {
    let shell = Shell::isolated();
    shell.write("marks.csv", "private");
    let server = shell.serve(&["--model", &fixture("formats/bundle-2"), "--host", "127.0.0.1"]);
    let status = |path| get(&server.url, path, Duration::ZERO).0;
    assert_eq!(["", "page.js", "model/manifest.json"].map(status), ["200"; 3]);
    assert_eq!(
        ["marks.csv", "model/", "../../Cargo.toml", "%2e%2e/tables/idf.txt"].map(status),
        ["404"; 4]
    );
}

/// With the shipped model where the hub's files are at hand, and otherwise with the tiny one.
#[test]
fn forty_slow_clients_fetch_the_whole_site() {
    let tiny = fixture("formats/bundle-2");
    let (shell, model) = match has_data() {
        true => (Shell::connected(), vec!["--no-deberta", "--no-portuguese"]),
        false => (Shell::isolated(), vec!["--model", &tiny, "--no-portuguese"]),
    };
    shell.json(&[&["site", "--out", "site"], &model[..]].concat());
    let files = ["", "model/"].into_iter().flat_map(|folder| {
        let entries = fs::read_dir(shell.path("site").join(folder)).unwrap().map(Result::unwrap);
        let entries = entries.filter(|entry| entry.path().is_file());
        entries.map(move |file| {
            (format!("{folder}{}", file.file_name().display()), file.metadata().unwrap().len())
        })
    });
    let files: Vec<_> = files.collect();
    assert!(files.iter().all(|&(_, bytes)| bytes <= 25_000_000));

    let server = shell.serve(&model);
    let client = || {
        for (path, bytes) in &files {
            assert_eq!(
                get(&server.url, path, Duration::from_millis(20)),
                ("200".to_owned(), *bytes as usize)
            );
        }
    };
    thread::scope(|scope| (0..40).for_each(|_| _ = scope.spawn(client)));
    let megabytes = server.peak_megabytes();
    println!("{megabytes:?} MB");
    assert!(megabytes.is_none_or(|megabytes| megabytes < 200.0), "{megabytes:?}");
}

#[test]
fn serve_downloads_a_further_tasks_table_only_when_it_is_asked_for() {
    let shell = Shell::isolated();
    let cached = shell.path("cache/tables/vectors.bin");
    let vectors = fs::read(&cached).unwrap();
    fs::remove_file(&cached).unwrap();
    let hub = Host::start();
    let mut command = Command::new(repository("target/debug/sequitur"));
    command.args(["serve", "--json", "--port", "0", "--no-portuguese"]);
    command.args(["--model", &fixture("formats/bundle-2")]).env_remove("SEQUITUR_DATA");
    command.env("SEQUITUR_CACHE", shell.path("cache")).env("HF_HUB_CACHE", shell.path("hub"));
    let server = Server::of(command.env("HF_ENDPOINT", &hub.url));
    assert!(hub.requested().is_empty());
    assert_says(&server.ask("files.js", &[], None).1, &["\"vectors.bin\":null"]);

    assert_eq!(server.ask("vectors.bin", &[], None).0, 503);
    assert!(!hub.requested().is_empty());
    fs::write(cached, &vectors).unwrap();
    assert_eq!(get(&server.url, "vectors.bin", Duration::ZERO), ("200".to_owned(), vectors.len()));
}
