//! Which encoders the site has.

use std::cell::RefCell;

use sequitur::models::{Catalogue, ModelId};

use super::fetch::optional_file;
use crate::protocol::CATALOGUE_FILE;

thread_local! {
    static CATALOGUE: RefCell<Catalogue> = RefCell::default();
}

/// It comes before any view is drawn.
pub async fn load() {
    CATALOGUE.set(optional_file(CATALOGUE_FILE).await);
}

pub fn first() -> ModelId {
    CATALOGUE.with_borrow(Catalogue::first)
}

pub fn has(model: ModelId) -> bool {
    CATALOGUE.with_borrow(|catalogue| catalogue.has(model))
}

pub fn first_knows_only_english() -> bool {
    CATALOGUE.with_borrow(|catalogue| catalogue.first_knows_only_english)
}

/// In the order of the list of models.
pub fn all() -> Vec<ModelId> {
    let further = ModelId::ALL.into_iter().skip(1).filter(|&model| has(model));
    [first()].into_iter().chain(further).collect()
}
