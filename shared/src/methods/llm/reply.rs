//! From a language model's reply to its answer. In doubt there is none.

use sequitur_types::{Gold, Label};

use super::prompt::Choices;

pub fn after_reasoning(reply: &str) -> &str {
    ["</think>", "</thinking>", "[/THINK]"]
        .iter()
        .fold(reply, |reply, end| reply.rsplit_once(end).map_or(reply, |(_, rest)| rest))
}

/// The answer must open the reply, after any reasoning in tags and any heading such as "Answer:".
pub fn answer(reply: &str, choices: &Choices) -> Option<Gold> {
    let reply = after_reasoning(reply).to_lowercase();
    let is_padding = |c: char| c.is_whitespace() || "*`\"'{}[]#".contains(c);
    let mut rest = reply.trim_start_matches(is_padding);
    for heading in ["json", "answer", "label", "similarity", "score", ":"] {
        rest = rest.strip_prefix(heading).unwrap_or(rest).trim_start_matches(is_padding);
    }
    // What follows must not qualify it, as in "3 or 4", "2-3" and "entailment?".
    let is_end = |after: &str| {
        let after = after.trim_start_matches(|c| c != '\n' && is_padding(c));
        after.is_empty() || after.starts_with(['.', '\n', '(', '!'])
    };
    match choices {
        Choices::Labels(labels) => {
            let plain = |text: &str| text.to_lowercase().replace(['_', '-'], " ");
            let rest = plain(rest).replacen("not a ", "not ", 1);
            let is_said =
                |label: &&Label| rest.strip_prefix(&plain(label.name())).is_some_and(is_end);
            labels.iter().find(is_said).cloned().map(Gold::Label)
        }
        Choices::Scores(scale) => {
            let end =
                rest.find(|c: char| !c.is_ascii_digit() && !".-".contains(c)).unwrap_or(rest.len());
            let number = rest[..end].trim_end_matches('.');
            let after = &rest[number.len()..];
            let after = after.strip_prefix(&format!("/{}", scale.end())).unwrap_or(after);
            let score = number.parse().ok().filter(|score| scale.contains(score) && is_end(after));
            score.map(Gold::Score)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_found_under_its_dressing_and_never_guessed() {
        let choices = Choices::Labels(vec![Label::Paraphrase, Label::NotParaphrase]);
        let said = |reply| answer(reply, &choices).and_then(|answer| answer.label().cloned());
        for reply in
            ["paraphrase", " **Paraphrase.** Both say so.", "<think>no</think>\nAnswer: paraphrase"]
        {
            assert_eq!(said(reply), Some(Label::Paraphrase), "{reply}");
        }
        for reply in
            ["not_paraphrase", "Not a paraphrase.", "```json\n{\"label\": \"not-paraphrase\"}\n```"]
        {
            assert_eq!(said(reply), Some(Label::NotParaphrase), "{reply}");
        }
        for reply in [
            "",
            "paraphrase, not_paraphrase",
            "paraphrases differ",
            "<think>paraphrase",
            "I cannot.",
        ] {
            assert_eq!(said(reply), None, "{reply}");
        }
    }

    #[test]
    fn a_score_must_be_one_number_on_the_scale() {
        let said =
            |reply| answer(reply, &Choices::Scores(0.0..=5.0)).and_then(|answer| answer.score());
        for reply in ["3.5", "Similarity score: 3.5.", "3.5/5", "3.5\n\nThey share a topic."] {
            assert_eq!(said(reply), Some(3.5), "{reply}");
        }
        for reply in ["7", "-1", "2-3", "3 or 4", "3,5", "4/10", "4/50", "NaN", "about 3"] {
            assert_eq!(said(reply), None, "{reply}");
        }
    }
}
