//! Clauses inside clauses: complements, adverbials and relatives.

use sequitur_language::Node;

use super::predicate::SUBJECTS;
use super::{Reader, phrase};
use crate::term::{Form, Role, Term};
use crate::word::Word;

impl Reader<'_> {
    /// The clause or verb phrase that a word takes.
    pub(super) fn complement(&self, verb: Node<'_>) -> Term {
        let is_question = verb.dependents().any(|node| {
            node.tag.starts_with('W') && !is_relative_pronoun(node)
                || node.is(&["mark"]) && node.key() != "that"
        });
        // In "The coach who saw the waiter sang", the parser may have the waiter sing.
        let is_misplaced = verb.parent().is_word(&["see", "watch"])
            && verb.tag == "VBD"
            && verb.child(&["mark"]).is_none();
        let term = match verb.child(SUBJECTS) {
            _ if is_question || is_misplaced => phrase(verb),
            Some(_) => self.clause(verb),
            None => Term::all(self.predicates(verb, &Term::gap(Role::Subject))),
        };
        term.playing(Role::Complement)
    }

    /// "Because it rained", "to open a box".
    pub(super) fn adverbial(&self, verb: Node<'_>) -> Term {
        let mark = verb.dependents().find(|node| node.is(&["mark"]) || node.key() == "when");
        match mark.filter(|_| verb.child(SUBJECTS).is_some()) {
            Some(mark) => Term::new(Form::Link, Word::of(mark), vec![self.clause(verb)]),
            None => self.purpose(verb).unwrap_or_else(|| phrase(verb)),
        }
    }

    fn purpose(&self, verb: Node<'_>) -> Option<Term> {
        let to = verb.dependents().next().filter(|it| it.tag == "TO" && verb.tag == "VB")?;
        let deed = self.gerund(verb);
        (deed.form() == Form::Event).then(|| Term::new(Form::Link, Word::of(to), vec![deed]))
    }

    /// A relative clause or a participle after a noun.
    pub(super) fn relative(&self, verb: Node<'_>) -> Vec<Term> {
        let gap = Term::gap(Role::Subject);
        let is_infinitive = verb.children(&["aux"]).any(|node| node.tag == "TO");
        let parts = match verb.child(SUBJECTS) {
            None if !is_infinitive => self.predicates(verb, &gap),
            Some(subject) if is_relative_pronoun(subject) => self.predicates(verb, &gap),
            Some(subject) if verb.is(&["relcl"]) => {
                let subject = self.nominal(subject);
                let with_object = |event: Term| match event.gaps() {
                    0 if event.form() == Form::Event
                        && event.part(Role::Object).is_none()
                        && event.part(Role::Complement).is_none() =>
                    {
                        event.adding([Term::gap(Role::Object)])
                    }
                    _ => event,
                };
                let is_adverbial =
                    verb.subtree(|_| true).iter().any(|node| matches!(&*node.tag, "WRB" | "WP$"));
                let parts: Vec<_> =
                    self.predicates(verb, &subject).into_iter().map(with_object).collect();
                if is_adverbial || parts.iter().any(|part| part.gaps() == 0) {
                    Vec::new()
                } else {
                    parts
                }
            }
            _ => Vec::new(),
        };
        if parts.is_empty() { vec![phrase(verb)] } else { parts }
    }
}

pub fn is_relative_pronoun(node: Node<'_>) -> bool {
    let is_in_relative = node.ancestors().any(|above| above.is(&["relcl"]));
    matches!(node.key(), "who" | "whom" | "which" | "that") && is_in_relative
}
