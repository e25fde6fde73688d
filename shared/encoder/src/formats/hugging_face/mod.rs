//! Folders as the `transformers` library reads and writes them.

mod config;
mod read;
mod tensor_names;
mod vocabulary;
mod write;

pub use read::Pretrained;
pub use vocabulary::{byte_pair_tokenizer, word_piece_tokenizer};
pub use write::write_hugging_face;

const WEIGHTS: &str = "model.safetensors";
