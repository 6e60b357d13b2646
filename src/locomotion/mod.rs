//! What moves the character: the [`Locomotion`] trait, the built-in controllers, and the game loop
//! that drives them along a route.

mod builtin;
mod controller;
mod movement;
mod record;
mod roam;
mod spec;
mod spots;
mod step_cache;
mod walker;

pub(crate) use builtin::built_in_locomotions;
pub use controller::{Locomotion, MoveRequest, Step, Surroundings};
pub(crate) use record::{record, resimulate};
pub(crate) use roam::roam;
pub(crate) use spec::ConfiguredLocomotion;
pub use spec::LocomotionSpec;
pub(crate) use spots::StandingSpots;
#[cfg(feature = "cli")]
pub(crate) use {movement::Belief, step_cache::StepCache, walker::Walker};
