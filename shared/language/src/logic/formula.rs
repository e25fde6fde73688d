//! Neo-Davidsonian logical forms: every verb is an event, and every argument has a role in it.

use std::fmt;

use sequitur_types::Span;

/// What a text says.
pub struct LogicalForm {
    pub formula: Formula,
    /// For each variable, the lemma of the word that introduced it.
    pub(super) referents: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Variable {
    /// `x` for a thing, `e` for an event.
    pub(super) letter: char,
    pub(super) index: usize,
}

#[derive(Debug, Clone)]
pub struct Atom {
    pub predicate: String,
    pub arguments: Vec<Variable>,
    /// The word that it came from.
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Quantifier {
    Some,
    Every,
    No,
    /// A name, a pronoun or a definite phrase, which no other operator affects.
    The,
    /// "most", "few", "at least three".
    Other(String),
}

#[derive(Debug, Clone)]
pub enum Formula {
    Atom(Atom),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Not(Box<Formula>),
    If {
        condition: Box<Formula>,
        consequence: Box<Formula>,
    },
    Quantified {
        quantifier: Quantifier,
        variable: Variable,
        restriction: Box<Formula>,
        scope: Box<Formula>,
    },
    /// What is under a modal, or in a role of an event, is not asserted: `may{…}`, `content(e1){…}`.
    Embedded {
        operator: Atom,
        formula: Box<Formula>,
    },
}

impl LogicalForm {
    /// An atom with words for its variables, as in `agent(chase, dog)`, so that it compares with
    /// those of another form.
    pub fn spelt(&self, atom: &Atom) -> String {
        let arguments: Vec<_> =
            atom.arguments.iter().map(|v| self.referents[v.index].as_str()).collect();
        format!("{}({})", atom.predicate, arguments.join(", "))
    }
}

impl Variable {
    pub fn is_event(self) -> bool {
        self.letter == 'e'
    }
}

impl Formula {
    /// A conjunction with none nested in it.
    pub(super) fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let flattened = |part| if let Self::And(parts) = part { parts } else { vec![part] };
        let mut parts: Vec<_> = parts.into_iter().flat_map(flattened).collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::And(parts) }
    }

    /// From left to right, however deeply they are negated or embedded.
    pub fn atoms(&self) -> Vec<&Atom> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::atoms).collect(),
            Self::Not(formula) => formula.atoms(),
            Self::If { condition: first, consequence: second }
            | Self::Quantified { restriction: first, scope: second, .. } => {
                [first.atoms(), second.atoms()].concat()
            }
            Self::Embedded { operator, formula } => [vec![operator], formula.atoms()].concat(),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined =
            |parts: &[Self], sign| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(sign);
        match self {
            Self::Atom(atom) => write!(f, "{atom}"),
            Self::And(parts) => f.write_str(&joined(parts, " ∧ ")),
            Self::Or(parts) => write!(f, "({})", joined(parts, " ∨ ")),
            Self::Not(formula) => write!(f, "¬({formula})"),
            Self::If { condition, consequence } => write!(f, "({condition} → {consequence})"),
            Self::Embedded { operator, formula } => write!(f, "{operator}{{{formula}}}"),
            Self::Quantified { quantifier, variable, restriction, scope } => {
                let sign = match quantifier {
                    Quantifier::Some => "∃",
                    Quantifier::Every => "∀",
                    Quantifier::No => "∄",
                    Quantifier::The => "ι",
                    Quantifier::Other(words) => &format!("{words} "),
                };
                write!(f, "{sign}{variable}[{restriction}]")?;
                match &**scope {
                    Self::And(parts) if parts.is_empty() => Ok(()),
                    Self::And(_) => write!(f, "({scope})"),
                    _ => write!(f, " {scope}"),
                }
            }
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<_> = self.arguments.iter().map(Variable::to_string).collect();
        f.write_str(&self.predicate.replace(' ', "_"))?;
        if arguments.is_empty() { Ok(()) } else { write!(f, "({})", arguments.join(", ")) }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter, self.index + 1)
    }
}
