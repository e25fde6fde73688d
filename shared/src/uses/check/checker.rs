//! From a claim and its sources to a verdict.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use sequitur_documents::grounding::{Detail, Finding, Index, Query, probability};
use sequitur_encoder::Model;
use sequitur_types::{Label, Pair, Result, Verdict};

use super::nature::Nature;
use super::numbering::{Cited, Numbering};
use super::{
    CheckedSentence, Citation, Claim, Difference, FaultyWords, Quote, Source, Sources, Support,
    differences, faulty_words, require_entailment,
};

/// Sources, made ready for one model to check claims against.
pub struct Checker {
    sources: Arc<Sources>,
    index: Index,
    numbering: Numbering,
    detail: Detail,
}

/// One claim's readings, as they are put to the sources.
struct Inquiry<'a> {
    claim: &'a Claim,
    readings: Vec<String>,
    nature: Nature,
    model: &'a Model,
}

impl Checker {
    /// It takes a model for entailment, and sources with some words in them.
    pub fn new(model: &Model, sources: &[Source]) -> Result<Self> {
        let sources = Sources::from(sources.to_vec());
        sources.require_words()?;
        Self::of(model, sources.into(), |texts| Index::new(texts, model))
    }

    /// One for `sources` that may have no words, where `index` gives that of their texts.
    pub(crate) fn of(
        model: &Model,
        sources: Arc<Sources>,
        index: impl FnOnce(&[&str]) -> Index,
    ) -> Result<Self> {
        require_entailment(model)?;
        Source::check_size(&sources.texts)?;
        let index = index(&sources.all_texts());
        let numbering = Numbering::new(&sources, &index);
        Ok(Self { sources, index, numbering, detail: Detail::Evidence })
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.sources
    }

    /// One that gives the same labels and scores in less time, by quoting whole passages and marking no words.
    pub fn for_labels(self) -> Self {
        Self { detail: Detail::Label, ..self }
    }

    /// Every sentence of an `answer`, on every core.
    pub fn check(&self, model: &Model, answer: &str) -> Result<Vec<CheckedSentence>> {
        self.check_reply(model, "", answer)
    }

    /// The same for an `answer` to a `question`, by which "Yes." or a bare name is a claim.
    pub fn check_reply(
        &self,
        model: &Model,
        question: &str,
        answer: &str,
    ) -> Result<Vec<CheckedSentence>> {
        let claims = Claim::all_in_reply(question, answer)?;
        claims.par_iter().map(|claim| self.judge(model, claim)).collect()
    }

    /// One sentence, by the model that it was made for.
    pub fn judge(&self, model: &Model, claim: &Claim) -> Result<CheckedSentence> {
        pollster::block_on(self.judge_by(model, claim, async |pair| model.classify_at_once(pair)))
    }

    /// The same, where `read` runs that model elsewhere, such as on WebGPU.
    pub async fn judge_by(
        &self,
        model: &Model,
        claim: &Claim,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<CheckedSentence> {
        let mut sentence = claim.unjudged();
        let Some(first) = claim.hypothesis() else { return Ok(sentence) };
        // Only in a copy of a whole source is a sentence sure to mean what it meant there.
        let (answer, number) = &claim.place;
        let copied = self.index.statement_of(answer, *number).filter(|_| claim.may_be_copy());
        if let Some(entries) = &copied {
            if self.detail == Detail::Evidence && self.sources.texts.len() > 1 {
                let conflict = self.index.conflict(first, entries, model, read).await?;
                sentence.conflict = conflict.map(|entry| self.quote(entry));
            }
            sentence.label = Some(Support::Supported);
            sentence.score = Some(1.0);
            sentence.evidence = self.quotes(entries);
            return Ok(sentence);
        }

        let nature = Nature::of(&claim.query(first), model, &mut read).await?;
        if self.index.entries.is_empty() {
            // That the sources do not say is then no claim about the world, and no more is talk.
            sentence.label = (nature == Nature::Claim).then_some(Support::Unsupported);
            sentence.score = sentence.label.map(|_| 0.0);
            return Ok(sentence);
        }
        let cited = self.numbering.cited_by(claim);
        let readings = claim.readings.iter().map(|reading| cited.without_names(reading)).collect();
        let inquiry = Inquiry { claim, readings, nature, model };
        let (finding, citation) = self.find_as_cited(&inquiry, cited, &mut read).await?;
        // To a model, talk follows from any source, so only a contradiction tells anything.
        if nature == Nature::Talk && finding.label != Label::Contradiction {
            return Ok(sentence);
        }

        // What was not read may have the mention.
        if nature == Nature::Silence
            && finding.label == Label::Entailment
            && !self.sources.unread.is_empty()
        {
            return Ok(CheckedSentence {
                label: Some(Support::Unsupported),
                score: Some(0.0),
                ..sentence
            });
        }

        sentence.label = Some(match finding.label {
            Label::Entailment if citation.is_none() => Support::Supported,
            Label::Contradiction => Support::Contradicted,
            _ => Support::Unsupported,
        });
        sentence.score = Some(if citation.is_some() { 0.0 } else { finding.support() });
        sentence.evidence = self.quotes(&finding.evidence);
        sentence.conflict = finding.conflict.map(|entry| self.quote(entry));
        sentence.sums = finding.sums.iter().map(|sum| sum.text.clone()).collect();
        sentence.citation = citation;
        if sentence.is_faulty() && self.detail == Detail::Evidence {
            self.mark(&mut sentence, &inquiry, &finding, read).await?;
        }
        Ok(sentence)
    }

    /// Adds its differences and its faulty words to a faulty `sentence`.
    async fn mark(
        &self,
        sentence: &mut CheckedSentence,
        Inquiry { claim, readings, model, .. }: &Inquiry<'_>,
        finding: &Finding,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<()> {
        if sentence.citation.is_some() {
            let cited = claim.references.iter().map(|it| sentence.words_at(it.bytes.clone()));
            sentence.faulty_words = cited.collect();
            return Ok(());
        }
        let reading = &readings[0];
        let evidence = self.index.text(&finding.evidence);
        sentence.differences = differences::between(sentence, reading, &evidence);
        // Two names differ only if the claim holds with the source's.
        if sentence.differences.iter().any(Difference::is_of_name) {
            let mended = differences::mended(reading, &sentence.differences);
            let pair = Pair::with_limit(evidence, claim.query(&mended).hypothesis(), usize::MAX)?;
            if probability(&read(&pair).await?, &Label::Entailment) <= 0.5 {
                sentence.differences.retain(|it| !it.is_of_name());
            }
        }
        sentence.faulty_words = if finding.label == Label::Contradiction
            && !sentence.differences.is_empty()
        {
            let words = |Difference { start, end, text, .. }| FaultyWords { start, end, text };
            sentence.differences.iter().cloned().map(words).collect()
        } else {
            let found = self.index.faulty_words(claim.query(reading), *model, read).await?;
            Vec::from_iter(found.map(|bytes| faulty_words::of_reading(sentence, reading, bytes)))
        };
        Ok(())
    }

    /// What the `cited` sources say. If they do not support it, what all say, and then any better citation.
    async fn find_as_cited(
        &self,
        inquiry: &Inquiry<'_>,
        cited: Cited,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<(Finding, Option<Citation>)> {
        if cited.numbers.is_empty() {
            return Ok((self.find(inquiry, None, self.detail, &mut read).await?, None));
        }
        if let Some(scope) = &cited.scope {
            let finding = self.find(inquiry, Some(scope), self.detail, &mut read).await?;
            // That one source is silent, no other can show.
            if finding.label == Label::Entailment || inquiry.nature == Nature::Silence {
                return Ok((finding, None));
            }
        }
        // Only the fewest statements show where the support is.
        let finding = self.find(inquiry, None, Detail::Evidence, &mut read).await?;
        let (supporting, sources) = self.numbering.of(&finding.evidence);
        let is_cited =
            cited.scope.is_some() && supporting.iter().all(|it| cited.numbers.contains(it));
        let is_miscited = finding.label == Label::Entailment
            && !(supporting.is_empty() || is_cited)
            && !self.has_marks(inquiry.claim, &finding);
        Ok((finding, is_miscited.then_some(Citation { cited: cited.numbers, supporting, sources })))
    }

    /// What the sources, or only those of a `scope`, say of its first reading, unless they support another.
    async fn find(
        &self,
        Inquiry { claim, readings, nature, model }: &Inquiry<'_>,
        scope: Option<&[Range<usize>]>,
        detail: Detail,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Finding> {
        let is_of_silence = *nature == Nature::Silence;
        let is_talk = *nature == Nature::Talk;
        let query = |reading| Query { scope, is_of_silence, is_talk, ..claim.query(reading) };
        let finding = self.index.search(query(&readings[0]), *model, detail, &mut read).await?;
        if finding.label == Label::Entailment || *nature != Nature::Claim {
            return Ok(finding);
        }
        let mut others = Vec::from_iter(&readings[1..]);
        // Talk has nothing for a pronoun to stand for.
        if let Some([before, alone]) = &claim.by_pronoun
            && Nature::of(&claim.query(before), model, &mut read).await? != Nature::Claim
        {
            others.push(alone);
        }
        others.extend(claim.as_label.iter().filter(|_| finding.label != Label::Contradiction));
        for reading in others {
            let other = self.index.search(query(reading), *model, detail, &mut read).await?;
            if other.label == Label::Entailment {
                return Ok(other);
            }
        }
        Ok(finding)
    }

    /// Whether the evidence itself has each of a claim's marks, which are then its source's own footnotes.
    fn has_marks(&self, claim: &Claim, finding: &Finding) -> bool {
        let quotes = self.quotes(&finding.evidence);
        let mut marks = claim.marks().peekable();
        !self.numbering.is_labelled
            && marks.peek().is_some()
            && marks.all(|mark| quotes.iter().any(|it| it.text.contains(mark)))
    }

    fn quote(&self, entry: usize) -> Quote {
        let heading = self.index.heading(entry).map(str::to_owned);
        let entry = &self.index.entries[entry];
        let source = &self.sources.texts[entry.source];
        let Range { start, end } = entry.statement.range;
        let (text, page) = source.stretch(start, end);
        Quote { source: source.name.clone(), start, end, text: text.to_owned(), page, heading }
    }

    fn quotes(&self, entries: &[usize]) -> Vec<Quote> {
        let lead_ins = entries.iter().filter_map(|&entry| self.index.lead_in(entry));
        let mut entries = Vec::from_iter(lead_ins.chain(entries.iter().copied()));
        entries.sort_by_key(|&entry| (self.index.entries[entry].source, entry));
        let mut quotes = Vec::from_iter(entries.into_iter().map(|entry| self.quote(entry)));
        quotes.dedup();
        quotes
    }
}
