//! Pairs of a chosen length, for timing.

use sequitur_types::{Pair, Result};

use super::Model;

const STORY: &str = "after twelve years of repairs paid for by the town and by a fund that local sailors \
    had set up the old tower on the north shore opened to visitors last spring and it has since become \
    the best known museum on the whole coast";
const CLAIM: &str = "The town helped to pay for the repair of a tower.";

impl Model {
    /// The shortest pair of a fixed story that has at least so many `tokens`, or as many as fit.
    pub fn sample(&self, tokens: usize) -> Result<Pair> {
        let mut words = STORY.split(' ').cycle();
        let mut premise = "And".to_owned();
        loop {
            let pair = Pair::new(&premise, CLAIM)?;
            let length = self.tokenizer.encode(&pair)?.full_length;
            // The second bound is for a tokenizer that makes nothing of these words.
            if length >= tokens.min(self.tokenizer.max_tokens()) || premise.len() > 16 * tokens {
                return Ok(pair);
            }
            premise.extend([" ", words.next().expect("the story goes round")]);
        }
    }
}
