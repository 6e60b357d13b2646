//! Who competes, and on what.

use std::path::Path;
use std::sync::Arc;

use super::guard::Panics;
use super::source::{EpisodeSource, SourceKind};
use crate::files;
use crate::import::read_level;
use crate::locomotion::{ConfiguredLocomotion, StandingSpots};
use crate::model::{Error, Need, Result};
use crate::registry::Registry;
use crate::settings::Settings;
use crate::strategy::ConfiguredStrategy;
use crate::terrain::TERRAINS;
use crate::world::{EXACT, PreparedLevel, World};

/// The part of a plan that differs between simulated episodes and a recording.
pub(super) struct Lineup {
    pub locomotions: Vec<ConfiguredLocomotion>,
    pub strategies: Vec<ConfiguredStrategy>,
    pub sources: Vec<EpisodeSource>,
    pub episodes: u64,
    pub lacks: Vec<(Need, &'static str)>,
    pub warnings: Vec<String>,
}

/// A label with the parameters that the settings give it.
pub(crate) fn configure(
    registry: &Registry,
    settings: &Settings,
    label: &str,
) -> Result<ConfiguredStrategy> {
    registry.choose(label, settings.params.get(label).map_or(&[], Vec::as_slice))
}

/// What would supply each thing that a strategy needs and the ticks lack.
pub(crate) fn missing_for(
    strategy: &ConfiguredStrategy,
    settings: &Settings,
    lacks: &[(Need, &'static str)],
) -> Vec<&'static str> {
    // One that panics here will panic again when it is scored, and is reported then.
    let missing = Panics::default().guard(&strategy.label, String::new, || {
        let strategy = strategy.build(&settings.character());
        lacks.iter().filter(|(need, _)| strategy.needs(*need)).map(|(_, remedy)| *remedy).collect()
    });
    missing.unwrap_or_default()
}

/// A file's stem, numbered if another source has it.
pub(super) fn name_for(path: &Path, others: &[EpisodeSource]) -> String {
    let stem =
        path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
    let mut names =
        std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| others.iter().all(|other| other.name != *name)).unwrap_or_default()
}

fn generated(name: &String) -> Result<EpisodeSource> {
    let names = TERRAINS.iter().map(|terrain| terrain.name);
    let terrain = TERRAINS.iter().find(|terrain| terrain.name == name);
    let terrain = terrain.ok_or_else(|| Error::unknown("terrain", name, names))?;
    Ok(EpisodeSource { name: name.clone(), kind: SourceKind::Generated(terrain) })
}

/// A user's level, with the warnings from reading it.
fn imported(path: &Path, settings: &Settings) -> Result<(SourceKind, Vec<String>)> {
    let mut read = read_level(path, &settings.level)?;
    read.level.recentre((read.bounds.0 + read.bounds.1) / 2.0);
    let hints = read.hints();
    let prepared = PreparedLevel::new(read.level)?;
    let spots = StandingSpots::find(&prepared.level, &World::new(&prepared, EXACT)?, settings)
        .map_err(|cause| {
            files::bad(path, None, format!("there is nowhere to stand: {cause}{hints}"))
        })?;
    Ok((SourceKind::Level(prepared, Arc::new(spots)), read.warnings))
}

impl Lineup {
    pub fn simulated(
        registry: &Registry,
        settings: &Settings,
        locomotions: Vec<ConfiguredLocomotion>,
    ) -> Result<Self> {
        let run = &settings.run;
        let mut sources = run.terrains.iter().map(generated).collect::<Result<Vec<_>>>()?;
        let strategies = run.strategies.iter().map(|label| configure(registry, settings, label));
        let (strategies, mut warnings) = (strategies.collect::<Result<_>>()?, Vec::new());
        for path in run.levels.iter().map(Path::new) {
            let (kind, found) = imported(path, settings)?;
            warnings.extend(found);
            sources.push(EpisodeSource { name: name_for(path, &sources), kind });
        }
        Ok(Self {
            locomotions,
            strategies,
            sources,
            episodes: run.episodes,
            lacks: Vec::new(),
            warnings,
        })
    }
}
