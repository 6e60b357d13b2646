//! All that changes in a level.

use super::tick::Tick;

/// With this, any tick's level can be put back as it was.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LevelState {
    /// It places the moving platforms.
    pub time: f64,
    /// One-way platforms whose tops are higher than this are not solid.
    pub solid_up_to: f32,
}

impl LevelState {
    /// With every one-way platform solid.
    pub fn at(time: f64) -> Self {
        Self { time, solid_up_to: f32::INFINITY }
    }

    pub fn of(tick: &Tick) -> Self {
        Self { time: tick.time, solid_up_to: tick.solid_up_to }
    }
}
