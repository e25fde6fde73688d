//! A proof, line by line, with the polarity of each word.

use leptos::prelude::*;
use sequitur::{Evidence, Message, Polarity, ProofLine, ProofWord};

use crate::page::browser::locale::{named, t, worded};

#[component]
pub fn Proof(steps: Vec<Evidence>) -> impl IntoView {
    let lines: Vec<(ProofLine, Message)> =
        steps.into_iter().filter_map(|step| Some((step.line.clone()?, step.message()))).collect();
    let step = |(index, (line, note)): (usize, &(ProofLine, Message))| {
        let before = index.checked_sub(1).filter(|_| line.rule != "premise");
        let is_new = |word: &ProofWord| {
            before.is_some_and(|before| {
                lines[before].0.words.iter().all(|old| !old.text.eq_ignore_ascii_case(&word.text))
            })
        };
        let words = with_opening_translated(&line.words);
        let words = words.iter().map(|word| marked(word, is_new(word))).collect_view();
        view! {
            <li class:assumed=line.is_assumed()>
                <p class="sentence">{words}</p>
                <p class="hint"><span class="rule">{named("rule", &line.rule)}</span> " " {worded(note)}</p>
            </li>
        }
    };
    let has_arrows =
        lines.iter().flat_map(|(line, _)| &line.words).any(|word| word.polarity.is_some());
    (!lines.is_empty()).then(|| {
        view! {
            <li>
                <ol class="proof">{lines.iter().enumerate().map(step).collect_view()}</ol>
                {has_arrows.then(|| view! { <p class="hint">{t("arrows")}</p> })}
            </li>
        }
    })
}

/// A line is in the words of the pair, but for the prover's own way of denying them.
fn with_opening_translated(words: &[ProofWord]) -> Vec<ProofWord> {
    const DENIAL: [&str; 4] = ["it", "is", "false", "that"];
    match words.split_at_checked(DENIAL.len()) {
        Some((opening, rest))
            if opening.iter().zip(DENIAL).all(|(a, b)| a.text.eq_ignore_ascii_case(b)) =>
        {
            [&[ProofWord { text: t("it-is-false").to_owned(), polarity: None }], rest].concat()
        }
        _ => words.to_vec(),
    }
}

fn marked(word: &ProofWord, is_new: bool) -> AnyView {
    let arrow = word.polarity.map(|polarity| {
        let (class, meaning) = match polarity {
            Polarity::Up => ("up", t("upward")),
            Polarity::Down => ("down", t("downward")),
            Polarity::Flat => ("flat", t("flat")),
        };
        view! { <sup class=class role="img" aria-label=meaning>{polarity.arrow()}</sup> }
    });
    view! { <span class:new=is_new>{word.text.clone()}</span> {arrow} " " }.into_any()
}
