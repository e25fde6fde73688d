//! Reading passages until one decides.

mod doubts;
mod evidence;
mod silence;

use std::collections::{BTreeMap, BTreeSet};

use sequitur_types::{Label, Message, Pair, Result, Verdict, message};

use super::finding::{Detail, Finding, probability};
use super::index::Index;
use super::matching::Matches;
use super::parts::{REACH, is_too_long, parts};
use super::passages::{Origin, Passage, RELATED, SURE};
use super::query::Query;
use super::sums::{Sum, has_loose_figure, premise};
use super::vocabulary::Vocabulary;

/// A passage may contradict if it has this much of what the closest one has.
const NEARLY_AS_CLOSE: f32 = 0.8;
/// A statement with this share of a claim may contradict it, or be in conflict with its evidence.
const RIVALLING: f32 = 0.6;
/// Of a sum over more statements, not every one is quoted.
const MOST_SUMMED: usize = 12;
/// Tokens that are kept free, since a text may take a few more than its parts, or become a question.
const SLACK: usize = 4;

/// Why a text of too many [`parts`] gets no verdict.
pub const TOO_LONG: Message = message!(
    "too-long-to-judge",
    "The text is too long to judge as one. Judge it a few paragraphs at a time."
);

struct Search<'a, R> {
    matches: Matches<'a>,
    query: Query<'a>,
    sums: Vec<Sum>,
    read: R,
    /// The model's verdicts on the claim so far, by the entries that it read.
    verdicts: BTreeMap<Vec<usize>, Verdict>,
    /// Each statement that says what the claim does, with the line that disowns it.
    disowned: BTreeMap<usize, usize>,
}

impl Index {
    /// What the sources say of a `query`. `read` gives the model's verdict on a pair that fits it. A
    /// long claim is judged in parts.
    pub async fn search(
        &self,
        query: Query<'_>,
        vocabulary: &dyn Vocabulary,
        detail: Detail,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Finding> {
        let window = vocabulary.window();
        let all: usize = self.entries.iter().map(|entry| entry.tokens).sum();
        let fits = vocabulary.count_tokens(&query.hypothesis()) + all.min(window / 2) <= window;
        if fits && !is_too_long(vocabulary.count_tokens(query.claim), all) {
            return self.search_whole(query, false, vocabulary, detail, &mut read).await;
        }
        let mut finding = None::<Finding>;
        for part in parts(query.claim, window.min(REACH) / 3, vocabulary).unwrap_or_default() {
            let mut query = Query { claim: &part.text, ..query };
            if vocabulary.count_tokens(&query.hypothesis()) > window / 2 {
                query.question = "";
            }
            let own = self.search_whole(query, true, vocabulary, detail, &mut read).await?;
            let own = Finding { part: Some(part.range), ..own };
            finding = finding.into_iter().chain([own]).reduce(Finding::and);
            if finding.as_ref().is_some_and(|it| it.label == Label::Contradiction) {
                break;
            }
        }
        Ok(finding.unwrap_or_else(|| Finding::abstained(TOO_LONG)))
    }

    async fn search_whole(
        &self,
        query: Query<'_>,
        is_part: bool,
        vocabulary: &dyn Vocabulary,
        detail: Detail,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Finding> {
        let mut search = Search::new(Matches::new(self, &query, vocabulary), &query, read);
        let window = vocabulary.window();
        let room = window.saturating_sub(vocabulary.count_tokens(&query.hypothesis()) + SLACK);
        let mut room = room.max(window / 2);
        if query.is_of_answer {
            search.sums = search.matches.sums(&query);
            let tokens = search.sums.iter().map(|sum| vocabulary.count_tokens(&sum.labelled) + 1);
            match tokens.sum::<usize>() {
                tokens if tokens <= room / 2 => room -= tokens,
                _ => search.sums.clear(),
            }
        }
        let mut passages = search.matches.passages(room, is_part);
        if query.is_talk {
            passages.retain(|it| it.origin == Origin::Chosen && it.closeness >= RELATED);
        }
        let (label, passage, verdict) = match query.is_of_silence {
            true => search.look_for_mention(passages).await?,
            false => search.decide(passages).await?,
        };
        // Talk is only quoted against.
        let detail =
            if query.is_talk && label == Label::Entailment { Detail::Label } else { detail };
        let mut evidence = passage.clone();
        let mut conflict = None;
        if let Some((&statement, &frame)) =
            search.disowned.first_key_value().filter(|_| label == Label::Neutral)
        {
            evidence = vec![statement, frame];
        } else if label == Label::Neutral {
            evidence = search.matches.ranked(search.matches.entries());
            evidence.truncate(1);
            evidence.retain(|&entry| search.matches.closeness(&[entry]) >= RELATED);
        } else if detail == Detail::Evidence && !passage.is_empty() {
            evidence = search.fewest(&passage, &label).await?;
        }
        if label == Label::Entailment && detail == Detail::Evidence && !evidence.is_empty() {
            conflict = search.conflict(&evidence).await?;
        }
        let mut sums = search.sums;
        sums.retain(|sum| label == Label::Entailment && sum.bears_on(&evidence));
        evidence.extend(sums.iter().flat_map(|sum| sum.entries.iter().take(MOST_SUMMED)));
        evidence.sort_unstable();
        evidence.dedup();
        let seen = BTreeSet::from_iter(search.verdicts.into_keys().flatten());
        Ok(Finding { label, verdict, evidence, conflict, sums, seen, part: None })
    }

    /// An entry that contradicts a `claim` for which the `evidence` is known.
    pub async fn conflict(
        &self,
        claim: &str,
        evidence: &[usize],
        vocabulary: &dyn Vocabulary,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Option<usize>> {
        let query = Query::new(claim);
        Search::new(Matches::new(self, &query, vocabulary), &query, read).conflict(evidence).await
    }
}

impl<'a, R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'a, R> {
    fn new(matches: Matches<'a>, query: &Query<'a>, read: R) -> Self {
        Self {
            matches,
            query: *query,
            sums: Vec::new(),
            read,
            verdicts: BTreeMap::new(),
            disowned: BTreeMap::new(),
        }
    }

    async fn ask(&mut self, premise: &str, hypothesis: &str) -> Result<Verdict> {
        match Pair::with_limit(premise, hypothesis, usize::MAX) {
            Ok(pair) => (self.read)(&pair).await,
            Err(error) => Ok(Verdict::abstained(error.message())),
        }
    }

    async fn verdict(&mut self, entries: &[usize]) -> Result<Verdict> {
        if !self.verdicts.contains_key(entries) {
            let premise = premise(self.matches.index, entries, &self.sums);
            let mut verdict = self.ask(&premise, &self.query.hypothesis()).await?;
            if self.query.is_of_silence {
                silence::weigh(&mut verdict);
            }
            self.verdicts.insert(entries.to_vec(), verdict);
        }
        Ok(self.verdicts[entries].clone())
    }

    async fn carries(&mut self, entries: &[usize], label: &Label) -> Result<bool> {
        Ok(probability(&self.verdict(entries).await?, label) > 0.5)
    }

    /// The first passage that supports; else the close one that most contradicts; else the one that
    /// comes nearest to support.
    async fn decide(&mut self, passages: Vec<Passage>) -> Result<(Label, Vec<usize>, Verdict)> {
        let least =
            passages.first().map_or(0.0, |first| NEARLY_AS_CLOSE * first.closeness).max(RELATED);
        let contradicts = |verdict: &Verdict| probability(verdict, &Label::Contradiction) > 0.5;
        let refutes = |passage: &Passage, verdict: &Verdict| {
            passage.origin != Origin::Stretch && passage.closeness >= least && contradicts(verdict)
        };
        let mut read = Vec::<(Passage, Verdict)>::new();
        for mut passage in passages {
            // What one source denies, no piecing together of several makes true.
            if passage.origin == Origin::Joint
                && read.iter().any(|(it, verdict)| refutes(it, verdict))
            {
                break;
            }
            let verdict = self.verdict_on_own_words(&mut passage.entries).await?;
            let verdict = self.second_look(&passage.entries, verdict).await?;
            let verdict = self.without_question(&passage.entries, verdict).await?;
            let support = probability(&verdict, &Label::Entailment);
            if support <= 0.5 {
                read.push((passage, verdict));
            } else if support > self.threshold(&passage) {
                return Ok((Label::Entailment, passage.entries, verdict));
            }
        }
        if !read.iter().any(|(passage, verdict)| refutes(passage, verdict))
            && let Some((statement, verdict)) = self.refutation().await?
        {
            return Ok((Label::Contradiction, vec![statement], verdict));
        }
        let most = |label: Label, may_decide: &dyn Fn(&Passage, &Verdict) -> bool| {
            let able = read.iter().rev().filter(|(passage, verdict)| may_decide(passage, verdict));
            able.max_by(|a, b| probability(&a.1, &label).total_cmp(&probability(&b.1, &label)))
        };
        let contradicting = most(Label::Contradiction, &refutes);
        let undecided = most(Label::Entailment, &|_, verdict| !contradicts(verdict));
        Ok(match (contradicting, undecided.or(read.first())) {
            (Some((passage, verdict)), _) => {
                (Label::Contradiction, passage.entries.clone(), verdict.clone())
            }
            (_, Some((passage, verdict))) => {
                (Label::Neutral, passage.entries.clone(), verdict.clone())
            }
            _ => (Label::Neutral, Vec::new(), Verdict::abstained("The premise has no words.")),
        })
    }

    /// The probability over which a `passage` supports the claim. A model guesses at sums, and guesses yes too often.
    fn threshold(&self, passage: &Passage) -> f64 {
        let known = || {
            premise(self.matches.index, &passage.entries, &self.sums) + " " + self.query.question
        };
        let is_guess = self.query.is_of_answer && has_loose_figure(self.query.claim, &known());
        if is_guess { SURE } else { passage.origin.threshold() }
    }

    /// The closest statement on the claim's subject, if the model is sure that it contradicts. Among the
    /// like rows of a table it may not have been.
    async fn refutation(&mut self) -> Result<Option<(usize, Verdict)>> {
        let close = self.close().into_iter().find(|&entry| self.has_subject(entry));
        let Some(entry) = close.filter(|_| self.disowned.is_empty()) else { return Ok(None) };
        let verdict = self.verdict(&[entry]).await?;
        Ok((probability(&verdict, &Label::Contradiction) >= SURE).then_some((entry, verdict)))
    }

    /// The statements that have most of the claim, the closest first.
    fn close(&self) -> Vec<usize> {
        let ranked = self.matches.ranked(self.matches.entries()).into_iter();
        ranked.take_while(|&entry| self.matches.closeness(&[entry]) >= RIVALLING).collect()
    }

    fn has_subject(&self, entry: usize) -> bool {
        self.matches.cover(&[entry]).first().is_some_and(|&subject| subject == 1.0)
    }

    /// The verdict on a `passage`, out of which it takes each statement that supports the claim and is disowned.
    async fn verdict_on_own_words(&mut self, passage: &mut Vec<usize>) -> Result<Verdict> {
        loop {
            passage.retain(|entry| !self.disowned.contains_key(entry));
            if self.carries(passage, &Label::Entailment).await?
                && let Some(statement) = self.enough_alone(passage, &Label::Entailment).await?
                && let Some(frame) = self.disowner(statement).await?
            {
                self.disowned.insert(statement, frame);
            } else {
                return self.verdict(passage).await;
            }
        }
    }

    async fn disowner(&mut self, statement: usize) -> Result<Option<usize>> {
        let index = self.matches.index;
        'frames: for frame in index.frames(statement) {
            let mut product = 1.0;
            for (premise, hypothesis) in frame.questions(index) {
                product *= probability(&self.ask(&premise, hypothesis).await?, &Label::Entailment);
                if product <= frame.threshold() {
                    continue 'frames;
                }
            }
            return Ok(Some(frame.entry()));
        }
        Ok(None)
    }
}
