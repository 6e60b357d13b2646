//! The character, as a strategy sees it.

use glam::Vec3;

/// Degrees by which a slope may pass the limit, so that rounding does not decide a face built at
/// exactly the limit.
pub(crate) const SLOPE_ALLOWANCE: f32 = 0.01;

/// An upright capsule and the physics that moves it. Metres and seconds, +Y up.
///
/// The default is Unity's `CharacterController`. Change its fields to describe another.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// The capsule's radius.
    pub radius: f32,
    /// From the capsule's lowest point to its highest.
    pub height: f32,
    /// The distance that the mover keeps between the capsule and what it hits.
    pub skin: f32,
    /// How far the mover lifts the capsule to clear a step.
    pub step_offset: f32,
    /// The steepest walkable slope, in degrees.
    pub slope_limit: f32,
    /// Downward acceleration in m/s², positive.
    pub gravity: f32,
    /// Upward speed at the start of a jump, in m/s.
    pub jump_speed: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            radius: 0.5,
            height: 2.0,
            skin: 0.08,
            step_offset: 0.3,
            slope_limit: 45.0,
            gravity: 9.81,
            jump_speed: 5.0,
        }
    }
}

impl Character {
    /// The centre of the capsule's lower sphere when its lowest point is at `feet`.
    #[inline]
    pub fn lower_centre(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.radius
    }

    /// The least `y` of a walkable unit normal. It takes a cosine, so keep the result.
    pub fn min_walkable_y(&self) -> f32 {
        (self.slope_limit + SLOPE_ALLOWANCE).to_radians().cos()
    }
}
