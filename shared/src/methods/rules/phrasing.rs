//! Steps and wordings that several rules share.

use sequitur_language::logic::Unreadable;
use sequitur_language::{Masks, Parse};
use sequitur_types::{Message, Side, Verdict, message};

/// The items of a list that a note names before it says how many more there are.
const MOST_LISTED: usize = 4;

/// What `read` makes of both texts, or else the abstention that says why it could not.
pub fn read_both<'a, T>(
    parses: &'a [Parse; 2],
    read: impl Fn(&'a Parse) -> Result<T, Unreadable>,
) -> Result<[T; 2], Verdict> {
    let read = |side: Side| {
        read(&parses[side as usize]).map_err(|cause| Verdict::abstained(cause.of(side)))
    };
    Ok([read(Side::Premise)?, read(Side::Hypothesis)?])
}

/// Says yes when both texts have the same list of masks. `what` is "subject" or "object".
pub fn same_lists(masks: &Masks, role: Message) -> Verdict {
    if let Some(side) = Side::BOTH.into_iter().find(|&side| masks.sides[side as usize].is_empty()) {
        return Verdict::abstained(message!("lacks-role", "The {side} has no {role}.", side, role));
    }
    let [given, claimed] = &masks.sides;
    let [in_premise, in_hypothesis] = [given, claimed].map(|mentions| {
        listed(
            mentions.iter().map(|mention| format!("“{}” ({})", mention.text, masks.name(mention))),
        )
    });
    if !given.iter().map(|mention| mention.mask).eq(claimed.iter().map(|mention| mention.mask)) {
        return Verdict::abstained(message!(
            "roles-differ",
            "The {role}s differ: {given} against {claimed}.",
            role,
            given = in_premise,
            claimed = in_hypothesis
        ));
    }
    let note = message!(
        "roles-agree",
        "Both texts have the same {role}s: {given}.",
        role,
        given = in_premise
    );
    Verdict::yes(note, given.iter().chain(claimed).map(|mention| mention.span))
}

/// "a, b, c, d and 2 more"
pub fn listed(items: impl IntoIterator<Item = impl Into<Message>>) -> Message {
    let mut items = items.into_iter().map(Into::into);
    let join = |first, second| message!("list", "{first}, {second}", first, second);
    let named = items.by_ref().take(MOST_LISTED).reduce(join).unwrap_or_default();
    match items.count() {
        0 => named,
        count => message!("and-more", "{items} and {count} more", items = named, count),
    }
}
