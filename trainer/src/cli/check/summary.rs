//! The figures with which a check of a log ends.

use sequitur::uses::check::{Comparison, Report, Summary};
use serde::Serialize;
use store::terminal::output::{counted, figure, laid_out};

/// The most answers that are listed for having got worse.
const MOST_LISTED: usize = 10;
/// The characters of a question that are shown there.
const SHOWN: usize = 60;
const SIGNIFICANCE: f64 = 0.05;

/// A line of `--summary --json`.
#[derive(Serialize)]
pub struct Line<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<&'a Comparison>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [String],
}

/// One for each group, and then one for the whole.
pub fn lines(report: &Report) -> Vec<Line<'_>> {
    let groups = Summary::of_groups(&report.answers).into_iter();
    let whole = Line {
        summary: Summary::of(&report.answers),
        baseline: report.comparison.as_ref(),
        unread: &report.unread,
    };
    groups.map(|summary| Line { summary, baseline: None, unread: &[] }).chain([whole]).collect()
}

/// `by` is the column of any groups.
pub fn describe(report: &Report, by: &str) -> String {
    let groups = Summary::of_groups(&report.answers);
    let row = |it: &Summary| {
        let name =
            it.group.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| "–".to_owned());
        vec![name, it.answers.to_string(), figure(it.sound), figure(it.faithfulness), interval(it)]
    };
    let header =
        [by, "answers", "with no fault", "faithfulness", "95% interval"].map(str::to_owned);
    let table = (!groups.is_empty()).then(|| laid_out(header.into_iter(), groups.iter().map(row)));
    let parts = [table, Some(whole(report)), report.comparison.as_ref().map(compared)];
    Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
}

fn interval(summary: &Summary) -> String {
    summary.interval.map_or("–".to_owned(), |[low, high]| format!("{low:.3} to {high:.3}"))
}

fn whole(report: &Report) -> String {
    let all = Summary::of(&report.answers);
    let Summary { supported, contradicted, unsupported, unjudged, .. } = all;
    let sound = all.sound.unwrap_or(0.0);
    let mut lines = vec![
        format!(
            "{}, of which {:.0} with no fault ({:.1}%).",
            counted(all.answers, "answer"),
            sound * all.answers as f64,
            100.0 * sound
        ),
        format!(
            "{}: {supported} supported, {contradicted} contradicted, {unsupported} unsupported, {unjudged} not judged.",
            counted(all.sentences, "sentence")
        ),
        match all.faithfulness {
            Some(share) => {
                format!("The faithfulness is {share:.3} (95% interval: {}).", interval(&all))
            }
            None => "No answer claims anything, so there is no faithfulness.".to_owned(),
        },
    ];
    let gaps = [(all.failed, "row", "checked"), (report.unread.len(), "source", "read in full")];
    let gaps = gaps.into_iter().filter(|&(count, ..)| count > 0);
    lines.extend(
        gaps.map(|(count, unit, what)| format!("{} could not be {what}.", counted(count, unit))),
    );
    lines.join("\n")
}

fn compared(comparison: &Comparison) -> String {
    let Comparison { pairs, unpaired, before, after, p, better, worse, .. } = comparison;
    let mut text = format!(
        "Against the baseline, on {}, the faithfulness went from {} to {}. That {} ({}).\n{} got better, and {} worse.",
        counted(*pairs, "question"),
        figure(*before),
        figure(*after),
        if *p < SIGNIFICANCE { "is more than chance" } else { "could be chance" },
        comparison.chance(),
        counted(*better, "answer"),
        worse.len()
    );
    if *unpaired > 0 {
        text += &format!(" {} had nothing to compare.", counted(*unpaired, "other"));
    }
    if !worse.is_empty() {
        let rows = worse.iter().take(MOST_LISTED).map(|it| {
            let question = it.question.iter().flat_map(|it| it.chars()).take(SHOWN);
            let question = String::from_iter(question).replace('\n', " ");
            vec![it.id.clone(), figure(Some(it.before)), figure(Some(it.after)), question]
        });
        let header = ["worse", "before", "after", "question"].map(str::to_owned);
        text += &format!("\n\n{}", laid_out(header.into_iter(), rows));
    }
    if worse.len() > MOST_LISTED {
        text += "\n… and more, which --report and --summary --json list.";
    }
    text
}
