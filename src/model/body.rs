//! The character's shape, and how it collides.

use super::character::SLOPE_ALLOWANCE;

/// An upright capsule in full precision, for the mover and the truth. Strategies get the same
/// numbers in f32, as a [`Character`](super::Character). Metres and degrees.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Body {
    pub radius: f64,
    pub height: f64,
    pub skin: f64,
    pub step_offset: f64,
    pub slope_limit: f64,
    /// A pass of the mover that is no longer than this is skipped.
    pub min_move: f64,
}

impl Body {
    /// The least `y` of a walkable unit normal.
    pub fn min_walkable_y(&self) -> f64 {
        (self.slope_limit + f64::from(SLOPE_ALLOWANCE)).to_radians().cos()
    }
}
