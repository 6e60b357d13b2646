//! Frees a capsule that starts a move in overlap.

use glam::DVec3;
use parry3d::query;
use rapier3d::geometry::Collider;
use rapier3d::pipeline::QueryPipeline;

use crate::model::{Body, Filter};
use crate::query::parry::as_capsule;
use crate::query::search::search_colliders;
use crate::query::sweep::{self, Ball, Cast, Frame};

/// Each push can start a new overlap in a corner, so a few are tried.
const PUSHES: usize = 4;
/// Metres of overlap that are not worth a push.
const SETTLED: f64 = 1e-6;

/// The feet, moved until the capsule and its skin are clear.
#[cold]
pub(super) fn push_out(pipeline: &QueryPipeline, body: &Body, mut feet: DVec3) -> DVec3 {
    for _ in 0..PUSHES {
        let bare = Cast::upright(feet, body.radius, body.height, DVec3::NEG_Y, 0.0);
        let capsule = Cast { radius: body.radius + body.skin, ..bare };
        let around = Ball {
            centre: capsule.centre + capsule.axis / 2.0,
            radius: body.height / 2.0 + body.skin,
        };
        let mut deepest = DVec3::ZERO;
        search_colliders(
            pipeline,
            Filter::SOLID,
            around.radius as f32,
            around.bounds(),
            |_, collider| {
                pushes_from(collider, &capsule, &around, |push| {
                    if push.length_squared() > deepest.length_squared() {
                        deepest = push;
                    }
                });
                around.radius as f32
            },
        );
        if deepest.length() < SETTLED {
            break;
        }
        feet += deepest;
    }
    feet
}

fn pushes_from(collider: &Collider, capsule: &Cast, around: &Ball, mut offer: impl FnMut(DVec3)) {
    let (shape, frame) = (collider.shape(), Frame::new(collider.position()));
    let axis = Cast { radius: SETTLED, ..*capsule };
    if shape.as_cuboid().is_some() && axis.against(shape, &frame, true).is_some() {
        // With the axis inside a solid, its nearest face does not show the way out.
        let (pose, rounded) = as_capsule(capsule);
        if let Ok(Some(contact)) = query::contact(collider.position(), shape, &pose, &rounded, 0.0)
        {
            offer((contact.normal1 * -contact.dist).as_dvec3());
        }
        return;
    }
    around.visit(shape, &frame, |near| {
        if let Some(corners) = sweep::triangle_of(shape, near.part) {
            offer(push_from_triangle(
                capsule,
                corners.map(|corner| frame.world_point(corner.as_dvec3())),
            ));
        }
        around.radius
    });
}

fn push_from_triangle(capsule: &Cast, corners: [DVec3; 3]) -> DVec3 {
    let Some(point) = capsule.overlap_with(corners) else { return DVec3::ZERO };
    let away = capsule.nearest_on_axis(point) - point;
    if away.length() > SETTLED {
        return away.normalize() * (capsule.radius - away.length());
    }
    // The axis passes through the face: leave by the side that the capsule's middle is on.
    let [a, b, c] = corners;
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let normal = normal * (capsule.centre + capsule.axis / 2.0 - a).dot(normal).signum();
    let lowest = (capsule.centre - a).dot(normal) + capsule.axis.dot(normal).min(0.0);
    normal * (capsule.radius - lowest)
}
