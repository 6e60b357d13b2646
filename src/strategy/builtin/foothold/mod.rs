//! groundbench's own check. `docs/foothold.md` gives the algorithm for porting.

mod cached_triangle;

use glam::Vec3;

use crate::model::{Character, Filter, Hit, Need, Tick};
use crate::query::Queries;
use crate::strategy::check::{Ground, GroundStrategy};
use crate::strategy::param::Param;
use crate::strategy::spec::Spec;
use cached_triangle::CachedTriangle;

const TOUCH: f64 = 0.02;
const HOP: f64 = 0.3;
const LOOKAHEAD: f64 = 0.6;
const GROUND_SPEED: f64 = 3.0;
/// Seconds between the points at which a flight is sampled.
const FLIGHT_STEP: f32 = 0.1;
/// The most samples of one flight. A flight that is still low by then is taken for a hop.
const FLIGHT_SAMPLES: u32 = 8;
/// The share by which a tick's gain in fall speed may differ from gravity's and still be free fall.
const FREE_FALL: f32 = 0.25;
/// Metres within which two points are the same.
const ROUNDING: f32 = 1e-4;

pub(super) fn spec() -> Spec {
    let spec =
        Spec::new("foothold", |setup| Foothold {
            touch: setup.number("touch"),
            hop: setup.number("hop"),
            lookahead: setup.number("lookahead"),
            ground_speed: setup.number("ground_speed"),
            ..Foothold::new(&setup.character(), setup.choice("mode") == "footing")
        })
        .about("Remembers the triangle underfoot, skips queries in the air, and predicts hops")
        .param(
            Param::choice("mode", "footing", &["footing", "contact"])
                .about("Which question it answers"),
        )
        .param(
            Param::number("touch", TOUCH, 0.0..=0.3, "m")
                .about("Reach beyond the skin that counts as touching"),
        )
        .param(
            Param::number("hop", HOP, 0.0..=1.0, "m")
                .about("The highest flight that is still on its feet"),
        )
        .param(Param::number("lookahead", LOOKAHEAD, 0.0..=3.0, "m").about(
            "How far it looks for ground in the air; more saves queries, and makes each dearer",
        ))
        .param(
            Param::number("ground_speed", GROUND_SPEED, 0.0..=50.0, "m/s")
                .about("The fastest that ground may come at an airborne character"),
        );
    Spec { variants: vec!["mode=contact"], ..spec }
}

/// A ground check that is meant to be taken into a game.
///
/// It reads a [`Tick`]'s `dt`, `feet`, `velocity`, `jumped` and `teleported`, takes the below
/// flag as a hint, and allocates nothing.
#[derive(Debug, Clone)]
pub struct Foothold {
    character: Character,
    min_walkable_y: f32,
    footing: bool,
    touch: f32,
    hop: f32,
    lookahead: f32,
    ground_speed: f32,
    phase: Phase,
    /// The latest support that a query found, brought up to date by each recheck.
    support: Option<Hit>,
    triangle: CachedTriangle,
    /// The previous tick's, in m/s.
    vertical_speed: f32,
    in_free_fall: bool,
    /// Seconds until the latest jump would reach its peak.
    climb_left: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Phase {
    Standing,
    /// Off the ground, in a flight that is expected to stay low.
    Hopping,
    /// There was no support within `clearance` metres of touching at `from`. Ground may move, so
    /// the clearance shrinks with time.
    Airborne {
        from: Vec3,
        clearance: f32,
    },
    /// A jump's climb.
    Rising,
}

impl Foothold {
    /// Answers "is it touching walkable ground right now?".
    pub fn contact(character: &Character) -> Self {
        Self::new(character, false)
    }

    /// Answers "would the player say it is on its feet?", which stays true through small hops.
    pub fn footing(character: &Character) -> Self {
        Self::new(character, true)
    }

    fn new(character: &Character, footing: bool) -> Self {
        Self {
            character: *character,
            min_walkable_y: character.min_walkable_y(),
            footing,
            touch: TOUCH as f32,
            hop: HOP as f32,
            lookahead: LOOKAHEAD as f32,
            ground_speed: GROUND_SPEED as f32,
            phase: Phase::Airborne { from: Vec3::ZERO, clearance: 0.0 },
            support: None,
            triangle: CachedTriangle::default(),
            vertical_speed: 0.0,
            in_free_fall: false,
            climb_left: 0.0,
        }
    }

    fn rest_distance(&self) -> f32 {
        self.character.radius + self.character.skin
    }

    /// The gap to the remembered triangle, where it is now, if that is still support.
    #[inline]
    fn recheck(&mut self, centre: Vec3, world: &Queries) -> f32 {
        let Some((corners, hit)) =
            self.support.as_mut().and_then(|hit| Some((world.triangle(hit)?, hit)))
        else {
            return f32::INFINITY;
        };
        self.triangle.update(corners);
        let (distance, direction) = self.triangle.reach(centre);
        (hit.distance, hit.normal, hit.point) =
            (distance, direction.into(), centre - Vec3::from(direction * distance));
        // Far round an edge, the face beyond it may be nearer, and only a query can tell.
        let is_sure = direction == self.triangle.normal
            || direction.y >= f32::midpoint(self.min_walkable_y, 1.0);
        let supports = is_sure && self.triangle.normal.y >= self.min_walkable_y;
        if supports { distance - self.rest_distance() } else { f32::INFINITY }
    }

    /// Remembers the nearest support within `reach` of the skin. Returns the gap to it, and the gap
    /// to the nearest walkable face, which may become support as the character moves.
    fn search(&mut self, centre: Vec3, reach: f32, world: &mut Queries) -> (f32, f32) {
        let (rest, min_walkable_y) = (self.rest_distance(), self.min_walkable_y);
        let (mut nearest_walkable, mut steep) = (rest + reach, None::<Hit>);
        let support = world.nearest_where(centre, rest + reach, Filter::SOLID, |hit, face| {
            let walkable = face.y.abs() >= min_walkable_y;
            if walkable {
                nearest_walkable = nearest_walkable.min(hit.distance);
            } else if steep.is_none_or(|steep| hit.distance < steep.distance) {
                steep = Some(*hit);
            }
            walkable && hit.normal.y >= min_walkable_y
        });
        self.support =
            support.filter(|support| steep.is_none_or(|steep| !is_behind(support, &steep)));
        (self.support.map_or(f32::INFINITY, |hit| hit.distance - rest), nearest_walkable - rest)
    }

    /// Follows the ballistic path from here, and tells whether it lands before it gets too high.
    fn stays_low(&mut self, tick: &Tick, world: &mut Queries) -> bool {
        let (start, left) = (self.character.lower_centre(tick.feet), self.support);
        let velocity = tick.velocity - left.map_or(Vec3::ZERO, |hit| world.ground_velocity(&hit));
        let ends_flight = |sample: u32| {
            let time = FLIGHT_STEP * sample as f32;
            let centre =
                start + velocity * time - Vec3::Y * (0.5 * self.character.gravity * time * time);
            if self.recheck(centre, world) <= self.touch {
                return Some(true);
            }
            // Any walkable face in reach ends the flight: a sample may be sunk too far to be supported.
            let (gap, room) = self.search(centre, self.hop.max(self.touch + ROUNDING), world);
            (room <= self.touch || gap.is_infinite()).then_some(room <= self.touch)
        };
        let stays_low = (1..=FLIGHT_SAMPLES).find_map(ends_flight).unwrap_or(true);
        self.support = left;
        stays_low
    }

    fn land_or_fall(&mut self, centre: Vec3, world: &mut Queries) -> Phase {
        let (gap, room) = self.search(centre, self.touch + self.lookahead, world);
        if gap <= self.touch {
            Phase::Standing
        } else {
            Phase::Airborne { from: centre, clearance: room - self.touch }
        }
    }

    /// Something that stops a fall changes its speed, so a free fall has hit nothing.
    fn is_in_free_fall(&self, tick: &Tick) -> bool {
        let pull = self.character.gravity * tick.dt;
        !tick.flags.below && (self.vertical_speed - tick.velocity.y - pull).abs() < FREE_FALL * pull
    }

    /// The remembered triangle is out of touch: has it walked on, hopped or fallen?
    fn after_losing_touch(&mut self, tick: &Tick, centre: Vec3, world: &mut Queries) -> Phase {
        let reach = if self.footing { self.hop.max(self.touch) } else { self.touch };
        let (gap, room) = self.search(centre, reach, world);
        // A jump that a ceiling holds down is still a jump.
        let may_hop = gap.is_finite() && self.climb_left <= 0.0;
        // On a step's rim the mover sets the velocity, so there is no flight to predict.
        let is_held = room <= self.touch;
        if gap <= self.touch {
            Phase::Standing
        } else if may_hop
            && (self.phase == Phase::Hopping || is_held || self.stays_low(tick, world))
        {
            Phase::Hopping
        } else {
            Phase::Airborne { from: centre, clearance: room - self.touch }
        }
    }

    #[inline]
    fn next_phase(&mut self, tick: &Tick, world: &mut Queries) -> Phase {
        let centre = self.character.lower_centre(tick.feet);
        let was_in_free_fall = self.in_free_fall;
        self.in_free_fall = self.is_in_free_fall(tick);
        self.climb_left = if tick.jumped {
            self.character.jump_speed / self.character.gravity
        } else {
            self.climb_left - tick.dt
        };
        match self.phase {
            _ if tick.teleported => self.land_or_fall(centre, world),
            _ if tick.jumped => Phase::Rising,
            Phase::Standing | Phase::Hopping => match self.recheck(centre, world) {
                gap if gap <= self.touch => Phase::Standing,
                gap if gap <= self.hop && self.phase == Phase::Hopping && self.in_free_fall => {
                    Phase::Hopping
                }
                _ => self.after_losing_touch(tick, centre, world),
            },
            Phase::Rising if self.climb_left > 0.0 && tick.velocity.y > 0.0 => Phase::Rising,
            Phase::Rising => self.land_or_fall(centre, world),
            Phase::Airborne { from, clearance } => {
                // Ground that rises into a free fall ends it, so it need not be watched for.
                let is_watching = !(self.footing && self.in_free_fall);
                let clearance =
                    clearance - if is_watching { self.ground_speed * tick.dt } else { 0.0 };
                let was_stopped = tick.flags.below || (was_in_free_fall && !self.in_free_fall);
                if !was_stopped && centre.distance(from) < clearance {
                    Phase::Airborne { from, clearance }
                } else {
                    self.land_or_fall(centre, world)
                }
            }
        }
    }
}

/// Whether a nearer surface covers the support, or has it on its own edge.
fn is_behind(support: &Hit, nearer: &Hit) -> bool {
    nearer.distance < support.distance
        && (support.point - nearer.point).dot(nearer.normal) <= ROUNDING
}

impl GroundStrategy for Foothold {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        self.phase = self.next_phase(tick, world);
        self.vertical_speed = tick.velocity.y;
        match self.phase {
            Phase::Standing => Ground::new(true).with_hit(self.support),
            Phase::Hopping => Ground::new(true).with_hit(self.support).with_forgiven(true),
            Phase::Airborne { .. } | Phase::Rising => Ground::new(false),
        }
    }

    fn needs(&self, part: Need) -> bool {
        part == Need::Jumped
    }
}
