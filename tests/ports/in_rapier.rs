//! The code for rapier, compiled as it ships and run on a floor.

use groundbench::rapier3d::prelude::*;

use crate::ground::GroundCheck;
use crate::ground::settings::{HEIGHT, RADIUS, SKIN};
use crate::{usage, usage_rigid};

const DT: f32 = 1.0 / 60.0;

fn floor() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world
        .insert_collider(ColliderBuilder::cuboid(20.0, 1.0, 20.0).translation(Vector::NEG_Y), None);
    world.step();
    world
}

/// Presses three times, of which the second comes in the air. `step` gives the verdict and the height.
fn assert_two_jumps(mut step: impl FnMut(bool) -> (bool, f32)) {
    let ticks: Vec<_> = (0..240).map(|tick| step([30, 33, 130].contains(&tick))).collect();
    let take_offs = ticks.windows(2).filter(|pair| pair[0].0 && !pair[1].0).count();
    let peak = ticks.iter().map(|tick| tick.1 - ticks[29].1).fold(0.0, f32::max);
    assert!(take_offs == 2 && (1.2..1.35).contains(&peak), "{take_offs} {peak}");
}

#[test]
fn the_controller_jumps_and_gets_no_second_jump() {
    let world = floor();
    let mut player = usage::Player {
        ground: GroundCheck::new().unwrap(),
        shape: SharedShape::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS),
        pose: Pose::from_translation(Vector::Y * (HEIGHT / 2.0 + SKIN)),
        upward_speed: 0.0,
    };
    assert_two_jumps(|pressed| {
        player.update(world.query_pipeline(), Vector::X * 2.0, pressed, DT);
        (player.ground.is_grounded(), player.pose.translation.y)
    });
}

#[test]
fn so_does_a_rigid_body() {
    let (mut world, mut ground) = (floor(), GroundCheck::new().unwrap());
    let body = RigidBodyBuilder::dynamic().translation(Vector::Y * (HEIGHT / 2.0 + SKIN));
    let collider = ColliderBuilder::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS).contact_skin(SKIN);
    let handles = world.insert(body.lock_rotations(), collider);
    assert_two_jumps(|pressed| {
        world.step();
        usage_rigid::after_step(&mut ground, &mut world, handles, pressed, DT);
        (ground.is_grounded(), world.bodies[handles.0].translation().y)
    });
}
