//! What the sources are asked.

use std::ops::Range;

use super::terms::{TermKind, terms};

/// The most bytes of a question that a model reads. Of a longer one it reads the end, where people ask.
const LONGEST_QUESTION: usize = 400;
/// A reply of fewer terms is looked for by its question's too.
const FEWEST_TERMS: usize = 4;
/// A reply of this many terms makes sense by itself.
const WHOLE_THOUGHT: usize = 9;

#[derive(Clone, Copy, Default)]
pub struct Query<'a> {
    pub claim: &'a str,
    /// The [end](Self::end_of) of what the claim replies to, or nothing.
    pub question: &'a str,
    /// The only entries that count, if not all do. Each range is read as a source.
    pub scope: Option<&'a [Range<usize>]>,
    /// Whether it is a sentence of an answer. Its figures then get their [sums](super::Sum), and its support a second look.
    pub is_of_answer: bool,
    /// Whether it says that the sources have nothing on a subject. Then one passage can refute it, and none can prove it.
    pub is_of_silence: bool,
    /// Whether it seems to claim nothing. Then only the passages that are about it are read.
    pub is_talk: bool,
}

impl<'a> Query<'a> {
    pub fn new(claim: &'a str) -> Self {
        Self { claim, ..Self::default() }
    }

    /// As much of a `question` as is read, on one line.
    pub fn end_of(question: &str) -> String {
        let question = question.trim();
        let start = question.ceil_char_boundary(question.len().saturating_sub(LONGEST_QUESTION));
        let words = Vec::from_iter(question[start..].split_whitespace());
        words[usize::from(start > 0 && words.len() > 1)..].join(" ")
    }

    /// What a model reads. The question stands on the claim's side, so that nothing in it can pass for evidence.
    pub fn hypothesis(&self) -> String {
        match self.question {
            "" => self.claim.to_owned(),
            question => format!("Q: {question} A: {}", self.claim),
        }
    }

    /// Whether the claim has a question, and should hold without that: it is long, and takes no number from it.
    pub(super) fn stands_alone(&self) -> bool {
        let [own, asked] = [self.claim, self.question].map(terms);
        let mut numbers = asked.iter().filter(|it| it.kind == TermKind::Number);
        !self.question.is_empty()
            && own.len() >= WHOLE_THOUGHT
            && !numbers.any(|number| own.iter().any(|it| it.key == number.key))
    }

    /// The text by whose words passages are found.
    pub(super) fn cues(&self) -> String {
        match terms(self.claim).len() < FEWEST_TERMS {
            true => format!("{} {}", self.claim, self.question),
            false => self.claim.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_reply_that_takes_no_number_from_its_question_stands_alone() {
        let long = "A lamp that arrived 40 days ago falls outside the shop's usual period for free returns.";
        let stands = |question, claim| Query { question, ..Query::new(claim) }.stands_alone();
        assert!(stands("Can I send it back?", long));
        assert!(!stands("It came 40 days ago. Can I send it back?", long));
        assert!(!stands("Can I send it back?", "No, it is too late."));
        assert!(!stands("", long));
    }

    #[test]
    fn a_bare_reply_is_read_and_looked_for_with_its_question() {
        let question = "Is the pool heated?";
        let bare = Query { question, ..Query::new("No.") };
        assert_eq!(bare.hypothesis(), "Q: Is the pool heated? A: No.");
        assert_eq!(bare.cues(), "No. Is the pool heated?");
        let whole = Query::new("Lockers cost two euros a day.");
        assert_eq!([Query { question, ..whole }.cues(), whole.hypothesis()], [whole.claim; 2]);
    }

    #[test]
    fn of_a_long_question_the_end_is_read() {
        assert_eq!(Query::end_of(" Is it\nopen? "), "Is it open?");
        for start in ["I came by bus. ", "游泳"] {
            let end = Query::end_of(&(start.repeat(500) + "Open?"));
            assert!((380..=400).contains(&end.len()) && end.ends_with("Open?"), "{end}");
        }
    }
}
