//! The modifiers that are known to leave true what they modify. More is trusted in a downward place.

use sequitur_language::lexicon::PartOfSpeech;

use super::Host;
use crate::lexicon::{
    ADJECTIVES, ADVERBS, CONJUNCTIONS, DIRECTIONS, FRAMES, FRAMING, INTENSIFIERS, LINKS, OF_TIME,
    SETTINGS,
};
use crate::term::{Form, Role, Term};

impl Host<'_> {
    pub(super) fn is_safe(&self, part: &Term, role: Role) -> bool {
        let is_direction = self.term.word().is_progressive() && part.is(&DIRECTIONS);
        match (self.term.form(), part.form()) {
            (Form::Event, Form::Link) => self.is_safe_for_event(part),
            (Form::Event, Form::Quality | Form::Phrase) => {
                self.is_safe_adverb(part) || is_direction
            }
            _ if self.is_downward => true,
            (Form::Sentence(_) | Form::Nominal(_), _) => self.is_safe_for_noun(part, role),
            (Form::Event | Form::Quality, form) => {
                form == Form::Comparison || part.is(&INTENSIFIERS)
            }
            (host, form) => (host, form) != (Form::And, Form::Phrase),
        }
    }

    fn is_safe_adverb(&self, adverb: &Term) -> bool {
        let is_of_manner = |stem: &str| {
            let has_ending =
                ["ful", "less", "ous", "ish", "ing", "i"].iter().any(|it| stem.ends_with(it));
            has_ending || ADJECTIVES.contains(&stem) || self.is_downward
        };
        let text = adverb.word().text.as_str();
        let is_time = text
            .split_once(' ')
            .is_some_and(|(first, _)| ["every", "last", "next", "this"].contains(&first));
        // "As long as you pay".
        let is_alone = adverb.parts().iter().all(|it| it.is(&INTENSIFIERS));
        is_alone
            && (ADVERBS.contains(&text)
                || text.strip_suffix("ly").is_some_and(is_of_manner)
                || is_time)
    }

    fn is_safe_for_noun(&self, part: &Term, role: Role) -> bool {
        let word = part.word();
        let has_noun = self.fellows(role).any(Term::is_noun);
        // After an adjective, a phrase sets bounds: "safe in small doses", "free for children".
        let is_adjective = |it: &Term| it.form() == Form::Quality && it.word().span < word.span;
        let sets_bounds = role == Role::Predicate && self.fellows(role).any(is_adjective);
        match part.form() {
            Form::Quality | Form::Event if self.precedes_noun(part, role) => {
                // A participle may say what was done to the thing: "stuffed" is more than "full".
                let is_participle = word.text.ends_with("ed") || word.tag.starts_with('V');
                let is_known = |part| self.wordnet.knows(&word.lemma, part) && !is_participle;
                ADJECTIVES.contains(&&*word.text)
                    || is_known(PartOfSpeech::Noun)
                    || is_known(PartOfSpeech::Adjective)
            }
            Form::Quality if word.tag.starts_with(['J', 'V']) => true,
            Form::Quality => {
                self.is_safe_adverb(part) || word.is(&DIRECTIONS) || word.is(&INTENSIFIERS)
            }
            Form::Link if word.is(&["of"]) || word.tag == "TO" => has_noun,
            // "Is a genius in the eyes of its owner".
            Form::Link if role == Role::Predicate && has_noun && word.is(&FRAMING) => {
                part.subterms().iter().any(|it| self.is_place(it))
            }
            Form::Link => {
                word.is(&LINKS) && !sets_bounds && self.is_real(part, role == Role::Predicate)
            }
            Form::Phrase => word.lemma.starts_with("wh") || word.lemma.starts_with("that "),
            _ => true,
        }
    }

    fn is_safe_for_event(&self, link: &Term) -> bool {
        let verb = self.term.word();
        let is_past = verb.tag == "VBD"
            || verb.tag == "VBN" && !verb.auxiliaries.starts_with(['a', 'b', 'i']);
        let is_episode = is_past || verb.is_progressive() || !self.is_rule && !verb.is_passive;
        let is_purpose = link.is(&["to"]) && link.parts().iter().all(|it| it.word().tag == "VB");
        // "Sings well for a beginner", "did not come out of fear".
        let is_standard = link.is(&["for"])
            && link.has(&["a", "an"])
            && self.fellows(Role::Modifier).any(|it| it.form() == Form::Quality);
        let is_motive = link.is(&["for", "from", "out of", "through"])
            && link.subterms().iter().any(|it| self.is_among(it, &["state"]));
        let is_plain = link.is(&LINKS) && !is_standard && !is_motive;
        match link.parts() {
            // Who "did not speak to avoid a fight" meant to avoid one.
            _ if is_purpose => !self.is_downward || !verb.auxiliaries.starts_with('d'),
            [object] if self.is_downward && object.is_sentence() => verb.auxiliaries != "did",
            _ if self.is_downward => is_plain || link.is(&["as", "like"]),
            _ if link.is(&CONJUNCTIONS) => true,
            _ if is_episode => {
                link.is(&OF_TIME)
                    || link.is_duration()
                    || is_plain && self.is_real(link, !verb.is_progressive())
            }
            _ => is_plain && link.subterms().iter().any(|it| self.is_place(it)),
        }
    }

    /// Whether a preposition's object is a thing, a place or a time. Where it `needs_article`, a bare
    /// noun is taken for an idiom or a kind: "on paper", "in mice".
    fn is_real(&self, link: &Term, needs_article: bool) -> bool {
        let is_real = |object: &Term, noun: &Term| match noun.form() {
            Form::Operator => false,
            _ if !noun.is_noun()
                || noun.word().tag == "CD"
                || self.is_among(noun, &["time period"])
                || noun.is(&["midnight", "noon"]) =>
            {
                true
            }
            Form::Kind if needs_article && object.is_bare() => link.is(&["about", "by"]),
            _ if !link.is(&FRAMING) || noun.is(&SETTINGS) => true,
            Form::Name => noun.word().is_person || noun.word().tag == "PRP" || self.is_place(noun),
            // What is seen to go on in a game or a wave is going on.
            _ if self.term.is_scene() => {
                !self.is_among(noun, &["state"]) && !self.is_among(noun, &FRAMES)
            }
            _ => {
                self.wordnet.has_sense_under([&noun.word().lemma, "physical entity"])
                    && !self.is_among(noun, &["activity"])
            }
        };
        let is_thing = |it: &Term| {
            matches!(it.form(), Form::Nominal(_) | Form::Gap)
                && it.parts().iter().all(|noun| is_real(it, noun))
        };
        link.parts().iter().flat_map(Term::members).all(is_thing)
    }
}
