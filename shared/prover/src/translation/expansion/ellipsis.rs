//! Words that are left out since they were just said: "Ana sang, and so did Bo", "a blue one".

use std::ops::Range;

use sequitur_language::{Node, Parse};

use super::{is_one_of, sentences};
use crate::translation::edit::{Edit, Written, copied, supplied};
use crate::vocabulary;

const JOINING: &str = ", and but then before after";
const ECHOING: &str = "too either also";

pub fn edits(parse: &Parse) -> Vec<Edit> {
    let clauses = clauses(parse);
    let edit = |pair: &[Range<usize>]| {
        let earlier = Clause::read(parse, &pair[0])?;
        let nodes = Vec::from_iter(pair[1].clone().map(|index| parse.node(index)));
        verb_phrase(&earlier, &nodes).or_else(|| noun(&earlier, &nodes))
    };
    clauses.windows(2).filter_map(edit).collect()
}

/// Each sentence, cut before every joining word that a verb follows.
fn clauses(parse: &Parse) -> Vec<Range<usize>> {
    let mut clauses = Vec::new();
    for sentence in sentences(parse) {
        let has_verb =
            |tokens: Range<usize>| tokens.map(|index| parse.node(index)).any(Node::is_verb);
        let mut start = sentence.start;
        for index in sentence.clone().filter(|&index| is_one_of(parse.node(index), JOINING)) {
            if index == start || has_verb(start..index) && has_verb(index..sentence.end) {
                clauses.extend((index > start).then_some(start..index));
                start = index + 1;
            }
        }
        clauses.extend((start < sentence.end).then_some(start..sentence.end));
    }
    clauses
}

/// A clause with one verb.
struct Clause<'a> {
    verb: Node<'a>,
    /// Where it ends, before any "too".
    end: usize,
}

impl<'a> Clause<'a> {
    fn read(parse: &'a Parse, tokens: &Range<usize>) -> Option<Self> {
        let nodes = Vec::from_iter(tokens.clone().map(|index| parse.node(index)));
        let [verb] = Vec::from_iter(
            nodes.iter().copied().filter(|it| it.is_verb() && !it.is(&["aux", "auxpass"])),
        )[..] else {
            return None;
        };
        // "Ana fed her cat, and so did Bo" can be either's cat.
        let is_clear = |node: &Node<'_>| {
            !node.tag.starts_with("PRP")
                && !vocabulary::is_negative(node.key())
                && !node.key().starts_with("any")
        };
        let end = tokens.end - nodes.iter().rev().take_while(|&&it| is_one_of(it, ECHOING)).count();
        (verb.index > tokens.start && nodes.iter().filter(|it| it.index > verb.index).all(is_clear))
            .then_some(Self { verb, end })
    }

    /// What follows `auxiliary` in its place. A phrase that opens with `preposition` is left out.
    fn echoed(&self, auxiliary: Node<'_>, preposition: Option<Node<'_>>) -> Option<Vec<Written>> {
        let Self { verb, end } = *self;
        let parse = verb.parse;
        let own = verb
            .children(&["aux", "auxpass"])
            .map(Node::key)
            .filter(|it| *it != "do")
            .collect::<Vec<_>>();
        let head = match auxiliary.key() {
            "do" if own.is_empty() && verb.key() != "be" => supplied(verb.key(), verb),
            "be" if own.is_empty() && verb.key() == "be" => Vec::new(),
            "will" if verb.key() != "be" && own.iter().all(|it| matches!(*it, "have" | "will")) => {
                supplied(verb.key(), verb)
            }
            key if own == [key] => copied(parse, verb.index..verb.index + 1),
            _ => return None,
        };
        let replaced = match preposition {
            Some(new) => (verb.index..end)
                .map(|index| parse.node(index))
                .find(|it| it.key() == new.key())?
                .extent(),
            None => end..end,
        };
        let rest = [verb.index + 1..replaced.start, replaced.end..end]
            .into_iter()
            .flat_map(|tokens| copied(parse, tokens));
        Some(head.into_iter().chain(rest).collect())
    }
}

/// "Bo did too", "Bo has not", "Bo did at five", "so did Bo".
fn verb_phrase(earlier: &Clause<'_>, nodes: &[Node<'_>]) -> Option<Edit> {
    // "Cy said that Bo did too".
    let report = nodes.iter().rposition(|&it| is_one_of(it, "said says thinks thought knows knew"));
    let nodes = &nodes[report.map_or(0, |at| at + 1)..];
    let nodes = &nodes[usize::from(report.is_some() && is_one_of(*nodes.first()?, "that"))..];
    let at = nodes.iter().position(|it| it.is_verb() || it.tag == "MD")?;
    let (before, auxiliary, after) = (&nodes[..at], nodes[at], &nodes[at + 1..]);
    let is_subject = |nodes: &[Node<'_>]| {
        let is_nominal = |it: &Node<'_>| it.tag.starts_with(['N', 'D', 'J', 'P']);
        nodes.iter().all(is_nominal)
            && nodes.last().is_some_and(|it| it.tag.starts_with(['N', 'P']))
    };
    let tokens = |nodes: &[Node<'_>]| Some(nodes.first()?.index..nodes.last()?.index + 1);
    let parse = auxiliary.parse;
    if let [so] = before
        && is_one_of(*so, "so neither nor")
        && is_subject(after)
    {
        let denial = supplied(if is_one_of(*so, "so") { "" } else { "not" }, *so);
        let words = [
            copied(parse, tokens(after)?),
            copied(parse, tokens(&[auxiliary])?),
            denial,
            earlier.echoed(auxiliary, None)?,
        ];
        return Some(Edit { tokens: tokens(nodes)?, words: words.concat() });
    }
    let denials = after.iter().take_while(|&&it| is_one_of(it, "not n't")).count();
    let start = auxiliary.index + 1 + denials;
    let (replaced, preposition) = match after[denials..] {
        [] => (0, None),
        [echo] if is_one_of(echo, ECHOING) => (1, None),
        // "Bo is at home" lacks nothing.
        [preposition, ..] if preposition.tag == "IN" && auxiliary.key() == "do" => {
            (0, Some(preposition))
        }
        _ => return None,
    };
    let words = earlier.echoed(auxiliary, preposition).filter(|_| is_subject(before))?;
    Some(Edit { tokens: start..start + replaced, words })
}

/// "Bo owns one too", "Bo owns a blue one", after the same verb with an object.
fn noun(earlier: &Clause<'_>, nodes: &[Node<'_>]) -> Option<Edit> {
    let object =
        earlier.verb.child(&["dobj"]).filter(|it| it.tag == "NN" && it.index + 1 == earlier.end)?;
    let one =
        *nodes.iter().rfind(|&&it| !is_one_of(it, ECHOING)).filter(|&&it| is_one_of(it, "one"))?;
    let verb = nodes.iter().find(|it| it.key() == earlier.verb.key() && it.index < one.index)?;
    // Who does not own one may own another car.
    let is_affirmed = !nodes
        .iter()
        .any(|it| vocabulary::is_negative(it.key()) || is_one_of(*it, "n't only just exactly"));
    let article = supplied(if verb.index + 1 == one.index { "a" } else { "" }, one);
    let end = nodes.last()?.index + 1;
    let is_plain = object
        .dependents()
        .all(|it| it.is(&["det"]) || it.is(&["amod"]) && !it.is_word(vocabulary::NON_INTERSECTIVE));
    (is_affirmed && is_plain).then(|| Edit {
        tokens: one.index..end,
        words: [article, supplied(&object.text, one)].concat(),
    })
}
