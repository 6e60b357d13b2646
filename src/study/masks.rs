//! How much of a check's error is only its layer mask.

use super::support::{score, tally_lead};
use crate::model::{Result, Value};
use crate::score::Score;
use crate::strategy::{ConfiguredStrategy, Param};
use crate::suite::{Panics, Plan, StrategyTally, Tallies};
use crate::truth::Truth;

/// A check that masks by layer, with its mask and without.
pub(crate) struct MaskEffect {
    pub strategy: String,
    /// By truth, and then with the mask and with every layer.
    pub scores: [[Score; 2]; 2],
}

/// The same strategy on every layer, if it or one that it wraps has a mask.
fn unmasked(plan: &Plan, strategy: &ConfiguredStrategy) -> Option<ConfiguredStrategy> {
    let is_mask =
        |param: &Param, value: &Value| param.name == "layers" && value.to_string() == "ground";
    let params = strategy.params();
    params.iter().find(|(_, param, value)| is_mask(param, value))?;
    let values = params.iter().map(|(key, param, value)| {
        (key.clone(), if is_mask(param, value) { "all".into() } else { value.to_string() })
    });
    // A user's own `layers` may take no such value.
    let mut unmasked =
        plan.registry.choose(&strategy.spec.name, &values.collect::<Vec<_>>()).ok()?;
    unmasked.label.clone_from(&strategy.label);
    Some(unmasked)
}

/// A mask changes nothing where every piece is on the ground layer, so only the other sources are
/// run again. `scored` has the run's own counts.
pub(super) fn mask_effects(
    whole: &Plan,
    scored: &Tallies,
    panics: &Panics,
) -> Result<Vec<MaskEffect>> {
    let mut mixed = Vec::new();
    for (place, source) in whole.sources.iter().enumerate() {
        let level = &source.episode(&whole.settings, whole.engine, 0)?.prepared.level;
        if level.pieces.iter().any(|piece| !piece.on_ground_layer) {
            mixed.push(place);
        }
    }
    let strategies: Vec<_> =
        whole.strategies.iter().filter_map(|strategy| unmasked(whole, strategy)).collect();
    if mixed.is_empty() || strategies.is_empty() {
        return Ok(Vec::new());
    }
    let sources = mixed.iter().map(|&place| whole.sources[place].clone()).collect();
    let plan = Plan { strategies, sources, ..whole.clone() };
    let effect = |(strategy, rerun): (&ConfiguredStrategy, Vec<StrategyTally>)| {
        let (label, by_locomotion) =
            scored.cells.iter().find(|(label, _)| *label == strategy.label)?;
        let (masked, mut open) = (&by_locomotion[0], by_locomotion[0].clone());
        mixed.iter().zip(rerun).for_each(|(&place, tally)| open[place] = tally);
        let scores = Truth::ALL.map(|truth| [score(masked, truth), score(&open, truth)]);
        Some(MaskEffect { strategy: label.clone(), scores })
    };
    Ok(plan
        .strategies
        .iter()
        .zip(tally_lead(&plan, panics, "Studying layer masks")?)
        .filter_map(effect)
        .collect())
}
