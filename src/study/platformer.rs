//! The same checks on the same body, moved by the `platformer` preset.

use crate::model::Result;
use crate::play::{self, PlayResult};
use crate::settings::{MovementSettings, Settings};
use crate::suite::{self, Panics, Plan, Scores};

/// Accuracy is measured on one episode in this many.
const SUBSET: u64 = 8;

pub(crate) struct Platformer {
    pub movement: MovementSettings,
    /// From each source, for the scores.
    pub episodes: u64,
    pub scores: Scores,
    pub play: Vec<PlayResult>,
}

/// Under the first locomotion. `None` if the run itself moves that way, or is a 2D platformer.
pub(super) fn platformer(whole: &Plan, panics: &Panics) -> Result<Option<Platformer>> {
    let movement = Settings::default().set("preset", "platformer")?.movement;
    if movement == whole.settings.movement || whole.settings.body.is_2d() {
        return Ok(None);
    }
    let mut plan = whole.under(whole.lead());
    plan.settings.movement = movement;
    plan.strategies.retain(|strategy| !strategy.any(|spec| spec.slow));
    let subset = plan.subset(SUBSET);
    let scores = Scores::new(&subset, suite::tally(&subset, panics, "Studying a platformer")?);
    Ok(Some(Platformer {
        movement,
        episodes: subset.episodes,
        scores,
        play: play::play(&plan, panics)?,
    }))
}
