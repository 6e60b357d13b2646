//! Grounding in the manner of Godot 4's `CharacterBody3D`.

use glam::Vec3;

use crate::model::{Character, Need, Tick};
use crate::query::Queries;
use crate::strategy::check::{Ground, GroundStrategy};
use crate::strategy::param::Param;
use crate::strategy::spec::Spec;

/// Radians that Godot adds to the slope limit.
const ANGLE_ALLOWANCE: f32 = 0.01;

pub(super) fn spec() -> Spec {
    Spec::new("godot-style", |setup| GodotStyle {
        character: setup.character(),
        min_floor_y: (setup.character().slope_limit.to_radians() + ANGLE_ALLOWANCE).cos(),
        snap: setup.number("snap"),
        on_floor: false,
    })
    .about("The last move's contacts, and a short test down to stay on the floor")
    .param(Param::number("snap", 0.1, 0.0..=2.0, "m").about("The test on losing the floor"))
}

struct GodotStyle {
    character: Character,
    min_floor_y: f32,
    snap: f32,
    on_floor: bool,
}

impl GroundStrategy for GodotStyle {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        let is_floor = |normal: Vec3| normal.y >= self.min_floor_y;
        let mut hit = tick.hits().iter().rev().find(|hit| is_floor(hit.normal)).copied();
        let mut floor = hit.is_some();
        if !floor {
            let walls = tick.hits().iter().filter(|hit| !is_floor(-hit.normal));
            floor = walls.clone().count() >= 2
                && is_floor(walls.map(|hit| hit.normal).sum::<Vec3>().normalize_or_zero());
        }
        if !floor && self.on_floor && !tick.teleported && tick.requested.y <= 0.0 {
            hit = world.cast_down(&self.character, tick.feet, self.snap);
            floor = hit.is_some_and(|hit| is_floor(hit.normal));
        }
        self.on_floor = floor;
        Ground::new(floor).with_hit(hit.or(tick.hits().last().copied()))
    }

    fn needs(&self, part: Need) -> bool {
        matches!(part, Need::Hits | Need::Requested)
    }
}
