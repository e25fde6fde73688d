//! A chat, as a list of messages. Each reply is checked against what tools had given by then, and against the system's prompt.

use std::slice;

use sequitur_types::{Message, message};
use serde_json::{Value, json};

use super::Fields;
use crate::corpus::ReadOptions;
use crate::corpus::columns::{
    ANSWER, CHAT, CHECKED_ANSWER, CHECKED_ID, CHECKED_QUESTION, CHECKED_SOURCES, ID, QUESTION,
    SOURCE, simplified,
};
use crate::corpus::contexts::{Context, structured};
use crate::corpus::spreadsheet::cell_text;

/// About what a source takes in memory, beside its text.
const SOURCE_BYTES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    System,
    User,
    Assistant,
    Tool,
}

/// All that the assistant said between two messages of the user.
#[derive(Default)]
struct Reply {
    question: String,
    paragraphs: Vec<String>,
    /// How many of the chat's results it could see.
    results: usize,
}

#[derive(Default)]
struct Chat {
    replies: Vec<Reply>,
    results: Vec<Context>,
    prompts: Vec<Context>,
}

/// Which of some `fields` is a chat, and its messages.
pub fn find(fields: &Fields) -> Option<(usize, Vec<Value>)> {
    let named = fields
        .iter()
        .enumerate()
        .filter(|(_, (name, _))| CHAT.rank(name).or(QUESTION.rank(name)).is_some());
    let (column, messages) =
        named.map(|(at, (_, cell))| (at, structured(cell))).find(|(_, it)| is_chat(it))?;
    Some((column, messages.as_array()?.clone()))
}

/// A row for each reply in a `column` of `messages`. `entry` is the number of their row. There is none if they are only the
/// history of an answer that has columns of its own.
pub fn replies(
    fields: &Fields,
    (column, messages): (usize, Vec<Value>),
    entry: usize,
    options: &ReadOptions,
) -> Result<Vec<Fields>, Message> {
    let columns = Vec::from_iter(fields.iter().map(|(name, _)| name.clone()));
    let is_filled = |at: usize| !cell_text(&fields[at].1).trim().is_empty();
    // A set for fine-tuning may have the chat itself as its "text", and the set's name as its "source".
    let may_be_source = |at, rank| {
        is_filled(at) && ![SOURCE.rank("text"), SOURCE.rank("source")].contains(&Some(rank))
    };
    let source = SOURCE.find_among(&columns, options.premise.as_deref(), may_be_source)?;
    let answer = ANSWER.find_among(&columns, None, |at, _| is_filled(at))?.map(|at| &fields[at].1);
    if source.is_some()
        && answer.is_some_and(Value::is_string)
        && QUESTION.rank(&columns[column]).is_none()
    {
        return Ok(Vec::new());
    }

    let mut chat = Chat::default();
    chat.results.extend(source.into_iter().flat_map(|at| Context::all_in(&fields[at].1)));
    for (_, prompt) in fields.iter().filter(|(name, _)| name == "system") {
        chat.add(&json!({ "role": "system", "content": prompt }))?;
    }
    messages.iter().try_for_each(|message| chat.add(message))?;
    // A log of requests has the last reply beside the messages that led to it.
    if let Some(answer) = answer.filter(|it| it.as_str().is_none_or(|text| !chat.ends_with(text))) {
        let whole = structured(answer);
        let replies = [&whole["choices"][0]["message"], &whole["output"], &whole]
            .map(|it| it.as_array().map_or(slice::from_ref(it), Vec::as_slice));
        match replies.into_iter().find(|it| it.iter().any(|message| speaker(message).is_some())) {
            Some(messages) => messages.iter().try_for_each(|message| chat.add(message))?,
            None => chat.add(&json!({ "role": "assistant", "content": answer }))?,
        }
    }

    chat.replies.retain(|reply| !reply.paragraphs.is_empty());
    chat.replies.resize_with(chat.replies.len().max(1), Reply::default);
    let limit = options.limits.workbook_bytes;
    let bytes: usize =
        chat.results.iter().chain(&chat.prompts).map(|it| it.text.len() + SOURCE_BYTES).sum();
    if bytes.saturating_mul(chat.replies.len()) > limit {
        return Err(message!(
            "chat-too-long",
            "the chat has too many replies and results. Split it."
        ));
    }
    let id = ID.find(&columns, options.id.as_deref()).ok().flatten().filter(|&at| is_filled(at));
    let id = id.map_or(entry.to_string(), |at| cell_text(&fields[at].1).into());
    let row = |(reply, number): (&Reply, usize)| {
        let sources = chat.results[..reply.results].iter().chain(&chat.prompts);
        let sources = sources.map(|it| json!({ "source": it.name, "text": it.text }));
        let ours = [
            (
                CHECKED_ID,
                if chat.replies.len() > 1 { format!("{id}#{number}") } else { id.clone() }.into(),
            ),
            (CHECKED_QUESTION, reply.question.clone().into()),
            (CHECKED_ANSWER, reply.paragraphs.join("\n\n").into()),
            (CHECKED_SOURCES, sources.collect()),
        ];
        // The whole chat stands in its first row alone.
        let own = |(at, (name, cell)): (usize, &(String, Value))| {
            (name.clone(), if at == column && number > 1 { Value::Null } else { cell.clone() })
        };
        fields
            .iter()
            .enumerate()
            .map(own)
            .chain(ours.map(|(name, cell)| (name.to_owned(), cell)))
            .collect()
    };
    Ok(chat.replies.iter().zip(1..).map(row).collect())
}

fn is_chat(cell: &Value) -> bool {
    let is_party = |it: &Value| matches!(speaker(it), Some(Speaker::User | Speaker::Assistant));
    cell.as_array().is_some_and(|items| items.iter().any(is_party))
}

/// As OpenAI, Anthropic, Gemini, LangChain, ragas and ShareGPT name them.
fn speaker(message: &Value) -> Option<Speaker> {
    let role = ["role", "from", "type"].into_iter().find_map(|key| message[key].as_str())?;
    Some(match &*simplified(role) {
        "system" | "developer" => Speaker::System,
        "user" | "human" | "customer" => Speaker::User,
        "assistant" | "ai" | "gpt" | "model" | "bot" | "chatbot" => Speaker::Assistant,
        "tool" | "function" | "functioncalloutput" | "observation" => Speaker::Tool,
        _ => return None,
    })
}

impl Chat {
    /// Whether its last reply ends with this `text`.
    fn ends_with(&self, text: &str) -> bool {
        self.replies
            .last()
            .and_then(|reply| reply.paragraphs.last())
            .is_some_and(|last| last.trim() == text.trim())
    }

    /// An item that is nobody's, such as a call of a tool, is passed over.
    fn add(&mut self, message: &Value) -> Result<(), Message> {
        match (speaker(message), message["role"].as_str().or(message["from"].as_str())) {
            (Some(speaker), _) => self.add_message(speaker, message),
            (None, Some(role)) => {
                let role = format!("{role:?}");
                return Err(message!(
                    "unknown-role",
                    "the chat has the role {role}. Call it user, assistant, tool or system.",
                    role
                ));
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn add_message(&mut self, speaker: Speaker, message: &Value) {
        let message = Some(&message["data"]).filter(|it| it.is_object()).unwrap_or(message);
        let mut contents = ["content", "value", "output", "parts", "text", "message"]
            .map(|key| &message[key])
            .into_iter();
        let content = contents.find(|it| !it.is_null()).unwrap_or(&Value::Null);
        if speaker == Speaker::Tool {
            return self.add_result(message["name"].as_str(), content);
        }
        // deepeval keeps what was retrieved for a turn in that turn.
        for key in ["retrieval_context", "retrievalContext"] {
            self.results.extend(Context::all_in(&message[key]));
        }
        let mut texts = Vec::new();
        for part in content.as_array().map_or(slice::from_ref(content), Vec::as_slice) {
            let call = &part["functionResponse"];
            if part["type"] == "tool_result" {
                self.add_result(None, &part["content"]);
            } else if call.is_object() {
                self.add_result(call["name"].as_str(), &call["response"]);
            } else if let Some(text) = part.as_str().or(part["text"].as_str()) {
                texts.push(text.to_owned());
            } else if !content.is_array() {
                // A reply in JSON.
                texts.push(cell_text(part).into_owned());
            }
        }
        texts.retain(|text| !text.trim().is_empty());
        if !texts.is_empty() {
            self.add_text(speaker, texts.join("\n\n"));
        }
    }

    fn add_text(&mut self, speaker: Speaker, text: String) {
        match (speaker, self.replies.last_mut()) {
            (Speaker::System, _) => {
                self.prompts.push(Context { name: Some("system".to_owned()), text })
            }
            (Speaker::User, Some(open)) if open.paragraphs.is_empty() => {
                open.question += &format!("\n{text}")
            }
            (Speaker::User, _) => self.replies.push(Reply { question: text, ..Reply::default() }),
            (_, Some(open)) => {
                open.paragraphs.push(text);
                open.results = self.results.len();
            }
            (_, None) => {
                self.replies.push(Reply::default());
                self.add_text(speaker, text);
            }
        }
    }

    fn add_result(&mut self, tool: Option<&str>, content: &Value) {
        let named = |it: Context| Context { name: it.name.or(tool.map(str::to_owned)), ..it };
        self.results.extend(Context::all_in(content).into_iter().map(named));
    }
}
