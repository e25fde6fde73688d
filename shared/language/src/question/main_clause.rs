//! Where a sentence has its subject and its tense, and which auxiliary a question opens with.

use crate::{Node, folded};

const SUBJECTS: &[&str] = &["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"];

pub struct MainClause<'a> {
    verb: Node<'a>,
    /// The verb or the auxiliary that carries the tense.
    pub finite: Node<'a>,
    subject: Node<'a>,
    /// The first word of the subject, before which the auxiliary goes.
    pub opening: Node<'a>,
}

impl<'a> MainClause<'a> {
    /// The sentence's main clause, and those coordinated with it that have subjects of their own.
    pub fn all(root: Node<'a>) -> Vec<Self> {
        match Self::headed_by(root) {
            Some(_) => root.conjuncts().into_iter().filter_map(Self::headed_by).collect(),
            None => Self::by_word_order(root).into_iter().collect(),
        }
    }

    fn headed_by(verb: Node<'a>) -> Option<Self> {
        let subject = verb.children(SUBJECTS).find(|subject| subject.index < verb.index)?;
        let is_tensed =
            |auxiliary: &Node<'_>| auxiliary.index > subject.index && auxiliary.tag != "TO";
        let finite = verb.children(&["aux", "auxpass"]).find(is_tensed).unwrap_or(verb);
        let mut start = subject.extent().start;
        // The parser often gives the "at" of "at most ten" to the verb.
        if start > 0
            && ["at most", "at least"].contains(&&*folded(&verb.parse.text(start - 1..start + 1)))
        {
            start -= 1;
        }
        let opening = verb.parse.node(start);
        (finite.is_verb() && start < finite.index).then_some(Self {
            verb,
            finite,
            subject,
            opening,
        })
    }

    /// The parser takes many short statements for noun phrases. Their verb is then the first that
    /// follows a noun.
    fn by_word_order(root: Node<'a>) -> Option<Self> {
        let words = root.subtree(|_| true);
        let is_noun = |word: Node<'_>| word.tag.starts_with("NN") || word.tag == "PRP";
        let has_tense = |word: Node<'_>| {
            word.is_verb() && word.tag != "VBG" && word.child(&["agent"]).is_none()
        };
        let &[subject, verb] = words.windows(2).find(|two| is_noun(two[0]) && has_tense(two[1]))?
        else {
            return None;
        };
        Some(Self { verb, finite: verb, subject, opening: words[0] })
    }

    /// The auxiliary or copula that moves, in full. With any other verb there is none.
    pub fn auxiliary(&self) -> Option<String> {
        let is_perfect =
            self.finite.is(&["aux"]) && (self.verb.tag == "VBN" || self.verb.key() == "get");
        let word = folded(&self.finite.text);
        let is_auxiliary =
            self.finite != self.verb || self.finite.is(&["aux"]) || self.finite.tag == "MD";
        let full = match word.as_str() {
            "'s" if is_perfect => "has",
            "'s" => "is",
            "'d" if is_perfect => "had",
            "'d" => "would",
            "'m" => "am",
            "'re" => "are",
            "'ve" => "have",
            "'ll" => "will",
            word if is_auxiliary || self.finite.key() == "be" => word,
            _ => return None,
        };
        Some(full.to_owned())
    }

    /// "do", "does" or "did". A verb such as "put" is past unless its subject allows the present.
    pub fn form_of_do(&self) -> &'static str {
        let is_bare = folded(&self.verb.text) == self.verb.key();
        match self.verb.tag.as_str() {
            "VBZ" => "does",
            "VBP" | "VB" if is_bare && !is_third_singular(self.subject) => "do",
            _ => "did",
        }
    }

    /// The verbs that give their tense to "do": the main one, and those that share its subject.
    pub fn tensed_verbs(&self) -> Vec<Node<'a>> {
        self.verb.subtree(|verb| {
            let is_bare = verb.child(&["nsubj", "nsubjpass", "aux", "auxpass"]).is_none();
            verb.is(&["conj"]) && verb.tag == self.verb.tag && verb.key() != "be" && is_bare
        })
    }
}

fn is_third_singular(subject: Node<'_>) -> bool {
    let is_singular =
        ["NN", "NNP"].contains(&&*subject.tag) || ["he", "she", "it"].contains(&subject.key());
    is_singular && subject.child(&["conj", "prep"]).is_none()
}

/// spaCy takes "hated" for a form of "hat", which would have doubled its consonant.
pub fn infinitive(verb: Node<'_>) -> String {
    let lemma = verb.key();
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let would_double = match lemma.as_bytes() {
        [onset @ .., vowel, last] => {
            !onset.iter().any(is_vowel) && is_vowel(vowel) && !b"aeiouwxy".contains(last)
        }
        _ => false,
    };
    if would_double && folded(&verb.text) == format!("{lemma}ed") {
        format!("{lemma}e")
    } else {
        lemma.to_owned()
    }
}
