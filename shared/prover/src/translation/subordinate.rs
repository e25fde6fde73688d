//! Clauses inside clauses: complements, adverbials and relatives.

use sequitur_language::Node;

use super::syntax::{SUBJECTS, is_relative_pronoun};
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
            _ if is_question || is_misplaced || verb.index < verb.head => phrase(verb),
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
        let has_own_subject = verb.child(SUBJECTS).is_some_and(|it| !is_relative_pronoun(it));
        let is_infinitive = verb.children(&["aux"]).any(|node| node.tag == "TO");
        let is_adverbial =
            verb.subtree(|_| true).iter().any(|it| matches!(&*it.tag, "WRB" | "WP$"));
        let with_object = |event: Term| {
            let is_whole =
                event.parts().iter().any(|it| matches!(it.role, Role::Object | Role::Complement));
            let lacks_it = event.form() == Form::Event && event.gaps() == 0 && !is_whole;
            event.adding(lacks_it.then(|| Term::gap(Role::Object)))
        };
        let parts = match verb.child(SUBJECTS) {
            None if is_infinitive => Vec::from_iter(self.purpose(verb)),
            _ if !has_own_subject => self.predicates(verb, &Term::gap(Role::Subject)),
            Some(subject) if verb.is(&["relcl"]) && !is_adverbial => {
                self.predicates(verb, &self.nominal(subject)).into_iter().map(with_object).collect()
            }
            _ => Vec::new(),
        };
        let is_loose = parts.iter().any(|it| it.gaps() == 0 && has_own_subject);
        if parts.is_empty() || is_loose { vec![phrase(verb)] } else { parts }
    }
}
