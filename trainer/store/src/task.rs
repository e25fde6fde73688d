//! What is asked of a pair, and the file's answer.

use sequitur::corpus::GoldKind;
use sequitur::{Gold, Task};

/// The task that all of `golds` belong to.
pub fn task_of<'a>(golds: impl IntoIterator<Item = &'a Gold>) -> Task {
    let tasks = golds.into_iter().map(Gold::task);
    tasks.reduce(|a, b| if a == b { a } else { Task::Labels }).unwrap_or(Task::Labels)
}

pub fn gold_kind(task: Task) -> GoldKind {
    match task {
        Task::Similarity => GoldKind::Scores,
        Task::Labels => GoldKind::Own,
        _ => GoldKind::BuiltIn,
    }
}

/// The tasks that some method ships for, and last the one that only a fine-tuned model has.
pub const TASKS: [Task; 5] =
    [Task::Entailment, Task::Similarity, Task::Paraphrase, Task::Acceptability, Task::Labels];
