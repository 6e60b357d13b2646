//! Recorded ticks, loaded into an engine and replayed against the clock.

use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{DVec3, Vec3};

use super::costs::Cost;
use super::subject::TimedSubject;
use crate::model::{Body, Character, Filter, Result, Tick};
use crate::query::Queries;
use crate::suite::{EpisodeSource, Panics, Plan};
use crate::world::{EngineSpec, World};

/// A sample is this many runs of consecutive ticks, each from another episode and another part of it.
const WINDOWS: u64 = 6;
const WINDOW_TICKS: usize = 120;

/// A tick, and the move that led to it.
#[derive(Clone)]
struct TimedTick {
    tick: Tick,
    from: DVec3,
    request: DVec3,
}

struct Window {
    world: World,
    steps: Vec<TimedTick>,
}

impl Window {
    /// Times `call` on each step, and counts its queries.
    fn time(&mut self, mut call: impl FnMut(&TimedTick, &World, &mut Queries)) -> (Duration, u64) {
        if !self.world.has_platforms() {
            let mut queries = self.world.queries();
            let start = Instant::now();
            self.steps.iter().for_each(|step| call(step, &self.world, &mut queries));
            return (start.elapsed(), queries.count());
        }
        // Posing the platforms is not the subject's cost, so each call is timed alone, less the
        // clock's own time.
        let (mut calls, mut clock, mut count) = (Duration::ZERO, Duration::ZERO, 0);
        for step in &self.steps {
            self.world.set_time(step.tick.time);
            let mut queries = self.world.queries();
            black_box(Instant::now());
            let (before, start) = (Instant::now(), Instant::now());
            call(step, &self.world, &mut queries);
            calls += start.elapsed();
            clock += start - before;
            count += queries.count();
        }
        (calls.saturating_sub(clock).max(Duration::from_nanos(self.steps.len() as u64)), count)
    }
}

/// One source's recorded ticks, loaded into one engine.
pub(crate) struct TimingSample {
    pub engine: EngineSpec,
    source: String,
    character: Character,
    body: Body,
    windows: Vec<Window>,
}

impl TimingSample {
    /// The same ticks for each engine, recorded under the plan's first locomotion.
    pub fn record(
        plan: &Plan,
        source: &EpisodeSource,
        engines: &[EngineSpec],
    ) -> Result<Vec<Self>> {
        let settings = &plan.settings;
        let (character, body) = (settings.character(), settings.body);
        let empty = |&engine: &EngineSpec| Self {
            engine,
            source: source.name.clone(),
            character,
            body,
            windows: Vec::new(),
        };
        let mut samples: Vec<Self> = engines.iter().map(empty).collect();
        for window in 0..WINDOWS {
            let mut episode = source.episode(settings, plan.engine, window % plan.episodes)?;
            let trace = source.trace(&mut episode, plan.lead(), settings);
            let first = trace.ticks.len().saturating_sub(WINDOW_TICKS) * window as usize
                / (WINDOWS as usize - 1);
            let step = |at: usize| {
                let tick = trace.ticks[at].clone();
                let from = trace.feet[if tick.teleported { at } else { at - 1 }];
                // A recording may have no requested moves.
                let request = if tick.requested == Vec3::ZERO {
                    trace.feet[at] - from
                } else {
                    tick.requested.as_dvec3()
                };
                TimedTick { tick, from, request }
            };
            let steps: Vec<TimedTick> =
                (first..trace.ticks.len()).take(WINDOW_TICKS).map(step).collect();
            for sample in &mut samples {
                sample.windows.push(Window {
                    world: World::new(&episode.prepared, sample.engine)?,
                    steps: steps.clone(),
                });
            }
        }
        Ok(samples)
    }

    pub fn ticks(&self) -> usize {
        self.windows.iter().map(|window| window.steps.len()).sum()
    }

    /// One replay of the sample: its time and its queries.
    fn pass(&mut self, subject: TimedSubject) -> (Duration, u64) {
        let (character, body) = (self.character, self.body);
        let time = |window: &mut Window| match subject {
            TimedSubject::Strategy(configured) => {
                let mut strategy = configured.build(&character);
                window.time(|step, _, queries| {
                    _ = black_box(strategy.check(&step.tick, queries).grounded)
                })
            }
            TimedSubject::Ray => window.time(|step, _, queries| {
                black_box(
                    queries
                        .ray(
                            step.tick.feet + Vec3::Y * 0.1,
                            Vec3::NEG_Y,
                            1.5,
                            Filter::GROUND.with_triggers(),
                        )
                        .is_some(),
                );
            }),
            TimedSubject::Move => window.time(|step, world, _| {
                _ = black_box(world.move_body(&body, step.from, step.request).feet)
            }),
            TimedSubject::RapierMove => window.time(|step, _, queries| {
                black_box(queries.rapier_controller(
                    &character,
                    0.0,
                    step.from.as_vec3(),
                    step.request.as_vec3(),
                    step.tick.dt,
                ));
            }),
        };
        self.windows
            .iter_mut()
            .map(time)
            .fold((Duration::ZERO, 0), |sum, (time, queries)| (sum.0 + time, sum.1 + queries))
    }

    pub fn time(&mut self, subject: TimedSubject, passes: u64) -> Duration {
        (0..passes).map(|_| self.pass(subject).0).sum()
    }

    /// A first pass, which warms the caches and counts the queries. `None` if the strategy panics.
    pub fn try_out(&mut self, subject: TimedSubject, panics: &Panics) -> Option<Cost> {
        let (engine, source, ticks) = (self.engine, self.source.clone(), self.ticks() as f64);
        let place = || format!("while it was timed on {source} with {}", engine.name);
        let (time, queries) = panics.guard(subject.label(), place, || self.pass(subject))?;
        let queries = (!matches!(subject, TimedSubject::Move | TimedSubject::RapierMove))
            .then(|| queries as f64 / ticks);
        Some(Cost {
            engine,
            source,
            subject: subject.label().into(),
            ns: time.as_nanos() as f64 / ticks,
            queries,
        })
    }
}
