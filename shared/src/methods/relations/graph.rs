//! A text as a graph: its words, joined by the roles and properties of its logical form.

use sequitur_language::logic::{Atom, Formula, LogicalForm, Quantifier, Variable};
use sequitur_language::{Node, Parse};

/// The name of the relation that a word has to itself, by which it matches wherever it stands.
pub const WORD: &str = "word";

/// Their subject does nothing, and only feels or knows.
const MENTAL_VERBS: &str = "admire adore believe dislike doubt dread enjoy envy expect fear feel \
    forget hate hear hope know like love miss need notice prefer realize regret remember see \
    suspect think trust understand want wish";

/// A relation between two tokens, by their indices. One of a single word has it twice.
#[derive(Debug, Clone, PartialEq)]
pub struct Edge {
    pub name: String,
    pub ends: [usize; 2],
}

/// The relations of a text's form, and then its content words. A text with no form has only those.
pub fn edges(parse: &Parse) -> Vec<Edge> {
    let mut graph = Graph { parse, bound: Vec::new(), edges: Vec::new() };
    if let Ok(form) = LogicalForm::new(parse) {
        graph.walk(&form.formula);
    }
    graph.resolve_copulas();
    for word in parse.nodes().filter(|&word| has_content(word)) {
        graph.add(WORD, [word.index; 2]);
    }
    graph.edges
}

fn has_content(word: Node<'_>) -> bool {
    let is_open = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "INTJ", "X"].contains(&&*word.pos);
    let is_grammar = word.is(&["aux", "auxpass"]) || word.key() == "be";
    is_open && !is_grammar && word.text.contains(char::is_alphanumeric)
}

struct Graph<'a> {
    parse: &'a Parse,
    /// The variables in scope, each with the token that it stands for.
    bound: Vec<(Variable, usize)>,
    edges: Vec<Edge>,
}

impl Graph<'_> {
    /// Returns the token of the formula's main event, if it has one.
    fn walk(&mut self, formula: &Formula) -> Option<usize> {
        match formula {
            Formula::Atom(atom) => {
                self.relate(atom);
                None
            }
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter().fold(None, |first, part| first.or(self.walk(part)))
            }
            Formula::Not(denied) => self.walk(denied).inspect(|&verb| self.add("not", [verb; 2])),
            Formula::If { condition, consequence } => {
                let condition = self.walk(condition);
                let consequence = self.walk(consequence)?;
                condition.inspect(|&condition| self.add("if", [consequence, condition]));
                Some(consequence)
            }
            Formula::Embedded { operator, formula } => {
                let verb = self.walk(formula)?;
                let word = self.token(operator)?;
                match operator.arguments[..] {
                    [outer] => self.add(&operator.predicate, [self.referent(outer)?, verb]),
                    _ => self.add("modal", [verb, word]),
                }
                operator.arguments.is_empty().then_some(verb)
            }
            Formula::Quantified { quantifier, variable, restriction, scope } => {
                let head = self.token(restriction.atoms().first()?)?;
                self.bound.push((*variable, head));
                self.walk(restriction);
                self.quantify(quantifier, head);
                let inner = self.walk(scope);
                self.bound.pop();
                if variable.is_event() { Some(head) } else { inner }
            }
        }
    }

    fn quantify(&mut self, quantifier: &Quantifier, head: usize) {
        let amount = self.parse.node(head).child(&["nummod", "amod", "det"]);
        match (quantifier, amount) {
            (Quantifier::No, _) => self.add("not", [head; 2]),
            (Quantifier::Other(_), Some(amount)) => self.add("quantity", [head, amount.index]),
            _ => {}
        }
    }

    fn relate(&mut self, atom: &Atom) -> Option<()> {
        let first = self.referent(*atom.arguments.first()?)?;
        let word = self.token(atom)?;
        let Some(&second) = atom.arguments.get(1) else {
            return (word != first).then(|| self.add("is", [first, word]));
        };
        let verb = self.parse.node(first).key();
        let is_felt = atom.predicate == "agent" && MENTAL_VERBS.split(' ').any(|it| it == verb);
        let name = if is_felt { "experiencer" } else { &atom.predicate };
        self.add(name, [first, self.referent(second).unwrap_or(word)]);
        Some(())
    }

    /// "The sky is blue" says what "the blue sky" does, so a form's "be" gives way to its subject.
    fn resolve_copulas(&mut self) {
        let is_subject =
            |edge: &Edge| edge.name == "agent" && self.parse.node(edge.ends[0]).key() == "be";
        let (subjects, others): (Vec<_>, Vec<_>) = self.edges.drain(..).partition(is_subject);
        for Edge { name, ends } in others {
            let subject = subjects.iter().find(|subject| subject.ends[0] == ends[0]);
            let ends =
                ends.map(|end| subject.filter(|s| s.ends[0] == end).map_or(end, |s| s.ends[1]));
            self.add(if name == "attribute" && subject.is_some() { "is" } else { &name }, ends);
        }
    }

    fn referent(&self, variable: Variable) -> Option<usize> {
        self.bound.iter().rfind(|(bound, _)| *bound == variable).map(|&(_, token)| token)
    }

    fn token(&self, atom: &Atom) -> Option<usize> {
        self.parse.tokens.binary_search_by_key(&atom.span, |token| token.span).ok()
    }

    /// A coordination copies what is in its scope, and a graph has each relation once.
    fn add(&mut self, name: &str, ends: [usize; 2]) {
        let edge = Edge { name: name.to_owned(), ends };
        if !self.edges.contains(&edge) {
            self.edges.push(edge);
        }
    }
}

#[cfg(test)]
mod tests {
    use sequitur_language::annotated;
    use sequitur_types::Side;

    use super::*;

    fn graph(annotation: &str) -> String {
        let parse = annotated(annotation, Side::Premise).1;
        let shown = |Edge { name, ends }: Edge| {
            format!("{name}({})", ends.map(|end| parse.node(end).key()).join(" "))
        };
        Vec::from_iter(edges(&parse).into_iter().filter(|edge| edge.name != WORD).map(shown))
            .join(" ")
    }

    #[test]
    fn a_passive_has_the_graph_of_its_active() {
        let active = "Dogs=dog:NNS:nsubj:chase chase:VBP cats=cat:NNS:dobj:chase";
        let passive = "Cats=cat:NNS:nsubjpass:chased are:VBP:auxpass:chased chased=chase:VBN \
            by:IN:agent:chased dogs=dog:NNS:pobj:by";
        assert_eq!([graph(active), graph(passive)], ["agent(chase dog) theme(chase cat)"; 2]);
    }

    #[test]
    fn a_property_is_the_same_before_its_noun_and_after_be() {
        assert_eq!(graph("Snow:NN:nsubj:is is=be:VBZ cold:JJ:acomp:is"), "is(snow cold)");
        let before = "Cold:JJ:amod:snow snow:NN:nsubj:fell fell=fall:VBD";
        assert_eq!(graph(before), "is(snow cold) agent(fall snow)");
    }

    #[test]
    fn each_conjunct_has_its_own_role_and_a_denial_is_a_relation() {
        let text = "Ana:NNP:nsubj:like and:CC:cc:Ana Rui:NNP:conj:Ana never:RB:neg:like like:VBP";
        assert_eq!(graph(text), "experiencer(like ana) not(like like) experiencer(like rui)");
    }
}
