//! Noun phrases.

use sequitur_language::Node;

use super::determiner::Determiner;
use super::noun::is_name;
use super::quantification::quantified;
use super::syntax::{is_punctuation, is_relative_pronoun};
use super::{Reader, coordinated, hoisted, phrase};
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

impl Reader<'_> {
    /// A noun with all that it is coordinated with. A negative one comes inside a negation.
    pub(super) fn nominal(&self, head: Node<'_>) -> Term {
        let mut nouns = head.conjuncts();
        nouns.retain(|&noun| noun == head || !noun.is_verb());
        let is_bare = |&noun: &Node<'_>| self.quantification(noun).is_none() && !is_name(noun);
        let is_shared = |it: &Determiner| {
            let is_general = matches!(it.quantifier, Quantifier::Every | Quantifier::Only);
            (is_general || it.is_negative) && nouns.len() > 1 && nouns[1..].iter().all(is_bare)
        };
        if let Some(shared) = self.quantification(head).filter(is_shared) {
            // "No cat or dog" and "every cat and dog" are about whatever is either.
            let kinds = nouns.iter().map(|&noun| Term::all(self.description(noun))).collect();
            return quantified(shared, vec![Term::joining(Form::Or, kinds)]);
        }
        coordinated(&nouns, nouns.iter().map(|&noun| self.single(noun)).collect())
    }

    fn single(&self, head: Node<'_>) -> Term {
        if is_relative_pronoun(head) {
            return Term::gap(Role::Modifier);
        }
        let own = self.quantification(head);
        let Some(members) = self.members(head) else {
            let bare = || Determiner::new(Quantifier::Some, Word::default());
            return quantified(own.unwrap_or_else(bare), self.description(head));
        };
        let inner = self.nominal(members);
        let Form::Nominal(quantifier) = inner.form() else { return inner };
        let mut parts = inner.parts().to_vec();
        parts.extend(self.modifiers(head, |it| it != members.parent()));
        // A big group of ants is no group of big ants.
        let sizes = head.children(&["amod"]).filter(|&word| !self.is_spent(word));
        parts.extend(sizes.map(|word| Term::leaf(Form::Phrase, Word::spanning(&[word, head]))));
        // "Two of the dogs" are two dogs, and "two herds of goats" are goats.
        let own = own.filter(|own| own.is_negative || self.determiner_at(head).is_some());
        let word = if head.is_word(&["any", "some"]) { &Word::of(head) } else { inner.word() };
        quantified(own.unwrap_or(Determiner::new(quantifier, word.clone())), parts)
    }

    /// The noun after "of", where `head` only counts or gathers it.
    fn members<'a>(&self, head: Node<'a>) -> Option<Node<'a>> {
        let is_partitive =
            head.is_word(&lexicon::PARTITIVES) && head.child(&["compound"]).is_none();
        let counts = self.determiner_at(head).is_some() || matches!(head.key(), "some" | "any");
        let of = head.children(&["prep"]).find(|link| link.key() == "of")?;
        of.child(&["pobj"]).filter(|_| is_partitive || counts)
    }

    /// The properties that a noun and its modifiers stand for.
    fn description(&self, head: Node<'_>) -> Vec<Term> {
        let (noun, own) = self.noun(head);
        let is_free = |node: Node<'_>| !own.contains(&node);
        // A small elephant is no small animal. What is seen in a scene is judged by its looks.
        let is_seen = head.parse.nodes().any(|it| it.tag == "VBG");
        let is_standard =
            |it: &&Term| it.form() == Form::Kind && !it.is(&["person", "thing"]) && !is_seen;
        let standard =
            noun.as_ref().filter(is_standard).map(|it| it.clone().playing(Role::Complement));
        let against_noun =
            |part: Term| part.adding(standard.clone().filter(|_| part.is(&lexicon::RELATIVE)));
        let mut parts = Vec::from_iter(noun);
        // From the noun outwards, since "former" has scope over all that follows it.
        for node in head.dependents().rev().filter(|&it| it.index < head.index && is_free(it)) {
            if node.is(&["amod", "compound"]) && node.is_word(&lexicon::NON_INTERSECTIVE) {
                let own = head.children(&["prep"]).filter(|link| link.key() == "of");
                parts.extend(own.flat_map(|link| self.modifier(link)));
                parts = vec![Term::new(Form::Operator, Word::of(node), parts)];
            } else {
                parts.splice(..0, self.noun_modifier(node).into_iter().map(against_noun));
            }
        }
        let has_operator = parts.iter().any(|part| part.form() == Form::Operator);
        parts.extend(self.modifiers(head, |it| is_free(it) && !(has_operator && it.key() == "of")));
        parts
    }

    /// Those that follow a noun.
    fn modifiers(&self, head: Node<'_>, keep: impl Fn(Node<'_>) -> bool) -> Vec<Term> {
        let after = head.dependents().filter(|&node| node.index > head.index && keep(node));
        after.flat_map(|node| self.noun_modifier(node)).collect()
    }

    fn noun_modifier(&self, node: Node<'_>) -> Vec<Term> {
        let opens = || node.is(&["advmod"]) || node.index == node.parent().extent().start;
        match node.relation.as_str() {
            _ if is_punctuation(node) || self.is_spent(node) => Vec::new(),
            "predet" | "det" | "case" | "cc" | "preconj" => Vec::new(),
            "conj" if !node.is_verb() => Vec::new(),
            _ if node.key() == "only" && opens() => Vec::new(),
            "poss" => {
                let word = Word { lemma: "of".into(), text: "'s".into(), ..Word::default() };
                vec![hoisted(Term::new(Form::Link, word, vec![self.nominal(node)]))]
            }
            "relcl" | "acl" | "conj" => self.relative(node),
            "amod" if node.index > node.head && node.is_verb() => self.relative(node),
            "appos" => {
                let other = self.nominal(node);
                let is_same = other.form() == Form::Nominal(Quantifier::Some)
                    && (is_name(node) || is_name(node.parent()));
                if is_same { other.parts().to_vec() } else { vec![phrase(node)] }
            }
            _ => self.modifier(node),
        }
    }
}
