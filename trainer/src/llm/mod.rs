//! A client for an OpenAI-compatible endpoint.

pub mod cache;
pub mod client;
pub mod endpoint;
pub mod gate;

/// Not `OPENAI_API_KEY`, which would send that key to whatever host is named.
pub const KEY_VARIABLE: &str = "SEQUITUR_LLM_KEY";
