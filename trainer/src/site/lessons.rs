//! Lessons: those that ship and a teacher's own, checked against the methods that they speak of.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sequitur::storage::Format;
use sequitur::uses::{Lesson, Quiz};
use sequitur::{Method, Pair, Resource, Workbench};
use store::{files, shipped};

use super::use_examples;
use crate::report::warnings;

const FORMAT: Format = Format::new("sequitur-lesson", 2, "the lesson");

const SHIPPED: [&str; 9] = [
    "entailment", "rules", "bayes", "logic", "quantities", "fooling", "testing", "chatbot",
    "correcting",
];

/// Those for English, and those for Portuguese. One's own are among both.
///
/// A lesson of one's own takes the place of a shipped one with the same file name.
pub fn read(own: &[PathBuf]) -> Result<[Vec<Lesson>; 2]> {
    let mut lessons = Vec::<Lesson>::new();
    for path in own {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let lesson = files::read(path).and_then(|bytes| parse(&name, str::from_utf8(&bytes)?));
        ensure!(
            lessons.iter().all(|other| other.name != name),
            "Two lessons are named {name}. Rename one."
        );
        lessons.push(lesson.with_context(|| format!("Cannot use the lesson {}", path.display()))?);
    }
    let mut all = [lessons.clone(), lessons.clone()];
    for name in SHIPPED.into_iter().filter(|&name| lessons.iter().all(|own| own.name != name)) {
        for (lessons, folder) in all.iter_mut().zip(["lessons", "lessons/pt"]) {
            lessons.push(parse(
                name,
                str::from_utf8(shipped::file(&format!("{folder}/{name}.toml")))?,
            )?);
        }
    }
    Ok(all)
}

fn parse(name: &str, text: &str) -> Result<Lesson> {
    let header: toml::Table = toml::from_str(text)?;
    let _: toml::Table = FORMAT.read(&serde_json::to_vec(&header)?)?;
    let lesson = Lesson { name: name.to_owned(), ..toml::from_str(text)? };
    ensure!(!lesson.steps.is_empty(), "It has no [[step]].");
    let examples = use_examples::titles_to_label()?;
    for (step, number) in lesson.steps.iter().zip(1..) {
        ensure!(
            step.example.as_ref().is_none_or(|it| examples.contains(it) && step.quiz.is_none()),
            "Step {number} may have a quiz, or else one of these examples: {}.",
            examples.join(", ")
        );
    }
    for (quiz, number) in quizzes(&lesson) {
        let Quiz { premise, hypothesis, method, verdict, .. } = quiz;
        Pair::new(premise, hypothesis).with_context(|| format!("Step {number}"))?;
        ensure!(
            Method::usual().iter().any(|usual| usual.name() == method),
            "Step {number} names {method:?}, which is no method for entailment in English."
        );
        let choices = quiz.choices();
        ensure!(
            choices.contains(&verdict.as_str()),
            "Step {number} has the verdict {verdict:?}, and {method} says one of: {}.",
            choices.join(", ")
        );
    }
    Ok(lesson)
}

fn quizzes(lesson: &Lesson) -> impl Iterator<Item = (&Quiz, usize)> {
    lesson.steps.iter().zip(1..).filter_map(|(step, number)| Some((step.quiz.as_ref()?, number)))
}

/// Warns where a lesson says of a verdict what the method does not give. What the shipped lessons
/// say of the model is meant for the shipped one alone.
pub fn check(lessons: &[Lesson], workbench: &Workbench, has_shipped_model: bool) -> Result<()> {
    for lesson in lessons {
        for (quiz, number) in quizzes(lesson) {
            let method = Method::named(&quiz.method)
                .filter(|method| has_shipped_model || !method.needs(Resource::Model));
            let pair = Pair::new(&quiz.premise, &quiz.hypothesis)?;
            for verdict in workbench.judge(&pair, method.as_slice()) {
                let given = Quiz::word_for(&verdict?).to_owned();
                let claimed = &quiz.verdict;
                let warning = format!(
                    "warning: Step {number} has {claimed}, and {} gives {given}.",
                    quiz.method
                );
                warnings::print(
                    &format!("The lesson {}", lesson.name),
                    (given != *claimed).then_some(warning),
                );
            }
        }
    }
    Ok(())
}
