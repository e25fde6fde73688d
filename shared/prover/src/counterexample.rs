//! Why not: where the hypothesis has a word changed against its arrow, or rests on a rule read
//! backwards, a case in which the premise is true and the hypothesis false.

use sequitur_types::{Evidence, EvidenceKind, Message, Polarity, message};

use super::checker::check;
use super::english;
use super::knowledge::Knowledge;
use super::quantifier::Quantifier;
use super::rules::Rule;
use super::rules::premises::converse;
use super::search::Search;
use super::site::Site;
use super::term::{Form, Role, Term};
use super::word::Word;

pub fn counterexample(hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    let of_arrows = || match &knowledge.premises[..] {
        [premise] => against_arrow(premise, hypothesis, knowledge),
        _ => None,
    };
    (knowledge.premises.len() <= 2).then(|| fallacy(hypothesis, knowledge).or_else(of_arrows))?
}

/// There is one if the converse of a premise would settle the hypothesis. "Unless" is often meant both ways.
fn fallacy(hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    knowledge.premises.iter().enumerate().find_map(|(index, rule)| {
        let all = Term::leaf(Form::Sentence(Quantifier::Every), Word::new("all"));
        let mistaken = match rule.form() {
            Form::Sentence(Quantifier::Only) => rule.with_head_of(&all),
            _ => converse(rule).filter(|_| !rule.is(&["unless"]))?,
        };
        let mut premises = knowledge.premises.clone();
        premises[index] = mistaken.clone();
        let misread = Knowledge::new(premises, knowledge.wordnet);
        [false, true].into_iter().find_map(|refutes| {
            check(&Search::new(&misread).prove(hypothesis, refutes)?, hypothesis, &misread)
        })?;
        let note = match (mistaken.parts(), mistaken.halves()) {
            ([given, claimed], _) if mistaken.form() == Form::If => in_general([claimed, given]),
            (_, (subject, predicates)) => some_case(subject, &Term::all(predicates)),
        };
        Some(Evidence::new(EvidenceKind::Counterexample, note, rule.word().span))
    })
}

/// There is one if the hypothesis gives the premise by a step that cannot be taken back.
fn against_arrow(premise: &Term, hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    let backwards = Knowledge::new(vec![hypothesis.clone()], knowledge.wordnet);
    let proof = Search::new(&backwards).prove(premise, false)?;
    let sites = check(&proof, premise, &backwards)?;
    let mut steps = proof.chains.iter().flat_map(|chain| &chain.steps).zip(sites.iter().flatten());
    steps.find_map(|(step, site)| {
        let [narrow, wide] = site.narrow_and_wide();
        let is_logical =
            [narrow, wide].iter().any(|it| matches!(it.form(), Form::And | Form::Not | Form::Or));
        let lacking = match step.rule {
            Rule::Part | Rule::Connective if is_logical => narrow,
            Rule::Word if !knowledge.may_include([wide, narrow]) => &narrow.with_parts(Vec::new()),
            Rule::Part => &narrow.parts()[*narrow.difference(wide)[0].first()?],
            _ => return None,
        };
        if site.polarity == Polarity::Down && may_be_understood(site, lacking) {
            return None;
        }
        let note = describe(site, lacking).filter(|_| !is_logical);
        let note = note.unwrap_or_else(|| in_general(site.affirmative().each_ref()));
        let spans = lacking.subterms().into_iter().filter_map(|it| it.word().span);
        // Two negations, or an "or", mislead an encoder as one negation does.
        let is_plain =
            site.polarity == Polarity::Up && !lacking.word().is_downward && wide.form() != Form::Or;
        let mut evidence = Evidence::new(EvidenceKind::Counterexample, note, spans);
        evidence.polarity = Some(site.polarity).filter(|&it| is_plain || it == Polarity::Down);
        Some(evidence)
    })
}

/// Whether a reader would carry a part over from the premise. "No one was hurt in the crash" is
/// retold as "No one was hurt", and "the red car" as "the car".
fn may_be_understood(site: &Site, part: &Term) -> bool {
    let around = site.above.iter().rev().map(|(term, _)| term);
    let group =
        [&site.before].into_iter().chain(around.take(1)).find(|term| term.quantifier().is_some());
    let is_of_noun = part.role == Role::Modifier && group.is_some();
    let is_told = site.before.form() == Form::Event
        && site.before.word().tag != "VB"
        && !site.before.word().tag.ends_with(['P', 'Z'])
        || site.before.word().auxiliaries == "did";
    let is_setting = is_told && part.mentions(&["the"]);
    is_of_noun
        && group.is_some_and(|it| it.is_definite() && it.quantifier() == Some(Quantifier::Some))
        || is_setting
}

/// Something that the wider subject is true of, and that lacks what the narrower one adds.
fn describe(site: &Site, lacking: &Term) -> Option<Message> {
    let group = match (site.above.last(), site.narrow_and_wide()[1]) {
        (Some((group, index)), wide) if wide.form() == Form::Kind => {
            group.replacing(*index, wide.clone())
        }
        (_, wide) => wide.clone(),
    };
    let (mut parts, said) = group.halves();
    match (group.form(), &said[..]) {
        _ if lacking.role == Role::Predicate || group.is_named() || said.is_empty() => return None,
        (Form::Sentence(Quantifier::Every), _) => parts.push(Term::all(said).negated().modifier()),
        // "A sleeping dog" is plainer than "a dog that is sleeping".
        (_, [event]) if event.word().tag == "VBG" && event.parts().len() == 1 => {
            parts.insert(0, Term::leaf(Form::Quality, Word::new(&event.word().text)));
        }
        _ => parts.extend(said.into_iter().map(Term::modifier)),
    }
    Some(some_case(parts, lacking))
}

/// That there may be something with some properties, and without another.
fn some_case(parts: Vec<Term>, lacking: &Term) -> Message {
    let case = Term::new(Form::Nominal(Quantifier::Some), Word::new("a"), parts);
    let is_plural = english::is_plural(&case);
    let has_clause = case.parts().iter().any(|it| matches!(it.form(), Form::Event | Form::Not));
    let lack = match lacking.form() {
        Form::Kind => {
            format!("{} no {}", if is_plural { "are" } else { "is" }, english::text(lacking))
        }
        _ => english::denied(lacking, is_plural),
    };
    let and = if has_clause { " and" } else { "" };
    let case = format!("{}{and} that {lack}", english::text(&case));
    message!("possible-case", "There may be {case}.", case)
}

fn in_general(terms: [&Term; 2]) -> Message {
    let [narrow, wide] = terms.map(english::text);
    message!("wider-may-hold", "“{wide}” may be true where “{narrow}” is false.", wide, narrow)
}
