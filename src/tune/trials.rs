//! The settings that were tried, and how they compare.

use crate::score::{Rate, Resampled, Score};
use crate::strategy::ConfiguredStrategy;
use crate::suite::{Panics, Plan};
use crate::truth::Truth;

/// The error that leaving a default must save, so that noise does not become advice.
const WORTH_A_CHANGE: f64 = 2e-4;

/// How the ticks that the search sees are kept apart from those that are reported.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Split {
    /// The search has this many episodes of the next seed.
    BySeed(u64),
    /// A recording has one episode, so its even stretches train and its odd ones are held out.
    ByStretch,
}

/// One setting of one strategy.
pub(crate) struct Trial {
    pub configured: ConfiguredStrategy,
    /// It is what the user asked for, or the default.
    pub is_start: bool,
    /// On the episodes that the search saw.
    pub training: Score,
    /// Only the finalists have the rest.
    pub held_out: Option<Resampled>,
    pub ns: Option<f64>,
    /// The best of its strategy in training, within the budget.
    pub is_best: bool,
}

pub(crate) struct Tuning {
    pub plan: Plan,
    pub truth: Truth,
    pub split: Split,
    pub trials: Vec<Trial>,
    /// Places in `trials` of each strategy's best, by held-out error.
    pub ranking: Vec<usize>,
    /// Whether the first of the ranking clearly beats the second.
    pub is_decided: bool,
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

    /// The weighted error on the held-out episodes.
    pub fn error(&self, trial: &Trial) -> Option<Rate> {
        trial.held_out.as_ref()?.weighted(self.weight())
    }

    fn training_error(&self, at: usize) -> f64 {
        let Trial { configured, training, .. } = &self.trials[at];
        let changes =
            configured.params().iter().filter(|(_, param, value)| param.default != **value).count();
        training.weighted(self.weight()).unwrap_or(f64::INFINITY) + WORTH_A_CHANGE * changes as f64
    }

    /// The best of what a strategy's search started from.
    pub fn start_of(&self, family: &str) -> Option<&Trial> {
        let error = |trial: &&Trial| self.error(trial).map_or(f64::INFINITY, |error| error.value);
        let starts = self.trials.iter().filter(|trial| trial.is_start && trial.family() == family);
        starts.min_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// Each strategy's trials, best in training first.
    pub fn families(&self) -> Vec<Vec<usize>> {
        let mut families: Vec<Vec<usize>> = Vec::new();
        for (at, trial) in self.trials.iter().enumerate() {
            match families
                .iter_mut()
                .find(|family| self.trials[family[0]].family() == trial.family())
            {
                Some(family) => family.push(at),
                None => families.push(vec![at]),
            }
        }
        for family in &mut families {
            family.sort_by(|&a, &b| self.training_error(a).total_cmp(&self.training_error(b)));
        }
        families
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
