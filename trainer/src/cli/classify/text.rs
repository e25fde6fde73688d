//! A verdict and its evidence, laid out for a terminal.

use sequitur::uses::Certainty;
use sequitur::{
    Evidence, EvidenceKind, Matching, Method, Pair, ProofLine, Relation, Resource, Side, Verdict,
};
use store::terminal::output;

/// The most code points of one side's marked words that a line shows.
const QUOTE_LIMIT: usize = 240;
/// Where the drawing of an alignment wraps, its labels aside.
const DRAWING_WIDTH: usize = 64;

/// A verdict with its reasons, which attention is not.
pub fn headline(method: &Method, verdict: &Verdict, pair: &Pair) -> String {
    let mut verdict = verdict.clone();
    verdict.evidence.retain(|evidence| evidence.kind != EvidenceKind::Attention);
    // The note of an effect has named what follows it.
    let effect = verdict.evidence.iter().position(|it| it.kind == EvidenceKind::Effect);
    verdict.evidence.truncate(effect.map_or(usize::MAX, |at| at + 1));
    describe(method, &verdict, pair)
}

/// A verdict alone. An abstention has no line.
pub fn line(method: &Method, verdict: &Verdict) -> Option<String> {
    let has_decided = verdict.label.is_some() || verdict.score.is_some();
    has_decided.then(|| format!("{}: {}", method.name(), output::summary(verdict)))
}

pub fn describe(method: &Method, verdict: &Verdict, pair: &Pair) -> String {
    let mut lines = vec![format!("{}: {}", method.name(), output::summary(verdict))];
    // The decision of `best` names its model already.
    let has_decision = verdict.evidence.iter().any(|item| item.kind == EvidenceKind::Decision);
    let model = verdict.model.as_ref().filter(|model| *model != method.name() && !has_decision);
    lines.extend(model.map(|model| format!("  The model is {model}.")));
    if let Some(Certainty::CloseTo(rival)) =
        Certainty::of(verdict).filter(|_| verdict.model.is_some())
    {
        lines.push(format!("  It is a close call between that and {rival}."));
    }
    let (links, reasons): (Vec<_>, Vec<_>) =
        verdict.evidence.iter().partition(|evidence| evidence.kind == EvidenceKind::Alignment);
    let mut number = 0;
    for evidence in reasons {
        if let Some(line) = &evidence.line {
            number += 1;
            lines.push(format!("  {number}. {}", sentence(line)));
            lines.push(format!("       {}: {}", line.rule, evidence.note));
            continue;
        }
        if let (EvidenceKind::Effect, Some(fall)) = (evidence.kind, evidence.weight) {
            if fall < 0.005 {
                lines.push(format!("  {}", evidence.note));
                continue;
            }
            let words = evidence.spans.iter().map(|span| format!("“{}”", span.text(pair)));
            let words = Vec::from_iter(words).join(", ");
            lines
                .push(format!("  {} Without {words}, it is {fall:.2} less likely.", evidence.note));
            continue;
        }
        let stage = evidence.stage.as_ref().filter(|_| evidence.kind != EvidenceKind::Decision);
        let stage = stage.map(|stage| format!("{stage}: ")).unwrap_or_default();
        let weight = evidence.weight.map(|weight| format!("{weight:+.2}  ")).unwrap_or_default();
        lines.push(format!("  {stage}{weight}{}", evidence.note));
        // A word's effect names its word.
        if !method.needs(Resource::SentenceModel) {
            lines.extend(Side::BOTH.into_iter().filter_map(|side| quote(evidence, side, pair)));
        }
        lines.extend(evidence.matching.iter().flat_map(|matching| matches(matching)));
    }
    lines.extend(alignment(&links, pair));
    lines.join("\n")
}

/// The matrix, a block for each name: the first text's relations down, and the second's across.
fn matches(matching: &Matching) -> Vec<String> {
    let words = |side: usize, index: usize| matching.graphs[side][index].words.join(", ");
    let block = |(first, [rows, columns]): (&Relation, [Vec<usize>; 2])| {
        let corner = format!("    {} × {}", first.name, first.weight);
        let header = [corner].into_iter().chain(columns.iter().map(|&column| words(1, column)));
        let row = |row: usize| {
            let cells =
                columns.iter().map(|&column| format!("{:.2}", matching.matrix[row][column]));
            [format!("      {}", words(0, row))].into_iter().chain(cells).collect()
        };
        output::laid_out(header, rows.into_iter().map(row))
    };
    matching.blocks().into_iter().map(block).collect()
}

fn sentence(line: &ProofLine) -> String {
    let words = line.words.iter().map(|word| match word.polarity {
        Some(polarity) => format!("{}{}", word.text, polarity.arrow()),
        None => word.text.clone(),
    });
    Vec::from_iter(words).join(" ")
}

fn quote(evidence: &Evidence, side: Side, pair: &Pair) -> Option<String> {
    let spans = evidence.spans.iter().filter(|span| span.side == side);
    let words: Vec<_> = spans.take(QUOTE_LIMIT).map(|span| span.text(pair)).collect();
    let mut quote = words.join(" · ").replace('\n', " ");
    if let Some((end, _)) = quote.char_indices().nth(QUOTE_LIMIT) {
        quote.replace_range(end.., "…");
    }
    (!quote.is_empty()).then(|| format!("    {side}: {quote}"))
}

/// Each word of the hypothesis under its match. A dotted link is explained below the drawing.
fn alignment(links: &[&Evidence], pair: &Pair) -> Vec<String> {
    let mut blocks = Vec::<[String; 3]>::new();
    let mut notes = Vec::new();
    for link in links {
        let [given, wanted] = [0, 1].map(|side| link.spans[side].text(pair));
        let is_same = given.to_lowercase() == wanted.to_lowercase();
        notes.extend((!is_same).then(|| format!("    {}", link.note)));
        let width = given.chars().count().max(wanted.chars().count()) + 2;
        if blocks.last().is_none_or(|[row, ..]| row.chars().count() + width > DRAWING_WIDTH) {
            blocks.push(Default::default());
        }
        let cells = [given.as_str(), if is_same { "│" } else { "┊" }, &wanted];
        for (row, cell) in blocks.last_mut().into_iter().flatten().zip(cells) {
            *row += &format!("{cell:width$}");
        }
    }
    let rows = blocks.iter().flat_map(|block| ["premise", "", "hypothesis"].into_iter().zip(block));
    rows.map(|(side, row)| format!("  {side:12}{}", row.trim_end())).chain(notes).collect()
}
