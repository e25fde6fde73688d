//! A `tokenizer.json` for a checkpoint that was published with only its vocabulary.

use sequitur_types::{Error, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// What `tokenizer_config.json` may say. The defaults are those of `transformers`.
#[derive(Deserialize)]
struct Settings {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    tokenize_chinese_chars: Option<bool>,
    add_prefix_space: Option<bool>,
    tokenizer_class: Option<String>,
}

impl Settings {
    /// Refuses a tokenizer of another class than these, which would split words in its own way.
    fn read(bytes: &[u8], classes: &[&str]) -> Result<Self> {
        let this: Self = serde_json::from_slice(bytes)
            .map_err(|cause| Error::damaged("tokenizer_config.json", cause.to_string()))?;
        match this.tokenizer_class.as_deref().map(|class| class.trim_end_matches("Fast")) {
            Some(class) if !classes.contains(&class) => Err(Error::UnsupportedModel(
                format!("it has a {class} and no tokenizer.json").into(),
            )),
            _ => Ok(this),
        }
    }
}

/// BERT's, from `vocab.txt` and `tokenizer_config.json`.
pub fn word_piece_tokenizer(vocabulary: &[u8], settings: &[u8]) -> Result<Vec<u8>> {
    const FILE: &str = "vocab.txt";
    let settings = Settings::read(settings, &["BertTokenizer"])?;
    let pieces = str::from_utf8(vocabulary)
        .map_err(|cause| Error::damaged(FILE, cause.to_string()))?
        .lines();
    let ids =
        Map::from_iter(pieces.zip(0..).map(|(piece, id): (_, u32)| (piece.to_owned(), id.into())));
    let special = |token| special(token, &ids, FILE);
    special("[UNK]")?;
    let tokenizer = json!({
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": true,
            "handle_chinese_chars": settings.tokenize_chinese_chars.unwrap_or(true),
            "strip_accents": settings.strip_accents,
            "lowercase": settings.do_lower_case.unwrap_or(true),
        },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "type": "BertProcessing", "sep": special("[SEP]")?, "cls": special("[CLS]")? },
        "decoder": { "type": "WordPiece", "prefix": "##", "cleanup": true },
        "added_tokens": added(&["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"], &ids),
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": ids,
        },
    });
    Ok(tokenizer.to_string().into_bytes())
}

/// RoBERTa's, from `vocab.json`, `merges.txt` and `tokenizer_config.json`.
pub fn byte_pair_tokenizer(vocabulary: &[u8], merges: &[u8], settings: &[u8]) -> Result<Vec<u8>> {
    const FILE: &str = "vocab.json";
    let add_prefix_space =
        Settings::read(settings, &["RobertaTokenizer"])?.add_prefix_space.unwrap_or(false);
    let ids = serde_json::from_slice(vocabulary)
        .map_err(|cause| Error::damaged(FILE, cause.to_string()))?;
    let merges =
        str::from_utf8(merges).map_err(|cause| Error::damaged("merges.txt", cause.to_string()))?;
    let merges = merges.lines().filter(|line| !line.is_empty() && !line.starts_with("#version"));
    let bytes =
        json!({ "type": "ByteLevel", "add_prefix_space": add_prefix_space, "trim_offsets": true });
    let tokenizer = json!({
        "pre_tokenizer": bytes,
        "post_processor": {
            "type": "RobertaProcessing",
            "sep": special("</s>", &ids, FILE)?,
            "cls": special("<s>", &ids, FILE)?,
            "trim_offsets": true,
            "add_prefix_space": add_prefix_space,
        },
        "decoder": bytes,
        "added_tokens": added(&["<s>", "<pad>", "</s>", "<unk>", "<mask>"], &ids),
        "model": { "type": "BPE", "vocab": ids, "merges": Vec::from_iter(merges) },
    });
    Ok(tokenizer.to_string().into_bytes())
}

fn special(token: &str, ids: &Map<String, Value>, file: &str) -> Result<Value> {
    let id = ids.get(token).ok_or_else(|| Error::damaged(file, format!("it has no {token}")))?;
    Ok(json!([token, id]))
}

fn added(tokens: &[&str], ids: &Map<String, Value>) -> Value {
    let entry = |&token: &&str| {
        Some(json!({
            "id": ids.get(token)?, "content": token, "special": true,
            "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
        }))
    };
    tokens.iter().filter_map(entry).collect()
}
