//! Times a strategy's call alone, replaying recorded ticks on one thread.
//!
//! The command and the criterion benchmarks share this routine and these samples.

mod costs;
mod sample;
mod subject;

#[cfg(feature = "bench")]
pub(crate) use costs::Cost;
pub(crate) use costs::Costs;
pub(crate) use sample::TimingSample;
pub(crate) use subject::{MOVE, RAPIER_MOVE, RAY, TimedSubject};

use std::time::Duration;

use crate::model::Result;
use crate::suite::{Panics, Plan, Progress};
use crate::world::EngineSpec;

/// Every subject on every source takes a turn in each round, so a noisy second spoils one of its rounds.
const ROUNDS: usize = 7;
/// A subject whose single pass is longer than `LONG_PASS` takes a turn in one round of this many.
const LONG_PASS_STRIDE: usize = 3;
const LONG_PASS: Duration = Duration::from_millis(10);
const ROUND: Duration = Duration::from_millis(2);

/// Nanoseconds a tick in one round, given the best so far.
fn time_round(
    sample: &mut TimingSample,
    subject: TimedSubject,
    best: f64,
    round: usize,
) -> Option<f64> {
    let ticks = sample.ticks() as f64;
    let pass = Duration::from_secs_f64(best.max(10.0) * ticks / 1e9);
    if pass < LONG_PASS {
        // The other subjects have had the caches since its last turn.
        sample.time(subject, 1);
    } else if !round.is_multiple_of(LONG_PASS_STRIDE) {
        return None;
    }
    let passes = ROUND.div_duration_f64(pass).ceil();
    Some((sample.time(subject, passes as u64).as_nanos() as f64 / passes / ticks).max(0.01))
}

/// Times every subject on every source. Noise only adds time, so each cost is its best round's.
pub(crate) fn measure(plan: &Plan, engines: &[EngineSpec], panics: &Panics) -> Result<Costs> {
    let progress = Progress::new("Timing", (1 + ROUNDS) * plan.sources.len() * engines.len());
    let mut samples = Vec::new();
    for source in &plan.sources {
        for mut sample in TimingSample::record(plan, source, engines)? {
            let subjects = TimedSubject::all(plan, sample.engine).into_iter();
            let costs: Vec<_> = subjects
                .filter_map(|subject| Some((subject, sample.try_out(subject, panics)?)))
                .collect();
            samples.push((sample, costs));
            progress.step();
        }
    }
    for round in 0..ROUNDS {
        for (sample, costs) in &mut samples {
            for (subject, cost) in costs {
                let time = || time_round(sample, *subject, cost.ns, round);
                let ns =
                    panics.guard(subject.label(), || "while it was timed".into(), time).flatten();
                cost.ns = ns.map_or(cost.ns, |ns| ns.min(cost.ns));
            }
            progress.step();
        }
    }
    Ok(Costs(samples.into_iter().flat_map(|(_, costs)| costs).map(|(_, cost)| cost).collect()))
}
