//! Who did what to whom: a verb with its arguments by role, whatever the voice or the word order.

use std::fmt;

use crate::Node;

const SUBJECTS: &[&str] = &["nsubj", "nsubjpass", "csubj", "csubjpass"];

/// What an argument is to its verb. Roles sort in the order in which a form binds them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The subject of the active sentence.
    Agent,
    /// Its object.
    Theme,
    Recipient,
    /// What the subject or the object is said to be: "is *a nurse*", "made her *happy*".
    Attribute,
    /// The object of this preposition.
    Oblique(String),
    /// A noun that says when or how far: "left *last spring*".
    Extent,
    /// A clause that is said, wanted or tried.
    Content,
    /// A clause joined by this word, such as "because" or "if".
    Circumstance(String),
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Agent => "agent",
            Self::Theme => "theme",
            Self::Recipient => "recipient",
            Self::Attribute => "attribute",
            Self::Extent => "extent",
            Self::Content => "content",
            Self::Oblique(word) | Self::Circumstance(word) => word,
        })
    }
}

pub struct Clause<'a> {
    pub verb: Node<'a>,
    /// In the order of their roles.
    pub arguments: Vec<(Role, Node<'a>)>,
}

impl<'a> Clause<'a> {
    pub fn new(verb: Node<'a>) -> Self {
        let is_passive = is_passive(verb);
        let mut arguments = Vec::new();
        for child in verb.dependents() {
            match child.relation.as_str() {
                "dobj" => arguments.push((Role::Theme, child)),
                "dative" => {
                    arguments.push((Role::Recipient, child.child(&["pobj"]).unwrap_or(child)))
                }
                "attr" if verb.child(&["expl"]).is_some() => arguments.push((Role::Agent, child)),
                "attr" | "acomp" | "oprd" => arguments.push((Role::Attribute, child)),
                "agent" => {
                    arguments.extend(child.child(&["pobj"]).map(|agent| (Role::Agent, agent)))
                }
                "prep" => arguments.extend(obliques(child)),
                "npadvmod" => arguments.push((Role::Extent, child)),
                "ccomp" | "xcomp" => arguments.push((Role::Content, child)),
                "advcl" => arguments.push((Role::Circumstance(connective(child)), child)),
                _ => {}
            }
        }
        let has_theme = arguments.iter().any(|(role, _)| *role == Role::Theme);
        let subject_role = match (is_passive, has_theme) {
            (false, _) => Role::Agent,
            (true, false) => Role::Theme,
            (true, true) => Role::Recipient,
        };
        arguments.extend(subject(verb).map(|subject| (subject_role, subject)));
        // "the book Ana wrote" has no pronoun to stand for the book.
        if verb.is(&["relcl"]) && !has_theme && !is_passive && has_bare_gap(verb) {
            arguments.push((Role::Theme, verb.parent()));
        }
        arguments.iter_mut().for_each(|(_, node)| *node = antecedent(*node, verb));
        arguments.sort_by(|a, b| a.0.cmp(&b.0));
        Self { verb, arguments }
    }

    /// The verb's lemma, with any particle: "give up".
    pub fn predicate(&self) -> String {
        let words = [self.verb].into_iter().chain(self.verb.children(&["prt"]));
        words.map(Node::key).collect::<Vec<_>>().join(" ")
    }

    /// The "not" or "never" that denies it.
    pub fn negation(&self) -> Option<Node<'a>> {
        let auxiliary_negation =
            || self.verb.children(&["aux", "auxpass"]).find_map(|aux| aux.child(&["neg"]));
        self.verb.child(&["neg"]).or_else(auxiliary_negation)
    }

    /// The "may" or "must" that it is under.
    pub fn modal(&self) -> Option<Node<'a>> {
        self.verb.children(&["aux"]).find(|auxiliary| auxiliary.tag == "MD")
    }
}

/// A verb's own subject, or else the one that it shares with the phrase that it hangs from.
pub fn subject(mut verb: Node<'_>) -> Option<Node<'_>> {
    loop {
        if let Some(subject) = verb.child(SUBJECTS) {
            return Some(antecedent(subject, verb));
        }
        match verb.relation.as_str() {
            "acl" | "relcl" => return Some(verb.parent()),
            "xcomp" if verb.parent().child(&["dobj"]).is_some() => {
                return verb.parent().child(&["dobj"]);
            }
            "conj" | "xcomp" | "advcl" if !verb.is_root() => verb = verb.parent(),
            _ => return None,
        }
    }
}

pub fn has_own_subject(verb: Node<'_>) -> bool {
    verb.child(SUBJECTS).is_some()
}

fn is_passive(verb: Node<'_>) -> bool {
    let is_bare_participle = verb.tag == "VBN" && verb.child(&["aux"]).is_none();
    verb.child(&["auxpass", "nsubjpass", "csubjpass", "agent"]).is_some()
        || (is_bare_participle && verb.is(&["acl", "advcl"]))
        || (is_bare_participle && verb.is(&["conj"]) && is_passive(verb.parent()))
}

/// The noun that a relative pronoun stands for. Any other word stands for itself.
fn antecedent<'a>(word: Node<'a>, verb: Node<'a>) -> Node<'a> {
    if verb.is(&["relcl"]) && is_relative_pronoun(word) { verb.parent() } else { word }
}

fn is_relative_pronoun(word: Node<'_>) -> bool {
    word.tag == "WDT" || word.tag == "WP" || word.key() == "that"
}

fn has_bare_gap(verb: Node<'_>) -> bool {
    let opens_clause = |word: &Node<'_>| word.tag.starts_with('W') || word.key() == "that";
    has_own_subject(verb) && !verb.subtree(|_| true).iter().any(opens_clause)
}

/// The objects of a preposition, through a second one ("out of") and those joined to it.
pub fn obliques(preposition: Node<'_>) -> Vec<(Role, Node<'_>)> {
    let prepositions = preposition.subtree(|child| child.is(&["prep", "conj"]));
    let objects = prepositions.into_iter().flat_map(|word| word.children(&["pobj", "pcomp"]));
    let role = |word: Node<'_>| match word != preposition && word.is(&["prep"]) {
        true => Role::Oblique(format!("{} {}", word.parent().key(), word.key())),
        false => Role::Oblique(word.key().to_owned()),
    };
    objects.map(|object| (role(object.parent()), object)).collect()
}

/// The word that joins an adverbial clause: "because", "when", "to", or "while" where it has none.
fn connective(verb: Node<'_>) -> String {
    let word =
        verb.dependents().find(|word| word.is(&["mark"]) || word.tag == "WRB" || word.tag == "TO");
    word.map_or("while", Node::key).to_owned()
}
