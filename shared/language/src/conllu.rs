//! A parse as CoNLL-U, with entities in the last column.

use super::parse::{Node, Parse};

pub fn conllu(parse: &Parse) -> String {
    parse.roots().zip(1..).map(|(root, number)| sentence(root, number)).collect()
}

fn sentence(root: Node<'_>, number: usize) -> String {
    let nodes = root.subtree(|_| true);
    let spaced =
        |node: &Node<'_>| node.text.clone() + if node.has_space_after() { " " } else { "" };
    let text: String = nodes.iter().map(spaced).collect();
    let lines: String = nodes.iter().map(|&node| line(node, &nodes)).collect();
    format!("# sent_id = {number}\n# text = {}\n{lines}\n", text.trim_end())
}

fn line(node: Node<'_>, sentence: &[Node<'_>]) -> String {
    let id = |index| 1 + sentence.partition_point(|node| node.index < index);
    let entity = node.entity().map(|entity| {
        let place = if entity.tokens.start == node.index { 'B' } else { 'I' };
        format!("NER={place}-{}", entity.kind)
    });
    let space = (!node.has_space_after()).then(|| "SpaceAfter=No".to_owned());
    let columns = [
        &*id(node.index).to_string(),
        node.text.as_str(),
        &node.lemma,
        &node.pos,
        &node.tag,
        &node.features,
        &if node.is_root() { 0 } else { id(node.head) }.to_string(),
        if node.is_root() { "root" } else { &node.relation },
        "",
        &entity.into_iter().chain(space).collect::<Vec<_>>().join("|"),
    ];
    columns.map(|column| if column.is_empty() { "_" } else { column }).join("\t") + "\n"
}

#[cfg(test)]
mod tests {
    use sequitur_types::Side;

    use super::*;
    use crate::annotated;

    #[test]
    fn each_sentence_counts_from_one() {
        let text = "Stop:VB Ana:NNP:nsubj:left@PERSON left=leave:VBD";
        let expected = "# sent_id = 1\n# text = Stop\n1\tStop\tStop\t_\tVB\t_\t0\troot\t_\t_\n\n\
            # sent_id = 2\n# text = Ana left\n1\tAna\tAna\t_\tNNP\t_\t2\tnsubj\t_\tNER=B-PERSON\n\
            2\tleft\tleave\t_\tVBD\t_\t0\troot\t_\t_\n\n";
        assert_eq!(conllu(&annotated(text, Side::Premise).1), expected);
    }
}
