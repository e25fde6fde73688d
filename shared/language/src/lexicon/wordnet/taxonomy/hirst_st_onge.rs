//! Hirst and St-Onge (1998): two synsets are related if a short path joins them that seldom turns.
//!
//! A link goes up (to a hypernym or a whole), down, or sideways. A path may go up, sideways and
//! down, in that order and leaving any out, or down and then sideways.

use super::{Distances, Synset, Taxonomy};

const LONGEST_PATH: u8 = 5;
/// Of one synset with itself, or with its neighbour.
const STRONG: f64 = 16.0;
/// From which a path's links and turns are taken.
const MEDIUM: u8 = 8;

/// Where paths from a synset lead. One that goes down is followed up from its other end.
pub struct Reach {
    id: u32,
    up: Distances,
    sideways: Distances,
    up_then_sideways: Distances,
    sideways_then_up: Distances,
}

impl Reach {
    pub fn of(id: u32, taxonomy: &Taxonomy) -> Self {
        let upwards: fn(&Synset) -> [&[u32]; 2] = |synset| [&synset.hypernyms, &synset.wholes];
        let across: fn(&Synset) -> [&[u32]; 2] = |synset| [&synset.neighbours, &[]];
        let spread = |from: &Distances, links| taxonomy.spread(from.clone(), LONGEST_PATH, links);
        let [up, sideways] = [upwards, across].map(|links| spread(&[(id, 0)].into(), links));
        let up_then_sideways = spread(&up, across);
        let sideways_then_up = spread(&sideways, upwards);
        Self { id, up, sideways, up_then_sideways, sideways_then_up }
    }

    pub fn strength(&self, other: &Self) -> f64 {
        if self.sideways.get(&other.id).is_some_and(|&links| links <= 1) {
            return STRONG;
        }
        let ending = |reach: &Distances, id, turns| reach.get(&id).map(|&links| (links, turns));
        let meeting = |ours: &Distances, turns| {
            let links = other.up.iter().filter_map(|(id, down)| Some(ours.get(id)? + down));
            links.min().map(|links| (links, turns))
        };
        // A path with a part left out is also found among those of more turns, and counts at its best.
        let paths = [
            ending(&self.up, other.id, 0),
            ending(&self.sideways, other.id, 0),
            ending(&other.up, self.id, 0),
            ending(&self.up_then_sideways, other.id, 1),
            ending(&other.sideways_then_up, self.id, 1),
            meeting(&self.up, 1),
            meeting(&self.sideways, 1),
            meeting(&self.up_then_sideways, 2),
        ];
        let short = paths.into_iter().flatten().filter(|&(links, _)| links <= LONGEST_PATH);
        short.map(|(links, turns)| MEDIUM - links - turns).max().map_or(0.0, f64::from)
    }
}

#[cfg(test)]
mod tests {
    use super::super::pack_taxonomy;
    use super::*;

    /// Synsets 1 to 9 with links such as `1@2`, each of which has its reverse if it goes sideways.
    fn strength(links: &str, from: u32, to: u32) -> f64 {
        let line = |id: u32| {
            let own = links.split(' ').filter_map(|link| {
                let [a, symbol, b] = Vec::from_iter(link.chars())[..] else { return None };
                let is = |end: char| end.to_digit(10) == Some(id);
                let target = if is(a) { b } else { Some(a).filter(|_| is(b) && symbol == '!')? };
                Some(format!("{symbol} {target} n 0000 "))
            });
            let own = Vec::from_iter(own);
            format!("{id} 03 n 01 word 0 {} {}| a gloss\n", own.len(), own.concat())
        };
        let files = [("data.noun".to_owned(), String::from_iter((1..=9).map(line)).into_bytes())];
        let taxonomy = Taxonomy::from_bytes(&pack_taxonomy(&files, b"").unwrap()).unwrap();
        taxonomy.compare_named([&format!("{from}-n"), &format!("{to}-n")]).unwrap().hirst_st_onge
    }

    #[test]
    fn a_path_is_worth_eight_less_its_links_and_turns() {
        assert_eq!(strength("", 1, 1), 16.0);
        assert_eq!(strength("1!2", 2, 1), 16.0);
        assert_eq!(strength("1@2 2#3", 1, 3), 6.0);
        assert_eq!(strength("1@2 2#3", 3, 1), 6.0);
        assert_eq!(strength("1@2 3@2", 1, 3), 5.0);
        assert_eq!(strength("1@2 2!3 4@3", 1, 4), 3.0);
        assert_eq!(strength("2@1 2!3", 1, 3), 5.0);
    }

    #[test]
    fn a_path_may_not_be_long_or_go_up_last() {
        assert_eq!(strength("1@2 2@3 3@4 4@5 5@6 6@7", 1, 6), 3.0);
        assert_eq!(strength("1@2 2@3 3@4 4@5 5@6 6@7", 1, 7), 0.0);
        assert_eq!(strength("2@1 2@3", 1, 3), 0.0);
        assert_eq!(strength("1!2 2@3", 1, 3), 0.0);
    }
}
