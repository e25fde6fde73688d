//! Which of a site's encoders a text may go to.

use sequitur::{Pair, Side, Verdict, Workbench};
use serde::Deserialize;

use super::{DEBERTA, MULTILINGUAL, ROBERTA};

const ONLY_ENGLISH: &str = "This is not in English, and the model knows no other language.";

#[derive(Clone, Default)]
pub struct Site {
    /// The encoders that it has beside its first.
    offered: Vec<String>,
    first: FirstModel,
}

#[derive(Clone, Default, Deserialize)]
struct FirstModel {
    /// It was made of a checkpoint that does not ship, so only the site's maker knows its languages.
    may_be_multilingual: bool,
}

impl Site {
    /// Those that [`Self::new`] takes.
    pub const FILES: [&str; 2] = ["encoders.json", "first-model.json"];

    pub fn new([offered, first]: [&[u8]; 2]) -> serde_json::Result<Self> {
        Ok(Self {
            offered: serde_json::from_slice(offered)?,
            first: serde_json::from_slice(first)?,
        })
    }

    /// The one that the command line would use for a text and any `sources` of it, or the next best that
    /// knows the language. The workbench needs only its counts of words.
    pub fn encoder_for(
        &self,
        workbench: &Workbench,
        text: &str,
        sources: &[&str],
    ) -> Result<&'static str, String> {
        match workbench.encoder_for(text, sources) {
            suited if self.offered.iter().any(|name| name == suited) => Ok(suited),
            MULTILINGUAL if !self.first.may_be_multilingual => Err(ONLY_ENGLISH.to_owned()),
            _ => Ok(ROBERTA),
        }
    }

    /// Whether an encoder knows only English, and a pair is in another language.
    pub fn bars(&self, encoder: &str, pair: &Pair, workbench: &Workbench) -> bool {
        let is_foreign = |&side: &Side| workbench.encoder_for(pair.text(side), &[]) == MULTILINGUAL;
        (encoder == DEBERTA || encoder == ROBERTA && !self.first.may_be_multilingual)
            && Side::BOTH.iter().any(is_foreign)
    }

    /// An encoder's `guess` at a pair, or an abstention if it is [barred](Self::bars) from that.
    pub fn admitted(&self, guess: Verdict, pair: &Pair, workbench: &Workbench) -> Verdict {
        match guess.model.as_deref().filter(|encoder| self.bars(encoder, pair, workbench)) {
            Some(encoder) => Verdict::abstained(ONLY_ENGLISH).given_by(encoder),
            None => guess,
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn no_text_goes_to_an_encoder_that_cannot_read_it() {
        let workbench = ::tests::workbench();
        let encoders = |offered: &str, may_be_multilingual: bool| {
            let first = format!(r#"{{"may_be_multilingual": {may_be_multilingual}}}"#);
            let site = Site::new([offered.as_bytes(), first.as_bytes()]).unwrap();
            ["Peter never ate fish.", "Pedro nunca comeu peixe."]
                .map(|text| site.encoder_for(&workbench, text, &[]).ok())
        };
        assert_eq!(
            encoders(r#"["deberta", "multilingual"]"#, false),
            [Some(DEBERTA), Some(MULTILINGUAL)]
        );
        assert_eq!(encoders("[]", false), [Some(ROBERTA), None]);
        assert_eq!(encoders("[]", true), [Some(ROBERTA); 2]);
    }
}
