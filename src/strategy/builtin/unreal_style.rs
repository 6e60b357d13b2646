//! Grounding in the manner of Unreal's `CharacterMovementComponent`.

use glam::Vec3;

use crate::model::{Character, Filter, Need, Tick};
use crate::query::Queries;
use crate::strategy::check::{Ground, GroundStrategy};
use crate::strategy::param::Param;
use crate::strategy::spec::Spec;

/// Metres from the capsule's side within which a hit is swept again, that much thinner.
const EDGE: f32 = 0.0015;

pub(super) fn spec() -> Spec {
    Spec::new("unreal-style", |setup| UnrealStyle {
        character: setup.character(),
        min_walkable_y: setup.character().min_walkable_y(),
        reach: setup.number("reach"),
        walking: true,
    })
    .about("A long capsule sweep while walking, with a ray as fallback; it lands only on a hit")
    .param(
        Param::number("reach", 0.474, 0.0..=2.0, "m")
            .about("The floor sweep: Unreal's step height and 0.024"),
    )
}

struct UnrealStyle {
    character: Character,
    min_walkable_y: f32,
    reach: f32,
    walking: bool,
}

impl UnrealStyle {
    fn find_floor(&self, feet: Vec3, world: &mut Queries) -> Ground {
        let character = self.character;
        let mut hit = world.cast_down(&character, feet, self.reach);
        if hit.is_some_and(|hit| (hit.point - feet).with_y(0.0).length() > character.radius - EDGE)
        {
            hit = world.cast_down(
                &Character { radius: character.radius - EDGE, ..character },
                feet,
                self.reach,
            );
        }
        let Some(hit) = hit else { return Ground::new(false) };
        if world.face_normal(&hit).y >= self.min_walkable_y {
            return Ground::new(true).with_hit(Some(hit));
        }
        let middle = character.height / 2.0;
        let line = world
            .ray(
                feet + Vec3::Y * middle,
                Vec3::NEG_Y,
                middle + character.skin + self.reach,
                Filter::SOLID,
            )
            .filter(|line| line.normal.y >= self.min_walkable_y);
        Ground::new(line.is_some()).with_hit(line.or(Some(hit)))
    }
}

impl GroundStrategy for UnrealStyle {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        let landing = || {
            tick.flags.below || tick.hits().iter().any(|hit| hit.normal.y >= self.min_walkable_y)
        };
        let looks = !tick.jumped && (self.walking || tick.teleported || landing());
        let ground = if looks { self.find_floor(tick.feet, world) } else { Ground::new(false) };
        self.walking = ground.grounded;
        ground
    }

    fn needs(&self, part: Need) -> bool {
        matches!(part, Need::Below | Need::Jumped)
    }
}
