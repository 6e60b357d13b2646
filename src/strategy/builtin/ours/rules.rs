//! When a character is on its feet. `portable` and `foothold` share these rules, and differ only in
//! how they sense the ground. The ports under `ports/` follow this file step by step.

use glam::Vec3;

use super::options::GroundOptions;
use crate::model::{Hit, Tick};
use crate::query::Queries;
use crate::strategy::check::Ground;

/// The share by which a tick's loss of upward speed may differ from gravity's in free flight.
const FREE_FLIGHT: f32 = 0.25;
/// The share by which two ticks' accelerations may differ and be the same gravity.
const STEADY: f32 = 0.05;
/// The speed, in m/s, at which a growing gap means that the character is leaving the ground.
const LEAVING: f32 = 0.5;
/// The vertical speed, in m/s, below which it is neither sliding nor climbing.
const STOPPED: f32 = 0.05;
/// The change of sideways velocity, in m/s, after which a flight is predicted again.
const SWERVE: f32 = 0.5;
/// A predicted flight's step, as a share of the time that it takes to fall by a hop's height.
const FLIGHT_STEP: f32 = 0.3;
/// A flight that is still low after this many steps is taken for a hop.
const FLIGHT_STEPS: u32 = 12;

/// What is under the body.
#[derive(Debug, Clone, Copy)]
pub(super) struct Support {
    /// Metres beyond the skin to ground that it could stand on. Infinite if none is in reach.
    pub gap: f32,
    /// It touches a rim, or faces that together hold it up.
    pub is_caught: bool,
    pub hit: Option<Hit>,
}

impl Support {
    pub const NONE: Self = Self { gap: f32::INFINITY, is_caught: false, hit: None };
}

/// What the rules know of this tick before they look.
#[derive(Debug, Clone, Copy)]
pub(super) struct Situation {
    /// The point one radius above the feet.
    pub centre: Vec3,
    /// Only gravity has acted on it, so it has hit nothing.
    pub is_free: bool,
    /// It was on the ground, and has neither jumped nor been more than a hop above it since.
    pub is_low: bool,
    /// The move hit something below, and went neither up nor down.
    pub is_stopped: bool,
}

pub(super) trait Senses {
    /// The support now, within a hop if the character is low and within touch otherwise.
    fn here(&mut self, tick: &Tick, now: Situation, world: &mut Queries) -> Support;

    /// The support within a hop of a point that the character may fly through.
    fn ahead(&mut self, centre: Vec3, world: &mut Queries) -> Support;
}

/// What is remembered between ticks.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rules {
    ground: Ground,
    velocity: Vec3,
    /// The last tick's downward acceleration, in m/s².
    pull: f32,
    /// The gravity of a fall, once one has been seen. Many games fall faster than they rise.
    fall_gravity: Option<f32>,
    gap: f32,
    is_low: bool,
    is_hopping: bool,
    is_jumping: bool,
}

impl Rules {
    fn gravity(&self, options: &GroundOptions, upward_speed: f32) -> f32 {
        self.fall_gravity.filter(|_| upward_speed < 0.0).unwrap_or(options.character.gravity)
    }

    /// Follows the flight from here, and tells whether it lands before it gets too high.
    #[inline(never)]
    fn stays_low(
        &self,
        options: &GroundOptions,
        dt: f32,
        mut centre: Vec3,
        senses: &mut impl Senses,
        world: &mut Queries,
    ) -> bool {
        let step = FLIGHT_STEP * (2.0 * options.hop / self.gravity(options, -1.0)).sqrt();
        // A tick's velocity is its mean, so it is half a tick old.
        let mut velocity =
            self.velocity - Vec3::Y * (self.gravity(options, self.velocity.y) * dt * 0.5);
        for _ in 0..FLIGHT_STEPS {
            let loss = Vec3::Y * (self.gravity(options, velocity.y) * step);
            centre += (velocity - loss * 0.5) * step;
            velocity -= loss;
            let support = senses.ahead(centre, world);
            if support.gap <= options.touch || support.is_caught {
                return true;
            }
            if support.gap > options.hop {
                return false;
            }
        }
        true
    }

    #[inline]
    pub fn check(
        &mut self,
        options: &GroundOptions,
        senses: &mut impl Senses,
        tick: &Tick,
        world: &mut Queries,
    ) -> Ground {
        if tick.teleported {
            *self = Self { fall_gravity: self.fall_gravity, ..Self::default() };
        }
        // A paused game has not moved.
        if tick.dt <= 0.0 && !tick.teleported && !tick.jumped {
            return self.ground;
        }
        let before = *self;
        self.velocity = if tick.dt > 0.0 { tick.velocity } else { Vec3::ZERO };
        self.pull =
            if tick.dt > 0.0 { (before.velocity.y - tick.velocity.y) / tick.dt } else { 0.0 };
        let gravity = self.gravity(options, before.velocity.y);
        let is_pulled = (self.pull - gravity).abs() < FREE_FLIGHT * gravity;
        // A rigid body reports what its jump only brushes past.
        let has_hit = tick.flags.below && !(self.is_jumping && is_pulled && self.velocity.y > 0.0);
        let (is_free, is_rising) = (is_pulled && !has_hit, self.velocity.y > 0.0 && !has_hit);

        // The floor is still in touch just after a jump, and must not allow another.
        self.is_jumping = tick.jumped || (self.is_jumping && is_rising);
        if tick.jumped || (self.is_jumping && is_free) {
            (self.ground, self.gap) = (Ground::new(false), f32::NEG_INFINITY);
            (self.is_low, self.is_hopping) = (false, false);
            return self.ground;
        }

        let centre = options.let_down(options.character.lower_centre(tick.feet), world);
        let is_stopped = tick.flags.below && self.velocity.y.abs() < STOPPED;
        let now = Situation { centre, is_free, is_low: self.is_low, is_stopped };
        let Support { gap, is_caught, hit } = senses.here(tick, now, world);
        let is_leaving = is_rising && gap - before.gap > LEAVING * tick.dt;
        let is_touching = gap <= options.touch && !(self.is_jumping && is_leaving);
        let is_held = is_caught && !is_free && !self.is_jumping;
        let is_resting = is_touching || is_held;
        self.gap = gap;
        self.is_low =
            if is_touching { !self.is_jumping } else { self.is_low && gap <= options.hop };

        let is_falling = before.velocity.y < 0.0 && !is_resting && !tick.flags.below;
        let is_steady = (self.pull - before.pull).abs() < STEADY * self.pull;
        if is_falling && is_steady && self.pull > FREE_FLIGHT * gravity {
            self.fall_gravity = Some(self.pull);
        }

        // A rise that gravity does not slow is no hop: it is a ladder, or a creep up a steep face.
        let is_climbing = self.velocity.y > STOPPED && self.pull.abs() < FREE_FLIGHT * gravity;
        let has_swerved = || (self.velocity - before.velocity).with_y(0.0).length() > SWERVE;
        let is_as_predicted = || is_free && !has_swerved() && before.gap > options.touch;
        if !self.is_low || is_resting || is_climbing {
            self.is_hopping = self.is_low && !is_touching && is_held;
        } else if !is_as_predicted() {
            self.is_hopping = self.stays_low(options, tick.dt, centre, senses, world);
        }

        let (is_grounded, is_firm) = (is_resting || self.is_hopping, is_resting && !is_leaving);
        let ground = Ground::new(is_grounded).with_hit(hit).with_forgiven(is_grounded && !is_firm);
        self.ground = ground;
        ground
    }
}
