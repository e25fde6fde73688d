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

/// With more words of its own, a premise is no longer the hypothesis with one change.
const MOST_DIFFERING: usize = 3;

pub fn counterexample(hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    match &knowledge.premises[..] {
        [premise] => {
            fallacy(hypothesis, knowledge).or_else(|| against_arrow(premise, hypothesis, knowledge))
        }
        [_, _] => fallacy(hypothesis, knowledge),
        _ => None,
    }
}

/// There is one if the converse of a premise would settle the hypothesis. "Unless" is often meant both ways.
fn fallacy(hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    knowledge.premises.iter().enumerate().find_map(|(index, rule)| {
        let is_only = rule.form() == Form::Sentence(Quantifier::Only);
        let mistaken = match is_only {
            true => Term::new(
                Form::Sentence(Quantifier::Every),
                Word::new("all"),
                rule.parts().to_vec(),
            ),
            false => converse(rule).filter(|_| !rule.word().is(&["unless"]))?,
        };
        let mut premises = knowledge.premises.clone();
        premises[index] = mistaken.clone();
        let misread = Knowledge::new(premises, knowledge.wordnet);
        [false, true].into_iter().find_map(|refutes| {
            check(&Search::new(&misread).prove(hypothesis, refutes)?, hypothesis, &misread)
        })?;
        let note = match mistaken.parts() {
            [given, claimed] if mistaken.form() == Form::If => in_general([claimed, given]),
            _ => {
                let (subject, predicates) = mistaken.halves();
                some_case(subject, &Term::all(predicates))
            }
        };
        Some(Evidence::new(EvidenceKind::Counterexample, note, rule.word().span))
    })
}

/// There is one if the hypothesis gives the premise by a step that cannot be taken back.
fn against_arrow(premise: &Term, hypothesis: &Term, knowledge: &Knowledge) -> Option<Evidence> {
    let is_new = |term: &&Term| {
        term.form().is_lexical() && hypothesis.subterms().iter().all(|it| !it.has_head_of(term))
    };
    if premise.subterms().into_iter().filter(is_new).count() > MOST_DIFFERING {
        return None;
    }
    // A modifier that is not known to be safe to leave out is no safer to leave out backwards.
    let [premise, hypothesis] = [premise, hypothesis].map(Term::unbound);
    let premise = &premise;
    let backwards = Knowledge::new(vec![hypothesis], knowledge.wordnet);
    let proof = Search::new(&backwards).prove(premise, false)?;
    let sites = check(&proof, premise, &backwards)?;
    let steps = proof.chains.iter().flat_map(|chain| &chain.steps).zip(sites.iter().flatten());
    steps.into_iter().find_map(|(step, site)| {
        let [narrow, wide] = site.narrow_and_wide();
        let lacking = match step.rule {
            Rule::Word if !knowledge.may_include([wide, narrow]) => narrow,
            Rule::Part
                if narrow.parts().len() > wide.parts().len() && narrow.form() != Form::Not =>
            {
                &narrow.parts()[*narrow.difference(wide)[0].first()?]
            }
            _ => return None,
        };
        if site.polarity == Polarity::Down && may_be_understood(site, lacking) {
            return None;
        }
        let note = describe(site, lacking);
        let spans = lacking.subterms().into_iter().take(if step.rule == Rule::Word {
            1
        } else {
            usize::MAX
        });
        let mut evidence = Evidence::new(
            EvidenceKind::Counterexample,
            note,
            spans.filter_map(|it| it.word().span),
        );
        evidence.polarity = Some(site.polarity);
        Some(evidence)
    })
}

/// Whether a reader would carry a part over from the premise. "No one was hurt in the crash" is
/// retold as "No one was hurt", and "the red car" as "the car".
fn may_be_understood(site: &Site, part: &Term) -> bool {
    let around = site.above.iter().rev().map(|(term, _)| term);
    let group =
        [&site.before].into_iter().chain(around.take(1)).find(|term| term.quantifier().is_some());
    let is_definite = |group: &Term| {
        let is_owned = group.parts().iter().any(|it| it.word().text == "'s");
        group.is_named() || is_owned || group.word().is(&["that", "the", "these", "this", "those"])
    };
    let is_of_noun = part.role == Role::Modifier && group.is_some();
    let is_setting = matches!(part.form(), Form::Link | Form::Period(..) | Form::Phrase)
        || part.role == Role::Object;
    let is_of_class = is_of_noun
        && site
            .before
            .parts()
            .iter()
            .any(|it| it.form() == Form::Kind && it.word().text != "person")
        && matches!(site.before.form(), Form::Sentence(_));
    is_of_noun && group.is_some_and(is_definite) || is_setting && !is_of_class
}

/// Something that the wider phrase is true of, and that lacks what the narrower one adds.
fn describe(site: &Site, lacking: &Term) -> Message {
    let is_of_noun = site.before.quantifier().is_some() || site.before.form() == Form::Kind;
    let (group, wide) = match (site.above.last(), site.narrow_and_wide()[1]) {
        (_, wide) if wide.quantifier().is_some() => (wide, wide.clone()),
        (Some((group, index)), wide) if is_of_noun && group.quantifier().is_some() => {
            (group, group.replacing(*index, wide.clone()))
        }
        _ => return in_general(site.affirmative().each_ref()),
    };
    let (mut parts, mut said) = wide.halves();
    match group.quantifier() {
        _ if lacking.role == Role::Predicate
            || group.is_named()
            || !matches!(group.form(), Form::Sentence(_)) =>
        {
            return in_general(site.affirmative().each_ref());
        }
        Some(Quantifier::Every) if site.polarity == Polarity::Down && !said.is_empty() => {
            said = vec![Term::all(said).negated()]
        }
        Some(quantifier) if quantifier.is_existential() => {}
        _ => said.clear(),
    }
    // "A sleeping dog" is plainer than "a dog that is sleeping".
    match &said[..] {
        [event] if event.word().tag == "VBG" && event.parts().len() == 1 => {
            parts.insert(0, Term::leaf(Form::Quality, Word::new(&event.word().text)));
        }
        _ => parts.extend(said.into_iter().map(Term::modifier)),
    }
    some_case(parts, lacking)
}

/// That there may be something with some properties, and without another.
fn some_case(parts: Vec<Term>, lacking: &Term) -> Message {
    let case = Term::new(Form::Nominal(Quantifier::Some), Word::new("a"), parts);
    let is_plural = english::is_plural(&case);
    let has_clause = case.parts().iter().any(|it| matches!(it.form(), Form::Event | Form::Not));
    let lack = match (lacking.form(), is_plural) {
        (Form::Kind, _) => {
            format!("{} no {}", if is_plural { "are" } else { "is" }, english::text(lacking))
        }
        _ => english::denied(lacking, is_plural),
    };
    let case =
        format!("{}{} that {lack}", english::text(&case), if has_clause { " and" } else { "" });
    message!("possible-case", "There may be {case}.", case)
}

fn in_general(terms: [&Term; 2]) -> Message {
    let [narrow, wide] = terms.map(english::text);
    message!("wider-may-hold", "“{wide}” may be true where “{narrow}” is false.", wide, narrow)
}
