//! A simulated player, for whom the strategy's own answer allows the jump and stops the fall.
//!
//! Here each strategy gets its own ticks, from the same routes and presses.

mod player;
mod routes;
mod set_pieces;

pub(crate) use routes::RouteCounts;
pub(crate) use set_pieces::{DROPS, Ledges, SecondJumps};

use std::sync::Mutex;

use rayon::prelude::*;

use crate::locomotion::LocomotionSpec;
use crate::model::Result;
use crate::strategy::ConfiguredStrategy;
use crate::suite::drills::Drill;
use crate::suite::{Panics, Plan, Progress, lock};

/// Play uses one episode in this many.
pub(crate) const SUBSET: u64 = 8;

/// One strategy under one locomotion.
pub(crate) struct PlayResult {
    pub locomotion: &'static str,
    pub strategy: String,
    pub routes: RouteCounts,
    pub ledges: Ledges,
    pub second_jumps: SecondJumps,
}

/// The plan's strategies, with coyote time's cure beside it.
fn players(plan: &Plan) -> Result<Vec<ConfiguredStrategy>> {
    const CURE: &str = "coyote:clear_on_jump=true";
    let mut strategies = plan.strategies.clone();
    let place =
        |label: &str| plan.strategies.iter().position(|configured| configured.label == label);
    if let (Some(coyote), None) = (place("coyote"), place(CURE)) {
        let params = plan.settings.params.get("coyote").cloned().unwrap_or_default();
        strategies.insert(coyote + 1, plan.registry.choose(CURE, &params)?);
    }
    Ok(strategies)
}

pub(crate) fn play(whole: &Plan, panics: &Panics) -> Result<Vec<PlayResult>> {
    let (plan, strategies) = (whole.subset(SUBSET), players(whole)?);
    // `snap` finds the ground for itself, so a strategy has no say under it.
    let locomotions = plan.locomotions.iter().filter(|locomotion| locomotion.name != "snap");
    let pairs: Vec<(&LocomotionSpec, &ConfiguredStrategy)> = locomotions
        .flat_map(|locomotion| strategies.iter().map(move |configured| (locomotion, configured)))
        .collect();
    let totals = Mutex::new(vec![RouteCounts::default(); pairs.len()]);
    let progress = Progress::new("Playing", plan.jobs().len());
    plan.jobs().try_for_each(|(source, index)| {
        let mut episode = plan.sources[source].episode(&plan.settings, plan.engine, index)?;
        episode.route = routes::with_more_presses(&episode, &plan.settings);
        let id = episode.id.clone();
        for (at, &(locomotion, configured)) in pairs.iter().enumerate() {
            let played = panics.guard(
                &configured.label,
                || format!("playing the episode {id}"),
                || routes::play(configured, &mut episode, locomotion, &plan.settings),
            );
            lock(&totals)[at].merge(&played.unwrap_or_default());
        }
        progress.step();
        Ok(())
    })?;
    let totals = lock(&totals).clone();
    let finish = |(&(locomotion, configured), routes): (
        &(&LocomotionSpec, &ConfiguredStrategy),
        RouteCounts,
    )| {
        let drill = Drill { settings: &plan.settings, engine: plan.engine, locomotion };
        panics.guard(
            &configured.label,
            || "playing at a ledge or on the flat".into(),
            || {
                let (ledges, second_jumps) =
                    (Ledges::play(configured, drill)?, SecondJumps::play(configured, drill)?);
                Ok(PlayResult {
                    locomotion: locomotion.name,
                    strategy: configured.label.clone(),
                    routes,
                    ledges,
                    second_jumps,
                })
            },
        )
    };
    pairs.par_iter().zip(totals).filter_map(finish).collect()
}
