//! Verb phrases.

use super::{Placed, Writer, is_noun};
use crate::term::{Form, Role};

impl Writer {
    /// Properties after their subject, each with a verb that agrees with it.
    pub(super) fn predicates(&mut self, parts: &[Placed<'_>], is_plural: bool, is_denied: bool) {
        let (verbs, states): (Vec<Placed<'_>>, Vec<_>) =
            parts.iter().partition(|&&part| has_verb(part));
        if !states.is_empty() {
            self.say(agreeing("is", is_plural));
            self.say(if is_denied { "not" } else { "" });
            self.states(&states, is_plural);
        }
        for (index, &part) in verbs.iter().enumerate() {
            let is_first = index == 0 && states.is_empty();
            self.say(if is_first { "" } else { "and" });
            match is_denied && !is_first {
                true => self.any(part),
                false => self.finite(part, is_plural, is_denied),
            }
        }
    }

    fn states(&mut self, parts: &[Placed<'_>], is_plural: bool) {
        let Some(noun) = parts.iter().find(|part| is_noun(part.term)) else {
            return self.list(parts.iter().copied(), "and", Self::any);
        };
        if let ([only], false, true) = (parts, is_plural, noun.word().tag == "NNS") {
            self.say("a");
            return self.mark(&only.word().lemma, *only);
        }
        if noun.form() != Form::Name && !noun.word().is_plural() {
            self.say("a");
        }
        self.description(parts, is_plural);
    }

    fn finite(&mut self, part: Placed<'_>, is_plural: bool, is_denied: bool) {
        let inner: Vec<_> = part.parts().collect();
        match part.form() {
            Form::Not => self.predicates(&inner, is_plural, !is_denied),
            Form::Operator if part.word().tag == "MD" => {
                self.say(&part.word().lemma);
                self.say(if is_denied { "not" } else { "" });
                self.say(if inner.iter().any(|&part| has_verb(part)) { "" } else { "be" });
                self.list(inner, "and", Self::any);
            }
            Form::Event => {
                self.verb(part, is_plural, is_denied);
                self.arguments(part);
            }
            _ if is_denied => {
                self.say(agreeing("is", is_plural));
                self.say("not");
                self.any(part);
            }
            Form::Operator => {
                self.say(&part.word().text);
                self.predicates(&inner, is_plural, false);
            }
            form => {
                let conjunction = if form == Form::Or { "or" } else { "and" };
                self.list(inner, conjunction, |writer, part| {
                    writer.predicates(&[part], is_plural, false)
                });
            }
        }
    }

    fn verb(&mut self, event: Placed<'_>, is_plural: bool, is_denied: bool) {
        let word = event.word();
        let is_simple = word.auxiliaries.is_empty() && !is_participle(event);
        let (first, rest) = match word.auxiliaries.split_once(' ') {
            _ if is_simple && word.lemma == "be" => (&*word.text, ""),
            _ if is_simple => (if word.tag == "VBD" { "did" } else { "does" }, ""),
            _ if word.auxiliaries.is_empty() => ("is", ""),
            halves => halves.unwrap_or((&word.auxiliaries, "")),
        };
        if !is_simple || is_denied {
            self.say(agreeing(first, is_plural));
            self.say(if is_denied { "not" } else { "" });
            self.say(rest);
        }
        if is_simple && !is_denied || word.lemma != "be" {
            let is_bare = is_simple && (is_denied || is_plural && word.tag == "VBZ");
            self.main_verb(if is_bare { &word.lemma } else { &word.text }, event);
        }
    }

    fn main_verb(&mut self, text: &str, event: Placed<'_>) {
        event.parts().filter(|&part| precedes(part, event)).for_each(|part| self.any(part));
        self.mark(text, event);
    }

    /// An event as it stands: a clause if it has its subject, and otherwise a bare verb phrase.
    pub(super) fn event(&mut self, event: Placed<'_>) {
        let subject = event.part(event.term.surface_subject()).filter(|it| it.form() != Form::Gap);
        subject.into_iter().for_each(|subject| self.any(subject));
        match subject {
            _ if event.form() == Form::Comparison => {
                self.say(subject.map_or("", |_| "is"));
                self.mark(&event.word().text, event);
                self.say("than");
            }
            Some(subject) => self.verb(event, super::is_plural(subject.term), false),
            None => self.main_verb(&event.word().text, event),
        }
        self.arguments(event);
    }

    /// All that follows the verb.
    fn arguments(&mut self, event: Placed<'_>) {
        let subject = event.term.surface_subject();
        let follows = |part: &Placed<'_>| part.term.role != subject && !precedes(*part, event);
        let mut parts = Vec::from_iter(event.parts().filter(follows));
        // In the order of the verb's own text, where a phrase may also open the sentence.
        parts.sort_by_key(|part| {
            let start = part.term.subterms().iter().find_map(|it| it.word().span);
            match start.zip(event.word().span) {
                Some((own, verb)) if own.side == verb.side && own > verb => own.start,
                _ => usize::MAX * usize::from(part.term.role != Role::Object),
            }
        });
        let object = parts.iter().position(|part| part.term.role == Role::Object);
        for (index, &part) in parts.iter().enumerate() {
            let is_bare = part.term.role == Role::Recipient && Some(index) < object;
            if is_bare { self.any(part) } else { self.dependent(part) }
        }
    }

    pub(super) fn dependent(&mut self, part: Placed<'_>) {
        self.say(match (part.term.role, part.form()) {
            (Role::Subject, _) => "by",
            (Role::Recipient, _) => "to",
            (Role::Complement, Form::Event) if part.word().tag == "VB" => "to",
            (Role::Complement, Form::Sentence(_) | Form::Not) if part.term.gaps() == 0 => "that",
            (Role::Complement, Form::Kind | Form::And) if part.term.gaps() == 0 => "to be",
            _ => "",
        });
        self.any(part);
    }
}

/// Whether a part is an adverb that its text has before the verb.
fn precedes(part: Placed<'_>, event: Placed<'_>) -> bool {
    let spans = part.word().span.zip(event.word().span);
    part.form() == Form::Quality
        && spans.is_some_and(|(own, verb)| own.side == verb.side && own < verb)
}

fn has_verb(part: Placed<'_>) -> bool {
    match part.form() {
        Form::Event => true,
        Form::Not => !part.word().is(&["without"]),
        Form::Operator => !is_noun(part.term),
        Form::And | Form::Or => part.parts().any(has_verb),
        _ => false,
    }
}

/// Whether a property can follow its subject, as "chases a cat" can and "a cat chases" cannot.
pub fn has_subject_gap(part: Placed<'_>) -> bool {
    match part.form() {
        Form::Event | Form::Comparison => {
            part.part(part.term.surface_subject()).is_none_or(|subject| subject.form() == Form::Gap)
        }
        Form::Not | Form::Operator | Form::And | Form::Or => part.parts().all(has_subject_gap),
        _ => true,
    }
}

/// Whether a property can follow a noun with no "that".
pub fn is_participle(part: Placed<'_>) -> bool {
    let word = part.word();
    part.form() == Form::Event
        && word.auxiliaries.is_empty()
        && (word.tag == "VBG" || word.is_passive)
        && has_subject_gap(part)
}

fn agreeing(auxiliary: &str, is_plural: bool) -> &str {
    const FORMS: [[&str; 2]; 4] = [["is", "are"], ["was", "were"], ["has", "have"], ["does", "do"]];
    let forms = FORMS.iter().find(|forms| forms.contains(&auxiliary));
    forms.map_or(auxiliary, |forms| forms[usize::from(is_plural)])
}
