//! A character controller of your own, run over the terrains with every check beside its own flag:
//! `cargo run --release --example own_controller -- --locomotion glide --out mine`.

use groundbench::glam::DVec3;
use groundbench::prelude::*;
use groundbench::{Locomotion, LocomotionSpec, MoveRequest, Step, Surroundings};

/// Collide and slide, then a look downward for the floor.
struct Glide {
    character: Character,
    /// Metres that it moves down to stay on the floor.
    snap: f32,
    on_floor: bool,
}

impl Glide {
    /// The first hit within `length` of the skin, and how far the capsule may go before it.
    fn cast(
        &self,
        feet: Vec3,
        direction: Vec3,
        length: f32,
        world: &mut Queries,
    ) -> Option<(Hit, f32)> {
        let Character { radius, height, skin, .. } = self.character;
        let hit =
            world.capsule_cast(feet, radius, height, direction, length + skin, Filter::SOLID)?;
        Some((hit, (hit.distance - skin).max(0.0)))
    }
}

impl Locomotion for Glide {
    fn step(&mut self, request: &MoveRequest, world: &Surroundings) -> Step {
        let (mut queries, mut hits) = (world.queries(), Vec::new());
        let (mut feet, mut remaining) =
            (request.feet.as_vec3(), (request.velocity * request.dt).as_vec3());
        for _ in 0..4 {
            let (direction, length) = remaining.normalize_and_length();
            let Some((hit, room)) = self.cast(feet, direction, length, &mut queries) else {
                feet += remaining;
                break;
            };
            feet += direction * room;
            remaining = (direction * (length - room)).reject_from_normalized(hit.normal);
            hits.push(hit);
        }
        let reach = if self.on_floor { self.snap } else { 0.01 };
        let floor = self.cast(feet, Vec3::NEG_Y, reach, &mut queries).filter(|(hit, _)| {
            !request.taking_off && hit.normal.y >= self.character.min_walkable_y()
        });
        self.on_floor = floor.is_some();
        if let Some((hit, room)) = floor {
            feet.y -= room;
            hits.push(hit);
        }
        hits.into_iter().fold(Step::new(DVec3::from(feet), self.on_floor), Step::with_hit)
    }
}

fn registry() -> Registry {
    let spec = LocomotionSpec::new("glide", |setup| Glide {
        character: setup.character(),
        snap: setup.number("snap"),
        on_floor: false,
    })
    .about("Collides and slides, then looks for the floor")
    .param(Param::number("snap", 0.2, 0.0..=1.0, "m"));
    Registry::builtin().with_locomotion(spec)
}

fn main() -> std::process::ExitCode {
    registry().main()
}

#[test]
fn its_snap_keeps_it_on_a_bumpy_slope() -> Result<(), groundbench::Error> {
    let settings =
        Settings::default().set("run.terrains", "bumpy-downhill")?.set("run.episodes", 4)?;
    let settings = settings.set("run.locomotions", "glide,glide:snap=0.01")?.strategy("own-flag");
    let scores = registry().score(&settings)?;
    let [with, without] = ["glide", "glide:snap=0.01"].map(|label| {
        scores.overall(label, "own-flag", Truth::Footing).unwrap().false_negatives.unwrap().value
    });
    assert!(with < 0.01 && without > 0.1, "{with} {without}");
    Ok(())
}
