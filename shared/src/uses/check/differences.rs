//! The numbers, dates and names in which a sentence differs from its evidence.

use std::collections::HashSet;
use std::ops::Range;

use sequitur_documents::grounding::{Term, TermKind, terms};

use super::{CheckedSentence, Difference, FaultyWords, Quote};

/// How many terms on each side say where a figure stands.
const NEIGHBOURS: usize = 3;

/// A number, a date or a name that only one side has.
struct Figure {
    kind: TermKind,
    bytes: Range<usize>,
    neighbours: HashSet<String>,
    /// That of a currency or a percentage, if one touches it.
    sign: Option<char>,
    /// A capital there says nothing.
    opens_sentence: bool,
}

/// `claim` and `evidence` are the two sides as the model read them, which leaves out citation marks.
pub fn between(sentence: &CheckedSentence, claim: &str, evidence: &str) -> Vec<Difference> {
    let [claimed, given] =
        [claim, evidence].map(|text| HashSet::from_iter(terms(text).into_iter().map(|it| it.key)));
    let mut others = Vec::from_iter(sentence.evidence.iter().flat_map(|quote| {
        figures(&quote.text, &given, &claimed).into_iter().map(move |figure| (figure, quote))
    }));
    let mut differences = Vec::new();
    for own in figures(&sentence.text, &claimed, &given) {
        let shared = |at: usize| others[at].0.neighbours.intersection(&own.neighbours).count();
        let alike = Vec::from_iter((0..others.len()).filter(|&at| others[at].0.kind == own.kind));
        let is_counterpart = |&at: &usize| {
            let is_only = alike.len() == 1 && own.kind != TermKind::Name;
            let is_name =
                own.kind != TermKind::Name || own.opens_sentence == others[at].0.opens_sentence;
            (shared(at) > 0 || is_only) && (is_name || shared(at) > 1)
        };
        let Some(at) = alike
            .iter()
            .copied()
            .rev()
            .filter(is_counterpart)
            .max_by_key(|&at| (others[at].0.sign == own.sign, shared(at)))
        else {
            continue;
        };
        let (other, quote) = others.remove(at);
        let FaultyWords { start, end, text } =
            FaultyWords::at(&quote.text, quote.start, other.bytes);
        let against = Quote { start, end, text, ..quote.clone() };
        let FaultyWords { start, end, text } = sentence.words_at(own.bytes);
        differences.push(Difference { start, end, text, against });
    }
    differences
}

impl Difference {
    /// Whether a capital is all that marks its words, as it does any that opens a sentence and any noun in German.
    pub(super) fn is_of_name(&self) -> bool {
        terms(&self.text).first().is_some_and(|term| term.kind == TermKind::Name)
    }
}

/// A `claim` with the source's words in the place of each of its `differences`.
pub fn mended(claim: &str, differences: &[Difference]) -> String {
    differences
        .iter()
        .fold(claim.to_owned(), |claim, it| claim.replacen(&it.text, &it.against.text, 1))
}

/// Those of `text` whose keys are among its `own` and not among the `other` side's.
fn figures(text: &str, own: &HashSet<String>, other: &HashSet<String>) -> Vec<Figure> {
    let terms = Vec::from_iter(terms(text).into_iter().filter(|term| own.contains(&term.key)));
    let is_figure = |term: &Term<'_>| term.kind != TermKind::Word && !other.contains(&term.key);
    let is_one = |a: &Term<'_>, b: &Term<'_>| {
        is_figure(a) && is_figure(b) && a.kind == b.kind && b.bytes.start == a.bytes.end + 1
    };
    let mut figures = Vec::new();
    let mut start = 0_usize;
    for run in terms.chunk_by(is_one) {
        let around = terms
            .iter()
            .take(start + run.len() + NEIGHBOURS)
            .skip(start.saturating_sub(NEIGHBOURS));
        figures.extend(is_figure(&run[0]).then(|| {
            Figure {
                kind: run[0].kind,
                bytes: run[0].bytes.start..run[run.len() - 1].bytes.end,
                neighbours: around.map(|term| term.key.clone()).collect(),
                sign: (text[..run[0].bytes.start].chars().next_back().into_iter())
                    .chain(text[run[run.len() - 1].bytes.end..].chars().next())
                    .find(|sign| "$€£¥%".contains(*sign)),
                opens_sentence: !text[..run[0].bytes.start].contains(char::is_alphanumeric),
            }
        }));
        start += run.len();
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::super::Claim;
    use super::*;

    fn marked(answer: &str, source: &str) -> Vec<String> {
        let claim = Claim::all_in(answer).unwrap().remove(0);
        let quote = Quote {
            source: String::new(),
            start: 0,
            end: 0,
            text: source.to_owned(),
            page: None,
            heading: None,
        };
        let sentence = CheckedSentence { evidence: vec![quote], ..claim.unjudged() };
        let cut = |text: &str, start, end| String::from_iter(text.chars().take(end).skip(start));
        let both = |Difference { start, end, against, .. }| {
            format!("{}/{}", cut(answer, start, end), cut(source, against.start, against.end))
        };
        between(&sentence, claim.hypothesis().unwrap(), source).into_iter().map(both).collect()
    }

    #[test]
    fn each_figure_is_marked_against_the_one_in_its_place() {
        let source = "🙂 On 3 May, Zoë Lind hired 1,200 fitters and 14 clerks in Leeds.";
        assert_eq!(marked("Zoë Lind hired 1200 fitters and 41 clerks [2].", source), ["41/14"]);
        assert_eq!(
            marked("On 3 June, Ann Roe hired fitters in Leeds.", source),
            ["June/May", "Ann Roe/Zoë Lind"]
        );
        assert_eq!(marked("Reportedly, Zoë Lind fired fourteen clerks.", source), [""; 0]);
        assert_eq!(marked("The Pro plan allows 50 users.", "| Pro | $79 | 20 |"), ["50/20"]);
    }
}
