//! A sphere or capsule swept against a whole shape.

use glam::{DVec3, Vec3, Vec3A};
use parry3d::shape::Shape;
use rapier3d::geometry::ColliderHandle;

use super::frame::Frame;
use super::triangle::{self, Path, Touch};
use super::{Search, rounding_margin, shapes};
use crate::model::Hit;

/// Metres within which two hits are the same hit, as on an edge that two faces share.
pub(crate) const TIE: f64 = 1e-5;

/// The sine under which a cast that starts in overlap slides along a surface and not into it.
const GRAZING: f64 = 1e-6;

/// A capsule, or a sphere if `axis` is zero, and its straight path.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cast {
    /// The centre of one end's sphere.
    pub centre: DVec3,
    /// From `centre` to the other end's centre.
    pub axis: DVec3,
    pub radius: f64,
    /// Unit length.
    pub direction: DVec3,
    pub length: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Impact {
    /// 0 if the cast starts in overlap.
    pub distance: f64,
    pub point: DVec3,
    /// From the point towards the swept shape's axis.
    pub normal: DVec3,
    /// The face's normal along the direction of travel: -1 is head on.
    pub facing: f64,
    pub part: u32,
}

impl Impact {
    #[inline]
    pub fn to_hit(self, collider: ColliderHandle) -> Hit {
        Hit {
            distance: self.distance as f32,
            point: self.point.as_vec3(),
            normal: self.normal.as_vec3(),
            collider,
            part: self.part,
        }
    }

    #[inline]
    pub(super) fn to_world(self, frame: &Frame) -> Self {
        Self {
            point: frame.world_point(self.point),
            normal: frame.world_vector(self.normal),
            ..self
        }
    }

    /// The nearer wins. At a tie, the face met most squarely does, as in PhysX: that is the riser
    /// when walking into a step's edge, and the tread when landing on it.
    #[inline]
    pub fn beats(&self, other: &Self) -> bool {
        let overlap_involved = self.distance == 0.0 || other.distance == 0.0;
        if overlap_involved || (self.distance - other.distance).abs() > TIE {
            self.distance < other.distance
        } else {
            self.facing < other.facing
        }
    }
}

impl Cast {
    /// An upright capsule whose lowest point is at `feet`.
    #[inline]
    #[cfg(feature = "suite")]
    pub fn upright(feet: DVec3, radius: f64, height: f64, direction: DVec3, length: f64) -> Self {
        let axis = DVec3::Y * (height - 2.0 * radius).max(0.0);
        Self { centre: feet + DVec3::Y * radius, axis, radius, direction, length }
    }

    /// The first impact with a faceted shape that stands at `frame`. Without `stop_in_overlap`, a
    /// triangle that the cast starts in counts only if the cast goes deeper into it.
    #[inline]
    pub fn against(
        &self,
        shape: &dyn Shape,
        frame: &Frame,
        stop_in_overlap: bool,
    ) -> Option<Impact> {
        let local = Self {
            centre: frame.local_point(self.centre),
            axis: frame.local_vector(self.axis),
            direction: frame.local_vector(self.direction),
            ..*self
        };
        let impact = if stop_in_overlap && shapes::encloses(shape, local.centre) {
            let normal = -local.direction;
            Impact { distance: 0.0, point: local.centre, normal, facing: -1.0, part: 0 }
        } else {
            let mut search = CastSearch {
                bounds: CastBounds::new(&local),
                cast: local,
                limit: (local.length + TIE) as f32,
                stop_in_overlap,
                best: None,
            };
            shapes::search(shape, &mut search);
            search.best?
        };
        Some(impact.to_world(frame))
    }

    /// The point of the axis, at the start, that is closest to `point`.
    #[inline]
    pub fn nearest_on_axis(&self, point: DVec3) -> DVec3 {
        let along = (point - self.centre).dot(self.axis);
        if along <= 0.0 {
            return self.centre;
        }
        self.centre + self.axis * (along / self.axis.length_squared()).min(1.0)
    }

    /// The closest point of one triangle, if the shape overlaps it at the start.
    #[cfg(feature = "suite")]
    pub fn overlap_with(&self, corners: [DVec3; 3]) -> Option<DVec3> {
        let corners = corners.map(|corner| corner - self.centre);
        let path = Path { radius: self.radius, direction: self.direction, length: 0.0 };
        triangle::capsule(path, self.axis, corners, triangle::unit_normal(corners))?;
        Some(triangle::closest_to_axis(self.axis, corners) + self.centre)
    }

    #[inline]
    fn impact(&self, touch: Touch, face: Option<DVec3>, part: u32) -> Impact {
        let at_start = self.centre + touch.point - self.direction * touch.distance;
        let away = self.nearest_on_axis(at_start) - at_start;
        let normal = away.try_normalize().unwrap_or(-self.direction);
        let face = face.map_or(normal, |face| face * face.dot(normal).signum());
        Impact {
            distance: touch.distance,
            point: touch.point + self.centre,
            normal,
            facing: face.dot(self.direction),
            part,
        }
    }
}

/// Tells how far a cast must go, at least, before it can touch a box.
pub(crate) struct CastBounds {
    axis_min: Vec3A,
    axis_max: Vec3A,
    direction: Vec3A,
    radius: f32,
    swept_min: Vec3A,
    swept_max: Vec3A,
}

impl CastBounds {
    #[inline]
    pub fn new(cast: &Cast) -> Self {
        let (near, far) = (cast.centre.as_vec3a(), (cast.centre + cast.axis).as_vec3a());
        let radius = cast.radius as f32 + rounding_margin(near);
        let direction = cast.direction.as_vec3a();
        let travel = direction * (cast.length as f32).min(f32::MAX / 4.0);
        let margin = travel.abs() * 4e-7 + radius;
        let (axis_min, axis_max) = (near.min(far), near.max(far));
        Self {
            axis_min,
            axis_max,
            direction,
            radius,
            swept_min: axis_min + travel.min(Vec3A::ZERO) - margin,
            swept_max: axis_max + travel.max(Vec3A::ZERO) + margin,
        }
    }

    /// The distance to the plane that separates the shape from the box. Unlike a grown box it
    /// knows that a sphere is round, so it rejects most of the ground under a capsule's rim.
    #[inline]
    pub fn to_box(&self, min: Vec3A, max: Vec3A) -> f32 {
        if (min.cmpgt(self.swept_max) | max.cmplt(self.swept_min)).any() {
            return f32::MAX;
        }
        let towards =
            (min - self.axis_max).max(Vec3A::ZERO) + (max - self.axis_min).min(Vec3A::ZERO);
        let squared = towards.length_squared();
        if squared <= self.radius * self.radius {
            return 0.0;
        }
        let distance = squared.sqrt();
        let approach = towards.dot(self.direction) + 1e-6 * distance;
        if approach <= 0.0 { f32::MAX } else { (distance - self.radius) * distance / approach }
    }
}

struct CastSearch {
    /// Shortened as hits are found.
    cast: Cast,
    bounds: CastBounds,
    limit: f32,
    stop_in_overlap: bool,
    best: Option<Impact>,
}

impl Search for CastSearch {
    #[inline]
    fn bound(&self, min: Vec3A, max: Vec3A) -> f32 {
        self.bounds.to_box(min, max)
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.limit
    }

    #[inline]
    fn region(&self) -> (Vec3A, Vec3A) {
        (self.bounds.swept_min, self.bounds.swept_max)
    }

    fn offer(&mut self, part: u32, [a, b, c]: [Vec3; 3]) {
        let cast = self.cast;
        let corners =
            [a.as_dvec3() - cast.centre, b.as_dvec3() - cast.centre, c.as_dvec3() - cast.centre];
        let path = Path { radius: cast.radius, direction: cast.direction, length: cast.length };
        let face = triangle::unit_normal(corners);
        // A sphere's zero axis takes the capsule's shortcut to its lower sphere.
        let Some(mut touch) = triangle::capsule(path, cast.axis, corners, face) else { return };
        if touch.distance == 0.0 {
            touch.point = triangle::closest_to_axis(cast.axis, corners);
        }
        let impact = cast.impact(touch, face, part);
        if touch.distance == 0.0
            && !self.stop_in_overlap
            && impact.normal.dot(cast.direction) > -GRAZING
        {
            return;
        }
        if self.best.is_none_or(|best| impact.beats(&best)) {
            self.best = Some(impact);
            self.cast.length = cast.length.min(impact.distance + TIE);
            self.limit = if impact.distance == 0.0 { 0.0 } else { self.cast.length as f32 };
        }
    }
}
