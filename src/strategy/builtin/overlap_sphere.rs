//! The check of Unity's Starter Assets: no slope test, no velocity test.

use glam::Vec3;

use super::mask::{layer_mask, layers_param};
use crate::model::{Filter, Tick};
use crate::query::Queries;
use crate::strategy::check::{Ground, GroundStrategy};
use crate::strategy::param::Param;
use crate::strategy::spec::Spec;

pub(super) fn spec() -> Spec {
    Spec::new("overlap-sphere", |setup| {
        let character = setup.character();
        let radius = character.radius * setup.number("size");
        OverlapSphere {
            radius,
            centre_height: radius - character.skin - setup.number("reach"),
            filter: layer_mask(setup),
        }
    })
    .about("A sphere at the feet overlaps the ground layer: Unity's Starter Assets")
    .param(Param::number("reach", 0.14, 0.0..=1.0, "m").about("How far below the skin it reaches"))
    .param(Param::number("size", 1.0, 0.1..=1.5, "radii").about("Its radius, over the capsule's"))
    .param(layers_param())
}

struct OverlapSphere {
    radius: f32,
    centre_height: f32,
    filter: Filter,
}

impl GroundStrategy for OverlapSphere {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        Ground::new(world.overlap_sphere(
            tick.feet + Vec3::Y * self.centre_height,
            self.radius,
            self.filter,
        ))
    }
}
