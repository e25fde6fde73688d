//! The model, as the search for passages sees it.

/// What finding passages needs to know of the model that will read them.
pub trait Vocabulary {
    /// The most tokens that it reads of a pair's two texts together.
    fn window(&self) -> usize;
    fn count_tokens(&self, text: &str) -> usize;
    /// The token that spells most of a word, if one does.
    fn piece(&self, word: &str) -> Option<u32>;
    /// That token's vector, of length 1.
    fn direction(&self, piece: u32) -> Vec<f32>;
}
