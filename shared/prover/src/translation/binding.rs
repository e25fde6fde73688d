//! Marks each part of a term that is not known to be safe to leave out.
//!
//! "In the garden" can go from "She sang in the garden", and "in her dream" cannot. There is no end
//! to the second kind, so it is the first that is listed, in [`safe`].

use sequitur_language::lexicon::{PartOfSpeech, WordNet};

use crate::term::{Form, Role, Term};
use crate::word::Word;
use crate::{safe, vocabulary};

/// The term with its binding parts marked, at every depth.
pub fn marked(term: &Term, wordnet: &WordNet) -> Term {
    let host = Host { term, wordnet };
    term.with_parts(term.parts().iter().map(|part| host.marked(part, part.role)).collect())
}

/// A term, as what its parts modify.
struct Host<'a> {
    term: &'a Term,
    wordnet: &'a WordNet,
}

impl Host<'_> {
    /// Connectives are looked through: their parts have the `role` that they have.
    fn marked(&self, part: &Term, role: Role) -> Term {
        if is_connective(part) {
            return part
                .with_parts(part.parts().iter().map(|inner| self.marked(inner, role)).collect());
        }
        let inside = marked(part, self.wordnet);
        let is_modifier = matches!(role, Role::Modifier | Role::Predicate);
        if is_modifier && !self.may_spare(part, role) { inside.binding() } else { inside }
    }

    fn may_spare(&self, part: &Term, role: Role) -> bool {
        match (self.term.form(), part.form()) {
            (Form::Sentence(_) | Form::Nominal(_), _) => self.noun_may_spare(part, role),
            (Form::Event, Form::Link) => self.event_may_spare(part),
            (Form::Event, Form::Quality) => {
                is_safe_adverb(part.word())
                    || is_scene(self.term) && part.word().is(safe::DIRECTIONS)
            }
            (Form::Event, Form::Phrase) => is_safe_adverb(part.word()) || opens_with(part, &["to"]),
            (_, Form::Period(..) | Form::Comparison) => true,
            (Form::Event, _) => false,
            (Form::Quality, _) => part.word().is(safe::INTENSIFIERS),
            (Form::And, Form::Phrase) => false,
            _ => true,
        }
    }

    fn noun_may_spare(&self, part: &Term, role: Role) -> bool {
        let word = part.word();
        let is_noun = |term: &&Term| matches!(term.form(), Form::Kind | Form::Name);
        let fellows = self.fellows(role);
        let mut nouns = fellows.iter().copied().filter(is_noun);
        let next_noun = nouns.clone().find(|noun| word.span < noun.word().span);
        let is_of =
            |classes: &[&str]| nouns.clone().any(|noun| self.is_among(noun.word(), classes));
        match (part.form(), next_noun) {
            (Form::Quality, _) if word.is(&["really", "very"]) => true,
            (Form::Quality | Form::Event, Some(_))
                if word.auxiliaries.is_empty() && !is_finite(word) =>
            {
                // A participle may say what was done to the thing: "stuffed" is more than "full".
                let is_plain_adjective = word.tag == "JJ" && !word.text.ends_with("ed");
                let is_nationality = word.tag == "JJ" && word.text.starts_with(char::is_uppercase);
                let classifies =
                    word.tag.starts_with('N') && self.is_among(word, safe::CLASSIFYING);
                is_nationality
                    || self.describes_a_part(word)
                    || [&word.lemma, &word.text]
                        .iter()
                        .any(|one| safe::ADJECTIVES.contains(&one.as_str()))
                    || is_plain_adjective && self.wordnet.is_shade_of(&word.text, safe::ADJECTIVES)
                    || word.tag == "JJR" && word.text.ends_with("er") && word.text != "former"
                    || (classifies || word.is(safe::MATERIALS)) && !is_of(safe::IMITATED)
                    || self.is_among(word, &["sport", "game"])
            }
            (Form::Quality, _) if word.tag.starts_with(['J', 'V']) => {
                !word.is(vocabulary::NON_INTERSECTIVE)
            }
            (Form::Quality, _) => {
                is_safe_adverb(word) || word.is(safe::DIRECTIONS) || word.is(safe::INTENSIFIERS)
            }
            // "Provided that you pay", which the parser hangs on the nearest noun.
            (Form::Event, _)
                if is_participle(word) && part.part(Role::Complement).is_some_and(is_clause) =>
            {
                false
            }
            (Form::Event, _) => !(word.is(&["make"]) && word.is_passive && is_of(safe::IMITATED)),
            (Form::Link, _) if word.text == "'s" => true,
            (Form::Link, _) if nouns.clone().any(|it| it.word().is(vocabulary::ABSENCES)) => false,
            (Form::Link, _) if word.is(&["of"]) => {
                !is_of(safe::DEPICTIONS) && nouns.next().is_some()
            }
            // "A prize for poetry" is a prize.
            (Form::Link, _) if word.is(&["for"]) && is_of(&["award", "prize"]) => true,
            // After an adjective it sets bounds: "safe in small doses", "free for children".
            (Form::Link, _)
                if role == Role::Predicate
                    && fellows.iter().any(|one| is_predicative(one, part)) =>
            {
                false
            }
            (Form::Link, _) => {
                let needs_article = role == Role::Predicate && nouns.next().is_some();
                word.is(safe::LINKS)
                    && part.parts().iter().all(|object| self.is_real(object, needs_article))
            }
            (Form::Phrase, None) => {
                opens_with(part, &["who", "whose", "which", "that", "where", "to"])
            }
            (Form::Phrase, Some(_)) => false,
            _ => true,
        }
    }

    /// "Four-legged", "long-sleeved".
    fn describes_a_part(&self, word: &Word) -> bool {
        let part = word.lemma.split_once('-').and_then(|(_, last)| last.strip_suffix("ed"));
        part.is_some_and(|stem| {
            let mut undoubled = stem.chars();
            undoubled.next_back();
            [stem, &format!("{stem}e"), undoubled.as_str()].iter().any(|noun| {
                ["body part", "covering", "wheel"]
                    .iter()
                    .any(|class| self.wordnet.is_kind_of([noun, class]))
            })
        })
    }

    fn event_may_spare(&self, link: &Term) -> bool {
        let word = link.word();
        let is_past = matches!(&*self.term.word().tag, "VBD" | "VBN");
        // Of a habit, a rule or a plan, a phrase says when it holds: "The ferry runs in summer".
        let is_episode = is_past || is_scene(self.term);
        let is_punctual =
            word.is(&["on"]) && link.subterms().iter().any(|noun| noun.word().is(&["time"]));
        let is_medium = word.is(&["in"]) && self.term.word().is(&["print", "publish"]);
        // In "looks at a bird" it gives the object, and not a condition.
        let is_target = word.is(&["at", "to"])
            && self.term.word().is(&["gaze", "listen", "look", "point", "stare"])
            && link.parts().iter().all(|object| object.word().is(&["a", "an", "the"]));
        let is_purpose = word.is(&["to"])
            && link.parts().iter().all(|it| it.form() == Form::Event && it.word().tag == "VB");
        if is_target
            || is_purpose
            || word.is(safe::CONJUNCTIONS)
            || is_episode
                && (word.is(safe::OF_TIME) || is_punctual || is_medium || is_duration(link))
        {
            return true;
        }
        let is_real = |object: &Term| match is_episode {
            // "Without eating", which is read as a denial of "with".
            true if object.form() == Form::Event => word.is(&["with"]),
            true => self.is_real(object, !is_scene(self.term)),
            false => object.parts().iter().any(|name| self.is_place(name)),
        };
        word.is(safe::LINKS) && link.parts().iter().all(is_real)
    }

    /// Whether a preposition's object is a thing, a place or a time, and no frame of thought. Where
    /// it `needs_article`, a bare noun is taken for an idiom or a kind: "on paper", "in mice".
    fn is_real(&self, object: &Term, needs_article: bool) -> bool {
        if is_connective(object) {
            return object.parts().iter().all(|one| self.is_real(one, needs_article));
        }
        let is_bare = object.word().lemma.is_empty()
            && object.parts().iter().all(|one| one.word().text != "'s");
        let is_real = |noun: &Term| {
            let word = noun.word();
            match noun.form() {
                Form::Name => {
                    word.is_person
                        || word.tag == "PRP"
                        || self.is_place(noun)
                        || self.is_among(word, &["time period"])
                }
                Form::Kind if word.is(&["midnight", "night", "noon"]) => true,
                Form::Kind if needs_article && is_bare => false,
                Form::Kind if word.is(safe::SETTINGS) => true,
                Form::Kind if self.is_among(word, safe::FRAMES) => false,
                // What is seen to go on in a game or a wave is going on.
                Form::Kind if is_scene(self.term) => {
                    self.wordnet.knows(&word.lemma, PartOfSpeech::Noun)
                        && !self.is_among(word, &["state"])
                        || self.is_physical(word)
                }
                Form::Kind => {
                    self.is_physical(word) && !(needs_article && self.is_among(word, &["activity"]))
                }
                form => form != Form::Operator,
            }
        };
        matches!(object.form(), Form::Nominal(_) | Form::Gap) && object.parts().iter().all(is_real)
    }

    fn is_physical(&self, noun: &Word) -> bool {
        [&noun.lemma, &noun.text]
            .iter()
            .any(|noun| self.wordnet.has_sense_under([noun, "physical entity"]))
    }

    fn is_place(&self, name: &Term) -> bool {
        name.form() == Form::Name
            && (name.word().is_place
                || self.is_among(name.word(), &["location", "land", "body of water"]))
    }

    fn is_among(&self, noun: &Word, classes: &[&str]) -> bool {
        classes.iter().any(|class| self.wordnet.is_kind_of([&noun.lemma, class]))
    }

    /// The parts that have this role, from inside any connectives.
    fn fellows(&self, role: Role) -> Vec<&Term> {
        self.term.parts().iter().filter(|part| part.role == role).flat_map(members).collect()
    }
}

pub fn is_duration(link: &Term) -> bool {
    link.word().is(&["in", "for"])
        && link.subterms().iter().any(|noun| noun.word().is(vocabulary::DURATIONS))
}

fn is_connective(term: &Term) -> bool {
    matches!(term.form(), Form::And | Form::Or | Form::Not | Form::Operator)
}

fn members(term: &Term) -> Vec<&Term> {
    if is_connective(term) { term.parts().iter().flat_map(members).collect() } else { vec![term] }
}

/// Whether an event is under way before the speaker's eyes: "is running".
fn is_scene(event: &Term) -> bool {
    event.word().is_progressive()
}

fn is_participle(word: &Word) -> bool {
    word.auxiliaries.is_empty() && matches!(&*word.tag, "VBG" | "VBN")
}

fn is_clause(term: &Term) -> bool {
    term.gaps() == 0
}

fn is_finite(word: &Word) -> bool {
    matches!(&*word.tag, "VBZ" | "VBP" | "VB")
}

/// Whether `term` is an adjective that `link` comes after.
fn is_predicative(term: &Term, link: &Term) -> bool {
    term.form() == Form::Quality && term.word().span < link.word().span
}

fn is_safe_adverb(word: &Word) -> bool {
    let stem = word.text.strip_suffix("ly").filter(|_| !word.is(safe::NOT_OF_MANNER));
    let adjective =
        stem.map(|stem| stem.strip_suffix('i').map_or(stem.to_owned(), |stem| format!("{stem}y")));
    let is_of_manner = stem.is_some_and(|stem| {
        ["ful", "less", "ous", "ish", "ing", "i"].iter().any(|end| stem.ends_with(end))
    });
    safe::ADVERBS.contains(&word.text.as_str())
        || is_of_manner
        || adjective.is_some_and(|adjective| safe::ADJECTIVES.contains(&adjective.as_str()))
}

fn opens_with(phrase: &Term, words: &[&str]) -> bool {
    phrase.word().lemma.split_once(' ').is_some_and(|(first, _)| words.contains(&first))
}
