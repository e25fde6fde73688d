//! Cuts a text into figures, words and marks. The analyser's tokens keep "10ml" whole, and cut
//! "2025-05-03" up.

use std::sync::LazyLock;

use fancy_regex::Regex;
use sequitur_language::{Node, Parse};
use sequitur_types::{Side, Span};

use crate::quantity::piece::Piece;

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
        r"[0-9]+(?:[.,:/][0-9]+)*",
        r"[aApP]\.[mM]\.?",
        r"\p{L}+(?:['’]\p{L}+)*",
        r"\S",
    ];
    Regex::new(&kinds.join("|")).expect("the pattern is valid")
});

pub fn pieces(text: &str, side: Side, parse: &Parse) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut read = 0;
    let mut end = 0;
    for found in PIECE.find_iter(text).flatten() {
        let start = end + text[read..found.start()].chars().count();
        let is_joined = start == end && read > 0;
        read = found.end();
        end = start + found.as_str().chars().count();
        let mut piece = Piece {
            span: Some(Span { side, start, end }),
            is_joined,
            is_verb: node_at(parse, start).is_some_and(Node::is_verb),
            is_name: node_at(parse, start)
                .is_some_and(|it| it.tag.starts_with("NNP") || it.text == "I"),
            ..Piece::word(found.as_str())
        };
        if piece.key.starts_with(['a', 'p']) {
            piece.key.retain(|letter| letter != '.');
        }
        pieces.push(piece);
    }
    pieces
}

/// The token that has the character at `place`.
pub fn node_at(parse: &Parse, place: usize) -> Option<Node<'_>> {
    let index = parse.tokens.partition_point(|token| token.span.end <= place);
    (index < parse.tokens.len()).then(|| parse.node(index))
}
