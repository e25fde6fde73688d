use super::*;
use crate::annotated;

fn edited(edit: fn(&str, &Parse) -> Option<String>, annotation: &str) -> Option<String> {
    let (text, parse) = annotated(annotation, Side::Hypothesis);
    edit(&text, &parse)
}

#[test]
fn each_edit_keeps_the_sentence_grammatical() {
    let chase = "The:DT:det:dog dog:NN:nsubj:chased chased=chase:VBD him:PRP:dobj:chased";
    assert_eq!(edited(negated, chase).unwrap(), "The dog did not chase him");
    assert_eq!(edited(exchanged, chase).unwrap(), "He chased the dog");
    assert_eq!(edited(renumbered, chase), None);

    let denial = "Two:CD:nsubj:fly ca:MD:aux:fly n't:RB:neg:fly fly:VB";
    assert_eq!(edited(negated, denial).unwrap(), "Two can fly");
    assert_eq!(edited(renumbered, denial).unwrap(), "Three ca n't fly");
    assert_eq!(edited(exchanged, denial), None);

    let mixed = "Cats:NNS:nsubj:like like:VBP milk:NN:dobj:like";
    assert_eq!(edited(exchanged, mixed), None);
}

#[test]
fn a_modifier_goes_only_where_the_article_can_stay() {
    let annotation = "A:DT:det:dog big:JJ:amod:dog dog:NN:nsubj:ate ate=eat:VBD an:DT:det:pie \
                          old:JJ:amod:pie pie:NN:dobj:ate in:IN:prep:ate Rome:NNP:pobj:in";
    let (text, parse) = annotated(annotation, Side::Hypothesis);
    let expected = ["A dog ate an old pie in Rome", "A big dog ate an old pie"];
    assert_eq!(shortened(&text, &parse), expected);
}

#[test]
fn a_comparative_stays_with_its_than() {
    let annotation = "It:PRP:nsubj:took took=take:VBD less:JJR:amod:2 than:IN:quantmod:2 \
                          2:CD:nummod:hours hours:NNS:dobj:took";
    let (text, parse) = annotated(annotation, Side::Hypothesis);
    assert_eq!(shortened(&text, &parse), [""; 0]);
}

#[test]
fn a_denial_is_taken_away_and_never_doubled() {
    let cases = [
        ("There::expl:is is=be:VBZ no:DT:det:milk milk:NN:attr:is", Some("There is some milk")),
        ("No:DT:det:one one:NN:nsubj:came came=come:VBD", Some("Someone came")),
        ("We::nsubj:saw saw=see:VBD nothing:NN:dobj:saw", Some("We saw something")),
        (
            "She::nsubjpass:fired got=get:VBD:auxpass:fired fired=fire:VBN",
            Some("She did not get fired"),
        ),
        ("She::nsubj:swim can:MD:aux:swim swim:VB", Some("She cannot swim")),
        ("He::nsubj:ran ran=run:VBD and fell:VBD:conj:ran", None),
        ("He::nsubj:ran rarely:RB:advmod:ran ran=run:VBD", None),
    ];
    for (annotation, expected) in cases {
        assert_eq!(edited(negated, annotation).as_deref(), expected);
    }
}

#[test]
fn a_changed_number_is_still_a_number_that_fits() {
    let cases = [
        ("Twenty:CD one:CD came", Some("Twenty came")),
        ("on 31:CD May", Some("on 30 May")),
        ("nine:CD hundred:CD", Some("eight hundred")),
        ("1:CD cat ate 2:CD fish", Some("1 cat ate 3 fish")),
        ("an 8:CD km walk", None),
        ("1,200:CD came", Some("1,199 came")),
        ("1,000:CD came", Some("999 came")),
        ("$ 3.50:CD", Some("$ 3.49")),
        ("$ 1.00:CD", Some("$ 0.99")),
        ("0.5:CD kg", Some("0.4 kg")),
        ("One:CD:nummod:child child:NN:nsubj:runs runs=run:VBZ", Some("Two children run")),
        ("We::nsubj:had had:VBD one:CD:nummod:puppy puppy:NN:dobj:had", Some("We had two puppies")),
        ("one:CD:nummod:sheep sheep:NN", None),
    ];
    for (annotation, expected) in cases {
        assert_eq!(edited(renumbered, annotation).as_deref(), expected);
    }
}
