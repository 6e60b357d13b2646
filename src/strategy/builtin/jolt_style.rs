//! Grounding in the manner of Jolt's `CharacterVirtual`.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::model::{Character, Filter, Hit, Need, Tick};
use crate::query::Queries;
use crate::strategy::check::{Ground, GroundStrategy};
use crate::strategy::param::Param;
use crate::strategy::spec::Spec;

/// The speed, in m/s, that counts as rising or as leaving a surface.
const MOVING: f32 = 1e-3;
/// The share of a downward move under which steep contacts hold the character up.
const WEDGED: f32 = 0.6;
const SOLVER_ROUNDS: usize = 8;

pub(super) fn spec() -> Spec {
    Spec::new("jolt-style", |setup| JoltStyle {
        character: setup.character(),
        min_walkable_y: setup.character().min_walkable_y(),
        touch: setup.number("touch"),
        stick: setup.number("stick"),
        supported: false,
    })
    .about("Touching contacts, a wedge test, and a long sweep to stay on the floor")
    .param(Param::number("touch", 0.001, 0.0..=0.5, "m").about("A contact this near is touching"))
    .param(Param::number("stick", 0.5, 0.0..=2.0, "m").about("The sweep on losing support"))
}

struct JoltStyle {
    character: Character,
    min_walkable_y: f32,
    touch: f32,
    stick: f32,
    supported: bool,
}

/// The touching contacts of one tick.
#[derive(Default)]
struct Contacts {
    most_level: Option<(Hit, f32)>,
    normals: ArrayVec<Vec3, 8>,
}

impl Contacts {
    /// A contact's normal is its face's, unless its own points more upward.
    fn add(&mut self, hit: &Hit, face: Vec3) {
        let normal = if hit.normal.y > face.y { hit.normal } else { face };
        if hit.normal.y < 0.0 {
            return;
        }
        if self.most_level.is_none_or(|(_, y)| normal.y > y) {
            self.most_level = Some((*hit, normal.y));
        }
        if !self.normals.is_full() && self.normals.iter().all(|known| known.dot(normal) < 0.999) {
            self.normals.push(normal);
        }
    }

    /// Tries a unit move downward against the contacts' planes.
    fn is_wedged(&self) -> bool {
        if self.normals.len() < 2 {
            return false;
        }
        let mut motion = Vec3::NEG_Y;
        for normal in self.normals.iter().cycle().take(SOLVER_ROUNDS * self.normals.len()) {
            motion -= normal * motion.dot(*normal).min(0.0);
        }
        motion.length() < WEDGED
    }
}

impl GroundStrategy for JoltStyle {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        let mut contacts = Contacts::default();
        for hit in tick.hits() {
            contacts.add(hit, world.face_normal(hit));
        }
        let centre = self.character.lower_centre(tick.feet);
        let reach = self.character.radius + self.character.skin + self.touch;
        let mut near = ArrayVec::<(Hit, Vec3), 16>::new();
        world.nearest_where(centre, reach, Filter::SOLID, |hit, face| {
            if near.try_push((*hit, face)).is_err()
                && let Some(furthest) =
                    near.iter_mut().max_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
                && hit.distance < furthest.0.distance
            {
                *furthest = (*hit, face);
            }
            false
        });
        for (hit, face) in &near {
            if (tick.velocity - world.ground_velocity(hit)).dot(hit.normal) <= MOVING {
                contacts.add(hit, *face);
            }
        }
        let rising = tick.velocity.y > MOVING;
        let was_supported = self.supported && !tick.teleported;
        if contacts.most_level.is_none()
            && was_supported
            && !rising
            && let Some(hit) = world.cast_down(&self.character, tick.feet, self.stick)
        {
            contacts.add(&hit, world.face_normal(&hit));
        }
        let walkable = contacts.most_level.is_some_and(|(_, y)| y >= self.min_walkable_y);
        // In Jolt a steep face supports too; it is just not ground.
        self.supported = contacts.most_level.is_some();
        Ground::new(walkable || (!rising && contacts.is_wedged()))
            .with_hit(contacts.most_level.map(|(hit, _)| hit))
    }

    fn needs(&self, part: Need) -> bool {
        part == Need::Hits
    }
}
