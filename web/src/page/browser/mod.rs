//! What the views take from the browser: its language, its storage and its downloads.

pub mod attachments;
pub mod catalogue;
pub mod device;
pub mod download;
pub mod fetch;
pub mod history;
pub mod locale;
pub mod stored;
pub mod styles;
