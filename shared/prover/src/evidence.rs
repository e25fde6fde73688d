//! A step of a proof, as evidence: its rule and its source.

use sequitur_language::lexicon::Kinship;
use sequitur_types::{Message, Polarity, ProofLine, Span, message};

use super::english;
use super::knowledge::{Fact, Knowledge};
use super::rules::{REWRITES, Rule};
use super::site::Site;
use super::term::{Form, Term};

pub fn premise(index: usize, knowledge: &Knowledge) -> Message {
    match knowledge.premises.len() {
        1 => message!("whole-premise", "The premise"),
        _ => message!("nth-sentence", "Sentence {number} of the premise", number = index + 1),
    }
}

/// The name of a step's rule, its source, and the words of the pair that it touches.
type Explanation = (&'static str, Message, Vec<Span>);

const CONVERSE: Message =
    message!("converse", "The opposite comparison holds the other way round.");
const CONJUNCTION: Message =
    message!("conjunction", "A conjunction holds just when each of its parts does.");
const DISJUNCTION: Message =
    message!("disjunction", "A disjunction holds when one of its parts does.");
const SCENE: Message =
    message!("same-scene", "The two texts are taken to speak of the same things.");

pub fn explain(rule: Rule, site: &Site, knowledge: &Knowledge) -> Explanation {
    let Site { before, after, polarity, .. } = site;
    let terms @ [narrow, wide] = site.narrow_and_wide();
    let heads = spans([before, after]);
    let says = |index: usize| {
        let (premise, said) =
            (premise(index, knowledge), english::text(&knowledge.premises[index]));
        message!("says-that", "{premise} says that {said}.", premise, said)
    };
    let plain = |name, note| (name, note, Vec::new());
    match rule {
        Rule::Part => part(site),
        // Its note is written once an encoder has spoken.
        Rule::Assumption => {
            let [ours, theirs] = [before, after].map(Term::subterms);
            let is_new = |term: &&Term| {
                [&ours, &theirs].iter().any(|all| all.iter().all(|it| !it.has_head_of(term)))
            };
            (
                ProofLine::ASSUMPTION,
                Message::default(),
                spans(ours.iter().chain(&theirs).copied().filter(is_new)),
            )
        }
        Rule::Word => ("substitution", substitution(terms, *polarity, knowledge), heads),
        Rule::Quantifier => {
            let [from, to] = terms.map(english::quantifier);
            let note = message!("quantifier", "“{from}” implies “{to}”.", from, to);
            ("quantifier", note, heads)
        }
        Rule::Exclusion => {
            let terms = [narrow, &wide.negated()];
            ("exclusion", exclusion(terms, knowledge), spans(terms))
        }
        Rule::Converse => ("converse", CONVERSE, heads),
        Rule::Connective if terms.iter().any(|it| it.form() == Form::And) => {
            plain("conjunction", CONJUNCTION)
        }
        Rule::Connective => plain("disjunction", DISJUNCTION),
        Rule::SameScene => plain("same scene", SCENE),
        Rule::Law(index) => plain("syllogism", says(index)),
        Rule::Adjunction(index) => plain("conjunction", says(index)),
        Rule::Detachment(index) => plain("detachment", says(index)),
        Rule::Rewrite(index) => plain(REWRITES[index].name, REWRITES[index].reason.clone()),
    }
}

fn spans<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Vec<Span> {
    terms.into_iter().filter_map(|term| term.word().span).collect()
}

fn part(site: &Site) -> Explanation {
    let is_deletion = site.before.parts().len() > site.after.parts().len();
    let [long, short] =
        if is_deletion { [&site.before, &site.after] } else { [&site.after, &site.before] };
    let part = &long.parts()[long.difference(short)[0][0]];
    let words = english::text(part);
    let (name, note) = match is_deletion {
        _ if long.form() == Form::Or => (
            "disjunction",
            message!("further-alternative", "“{words}” is one alternative more.", words),
        ),
        true => {
            ("deletion", message!("deletion", "Leaving out “{words}” claims less here.", words))
        }
        false => {
            ("insertion", message!("insertion", "Putting in “{words}” claims less here.", words))
        }
    };
    (name, note, spans(part.subterms()))
}

fn exclusion(terms: [&Term; 2], knowledge: &Knowledge) -> Message {
    let fact =
        knowledge.fact(terms).filter(|it| it.kinship.excludes() && terms[0].form().is_lexical());
    let Some(Fact { source, .. }) = fact else {
        return message!("exclusion", "The two cannot both hold.");
    };
    let [one, other] = terms.map(|term| &term.word().lemma);
    message!(
        "exclude-each-other",
        "{source}: nothing is both “{one}” and “{other}”.",
        source,
        one,
        other
    )
}

fn substitution(terms: [&Term; 2], polarity: Polarity, knowledge: &Knowledge) -> Message {
    let Some(Fact { kinship, source }) = knowledge.fact(terms) else { return Message::default() };
    let [narrow, wide] = terms.map(|term| &term.word().lemma);
    let link = match kinship {
        Kinship::Synonym => message!("means-the-same", "means the same as"),
        Kinship::Hypernym if terms[0].form() == Form::Kind => {
            message!("is-kind-of", "is a kind of")
        }
        _ => message!("implies", "implies"),
    };
    let fact =
        message!("word-fact", "{source}: “{narrow}” {link} “{wide}”.", source, narrow, link, wide);
    match polarity {
        Polarity::Down if kinship != Kinship::Synonym => {
            fact.then(message!("downward-place", "Here the narrower word claims less."))
        }
        _ => fact,
    }
}
