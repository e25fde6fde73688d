//! Noun phrases.

use super::{Placed, Writer, is_noun, is_plural, verb};
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

impl Writer {
    pub(super) fn nominal(&mut self, nominal: Placed<'_>) {
        self.noun_phrase(nominal, None, &nominal.parts().collect::<Vec<_>>());
    }

    /// Returns whether it is plural.
    pub(super) fn noun_phrase(
        &mut self,
        whole: Placed<'_>,
        denial: Option<String>,
        parts: &[Placed<'_>],
    ) -> bool {
        let is_plural = is_plural(whole.term);
        let owner = parts.iter().find(|part| {
            part.word().text == "'s" && denial.is_none() && whole.word().lemma.is_empty()
        });
        match owner.and_then(|link| link.parts().next()) {
            Some(owner) => {
                self.any(owner);
                let is_pronoun = owner.term.parts().iter().any(|part| part.word().tag == "PRP$");
                if let Some(last) = self.words.last_mut().filter(|_| !is_pronoun) {
                    last.text += "'s";
                }
            }
            None => self.say(&denial.unwrap_or_else(|| determiner(whole.term, parts))),
        }
        let rest =
            parts.iter().filter(|part| owner.is_none_or(|owner| !std::ptr::eq(*part, owner)));
        self.description(&rest.copied().collect::<Vec<_>>(), is_plural);
        is_plural
    }

    /// A noun between its modifiers.
    pub(super) fn description(&mut self, parts: &[Placed<'_>], is_plural: bool) {
        // Of several nouns, it is the one that the text has right after an adjective.
        let adjectives = parts.iter().filter(|it| it.word().tag == "JJ");
        let ends = Vec::from_iter(adjectives.filter_map(|it| Some(it.word().span?.end + 1)));

        let nouns = (0..parts.len()).filter(|&index| is_noun(parts[index].term));
        let head = nouns
            .min_by_key(|&at| parts[at].word().span.is_none_or(|it| !ends.contains(&it.start)));

        let others = parts.iter().enumerate().filter(|&(index, _)| Some(index) != head);
        let (before, after): (Vec<_>, Vec<_>) = others
            .map(|(_, &part)| part)
            .partition(|&part| goes_before(part, head.map(|head| parts[head])));
        before.into_iter().for_each(|part| self.any(part));
        match head.map(|head| parts[head]) {
            Some(head) if head.form() == Form::Operator => {
                self.say(&head.word().text);
                self.description(&head.parts().collect::<Vec<_>>(), is_plural);
            }
            Some(head) => self.any(head),
            None => self.say(if is_plural { "things" } else { "thing" }),
        }
        let (phrases, clauses): (Vec<_>, Vec<_>) = after.into_iter().partition(|part| {
            matches!(part.form(), Form::Link | Form::Phrase) || part.word().is(&["without"])
        });
        phrases.into_iter().for_each(|part| self.any(part));
        self.list(clauses, "and", |writer, part| {
            if verb::is_participle(part) {
                return writer.any(part);
            }
            writer.say("that");
            match verb::has_subject_gap(part) {
                true => writer.predicates(&[part], is_plural, false),
                false => writer.any(part),
            }
        });
    }
}

fn goes_before(part: Placed<'_>, head: Option<Placed<'_>>) -> bool {
    let is_earlier = head.is_some_and(|head| part.word().span < head.word().span);
    match part.form() {
        Form::Quality => part
            .parts()
            .all(|inner| matches!(inner.form(), Form::Quality | Form::Kind | Form::Phrase)),
        Form::Event => is_earlier && part.term.parts().len() == 1 && verb::is_participle(part),
        Form::Phrase => is_earlier,
        _ => false,
    }
}

/// The text's own determiner, where it still fits the noun.
pub(super) fn determiner(whole: &Term, parts: &[Placed<'_>]) -> String {
    let own = whole.word().text.as_str();
    let noun = parts.iter().find(|part| is_noun(part.term));
    let is_indefinite =
        |word: &str| word.ends_with("one") || word.ends_with("body") || word.ends_with("thing");
    let is_supplied = noun.is_none_or(|noun| noun.word().text == "person");
    match (whole.quantifier(), is_plural(whole)) {
        (Some(Quantifier::Some), true) if matches!(own, "a" | "an" | "one") => "some".into(),
        (Some(Quantifier::Some), false) if own == "an" || own.is_empty() && is_supplied => {
            "a".into()
        }
        (Some(Quantifier::Every), true) if own == "every" => "all".into(),
        (Some(Quantifier::Every), false) if is_indefinite(own) || own == "all" => "every".into(),
        (Some(Quantifier::AlmostAll), _) if is_indefinite(own) => "almost every".into(),
        (Some(Quantifier::Every), _) if own.is_empty() => "all".into(),
        (Some(Quantifier::Plenty | Quantifier::Many), _) if own.is_empty() => "many".into(),
        (Some(Quantifier::AtLeast(least)), _) if own.is_empty() => format!("at least {least}"),
        _ => own.into(),
    }
}

/// The determiner that denies a sentence, if there is one.
pub fn denial(sentence: &Term) -> Option<String> {
    let is_about_name = sentence
        .parts()
        .iter()
        .any(|part| part.form() == Form::Name && part.role == Role::Modifier);
    match sentence.quantifier()? {
        Quantifier::Some if !is_about_name && !sentence.word().is(&["the"]) => Some("no".into()),
        Quantifier::Plenty => Some("few".into()),
        Quantifier::AtLeast(least) => Some(format!("fewer than {least}")),
        Quantifier::Every => Some(if is_plural(sentence) { "not all" } else { "not every" }.into()),
        _ => None,
    }
}
