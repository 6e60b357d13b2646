//! Turns a route, or a recording's moves, into a trace.

use super::spec::ConfiguredLocomotion;
use super::walker::Walker;
use crate::model::Trace;
use crate::settings::Settings;
use crate::terrain::Route;
use crate::world::World;

/// Plays a route to its end, or until it leaves the level. The first tick is the starting pose.
pub(crate) fn record(
    world: &mut World,

    route: &Route,
    locomotion: &ConfiguredLocomotion,
    settings: &Settings,
) -> Trace {
    let (mut walker, first) = Walker::start(world, route.start, locomotion, settings);
    let mut trace = Trace::default();
    trace.push(first, walker.feet);
    while let Some(input) = walker.next_input(route) {
        let tick = walker.step(world, input, None);
        if world.is_outside(walker.feet) {
            break;
        }
        trace.push(tick, walker.feet);
    }
    trace
}

/// Gives each row's move to the mover, from the previous row's recorded pose, and puts the
/// resulting pose, flags and hits in place of the recorded ones.
pub(crate) fn resimulate(world: &World, settings: &Settings, trace: &mut Trace) {
    let body = settings.body;
    // Backwards, so that each row still finds its predecessor as recorded.
    for row in (1..trace.ticks.len()).rev() {
        let (from, tick) = (trace.feet[row - 1], &mut trace.ticks[row]);
        if !tick.teleported {
            let moved = world.move_body(&body, from, tick.requested.as_dvec3());
            trace.feet[row] = moved.feet;
            tick.feet = moved.feet.as_vec3();
            tick.velocity = (moved.feet - from).as_vec3() / tick.dt;
            (tick.flags, tick.hits) = (moved.flags, moved.hits);
        }
    }
}
