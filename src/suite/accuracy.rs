//! Records each episode once, asks every strategy about the same ticks, and keeps integer counts.
//!
//! Episodes stream through, and sums do not depend on their order, so the result is the same on
//! any number of threads.

use std::sync::Mutex;

use rayon::prelude::*;

use super::episode::Episode;
use super::error_map::ErrorMap;
use super::guard::{Panics, lock};
use super::plan::Plan;
use super::progress::Progress;
use super::source::BATCHES;
use super::tallies::{StrategyTally, Tallies, TimedVerdicts};
use super::trace_truth::TraceTruth;
use crate::model::{Character, LevelState, Result, Tick};
use crate::query::LoggedQuery;
use crate::score::{Counts, ErrorsByCause, Events, micros};
use crate::strategy::ConfiguredStrategy;
use crate::world::World;

/// The most ticks of one episode that are timed. Only a recording is this long.
pub(crate) const TIMED_TICKS: usize = 6000;

/// Whether slow strategies and locomotions are scored on a batch's episodes: 8 of the 64. The stride is odd because
/// terrains alternate their variants.
pub(crate) fn is_in_slow_subset(batch: usize) -> bool {
    batch.is_multiple_of(9)
}

/// Asks a fresh strategy about each tick in turn. Also returns the queries of the tick `logged`.
pub(crate) fn ask(
    configured: &ConfiguredStrategy,
    character: &Character,
    ticks: &[Tick],
    world: &mut World,
    logged: Option<usize>,
) -> (Vec<bool>, Vec<LoggedQuery>) {
    let mut strategy = configured.build(character);
    let (mut verdicts, mut asked) = (Vec::with_capacity(ticks.len()), Vec::new());
    for (at, tick) in ticks.iter().enumerate() {
        world.set_state(LevelState::of(tick));
        let mut queries = world.queries();
        queries.log = (logged == Some(at)).then(Vec::new);
        verdicts.push(strategy.check(tick, &mut queries).grounded);
        asked.extend(queries.log.into_iter().flatten());
    }
    (verdicts, asked)
}

fn tally_episode(
    plan: &Plan,
    source: usize,
    episode: &mut Episode,
    tallies: &Mutex<Tallies>,
    panics: &Panics,
) -> Result<()> {
    let (settings, index) = (&plan.settings, episode.id.index);
    let character = settings.character();
    for (locomotion, spec) in plan.locomotions.iter().enumerate() {
        let is_in_subset = is_in_slow_subset(index as usize % BATCHES);
        if plan.runs_on_subset(spec) && !is_in_subset {
            continue;
        }
        let is_timed = locomotion == 0 && index < plan.timed_episodes();
        let trace = plan.sources[source].trace(episode, spec, settings)?;
        let judged = TraceTruth::new(&episode.prepared, &trace, settings);
        let variants = (locomotion == 0).then(|| judged.variants(&trace, settings));
        let steps: Vec<u64> = trace.ticks.iter().map(|tick| micros(tick.dt.into())).collect();
        let batches = plan.sources[source].batches(index, &trace.ticks);
        for (strategy, configured) in plan.strategies.iter().enumerate() {
            let is_scored = is_in_subset || !configured.any(|spec| spec.slow);
            if !is_scored && !is_timed {
                continue;
            }
            let place = || format!("on the episode {}", episode.id);
            let Some(verdicts) = panics.guard(&configured.label, place, || {
                ask(configured, &character, &trace.ticks, &mut episode.world, None).0
            }) else {
                continue;
            };
            if is_timed {
                let timed = verdicts[..verdicts.len().min(TIMED_TICKS)].to_vec();
                lock(tallies)
                    .timed_verdicts
                    .insert((configured.label.clone(), episode.id.to_string()), timed);
            }
            if !is_scored {
                continue;
            }
            let mut cell = StrategyTally::default();
            for (label, &verdict) in judged.labels.iter().zip(&verdicts) {
                cell.verdicts[label.state as usize][usize::from(verdict)] += 1;
            }
            for (truth, (against, answers)) in
                cell.truths.iter_mut().zip(&judged.answers).enumerate()
            {
                for (batch, range) in &batches {
                    against.batches.resize(batch + 1, Counts::default());
                    against.batches[*batch] =
                        Counts::of(&answers[range.clone()], &verdicts[range.clone()]);
                }
                against.events = Events::of(answers, &verdicts, &steps, micros(settings.fall_time));
                against.errors = ErrorsByCause::of(
                    answers,
                    &verdicts,
                    &judged.circumstances,
                    &trace.ticks,
                    index,
                );
                if let Some(variants) = &variants {
                    against.sensitivity =
                        variants[truth].each_ref().map(|answers| Counts::of(answers, &verdicts));
                }
            }
            let mut tallies = lock(tallies);
            tallies.cells[strategy].1[locomotion][source].merge(&cell);
            if let Some(map) = tallies.maps[source].as_mut().filter(|_| locomotion == 0) {
                map.add(strategy, &trace.feet, &judged.answers, &verdicts);
            }
        }
    }
    Ok(())
}

pub(crate) fn tally(plan: &Plan, panics: &Panics, title: &str) -> Result<Tallies> {
    let empty = vec![vec![StrategyTally::default(); plan.sources.len()]; plan.locomotions.len()];
    let tallies = Mutex::new(Tallies {
        cells: plan
            .strategies
            .iter()
            .map(|configured| (configured.label.clone(), empty.clone()))
            .collect(),
        maps: plan.sources.iter().map(|source| ErrorMap::new(source, &plan.strategies)).collect(),
        timed_verdicts: TimedVerdicts::new(),
    });
    let progress = Progress::new(title, plan.jobs().len());
    plan.jobs().try_for_each(|(source, index)| {
        let mut episode = plan.sources[source].episode(&plan.settings, plan.engine, index)?;
        tally_episode(plan, source, &mut episode, &tallies, panics)?;
        progress.step();
        Ok(())
    })?;
    Ok(tallies.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner))
}
