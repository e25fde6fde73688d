//! Terms back into English, with the polarity of each word. Verbs keep the form that the text gave
//! them, so what cannot be said in that form is said with "there is".

mod noun;
mod verb;

pub use noun::is_plural;
use sequitur_types::Polarity;

use super::term::{Form, Role, Term};
use super::word::Word;

/// A word of a sentence. Only content words have a polarity.
pub struct Said {
    pub text: String,
    pub polarity: Option<Polarity>,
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
    noun::determiner(term, &Vec::from_iter(Placed { term, polarity: Polarity::Up }.parts()))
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

/// By its sound, which is that of "umbrella" and "hour", and not of "unicorn" or "euro".
fn opens_with_a_vowel(word: &str) -> bool {
    let opens = |starts: &str| starts.split(' ').any(|start| word.starts_with(start));
    let is_glide = opens("eu ewe one- once uni unan uk ura ure uri uro usa use usu ut ubi")
        && !opens("unid unim unin utm utt");
    opens("a e i o u 8 heir honest honor honour hour") && !is_glide && word != "one"
}

impl Writer {
    fn say(&mut self, text: &str) {
        self.words
            .extend(text.split_whitespace().map(|text| Said { text: text.into(), polarity: None }));
    }

    fn mark(&mut self, text: &str, polarity: Polarity) {
        self.words.push(Said { text: text.into(), polarity: Some(polarity) });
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
        let is_clause = |part: Placed<'_>| {
            part.term.subterms().iter().take(2).any(|term| matches!(term.form(), Form::Sentence(_)))
        };
        match placed.form() {
            Form::Sentence(_) => self.clause(placed, false),
            Form::Nominal(_) => self.nominal(placed),
            Form::Event | Form::Comparison => self.event(placed),
            Form::And if placed.parts().any(|part| part.form() == Form::Kind) => {
                self.description(&Vec::from_iter(placed.parts()), noun::is_plural(placed.term));
            }
            Form::And => self.list(placed.parts(), "and", Self::any),
            Form::Or => self.list(placed.parts(), "or", Self::any),
            Form::If => {
                self.say("if");
                self.list(placed.parts(), "then", Self::any);
            }
            Form::Not => match only {
                Some(inner) if matches!(inner.form(), Form::Sentence(_)) => {
                    self.clause(inner, true)
                }
                Some(inner) if inner.form() == Form::Link && inner.word().is(&["with"]) => {
                    self.say("without");
                    inner.parts().for_each(|part| self.any(part));
                }
                _ => {
                    self.say(if placed.parts().any(is_clause) {
                        "it is false that"
                    } else {
                        "not"
                    });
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
                self.mark(&placed.word().text, placed.polarity);
                let after =
                    placed.parts().filter(|part| !is_before(part) && part.form() != Form::Kind);
                after.for_each(|part| self.dependent(part));
            }
            Form::Link if placed.word().text == "'s" => {
                self.say("of");
                placed.parts().for_each(|part| self.any(part));
            }
            Form::Link | Form::Operator => {
                self.say(&placed.word().text);
                placed.parts().for_each(|part| self.any(part));
            }
            Form::Name | Form::Kind | Form::Period(..) => {
                self.mark(&placed.word().text, placed.polarity)
            }
            Form::Phrase => self.mark(&placed.word().text, Polarity::Flat),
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
            self.say(match noun::is_plural(sentence.term) {
                _ if !said.is_empty()
                    && (sentence.term.is_named() || sentence.word().is(&["the"])) =>
                {
                    "it is"
                }
                true => "there are",
                false => "there is",
            });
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
