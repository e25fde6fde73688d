//! Downloads, against a server on loopback.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use sequitur::storage::sha256;
use tempfile::TempDir;

use super::*;

/// Answers one request with each `(length that it claims, body)`, then stops listening.
fn server(replies: Vec<(usize, Vec<u8>)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (length, body) in replies {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n").unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    url
}

fn whole(body: impl Into<Vec<u8>>) -> (usize, Vec<u8>) {
    let body = body.into();
    (body.len(), body)
}

fn archive(contents: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("toy/dev.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(contents.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

/// Resources whose publisher and hub are both `url`, with one corpus: `toy/dev.xml`, "pairs".
fn resources(url: &str) -> (Resources, TempDir) {
    let folder = TempDir::new().unwrap();
    let manifest = format!(
        r#"toy = {{ credit = "", licence = "", sources = [{{ url = "{url}" }}], files."dev.xml" = "{}" }}"#,
        sha256(b"pairs")
    );
    let resources = Resources {
        manifest: toml::from_str(&manifest).unwrap(),
        cache: folder.path().join("cache"),
        data: Some(folder.path().join("data")),
        hub: Hub { endpoint: url.to_owned(), token: None, cache: None, is_offline: false },
        offline: false,
    };
    (resources, folder)
}

fn message(result: Result<Vec<u8>>) -> String {
    format!("{:#}", result.unwrap_err())
}

#[test]
fn a_corpus_may_be_published_file_by_file() {
    let url = server(vec![whole("a sign-in page"), whole("pairs")]);
    let (mut resources, _folder) = resources(&url);
    resources.manifest.get_mut("toy").unwrap().sources = vec![manifest::Source::Folder(url)];
    assert!(message(resources.file("toy", "dev.xml")).contains("SHA-256"));
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"pairs");
}

#[test]
fn a_corpus_is_fetched_once_and_then_works_offline() {
    let (mut resources, _folder) = resources(&server(vec![whole(archive("pairs"))]));
    resources.offline = true;
    assert!(message(resources.file("toy", "dev.xml")).contains("without --offline"));
    resources.offline = false;
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"pairs");
    resources.offline = true;
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"pairs");
}

#[test]
fn the_next_source_is_tried_and_may_nest_its_archives() {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    let inner = archive("pairs");
    let mut header = tar::Header::new_gnu();
    header.set_size(inner.len() as u64);
    tar.append_data(&mut header, "package/toy.zip", &inner[..]).unwrap();
    let url = server(vec![whole("<html>"), whole(tar.into_inner().unwrap().finish().unwrap())]);

    let (mut resources, _folder) = resources(&url);
    let toy = resources.manifest.get_mut("toy").unwrap();
    toy.sources.push(manifest::Source::Url(format!("{url}/toy.tgz")));
    toy.inside.push("toy.zip".into());
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"pairs");
}

#[test]
fn the_users_folder_comes_first() {
    let (resources, folder) = resources(&server(vec![whole(archive("pairs"))]));
    store_in_cache(&folder.path().join("data/toy/dev.xml"), b"mine").unwrap();
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"mine");
}

#[test]
fn an_altered_archive_is_refused_and_not_cached() {
    let (resources, _folder) = resources(&server(vec![whole(archive("other pairs"))]));
    let message = message(resources.file("toy", "dev.xml"));
    assert!(message.contains("SHA-256 differs") && message.contains("SEQUITUR_DATA"), "{message}");
    assert!(!resources.cache.join("data").exists());
}

#[test]
fn a_cut_download_starts_again_and_a_login_page_is_not_cached() {
    let replies = vec![whole("<html>Log in</html>"), (1000, b"{\"a\":".to_vec()), whole("{}")];
    let (resources, _folder) = resources(&server(replies));
    let name = HubName::parse("owner/model").unwrap();
    let get = || resources.hub_file(name, &["config.json"]).map(|found| found.bytes);
    assert!(message(get()).contains("is not such a file"));
    assert!(!resources.cache.join("hub").exists());
    assert_eq!(get().unwrap(), b"{}");
}

#[test]
fn a_damaged_cache_is_mended() {
    let (resources, _folder) = resources(&server(vec![whole(archive("pairs"))]));
    store_in_cache(&resources.cache.join("data/toy/dev.xml"), b"pai").unwrap();
    assert_eq!(resources.file("toy", "dev.xml").unwrap(), b"pairs");
}

#[test]
fn a_hub_name_cannot_leave_the_cache() {
    assert!(is_hub_name("cross-encoder/nli-MiniLM2-L6-H768") && is_hub_name("roberta-large-mnli"));
    for name in [
        "", "../model", "/model", "owner/..", "a/b/c", "owner/model?x", "model@", "model@../x",
        "C:\\model",
    ] {
        assert!(!is_hub_name(name), "{name}");
    }
}
