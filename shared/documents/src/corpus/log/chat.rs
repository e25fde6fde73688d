//! A chat, as a list of messages. Each reply is checked against what tools had given by then, and against the system's prompt.

use serde_json::{Value, json};

use super::Fields;
use crate::corpus::ReadOptions;
use crate::corpus::columns::{
    ANSWER, CHAT, CHECKED_ANSWER, CHECKED_ID, CHECKED_QUESTION, CHECKED_SOURCES, ID, QUESTION,
    Role, SOURCE, simplified,
};
use crate::corpus::contexts::{Context, structured};
use crate::corpus::spreadsheet::cell_text;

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

/// A row for each reply, if one of the `fields` is a chat. `entry` is their row's number.
pub fn replies(fields: &Fields, entry: usize, options: &ReadOptions) -> Option<Vec<Fields>> {
    let columns = Vec::from_iter(fields.iter().map(|(name, _)| name.clone()));
    let cell = |role: &Role, chosen: &Option<String>| {
        Some(&fields[role.find(&columns, chosen.as_deref()).ok()??].1)
    };
    let named = fields.iter().filter(|(name, _)| CHAT.rank(name).or(QUESTION.rank(name)).is_some());
    let messages = named.map(|(_, cell)| structured(cell)).find(|it| is_chat(it))?;

    let mut chat = Chat::default();
    chat.results.extend(cell(&SOURCE, &options.premise).into_iter().flat_map(Context::all_in));
    let system = fields.iter().filter(|(name, _)| name == "system");
    system.for_each(|(_, prompt)| chat.add(Speaker::System, &json!({ "content": prompt })));
    // A log of requests has the last reply beside the messages that led to it.
    let last = cell(&ANSWER, &None).map(|it| match &*structured(it) {
        whole if whole["choices"][0]["message"].is_object() => {
            whole["choices"][0]["message"].clone()
        }
        whole if speaker(whole).is_some() => whole.clone(),
        _ => json!({ "role": "assistant", "content": it }),
    });
    let messages = messages.as_array()?;
    let is_answered = messages.last().and_then(speaker) == Some(Speaker::Assistant);
    for message in messages.iter().chain(last.iter().filter(|_| !is_answered)) {
        speaker(message).into_iter().for_each(|speaker| chat.add(speaker, message));
    }

    let id = cell(&ID, &options.id).map(cell_text).filter(|id| !id.is_empty());
    let id = id.map_or(entry.to_string(), String::from);
    let mut replies = Vec::from_iter(chat.replies.iter().filter(|it| !it.paragraphs.is_empty()));
    let silence = Reply::default();
    replies.extend(replies.is_empty().then_some(&silence));
    let row = |(reply, number): (&&Reply, usize)| {
        let sources = chat.results[..reply.results].iter().chain(&chat.prompts);
        let sources = sources.map(|it| json!({ "source": it.name, "text": it.text }));
        let ours = [
            (
                CHECKED_ID,
                if replies.len() > 1 { format!("{id}#{number}") } else { id.clone() }.into(),
            ),
            (CHECKED_QUESTION, reply.question.clone().into()),
            (CHECKED_ANSWER, reply.paragraphs.join("\n\n").into()),
            (CHECKED_SOURCES, sources.collect()),
        ];
        fields.iter().cloned().chain(ours.map(|(name, cell)| (name.to_owned(), cell))).collect()
    };
    Some(replies.iter().zip(1..).map(row).collect())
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
        "user" | "human" => Speaker::User,
        "assistant" | "ai" | "gpt" | "model" | "bot" => Speaker::Assistant,
        "tool" | "function" | "functioncalloutput" | "observation" => Speaker::Tool,
        _ => return None,
    })
}

impl Chat {
    fn add(&mut self, speaker: Speaker, message: &Value) {
        let message = Some(&message["data"]).filter(|it| it.is_object()).unwrap_or(message);
        let mut contents =
            ["content", "value", "output", "parts", "text"].map(|key| &message[key]).into_iter();
        let content = contents.find(|it| !it.is_null()).unwrap_or(&Value::Null);
        if speaker == Speaker::Tool {
            return self.add_result(message["name"].as_str(), content);
        }
        // deepeval keeps what was retrieved for a turn in that turn.
        for key in ["retrieval_context", "retrievalContext"] {
            self.results.extend(Context::all_in(&message[key]));
        }
        let mut texts = Vec::new();
        for part in content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice) {
            let call = &part["functionResponse"];
            if part["type"] == "tool_result" {
                self.add_result(None, &part["content"]);
            } else if call.is_object() {
                self.add_result(call["name"].as_str(), &call["response"]);
            } else {
                texts.extend(
                    part.as_str().or(part["text"].as_str()).filter(|it| !it.trim().is_empty()),
                );
            }
        }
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
