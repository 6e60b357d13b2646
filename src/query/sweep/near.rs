//! The triangles of a shape that lie within a distance of a point.

use glam::{DVec3, Vec3, Vec3A};
use parry3d::math::Pose;
use parry3d::shape::Shape;

use super::cast::Impact;
use super::frame::Frame;
use super::shapes::{self, triangle_of};
use super::triangle::closest_on_triangle;
use super::{Search, rounding_margin};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ball {
    pub centre: DVec3,
    pub radius: f64,
}

impl Ball {
    /// Tells how far a box is from the centre, at least.
    #[inline]
    pub fn bounds(&self) -> impl Fn(Vec3A, Vec3A) -> f32 + use<> {
        let centre = self.centre.as_vec3a();
        let margin = rounding_margin(centre);
        move |min, max| (centre - centre.max(min).min(max)).length() - margin
    }

    /// The contact with one triangle, if it is within the radius.
    #[inline]
    pub fn touch(&self, part: u32, [a, b, c]: [Vec3; 3]) -> Option<Impact> {
        let centre = self.centre;
        let offset = closest_on_triangle([
            a.as_dvec3() - centre,
            b.as_dvec3() - centre,
            c.as_dvec3() - centre,
        ]);
        let squared = offset.length_squared();
        (squared <= self.radius * self.radius).then(|| {
            let distance = squared.sqrt();
            let normal = if distance > 0.0 { offset * -distance.recip() } else { DVec3::Y };
            Impact { distance, point: centre + offset, normal, facing: 0.0, part }
        })
    }

    /// Visits each triangle of a faceted shape within the radius. `visit` returns the radius to go
    /// on with, so a search for the nearest can shrink it.
    #[inline]
    pub fn visit(&self, shape: &dyn Shape, frame: &Frame, mut visit: impl FnMut(Impact) -> f64) {
        let ball = Self { centre: frame.local_point(self.centre), ..*self };
        let visit = |impact: Impact| visit(impact.to_world(frame));
        shapes::search(shape, &mut BallSearch { ball, to_box: ball.bounds(), visit });
    }

    /// Whether the centre is inside a solid box.
    pub fn is_inside(&self, shape: &dyn Shape, frame: &Frame) -> bool {
        shapes::encloses(shape, frame.local_point(self.centre))
    }
}

struct BallSearch<B, V> {
    ball: Ball,
    to_box: B,
    visit: V,
}

impl<B: Fn(Vec3A, Vec3A) -> f32, V: FnMut(Impact) -> f64> Search for BallSearch<B, V> {
    #[inline]
    fn bound(&self, min: Vec3A, max: Vec3A) -> f32 {
        (self.to_box)(min, max)
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.ball.radius as f32
    }

    #[inline]
    fn region(&self) -> (Vec3A, Vec3A) {
        let centre = self.ball.centre.as_vec3a();
        let reach = self.limit() + rounding_margin(centre);
        (centre - reach, centre + reach)
    }

    #[inline]
    fn offer(&mut self, part: u32, triangle: [Vec3; 3]) {
        if let Some(impact) = self.ball.touch(part, triangle) {
            self.ball.radius = (self.visit)(impact);
        }
    }
}

/// The triangle that a point of the shape's surface lies on, for engines that name none. On an edge
/// it is the one whose face is most square to `direction`. Both are in the shape's frame.
pub(crate) fn part_near(shape: &dyn Shape, point: Vec3, direction: Vec3) -> Option<u32> {
    /// Metres within which another engine's inexact point is looked for.
    const REACH: f64 = 0.05;
    /// Metres nearer that a square face counts as, which settles a tie at an edge.
    const SQUARE: f64 = 2e-3;
    let mut best: Option<(f64, u32)> = None;
    let ball = Ball { centre: point.as_dvec3(), radius: REACH };
    ball.visit(shape, &Frame::new(&Pose::IDENTITY), |impact| {
        let face = triangle_of(shape, impact.part)
            .map_or(Vec3::ZERO, |[a, b, c]| (b - a).cross(c - a).normalize_or_zero());
        let found = (impact.distance - SQUARE * f64::from(face.dot(direction).abs()), impact.part);
        best = best.filter(|best| *best < found).or(Some(found));
        best.map_or(REACH, |(distance, _)| distance + SQUARE)
    });
    best.map(|(_, part)| part)
}
