//! Plans the scoring of a user's recording.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use super::lineup::{Lineup, configure, missing_for, name_for};
use super::source::{EpisodeSource, SourceKind};
use crate::files;
use crate::import::{Recording, check_fit, read_level};
use crate::locomotion::{self, ConfiguredLocomotion};
use crate::model::{Error, Need, Result, Tick};
use crate::query::Queries;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::strategy::{ConfiguredStrategy, Ground, GroundStrategy, Spec};
use crate::world::{EngineSpec, PreparedLevel, World};

/// Columns of `--ticks` that a recorded check's name must not repeat.
const RESERVED: [&str; 4] = ["gap", "state", "contact", "footing"];

/// A check that was recorded in the game, row by row.
struct Playback {
    verdicts: Arc<[bool]>,
    next: usize,
}

impl GroundStrategy for Playback {
    fn check(&mut self, _: &Tick, _: &mut Queries) -> Ground {
        self.next += 1;
        Ground::new(self.verdicts[self.next - 1])
    }
}

fn playbacks(registry: &Registry, recording: &Recording) -> Vec<ConfiguredStrategy> {
    let playback = |(place, (name, verdicts)): (usize, &(String, Vec<bool>))| {
        let stem = name.split(':').next().unwrap_or_default();
        let taken = registry
            .names()
            .chain(RESERVED)
            .chain(["recorded", "baseline"])
            .any(|known| known == stem);
        let verdicts: Arc<[bool]> = verdicts.as_slice().into();
        let label = if taken { format!("recorded:{name}") } else { name.clone() };
        let spec = Spec::new(&label, move |_| Playback { verdicts: verdicts.clone(), next: 0 });
        ConfiguredStrategy::bare(Spec { recorded: true, ..spec }, registry.specs.len() + place)
    };
    recording.checks.iter().enumerate().map(playback).collect()
}

/// The strategies that can be scored on what was recorded, and a warning for each of the others.
fn choose_strategies(
    registry: &Registry,
    settings: &Settings,
    recording: &Recording,
    lacks: &[(Need, &'static str)],
) -> Result<(Vec<ConfiguredStrategy>, Vec<String>)> {
    let playbacks = playbacks(registry, recording);
    let (mut strategies, mut skipped) = (Vec::new(), Vec::new());
    let is_registered =
        |label: &&String| playbacks.iter().all(|playback| playback.label != **label);
    for label in settings.run.strategies.iter().filter(is_registered) {
        let strategy = configure(registry, settings, label)?;
        match missing_for(&strategy, settings, lacks).as_slice() {
            [] => strategies.push(strategy),
            missing => {
                skipped.push(format!("`{label}` is skipped: it needs {}", missing.join(", and ")))
            }
        }
    }
    strategies.extend(playbacks);
    if strategies.is_empty() {
        let cause = format!("there is nothing to score: {}", skipped.join("; "));
        return Err(files::bad(Path::new(&settings.trace.file), None, cause));
    }
    Ok((strategies, skipped))
}

pub(super) fn replay_lineup(
    registry: &Registry,
    settings: &Settings,
    engine: EngineSpec,
) -> Result<Lineup> {
    let ([level_file], []) = (settings.run.levels.as_slice(), settings.run.terrains.as_slice())
    else {
        return Err(Error::Input(
            "a trace needs exactly one --level, the one that it was recorded on, and no --terrain"
                .into(),
        ));
    };
    let path = Path::new(&settings.trace.file);
    let recording = Recording::read(path, settings.trace.dt)?;
    if settings.trace.resimulate && !recording.has_moves {
        return Err(files::bad(
            path,
            None,
            "--resimulate needs the columns `move_x`, `move_y` and `move_z`",
        ));
    }
    let lacks = recording.lacks(settings.trace.resimulate);
    let (strategies, mut warnings) = choose_strategies(registry, settings, &recording, &lacks)?;

    let mut loaded = read_level(Path::new(level_file), &settings.level)?;
    let middle = recording.rows.iter().map(|row| row.feet(settings)).sum::<DVec3>()
        / recording.rows.len() as f64;
    loaded.level.recentre(middle);
    let hints = loaded.hints();
    let prepared = PreparedLevel::new(loaded.level)?;
    let origin = prepared.level.origin;
    let doubt = check_fit(&recording, prepared.surface(), origin, settings).map_err(|cause| {
        files::bad(path, None, format!("it does not fit {level_file}: {cause}{hints}"))
    })?;
    warnings
        .extend(loaded.warnings.into_iter().chain(recording.warnings.iter().cloned()).chain(doubt));

    let mut trace = recording.to_trace(settings, origin);
    if trace.ticks.iter().all(|tick| tick.dt > 1.0) {
        warnings.push(format!(
            "{}: its rows are over a second apart; `time` must be in seconds, or set `trace.dt`",
            path.display()
        ));
    }
    if settings.trace.resimulate {
        locomotion::resimulate(&World::new(&prepared, engine)?, settings, &mut trace);
    }
    let source = EpisodeSource {
        name: name_for(Path::new(level_file), &[]),
        kind: SourceKind::Recording(prepared, Arc::new(trace)),
    };
    // Whatever moved the character is not ours to run. Its moves are timed on the plain mover.
    let mut recorded = ConfiguredLocomotion::plain();
    recorded.label = "recorded".into();
    Ok(Lineup {
        locomotions: vec![recorded],
        strategies,
        sources: vec![source],
        episodes: 1,
        lacks,
        warnings,
    })
}
