//! Triples of subject, relation and object, in the manner of open information extraction.

use std::fmt;

use sequitur_types::Span;

use super::clause::{Clause, Role};
use super::{Unreadable, check_length};
use crate::{Node, Parse};

/// "(militant, abduct, 2 turk)", or a pair such as "(oil price, drop)".
pub struct Triple<'a> {
    /// The agent, or the theme of a passive that names none.
    pub subject: Node<'a>,
    pub verb: Node<'a>,
    /// The verb's lemma and particle.
    pub predicate: String,
    /// The predicate, between any "not" or passive "be" and any preposition.
    pub relation: String,
    pub object: Option<Node<'a>>,
    pub is_negated: bool,
}

/// Every clause gives a triple for each of its objects, and a pair if it has no direct one.
pub fn triples(parse: &Parse) -> Result<Vec<Triple<'_>>, Unreadable> {
    check_length(parse)?;
    let verbs = parse
        .nodes()
        .filter(|node| node.is_verb() && !node.is(&["aux", "auxpass", "amod", "prep"]));
    let triples: Vec<_> = verbs.flat_map(|verb| of_clause(&Clause::new(verb))).collect();
    if triples.is_empty() { Err(Unreadable::NoClause) } else { Ok(triples) }
}

fn of_clause<'a>(clause: &Clause<'a>) -> Vec<Triple<'a>> {
    let [(role @ (Role::Agent | Role::Theme), subject), rest @ ..] = &clause.arguments[..] else {
        return Vec::new();
    };
    let verb = clause.verb;
    let predicate = clause.predicate();
    let is_negated = clause.negation().is_some();
    let negation = if is_negated { "not " } else { "" };
    let voice = if *role == Role::Theme { "be " } else { "" };
    let bare = format!("{negation}{voice}{predicate}");

    let mut objects = Vec::new();
    for (role, head) in rest {
        let (relation, is_adjunct) = match role {
            Role::Theme | Role::Recipient | Role::Attribute => (bare.clone(), false),
            Role::Oblique(preposition) => (format!("{bare} {preposition}"), true),
            _ => continue,
        };
        objects.extend(
            head.conjuncts().into_iter().map(|object| (relation.clone(), Some(object), is_adjunct)),
        );
    }
    let needs_more = predicate == "be" || rest.iter().any(|(role, _)| *role == Role::Content);
    if !needs_more && objects.iter().all(|&(.., is_adjunct)| is_adjunct) {
        objects.push((bare, None, false));
    }
    let mut triples = Vec::new();
    for subject in subject.conjuncts() {
        triples.extend(objects.iter().cloned().map(|(relation, object, _)| Triple {
            subject,
            verb,
            predicate: predicate.clone(),
            relation,
            object,
            is_negated,
        }));
    }
    triples
}

impl<'a> Triple<'a> {
    /// Whether the sentence asserts it at its top level.
    pub fn is_main(&self) -> bool {
        let mut verb = self.verb;
        while verb.is(&["conj"]) && !verb.is_root() {
            verb = verb.parent();
        }
        verb.is_root()
    }

    /// The lemmas of its subject and its object, and its relation as one word.
    pub fn words(&self) -> Vec<String> {
        let arguments = [self.subject].into_iter().chain(self.object).flat_map(phrase);
        arguments.map(Node::key).chain([&*self.relation]).map(str::to_owned).collect()
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let object = self.object.into_iter().flat_map(phrase);
        phrase(self.subject).into_iter().chain([self.verb]).chain(object).map(|word| word.span)
    }
}

/// A noun with the words that modify it directly.
fn phrase(head: Node<'_>) -> Vec<Node<'_>> {
    head.subtree(|word| word.is(&["compound", "amod", "nmod", "nummod", "poss"]))
}

impl fmt::Display for Triple<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |head| {
            phrase(head)
                .iter()
                .map(|word| word.text.as_str().to_owned())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let object = self.object.map(|object| format!(", {}", text(object))).unwrap_or_default();
        write!(f, "({}, {}{object})", text(self.subject), self.relation)
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Side;

    use super::*;
    use crate::annotated;

    fn of(annotation: &str) -> Vec<String> {
        triples(&annotated(annotation, Side::Premise).1)
            .unwrap()
            .iter()
            .map(Triple::to_string)
            .collect()
    }

    #[test]
    fn an_adjunct_leaves_a_pair() {
        let text = "Oil:NN:compound:prices prices:NNS:nsubj:fell fell=fall:VBD in:IN:prep:fell May:NNP:pobj:in";
        assert_eq!(of(text), ["(Oil prices, fall in, May)", "(Oil prices, fall)"]);
    }

    #[test]
    fn a_passive_is_turned_round_if_it_names_its_agent() {
        let text = "Rui:NNP:nsubjpass:hired was:VBD:auxpass:hired not:RB:neg:hired hired=hire:VBN";
        assert_eq!(of(text), ["(Rui, not be hire)"]);
        assert_eq!(
            of(&format!("{text} by:IN:agent:hired Ana:NNP:pobj:by")),
            ["(Ana, not hire, Rui)"]
        );
    }

    #[test]
    fn a_relative_clause_speaks_of_its_noun() {
        let text = "Books:NNS:nsubj:sell Ana:NNP:nsubj:wrote wrote=write:VBD:relcl:Books sell:VBP";
        assert_eq!(of(text), ["(Ana, write, Books)", "(Books, sell)"]);
    }
}
