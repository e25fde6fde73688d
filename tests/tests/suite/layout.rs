//! The crates have the layout that `docs/development.md` shows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use tests::repository;

type Module = Vec<String>;

/// Each crate's modules, from the lowest level up. Those of one level do not import each other.
const LEVELS: [(&str, &str); 6] = [
    (
        "shared/prover",
        "lexicon quantifier word < quantity signature term < laws lines monotonicity review site < english idioms knowledge tense < objections rules translation < evidence proof < checker search < abstention arithmetic counterexample reading < assumption < attempt",
    ),
    ("shared/documents", "corpus < document < grounding"),
    ("shared", "eval models < vectors < methods < uses < workbench < service"),
    (
        "trainer/store",
        "http interrupt terminal < files fingerprints scores task < agreement cache resources < corpora documents run < published shipped < tables < models < host",
    ),
    ("trainer", "recipe system < llm report < data scoring < api finetune mcp site < cli"),
    ("web", "protocol transport < state < page workers"),
];

/// The paths that a `use` or an expression names, from `text`'s start: `a::{b, c::d}` has two.
fn paths(text: &mut &str, mut prefix: Module) -> Vec<Module> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut all = Vec::new();
        loop {
            all.extend(paths(text, prefix.clone()));
            let end = text.find([',', '}']).unwrap();
            let is_last = text[end..].starts_with('}');
            *text = &text[end + 1..];
            if is_last {
                return all;
            }
        }
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    match name {
        "crate" => prefix.clear(),
        "super" => drop(prefix.pop()),
        _ => prefix.push(name.to_owned()),
    }
    *text = rest.strip_prefix("::").unwrap_or(rest);
    if rest.starts_with("::") { paths(text, prefix) } else { vec![prefix] }
}

/// Every import under `path`, tests aside, with the module that makes it.
fn imports(path: &Path, module: Module, all: &mut Vec<(Module, Module)>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            let name = entry.file_stem().unwrap().to_str().unwrap();
            if !["tests", "testing", "parity", "properties", "bin"].contains(&name) {
                let own = (!["mod", "lib", "main"].contains(&name)).then(|| name.to_owned());
                imports(&entry, module.iter().cloned().chain(own).collect(), all);
            }
        }
    } else if path.extension().is_some_and(|ending| ending == "rs") {
        let source = fs::read_to_string(path).unwrap();
        let lines = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code =
            lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        let starts = code.match_indices("crate::").chain(code.match_indices("\nuse super::"));
        for (at, _) in starts {
            let found = paths(&mut code[at..].trim_start_matches("\nuse "), module.clone());
            all.extend(found.into_iter().map(|target| (module.clone(), target)));
        }
    }
}

fn imports_of(package: &str) -> Vec<(Module, Module)> {
    let mut all = Vec::new();
    imports(&repository(&format!("{package}/src")), Vec::new(), &mut all);
    assert!(all.len() > 100, "{package} has few imports");
    all
}

#[test]
fn each_level_imports_only_from_lower_ones() {
    let manual = fs::read_to_string(repository("docs/development.md")).unwrap();
    for (package, order) in LEVELS {
        let level = |module: &str| {
            let found =
                order.split(" < ").position(|level| level.split(' ').any(|own| own == module));
            found.unwrap_or_else(|| {
                panic!("{module} is no level of {package}. Import it by its level.")
            })
        };
        for (from, to) in imports_of(package).iter().filter(|(from, _)| !from.is_empty()) {
            assert!(from[0] == to[0] || level(&to[0]) < level(&from[0]), "{from:?} imports {to:?}");
        }
        for module in order.split(' ').filter(|&word| word != "<") {
            assert!(manual.contains(&format!("`{module}`")), "The map lacks {module}.");
        }
    }
}

#[test]
fn the_modules_of_a_level_have_no_cycle() {
    for (package, _) in LEVELS {
        let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
        let all = imports_of(package);
        for (from, to) in all.iter().filter(|(from, to)| from.len() > 1 && to.len() > 1) {
            if from[..2] != to[..2] {
                graph.entry(&from[..2]).or_default().insert(&to[..2]);
            }
        }
        // What is left once all that imports nothing of the rest is gone is a cycle, or leads to one.
        while let Some((&leaf, _)) =
            graph.iter().find(|(_, used)| !used.iter().any(|m| graph.contains_key(m)))
        {
            graph.remove(leaf);
        }
        assert!(
            graph.is_empty(),
            "{:?}",
            Vec::from_iter(graph.keys().map(|module| module.join("::")))
        );
    }
}

#[test]
fn the_manuals_example_of_a_method_is_the_one_that_is_compiled() {
    let [manual, example] = ["docs/development.md", "shared/src/methods/example.rs"]
        .map(|file| fs::read_to_string(repository(file)).unwrap());
    assert!(manual.contains(&example));
}

/// The crates that a package of the workspace is built of.
fn dependencies(package: &str) -> String {
    let arguments =
        ["tree", "--offline", "--edges", "normal", "--prefix", "none", "--package", package];
    let output =
        Command::new(env!("CARGO")).args(arguments).current_dir(repository("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn python_links_no_command_line_and_no_server_and_the_prover_no_encoder() {
    for (package, absent) in [
        ("sequitur-python", ["clap ", "axum ", "tokio "]),
        ("sequitur-prover", ["sequitur ", "sequitur-encoder ", "tokenizers "]),
    ] {
        let all = dependencies(package);
        assert!(!all.lines().any(|line| absent.iter().any(|name| line.starts_with(name))), "{all}");
    }
}
