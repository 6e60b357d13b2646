//! `foothold`, `portable` and their wrappers, in the loop of `examples/game_loop.rs`.

#[path = "../examples/game_loop.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod game_loop;

use game_loop::{Player, world_with_profile};
use groundbench::glam::IVec3;
use groundbench::prelude::*;
use groundbench::rapier3d::prelude::*;
use groundbench::{CoyoteTime, Foothold, GroundOptions, JumpBuffer, Portable};

const DT: f32 = 1.0 / 60.0;
const OURS: [&str; 2] = ["foothold", "portable"];
const REST: Vec3 = Vec3::new(0.0, 0.08, 0.0);

type AnyPlayer = Player<Box<dyn GroundStrategy>>;

fn check(label: &str) -> Box<dyn GroundStrategy> {
    Registry::builtin().build(label, &Character::default()).unwrap()
}

fn player(label: &str, feet: Vec3) -> AnyPlayer {
    Player::new(Character::default(), feet, check(label), 0.0)
}

fn flat() -> PhysicsWorld {
    world_with_profile(&[(-5.0, 0.0), (30.0, 0.0)])
}

fn world_of(collider: ColliderBuilder) -> (PhysicsWorld, ColliderHandle) {
    let mut world = PhysicsWorld::new();
    let handle = world.insert_collider(collider, None);
    world.step();
    (world, handle)
}

/// The verdict and the feet after each tick.
fn run<S: GroundStrategy>(
    player: &mut Player<S>,
    world: &PhysicsWorld,
    speed: f32,
    ticks: usize,
) -> Vec<(bool, Vec3)> {
    let tick = |_| {
        player.update(world.query_pipeline(), Vec3::X * speed, DT);
        (player.ground.grounded, player.feet)
    };
    (0..ticks).map(tick).collect()
}

fn airborne(ticks: &[(bool, Vec3)]) -> usize {
    ticks.iter().filter(|(grounded, _)| !grounded).count()
}

/// A check's verdicts on scripted poses, with no wrapper between. Each is `(dt, height, jumped)`.
fn verdicts(check: &mut dyn GroundStrategy, poses: &[(f32, f32, bool)]) -> Vec<Ground> {
    let (world, mut time, mut last) = (flat(), 0.0, 0.0);
    let verdict = |&(dt, height, jumped): &(f32, f32, bool)| {
        time += f64::from(dt);
        let speed = (height - std::mem::replace(&mut last, height)) / dt;
        let tick = Tick::new(time, dt, REST + Vec3::Y * height).with_velocity(Vec3::Y * speed);
        check.check(&tick.with_jumped(jumped), &mut Queries::from_rapier(world.query_pipeline()))
    };
    poses.iter().map(verdict).collect()
}

/// A tick at rest, then a jump at 5 m/s for `ticks`, which stops on the floor.
fn jump_poses(dt: f32, ticks: u16) -> Vec<(f32, f32, bool)> {
    let pose = |tick: u16| {
        let time = f32::from(tick) * dt;
        (dt, (5.0 * time - 4.905 * time * time).max(0.0), tick == 1)
    };
    (0..=ticks).map(pose).collect()
}

#[test]
fn only_the_jump_takes_it_off_its_feet_over_a_crest() {
    let world = world_with_profile(&[(-5.0, 0.0), (1.0, 0.0), (7.0, -1.5), (30.0, -1.5)]);
    for label in OURS {
        let mut player = player(label, REST);
        assert_eq!(airborne(&run(&mut player, &world, 4.0, 150)), 0, "{label}");
        player.jump.press();
        // 2 × 5 m/s ÷ 9.81 m/s² is 61 ticks.
        assert!((58..=62).contains(&airborne(&run(&mut player, &world, 4.0, 90))), "{label}");
    }
}

#[test]
fn in_a_steep_v_it_can_jump_and_the_fall_is_reset() {
    for (label, degrees) in
        OURS.into_iter().flat_map(|label| [50_f32, 60.0, 75.0].map(|at| (label, at)))
    {
        let rise = 3.0 * degrees.to_radians().tan();
        let world = world_with_profile(&[(-3.0, rise), (0.0, 0.0), (3.0, rise)]);
        let mut player = player(label, Vec3::new(0.05, 3.0, 0.0));
        run(&mut player, &world, 0.0, 600);
        assert!(player.upward_speed > -1.0, "{label} at {degrees}°: {}", player.upward_speed);
        player.jump.press();
        assert!(player.update(world.query_pipeline(), Vec3::ZERO, DT), "{label} at {degrees}°");
    }
}

#[test]
fn a_wall_of_the_same_collider_does_not_hide_the_floor() {
    let floor = (Pose::from_translation(Vec3::NEG_Y), SharedShape::cuboid(5.0, 1.0, 5.0));
    let wall = |shape| (Pose::from_translation(Vec3::new(3.0, 2.0, 0.0)), shape);
    let cells =
        (-3..4).flat_map(|x| (-3..3).flat_map(move |z| (-1..4).map(move |y| IVec3::new(x, y, z))));
    let cells: Vec<IVec3> = cells.filter(|cell| cell.y < 0 || cell.x >= 2).collect();
    let colliders = [
        ColliderBuilder::compound(vec![floor.clone(), wall(SharedShape::cuboid(1.0, 2.0, 5.0))]),
        ColliderBuilder::compound(vec![floor, wall(SharedShape::cylinder(2.0, 1.0))]),
        ColliderBuilder::voxels(Vec3::ONE, &cells),
    ];
    for (kind, collider) in colliders.into_iter().enumerate() {
        let (world, _) = world_of(collider);
        for label in OURS {
            // Nearer to the wall at x = 2 than to the floor.
            let mut player = player(label, Vec3::new(1.425, 0.085, 0.0));
            assert_eq!(airborne(&run(&mut player, &world, 0.0, 600)), 0, "{label}, kind {kind}");
        }
    }
}

#[test]
fn a_platform_that_is_filtered_out_or_becomes_a_sensor_is_gone_at_once() {
    for (label, is_sensor) in OURS.into_iter().flat_map(|label| [(label, false), (label, true)]) {
        let (mut world, platform) =
            world_of(ColliderBuilder::cuboid(2.0, 0.1, 2.0).translation(Vec3::Y * -0.1));
        world.insert_collider(
            ColliderBuilder::cuboid(9.0, 1.0, 9.0).translation(Vec3::Y * -4.0),
            None,
        );
        world.step();
        let mut player = player(label, REST);
        assert_eq!(airborne(&run(&mut player, &world, 0.0, 10)), 0);
        world.colliders[platform].set_sensor(is_sensor);
        let filter = if is_sensor {
            QueryFilter::new().exclude_sensors()
        } else {
            QueryFilter::new().exclude_collider(platform)
        };
        let fall = (0..300).position(|_| {
            player.update(world.query_pipeline_with_filter(filter), Vec3::ZERO, DT);
            player.ground.grounded
        });
        // A fall of 3 m takes 0.78 s.
        assert!(fall.is_some_and(|ticks| (45..=47).contains(&ticks)), "{label}: {fall:?}");
    }
}

#[test]
fn with_a_heavy_fall_it_stays_on_its_feet_down_a_slope() {
    let world =
        world_with_profile(&[(-5.0, 0.0), (1.0, 0.0), (41.0, -40.0 * 30_f32.to_radians().tan())]);
    for label in OURS {
        let mut player = player(label, REST);
        player.fall_gravity = 2.5;
        let ticks = run(&mut player, &world, 5.0, 240);
        // It has to see two ticks of a fall before it knows how heavy falls are.
        assert!(airborne(&ticks) <= 2, "{label}: {}", airborne(&ticks));
    }
}

#[test]
fn a_jump_that_lands_early_on_a_ramp_is_grounded() {
    let slope = 30_f32.to_radians();
    let world = world_with_profile(&[(-5.0, -5.0 * slope.tan()), (30.0, 30.0 * slope.tan())]);
    let gap = |feet: Vec3| (feet.y + 0.5 - feet.x * slope.tan()) * slope.cos() - 0.58;
    for label in OURS {
        let mut player = player(label, Vec3::Y * 0.2);
        run(&mut player, &world, 0.0, 30);
        player.jump.press();
        let ticks = run(&mut player, &world, 7.0, 60);
        let high = ticks.iter().position(|(_, feet)| gap(*feet) > 0.02).unwrap();
        let touching =
            ticks[high..].iter().filter(|(grounded, feet)| !grounded && gap(*feet) < 0.01);
        assert!(touching.count() <= 2 && airborne(&ticks) > 5, "{label}: {ticks:?}");
    }
}

#[test]
fn a_launch_that_is_no_jump_is_not_cancelled() {
    let (world, dt) = (flat(), 1.0 / 240.0);
    for label in OURS {
        let mut player = player(label, REST);
        run(&mut player, &world, 0.0, 5);
        player.upward_speed = 4.0;
        let mut peak = 0_f32;
        for _ in 0..150 {
            player.update(world.query_pipeline(), Vec3::ZERO, dt);
            peak = peak.max(player.feet.y - REST.y);
            // A loop that resets any speed on firm ground would keep it too.
            assert!(!player.ground.grounded || player.ground.forgiven, "{label}");
        }
        assert!((0.78..0.83).contains(&peak), "{label}: {peak}");
    }
}

#[test]
fn a_steady_climb_is_no_hop() {
    let poses: Vec<_> = (0..30_u8).map(|tick| (DT, f32::from(tick) * DT, false)).collect();
    for label in OURS {
        let verdicts = verdicts(&mut *check(label), &poses);
        assert!(
            verdicts[0].grounded && verdicts[3..].iter().all(|ground| !ground.grounded),
            "{label}"
        );
    }
}

#[test]
fn a_tick_of_no_time_changes_nothing() {
    let poses = jump_poses(1.0 / 480.0, 40);
    let mut paused = poses.clone();
    paused.insert(2, (0.0, poses[1].1, false));
    for label in OURS {
        let mut expected = verdicts(&mut *check(label), &poses);
        assert!(expected[1..].iter().all(|ground| !ground.grounded));
        expected.insert(2, expected[1]);
        assert_eq!(verdicts(&mut *check(label), &paused), expected, "{label}");
    }
}

#[test]
fn coyote_time_gives_no_second_jump() {
    let inner = ["foothold", "portable", "sphere-probe", "overlap-sphere", "long-ray"];
    let wrapped =
        inner.map(|label| Box::new(CoyoteTime::new(check(label), 0.15)) as Box<dyn GroundStrategy>);
    let labelled = OURS.map(|label| check(&format!("coyote:inner={label}")));
    for (index, mut check) in wrapped.into_iter().chain(labelled).enumerate() {
        let verdicts = verdicts(&mut *check, &jump_poses(DT, 64));
        let grounded: Vec<_> = (0..=64).filter(|&tick| verdicts[tick].grounded).collect();
        assert!(
            grounded[0] == 0 && grounded[1] >= 61 && verdicts[64].grounded,
            "{index}: {grounded:?}"
        );
    }
}

#[test]
fn coyote_time_forgives_a_late_press_and_the_buffer_an_early_one() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let character = Character::default();
    let world = world_with_profile(&[(-5.0, 0.0), (1.0, 0.0), (1.0, -3.0), (30.0, -3.0)]);
    let walk = || run(&mut player("portable", REST), &world, 5.0, 90);
    let leaves = walk().iter().position(|(grounded, _)| !grounded).unwrap();
    let lands = leaves + airborne(&walk());
    let jumps_after = |ticks: usize| {
        let check = CoyoteTime::new(Portable::footing(&character), 0.1);
        shared(JumpBuffer::new(check.clone(), 0.1));
        let mut player = Player::new(character, REST, check, 0.1);
        run(&mut player, &world, 5.0, ticks);
        player.jump.press();
        (0..90).filter(|_| player.update(world.query_pipeline(), Vec3::X * 5.0, DT)).count()
    };
    assert_eq!([leaves + 6, leaves + 7, lands - 6, lands - 5].map(jumps_after), [1, 0, 0, 1]);
}

#[test]
fn a_game_can_change_the_filter_and_the_character_and_reset() {
    let world = flat();
    let tick = Tick::new(0.0, DT, REST).with_below(true);
    let says = |check: &mut dyn GroundStrategy| {
        check.check(&tick, &mut Queries::from_rapier(world.query_pipeline())).grounded
    };
    let options = GroundOptions::footing(&Character::default());
    let (mut blind, mut thin) = (options, GroundOptions::contact(&Character::default()));
    (blind.filter, thin.character.skin) = (Filter::layers(0), 0.01);
    let (mut foothold, mut portable) = (Foothold::new(options), Portable::new(options));
    for (options, expected) in [(options, true), (blind, false), (options, true), (thin, false)] {
        foothold.set_options(options);
        portable.set_options(options);
        let verdicts = [says(&mut foothold), says(&mut portable)];
        assert_eq!(verdicts, [expected; 2], "{options:?}");
    }
    foothold.reset();
    portable.reset();
    assert_eq!(
        format!("{foothold:?}{portable:?}"),
        format!("{:?}{:?}", Foothold::new(thin), Portable::new(thin))
    );
}
