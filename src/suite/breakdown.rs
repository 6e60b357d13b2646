//! The scores cut in the further ways that the report and the tuner ask for.

use super::scores::{Scope, Scores, StrategyScores};
use super::tallies::TruthTally;
use crate::score::{Counts, Events, Resampled};
use crate::truth::{State, Truth};

impl StrategyScores {
    pub fn against(&self, truth: Truth) -> impl Iterator<Item = &TruthTally> + Clone {
        self.cells.iter().map(move |cell| &cell.truths[truth as usize])
    }

    /// The ticks in one state, and how many of them it called grounded.
    pub fn verdicts(&self, state: State) -> (u64, u64) {
        let said = |verdict: usize| {
            self.cells.iter().map(|cell| cell.verdicts[state as usize][verdict]).sum::<u64>()
        };
        (said(0) + said(1), said(1))
    }

    pub fn counts(&self, truth: Truth) -> Counts {
        self.against(truth).map(TruthTally::counts).sum()
    }
}

impl Scores {
    /// The summary over all terrains, of the batches of episodes that `keep` passes.
    pub(crate) fn resample(
        &self,
        row: &StrategyScores,
        truth: Truth,
        keep: impl Fn(usize) -> bool,
    ) -> Resampled {
        Resampled::mean(&self.resample_sources(&row.cells, truth, keep).iter().collect::<Vec<_>>())
    }

    /// Pooled over the scope's terrains.
    pub(crate) fn events(&self, row: &StrategyScores, truth: Truth, scope: Scope) -> Events {
        let mut events = Events::default();
        self.within(scope, row.against(truth)).for_each(|against| events += against.events);
        events
    }
}
