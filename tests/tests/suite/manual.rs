//! The manual's commands work as they are printed, on small files that stand in for the reader's.

use std::fs;

use tests::{Chat, Shell, Turn, data, fixture, repository};

/// Each page's `sequitur` commands, as arguments.
fn pages() -> Vec<Vec<Vec<String>>> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let commands = |text: String| {
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let lines = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("sequitur "));
        lines.map(|line| shell_words::split(line).unwrap()).collect()
    };
    pages
        .chain([repository("README.md")])
        .map(|path| commands(fs::read_to_string(path).unwrap()))
        .collect()
}

fn readers_folder() -> Shell {
    let shell = Shell::connected();
    for (theirs, ours) in [
        ("mine.csv", "pairs.xml"),
        ("meus.csv", "pairs-pt.tsv"),
        ("frases.csv", "sentences-pt.tsv"),
        ("glove_s300.txt", "vectors-pt.txt"),
        ("glove.6B.300d.txt", "vectors-pt.txt"),
        ("week-3.toml", "formats/lesson-1.toml"),
    ] {
        fs::copy(fixture(ours), shell.path(theirs)).unwrap();
    }
    shell.write(
        "paraphrases.csv",
        "text1,text2,label\nIt rains.,It is raining.,1\nIt rains.,Ana won.,0\n",
    );
    shell.write("article.txt", "The ferry took 40 cars.");
    shell.write("summary.md", "The ferry took cars.");
    shell.write(
        "answers.jsonl",
        r#"{"source": "It rains.", "answer": "It rains.", "label": "supported"}"#,
    );
    for log in ["log.jsonl", "last-week.jsonl"] {
        let row = r#"{"question": "When?", "answer": "It rains today.", "contexts": ["It rains today."], "topic": "sky"}"#;
        shell.write(log, row);
    }
    fs::create_dir(shell.path("manuals")).unwrap();
    shell.write("manuals/sky.md", "It rains today.");
    fs::copy(fixture("documents/kettle.pdf"), shell.path("manuals/kettle.pdf")).unwrap();
    for name in ["tickets.csv", "next.csv", "later.csv"] {
        shell.write(name, "id,message\n1,My parcel is late.\n2,I was billed twice.\n");
    }
    shell.write("reviews.txt", "The soup was cold.\n");
    shell.write("topics.txt", "food\nprice: what it costs\n");
    let made =
        shell.run(&["predict", "mine.csv", "-m", "longer-hypothesis", "--out", "pairs.xlsx"]);
    assert_eq!(made.status, Some(0));
    shell
}

fn succeeds(shell: &Shell, command: &[String], more: &[&str]) {
    let outcome =
        shell.run(&Vec::from_iter(command.iter().map(String::as_str).chain(more.iter().copied())));
    assert_eq!(outcome.status, Some(0), "{command:?}: {}", outcome.stderr);
}

#[test]
fn every_command_parses_and_the_quick_ones_run() {
    assert!(pages().concat().len() > 20);
    for commands in pages() {
        let shell = readers_folder();
        for command in &commands {
            let has_data = tests::has_data() || !command.contains(&"svm".to_owned());
            let is_quick = ["classify", "predict", "check", "label"].contains(&command[0].as_str())
                && has_data;
            succeeds(&shell, command, if is_quick { &[] } else { &["--help"] });
        }
    }
}

/// An encoder's training stops after two steps. `serve` and `mcp` never end, and have their own tests.
#[test]
#[ignore = "slow: scripts/test --full"]
fn the_slow_ones_run_in_their_pages_order() {
    let Some(_) = data() else { return };
    let chat = Chat::start(|_, _| Turn::Say("3", 0));
    for commands in pages() {
        let shell = readers_folder();
        for mut command in
            commands.into_iter().filter(|command| !["serve", "mcp"].contains(&&*command[0]))
        {
            command
                .iter_mut()
                .filter(|word| word.starts_with("http://"))
                .for_each(|url| url.clone_from(&chat.url));
            let has = |flag: &str| command.iter().any(|word| word == flag);
            let is_long = command[0] == "train" && !has("-m") && !has("--resume");
            succeeds(&shell, &command, if is_long { &["--max-steps", "2"] } else { &[] });
        }
    }
}
