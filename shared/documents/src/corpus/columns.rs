//! What a column may hold, going by its name.

use sequitur_types::{Message, message};
/// Something that a column can hold.
pub struct Role {
    pub name: &'static str,
    /// Its usual names, simplified, in groups from the surest to the vaguest.
    names: &'static [&'static [&'static str]],
}

/// Beside a hypothesis these hold a text, and beside a single sentence they say where it is from.
pub const SOURCES: [&str; 5] = ["source", "reference", "fonte", "referência", "referencia"];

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
/// What an answer should rest on. A log's "reference" is the right answer, and no source of it.
pub const SOURCE: Role = Role {
    name: "premise",
    names: &[
        PREMISE.names[0],
        &[
            "retrievedcontexts",
            "retrievedcontext",
            "retrievalcontext",
            "retrieveddocuments",
            "retrieveddocs",
            "retrievedchunks",
            "sourcedocuments",
        ],
        &["passage", "passages", "context", "contexts", "evidence", "t", "p"],
        PREMISE.names[2],
        PREMISE.names[3],
        &["documents", "docs", "chunks", "documentos", "contextos"],
        &["source", "sources", "fonte", "fontes"],
    ],
};
/// An answer to check, which a question is not.
pub const ANSWER: Role = Role {
    name: "hypothesis",
    names: &[
        HYPOTHESIS.names[0],
        HYPOTHESIS.names[1],
        HYPOTHESIS.names[3],
        &["actualoutput", "generatedanswer", "modelanswer", "modelresponse", "modeloutput"],
        &["answer", "resposta", "output", "completion", "generation", "prediction", "reply"],
    ],
};
/// What an answer replies to.
pub const QUESTION: Role = Role {
    name: "question",
    names: &[&["question", "pergunta"], &["userinput"], &["query"], &["input"], &["prompt"]],
};
/// A list of messages.
pub const CHAT: Role = Role {
    name: "chat",
    names: &[&[
        "messages", "conversation", "conversations", "turns", "chat", "contents", "userinput",
    ]],
};
/// The columns for what was taken out of a chat, or out of a tool's nested result.
pub const CHECKED_ID: &str = "checked id";
pub const CHECKED_QUESTION: &str = "checked question";
pub const CHECKED_ANSWER: &str = "checked answer";
pub const CHECKED_SOURCES: &str = "checked sources";

/// Whether a column is named as promptfoo names one of outputs: "[provider] prompt".
pub fn is_providers(name: &str) -> bool {
    name.starts_with('[') && name.contains("] ")
}

/// The one text of a file of single sentences.
pub const SENTENCE: Role = Role { name: "sentence", names: &[&["sentence"]] };
/// The same, where the file is known to be one. Elsewhere these names may be those of half a pair.
pub const TEXT: Role = Role {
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
pub const ID: Role = Role { name: "id", names: &[&["id"], &["pairid"], &["idx", "index", "uid"]] };

/// A name in lower case, with its letters and digits alone: "#1 String" is "1string".
pub fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Role {
    fn message(&self) -> Message {
        match self.name {
            "premise" => message!("premise", "premise"),
            "hypothesis" => message!("hypothesis", "hypothesis"),
            "label" => message!("label", "label"),
            "score" => message!("score", "score"),
            "text" => message!("text", "text"),
            "sentence" => message!("sentence", "sentence"),
            other => other.into(),
        }
    }

    /// How sure a column's `name` is for it: 0 for the surest.
    pub fn rank(&self, name: &str) -> Option<usize> {
        let name = simplified(name);
        self.names.iter().position(|group| group.contains(&name.as_str()))
    }

    pub fn is_vaguest(&self, rank: usize) -> bool {
        rank > 0 && rank + 1 == self.names.len()
    }

    /// The column that the user chose, or else the one with the surest name. Fails with a message
    /// if the chosen one is absent, or two are equally sure.
    pub fn find(&self, columns: &[String], chosen: Option<&str>) -> Result<Option<usize>, Message> {
        self.find_among(columns, chosen, |_, _| true)
    }

    /// The same, where the user's choice aside, only a column that `may_be` it, with that rank, is taken.
    pub fn find_among(
        &self,
        columns: &[String],
        chosen: Option<&str>,
        may_be: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<usize>, Message> {
        let rank = |at: usize| match chosen {
            Some(chosen) => (simplified(&columns[at]) == simplified(chosen)).then_some(0),
            None => self.rank(&columns[at]).filter(|&rank| may_be(at, rank)),
        };
        let ranks = Vec::from_iter((0..columns.len()).map(rank));
        let surest = ranks.iter().flatten().min();
        let found =
            (0..columns.len()).filter(|&at| surest.is_some() && ranks[at].as_ref() == surest);
        match (&Vec::from_iter(found)[..], chosen) {
            ([], None) => Ok(None),
            ([], Some(chosen)) => match chosen.parse::<usize>() {
                Ok(number) if (1..=columns.len()).contains(&number) => Ok(Some(number - 1)),
                _ => Err(message!(
                    "no-column",
                    "there is no column {name} for the {role}. {columns}",
                    name = format!("{chosen:?}"),
                    role = self.message(),
                    columns = listed(columns)
                )),
            },
            (&[only], _) => Ok(Some(only)),
            (&[first, second, ..], _) => Err(self.in_doubt(columns, [first, second])),
        }
    }

    pub fn in_doubt(&self, columns: &[String], [first, second]: [usize; 2]) -> Message {
        let [one, other] = [first, second].map(|at| format!("{} ({:?})", at + 1, columns[at]));
        message!(
            "column-in-doubt",
            "columns {one} and {other} could each be the {role}. Choose by name or number with --{flag}.",
            one,
            other,
            role = self.message(),
            flag = self.name
        )
    }

    /// Whether a header has a column for it, or several.
    pub fn is_among(&self, columns: &[String], chosen: Option<&str>) -> bool {
        match chosen {
            Some(chosen) => {
                columns.iter().any(|name| simplified(name) == simplified(chosen))
                    || self.find(columns, Some(chosen)).is_ok()
            }
            None => columns.iter().any(|name| self.rank(name).is_some()),
        }
    }
}

pub fn listed(columns: &[String]) -> Message {
    let short = |name: &String| format!("{:?}", name.chars().take(30).collect::<String>());
    let names = Vec::from_iter(columns.iter().take(20).map(short)).join(", ");
    match columns.len() > 20 {
        true => message!("first-columns", "The columns are {names} and more.", names),
        false => message!("columns", "The columns are {names}.", names),
    }
}
