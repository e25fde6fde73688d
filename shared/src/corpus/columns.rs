//! Which column holds what, by its name.

use super::ReadOptions;
use super::spreadsheet::{LABEL_COLUMN, PROBABILITY_COLUMN};

/// Something that a column can hold.
pub struct Role {
    name: &'static str,
    /// Its usual names, simplified, in groups from the surest to the vaguest.
    names: &'static [&'static [&'static str]],
}

/// Beside a hypothesis these hold a text, and beside a single sentence they say where it is from.
const SOURCES: [&str; 5] = ["source", "reference", "fonte", "referência", "referencia"];

pub const PREMISE: Role = Role {
    name: "premise",
    names: &[
        &[
            "premise", "premises", "premissa", "sentence1", "sentencea", "sent1", "text1", "texta",
            "s1", "1string", "frase1", "sentença1", "sentenca1", "texto1",
        ],
        &["passage", "context", "evidence", "t", "p"],
        &["text"],
        &[
            "document", "doc", "article", "documento", "artigo", "contexto", "evidência",
            "evidencia", "texto",
        ],
        &SOURCES,
    ],
};
pub const HYPOTHESIS: Role = Role {
    name: "hypothesis",
    names: &[
        &[
            "hypothesis", "hipótese", "hipotese", "sentence2", "sentenceb", "sent2", "text2",
            "textb", "s2", "2string", "frase2", "sentença2", "sentenca2", "texto2",
        ],
        &["claim", "h"],
        &["question"],
        &[
            "summary", "response", "statement", "resumo", "afirmação", "afirmacao", "alegação",
            "alegacao",
        ],
        &["answer", "resposta"],
    ],
};
/// The one text of a file of single sentences.
const SENTENCE: Role = Role { name: "sentence", names: &[&["sentence"]] };
/// The same, where the file is known to be one. Elsewhere these names may be those of half a pair.
const TEXT: Role = Role {
    name: "text",
    names: &[
        &["text", "texto", "sentence", "frase"],
        &[
            "message", "body", "content", "review", "reviewtext", "comment", "comments",
            "feedback", "tweet", "utterance", "query", "complaint", "mensagem", "corpo",
            "conteúdo", "conteudo", "comentário", "comentario", "avaliação", "avaliacao",
            "reclamação", "reclamacao",
        ],
        &[
            "description", "question", "abstract", "article", "document", "post", "response",
            "descrição", "descricao", "pergunta",
        ],
        &["headline", "title", "subject", "summary", "ticket", "título", "titulo", "assunto"],
    ],
};
/// The gold of such a file.
pub const CATEGORY: Role = Role {
    name: "label",
    names: &[
        &["goldlabel", "gold"],
        &["label", "labels", "rótulo", "rotulo"],
        &["category", "class", "topic", "intent", "categoria", "classe", "tema"],
    ],
};
pub const LABEL: Role = Role {
    name: "label",
    names: &[
        &["goldlabel", "gold"],
        &[
            "label",
            "labels",
            "rótulo",
            "entailment",
            "entailmentjudgment",
            "entailmentlabel",
            "fracasanswer",
            "acceptable",
        ],
        &["answer", "class", "quality", "relation", "value"],
    ],
};
pub const SCORE: Role = Role {
    name: "score",
    names: &[&["relatednessscore", "relatedness", "similarity"], &["score"]],
};
const ID: Role = Role { name: "id", names: &[&["id"], &["pairid"], &["idx", "index", "uid"]] };

/// A name in lower case, with its letters and digits alone: "#1 String" is "1string".
pub fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Role {
    /// The column that the user chose, or else the one with the surest name. Fails with a message
    /// if the chosen one is absent, or two are equally sure.
    pub fn find(&self, columns: &[String], chosen: Option<&str>) -> Result<Option<usize>, String> {
        let names: Vec<_> = columns.iter().map(|name| simplified(name)).collect();
        let among = |wanted: &[&str]| {
            Vec::from_iter((0..names.len()).filter(|&at| wanted.contains(&&*names[at])))
        };
        let found = match chosen {
            Some(chosen) => among(&[&simplified(chosen)]),
            None => self
                .names
                .iter()
                .map(|group| among(group))
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
        };
        match (&found[..], chosen) {
            ([], None) => Ok(None),
            ([], Some(chosen)) => match chosen.parse::<usize>() {
                Ok(number) if (1..=columns.len()).contains(&number) => Ok(Some(number - 1)),
                _ => Err(format!(
                    "there is no column {chosen:?} for the {}. {}",
                    self.name,
                    listed(columns)
                )),
            },
            (&[only], _) => Ok(Some(only)),
            (&[first, second, ..], _) => Err(format!(
                "columns {} ({:?}) and {} ({:?}) could each be the {role}. Choose by name or number with --{role}.",
                first + 1,
                columns[first],
                second + 1,
                columns[second],
                role = self.name
            )),
        }
    }

    /// Whether a header has a column for it, or several.
    fn is_among(&self, columns: &[String], chosen: Option<&str>) -> bool {
        let names: Vec<_> = columns.iter().map(|name| simplified(name)).collect();
        match chosen {
            Some(chosen) => {
                names.contains(&simplified(chosen)) || self.find(columns, Some(chosen)).is_ok()
            }
            None => names
                .iter()
                .any(|name| self.names.iter().any(|group| group.contains(&name.as_str()))),
        }
    }
}

/// The columns that make a record.
#[derive(Clone, Copy)]
pub struct Layout {
    /// None in a file of single sentences.
    pub premise: Option<usize>,
    pub hypothesis: usize,
    pub id: Option<usize>,
}

impl Layout {
    pub fn find(columns: &[String], options: &ReadOptions) -> Result<Self, String> {
        let has_texts = has_texts(columns, options);
        let sentence =
            || if has_texts { TEXT } else { SENTENCE }.find(columns, options.sentence.as_deref());
        let (premise, hypothesis) = match options.sentence.is_some() || has_texts {
            true => (None, None),
            false => (
                PREMISE.find(columns, options.premise.as_deref())?,
                HYPOTHESIS.find(columns, options.hypothesis.as_deref())?,
            ),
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
        // An id is a convenience, so a doubt about it is no reason to refuse the file.
        let id = ID.find(columns, options.id.as_deref());
        Ok(Self {
            premise,
            hypothesis,
            id: if options.id.is_some() { id? } else { id.unwrap_or(None) },
        })
    }
}

/// Whether a row of a table names the columns of a pair.
pub fn is_pair_header(cells: &[String], options: &ReadOptions) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        && PREMISE.is_among(cells, options.premise.as_deref())
        && HYPOTHESIS.is_among(cells, options.hypothesis.as_deref())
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
    let is_labelled = columns.windows(2).any(|two| two == [LABEL_COLUMN, PROBABILITY_COLUMN]);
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

pub fn unrecognised(columns: &[String], options: &ReadOptions) -> String {
    if options.has_texts {
        return format!(
            "no column of texts was found. {} Give its name or number with --text, or give --no-header \
             alone if each line is a text.",
            listed(columns)
        );
    }
    format!(
        "no columns for a premise and a hypothesis were found. {} Give their names or numbers with \
         --premise and --hypothesis, or with --sentence for single texts, and add --no-header if the \
         file starts with data.",
        listed(columns)
    )
}

fn listed(columns: &[String]) -> String {
    let short = |name: &String| format!("{:?}", name.chars().take(30).collect::<String>());
    let more = if columns.len() > 20 { " and more" } else { "" };
    format!(
        "The columns are {}{more}.",
        Vec::from_iter(columns.iter().take(20).map(short)).join(", ")
    )
}
