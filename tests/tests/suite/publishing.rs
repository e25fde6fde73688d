//! What `export` and `site` give away of the pairs that a model was trained on.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tests::{Shell, fixture};

fn all_text(folder: &Path) -> String {
    let read = |path: &Path| match path.is_dir() {
        true => all_text(path),
        false if path.extension().is_some_and(|it| it == "json" || it == "md") => {
            fs::read_to_string(path).unwrap()
        }
        false => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn only_the_run_has_the_files_names_and_their_hashes() {
    let shell = Shell::isolated();
    for name in ["secret-cases.xml", "secret-test.xml"] {
        fs::copy(fixture("pairs.xml"), shell.path(name)).unwrap();
    }
    shell.train("secret-cases.xml", "tiny-roberta", "--epochs 1 --test secret-test.xml --out run");
    let run: Value = serde_json::from_slice(&shell.read("run/run.json")).unwrap();
    let own = |field: &str| &run["data"][0][field].as_str().unwrap()[..8];
    shell.json(&["export", "run", "--out", "bundle"]);
    shell.json(&["export", "run", "--format", "hf", "--out", "hf"]);
    shell.json(&["site", "--model", "run", "--out", "site"]);
    for folder in ["run/bundle", "bundle", "hf", "site/model"] {
        let published = all_text(&shell.path(folder));
        for secret in ["secret-", own("sha256"), own("fingerprints")] {
            assert!(!published.contains(secret), "{secret} in {folder}");
        }
    }
}

#[test]
fn a_site_leaves_them_out_of_a_bundle_that_has_them() {
    let shell = Shell::isolated();
    let bundle = fixture("formats/bundle-3");
    assert!(all_text(Path::new(&bundle)).contains("fingerprints"));
    shell.json(&["site", "--model", &bundle, "--out", "site"]);
    assert!(!all_text(&shell.path("site/model")).contains("fingerprints"));
    let scores = |model| {
        shell
            .json(&["classify", "It rains.", "It is wet.", "-m", "roberta", "--model", model])
            .remove(0)["scores"]
            .take()
    };
    assert_eq!(scores("site/model"), scores(&bundle));
}
