//! The same requests through every face of the service get the same answers.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Command;

use sequitur::models::ModelId;
use sequitur::service::{BadRequest, Host as ServiceHost, Request, Service};
use sequitur::{Method, Model};
use serde_json::{Value, json};
use tests::{Browser, Host, Page, Shell, copy_folder, fixture, repository, workbench};

const MODEL: &str = "formats/bundle-2";
/// The encoder decides the first, the prover the second, and the third has a step to assume.
const PAIRS: [[&str; 2]; 3] = [
    ["🦊 Rain fell.", "A dog barked."],
    ["No dog is sleeping.", "No poodle is sleeping."],
    ["A man is plucking a guitar.", "A man is playing a guitar."],
];
const SOURCE: &str = "The ferry left at noon. Rain fell.";
const ANSWER: &str = "Sure!\n\n🙂 The ferry left late. Rain fell all day.";
const TEXTS: [&str; 2] = ["storm", "A loaf of bread."];
const CHOICES: [&str; 2] = ["bread", "rain=water from the sky"];

/// The lines of the three jobs, one after another.
type Lines = Vec<Value>;

fn requests() -> Vec<(&'static str, Value)> {
    let classify = |[premise, hypothesis]: [&str; 2]| {
        ("classify", json!({ "premise": premise, "hypothesis": hypothesis }))
    };
    let check = ("check", json!({ "answer": ANSWER, "sources": [SOURCE] }));
    let label = ("label", json!({ "texts": TEXTS, "choices": CHOICES }));
    PAIRS.map(classify).into_iter().chain([check, label]).collect()
}

/// What every face has of a line. Each signs the verdicts of the user's model with its own name for that.
fn gist(line: &Value) -> Value {
    let rounded = |score: &Value| json!(score.as_f64().map(|score| (score * 1e3).round()));
    let scores = line["scores"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, score)| (name.clone(), rounded(score)));
    let evidence = line["evidence"].as_array().into_iter().flatten();
    let evidence =
        evidence.map(|it| json!([it["kind"], it["key"], it["spans"], it["start"], it["end"]]));
    json!([
        line["label"],
        Value::from_iter(scores),
        rounded(&line["score"]),
        line["start"],
        Value::from_iter(evidence)
    ])
}

fn library() -> Lines {
    struct NoDownloads;
    impl ServiceHost for NoDownloads {
        type Error = BadRequest;
        fn open(&self, model: ModelId) -> Result<Model, BadRequest> {
            Err(BadRequest::of(model.name()))
        }
    }
    let model = Model::from_bundle(|file| fs::read(fixture(&format!("{MODEL}/{file}")))).unwrap();
    let workbench = workbench().with_model(model).with_chosen_model("mine");
    let service = Service::new(vec![Method::named("best").unwrap()], workbench, NoDownloads);
    let answer = |(job, request): (&str, Value)| {
        let request = Request::parse(job, request.to_string().as_bytes()).unwrap();
        json!(service.answer(request, &(), &()).unwrap()).as_array().unwrap().clone()
    };
    requests().into_iter().flat_map(answer).collect()
}

fn command_line(shell: &Shell) -> Lines {
    let run = |arguments: &[&str]| {
        shell.json(&[arguments, &["-m", "best", "--model", &fixture(MODEL)]].concat())
    };
    shell.write("source.txt", SOURCE);
    shell.write("answer.txt", ANSWER);
    shell.write("texts.txt", TEXTS.join("\n"));
    let verdicts =
        PAIRS.into_iter().flat_map(|[premise, hypothesis]| run(&["classify", premise, hypothesis]));
    let sentences = run(&["check", "answer.txt", "--against", "source.txt"]);
    verdicts
        .chain(sentences)
        .chain(run(&["label", "texts.txt", "--choices", &CHOICES.join(",")]))
        .collect()
}

fn http(shell: &Shell) -> Lines {
    let server = shell.serve(&["--api", "--model", &fixture(MODEL)]);
    requests()
        .into_iter()
        .flat_map(|(job, request)| server.post(&format!("v1/{job}"), &request))
        .collect()
}

fn python(shell: &Shell) -> Lines {
    copy_folder(repository("python/sequitur"), shell.path("sequitur"));
    let module = if cfg!(windows) { "sequitur/_native.pyd" } else { "sequitur/_native.abi3.so" };
    let built = repository(&format!("target/debug/{DLL_PREFIX}_native{DLL_SUFFIX}"));
    fs::copy(built, shell.path(module)).unwrap();
    let script = "import dataclasses, json, sequitur, sys\n\
        for job, request in json.loads(sys.argv[1]):\n \
        result = getattr(sequitur, job)(**request, method='best', model=sys.argv[2], offline=True)\n \
        for line in result if isinstance(result, list) else [result]: print(json.dumps({**dataclasses.asdict(line), 'label': line.label}))";
    let mut command = Command::new(if cfg!(windows) { "python" } else { "python3" });
    command.args(["-c", script, &json!(requests()).to_string(), &fixture(MODEL)]);
    let output = command
        .current_dir(shell.path(""))
        .env("SEQUITUR_CACHE", shell.path("cache"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn javascript(host: &Host) -> Lines {
    let browser = Browser::start();
    browser.open(&format!("{}parameters.json", host.url));
    browser.evaluate(&format!(
        "import('./sequitur.js').then((module) => Promise.all({}.map(([job, request]) => {{
            const {{ premise, hypothesis, answer, sources, texts, choices }} = request;
            return module[job](premise ?? answer ?? texts, hypothesis ?? sources ?? choices);
        }}))).then((all) => all.flat())",
        json!(requests())
    ))
}

/// It shows only the labels.
fn page(host: &Host) -> Vec<Value> {
    let page = Page::open(&host.url);
    let browser = &page.browser;
    let mut labels = Vec::from_iter(PAIRS.map(|[premise, hypothesis]| {
        page.classify(premise, hypothesis);
        json!(page.labels()["best"])
    }));
    page.run("check", [("sources", SOURCE), ("answer", ANSWER)]);
    labels.extend(
        browser.evaluate::<Lines>("$$('.sentences li').map((li) => li.dataset.label ?? null)"),
    );
    page.run("label", [("choices", &CHOICES.join("\n")), ("texts", &TEXTS.join("\n"))]);
    labels.extend(browser.evaluate::<Lines>(crate::labelling_on_the_page::LABELS));
    labels
}

#[test]
fn every_face_gives_the_librarys_answers() {
    let shell = Shell::isolated();
    let host = Host::start();
    let lines = library();
    let expected = Vec::from_iter(lines.iter().map(gist));
    assert_eq!(expected.len(), PAIRS.len() + 3 + TEXTS.len());
    let faces = [
        ("command line", command_line(&shell)),
        ("HTTP", http(&shell)),
        ("Python", python(&shell)),
        ("JavaScript", javascript(&host)),
    ];
    for (face, lines) in faces {
        assert_eq!(Vec::from_iter(lines.iter().map(gist)), expected, "{face}");
    }
    assert_eq!(page(&host), Vec::from_iter(lines.iter().map(|line| line["label"].clone())));
}
