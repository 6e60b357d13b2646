//! The recipes that are worth trying, and how much work each is to take up.
//!
//! Play does not punish a long coyote time, buffer or snap, though players would feel them. So each
//! is kept to what shipped games use, and our own checks, whose `hop` forgives as those do, are not tuned.

use super::game::{Game, Mover, OURS, OWN_FLAG};
use super::recipe::{Coyote, Knob, Recipe};
use crate::model::Result;
use crate::tune::{Proposer, differences, typed, undoings};

/// Seconds of coyote time or of jump buffer, the usual one first.
const WINDOWS: [f64; 3] = [0.1, 0.15, 0.05];
/// In metres, for a body of about a person's height.
const SNAPS: [f64; 4] = [0.1, 0.2, 0.3, 0.5];
/// In heights of the body.
const RAPIER_SNAPS: [f64; 3] = [0.0, 0.1, 0.2];
/// The speed of a slide off a steep face, in m/s.
const SLIDE: f64 = 3.0;

impl Game {
    fn snaps(&self) -> Vec<f64> {
        let height = self.plan.settings.body.height;
        let scale = if (1.0..=3.0).contains(&height) { 1.0 } else { height / 2.0 };
        match self.mover {
            Mover::Unity | Mover::Godot => SNAPS.map(|snap| typed(snap * scale).min(5.0)).into(),
            Mover::Rapier => RAPIER_SNAPS.into(),
            Mover::Other => Vec::new(),
        }
    }

    /// `from` with each other value of one knob, the user's own among them. A check keeps its numbers.
    pub(super) fn turned(&self, from: &Recipe, knob: Knob) -> Vec<Recipe> {
        let same = || from.clone();
        let windows =
            WINDOWS.into_iter().filter(|&seconds| seconds * self.plan.settings.sim.hz >= 1.0);
        let mut all: Vec<Recipe> = match knob {
            Knob::MinMove if self.mover == Mover::Unity => vec![Recipe { min_move: 0.0, ..same() }],
            Knob::Stick if self.mover == Mover::Unity => {
                vec![Recipe { stick: !from.stick, ..same() }]
            }
            Knob::Slide if self.mover == Mover::Unity => vec![Recipe { slide: SLIDE, ..same() }],
            Knob::MinMove | Knob::Stick | Knob::Slide => Vec::new(),
            Knob::Snap => self.snaps().into_iter().map(|snap| Recipe { snap, ..same() }).collect(),
            Knob::Check => {
                self.checks.iter().map(|check| Recipe { check: check.clone(), ..same() }).collect()
            }
            Knob::Coyote => {
                let own = Some(self.mine.coyote.seconds).filter(|&seconds| seconds > 0.0);
                let ours = |seconds| Recipe { coyote: Coyote { seconds, is_ours: true }, ..same() };
                own.into_iter().chain(windows).map(ours).collect()
            }
            Knob::Buffer => windows.map(|buffer| Recipe { buffer, ..same() }).collect(),
        };
        all.push(from.with(knob, &self.mine));
        all.retain(|recipe| recipe != from);
        all
    }

    /// Each check with each way of holding the ground, bare and with the usual forgiveness.
    pub(super) fn grid(&self) -> Vec<Recipe> {
        let mut all = vec![self.mine.clone()];
        // For each knob, which of its other values.
        for (knob, pick) in [(Knob::Stick, 0), (Knob::Snap, 2), (Knob::Slide, 0), (Knob::Coyote, 0)]
        {
            let turned = all.iter().filter_map(|recipe| {
                let mut options = self.turned(recipe, knob);
                (!options.is_empty()).then(|| options.swap_remove(pick.min(options.len() - 1)))
            });
            all.extend(turned.collect::<Vec<_>>());
        }
        all.extend(
            all.iter().flat_map(|recipe| self.turned(recipe, Knob::Check)).collect::<Vec<_>>(),
        );
        all
    }

    /// Those that differ from it in one knob, or in one of its check's numbers.
    pub(super) fn neighbours(&self, from: &Recipe, most_numbers: usize) -> Result<Vec<Recipe>> {
        let mut all: Vec<Recipe> =
            Knob::ALL.into_iter().flat_map(|knob| self.turned(from, knob)).collect();
        if OURS.contains(&from.family()) {
            return Ok(all);
        }
        let can_be_coded = |label: &String| {
            let check = self.plan.registry.choose(label, &[]);
            let numbers = check.and_then(|check| (self.port.numbers)(&check, &self.plan.settings));
            let is_whole = numbers.is_ok_and(|numbers| numbers.warnings.is_empty());
            is_whole || from.family() == self.mine.family()
        };
        let singles = Proposer::new(&self.plan).singles(&self.check_of(from)?).into_iter();
        all.extend(
            singles
                .filter(can_be_coded)
                .take(most_numbers)
                .map(|check| Recipe { check, ..from.clone() }),
        );
        Ok(all)
    }

    /// The check as the user has it, or as it ships.
    fn untuned(&self, recipe: &Recipe) -> Recipe {
        let mut all = std::iter::once(&self.mine.check).chain(&self.checks);
        let exact = all.clone().find(|check| **check == recipe.check);
        let check = exact
            .or_else(|| all.find(|check| crate::strategy::split_name(check).0 == recipe.family()));
        Recipe { check: check.unwrap_or(&recipe.check).clone(), ..recipe.clone() }
    }

    /// Those that are less work than it by one step: a change undone, or a plainer value for it.
    pub(super) fn simpler(&self, from: &Recipe) -> Result<Vec<Recipe>> {
        let numbers = undoings(&self.check_of(from)?, &self.check_of(&self.untuned(from))?);
        let mut all: Vec<Recipe> =
            numbers.into_iter().map(|check| Recipe { check, ..from.clone() }).collect();
        all.extend(
            from.changes_from(&self.mine).into_iter().flat_map(|knob| self.turned(from, knob)),
        );
        all.retain(|recipe| self.effort(recipe) < self.effort(from));
        Ok(all)
    }

    /// The work of taking it up, where changing a number is 1. Then how unusual its numbers are.
    pub(super) fn effort(&self, recipe: &Recipe) -> (usize, u64) {
        let checks = self.check_of(recipe).ok().zip(self.check_of(&self.untuned(recipe)).ok());
        let numbers = checks
            .and_then(|(check, untuned)| differences(&check, &untuned))
            .map_or(0, |all| all.len());
        let cost = |knob: Knob| match knob {
            Knob::MinMove => (1, 0.0),
            // It changes how a fall starts, which the minimum move does not.
            Knob::Stick => (1, 0.01),
            Knob::Slide => (2, 0.0),
            Knob::Snap if self.mover == Mover::Unity => (2, recipe.snap),
            Knob::Snap => (1, (recipe.snap - self.mine.snap).abs()),
            Knob::Check if recipe.family() == self.mine.family() => (numbers, 0.0),
            Knob::Check if recipe.family() == OWN_FLAG => (1, 0.0),
            Knob::Check => (3 + numbers, 0.0),
            Knob::Coyote => (2, (recipe.coyote.seconds - WINDOWS[0]).abs()),
            Knob::Buffer => (2, (recipe.buffer - WINDOWS[0]).abs()),
        };
        let costs = recipe.changes_from(&self.mine).into_iter().map(cost);
        costs.fold((0, 0), |sum, (work, oddness)| {
            (sum.0 + work, sum.1 + (1e3 * oddness).round() as u64)
        })
    }
}
