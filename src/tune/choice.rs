//! When a change is worth making.

use crate::score::Rate;

/// Whether a gain is at least `worth`, and is there in 97.5% of the paired resamples.
pub(crate) fn holds(gain: Option<Rate>, worth: f64) -> bool {
    gain.is_some_and(|gain| gain.value >= worth && gain.interval.is_none_or(|(low, _)| low > 0.0))
}

/// The first of `simplest_first` that the one with the least `score` does not beat. Any but the very
/// first must itself beat that one.
pub(crate) fn simplest<T: Copy + PartialEq>(
    simplest_first: &[T],
    score: impl Fn(T) -> f64,
    beats: impl Fn(T, T) -> bool,
) -> Option<T> {
    let (&unchanged, all) = (simplest_first.first()?, simplest_first.iter().copied());
    let best = all.clone().min_by(|&a, &b| score(a).total_cmp(&score(b)))?;
    all.into_iter()
        .find(|&each| !beats(best, each) && (each == unchanged || beats(each, unchanged)))
}

#[test]
fn a_change_is_made_only_for_a_gain_that_holds() {
    let pick = |scores: &[i32]| simplest(scores, f64::from, |a, b| b - a >= 5);
    assert_eq!(
        [&[10, 8, 6][..], &[20, 9, 4, 1], &[10, 8, 4], &[]].map(pick),
        [Some(10), Some(4), Some(4), None]
    );
    let gain = |value, low| Some(Rate { value, interval: Some((low, 9.0)) });
    assert_eq!(
        [gain(2.0, 0.1), gain(2.0, 0.0), gain(0.5, 0.4), None].map(|it| holds(it, 1.0)),
        [true, false, false, false]
    );
}
