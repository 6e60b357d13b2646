//! The settings that were tried, and how they compare.

use super::choice::{holds, simplest};
use super::search::differences;
use crate::play::Felt;
use crate::score::{Rate, Resampled, Score};
use crate::strategy::ConfiguredStrategy;
use crate::suite::{Panics, Plan};
use crate::truth::Truth;

/// The error that leaving a default must save.
const WORTH_A_CHANGE: f64 = 2e-4;

/// One setting of one strategy.
pub(crate) struct Trial {
    pub configured: ConfiguredStrategy,
    /// It is what the user asked for, or the default.
    pub is_start: bool,
    /// On the episodes that the search saw.
    pub training: Score,
    /// On those that choose. Only the finalists have this and the rest.
    pub choosing: Option<Resampled>,
    /// On those that are reported.
    pub held_out: Option<Resampled>,
    /// A minute, on those episodes or over a whole recording, which cannot be played.
    pub false_falls: Option<f64>,
    pub felt: Option<Felt>,
    pub ns: Option<f64>,
    /// The choice for its strategy, within the budget.
    pub is_best: bool,
}

pub(crate) struct Tuning {
    pub plan: Plan,
    pub truth: Truth,
    /// The first is the user's present check.
    pub trials: Vec<Trial>,
    /// Places in `trials` of each strategy's choice: the recommended one, then by the choosing episodes.
    pub ranking: Vec<usize>,
    /// The first strategy, as given, under each other locomotion, best first.
    pub other_locomotions: Vec<(String, Rate)>,
    pub panics: Panics,
}

impl Trial {
    pub fn family(&self) -> &str {
        &self.configured.spec.name
    }

    fn rates(&self) -> [f64; 2] {
        [self.training.false_positives, self.training.false_negatives]
            .map(|rate| rate.map_or(1.0, |rate| rate.value))
    }
}

impl Tuning {
    pub(super) fn weight(&self) -> f64 {
        self.plan.settings.tune.fp_weight
    }

    /// The weighted error on the reported episodes.
    pub fn error(&self, trial: &Trial) -> Option<Rate> {
        trial.held_out.as_ref()?.weighted(self.weight())
    }

    /// The same on the episodes that choose.
    pub fn choosing_error(&self, trial: &Trial) -> Option<f64> {
        Some(trial.choosing.as_ref()?.weighted(self.weight())?.value)
    }

    /// On the reported episodes.
    pub fn clearly_beats(&self, trial: &Trial, other: &Trial) -> bool {
        let both = trial.held_out.as_ref().zip(other.held_out.as_ref());
        both.is_some_and(|(own, other)| own.clearly_beats(other, self.weight()))
    }

    /// The start that a trial differs least from, and in how many parameters.
    pub fn start_of<'a>(&'a self, trial: &'a Trial) -> (&'a Trial, usize) {
        let starts = self.trials.iter().filter(|start| start.is_start);
        let apart = starts.filter_map(|start| {
            Some((start, differences(&trial.configured, &start.configured)?.len()))
        });
        apart.min_by_key(|(_, changes)| *changes).unwrap_or((trial, 0))
    }

    /// Of trials that have been on the episodes that choose, the one with the fewest changes that no
    /// other is known to beat.
    pub(super) fn simplest_of(&self, candidates: impl Iterator<Item = usize>) -> Option<usize> {
        let error = |at: usize| self.choosing_error(&self.trials[at]).unwrap_or(f64::INFINITY);
        let changes = |at: usize| self.start_of(&self.trials[at]).1;
        let mut sorted: Vec<usize> = candidates.collect();
        sorted.sort_by(|&a, &b| changes(a).cmp(&changes(b)).then(error(a).total_cmp(&error(b))));
        simplest(&sorted, error, |a, b| {
            let both = self.trials[a].choosing.as_ref().zip(self.trials[b].choosing.as_ref());
            holds(both.and_then(|(a, b)| a.lead_over(b, self.weight())), WORTH_A_CHANGE)
        })
    }

    /// Each strategy's trials, best in training first.
    pub fn families(&self) -> Vec<Vec<usize>> {
        let mut families: Vec<Vec<(f64, usize)>> = Vec::new();
        for (at, trial) in self.trials.iter().enumerate() {
            let error = trial.training.weighted(self.weight()).unwrap_or(f64::INFINITY);
            let ranked = (error + WORTH_A_CHANGE * self.start_of(trial).1 as f64, at);
            match families
                .iter_mut()
                .find(|family| self.trials[family[0].1].family() == trial.family())
            {
                Some(family) => family.push(ranked),
                None => families.push(vec![ranked]),
            }
        }
        let sorted = |mut family: Vec<(f64, usize)>| {
            family.sort_by(|a, b| a.0.total_cmp(&b.0));
            family.into_iter().map(|(_, at)| at).collect()
        };
        families.into_iter().map(sorted).collect()
    }

    /// The trials that no other of the family beats on both rates, by rising false positives.
    pub(super) fn frontier(&self, family: &[usize]) -> Vec<usize> {
        let mut sorted = family.to_vec();
        sorted.sort_by(|&a, &b| {
            self.trials[a]
                .rates()
                .partial_cmp(&self.trials[b].rates())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let mut fewest_negatives = f64::INFINITY;
        sorted.retain(|&at| {
            let negatives = self.trials[at].rates()[1];
            let improves = negatives < fewest_negatives;
            fewest_negatives = fewest_negatives.min(negatives);
            improves
        });
        sorted
    }
}
