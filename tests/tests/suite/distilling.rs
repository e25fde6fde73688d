//! `train --teacher`: a student learns what another model says.

use std::fs;

use sequitur::{Corpus, ReadOptions, Record};
use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, copy_folder, fixture, start_training};

const THOROUGH: &str = "--tuning full --dropout 0 --rate 3e-3 --epochs 60 --batch 8 --held-out 0";

/// With the teacher in a folder of its own, and the pairs without labels.
fn shell() -> Shell {
    let shell = Shell::isolated();
    fs::create_dir(shell.path("private")).unwrap();
    copy_folder(fixture("tiny-deberta-v2"), shell.path("private/teacher"));
    write(&shell, "bare.jsonl", |_| Value::Null);
    shell
}

fn write(shell: &Shell, name: &str, label: impl Fn(usize) -> Value) {
    let line = |(index, case): (usize, &Record)| {
        let mut row = json!({ "premise": case.premise, "hypothesis": case.hypothesis });
        if !label(index).is_null() {
            row["label"] = label(index);
        }
        format!("{row}\n")
    };
    let corpus =
        Corpus::read(&fs::read(fixture("pairs.xml")).unwrap()[..], &ReadOptions::default());
    shell.write(name, String::from_iter(corpus.unwrap().records.iter().enumerate().map(line)));
}

fn taught(shell: &Shell, file: &str, flags: &str) -> Outcome {
    let flags = format!("--teacher ./private/teacher {flags}");
    Outcome::of(&mut shell.training(file, "tiny-roberta", &flags))
}

fn verdicts(shell: &Shell, model: &str) -> Vec<Value> {
    shell.json(&["predict", "bare.jsonl", "-m", "roberta", "--model", model])
}

/// The mean over the pairs, of the probability in which they differ most.
fn gap(a: &[Value], b: &[Value]) -> f64 {
    let widest = |(a, b): (&Value, &Value)| {
        let gap = |label| {
            (a["scores"][label].as_f64().unwrap() - b["scores"][label].as_f64().unwrap()).abs()
        };
        ["entailment", "neutral", "contradiction"].map(gap).into_iter().fold(0.0, f64::max)
    };
    a.iter().zip(b).map(widest).sum::<f64>() / a.len() as f64
}

#[test]
fn a_student_learns_the_probabilities_of_pairs_that_have_no_label() {
    let shell = shell();
    let outcome = taught(&shell, "bare.jsonl", &format!("{THOROUGH} --out run"));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let teachers = verdicts(&shell, "private/teacher");
    let [before, after] =
        [&fixture("tiny-roberta"), "run"].map(|it| gap(&verdicts(&shell, it), &teachers));
    assert!(before > 0.1 && after < 0.02, "from {before} to {after}");
}

#[test]
fn what_is_published_names_neither_a_teacher_of_ones_own_nor_an_earlier_run() {
    let shell = shell();
    shell.train(&fixture("pairs.xml"), "tiny-bert", "--max-steps 1 --out runs/lawsuit");
    let own = ["--model", "runs/lawsuit", "--teacher", "runs/lawsuit"];
    shell.json(&[&["train", "bare.jsonl", "--device=cpu", "--out=run"][..], &own].concat());
    for file in ["run/README.md", "run/bundle/manifest.json"] {
        let text = String::from_utf8(shell.read(file)).unwrap();
        assert!(text.contains("teacher") && !text.contains("lawsuit"), "{text}");
    }
}

#[test]
fn a_label_is_learnt_against_the_teacher_and_the_other_pairs_from_it() {
    let shell = shell();
    let teachers = verdicts(&shell, "private/teacher");
    let other = |index: usize| match teachers[index]["label"].as_str() {
        Some("entailment") => "contradiction",
        _ => "entailment",
    };
    write(&shell, "some.jsonl", |index| if index < 8 { other(index).into() } else { Value::Null });
    let outcome = taught(&shell, "some.jsonl", &format!("{THOROUGH} --out run"));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let students = verdicts(&shell, "run");
    assert!((0..8).all(|index| students[index]["label"] == other(index)), "{students:?}");
    assert!(gap(&students[8..], &teachers[8..]) < 0.1);
}

#[test]
fn agreement_with_a_teacher_is_not_passed_off_as_accuracy() {
    let shell = shell();
    let warning = "agrees with its teacher";
    assert_says(&taught(&shell, "bare.jsonl", "--max-steps 2 --out run").stderr, &[warning]);
    for file in ["run/report.html", "run/README.md"] {
        assert_says(&String::from_utf8(shell.read(file)).unwrap(), &[warning]);
    }
    let mut mixed =
        shell.command(&["train", "--mix", "bare.jsonl=1,generated:scope=9", "--draw", "240"]);
    mixed.args(["--teacher", "./private/teacher", "--max-steps", "1", "--device", "cpu"]);
    assert_says(&Outcome::of(mixed.args(["--model", &fixture("tiny-bert")])).stderr, &[warning]);
    let flags = format!("--max-steps 2 --output sigmoid --dev {}", fixture("pairs.xml"));
    let with_labels = taught(&shell, "bare.jsonl", &flags);
    assert!(
        with_labels.status == Some(0) && !with_labels.stderr.contains(warning),
        "{with_labels:?}"
    );
}

#[test]
fn answers_are_kept_without_the_texts_and_only_for_the_same_teacher() {
    let shell = shell();
    let kept = || {
        let files = shell.path("cache/teachers").read_dir().into_iter().flatten();
        Vec::from_iter(files.map(|file| file.unwrap().path()))
    };
    let dry = taught(&shell, "bare.jsonl", "--dry-run");
    assert_says(&dry.stderr, &["has yet to read 24 pairs"]);
    assert_eq!((dry.status, kept().len()), (Some(0), 0));

    taught(&shell, "bare.jsonl", "--max-steps 2 --out first");
    let answers = fs::read_to_string(&kept()[0]).unwrap();
    assert!(answers.trim().lines().count() == 24 && !answers.contains("baker"), "{answers}");
    // As if it had been killed while it wrote.
    fs::write(&kept()[0], &answers[..answers.len() - 9]).unwrap();
    assert_says(&taught(&shell, "bare.jsonl", "--dry-run").stderr, &["has yet to read 1 pair,"]);
    taught(&shell, "bare.jsonl", "--max-steps 2 --out second");
    assert!(!taught(&shell, "bare.jsonl", "--dry-run").stderr.contains("has yet"));
    assert!(shell.read("first/adapter.safetensors") == shell.read("second/adapter.safetensors"));

    copy_folder(fixture("tiny-bert"), shell.path("private/teacher"));
    assert_says(&taught(&shell, "bare.jsonl", "--dry-run").stderr, &["has yet to read 24 pairs"]);
}

#[test]
fn a_run_goes_on_to_the_same_bytes_without_its_teacher_or_the_cache() {
    let shell = shell();
    let flags = "--epochs 10 --batch 2 --rate 0.01";
    taught(&shell, "bare.jsonl", &format!("{flags} --out whole"));
    let flags = format!("--teacher ./private/teacher {flags} --save-every 0 --out run");
    let mut child = start_training(&mut shell.training("bare.jsonl", "tiny-roberta", &flags), 3);
    child.kill().unwrap();
    child.wait().unwrap();
    for folder in ["private", "cache/teachers"] {
        fs::remove_dir_all(shell.path(folder)).unwrap();
    }
    assert_says(&shell.run(&["train", "--resume", "run"]).stderr, &["Going on from step"]);
    assert!(shell.read("run/adapter.safetensors") == shell.read("whole/adapter.safetensors"));
}

#[test]
fn a_teacher_of_scores_teaches_scores_and_no_labels() {
    let shell = shell();
    write(&shell, "scored.jsonl", |index| json!(index % 5 + 10));
    shell.train("scored.jsonl", "tiny-bert", "--task similarity --rate 0.01 --out scorer");
    shell.train("bare.jsonl", "tiny-roberta", &format!("--teacher scorer {THOROUGH} --out run"));
    let [teachers, students] =
        ["scorer", "run"].map(|it| tests::column(&verdicts(&shell, it), "score"));
    assert!(tests::distance(&teachers, &students) < 0.3, "{teachers:?} against {students:?}");

    let mut refused = shell.training(&fixture("pairs.xml"), "tiny-roberta", "--teacher scorer");
    assert_says(&Outcome::of(&mut refused).stderr, &["scorer", "YES is no number"]);
}

#[test]
fn a_teacher_of_your_own_labels_finds_the_texts_in_a_file_that_has_nothing_else() {
    let shell = shell();
    let texts = ["My parcel is late.", "I paid twice.", "The box was wet.", "The bill is wrong."];
    let rows =
        texts.iter().zip(["post", "money"].repeat(2)).map(|(text, it)| format!("{text},{it}\n"));
    shell.write("own.csv", format!("text,label\n{}", String::from_iter(rows)));
    shell.write("new.csv", format!("message\n{}\n", texts.join("\n")));
    shell.train("own.csv", "tiny-bert", &format!("{THOROUGH} --out sorter"));
    let lines = shell.train("new.csv", "tiny-roberta", "--teacher sorter --held-out 0");
    let set = &lines[0]["summary"]["sets"][0];
    assert_eq!(
        [&set["labels"], &set["unlabelled"]],
        [&json!({ "money": 2, "post": 2 }), &json!(4)]
    );
}

#[test]
fn what_cannot_teach_these_pairs_is_refused() {
    let shell = shell();
    write(&shell, "moods.jsonl", |index| json!(["glad", "sad"][index % 2]));
    shell.write("texts.csv", "text\nIt rains.\nAna won.\n");
    shell.write("signs.csv", "premise,hypothesis\n?!,***\n");
    shell.write("odd.csv", "premise,hypothesis,Maria says\nA b.,C d.,Neutral\nE f.,G h.,\n");
    let cases = [
        ("odd.csv", "", "\"Maria says\" of odd.csv seems to have labels"),
        ("moods.jsonl", "", "cannot teach moods.jsonl"),
        ("texts.csv", "--text text", "it reads pairs"),
        ("signs.csv", "", "the teacher cannot read them"),
        ("bare.jsonl", "--grid teacher=a,b", "cannot vary teacher"),
    ];
    for (file, flags, expected) in cases {
        let outcome = taught(&shell, file, flags);
        assert_eq!(outcome.status, Some(1), "{file}");
        assert_says(&outcome.stderr, &[expected]);
    }
    assert_says(&shell.error(&["train", "bare.jsonl", "--teacher", "large"]), &["shipped:large"]);
    shell.write("coded.csv", "premise,hypothesis,checked\nA b.,C d.,2\nE f.,G h.,0\n");
    assert_says(&taught(&shell, "coded.csv", "--dry-run").stderr, &["[\"checked\"] has them"]);
    assert_says(&shell.error(&["train", "bare.jsonl", "--teacher-weight", "1"]), &["--teacher"]);
}

#[test]
fn a_teacher_that_knows_only_english_labels_no_other_language() {
    let shell = Shell::connected();
    shell.write(
        "mixed.csv",
        "premise,hypothesis\nAna owns a cat.,Ana has a pet.\nAna owns a cat.,Ana has no pets.\n\
         O Pedro nunca comeu peixe no jantar.,O Pedro comeu peixe ontem à noite.\n",
    );
    let flags = "--teacher shipped:roberta --held-out 0 --dry-run";
    let outcome = Outcome::of(&mut shell.training("mixed.csv", "tiny-roberta", flags));
    assert_says(&outcome.stderr, &["1 of 3 pairs have no label, and the teacher cannot read them"]);
    assert_eq!(outcome.lines()[0]["summary"]["sets"][0]["pairs"], 2);
}
