//! "Every guest except Bo sang" says three things: that every other guest sang, that Bo did not,
//! and so that not every guest did.

use std::ops::Range;

use sequitur_language::{Node, Parse, Parser};

use super::edit::{Edit, copied, edited, supplied};
use super::expansion::{after, is_one_of};
use crate::quantifier::Quantifier;
use crate::term::{Form, Term};
use crate::vocabulary;
use crate::word::Word;

const MARKS: &[&str] = &[
    "except for",
    "except",
    "apart from",
    "other than",
    "excluding",
    "with the exception of",
    "but",
];
const UNIVERSAL: &str = "every all each everyone everybody everything";
const NEGATIVE: &str = "no nobody nothing";

/// The tokens of a sentence with an exception.
struct Exception {
    /// "Every guest".
    rule: Range<usize>,
    /// "Except Bo", with its commas.
    phrase: Range<usize>,
    /// "Bo".
    exempt: Range<usize>,
}

/// `read` gives the term of a plain sentence.
pub fn exception(
    root: Node<'_>,
    parser: &Parser,
    read: impl Fn(&Parse) -> Option<Term>,
) -> Option<Term> {
    let parse = root.parse;
    let sentence = root.extent();
    let Exception { rule, phrase, exempt } = find(parse, &sentence)?;
    let quantifier = parse.node(rule.start);
    let variant = |replacement: Option<Edit>| {
        let cut = |tokens| Edit { tokens, words: Vec::new() };
        let edits = [cut(0..sentence.start)]
            .into_iter()
            .chain(replacement)
            .chain([cut(phrase.clone()), cut(sentence.end..parse.tokens.len())]);
        read(&edited(parse, edits.collect(), parser)?)
    };
    let general = variant(None)?;
    // "Open every day" becomes "open on Monday".
    let is_day =
        is_one_of(parse.node(rule.end - 1), "day") && parse.node(rule.end - 1).is(&["npadvmod"]);
    let words =
        [supplied(if is_day { "on" } else { "" }, quantifier), copied(parse, exempt.clone())]
            .concat();
    let particular = variant(Some(Edit { tokens: rule.clone(), words }))?;
    let exempt = Term::leaf(
        Form::Phrase,
        Word::spanning(&Vec::from_iter(exempt.map(|index| parse.node(index)))),
    );
    let others =
        restricted(&general, quantifier, &exempt.negated()).filter(|others| *others != general)?;
    let particular =
        if is_one_of(quantifier, NEGATIVE) { particular } else { particular.negated() };
    Some(Term::joining(Form::And, vec![others, general.negated(), particular]))
}

fn find(parse: &Parse, sentence: &Range<usize>) -> Option<Exception> {
    let node = |index| parse.node(index);
    let is_quantifier =
        |index: &usize| is_one_of(node(*index), UNIVERSAL) || is_one_of(node(*index), NEGATIVE);
    let [start] = Vec::from_iter(sentence.clone().filter(is_quantifier))[..] else { return None };
    let (mark, first) =
        (start + 1..sentence.end).find_map(|mark| Some((mark, after(parse, mark, MARKS)?)))?;
    let is_nominal = |index: &usize| {
        node(*index).tag.starts_with(['N', 'J', 'D', 'P', 'C']) && node(*index).tag != "CC"
    };
    let is_of = |index: &usize| is_one_of(node(*index), "of");
    let rule =
        start..start + 1 + (start + 1..mark).take_while(|it| is_nominal(it) || is_of(it)).count();
    let exempt = first..first + (first..sentence.end).take_while(is_nominal).count();
    let comma =
        |index: usize| usize::from(parse.tokens.get(index).is_some_and(|it| it.text == ","));
    let phrase = mark - comma(mark - 1)..exempt.end + comma(exempt.end);

    let is_last = (exempt.end..sentence.end).all(|index| node(index).is(&["punct"]));
    let is_beside_subject = phrase.start == rule.end && start == sentence.start && !is_last;
    let rest = Vec::from_iter(
        sentence.clone().filter(|it| !rule.contains(it) && !phrase.contains(it)).map(node),
    );
    // Under another operator, or with a second clause, it is not sure what the exception is to.
    let is_simple = rest.iter().filter(|it| it.is_verb() && !it.is(&["aux", "auxpass"])).count()
        == 1
        && !rest.iter().any(|&it| {
            it.is(&["neg", "cc"])
                || vocabulary::is_negative(it.key())
                || is_one_of(it, "may might should must")
        });
    let is_clear = !is_one_of(node(mark), "but") || phrase.start == rule.end;
    (!exempt.is_empty() && is_simple && is_clear && (is_last || is_beside_subject))
        .then_some(Exception { rule, phrase, exempt })
}

/// A term in which what the `quantifier` ranges over has one more `property`.
fn restricted(term: &Term, quantifier: Node<'_>, property: &Term) -> Option<Term> {
    let is_there = term.word().span.is_some_and(|span| span.start == quantifier.span.start);
    match (term.form(), term.parts()) {
        (Form::Sentence(Quantifier::Every) | Form::Nominal(Quantifier::Every), _) if is_there => {
            Some(term.adding([property.clone()]))
        }
        (Form::Not, [inner]) if is_there => {
            Some(term.replacing(0, with_indefinite(inner, property)?))
        }
        (_, parts) => (parts.iter().enumerate()).find_map(|(index, part)| {
            Some(term.replacing(index, restricted(part, quantifier, property)?))
        }),
    }
}

/// "No" is read as a denial with "a" inside it, which has no place in the text.
fn with_indefinite(term: &Term, property: &Term) -> Option<Term> {
    match term.quantifier() {
        Some(Quantifier::Some) if term.word().span.is_none() && term.word().is(&["a"]) => {
            Some(term.adding([property.clone()]))
        }
        _ => (term.parts().iter().enumerate()).find_map(|(index, part)| {
            Some(term.replacing(index, with_indefinite(part, property)?))
        }),
    }
}
