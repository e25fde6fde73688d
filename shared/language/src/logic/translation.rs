//! From a parse to its logical form.
//!
//! Definite phrases take the widest scope, then the agent, then negation and modals, then the
//! other roles in their order. The text's word order plays no part, so a passive has the form of
//! its active.

use super::clause::{Clause, Role, has_own_subject, obliques, subject};
use super::formula::{Atom, Formula, LogicalForm, Quantifier, Variable};
use super::quantifier::quantifier;
use super::{Unreadable, check_length};
use crate::{Node, Parse};

/// Each coordination copies what is in its scope, so a few of them can make a form vast.
const MOST_ATOMS: usize = 2000;

type Translated<T = Formula> = Result<T, Unreadable>;

impl LogicalForm {
    pub fn new(parse: &Parse) -> Translated<Self> {
        check_length(parse)?;
        let mut translator =
            Translator { referents: Vec::new(), bound: vec![None; parse.tokens.len()] };
        let sentences =
            parse.roots().filter(|root| root.is_verb()).map(|root| translator.clauses(root));
        let sentences = sentences.collect::<Translated<Vec<_>>>()?;
        if sentences.is_empty() {
            return Err(Unreadable::NoMainVerb);
        }
        Ok(Self { formula: Formula::and(sentences), referents: translator.referents })
    }
}

struct Translator {
    referents: Vec<String>,
    /// The variable of each token that has one.
    bound: Vec<Option<Variable>>,
}

/// A noun phrase, waiting for its scope. Coordinated nouns share the variable.
struct Binder {
    variable: Variable,
    conjuncts: Vec<(Quantifier, Formula)>,
    is_disjunction: bool,
}

impl Translator {
    /// A verb and those coordinated with it, inside the scope of a subject that they share.
    fn clauses(&mut self, first: Node<'_>) -> Translated {
        let verbs = first.conjuncts();
        let is_shared = verbs.iter().any(|&verb| verb != first && !has_own_subject(verb));
        let shared = match subject(first).filter(|subject| is_shared && !subject.is_verb()) {
            Some(subject) => self.bind(subject)?.1,
            None => None,
        };
        let clauses = verbs.iter().map(|&verb| self.clause(&Clause::new(verb)));
        let clauses = joined(clauses.collect::<Translated<_>>()?, is_disjunction(&verbs));
        wrap(shared.into_iter().collect(), clauses)
    }

    fn clause(&mut self, clause: &Clause<'_>) -> Translated {
        let is_clause = |node: Node<'_>| {
            node.is_verb() && !node.is(&["acomp", "pobj", "dobj", "nsubj", "attr"])
        };
        let (embedded, phrases): (Vec<_>, Vec<_>) =
            clause.arguments.iter().partition(|(_, node)| is_clause(*node));

        let mut wide = Vec::new();
        let mut narrow = Vec::new();
        let mut fillers = Vec::new();
        for (role, node) in phrases {
            let (variable, binder) = self.bind(*node)?;
            fillers.push((role, variable, *node));
            let Some(binder) = binder else { continue };
            if *role == Role::Agent || binder.is_definite() { &mut wide } else { &mut narrow }
                .push(binder);
        }
        wide.sort_by_key(|binder| !binder.is_definite());

        let event = self.variable('e', clause.verb);
        let mut body: Vec<_> = fillers
            .iter()
            .map(|&(role, filler, node)| Formula::Atom(atom(role, [event, filler], node)))
            .collect();
        let adverbs = clause.verb.children(&["advmod"]).filter(|adverb| adverb.tag != "WRB");
        body.extend(adverbs.map(|adverb| Formula::Atom(atom(adverb.key(), [event], adverb))));
        let mut conditions = Vec::new();
        // A clause that is the shared subject of this one has been translated further out.
        for &(ref role, verb) in
            embedded.into_iter().filter(|(_, verb)| verb.lies_under(clause.verb))
        {
            let formula = self.clauses(verb)?;
            match role {
                Role::Circumstance(word) if word == "if" => conditions.push(formula),
                Role::Circumstance(word) if word == "unless" => {
                    conditions.push(Formula::Not(formula.into()))
                }
                _ => body.push(Formula::Embedded {
                    operator: atom(role, [event], verb),
                    formula: formula.into(),
                }),
            }
        }

        let mut formula = wrap(
            narrow,
            Formula::Quantified {
                quantifier: Quantifier::Some,
                variable: event,
                restriction: Formula::Atom(atom(clause.predicate(), [event], clause.verb)).into(),
                scope: Formula::and(body).into(),
            },
        )?;
        formula = under_operators(clause, formula);
        if !conditions.is_empty() {
            formula = Formula::If {
                condition: Formula::and(conditions).into(),
                consequence: formula.into(),
            };
        }
        wrap(wide, formula)
    }

    /// A phrase's variable, with its binder unless a clause further out has bound it.
    fn bind(&mut self, head: Node<'_>) -> Translated<(Variable, Option<Binder>)> {
        if let Some(variable) = self.bound[head.index] {
            return Ok((variable, None));
        }
        let variable = self.variable('x', head);
        let heads = head.conjuncts();
        heads.iter().for_each(|head| self.bound[head.index] = Some(variable));
        let mut conjuncts = Vec::new();
        for &conjunct in &heads {
            let (quantifier, words) = quantifier(conjunct, head);
            conjuncts.push((quantifier, self.description(conjunct, variable, &words)?));
        }
        Ok((variable, Some(Binder { variable, conjuncts, is_disjunction: is_disjunction(&heads) })))
    }

    /// All that a phrase says of its variable, but for the words of its quantifier.
    fn description(
        &mut self,
        head: Node<'_>,
        variable: Variable,
        spent: &[Node<'_>],
    ) -> Translated {
        const MODIFIERS: &[&str] = &["compound", "amod", "nmod", "nummod", "advmod", "npadvmod"];
        let is_modifier = |word: Node<'_>| {
            (word.is(MODIFIERS) || (word.is(&["conj"]) && word.parent() != head))
                && !spent.iter().any(|spent| spent.index == word.index)
        };
        let property = |word: Node<'_>| Formula::Atom(atom(word.key(), [variable], word));
        let modifiers = head.subtree(is_modifier).into_iter().filter(|&word| word != head);
        let mut parts: Vec<_> = [head].into_iter().chain(modifiers).map(property).collect();

        for child in head.dependents() {
            match child.relation.as_str() {
                "poss" => parts.push(self.related(&Role::Oblique("of".into()), variable, child)?),
                "prep" => {
                    for (role, object) in obliques(child) {
                        parts.push(self.related(&role, variable, object)?);
                    }
                }
                "appos" => {
                    self.bound[child.index] = Some(variable);
                    parts.push(self.description(child, variable, &[])?);
                }
                "acl" | "relcl" => parts.push(self.clauses(child)?),
                "ccomp" | "xcomp" => parts.push(self.related(&Role::Content, variable, child)?),
                _ => {}
            }
        }
        Ok(Formula::and(parts))
    }

    fn related(&mut self, role: &Role, variable: Variable, other: Node<'_>) -> Translated {
        if other.is_verb() && !other.is(&["pobj", "poss"]) {
            let formula = self.clauses(other)?.into();
            return Ok(Formula::Embedded { operator: atom(role, [variable], other), formula });
        }
        let (filler, binder) = self.bind(other)?;
        wrap(binder.into_iter().collect(), Formula::Atom(atom(role, [variable, filler], other)))
    }

    fn variable(&mut self, letter: char, word: Node<'_>) -> Variable {
        self.referents.push(word.key().to_owned());
        Variable { letter, index: self.referents.len() - 1 }
    }
}

impl Binder {
    fn is_definite(&self) -> bool {
        matches!(self.conjuncts[..], [(Quantifier::The, _)])
    }
}

/// Puts `scope` under the binders, the first outermost.
fn wrap(binders: Vec<Binder>, mut scope: Formula) -> Translated {
    for Binder { variable, conjuncts, is_disjunction } in binders.into_iter().rev() {
        if conjuncts.len() * scope.atoms().len() > MOST_ATOMS {
            return Err(Unreadable::TooManyCoordinations);
        }
        let quantified = |(quantifier, restriction): (_, Formula)| Formula::Quantified {
            quantifier,
            variable,
            restriction: restriction.into(),
            scope: scope.clone().into(),
        };
        scope = joined(conjuncts.into_iter().map(quantified).collect(), is_disjunction);
    }
    Ok(scope)
}

/// "Cannot" denies the possibility, and "must not" demands the denial.
fn under_operators(clause: &Clause<'_>, formula: Formula) -> Formula {
    let negated = |formula: Formula| match clause.negation() {
        Some(_) => Formula::Not(formula.into()),
        None => formula,
    };
    let Some(modal) = clause.modal() else { return negated(formula) };
    let embedded = |formula: Formula| Formula::Embedded {
        operator: atom(modal.key(), [], modal),
        formula: formula.into(),
    };
    match modal.key() {
        "can" | "could" | "need" => negated(embedded(formula)),
        _ => embedded(negated(formula)),
    }
}

fn joined(parts: Vec<Formula>, is_disjunction: bool) -> Formula {
    if is_disjunction && parts.len() > 1 { Formula::Or(parts) } else { Formula::and(parts) }
}

fn is_disjunction(conjuncts: &[Node<'_>]) -> bool {
    conjuncts.iter().flat_map(|conjunct| conjunct.children(&["cc"])).any(|word| word.key() == "or")
}

fn atom<const N: usize>(
    predicate: impl ToString,
    arguments: [Variable; N],
    word: Node<'_>,
) -> Atom {
    Atom { predicate: predicate.to_string(), arguments: arguments.into(), span: word.span }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Side;

    use super::*;
    use crate::annotated;

    fn form(annotation: &str) -> String {
        LogicalForm::new(&annotated(annotation, Side::Premise).1).unwrap().formula.to_string()
    }

    #[test]
    fn a_passive_has_the_form_of_its_active() {
        let active =
            "Every:DT:det:dog dog:NN:nsubj:chased chased=chase:VBD a:DT:det:cat cat:NN:dobj:chased";
        let passive = "A:DT:det:cat cat:NN:nsubjpass:chased was:VBD:auxpass:chased chased=chase:VBN \
            by:IN:agent:chased every:DT:det:dog dog:NN:pobj:by";
        let expected = "∀x1[dog(x1)] ∃x2[cat(x2)] ∃e3[chase(e3)](agent(e3, x1) ∧ theme(e3, x2))";
        assert_eq!([form(active), form(passive)], [expected; 2]);
    }

    #[test]
    fn negation_and_modals_keep_their_scope() {
        let with = |modal| form(&format!("Ana:NNP:nsubj:go {modal}:MD:aux:go not:RB:neg:go go:VB"));
        assert_eq!(with("can"), "ιx1[ana(x1)] ¬(can{∃e2[go(e2)] agent(e2, x1)})");
        assert_eq!(with("must"), "ιx1[ana(x1)] must{¬(∃e2[go(e2)] agent(e2, x1))}");
    }

    #[test]
    fn a_complement_is_embedded_and_shares_its_subject() {
        let text = "Ana:NNP:nsubj:tried tried=try:VBD to:TO:aux:swim swim:VB:xcomp:tried";
        let expected =
            "ιx1[ana(x1)] ∃e2[try(e2)](agent(e2, x1) ∧ content(e2){∃e3[swim(e3)] agent(e3, x1)})";
        assert_eq!(form(text), expected);
    }

    #[test]
    fn a_relative_clause_restricts_its_quantifier() {
        let text = "No:DT:det:bird bird:NN:nsubj:flies that:WDT:nsubj:swims swims=swim:VBZ:relcl:bird flies=fly:VBZ";
        assert_eq!(
            form(text),
            "∄x1[bird(x1) ∧ ∃e2[swim(e2)] agent(e2, x1)] ∃e3[fly(e3)] agent(e3, x1)"
        );
    }

    #[test]
    fn coordination_distributes() {
        let nouns = "Ana:NNP:nsubj:won or:CC:cc:Ana Rui:NNP:conj:Ana won=win:VBD";
        let won = "∃e2[win(e2)] agent(e2, x1)";
        assert_eq!(form(nouns), format!("(ιx1[ana(x1)] {won} ∨ ιx1[rui(x1)] {won})"));
        let verbs =
            "Most:JJS:amod:cats cats=cat:NNS:nsubj:eat eat:VBP and:CC:cc:eat sleep:VBP:conj:eat";
        assert_eq!(
            form(verbs),
            "most x1[cat(x1)](∃e2[eat(e2)] agent(e2, x1) ∧ ∃e3[sleep(e3)] agent(e3, x1))"
        );
    }

    #[test]
    fn a_condition_is_not_asserted() {
        let text = "If:IN:mark:rains it:PRP:nsubj:rains rains=rain:VBZ:advcl:stay we:PRP:nsubj:stay stay:VBP";
        assert_eq!(
            form(text),
            "ιx1[we(x1)] (ιx3[it(x3)] ∃e4[rain(e4)] agent(e4, x3) → ∃e2[stay(e2)] agent(e2, x1))"
        );
    }

    #[test]
    fn a_phrase_without_a_verb_has_no_form() {
        assert!(LogicalForm::new(&annotated("Green:JJ:amod:tea tea:NN", Side::Premise).1).is_err());
    }
}
