//! The model card: a `README.md` in the form that the Hugging Face hub shows.

use sequitur::encoder::{Activation, InputForm, Readout};
use serde_json::json;
use store::models::provenance::{
    is_public, public_name, shareable, shareable_recipe, shareable_scores,
};
use store::resources::{Credit, HubName};
use store::run::{FineTuning, Run};
use store::scores;
use store::terminal::output::Table;

use crate::recipe::{Recipe, Tuning};

pub const CARD_FILE: &str = "README.md";

pub fn card(run: &Run, tuning: &FineTuning, readout: &Readout) -> anyhow::Result<Vec<u8>> {
    let base = shareable(&tuning.base.name);
    let recipe = Recipe::of_run(&shareable_recipe(tuning))?;
    let how = match recipe.tuning {
        Tuning::Adapters => format!("with adapters of rank {}", recipe.rank),
        Tuning::Full => "in full".to_owned(),
    };
    let data = run.data.iter().map(|file| {
        let hash = file.sha256.chars().take(if is_public(&file.name) { 16 } else { 0 }).collect();
        let [source, licence] = match file.credit.clone() {
            Some(Credit { by, source, licence }) => [format!("{by}: {source}"), licence],
            None => Default::default(),
        };
        vec![public_name(&file.name), file.pairs.to_string(), hash, source, licence]
    });
    let parts = [
        front_matter(&tuning.base.name),
        format!("# {}, fine-tuned", code(&base)),
        format!(
            "It was fine-tuned {how} by Sequitur {}, on {}. These are the weights of epoch {} of {}.",
            env!("CARGO_PKG_VERSION"),
            tuning.device,
            tuning.best_epoch,
            tuning.epochs.len()
        ),
        recipe.teacher.as_deref().map(taught_by).unwrap_or_default(),
        format!("## Use\n\n{} {}", input(&recipe), output(readout)),
        "```sh\nsequitur predict FILE --model THIS_FOLDER\n```".to_owned(),
        markdown(&Table::new("Training data", &["file", "pairs", "SHA-256 begins", "source", "licence"], data)),
        markdown(&scores::table(&shareable_scores(run))),
        agreement_in(&tuning.scored_by_teacher),
        "These are of the model in int8. Those on training pairs flatter it, and so do those on \
         held-out pairs, which chose the epoch."
            .to_owned(),
        tuning.agreement.as_ref().map(|agreement| format!("On its own data, {agreement}.")).unwrap_or_default(),
        format!("## Recipe\n\n    {}", recipe.to_toml().trim_end().replace('\n', "\n    ")),
        "## Limits\n\nIt has been measured on the files above alone. It keeps the biases of its base \
         model and of its data, and their licences apply to it."
            .to_owned(),
    ];
    let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
    Ok((parts.join("\n\n") + "\n").into_bytes())
}

fn taught_by(teacher: &str) -> String {
    format!(
        "It also learnt from the teacher {}, whose biases and licence may apply to it.",
        code(teacher)
    )
}

fn agreement_in(sets: &[String]) -> String {
    if sets.is_empty() {
        return String::new();
    }
    let sets = Vec::from_iter(sets.iter().map(|set| code(set))).join(" and ");
    format!(
        "**The scores on {sets} say how often it agrees with its teacher,** and not how often it is right."
    )
}

fn front_matter(base: &str) -> String {
    let base = HubName::parse(base)
        .map(|name| format!("base_model: {}\n", json!(name.model)))
        .unwrap_or_default();
    format!("---\n{base}pipeline_tag: text-classification\ntags: [sequitur]\n---")
}

fn input(recipe: &Recipe) -> String {
    let texts = match recipe.input {
        InputForm::Pair => "two texts",
        InputForm::Question => {
            "a premise, and a hypothesis as the yes/no question that `sequitur ask` makes of it"
        }
        InputForm::Sentence => "one text",
    };
    format!("It reads {texts}, of at most {} tokens in all.", recipe.max_tokens)
}

fn output(Readout { labels, activation, calibration }: &Readout) -> String {
    let names = Vec::from_iter(labels.iter().map(|label| code(label.name())));
    let gives = match activation {
        Activation::Linear { .. } | Activation::Logistic => {
            return "It gives a score on the scale of its data.".to_owned();
        }
        Activation::Sigmoid => format!("the log odds of {} against {}", names[0], names[1]),
        Activation::Softmax => format!("a logit for each of {}", names.join(", ")),
    };
    format!(
        "It gives {gives}. Sequitur applies a temperature of {:.2} and a threshold of {:.2}; \
         `transformers` applies neither.",
        calibration.temperature, calibration.threshold
    )
}

/// A table whose first column is the user's own text.
fn markdown(Table { title, header, rows }: &Table) -> String {
    let row = |cells: &Vec<String>| format!("| {} | {} |", code(&cells[0]), cells[1..].join(" | "));
    let rows = Vec::from_iter(rows.iter().map(row)).join("\n");
    format!("## {title}\n\n| {} |\n{}|\n{rows}", header.join(" | "), "|---".repeat(header.len()))
}

/// Text that stays text in Markdown.
fn code(text: &str) -> String {
    format!("`{}`", text.replace(|c: char| c.is_control() || "`|".contains(c), " "))
}
