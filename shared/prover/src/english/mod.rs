//! Terms back into English, with the polarity of each word. Verbs keep the form that the text gave
//! them, so what cannot be said in that form is said with "there is".

mod noun;
mod verb;

use sequitur_types::{Polarity, Span};

use super::term::{Form, Role, Term};
use super::word::Word;

/// A word of a sentence. Only content words have a polarity.
pub struct Said {
    pub text: String,
    pub polarity: Option<Polarity>,
    /// Where a text has it, if it is a content word.
    pub span: Option<Span>,
}

/// A term, and its polarity in the sentence.
#[derive(Clone, Copy)]
struct Placed<'a> {
    term: &'a Term,
    polarity: Polarity,
}

impl<'a> Placed<'a> {
    fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let place =
            move |term| Self { term, polarity: self.polarity.times(self.term.polarity_of(term)) };
        self.term.parts().iter().map(place)
    }

    fn part(self, role: Role) -> Option<Self> {
        self.parts().find(|part| part.term.role == role)
    }

    fn form(self) -> Form {
        self.term.form()
    }

    fn word(self) -> &'a Word {
        self.term.word()
    }
}

#[derive(Default)]
struct Writer {
    words: Vec<Said>,
}

/// Any term as plain text.
pub fn text(term: &Term) -> String {
    Vec::from_iter(sentence(term).into_iter().map(|said| said.text)).join(" ")
}

/// Whether a sentence is said without the detour of "It is Bo that Ana met".
pub fn opens_with_its_subject(sentence: &Term) -> bool {
    let mut parts = Placed { term: sentence, polarity: Polarity::Up }.parts();
    parts.all(|part| part.term.role != Role::Predicate || verb::has_subject_gap(part))
}

/// The determiner of a sentence or a nominal.
pub fn quantifier(term: &Term) -> String {
    let own =
        noun::determiner(term, &Vec::from_iter(Placed { term, polarity: Polarity::Up }.parts()));
    if own.is_empty() { "some".into() } else { own }
}

/// "Is not old" or "do not bark", of a property.
pub fn denied(property: &Term, is_plural: bool) -> String {
    let mut writer = Writer::default();
    writer.predicates(&[Placed { term: property, polarity: Polarity::Up }], is_plural, true);
    Vec::from_iter(writer.words.into_iter().map(|said| said.text)).join(" ")
}

/// A term as words, with no capital and no full stop.
pub fn sentence(term: &Term) -> Vec<Said> {
    let mut writer = Writer::default();
    writer.any(Placed { term, polarity: Polarity::Up });
    let mut words = writer.words;
    for index in 1..words.len() {
        if words[index - 1].text == "a" && opens_with_a_vowel(&words[index].text.to_lowercase()) {
            words[index - 1].text = "an".into();
        }
    }
    words
}

fn is_noun(term: &Term) -> bool {
    match term.form() {
        Form::Operator | Form::Or | Form::And => {
            term.parts().iter().any(is_noun) && term.word().tag != "MD"
        }
        form => matches!(form, Form::Kind | Form::Name),
    }
}

pub fn is_plural(term: &Term) -> bool {
    term.parts().iter().find(|part| is_noun(part)).is_some_and(|noun| {
        noun.word().is_plural() || noun.word().is(&["they", "we", "you"]) || is_plural(noun)
    })
}

/// By its sound, which is that of "umbrella" and "hour", and not of "unicorn" or "euro".
fn opens_with_a_vowel(word: &str) -> bool {
    let opens = |starts: &str| starts.split(' ').any(|start| word.starts_with(start));
    let is_glide = opens("eu ewe one- once uni unan uk ura ure uri uro usa use usu ut ubi")
        && !opens("unid unim unin utm utt");
    opens("a e i o u 8 heir honest honor honour hour") && !is_glide && word != "one"
}

impl Writer {
    fn say(&mut self, text: &str) {
        let said = |text: &str| Said { text: text.into(), polarity: None, span: None };
        self.words.extend(text.split_whitespace().map(said));
    }

    fn mark(&mut self, text: &str, placed: Placed<'_>) {
        let polarity =
            Some(if placed.form() == Form::Phrase { Polarity::Flat } else { placed.polarity });
        let said = Said { text: text.into(), polarity, span: placed.word().span };
        self.words.extend((!text.is_empty()).then_some(said));
    }

    fn list<'a>(
        &mut self,
        items: impl IntoIterator<Item = Placed<'a>>,
        conjunction: &str,
        mut write: impl FnMut(&mut Self, Placed<'a>),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.say(conjunction);
            }
            write(self, item);
        }
    }

    /// A clause, an argument or a modifier, with no verb added to it.
    fn any(&mut self, placed: Placed<'_>) {
        let only = placed.parts().next().filter(|_| placed.term.parts().len() == 1);
        let is_clause = placed.term.members().iter().any(|it| it.is_sentence());
        match placed.form() {
            Form::Sentence(_) => self.clause(placed, false),
            Form::Nominal(_) => self.nominal(placed),
            Form::Event | Form::Comparison => self.event(placed),
            Form::And if placed.parts().any(|part| part.form() == Form::Kind) => {
                self.description(&Vec::from_iter(placed.parts()), is_plural(placed.term));
            }
            Form::And => self.list(placed.parts(), "and", Self::any),
            Form::Or => self.list(placed.parts(), "or", Self::any),
            Form::If => {
                self.say("if");
                self.list(placed.parts(), "then", Self::any);
            }
            Form::Not => match only {
                Some(it) if matches!(it.form(), Form::Sentence(_)) => self.clause(it, true),
                Some(inner) if inner.form() == Form::Link && inner.word().is(&["with"]) => {
                    self.say("without");
                    inner.parts().for_each(|part| self.any(part));
                }
                _ => {
                    self.say(if is_clause { "it is false that" } else { "not" });
                    self.list(placed.parts(), "and", Self::any);
                }
            },
            Form::Gap => {}
            Form::Quality => {
                let is_before = |part: &Placed<'_>| {
                    part.form() == Form::Quality
                        || part.form() == Form::Phrase && part.word().span < placed.word().span
                };
                placed.parts().filter(is_before).for_each(|part| self.any(part));
                self.mark(&placed.word().text, placed);
                let after =
                    placed.parts().filter(|part| !is_before(part) && part.form() != Form::Kind);
                after.for_each(|part| self.dependent(part));
            }
            Form::Link | Form::Operator => {
                self.say(if placed.term.is_possessive() { "of" } else { &placed.word().text });
                placed.parts().for_each(|part| self.any(part));
            }
            Form::Name | Form::Kind | Form::Phrase => self.mark(&placed.word().text, placed),
        }
    }

    fn clause(&mut self, sentence: Placed<'_>, is_denied: bool) {
        let (said, described): (Vec<_>, Vec<_>) =
            sentence.parts().partition(|part| part.term.role == Role::Predicate);
        let is_plain = !said.is_empty() && said.iter().all(|&part| verb::has_subject_gap(part));
        let denial = is_denied.then(|| noun::denial(sentence.term));
        if denial == Some(None) {
            self.say("it is false that");
        }
        if is_plain {
            let is_plural = self.noun_phrase(sentence, denial.flatten(), &described);
            self.predicates(&said, is_plural, false);
        } else if sentence.term.quantifier().is_some_and(|quantifier| quantifier.is_symmetric()) {
            let there = if is_plural(sentence.term) { "there are" } else { "there is" };
            self.say(if !said.is_empty() && sentence.term.is_definite() { "it is" } else { there });
            self.noun_phrase(sentence, denial.flatten(), &[described, said].concat());
        } else {
            let is_plural = self.noun_phrase(sentence, denial.flatten(), &described);
            self.say(if is_plural { "are ones that" } else { "is one that" });
            self.list(said, "and", Self::any);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_goes_by_the_sound_that_follows() {
        assert!(
            ["umbrella", "hour", "unimportant", "owl", "urban"].map(opens_with_a_vowel)
                == [true; 5]
        );
        assert!(
            ["unicorn", "european", "user", "one", "house"].map(opens_with_a_vowel) == [false; 5]
        );
    }
}
