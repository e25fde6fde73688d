//! A checked answer, marked up for a terminal. Icons and brackets say all that its colours do.

use console::{Style, style};
use sequitur::uses::Piece;
use sequitur::uses::check::{CheckedSentence, Quote, Source, Support};
use store::documents::is_converted;
use store::terminal::output::printable;

pub fn describe(name: &str, sentences: &[CheckedSentence], sources: &[Source]) -> String {
    let count = |label| sentences.iter().filter(|sentence| sentence.label == label).count();
    let mut counts = Vec::from(Support::ALL.map(|it| format!("{} {}", count(Some(it)), it.name())));
    counts.extend((count(None) > 0).then(|| format!("{} not judged", count(None))));
    let heading = format!("{}: {}", one_line(name), counts.join(", "));
    let mut lines = vec![style(heading).bold().to_string()];
    for sentence in sentences {
        lines.extend(describe_sentence(sentence, sources));
    }
    lines.join("\n") + "\n"
}

fn describe_sentence(sentence: &CheckedSentence, sources: &[Source]) -> Vec<String> {
    let Some(label) = sentence.label else {
        return vec![
            style(format!("{} {}", CheckedSentence::UNJUDGED, one_line(&sentence.text)))
                .dim()
                .to_string(),
        ];
    };
    let tone =
        [Style::new().green(), Style::new().red(), Style::new().yellow()][label as usize].clone();
    let quoted = |lead: &str, quote: &Quote| {
        let place = format!("{lead} {}", one_line(&place(quote, sources)));
        format!("    {}  {}", style(place).dim(), marked(sentence.pieces_of(quote), &Style::new()))
    };
    let mut lines =
        vec![format!("{} {}", tone.apply_to(label.icon()), marked(sentence.pieces(), &tone))];
    lines.extend(sentence.sums.iter().map(|sum| format!("    {}", style(one_line(sum)).dim())));
    let lead = match (label, &sentence.citation) {
        (_, Some(citation)) => &format!("wrongly cited; its support is in {},", citation.marks()),
        (Support::Supported, _) if sentence.conflict.is_none() => return lines,
        (Support::Supported, _) => "supported by",
        (Support::Contradicted, _) => "contradicted by",
        (Support::Unsupported, _) => "unsupported; the closest is",
    };
    lines.extend(sentence.evidence.iter().map(|quote| quoted(lead, quote)));
    lines.extend(sentence.conflict.iter().map(|quote| quoted("in conflict with", quote)));
    if sentence.evidence.is_empty() {
        lines.push(format!("    {}", style("unsupported; no passage is about this").dim()));
    }
    lines
}

/// With its line, if it is in one of the `files` and an editor can open that.
fn place(quote: &Quote, files: &[Source]) -> String {
    let file = files.iter().find(|it| it.name == quote.source && !is_converted(&it.name));
    let mut quote = quote.clone();
    if let Some(file) = file {
        let breaks = file.text.chars().take(quote.start).filter(|&letter| letter == '\n');
        quote.source += &format!(":{}", 1 + breaks.count());
    }
    quote.place("page")
}

fn marked(pieces: Vec<Piece>, tone: &Style) -> String {
    let piece = |Piece { text, marked }| match marked {
        true => tone.clone().bold().apply_to(format!("«{}»", one_line(&text))).to_string(),
        false => tone.apply_to(one_line(&text)).to_string(),
    };
    pieces.into_iter().map(piece).collect()
}

fn one_line(text: &str) -> String {
    printable(&text.replace("\r\n", " ").replace(['\n', '\r'], " "))
}
