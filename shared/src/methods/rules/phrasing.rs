//! Steps and wordings that several rules share.

use std::fmt::Display;

use crate::language::logic::Unreadable;
use crate::language::{Masks, Parse};
use crate::types::{Side, Verdict};

/// The items of a list that a note names before it says how many more there are.
const MOST_LISTED: usize = 4;

/// What `read` makes of both texts, or else the abstention that says why it could not.
pub fn read_both<'a, T>(
    parses: &'a [Parse; 2],
    read: impl Fn(&'a Parse) -> Result<T, Unreadable>,
) -> Result<[T; 2], Verdict> {
    let read = |side: Side| {
        read(&parses[side as usize])
            .map_err(|cause| Verdict::abstained(format!("The {side} {cause}.")))
    };
    Ok([read(Side::Premise)?, read(Side::Hypothesis)?])
}

/// Says yes when both texts have the same list of masks. `what` is "subject" or "object".
pub fn same_lists(masks: &Masks, what: &str) -> Verdict {
    if let Some(side) = Side::BOTH.into_iter().find(|&side| masks.sides[side as usize].is_empty()) {
        return Verdict::abstained(format!("The {side} has no {what}."));
    }
    let [given, claimed] = &masks.sides;
    let [in_premise, in_hypothesis] = [given, claimed].map(|mentions| {
        listed(
            mentions.iter().map(|mention| format!("“{}” ({})", mention.text, masks.name(mention))),
        )
    });
    if !given.iter().map(|mention| mention.mask).eq(claimed.iter().map(|mention| mention.mask)) {
        return Verdict::abstained(format!(
            "The {what}s differ: {in_premise} against {in_hypothesis}."
        ));
    }
    let note = format!("Both texts have the same {what}s: {in_premise}.");
    Verdict::yes(note, given.iter().chain(claimed).map(|mention| mention.span))
}

/// "a, b, c, d and 2 more"
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let named: Vec<_> = items.by_ref().take(MOST_LISTED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
