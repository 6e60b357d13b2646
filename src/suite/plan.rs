//! Turns settings into a plan, refusing every bad name and file before any work.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::lineup::{Input, Lineup, terrains_for, with_scripts};
use super::recorded::Replayed;
use super::replay::replay_lineup;
use super::source::EpisodeSource;
use crate::locomotion::ConfiguredLocomotion;
use crate::model::{BodyShape, Error, Need, Notices, Result};
use crate::registry::Registry;
use crate::settings::Settings;
use crate::strategy::{ConfiguredStrategy, scripts_in};
use crate::world::EngineSpec;

/// What a run measures: each strategy under each locomotion, on each source's episodes.
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub(crate) struct Plan {
    pub registry: Registry,
    /// With the lists spelled out.
    pub settings: Settings,
    pub engine: EngineSpec,
    /// Never empty.
    pub locomotions: Vec<ConfiguredLocomotion>,
    pub strategies: Vec<ConfiguredStrategy>,
    pub sources: Vec<EpisodeSource>,
    /// From each source.
    pub episodes: u64,
    /// Slow strategies and locomotions skip some of the episodes.
    pub spares_slow: bool,
    /// The first locomotion is also scored as the truth's two numbers vary.
    pub varies_truth: bool,
    /// What a recording's ticks lack, and what would supply it.
    pub lacks: Vec<(Need, &'static str)>,
    pub inputs: Vec<Input>,
    pub notices: Notices,
}

/// Drops the list's repeats, or fills it with `all` if it is empty.
fn spell_out(list: &mut Vec<String>, all: impl IntoIterator<Item = impl Into<String>>) {
    let mut seen = HashSet::new();
    list.retain(|name| seen.insert(name.clone()));
    if list.is_empty() {
        list.extend(all.into_iter().map(Into::into));
    }
}

/// Returns a note of those that it drops, and fails if that is all of them.
fn skip_unsuited(
    strategies: &mut Vec<ConfiguredStrategy>,
    shape: BodyShape,
) -> Result<Option<String>> {
    let mut by_reason = BTreeMap::<String, Vec<String>>::new();
    strategies.retain(|strategy| {
        let Some(reason) = strategy.unsuited_to(shape) else { return true };
        by_reason.entry(reason).or_default().push(strategy.label.clone());
        false
    });
    let groups =
        by_reason.iter().map(|(reason, labels)| format!("{}, as each {reason}", labels.join(", ")));
    let note = format!("some strategies are skipped: {}", groups.collect::<Vec<_>>().join("; "));
    match (by_reason.is_empty(), strategies.is_empty()) {
        (true, _) => Ok(None),
        (_, true) => Err(Error::Input(format!("there is nothing to score: {note}"))),
        _ => Ok(Some(note)),
    }
}

fn thread_pool(settings: &Settings) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(settings.run.threads as usize);
    builder
        .build()
        .map_err(|error| Error::Failed(format!("the worker threads could not start: {error}")))
}

impl Plan {
    pub fn new(registry: &Registry, mut settings: Settings) -> Result<Self> {
        registry.validate()?;
        settings.validate()?;
        spell_out(&mut settings.run.strategies, registry.default_labels());
        let registry = &with_scripts(registry, &mut settings)?;
        for (label, params) in &settings.params {
            // A script that this run does not use has not been read.
            if scripts_in(label, params).iter().all(|name| settings.scripts.contains_key(*name)) {
                registry.choose(label, params)?;
            }
        }
        let (run, body) = (&mut settings.run, settings.body);
        let mut built: Vec<&String> = registry
            .locomotions
            .iter()
            .filter(|spec| spec.is_usual_for(&body))
            .map(|spec| &spec.name)
            .collect();
        built.sort_by_key(|name| *name != run.lead);
        spell_out(&mut run.locomotions, built);
        let terrains = terrains_for(&body).iter().filter(|_| run.levels.is_empty());
        spell_out(&mut run.terrains, terrains.map(|terrain| terrain.name));
        let engine = EngineSpec::named(&run.engine)?;
        engine.check_shape(body.shape)?;
        let locomotions = run
            .locomotions
            .iter()
            .map(|name| ConfiguredLocomotion::parse(&registry.locomotions, name));
        let locomotions = locomotions.collect::<Result<_>>()?;
        let lineup = if settings.trace.files.is_empty() {
            Lineup::simulated(registry, &settings, locomotions)?
        } else {
            thread_pool(&settings)?.install(|| replay_lineup(registry, &settings, engine))?
        };
        let Lineup { locomotions, mut strategies, sources, episodes, lacks, inputs, mut notices } =
            lineup;
        notices.notes.extend(skip_unsuited(&mut strategies, body.shape)?);
        if locomotions.iter().all(|each| each.body(&settings).ride_height < body.ride_height) {
            notices.warnings.push("`character.ride_height` is not used, since only `--locomotion floating` and recordings have a spring".into());
        }
        notices.doubts.extend(settings.doubt_of_size());
        Ok(Self {
            registry: registry.clone(),
            settings,
            engine,
            locomotions,
            strategies,
            sources,
            episodes,
            spares_slow: true,
            varies_truth: false,
            lacks,
            inputs,
            notices,
        })
    }

    /// The locomotion that leads the report, and that costs and studies are measured under.
    pub fn lead(&self) -> &ConfiguredLocomotion {
        &self.locomotions[0]
    }

    /// The user's recordings, if that is what is scored.
    pub fn recordings(&self) -> Option<&[Replayed]> {
        self.sources.first()?.recordings()
    }

    /// Whether slow strategies and locomotions skip some of the episodes.
    pub fn has_slow_subset(&self) -> bool {
        self.spares_slow && self.episodes > 1 && self.recordings().is_none()
    }

    /// Whether a locomotion is slow, and not what the run is about.
    pub fn runs_on_subset(&self, locomotion: &ConfiguredLocomotion) -> bool {
        locomotion.slow && locomotion.label != self.lead().label
    }

    /// How many of each source's first episodes are timed: two, and at least six in all.
    pub fn timed_episodes(&self) -> u64 {
        /// With this many sources, a second episode moves the means less than the clock's noise does.
        const MANY: u64 = 20;
        let sources = self.sources.len() as u64;
        if sources >= MANY { 1 } else { 6_u64.div_ceil(sources).max(2).min(self.episodes) }
    }

    /// Every source's place with every episode's index. Sources alternate, which evens out the load.
    pub fn jobs(&self) -> impl IndexedParallelIterator<Item = (usize, u64)> + use<> {
        let sources = self.sources.len();
        (0..sources * self.episodes as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(move |job| (job % sources, (job / sources) as u64))
    }

    pub fn thread_pool(&self) -> Result<rayon::ThreadPool> {
        thread_pool(&self.settings)
    }
}
