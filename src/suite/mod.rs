//! The plan of a run, and its accuracy: episodes are recorded, judged and scored in parallel.

mod accuracy;
mod asking;
#[cfg(feature = "cli")]
mod breakdown;
mod columns;
#[cfg(feature = "cli")]
pub(crate) mod drills;
mod episode;
mod error_map;
mod guard;
mod hotspots;
mod lineup;
#[cfg(feature = "cli")]
mod narrow;
mod plan;
mod recorded;
mod replay;
mod scores;
mod source;
mod tallies;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod trace_truth;

use crate::model::Result;
use crate::registry::Registry;
use crate::settings::Settings;
#[cfg(feature = "cli")]
pub(crate) use lineup::{configure, with_scripts};
pub use scores::Scores;

#[cfg(feature = "cli")]
pub(crate) use {
    accuracy::{TIMED_TICKS, is_in_slow_subset, tally},
    asking::ask,
    episode::{Episode, EpisodeId},
    error_map::ErrorMap,
    guard::{Panics, lock},
    hotspots::{Hotspot, Hotspots},
    lineup::missing_for,
    plan::Plan,
    recorded::Replayed,
    scores::{Scope, StrategyScores},
    source::{BATCHES, EpisodeSource, SourceKind},
    tallies::{StrategyTally, Tallies, TimedVerdicts, TruthTally},
    trace_truth::{HOP_HEIGHTS, TOLERANCES, TraceTruth},
};

impl Registry {
    /// Scores strategies in memory, without timing them or writing anything.
    ///
    /// ```
    /// use groundbench::prelude::*;
    ///
    /// # fn main() -> Result<(), groundbench::Error> {
    /// let settings = Settings::default().set("run.terrains", "flat")?.set("run.episodes", 2)?;
    /// let scores = Registry::builtin().score(&settings.strategy("long-ray"))?;
    /// let score = scores.overall("plain", "long-ray", Truth::Contact)?;
    /// assert!(score.false_positives.unwrap().value > 0.9);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If a name, setting or file is bad, or a strategy panics.
    pub fn score(&self, settings: &Settings) -> Result<Scores> {
        let plan = plan::Plan::new(self, settings.clone())?;
        let panics = guard::Panics::default();
        let scores = plan
            .thread_pool()?
            .install(|| Ok(Scores::new(&plan, accuracy::tally(&plan, &panics, "")?)))?;
        panics.check().map(|()| scores)
    }
}
