//! Measures how often each way of answering "is my character on the ground?" is wrong, where, and
//! what it costs.
//!
//! Implement [`GroundStrategy`], describe it with a [`Spec`], and add it to a [`Registry`]:
//!
//! ```
//! use groundbench::prelude::*;
//!
//! struct ShortRay;
//!
//! impl GroundStrategy for ShortRay {
//!     fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
//!         let hit = world.ray(tick.feet, Vec3::NEG_Y, 0.2, Filter::GROUND);
//!         Ground::new(hit.is_some()).with_hit(hit)
//!     }
//! }
//!
//! let registry = Registry::builtin().with(Spec::new("short-ray", |_| ShortRay));
//! assert!(registry.names().any(|name| name == "short-ray"));
//! ```
//!
//! `registry.main()` is then the whole command line, `registry.bench()` the criterion benchmarks,
//! and `registry.score(&settings)` the scores in memory.
//!
//! With no default features, the crate is what a game needs: the strategies, [`Queries`] on your
//! own rapier world, and [`ExactDispatcher`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `suite` | terrains, level and trace readers, the truth, locomotions, and `Registry::score` |
//! | `cli` (default) | the report and `Registry::main` |
//! | `bench` (default) | criterion and `Registry::bench` |
//! | `script` (default) | checks that are written as Rhai scripts |
//! | `physx` | the real PhysX as an engine; it needs a C++ compiler |
//! | `jolt` | the real Jolt as an engine and a locomotion; it needs CMake too |

// In the order of `docs/architecture.md`, no module imports from a later one.
#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "bench")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod cost;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "suite")]
mod files;
#[cfg(feature = "suite")]
mod fit;
#[cfg(feature = "suite")]
mod import;
#[cfg(feature = "suite")]
mod locomotion;
#[cfg(feature = "suite")]
mod memory;
mod model;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod ports;
#[cfg(feature = "suite")]
mod progress;
mod query;
#[cfg(feature = "suite")]
mod reach;
mod registry;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod results;
#[cfg(feature = "suite")]
mod score;
#[cfg(feature = "script")]
mod script;
#[cfg(feature = "suite")]
mod settings;
mod strategy;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "suite")]
mod suite;
#[cfg(feature = "suite")]
mod terrain;
#[cfg(feature = "suite")]
mod truth;
#[cfg(feature = "cli")]
mod tune;
#[cfg(feature = "suite")]
mod world;

pub use model::{BodyShape, Character, Error, Filter, Flags, Hit, Need, Tick};
pub use query::{ExactDispatcher, Queries};
pub use registry::Registry;
pub use strategy::{
    Candidate, CoyoteTime, DotsStyle, Foothold, Ground, GroundOptions, GroundStrategy, JumpBuffer,
    Param, Portable, Setup, Spec,
};
pub use {glam, rapier3d};
#[cfg(feature = "suite")]
pub use {
    locomotion::{Locomotion, LocomotionSpec, MoveRequest, Step, Surroundings},
    score::{Rate, Score},
    settings::Settings,
    suite::Scores,
    truth::Truth,
};

/// What it takes to write, register and score a strategy.
pub mod prelude {
    pub use glam::Vec3;

    pub use crate::{
        Character, Filter, Ground, GroundStrategy, Hit, Need, Param, Queries, Registry, Spec, Tick,
    };
    #[cfg(feature = "suite")]
    pub use crate::{Settings, Truth};
}
