//! The trait that every character controller implements.

use glam::DVec3;

use crate::model::{Body, Hit};
use crate::world::{Moved, World};

/// Metres beyond the skin within which the character is resting on a surface.
pub(super) const RESTING: f64 = 0.005;

/// One way of moving the character: a character controller.
///
/// The game around it owns the input, gravity and the jump, and asks for a velocity in each tick.
/// A fresh value is made for each episode, so it may remember earlier ticks.
pub trait Locomotion {
    /// Carries out one tick's move.
    fn step(&mut self, request: &MoveRequest, world: &Surroundings) -> Step;

    /// The downward speed, in m/s, that the game resets a grounded character's fall to.
    fn stick_speed(&self) -> f64 {
        0.0
    }
}

/// What the game asks of a [`Locomotion`] in one tick. Metres and seconds, +Y up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MoveRequest {
    /// The time at the end of the move.
    pub time: f64,
    /// The tick's length.
    pub dt: f64,
    /// The capsule's lowest point, skin not included. A platform has already carried it.
    pub feet: DVec3,
    /// The velocity wanted, with gravity in it.
    pub velocity: DVec3,
    /// The character is leaving the ground on purpose, so it should not be snapped back.
    pub taking_off: bool,
}

/// What a [`Locomotion`] did in one tick.
#[derive(Debug, Clone)]
pub struct Step {
    pub(super) moved: Moved,
    /// The displacement that the controller tried, if it is not the game's.
    pub(super) requested: Option<DVec3>,
    /// What the controller says itself.
    pub(super) grounded: bool,
    /// Replaces the game's vertical speed.
    pub(super) vertical_speed: Option<f64>,
}

/// The level around the character, as it is in this tick.
pub struct Surroundings<'a> {
    pub(super) world: &'a World,
    pub(super) body: Body,
}

impl Surroundings<'_> {
    /// Moves the capsule as Unity's `CharacterController.Move` does. The step is grounded if the
    /// move set the below flag.
    pub fn move_capsule(&self, feet: DVec3, displacement: DVec3) -> Step {
        let moved = self.world.move_body(&self.body, feet, displacement);
        Step { grounded: moved.flags.below, moved, requested: None, vertical_speed: None }
    }

    /// Sweeps the capsule by its skin and `reach` more.
    pub(super) fn cast(&self, feet: DVec3, direction: DVec3, reach: f64) -> Option<Hit> {
        self.world.cast_body(&self.body, feet, direction, reach)
    }
}
