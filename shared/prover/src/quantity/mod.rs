//! Numbers, measures, money, shares, dates and times: what they are, and the one place where they are read.

mod amount;
mod exact;
mod piece;
mod range;
mod reading;
mod unit;

pub use amount::{Amount, Relation};
pub use exact::{Exact, show, whole};
pub use piece::{CHANGED, CHANGES, Piece, VALUE, Words, has, text, words};
pub use range::{Range, probes};
pub use reading::{AFTER_MEASURE, Bound, Count, count, node_at, read};
pub use unit::{DAY, Dimension, KELVINS, MONTHS, SECONDS, Unit, date_of};
