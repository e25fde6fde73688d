//! The six measures that read the hierarchy of hypernyms, with the conventions of NLTK.
//!
//! Verbs have many tops, so they are taken to have one root above those.

use super::{PartOfSpeech, Relatedness, Sense, Taxonomy};

impl Taxonomy {
    /// `None` unless both are nouns or both are verbs, and something is above both.
    pub(super) fn in_hierarchy(&self, a: &Sense<'_>, b: &Sense<'_>) -> Option<Relatedness> {
        let part = Some(a.synset.part_of_speech).filter(|&part| part == b.synset.part_of_speech)?;
        let has_root = match part {
            PartOfSpeech::Noun => false,
            PartOfSpeech::Verb => true,
            _ => return None,
        };
        let common =
            Vec::from_iter(a.ancestors.keys().copied().filter(|id| b.ancestors.contains_key(id)));
        let through = |id: &u32| f64::from(a.ancestors[id]) + f64::from(b.ancestors[id]);
        let through_root = has_root.then(|| a.below_root() + b.below_root());
        let nodes = 1.0 + common.iter().map(through).chain(through_root).reduce(f64::min)?;
        let depth = f64::from(self.depths[part as usize]) + f64::from(has_root);

        let shared = common.iter().map(|&id| self.synset(id).content).fold(0.0, f64::max);
        let own = [a, b].map(|sense| sense.synset.content);
        let apart = own[0] + own[1] - 2.0 * shared;
        Some(Relatedness {
            path: 1.0 / nodes,
            leacock_chodorow: (2.0 * depth.max(1.0) / nodes).ln(),
            wu_palmer: self.wu_palmer([a, b], &common, through_root)?,
            resnik: shared,
            jiang_conrath: if a.id != b.id && own.contains(&0.0) { 0.0 } else { 1.0 / apart },
            lin: 2.0 * shared / (own[0] + own[1]).max(f64::MIN_POSITIVE),
            ..Relatedness::default()
        })
    }

    /// Twice the depth of the deepest common ancestor, over the depths of the two through it.
    fn wu_palmer(
        &self,
        senses: [&Sense<'_>; 2],
        common: &[u32],
        through_root: Option<f64>,
    ) -> Option<f64> {
        let rank = |&id: &u32| {
            let synset = self.synset(id);
            (std::cmp::Reverse(synset.depth[0]), id != senses[0].id, &synset.name, id)
        };
        let deepest = common.iter().copied().min_by_key(rank);
        // The root ties with a verb's top, and wins unless that is the first sense itself.
        let beats_root = |&id: &u32| self.synset(id).depth[0] > 0 || id == senses[0].id;
        let Some(id) = deepest.filter(|id| through_root.is_none() || beats_root(id)) else {
            return through_root.map(|links| 2.0 / (links + 2.0));
        };
        // From a sense to an ancestor, the shortest way may go up past it and come down.
        let above = self.ancestors(id);
        let links = |sense: &Sense<'_>| {
            let both = above
                .iter()
                .filter_map(|(id, &up)| Some(f64::from(up) + f64::from(*sense.ancestors.get(id)?)));
            both.fold(f64::MAX, f64::min)
        };
        let depth = f64::from(self.synset(id).depth[1]) + 1.0;
        Some(2.0 * depth / (links(senses[0]) + links(senses[1]) + 2.0 * depth))
    }
}

impl Sense<'_> {
    fn below_root(&self) -> f64 {
        f64::from(self.ancestors.values().copied().max().unwrap_or(0)) + 1.0
    }
}
