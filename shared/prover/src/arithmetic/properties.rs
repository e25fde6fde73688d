//! What holds of every comparison and every sum, tried on random quantities.

use fastrand::Rng;
use sequitur_types::{Side, Span};

use super::proof::Proof;
use super::statement::Statement;
use super::sum::{Operator, Sum};
use crate::quantity::{Amount, Exact, Piece, Range, Relation, Unit, VALUE, whole};

/// Each with its length in metres, which is what a world has.
fn units() -> [(Unit, Exact); 3] {
    [("m", whole(1)), ("foot", fraction(3048, 10_000)), ("yard", fraction(9144, 10_000))]
        .map(|(name, metres)| (Unit::physical(name, "m", "{}".into()).unwrap(), metres))
}

/// A phrase such as "more than 3 feet", and whether it is true of a length in metres.
fn phrase(random: &mut Rng, units: &[(Unit, Exact)]) -> (Piece, impl Fn(&Exact) -> bool + use<>) {
    let (unit, metres) = units[random.usize(..units.len())].clone();
    let number = whole(random.i64(-3..7));
    let kind = random.usize(..5);
    let bounds: [fn(&Range) -> Range; 5] =
        [Range::clone, Range::above, Range::or_above, Range::below, Range::or_below];
    let amount = Amount::exactly(number.clone(), unit).map(bounds[kind]);
    let start = random.usize(..1000);
    let piece = Piece {
        span: Some(Span { side: Side::Premise, start, end: start + 1 }),
        ..Piece::quantity(String::new(), VALUE, amount)
    };
    let limit = number * metres;
    (piece, move |it: &Exact| {
        [*it == limit, *it > limit, *it >= limit, *it < limit, *it <= limit][kind]
    })
}

#[test]
fn no_length_makes_one_phrase_true_and_what_it_settles_false_and_the_check_agrees() {
    let units = units();
    let mut random = Rng::with_seed(1);
    // Every length that a phrase can name, and one on either side of it.
    let named =
        units.iter().flat_map(|(_, metres)| (-3..7).map(move |number| whole(number) * metres));
    let worlds =
        Vec::from_iter(named.flat_map(|it| [-1, 0, 1].map(|step| &it + fraction(step, 1000))));
    let mut settled = 0;
    for _ in 0..600 {
        let [(given, is_given), (claim, is_claimed)] =
            [(); 2].map(|()| phrase(&mut random, &units));
        let relation = given.amount.as_ref().unwrap().relation(claim.amount.as_ref().unwrap());
        let statement = Statement { pieces: vec![given.clone()], derivation: None, is_final: true };
        for (refutes, wanted) in [(false, Relation::Implies), (true, Relation::Excludes)] {
            let is_valid =
                worlds.iter().filter(|it| is_given(it)).all(|it| is_claimed(it) != refutes);
            let proof = Proof { statement: &statement, slots: vec![[&given, &claim]], refutes };
            assert_eq!(proof.holds(&statement.pieces), is_valid, "{given:?} / {claim:?}");
            assert!(is_valid || relation != Some(wanted), "{given:?} / {claim:?}");
        }
        settled += usize::from(relation.is_some());
    }
    assert!(settled > 200, "only {settled} were settled");
}

#[test]
fn a_sum_passes_the_check_until_it_is_tampered_with() {
    let units = units();
    let mut random = Rng::with_seed(1);
    let mut checked = 0;
    for _ in 0..2000 {
        let premise = [(); 2].map(|()| phrase(&mut random, &units).0);
        let operator =
            [Operator::Plus, Operator::Minus, Operator::Times, Operator::Over][random.usize(..4)];
        let Some(sum) = Sum::new(&premise[0], operator, &premise[1], &units[1].0) else { continue };
        let off = |piece: &Piece| Piece {
            amount: piece.amount.as_ref().map(|it| it.map(|range| range.map(|it| it + whole(1)))),
            ..piece.clone()
        };
        let holds = |sum: &Sum, said: &Piece, premise: &[Piece]| {
            let statement = Statement::derived(
                "total",
                std::slice::from_ref(sum),
                &[std::slice::from_ref(said)],
            );
            Proof { statement: &statement, slots: vec![[said, said]], refutes: false }
                .holds(premise)
        };
        let wrong = Sum { result: off(&sum.result), ..sum.clone() };
        assert!(holds(&sum, &sum.result, &premise), "{sum}");
        assert!(!holds(&wrong, &wrong.result, &premise), "{wrong}");
        assert!(!holds(&sum, &wrong.result, &premise), "{sum}");
        assert!(!holds(&sum, &sum.result, &[]), "{sum}");
        checked += 1;
    }
    assert!(checked > 50, "only {checked} sums");
}

fn fraction(numerator: i64, denominator: i64) -> Exact {
    whole(numerator) / whole(denominator)
}
