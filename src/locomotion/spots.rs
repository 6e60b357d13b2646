//! Where on a user's level a character can stand, and which of those places are interesting.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::model::{Filter, dice_for};
use crate::settings::Settings;
use crate::terrain::Level;
use crate::world::World;

/// Points tried on walkable faces, spread by area.
const SAMPLES: usize = 6000;
/// Metres within which a feature draws the character.
const ATTRACTION: f64 = 10.0;
/// Metres of height that count as one floor.
const STOREY: f64 = 3.0;

/// Places with room to stand.
pub(crate) struct StandingSpots {
    /// By storey, so that a small floor gets episodes as well as a large roof.
    storeys: Vec<Vec<DVec3>>,
    /// StandingSpots on a slope, or beside a step or a rim.
    features: Vec<DVec3>,
}

/// Points spread by area over the walkable faces, whichever way those are wound.
fn sample_faces(level: &Level, min_walkable_y: f64, dice: &mut ChaCha8Rng) -> Vec<(DVec3, DVec3)> {
    let spacing = level.walkable_area(min_walkable_y) / SAMPLES as f64;
    let (mut samples, mut until_next) = (Vec::new(), spacing * dice.random::<f64>());
    level.for_each_walkable(min_walkable_y, |[a, b, c], normal, area| {
        until_next -= area;
        while until_next < 0.0 && samples.len() < SAMPLES {
            until_next += spacing;
            let (u, v) = (dice.random::<f64>(), dice.random::<f64>());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            samples.push((a + (b - a) * u + (c - a) * v, normal));
        }
    });
    samples
}

impl StandingSpots {
    /// On failure, why there is nowhere to stand.
    pub fn find(level: &Level, world: &World, settings: &Settings) -> Result<Self, String> {
        let character = settings.character();
        let min_walkable_y = f64::from(character.min_walkable_y());
        let samples = sample_faces(level, min_walkable_y, &mut dice_for(0, "spots", 0));
        if samples.is_empty() {
            return Err(format!("no face is within {}° of level", character.slope_limit));
        }
        let mut queries = world.queries();
        let mut storeys = std::collections::BTreeMap::<i64, Vec<DVec3>>::new();
        let (mut features, mut enclosed) = (Vec::new(), Vec::new());
        let lowest = samples.iter().map(|(point, _)| point.y).fold(f64::INFINITY, f64::min);
        let storey = |point: DVec3| ((point.y - lowest) / STOREY) as i64;
        for (point, normal) in samples {
            let rest = character.radius / normal.y as f32 + character.skin;
            let (lower, axis) =
                (point.as_vec3() + Vec3::Y * rest, character.height - 2.0 * character.radius);
            let has_room = !queries.overlap_sphere(lower, character.radius, Filter::SOLID)
                && queries
                    .sphere_cast(
                        lower,
                        character.radius,
                        Vec3::Y,
                        axis + character.skin,
                        Filter::SOLID,
                    )
                    .is_none();
            if !has_room {
                continue;
            }
            if is_inside_solid(world, lower, rest) {
                enclosed.push(point);
                continue;
            }
            storeys.entry(storey(point)).or_default().push(point);
            let is_uneven = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().any(|side| {
                let beside = queries.ray(
                    lower + side * (character.radius + 0.5),
                    Vec3::NEG_Y,
                    rest + 0.1,
                    Filter::SOLID,
                );
                beside.is_none_or(|hit| hit.distance < rest - 0.1)
            });
            if is_uneven {
                features.push(point);
            }
        }
        // A level that is wound inside out, as a mirrored export is, looks enclosed nearly everywhere.
        if enclosed.len() > storeys.values().map(Vec::len).sum() {
            for point in enclosed {
                storeys.entry(storey(point)).or_default().push(point);
            }
        }
        if storeys.is_empty() {
            return Err(format!(
                "no walkable face has room above it for a capsule {} m wide and {} m tall",
                2.0 * character.radius,
                character.height
            ));
        }
        Ok(Self { storeys: storeys.into_values().collect(), features })
    }

    /// Half of the episodes go by area, and half take the storeys in turn.
    pub(super) fn start(&self, index: u64, dice: &mut ChaCha8Rng) -> DVec3 {
        let spots: Vec<&DVec3> = if index.is_multiple_of(2) {
            self.storeys.iter().flatten().collect()
        } else {
            // The golden ratio spreads any number of turns evenly.
            let share = ((index / 2) as f64 * 0.618_033_988_749_895).fract();
            self.storeys[(share * self.storeys.len() as f64) as usize].iter().collect()
        };
        *spots[dice.random_range(0..spots.len())]
    }

    pub(super) fn heading(&self, feet: DVec3, dice: &mut ChaCha8Rng) -> DVec2 {
        let near = |spot: &&DVec3| {
            (1.0..ATTRACTION).contains(&spot.xz().distance(feet.xz()))
                && (spot.y - feet.y).abs() < STOREY
        };
        let targets: Vec<&DVec3> = self.features.iter().filter(near).collect();
        if targets.is_empty() || dice.random_bool(0.25) {
            return DVec2::from_angle(dice.random_range(0.0..TAU));
        }
        (targets[dice.random_range(0..targets.len())].xz() - feet.xz()).normalize()
    }
}

/// The floor of a closed solid is walkable from within, but no player gets there. Winding cannot
/// be trusted alone, so it takes both signs: the floor faces down and the ceiling faces up.
fn is_inside_solid(world: &World, lower: Vec3, rest: f32) -> bool {
    let mut queries = world.queries();
    let mut is_back_face = |direction: Vec3, length: f32| {
        let hit = queries.ray(lower, direction, length, Filter::SOLID);
        hit.and_then(|hit| queries.triangle(&hit))
            .is_some_and(|[a, b, c]| (b - a).cross(c - a).dot(direction) > 0.0)
    };
    is_back_face(Vec3::NEG_Y, rest + 0.01) && is_back_face(Vec3::Y, f32::INFINITY)
}
