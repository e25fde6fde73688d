//! A pair in the form that a model was trained on.

use sequitur_language::{Analyser, Question};
use sequitur_types::{Error, Evidence, EvidenceKind, Pair, Resource, Result, Side, message};
use serde::{Deserialize, Serialize};

/// How a pair is put to a model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputForm {
    /// The premise, then the hypothesis.
    #[default]
    Pair,
    /// The premise, then the hypothesis as a yes/no question (Souza 2020, section 4.8).
    Question,
    /// The hypothesis alone.
    Sentence,
}

/// [`Analyser::question`], behind a pointer so that a wasm module which loads no analyser links none.
pub(crate) type Asker<'a> = dyn Fn(&str) -> Result<Question> + Send + Sync + 'a;

/// What a model reads.
pub struct Prompt {
    /// Its two texts.
    pub pair: Pair,
    question: Option<Question>,
    omits_premise: bool,
}

impl Prompt {
    /// The pair in this form. Questions take an analyser.
    pub fn new(pair: &Pair, form: InputForm, analyser: Option<&Analyser>) -> Result<Self> {
        match analyser {
            Some(analyser) => Self::asking(pair, form, Some(&|text| analyser.question(text))),
            None => Self::asking(pair, form, None),
        }
    }

    pub(crate) fn asking(pair: &Pair, form: InputForm, asker: Option<&Asker<'_>>) -> Result<Self> {
        let [premise, hypothesis] = Side::BOTH.map(|side| pair.text(side));
        let (read, question) = match (form, asker) {
            (InputForm::Sentence, _) => (Pair::single(hypothesis, usize::MAX)?, None),
            _ if pair.is_single() => return Err(Error::EmptyText(Side::Premise)),
            (InputForm::Pair, _) => (pair.clone(), None),
            (InputForm::Question, Some(ask)) => {
                let question = ask(hypothesis)?;
                (Pair::with_limit(premise, &question.text, usize::MAX)?, Some(question))
            }
            (InputForm::Question, None) => {
                return Err(Error::missing("roberta", Resource::Analyser));
            }
        };
        Ok(Self { omits_premise: read.is_single() && !pair.is_single(), pair: read, question })
    }

    /// Moves evidence from the question to the user's own hypothesis, and says what was asked.
    pub(crate) fn restore(&self, mut evidence: Vec<Evidence>) -> Vec<Evidence> {
        if self.omits_premise {
            let note = message!(
                "read-hypothesis-only",
                "This model was trained on single texts, and read only the hypothesis."
            );
            evidence.push(Evidence::new(EvidenceKind::Reading, note, []));
        }
        let Some(question) = &self.question else { return evidence };
        for item in &mut evidence {
            let (asked, given): (Vec<_>, _) =
                item.spans.iter().partition(|span| span.side == Side::Hypothesis);
            item.spans = given;
            item.spans.extend(asked.into_iter().flat_map(|span| question.sources(span)));
            item.spans.sort();
        }
        evidence.push(Evidence::new(
            EvidenceKind::Reading,
            message!("question-asked", "It was asked: {question}", question = question.text),
            [],
        ));
        evidence
    }
}
