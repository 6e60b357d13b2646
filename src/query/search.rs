//! Walks rapier's tree of colliders with our own bounds, nearest first.

use glam::{DVec3, Vec3A};
use rapier3d::geometry::{Collider, ColliderHandle};
use rapier3d::pipeline::QueryPipeline;

use super::sweep::{self, Ball, Frame, Impact};
use crate::model::{Filter, Hit};

/// Offers the colliders that pass the filter, nearest first. `each` returns the new limit.
#[inline]
pub(crate) fn search_colliders(
    pipeline: &QueryPipeline,
    filter: Filter,
    mut limit: f32,
    bound: impl Fn(Vec3A, Vec3A) -> f32,
    mut each: impl FnMut(ColliderHandle, &Collider) -> f32,
) {
    sweep::search_bvh(pipeline.bvh, limit, bound, |index| {
        if let Some((collider, handle)) = pipeline.colliders.get_unknown_gen(index)
            && filter.accepts(collider)
            && pipeline.filter.test(pipeline.bodies, handle, collider)
        {
            limit = each(handle, collider);
        }
        limit
    });
}

#[cold]
fn touch_unfaceted(ball: &Ball, collider: &Collider) -> Option<Impact> {
    let projection =
        collider.shape().project_point(collider.position(), ball.centre.as_vec3(), false);
    let point = projection.point.as_dvec3();
    let distance = point.distance(ball.centre);
    let normal = (ball.centre - point).try_normalize().unwrap_or(DVec3::Y);
    (distance <= ball.radius).then_some(Impact { distance, point, normal, facing: 0.0, part: 0 })
}

/// Visits the triangles within the ball. `visit` returns the radius to go on with.
#[inline]
pub(crate) fn visit_triangles(
    pipeline: &QueryPipeline,
    ball: &Ball,
    filter: Filter,
    visit: &mut dyn FnMut(Hit) -> f32,
) {
    let mut ball = *ball;
    search_colliders(pipeline, filter, ball.radius as f32, ball.bounds(), |handle, collider| {
        let start = ball;
        let mut found = |impact: Impact| {
            ball.radius = visit(impact.to_hit(handle)).into();
            ball.radius
        };
        if sweep::is_faceted(collider.shape()) {
            start.visit(collider.shape(), &Frame::new(collider.position()), found);
        } else if let Some(impact) = touch_unfaceted(&start, collider) {
            found(impact);
        }
        ball.radius as f32
    });
}
