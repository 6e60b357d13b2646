//! Moving ground. A platform's pose is a function of the time alone.

use glam::{DQuat, DVec3};

use super::shape::Block;

/// Out along `travel` and back at a steady speed, resting at each end, while turning steadily.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct PlatformMotion {
    pub travel: DVec3,
    /// In m/s.
    pub speed: f64,
    /// Seconds at each end. The journey starts with one.
    pub rest: f64,
    /// Radians a second about the vertical.
    pub spin: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Platform {
    /// Where it is at time 0.
    pub block: Block,
    pub motion: PlatformMotion,
}

impl Platform {
    /// The share of the way out, and its rate of change.
    fn progress(&self, time: f64) -> (f64, f64) {
        let PlatformMotion { travel, speed, rest, .. } = self.motion;
        if travel == DVec3::ZERO {
            return (0.0, 0.0);
        }
        let trip = travel.length() / speed;
        let leg = (time / (rest + trip)).floor();
        let moving = time - leg * (rest + trip) - rest;
        let (share, rate) = if moving > 0.0 { (moving / trip, trip.recip()) } else { (0.0, 0.0) };
        if leg.rem_euclid(2.0) == 0.0 { (share, rate) } else { (1.0 - share, -rate) }
    }

    pub fn at(&self, time: f64) -> Block {
        Block {
            centre: self.block.centre + self.motion.travel * self.progress(time).0,
            yaw: self.block.yaw + self.motion.spin * time,
            ..self.block
        }
    }

    /// Of its centre, in m/s.
    pub fn velocity(&self, time: f64) -> DVec3 {
        self.motion.travel * self.progress(time).1
    }

    /// Where a point that rides on it goes between two times.
    pub fn carry(&self, point: DVec3, from: f64, to: f64) -> DVec3 {
        let (before, after) = (self.at(from), self.at(to));
        after.centre + DQuat::from_rotation_y(after.yaw - before.yaw) * (point - before.centre)
    }

    /// A box around everywhere that it can be.
    pub fn swept_bounds(&self) -> (DVec3, DVec3) {
        let Block { centre, half, .. } = self.block;
        let corner = half.x.hypot(half.z);
        let reach = DVec3::new(corner, half.y + 1e-3, corner);
        (
            centre + self.motion.travel.min(DVec3::ZERO) - reach,
            centre + self.motion.travel.max(DVec3::ZERO) + reach,
        )
    }
}
