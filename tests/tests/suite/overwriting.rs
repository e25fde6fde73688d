//! No command loses what the user has.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use tests::{Outcome, Shell, assert_says, copy_folder, fixture};

fn listing(shell: &Shell, folder: &str) -> BTreeSet<String> {
    let entries = shell.path(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn no_file_is_replaced_unasked_and_no_input_ever() {
    let shell = Shell::isolated();
    let text = "premise,hypothesis,label\na,b,yes\n";
    shell.write("a.csv", text);
    shell.write("b.csv", text);
    for [command, flag] in [["predict", "--out"], ["eval", "--report"]] {
        assert_says(
            &shell.error(&[command, flag, "a.csv", "b.csv", "-m", "bayes"]),
            &["exists", "--overwrite"],
        );
        let mut piped = shell.command(&[command, flag, "a.csv", "-", "-m", "bayes", "--overwrite"]);
        let outcome = Outcome::of(piped.stdin(File::open(shell.path("a.csv")).unwrap()));
        assert_says(&outcome.stderr, &["a.csv is being read"]);
        assert_eq!(shell.read("a.csv"), text.as_bytes());
    }
}

#[test]
fn another_programs_folder_is_no_run_to_overwrite() {
    let shell = Shell::isolated();
    fs::create_dir(shell.path("mine")).unwrap();
    shell.write("mine/job.json", r#"{"name": "nightly"}"#);
    shell.write("mine/README.md", "Mine.");
    let error = shell.error(&[
        "train",
        &fixture("samples/pairs.csv"),
        "-m",
        "bayes",
        "--out",
        "mine",
        "--overwrite",
    ]);
    assert_says(&error, &["job.json is not that of a run"]);
    assert_eq!(shell.read("mine/README.md"), b"Mine.");
}

#[test]
fn a_failure_leaves_the_earlier_output_and_the_input_alone() {
    let shell = Shell::isolated();
    shell.write("out.xlsx", "earlier");
    shell.write("in.csv", "premise,hypothesis\na,\n,b\n");
    let predict = |out| {
        shell.error(&["predict", "in.csv", "-m", "longer-hypothesis", "--out", out, "--overwrite"])
    };
    assert_says(&predict("out.xlsx"), &["2 of 2 pairs"]);
    assert_says(&predict("./in.csv"), &["being read"]);
    let error = shell.error(&["predict", "in.csv", "-m", "bayes", "--json", "--out", "out.xlsx"]);
    assert_says(&error, &["Leave --json out"]);
    assert_eq!(shell.read("out.xlsx"), b"earlier");
    assert_eq!(listing(&shell, "").len(), 3, "no draft is left");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    for signal in ["INT", "TERM"] {
        let shell = Shell::isolated();
        fs::create_dir(shell.path("temporary")).unwrap();
        let mut command = shell.command(&["predict", "-", "-m", "bayes", "--out", "out.csv"]);
        let mut child =
            command.env("TMPDIR", shell.path("temporary")).stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the command is reading by the time that this returns.
        let mut input = child.stdin.take().unwrap();
        input.write_all("t,h\n".repeat(500_000).as_bytes()).unwrap();
        assert_eq!([listing(&shell, "").len(), listing(&shell, "temporary").len()], [3, 1]);

        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), None, "the signal ends it");
        assert_eq!([listing(&shell, "").len(), listing(&shell, "temporary").len()], [2, 0]);
    }
}

#[test]
fn only_what_the_old_run_wrote_is_removed() {
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    let bayes = ["train", &pairs, "-m", "bayes", "--out", "run", "--overwrite"];
    shell.train(&pairs, "tiny-bert", "--max-steps 1 --seeds 2 --out run");
    shell.train(&pairs, "tiny-bert", "--max-steps 1 --out run --overwrite");
    assert!(shell.path("run/bundle/manifest.json").exists() && !shell.path("run/run-1").exists());
    let own = ["run/.lock", "run/.tmp-notes", "run/vectors.bin", "run/bundle/notes.txt"];
    own.iter().for_each(|file| shell.write(file, "mine"));
    shell.json(&bayes);
    let kept = [".lock", ".tmp-notes", "bundle", "parameters.json", "run.json", "vectors.bin"];
    assert_eq!(listing(&shell, "run"), kept.map(String::from).into());
    assert!(own.iter().all(|file| shell.read(file) == b"mine"));

    fs::remove_dir_all(shell.path("run/bundle")).unwrap();
    shell.write("run/README.md", "mine");
    shell.json(&bayes);
    let refusal = Outcome::of(&mut shell.training(&pairs, "tiny-bert", "--out run --overwrite"));
    assert_says(&refusal.stderr, &["README.md is not the old run's"]);
    assert_eq!(shell.read("run/README.md"), b"mine");
}

#[test]
fn a_run_stays_until_its_successor_is_whole() {
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    shell.train(&pairs, "tiny-bert", "--max-steps 1 --out run");
    let verdict = || shell.json(&["classify", "a", "b", "-m", "roberta", "--model", "run"]);
    let before = verdict();
    let files = listing(&shell, "run");

    let mut command = shell.training(&pairs, "tiny-roberta", "--epochs 40 --out run --overwrite");
    let mut child = tests::start_training(&mut command, 1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(verdict(), before);
    let lines = shell.json(&["train", "--resume", "run"]);
    assert!(lines.iter().any(|line| line["run"] == "run"), "{lines:?}");
    assert_ne!(verdict(), before);
    assert_eq!(listing(&shell, "run"), files);
}

#[test]
fn a_project_can_move_with_its_runs_and_its_base_model() {
    let shell = Shell::isolated();
    copy_folder(fixture("tiny-bert"), shell.path("old/models/base"));
    let pairs = fixture("pairs.xml");
    let training = |flags: &[&str]| {
        shell.command(
            &[&["train", &pairs, "--model", "old/models/base", "--device", "cpu", "--json"], flags]
                .concat(),
        )
    };
    for flags in [&["--out", "old/runs/one"][..], &["--out", "old/runs/study", "--seeds", "2"]] {
        assert_eq!(Outcome::of(training(flags).args(["--max-steps", "1"])).status, Some(0));
    }
    let mut child =
        tests::start_training(&mut training(&["--out", "old/runs/begun", "--epochs", "40"]), 1);
    child.kill().unwrap();
    child.wait().unwrap();
    copy_folder(shell.path("old/runs/one"), shell.path("alone"));
    shell.json(&["classify", "a", "b", "-m", "roberta", "--model", "alone"]);

    fs::rename(shell.path("old"), shell.path("new")).unwrap();
    shell.json(&["train", "--resume", "new/runs/begun"]);
    for run in ["new/runs/one", "new/runs/study/run-2", "new/runs/begun"] {
        shell.json(&["classify", "a", "b", "-m", "roberta", "--model", run]);
    }
    assert!(
        !String::from_utf8(shell.read("new/runs/one/bundle/manifest.json"))
            .unwrap()
            .contains("models/")
    );
}
