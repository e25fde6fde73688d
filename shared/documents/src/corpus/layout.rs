//! Which columns make a record, by their names and by what they hold.

use sequitur_types::{Message, message};

use super::ReadOptions;
use super::columns::{
    ANSWER, CHAT, CHECKED_ANSWER, CHECKED_ID, CHECKED_QUESTION, CHECKED_SOURCES, HYPOTHESIS, ID,
    LABEL, PREMISE, QUESTION, Role, SCORE, SENTENCE, SOURCE, SOURCES, TEXT, is_providers, listed,
    simplified,
};
use super::contents::Contents;
use super::results::ERROR_COLUMN;
use super::spreadsheet::{
    LABEL_COLUMNS, PROBABILITY_COLUMN, REVIEW_COLUMN, RUNNER_UP_COLUMN, SUGGESTED_COLUMN,
    is_added_as,
};

/// The columns that make a record.
#[derive(Clone, Copy)]
pub struct Layout {
    /// None in a file of single sentences.
    pub premise: Option<usize>,
    pub hypothesis: usize,
    pub question: Option<usize>,
    pub id: Option<usize>,
}

impl Layout {
    /// `contents` has those of each column.
    pub fn find(
        columns: &[String],
        contents: &[Contents],
        options: &ReadOptions,
    ) -> Result<Self, Message> {
        if options.has_answers {
            return Self::of_answers(columns, contents, options);
        }
        let has_texts = has_texts(columns, options);
        // A name such as "premise" is the user's own word for it, whatever the column holds.
        let find = |role: &Role, chosen: &Option<String>| {
            role.find_among(columns, chosen.as_deref(), |at, rank| {
                rank == 0 || contents[at].may_be_text()
            })
        };
        let sentence = || match has_texts && options.sentence.is_none() {
            true => text_column(columns, contents),
            false => find(if has_texts { &TEXT } else { &SENTENCE }, &options.sentence),
        };
        let (premise, hypothesis) = match options.sentence.is_some() || has_texts {
            true => (None, None),
            false => (find(&PREMISE, &options.premise)?, find(&HYPOTHESIS, &options.hypothesis)?),
        };
        let (premise, hypothesis) = match (premise, hypothesis) {
            (Some(text), _) if options.hypothesis.is_none() && is_lone_text(columns) => {
                (None, Some(text))
            }
            (Some(source), None)
                if options.premise.is_none()
                    && SOURCES.contains(&&*simplified(&columns[source])) =>
            {
                (None, sentence()?)
            }
            (Some(_), Some(_)) if premise != hypothesis => (premise, hypothesis),
            (None, None) => (None, sentence()?),
            _ => (None, None),
        };
        let hypothesis = hypothesis.ok_or_else(|| unrecognised(columns, options))?;
        Ok(Self {
            premise,
            hypothesis,
            question: None,
            id: id_column(columns, options.id.as_deref())?,
        })
    }

    /// That of a file of answers.
    fn of_answers(
        columns: &[String],
        contents: &[Contents],
        options: &ReadOptions,
    ) -> Result<Self, Message> {
        let ours = |name: &'static str| columns.iter().any(|own| own == name).then_some(name);
        let may_be = |at: usize, rank| rank == 0 || contents[at].may_be_text();
        let chosen = options.hypothesis.as_deref().or(ours(CHECKED_ANSWER));
        // "No" and "2006" are answers too, so where none has words a column's name is enough.
        let answer = match ANSWER.find_among(columns, chosen, may_be)? {
            None => ANSWER.find(columns, None)?.filter(|_| QUESTION.is_among(columns, None)),
            found => found,
        };
        let answer = answer.ok_or_else(|| unrecognised(columns, options))?;
        if chosen.is_none() {
            check_is_only_answer(answer, columns, contents)?;
        }
        let source = || {
            let [role, _] = pair_roles(columns, options);
            let chosen = ours(CHECKED_SOURCES).or(options.premise.as_deref());
            // deepeval writes every column that it knows, and leaves those empty that were not used.
            let is_used = |at: usize, rank| {
                rank == 0
                    || contents[at].is_text() && role.rank(&columns[at]) <= role.rank("context")
            };
            let found = match role.find_among(columns, chosen, is_used)? {
                None => role.find_among(columns, chosen, may_be)?,
                used => used,
            };
            found.filter(|&at| at != answer).ok_or_else(|| unrecognised(columns, options))
        };
        let premise = (!options.has_sources_apart).then(source).transpose()?;
        let is_free = |at: usize, _| ![premise, Some(answer)].contains(&Some(at));
        let question = options.question.as_deref().or(ours(CHECKED_QUESTION));
        Ok(Self {
            premise,
            hypothesis: answer,
            question: QUESTION.find_among(columns, question, is_free)?,
            id: id_column(columns, ours(CHECKED_ID).or(options.id.as_deref()))?,
        })
    }

    /// Which columns it takes, as a sentence for the user.
    pub fn describe(&self, columns: &[String], options: &ReadOptions) -> Message {
        let name = |column: usize| format!("{:?}", columns[column]);
        let other = name(self.hypothesis);
        match (self.premise.map(name), self.question.map(name)) {
            _ if columns[self.hypothesis] == CHECKED_ANSWER
                && self.id.is_some_and(|id| columns[id] == CHECKED_ID) =>
            {
                message!("chats-taken", "Its rows are chats, and each reply is checked.")
            }
            (None, Some(question)) => message!(
                "question-and-answer-columns-taken",
                "The questions are in the column {question}, and the answers in {other}.",
                question,
                other
            ),
            (None, None) => {
                message!("text-column-taken", "The texts are in the column {name}.", name = other)
            }
            (Some(one), Some(question)) => message!(
                "question-columns-taken",
                "The sources are in the column {one}, the questions in {question}, and the answers in {other}.",
                one,
                question,
                other
            ),
            (Some(one), None) if options.has_answers => message!(
                "answer-columns-taken",
                "The sources are in the column {one}, and the answers in {other}.",
                one,
                other
            ),
            (Some(one), None) => message!(
                "pair-columns-taken",
                "The premises are in the column {one}, and the hypotheses in {other}.",
                one,
                other
            ),
        }
    }
}

/// An id is a convenience, so unless one was `chosen`, a doubt about it is no reason to refuse the file.
fn id_column(columns: &[String], chosen: Option<&str>) -> Result<Option<usize>, Message> {
    let id = ID.find(columns, chosen);
    if chosen.is_some() { id } else { Ok(id.unwrap_or(None)) }
}

/// The name of the column among these that has sources, if one has.
pub fn source_column<'a>(columns: &'a [String], options: &ReadOptions) -> Option<&'a String> {
    let [role, _] = pair_roles(columns, options);
    let is_it = |name: &&String| {
        *name == CHECKED_SOURCES
            || role.is_among(std::slice::from_ref(name), options.premise.as_deref())
    };
    columns.iter().find(is_it)
}

fn pair_roles(columns: &[String], options: &ReadOptions) -> [&'static Role; 2] {
    if !options.has_answers {
        return [&PREMISE, &HYPOTHESIS];
    }
    // Where nothing was asked, a "reference" is what a summary or a claim refers to.
    let has_source = SOURCE.is_among(columns, None) || QUESTION.is_among(columns, None);
    [if has_source { &SOURCE } else { &PREMISE }, &ANSWER]
}

/// Whether a column of texts could be called so.
pub fn names_texts(cell: &str) -> bool {
    TEXT.rank(cell).is_some()
}

/// The column of a file of single texts. Where no name tells, it is the only one that has sentences.
fn text_column(columns: &[String], contents: &[Contents]) -> Result<Option<usize>, Message> {
    // A column that labelling added may have several words, or a name such as "review".
    let is_ours = |at: usize| added_by_labelling(columns).contains(&at);
    let is_named = |at: usize| TEXT.rank(&columns[at]).is_some() && !is_ours(at);
    let has_text = (0..columns.len()).any(|at| is_named(at) && contents[at].is_text());
    let may_be = |at: usize, rank: usize| match has_text {
        _ if is_ours(at) => false,
        true => contents[at].is_text(),
        false => {
            contents[at].may_be_text() || rank == 0 && !contents.iter().any(Contents::has_sentences)
        }
    };
    let with_sentences =
        (0..columns.len()).filter(|&at| contents[at].has_sentences() && !is_ours(at));
    let Some(named) = TEXT.find_among(columns, None, may_be)? else {
        return match Vec::from_iter(with_sentences)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [first, second, ..] => Err(TEXT.in_doubt(columns, [first, second])),
        };
    };
    // A "subject", or a "comment" of a word or two, may only go with the text.
    let rank = TEXT.rank(&columns[named]).unwrap_or_default();
    let is_weak = TEXT.is_vaguest(rank) || rank > 0 && !contents[named].has_sentences();
    // So may a "comment" beside a "customer message".
    let has_surer_word = |at: usize| {
        let words = columns[at].split(|letter: char| !letter.is_alphanumeric());
        words.filter_map(|word| TEXT.rank(word)).any(|own| own <= rank) && !is_named(at) && rank > 0
    };
    let mut rivals = with_sentences.filter(|&at| {
        has_surer_word(at) || is_weak && contents[at].is_far_longer(&contents[named])
    });
    rivals.next().map_or(Ok(Some(named)), |rival| Err(TEXT.in_doubt(columns, [named, rival])))
}

/// In a sheet that labelling wrote, the columns from its first label to its last error.
fn added_by_labelling(columns: &[String]) -> std::ops::Range<usize> {
    let is = |at: usize, names: &[&str]| names.iter().any(|name| is_added_as(&columns[at], name));
    let all = 0..columns.len();
    let ours = all.clone().find(|&at| is(at, &[RUNNER_UP_COLUMN, SUGGESTED_COLUMN])).unwrap_or(0);
    let first = (0..ours).rfind(|&at| is(at, &LABEL_COLUMNS));
    let last = all.clone().rfind(|&at| is(at, &[REVIEW_COLUMN, SUGGESTED_COLUMN, ERROR_COLUMN]));
    first.zip(last).map_or(0..0, |(first, last)| first..last + 1)
}

/// Beside a "bot_answer", a bare "answer" or "summary" may be the one that was expected.
fn check_is_only_answer(
    answer: usize,
    columns: &[String],
    contents: &[Contents],
) -> Result<(), Message> {
    let has_any = |at: usize, words: &[&str]| {
        words.iter().any(|word| simplified(&columns[at]).contains(word))
    };
    let is_made =
        |at| has_any(at, &["model", "bot", "generated", "actual", "predicted", "llm", "assistant"]);
    let rank = ANSWER.rank(&columns[answer]).unwrap_or_default();
    let is_rival = |&at: &usize| {
        at != answer
            && contents[at].has_sentences()
            && has_any(at, &["answer", "response", "output", "resposta", "summary"])
            && !has_any(
                at,
                &["expected", "gold", "reference", "truth", "correct", "ideal", "esperad"],
            )
            && (ANSWER.is_vaguest(rank) || rank > 0 && is_made(at) && !is_made(answer))
    };
    let rival = (0..columns.len()).find(is_rival);
    rival.map_or(Ok(()), |rival| Err(ANSWER.in_doubt(columns, [answer, rival])))
}

/// Whether a row of a table names the columns of a pair.
pub fn is_pair_header(cells: &[String], options: &ReadOptions) -> bool {
    let [first, second] = pair_roles(cells, options);
    let is_wide = cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let has_first = is_wide && first.is_among(cells, options.premise.as_deref());
    let has_second = second.is_among(cells, options.hypothesis.as_deref());
    if !options.has_answers {
        return has_first && has_second;
    }
    let has_answers = has_second || is_wide && cells.iter().any(|name| is_providers(name));
    has_answers && (has_first || options.has_sources_apart) || CHAT.is_among(cells, None)
}

/// Whether it names those of single sentences.
pub fn is_sentence_header(cells: &[String], options: &ReadOptions) -> bool {
    match options.sentence.as_deref() {
        // A number would match a title as well as the header.
        Some(chosen) if chosen.parse::<usize>().is_ok() && cells.len() < 2 => false,
        Some(chosen) => SENTENCE.is_among(cells, Some(chosen)),
        None if has_texts(cells, options) => TEXT.is_among(cells, None),
        None => is_lone_text(cells) || SENTENCE.is_among(cells, None),
    }
}

/// A file that `label` wrote has single texts, and is known by the two columns that it added.
fn has_texts(columns: &[String], options: &ReadOptions) -> bool {
    let is_labelled = columns.windows(2).any(|two| two == [LABEL_COLUMNS[0], PROBABILITY_COLUMN]);
    options.has_texts
        || is_labelled && options.premise.is_none() && !is_pair_header(columns, options)
}

/// Whether the columns are "text" and its gold, and no other could hold a hypothesis.
fn is_lone_text(columns: &[String]) -> bool {
    let is = |roles: &[&Role], name: &String| {
        roles.iter().any(|role| role.is_among(std::slice::from_ref(name), None))
    };
    let mut others = columns.iter().filter(|name| !is(&[&LABEL, &SCORE, &ID], name));
    columns.iter().any(|name| is(&[&LABEL, &SCORE], name))
        && others.next().is_some_and(|name| simplified(name) == "text")
        && others.next().is_none()
}

pub fn unrecognised(columns: &[String], options: &ReadOptions) -> Message {
    if options.has_texts {
        return message!(
            "no-text-column",
            "no column of texts was found. {columns} Give its name or number with --text, or give --no-header \
             alone if each line is a text.",
            columns = listed(columns)
        );
    } else if options.has_sources_apart {
        return message!(
            "no-answer-column",
            "no column of answers was found. {columns} Give its name or number with --hypothesis.",
            columns = listed(columns)
        );
    } else if options.has_answers {
        return message!(
            "no-answer-columns",
            "no columns for a source and an answer were found. {columns} Give the source's name or number with \
             --premise, and the answer's with --hypothesis. If the sources are documents, name them with --against.",
            columns = listed(columns)
        );
    }
    message!(
        "no-pair-columns",
        "no columns for a premise and a hypothesis were found. {columns} Give their names or numbers with \
         --premise and --hypothesis, or with --sentence for single texts, and add --no-header if the \
         file starts with data.",
        columns = listed(columns)
    )
}
