//! How often `label` is right on texts that nothing was tuned on: with no examples, with a few, and beside its peers.

use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};
use tests::{
    Labelled, Outcome, Shell, choices_of, data, labelled, needed, repository, share_right,
};

use crate::milliseconds;
use crate::quality::{rows, text};

/// The texts of a public set that are labelled.
const SAMPLE: usize = 200;
const FOR_EACH_LABEL: usize = 8;
const MANY: usize = 300;
const CORRECTIONS: usize = 40;
/// SetFit starts from the model whose vectors we use.
const VECTORS: &str = "sentence-transformers/all-MiniLM-L6-v2";

struct Set {
    name: &'static str,
    examples: Vec<Labelled>,
    tests: Vec<Labelled>,
}

impl Set {
    /// So many of each label are examples. The rest, and the texts that belong nowhere, are tests.
    fn written(name: &'static str, of_each: usize) -> Self {
        let (examples, tests) = first_of_each(&labelled(&format!("held-out/{name}")), of_each);
        Self { name, examples, tests }
    }

    /// With at most so many of its labels.
    fn public(name: &'static str, labels: usize) -> Option<Self> {
        let data = data()?;
        let [mut examples, mut tests] = ["train", "test"].map(|side| {
            let row = |row: &Value| {
                (text(&row["text"]).to_owned(), text(&row["label"]).replace('_', " "))
            };
            let mut all = Vec::from_iter(
                rows(&data.join(format!("labels/{name}-{side}.jsonl.gz"))).iter().map(row),
            );
            Rng::with_seed(0).shuffle(&mut all);
            all
        });
        let mut kept = Vec::from_iter(choices_of(&examples).into_iter().map(str::to_owned));
        Rng::with_seed(0).shuffle(&mut kept);
        kept.truncate(labels);
        [&mut examples, &mut tests]
            .into_iter()
            .for_each(|all| all.retain(|(_, it)| kept.contains(it)));
        tests.truncate(SAMPLE);
        Some(Self { name, examples, tests })
    }

    /// The accuracy in percent, with the lines.
    fn label(&self, shell: &Shell, arguments: &[&str]) -> (f64, Vec<Value>) {
        shell.write("choices.txt", choices_of(&self.examples).join("\n"));
        let lines = shell.label(&self.tests, &[&["--choices", "@choices.txt"], arguments].concat());
        (100.0 * share_right(&self.tests, lines.iter().map(|line| &line["label"])), lines)
    }
}

/// The first so many rows of each label, and the others.
fn first_of_each(rows: &[Labelled], count: usize) -> (Vec<Labelled>, Vec<Labelled>) {
    let mut first = Vec::<Labelled>::new();
    let mut rest = Vec::new();
    for row in rows {
        let is_wanted =
            !row.1.is_empty() && first.iter().filter(|it| it.1 == row.1).count() < count;
        if is_wanted { &mut first } else { &mut rest }.push(row.clone());
    }
    (first, rest)
}

pub fn few() {
    let shell = Shell::connected();
    let written =
        ["helpdesk", "headlines", "clinica"].map(|name| Set::written(name, FOR_EACH_LABEL));
    let public = [
        "hwu64",
        "banking77",
        "emotion",
        "tweet-sentiment",
        "tweet-offensive",
        "tweet-sentiment-pt",
    ];
    println!(
        "label: accuracy with no examples, one for each label and {FOR_EACH_LABEL}; what none fits costs and catches with none"
    );
    for set in
        written.into_iter().chain(public.into_iter().filter_map(|it| Set::public(it, usize::MAX)))
    {
        let (alone, lines) = set.label(&shell, &[]);
        let [one, few] = [1, FOR_EACH_LABEL].map(|count| {
            shell.write_labelled("examples.jsonl", &first_of_each(&set.examples, count).0);
            set.label(&shell, &["--examples", "examples.jsonl"]).0
        });
        let cost =
            100.0 * share_right(&set.tests, &Vec::from_iter(lines.iter().map(likeliest))) - alone;
        let strays = set.tests.iter().zip(&lines).filter(|((_, label), _)| label.is_empty());
        let caught = strays.clone().filter(|(_, line)| line["label"].is_null()).count();
        println!(
            "  {:<20} {alone:.1} {one:.1} {few:.1}; {cost:.1}, {caught} of {}",
            set.name,
            strays.count()
        );
    }
}

fn likeliest(line: &Value) -> Value {
    let scores = line["scores"].as_object().unwrap().iter();
    json!(scores.max_by(|a, b| a.1.as_f64().partial_cmp(&b.1.as_f64()).unwrap()).unwrap().0)
}

pub fn many() {
    let shell = Shell::connected();
    println!("label: accuracy after up to {MANY} examples, and the seconds to learn and to label");
    let helpdesk = Set::written("helpdesk", 20);
    let sheet = corrected_sheet(&shell, &helpdesk);
    beside_peers(&shell, &Set { name: "helpdesk, corrected", ..helpdesk }, &sheet);
    for set in ["banking77", "emotion"].into_iter().filter_map(|name| Set::public(name, 12)) {
        let row = |(text, label): &Labelled| json!({ "text": text, "label": label });
        beside_peers(&shell, &set, &Vec::from_iter(set.examples.iter().take(MANY).map(row)));
    }
}

/// The examples as `label` labels them, after a person has put right the first so many that are wrong.
fn corrected_sheet(shell: &Shell, set: &Set) -> Vec<Value> {
    let lines = shell.label(&set.examples, &["--choices", &choices_of(&set.examples).join(",")]);
    let mut corrections = 0;
    let mut sheet = Vec::new();
    for ((text, right), line) in set.examples.iter().zip(&lines) {
        let is_corrected = line["label"] != **right && corrections < CORRECTIONS;
        corrections += usize::from(is_corrected);
        let label = if is_corrected { &json!(right) } else { &line["label"] };
        let probability = line["label"].as_str().map(|guess| &line["scores"][guess]);
        sheet.push(json!({ "text": text, "label": label, "probability": probability, "suggested": line["label"] }));
    }
    sheet.retain(|row| !row["label"].is_null());
    sheet
}

fn beside_peers(shell: &Shell, set: &Set, examples: &[Value]) {
    shell.write("examples.jsonl", String::from_iter(examples.iter().map(|row| format!("{row}\n"))));
    println!(
        "  {}, {} examples: {:.1} with none",
        set.name,
        examples.len(),
        set.label(shell, &[]).0
    );
    let mut ours = (0.0, Vec::new());
    let seconds = milliseconds(|| ours = set.label(shell, &["--examples", "examples.jsonl"])) / 1e3;
    let expected = 100.0 * ours.1[0]["expected_accuracy"].as_f64().unwrap();
    let save = ["label", "--examples", "examples.jsonl", "--save", "saved", "--overwrite"];
    let learning = milliseconds(|| shell.json(&save)) / 1e3;
    println!(
        "    Sequitur {:.1}, having expected {expected:.0}; {seconds:.0} s, of which {learning:.0} to learn",
        ours.0
    );

    let Some(python) = needed("PYTHON") else { return };
    let mut peer = Command::new(python);
    peer.arg(repository("tests/peers/few_shot.py")).current_dir(shell.path(""));
    let outcome = Outcome::of(peer.args(["examples.jsonl", "texts.jsonl", "--model", VECTORS]));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    for line in outcome.lines() {
        let accuracy = 100.0 * share_right(&set.tests, line["labels"].as_array().unwrap());
        println!(
            "    {} {accuracy:.1}; {:.0} s",
            text(&line["method"]),
            line["seconds"].as_f64().unwrap()
        );
    }
}
