//! The game around a controller: input, gravity, the jump and riding on platforms.

use glam::DVec3;

use super::controller::{Locomotion, MoveRequest, RESTING, Step, Surroundings};
use super::spec::LocomotionSpec;
use crate::model::{Body, Tick};
use crate::settings::Settings;
use crate::terrain::{Input, Platform, Route};
use crate::world::World;

/// What the game takes the character's footing to be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Belief {
    pub may_jump: bool,
    pub stops_fall: bool,
}

/// What the game remembers between ticks.
#[derive(Debug, Clone, Copy, Default)]
struct GameState {
    ticks: u32,
    /// Upward, in m/s.
    vertical_speed: f64,
    /// What the controller said after its last move.
    grounded: bool,
    riding: Option<Platform>,
}

/// One character in motion.
pub(crate) struct Walker<'a> {
    pub feet: DVec3,
    state: GameState,
    controller: Box<dyn Locomotion>,
    locomotion: &'a LocomotionSpec,
    settings: &'a Settings,
}

impl<'a> Walker<'a> {
    /// Lowers a character onto the ground at `spot`, and returns it with its first tick.
    pub fn start(
        world: &mut World,
        spot: DVec3,
        locomotion: &'a LocomotionSpec,
        settings: &'a Settings,
    ) -> (Self, Tick) {
        world.set_time(0.0);
        let body = Body { min_move: 0.0, ..settings.body };
        // High enough to clear a walkable slope, and low enough to stay under a ceiling.
        let above = spot + DVec3::Y * (0.45 * body.radius + body.skin + 0.05);
        let lowered =
            Surroundings { world, body }.move_capsule(above, DVec3::NEG_Y * (body.radius + 0.5));
        let (feet, controller) = (lowered.moved.feet, (locomotion.build)(settings));
        let mut walker =
            Self { feet, state: GameState::default(), controller, locomotion, settings };
        let tick = walker.finish(world, feet, lowered, false);
        (walker, tick.with_teleported(true))
    }

    /// The same character with a fresh controller, to try another future.
    pub fn fork(&self) -> Self {
        Self { controller: (self.locomotion.build)(self.settings), ..*self }
    }

    fn dt(&self) -> f64 {
        self.settings.sim.hz.recip()
    }

    pub fn time(&self) -> f64 {
        f64::from(self.state.ticks) * self.dt()
    }

    /// The route's input for the coming tick, until the route ends.
    pub fn next_input(&self, route: &Route) -> Option<Input> {
        let next = f64::from(self.state.ticks + 1) * self.dt();
        (next <= route.duration()).then(|| route.input(self.time(), next))
    }

    pub fn is_falling(&self) -> bool {
        self.state.vertical_speed <= 0.0
    }

    /// Advances one tick. With no `belief`, the game trusts the controller's own flag.
    pub fn step(&mut self, world: &mut World, input: Input, belief: Option<Belief>) -> Tick {
        let (from, before, dt) = (self.feet, self.time(), self.dt());
        self.state.ticks += 1;
        let time = self.time();
        world.set_time(time);
        if let Some(platform) = self.state.riding {
            self.feet = platform.carry(self.feet, before, time);
        }
        let grounded = self.state.grounded;
        let belief = belief.unwrap_or(Belief { may_jump: grounded, stops_fall: grounded });
        if belief.stops_fall && self.is_falling() {
            self.state.vertical_speed = -self.controller.stick_speed();
        }
        let jumped = input.jump && belief.may_jump;
        if jumped {
            self.state.vertical_speed = self.settings.movement.jump_speed;
        }
        self.state.vertical_speed -= self.settings.movement.gravity * dt;

        let velocity = DVec3::new(input.velocity.x, self.state.vertical_speed, input.velocity.y);
        let request = MoveRequest { time, dt, feet: self.feet, velocity, taking_off: jumped };
        let mut step =
            self.controller.step(&request, &Surroundings { world, body: self.settings.body });
        step.requested.get_or_insert(velocity * dt);
        self.finish(world, from, step, jumped)
    }

    fn finish(&mut self, world: &World, from: DVec3, step: Step, jumped: bool) -> Tick {
        (self.feet, self.state.grounded) = (step.moved.feet, step.grounded);
        self.state.vertical_speed = step.vertical_speed.unwrap_or(self.state.vertical_speed);
        if world.has_platforms() {
            self.board(world, jumped);
        }
        Tick {
            velocity: ((self.feet - from) / self.dt()).as_vec3(),
            requested: step.requested.unwrap_or_default().as_vec3(),
            flags: step.moved.flags,
            hits: step.moved.hits,
            jumped,
            ..Tick::new(self.time(), self.dt() as f32, self.feet.as_vec3())
        }
    }

    /// Rides the platform that the character rests on. One that rose into the skin pushes it back up.
    fn board(&mut self, world: &World, jumped: bool) {
        let body = &self.settings.body;
        let under = world.cast_body(body, self.feet, DVec3::NEG_Y, RESTING);
        self.state.riding = under.filter(|_| !jumped).and_then(|hit| world.platform(&hit));
        if let (Some(_), Some(hit)) = (self.state.riding, under) {
            self.feet.y += (body.skin - f64::from(hit.distance)).max(0.0);
        }
    }
}
