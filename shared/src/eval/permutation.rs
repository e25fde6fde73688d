//! Whether paired scores differ by more than chance.

use fastrand::Rng;

/// With up to so many differences, every choice of their signs is tried. With more, as many choices are drawn as that would be.
const MOST_EXACT: usize = 15;

/// The two-sided probability of a sum as far from 0 as that of these `differences`, if each were as likely to have the other sign.
pub fn sign_flip_test(differences: &[f64]) -> f64 {
    let sizes = Vec::from_iter(differences.iter().copied().filter(|&it| it != 0.0));
    let observed = sizes.iter().sum::<f64>().abs() - 1e-9;
    let choices = 1_usize << sizes.len().min(MOST_EXACT);
    let mut rng = Rng::with_seed(0);
    // The first choice is always the one that was observed, so the result is never 0.
    let is_as_far = |&choice: &usize| {
        let signed = |(at, size): (usize, &f64)| {
            let is_flipped = if sizes.len() > MOST_EXACT {
                choice > 0 && rng.bool()
            } else {
                choice >> at & 1 == 1
            };
            if is_flipped { -size } else { *size }
        };
        sizes.iter().enumerate().map(signed).sum::<f64>().abs() >= observed
    };
    (0..choices).filter(is_as_far).count() as f64 / choices as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_equal_differences_it_is_the_sign_test() {
        assert_eq!(sign_flip_test(&[0.5, 0.5, 0.0, 0.5, 0.5, 0.5]), 2.0 / 32.0);
        assert_eq!([sign_flip_test(&[]), sign_flip_test(&[1.0, -1.0])], [1.0; 2]);
        // Twenty of thirty, by the binomial distribution.
        assert!(
            (sign_flip_test(&[[1.0; 10], [1.0; 10], [-1.0; 10]].concat()) - 0.0987).abs() < 0.005
        );
    }
}
