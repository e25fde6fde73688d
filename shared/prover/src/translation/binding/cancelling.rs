//! The kinds of modifier that cancel what they modify, or that a negation does not reach.

use sequitur_language::lexicon::PartOfSpeech;
use sequitur_types::Span;

use super::Host;
use crate::lexicon::{
    ABSENCES, BEYOND_DENIAL, CANCELLING, COMBINING, DEPICTIONS, FRAMES, FRAMING, IMITATED,
    LITERAL_LINKS, MATERIALS, NON_INTERSECTIVE, NOT_OF_MANNER, PLAIN_NOUNS, PROPORTIONS,
};
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

impl Host<'_> {
    pub(super) fn cancels(&self, part: &Term, role: Role) -> bool {
        let is_frame = |it: &&Term| it.form() == Form::Kind && self.is_among(it, &FRAMES);
        let frames = part.is(&FRAMING) && part.subterms().iter().any(is_frame);
        // "Took the last train before noon".
        let singles_out =
            self.term.subterms().iter().any(|it| it.form() == Form::Nominal(Quantifier::Unique));
        match (self.term.form(), part.form()) {
            _ if self.is_share(role) => true,
            (_, Form::Kind) => role == Role::Predicate && self.is_metaphor(part),
            (_, Form::Quality) if part.word().tag == "CD" => true,
            (_, Form::Name | Form::Sentence(_) | Form::Nominal(_) | Form::Gap) => false,
            _ if self.is_downward && self.escapes(part, role) => true,
            (Form::Link, _) => false,
            (_, Form::Link) if (frames || singles_out) && !self.term.is_scene() => true,
            (Form::Sentence(_) | Form::Nominal(_), _) => self.cancels_noun(part, role),
            (Form::Event, _) => self.changes_verb(part) || part.is(&NOT_OF_MANNER),
            _ => false,
        }
    }

    /// Half of the eggs that fell are not half of the eggs. "Few dogs bite" gives a share too.
    fn is_share(&self, role: Role) -> bool {
        let is_habit =
            self.fellows(Role::Predicate).any(|it| it.word().tag == "VBP" || it.word().tag == "VB");
        let is_few = self.term.form() == Form::Sentence(Quantifier::Plenty) && self.is_downward;
        self.term.quantifier().is_some() && self.term.has(&PROPORTIONS)
            || is_few && is_habit && role == Role::Modifier
    }

    /// "My boss is a snake."
    fn is_metaphor(&self, noun: &Term) -> bool {
        let is_literal = |it: &Term| it.word().tag == "NNP" || it.is(&PLAIN_NOUNS);

        let is_lifeless = self.is_about("abstraction") || self.is_about("artifact");
        !self.fellows(Role::Modifier).any(is_literal)
            && self.is_among(noun, &["animal", "food", "plant"])
            && (is_lifeless || self.is_about("person"))
    }

    /// Whether it is asserted, though it stands under a negation: "because she was ill", "Ann, who is rich".
    fn escapes(&self, part: &Term, role: Role) -> bool {
        let is_aside =
            |own: Span| self.asides.iter().any(|it| (it.start..it.end).contains(&own.start));
        part.word().span.is_some_and(is_aside)
            || part.word().lemma.split(' ').any(|word| BEYOND_DENIAL.contains(&word))
            || part.is_duration()
            || role == Role::Modifier && self.term.is_named()
    }

    /// "Ran into Bo", "passed away", "mistook it for a dog".
    fn changes_verb(&self, part: &Term) -> bool {
        let both = format!("{} {}", self.term.word().lemma, part.word().lemma);
        let is_listed = self.wordnet.knows(&both, PartOfSpeech::Verb) && !part.is(&LITERAL_LINKS);
        let is_unknown = !self.wordnet.knows(&self.term.word().lemma, PartOfSpeech::Verb);
        (is_listed || part.word().tag == "RP") && !self.term.word().is_progressive()
            || is_unknown && part.is(&["for", "with"]) && !self.is_downward
            || self.term.is(&COMBINING) && part.is(&["for", "with"])
    }

    fn cancels_noun(&self, part: &Term, role: Role) -> bool {
        let word = part.word();
        let mut nouns = self.fellows(role).filter(|it| it.form() == Form::Kind);
        let is_of = |classes: &[&str]| nouns.clone().any(|noun| self.is_among(noun, classes));
        // "Provided that you pay", which the parser hangs on the nearest noun.
        let has_clause = part.part(Role::Complement).is_some_and(|it| it.gaps() == 0);
        let is_condition =
            has_clause && word.auxiliaries.is_empty() && matches!(&*word.tag, "VBG" | "VBN");
        match part.form() {
            Form::Quality | Form::Event if self.precedes_noun(part, role) => {
                let is_stuff =
                    word.tag.starts_with('N') && self.is_among(part, &["food", "substance"]);
                let mut pieces = word.text.split('-').chain([&*word.lemma]);
                pieces.any(|it| CANCELLING.contains(&it) || NON_INTERSECTIVE.contains(&it))
                    || (is_stuff || word.is(&MATERIALS)) && is_of(&IMITATED)
                    || word.tag == "JJ" && self.wordnet.is_shade_of(&word.text, &NON_INTERSECTIVE)
            }
            Form::Quality => word.is(&NON_INTERSECTIVE),
            Form::Event => {
                is_condition || word.is(&["make"]) && word.is_passive && is_of(&IMITATED)
            }
            Form::Link if part.is_possessive() => false,
            Form::Link => {
                word.is(&["of"]) && is_of(&DEPICTIONS) || nouns.any(|it| it.is(&ABSENCES))
            }
            form => form == Form::Phrase && role == Role::Predicate,
        }
    }
}
