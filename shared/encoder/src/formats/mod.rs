//! The two forms in which a checkpoint is stored.

pub mod bundle;
pub mod hugging_face;
