//! What is known of words apart from any sentence.

mod idf;
mod spelling;
mod stop_words;
mod wordnet;

pub use idf::{Idf, pack_idf};
pub use spelling::{spell_out, spelt_if_one_word};
pub use stop_words::{is_portuguese_stop_word, is_stop_word};
pub use wordnet::{
    Kinship, Neighbourhood, PartOfSpeech, Relatedness, Relation, Taxonomy, WordNet, pack_taxonomy,
    pack_wordnet,
};
