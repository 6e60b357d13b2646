//! A level: its colliders, with their layers and motion.

use glam::DVec3;

use super::platform::{Platform, PlatformMotion};
use super::shape::{Block, Shape};
use crate::model::LevelState;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Level {
    pub pieces: Vec<Piece>,
    /// Where (0, 0, 0) is in the user's own coordinates.
    pub origin: DVec3,
    /// It came from a file, so its winding cannot be trusted.
    pub imported: bool,
}

/// One collider.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Piece {
    pub shape: Shape,
    pub on_ground_layer: bool,
    pub trigger: bool,
    /// Only a box can move.
    pub motion: Option<PlatformMotion>,
    /// It is solid only under the character's feet. Only a fixed box can be.
    pub one_way: bool,
    /// Only a fixed trigger box can be one.
    pub zone: Option<Zone>,
}

/// What a trigger does to a character whose feet are in it. Speeds are in m/s.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Zone {
    /// Throws it upward, with no jump.
    LaunchPad { speed: f64 },
    /// Moves it steadily while up or down is held.
    Ladder { speed: f64 },
}

impl Piece {
    pub fn solid(shape: Shape) -> Self {
        Self {
            shape,
            on_ground_layer: true,
            trigger: false,
            motion: None,
            one_way: false,
            zone: None,
        }
    }

    /// Bit 0 is the ground layer and bit 1 is everything else.
    pub fn layers(&self) -> u32 {
        if self.on_ground_layer { 1 } else { 2 }
    }

    /// Its box, if it is a one-way platform.
    pub fn one_way_block(&self) -> Option<Block> {
        match self.shape {
            Shape::Block(block) if self.one_way => Some(block),
            _ => None,
        }
    }

    /// Whether it is a one-way platform that lets the character through.
    pub fn is_open(&self, state: LevelState) -> bool {
        self.one_way_block().is_some_and(|block| block.is_above(state.solid_up_to))
    }

    pub fn platform(&self) -> Option<Platform> {
        match (&self.shape, self.motion) {
            (Shape::Block(block), Some(motion)) => Some(Platform { block: *block, motion }),
            _ => None,
        }
    }

    /// Its triangles where they are at `time`.
    pub fn for_each_triangle(&self, time: f64, each: impl FnMut([DVec3; 3])) {
        match self.platform() {
            Some(platform) => platform.at(time).triangles().into_iter().for_each(each),
            None => self.shape.for_each_triangle(each),
        }
    }
}

impl Level {
    /// The least and greatest corner of everything solid, over a platform's whole journey.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let mut include = |point: DVec3| (min, max) = (min.min(point), max.max(point));
        for piece in self.pieces.iter().filter(|piece| !piece.trigger) {
            match piece.platform() {
                Some(platform) => {
                    <[DVec3; 2]>::from(platform.swept_bounds()).into_iter().for_each(&mut include)
                }
                None => piece
                    .shape
                    .for_each_triangle(|corners| corners.into_iter().for_each(&mut include)),
            }
        }
        (min, max)
    }

    /// Visits each solid triangle within the slope limit, whichever way it is wound, with its
    /// upward normal and its area.
    pub fn for_each_walkable(
        &self,
        min_walkable_y: f64,
        mut each: impl FnMut([DVec3; 3], DVec3, f64),
    ) {
        for piece in self.pieces.iter().filter(|piece| !piece.trigger) {
            piece.shape.for_each_triangle(|[a, b, c]| {
                let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
                if twice_area > 0.0 && normal.y.abs() >= min_walkable_y {
                    each([a, b, c], normal * normal.y.signum(), twice_area / 2.0);
                }
            });
        }
    }

    /// In m². Triangles are two-sided, so the top of a ceiling counts.
    pub fn walkable_area(&self, min_walkable_y: f64) -> f64 {
        let mut total = 0.0;
        self.for_each_walkable(min_walkable_y, |_, _, area| total += area);
        total
    }

    /// Moves the origin near `point`, because the engines work in f32, whose step at 5 km is 0.49 mm.
    pub fn recentre(&mut self, point: DVec3) {
        /// Metres. A level that is already near the origin stays bit for bit as it is.
        const STEP: f64 = 64.0;
        let shift = (point / STEP).round() * STEP;
        self.origin += shift;
        for piece in &mut self.pieces {
            match &mut piece.shape {
                Shape::Block(block) => block.centre -= shift,
                Shape::Compound(blocks) => {
                    blocks.iter_mut().for_each(|block| block.centre -= shift)
                }
                Shape::Mesh(mesh) => mesh.vertices.iter_mut().for_each(|vertex| *vertex -= shift),
                Shape::Field(field) => field.corner -= shift,
            }
        }
    }
}
