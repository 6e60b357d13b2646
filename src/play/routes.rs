//! Play on the terrains' own routes: lost jumps, extra jumps and hovering.

use rand::RngExt;

use super::player::Player;
use crate::locomotion::{LocomotionSpec, Walker};
use crate::model::{Tick, dice_for};
use crate::score::micros;
use crate::settings::Settings;
use crate::strategy::ConfiguredStrategy;
use crate::suite::Episode;
use crate::terrain::{Input, Route};
use crate::truth::{self, Label, Reading, State};

/// Seconds that are followed to see whether a flight is a hop.
const LONGEST_HOP: f64 = 2.0;

/// Whole numbers, so that sums do not depend on their order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RouteCounts {
    /// Presses while `footing` was true, and those that were refused.
    pub presses_on_feet: u64,
    pub lost_jumps: u64,
    /// Presses after a jump and before landing, while `footing` was false, and those that jumped.
    pub presses_in_air: u64,
    pub extra_jumps: u64,
    /// The sum and the greatest of their heights over whatever was below.
    pub extra_jump_mm: u64,
    pub highest_extra_jump_mm: u64,
    pub micros: u64,
    /// Time in the air, and off its feet, during which the strategy kept resetting the fall.
    pub hover_micros: u64,
}

impl RouteCounts {
    pub fn merge(&mut self, other: &Self) {
        self.presses_on_feet += other.presses_on_feet;
        self.lost_jumps += other.lost_jumps;
        self.presses_in_air += other.presses_in_air;
        self.extra_jumps += other.extra_jumps;
        self.extra_jump_mm += other.extra_jump_mm;
        self.highest_extra_jump_mm = self.highest_extra_jump_mm.max(other.highest_extra_jump_mm);
        self.micros += other.micros;
        self.hover_micros += other.hover_micros;
    }
}

/// Adds a press about every two seconds on the move, and follows half of all presses with a second.
pub(super) fn with_more_presses(episode: &Episode, settings: &Settings) -> Route {
    let mut dice =
        dice_for(episode.id.seed, &format!("play {}", episode.id.source), episode.id.index);
    let mut route = episode.route.clone();
    let air_time = 2.0 * settings.movement.jump_speed / settings.movement.gravity;
    let mut time = 0.0;
    while time < route.duration() {
        time += dice.random_range(0.3..1.2);
        let is_moving =
            route.input(time, time).velocity.length() > settings.movement.creep_speed * 1.01;
        if is_moving && route.presses.iter().all(|press| (press - time).abs() > air_time + 0.3) {
            route.press_at(time);
        }
    }
    for press in route.presses.clone() {
        if dice.random_bool(0.5) {
            route.press_at(press + dice.random_range(0.05..0.45));
        }
    }
    route
}

/// What has happened so far, as the truth sees it.
#[derive(Clone)]
struct History<'a> {
    settings: &'a Settings,
    ticks: Vec<Tick>,
    readings: Vec<Reading>,
}

impl History<'_> {
    /// Returns the tick's gap.
    fn push(&mut self, tick: Tick, walker: &Walker, episode: &Episode) -> f64 {
        let reading = episode.prepared.surface().read(
            &self.settings.body,
            self.settings.truth,
            walker.feet,
            tick.time,
        );
        self.readings.push(reading);
        self.ticks.push(tick);
        reading.gap
    }

    fn labels(&self) -> Vec<Label> {
        truth::label(&self.ticks, &self.readings, &self.settings.movement, &self.settings.truth)
    }

    /// The labels so far, had the player not pressed. A jump would end a hop, and so make its own
    /// press look like one in the air.
    fn labels_without_press(&self, walker: &Walker, episode: &mut Episode) -> Vec<Label> {
        let (mut future, mut walker) = (self.clone(), walker.fork());
        let (end, rules) = (walker.time() + LONGEST_HOP, self.settings.truth);
        while let Some(input) = walker.next_input(&episode.route).filter(|_| walker.time() < end) {
            let tick = walker.step(&mut episode.world, Input { jump: false, ..input }, None);
            if !(rules.tolerance..=rules.hop_height).contains(&future.push(tick, &walker, episode))
            {
                break;
            }
        }
        let mut labels = future.labels();
        labels.truncate(self.ticks.len());
        labels
    }
}

/// `clearance` gives the height of the capsule over whatever is below it.
fn judge_press(
    outcome: &mut RouteCounts,
    ticks: &[Tick],
    labels: &[Label],
    allowed: bool,
    clearance: impl FnOnce() -> f64,
) {
    let stood = labels.iter().rposition(|label| label.state == State::Grounded).unwrap_or(0);
    match labels[labels.len() - 1].footing {
        Some(true) => {
            outcome.presses_on_feet += 1;
            outcome.lost_jumps += u64::from(!allowed);
        }
        Some(false) if ticks[stood..].iter().any(|tick| tick.jumped) => {
            let height = if allowed { (1e3 * clearance()).round() as u64 } else { 0 };
            outcome.merge(&RouteCounts {
                presses_in_air: 1,
                extra_jumps: allowed.into(),
                extra_jump_mm: height,
                highest_extra_jump_mm: height,
                ..RouteCounts::default()
            });
        }
        _ => {}
    }
}

pub(super) fn play(
    configured: &ConfiguredStrategy,
    episode: &mut Episode,
    locomotion: &LocomotionSpec,
    settings: &Settings,
) -> RouteCounts {
    let (mut player, first) =
        Player::start(configured, &mut episode.world, &episode.route, locomotion, settings);
    let mut history = History { settings, ticks: Vec::new(), readings: Vec::new() };
    history.push(first, &player.walker, episode);
    let (mut outcome, mut held_up) = (RouteCounts::default(), Vec::new());
    while let Some(input) = player.walker.next_input(&episode.route) {
        if input.jump {
            let labels = history.labels_without_press(&player.walker, episode);
            // Looking ahead has moved the platforms on.
            episode.world.set_time(player.walker.time());
            let clearance =
                || episode.world.drop_below(&settings.body, player.walker.feet).unwrap_or_default();
            judge_press(&mut outcome, &history.ticks, &labels, player.belief.may_jump, clearance);
        }
        held_up.push(player.belief.stops_fall && player.walker.is_falling());
        let tick = player.step(&mut episode.world, input);
        if episode.world.is_outside(player.walker.feet) {
            break;
        }
        history.push(tick, &player.walker, episode);
    }
    let hovering = history
        .labels()
        .iter()
        .zip(&held_up)
        .filter(|(label, held)| **held && label.state == State::Air && label.footing == Some(false))
        .count();
    let step = micros(settings.sim.hz.recip());
    RouteCounts {
        micros: step * held_up.len() as u64,
        hover_micros: step * hovering as u64,
        ..outcome
    }
}
