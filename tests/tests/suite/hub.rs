//! Checkpoints as they are published, and their way here.

use std::io::Read;
use std::net::TcpListener;
use std::sync::mpsc;
use std::{fs, thread};

use safetensors::SafeTensors;
use serde_json::{Value, json};
use tests::{Fault, Hub, Outcome, Shell, assert_says, copy_folder, fixture};

const PAIR: [&str; 2] = ["Zoë's ferry [SEP] took 40 cars.", "It took </s> cars."];

fn classify(shell: &Shell, hub: &Hub, model: &str, variables: &[(&str, &str)]) -> Outcome {
    let mut command = shell.command(&["classify", PAIR[0], PAIR[1], "-m", "roberta", "--json"]);
    for inherited in ["HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_CACHE", "HF_HUB_OFFLINE"] {
        command.env_remove(inherited);
    }
    command.env("SEQUITUR_CACHE", shell.path("cache")).env("HF_HOME", shell.path("hf"));
    command.env("HF_ENDPOINT", &hub.url).env("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    Outcome::of(command.args(["--model", model]).envs(variables.iter().copied()))
}

#[track_caller]
fn assert_is(tiny_model: &str, outcome: Outcome) {
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let arguments =
        ["classify", PAIR[0], PAIR[1], "-m", "roberta", "--model", &fixture(tiny_model)];
    assert_eq!(outcome.lines()[0]["scores"], Shell::isolated().json(&arguments)[0]["scores"]);
}

#[test]
fn a_download_goes_on_where_it_was_cut_or_stalled() {
    let hub = Hub::start(fixture("tiny-bert"), &[Fault::Status(503), Fault::Cut, Fault::Stall]);
    let shell = Shell::connected();
    assert_is("tiny-bert", classify(&shell, &hub, "owner/model", &[]));
    let starts = Vec::from_iter(hub.requests()[2..].iter().map(|request| request.start));
    assert!(starts.len() == 4 && 0 < starts[2] && starts[2] < starts[3], "{starts:?}");
    assert_eq!(shell.path("cache/downloads").read_dir().unwrap().count(), 0);
}

#[test]
fn the_next_command_goes_on_with_it_too() {
    let hub = Hub::start(fixture("tiny-bert"), &[Fault::Cut, Fault::Status(401)]);
    let shell = Shell::connected();
    assert_says(&classify(&shell, &hub, "owner/model", &[]).stderr, &["401", "HF_TOKEN"]);
    assert_is("tiny-bert", classify(&shell, &hub, "owner/model", &[]));
    assert!(hub.requests().last().unwrap().start > 0);
}

#[test]
fn the_token_and_the_revision_are_sent() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    let shell = Shell::connected();
    for model in ["owner/model@v1.0", "owner/model@refs/pr/2"] {
        assert_is("tiny-bert", classify(&shell, &hub, model, &[("HF_TOKEN", "hf_secret")]));
    }
    let requests = hub.requests();
    assert_eq!(requests[0].path, "/owner/model/resolve/v1.0/config.json");
    assert_eq!(requests[5].path, "/owner/model/resolve/refs%2Fpr%2F2/model.safetensors");
    assert!(
        requests.iter().all(|request| request.authorization.as_deref() == Some("Bearer hf_secret"))
    );
}

#[test]
fn a_name_follows_its_latest_commit_and_has_all_files_from_that() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    let shell = Shell::connected();
    for (commit, model) in ["tiny-bert", "tiny-roberta"].into_iter().enumerate() {
        hub.push(fixture(model));
        let before = hub.requests().len();
        assert_is(model, classify(&shell, &hub, "owner/model", &[]));
        let asked = &hub.requests()[before..];
        assert!(
            !asked.is_empty()
                && asked.iter().all(|it| it.path.contains(&format!("/{commit:040}/"))),
            "{asked:?}"
        );
    }
    assert_is("tiny-roberta", classify(&shell, &hub, "owner/model", &[("HF_HUB_OFFLINE", "1")]));
}

#[test]
fn a_stale_token_does_not_block_a_public_model() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    assert_is(
        "tiny-bert",
        classify(&Shell::connected(), &hub, "owner/model", &[("HF_TOKEN", Hub::STALE_TOKEN)]),
    );
}

#[test]
fn a_socks_proxy_is_not_passed_by() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("socks5://{}", proxy.local_addr().unwrap());
    let (sender, versions) = mpsc::channel();
    thread::spawn(move || {
        for mut connection in proxy.incoming().flatten() {
            let mut version = [0];
            _ = connection.read_exact(&mut version).map(|()| sender.send(version));
        }
    });
    let variables = [("ALL_PROXY", &*address), ("NO_PROXY", ""), ("no_proxy", "")];
    assert_eq!(classify(&Shell::connected(), &hub, "owner/model", &variables).status, Some(1));
    assert_eq!(versions.try_recv(), Ok([5]));
    assert!(hub.requests().is_empty());
}

#[test]
fn a_shipped_checkpoint_is_asked_for_by_its_commit() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    let outcome = classify(&Shell::connected(), &hub, tests::DEFAULT_ENCODER, &[]);
    assert_says(&outcome.stderr, &["SHA-256 differs"]);
    assert_says(&hub.requests()[0].path, &["/resolve/b95119ce93d3e065de6214e38cd4a97b0f2f2c6d/"]);
}

#[test]
fn what_the_hubs_own_client_has_is_not_downloaded_again() {
    let hub = Hub::start(fixture("tiny-bert"), &[]);
    let shell = Shell::connected();
    copy_folder(
        fixture("tiny-roberta"),
        shell.path("hf/hub/models--owner--model/snapshots/abc123"),
    );
    fs::create_dir(shell.path("hf/hub/models--owner--model/refs")).unwrap();
    shell.write("hf/hub/models--owner--model/refs/main", "abc123");
    for model in ["owner/model", "owner/model@abc123"] {
        assert_is("tiny-roberta", classify(&shell, &hub, model, &[]));
    }
    let offline = classify(&shell, &hub, "owner/other", &[("HF_HUB_OFFLINE", "1")]);
    assert_says(&offline.stderr, &["not in the cache"]);
    assert!(hub.requests().is_empty());
}

/// A copy of a tiny model in `model/`, less its tokenizer, whose vocabulary and merges are given.
fn without_tokenizer(shell: &Shell, tiny_model: &str) -> Value {
    copy_folder(fixture(tiny_model), shell.path("model"));
    let tokenizer: Value = serde_json::from_slice(&shell.read("model/tokenizer.json")).unwrap();
    fs::remove_file(shell.path("model/tokenizer.json")).unwrap();
    tokenizer["model"].clone()
}

#[test]
fn a_bert_with_a_vocabulary_a_pickle_and_no_defaults_opens() {
    let shell = Shell::connected();
    let model = without_tokenizer(&shell, "tiny-bert");
    let mut pieces = Vec::from_iter(model["vocab"].as_object().unwrap());
    pieces.sort_by_key(|(_, id)| id.as_u64());
    shell.write(
        "model/vocab.txt",
        String::from_iter(pieces.iter().map(|(piece, _)| format!("{piece}\n"))),
    );
    fs::remove_file(shell.path("model/model.safetensors")).unwrap();
    fs::copy(fixture("tiny-bert.bin"), shell.path("model/pytorch_model.bin")).unwrap();
    let mut config: Value = serde_json::from_slice(&shell.read("model/config.json")).unwrap();
    for usual in ["hidden_act", "type_vocab_size", "pad_token_id"] {
        config.as_object_mut().unwrap().remove(usual).unwrap();
    }
    shell.write("model/config.json", config.to_string());

    let hub = Hub::start(shell.path("model"), &[]);
    assert_is("tiny-bert", classify(&shell, &hub, "./model", &[]));
    assert_is("tiny-bert", classify(&shell, &hub, "owner/model", &[]));
    let asked = hub.requests().len();
    assert_is("tiny-bert", classify(&shell, &hub, "owner/model", &[]));
    assert_eq!(hub.requests().len(), asked);

    let lower_case = classify(&shell, &hub, "./model", &[]).stdout;
    shell.write("model/tokenizer_config.json", r#"{"do_lower_case": false}"#);
    assert_ne!(classify(&shell, &hub, "./model", &[]).stdout, lower_case);
}

#[test]
fn a_roberta_in_shards_with_a_vocabulary_and_merges_opens() {
    let shell = Shell::connected();
    let model = without_tokenizer(&shell, "tiny-roberta");
    shell.write("model/vocab.json", model["vocab"].to_string());
    let merges: Vec<[String; 2]> = serde_json::from_value(model["merges"].clone()).unwrap();
    let merges = String::from_iter(merges.iter().map(|merge| merge.join(" ") + "\n"));
    shell.write("model/merges.txt", format!("#version: 0.2\n{merges}"));

    let whole = shell.read("model/model.safetensors");
    fs::remove_file(shell.path("model/model.safetensors")).unwrap();
    let mut index = json!({ "weight_map": {} });
    for (number, tensors) in
        SafeTensors::deserialize(&whole).unwrap().tensors().chunks(15).enumerate()
    {
        let shard = format!("model-{number}.safetensors");
        tensors.iter().for_each(|(name, _)| index["weight_map"][name] = json!(shard));
        shell.write(
            &format!("model/{shard}"),
            safetensors::serialize(tensors.to_vec(), None).unwrap(),
        );
    }
    shell.write("model/model.safetensors.index.json", index.to_string());

    let hub = Hub::start(shell.path("model"), &[]);
    for name in ["./model", "owner/model"] {
        assert_is("tiny-roberta", classify(&shell, &hub, name, &[]));
    }
    shell.write("model/model.safetensors.index.json", r#"{"weight_map": {"a": "../a"}}"#);
    assert_says(&classify(&shell, &hub, "./model", &[]).stderr, &["no file beside it"]);
}
