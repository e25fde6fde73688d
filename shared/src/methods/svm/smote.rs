//! SMOTE (Chawla and others 2002): more examples of the rarer class, each between two that are near.

use fastrand::Rng;

use super::LabelledValues;

const NEIGHBOURS: usize = 5;

/// `share` times as many new examples as the rarer class has. Each has its turn before any has two.
pub fn smote(examples: &[LabelledValues], share: f64, rng: &mut Rng) -> Vec<LabelledValues> {
    let entailed = examples.iter().filter(|example| example.is_entailed).count();
    let is_entailed = 2 * entailed <= examples.len();
    let rare = examples.iter().filter(|example| example.is_entailed == is_entailed);
    let mut rare = Vec::from_iter(rare.map(|example| &example.values));
    rng.shuffle(&mut rare);

    let count = (share * rare.len() as f64) as usize;
    let spans = super::spans(examples);
    let nearest = |values: &&Vec<f64>| {
        let distance = |other: &[f64]| {
            let gaps = values.iter().zip(other).zip(&spans).map(|((a, b), span)| (a - b) / span);
            gaps.map(|gap| gap * gap).sum::<f64>()
        };
        let others = rare.iter().filter(|other| !std::ptr::eq(**other, *values));
        let mut others = Vec::from_iter(others.map(|other| (distance(other), *other)));
        if others.len() > NEIGHBOURS {
            others.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
            others.truncate(NEIGHBOURS);
        }
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        Vec::from_iter(others.iter().map(|&(_, other)| other))
    };
    let sources = Vec::from_iter(rare.iter().take(count).map(|values| (*values, nearest(values))));
    let between = |(values, neighbours): &(&Vec<f64>, Vec<&Vec<f64>>)| {
        let neighbour = rng.choice(neighbours).unwrap_or(values);
        let step = rng.f64();
        let values = values.iter().zip(*neighbour).map(|(a, b)| a + step * (b - a));
        LabelledValues { values: values.collect(), is_entailed }
    };
    sources.iter().cycle().take(count).map(between).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_examples_lie_within_the_clusters_of_the_rarer_class() {
        let example = |x: i32, is_entailed| LabelledValues {
            values: vec![x.into(), (2 * x).into()],
            is_entailed,
        };
        let rare = (0..10).chain(100..110).map(|x| example(x, false));
        let examples = Vec::from_iter(rare.chain((30..80).map(|x| example(x, true))));
        let made = smote(&examples, 1.81, &mut Rng::with_seed(1));
        assert_eq!(made.len(), 36);
        for LabelledValues { values, is_entailed } in made {
            assert!(!is_entailed && values[0] % 100.0 <= 9.0 && values[0].fract() != 0.0);
            assert!((values[1] - 2.0 * values[0]).abs() < 1e-9);
        }
    }
}
