//! Where episodes come from: a built-in terrain, a user's level, or a user's recording.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::episode::{Episode, EpisodeId};
use super::guard::catch;
use crate::locomotion::{self, ConfiguredLocomotion, StandingSpots};
use crate::model::{Error, Result, Tick, Trace, dice_for};
use crate::settings::Settings;
use crate::terrain::{Route, Terrain, TerrainGroup};
use crate::world::{EXACT, EngineSpec, PreparedLevel, World};

/// Episodes past this many share a batch for resampling, which bounds the memory.
pub(crate) const BATCHES: usize = 64;
/// The least length, in seconds, of the stretches of a recording that stand in for episodes.
const STRETCH: f64 = 10.0;

#[derive(Clone)]
pub(crate) enum SourceKind {
    Generated(&'static Terrain),
    Level(Arc<PreparedLevel>, Arc<StandingSpots>),
    Recording(Arc<PreparedLevel>, Arc<Trace>),
}

#[derive(Clone)]
pub(crate) struct EpisodeSource {
    pub name: String,
    pub kind: SourceKind,
}

impl EpisodeSource {
    pub fn group(&self) -> TerrainGroup {
        match self.kind {
            SourceKind::Generated(terrain) => terrain.group,
            _ => TerrainGroup::Imported,
        }
    }

    pub fn episode(&self, settings: &Settings, engine: EngineSpec, index: u64) -> Result<Episode> {
        let seed = settings.run.seed;
        let (prepared, route) = match &self.kind {
            SourceKind::Generated(terrain) => {
                let (level, route) = terrain.generate(index, settings);
                (PreparedLevel::new(level)?, route)
            }
            SourceKind::Level(prepared, spots) => {
                // Planned on one engine at one tick rate, so that all the others get the same route.
                let planner = Settings { sim: Settings::default().sim, ..settings.clone() };
                let (mut world, dice) =
                    (World::new(prepared, EXACT)?, dice_for(seed, &self.name, index));
                (prepared.clone(), locomotion::roam(spots, &mut world, &planner, index, dice))
            }
            SourceKind::Recording(prepared, _) => (prepared.clone(), Route::default()),
        };
        let id = EpisodeId { source: self.name.clone(), seed, index };
        Ok(Episode { id, world: World::new(&prepared, engine)?, prepared, route })
    }

    /// Fails if the locomotion panics, since every strategy's score would lack the episode.
    pub fn trace(
        &self,
        episode: &mut Episode,
        locomotion: &ConfiguredLocomotion,
        settings: &Settings,
    ) -> Result<Cow<'_, Trace>> {
        if let SourceKind::Recording(_, trace) = &self.kind {
            return Ok(Cow::Borrowed(trace));
        }
        let recorded =
            catch(|| locomotion::record(&mut episode.world, &episode.route, locomotion, settings));
        recorded.map(Cow::Owned).map_err(|cause| {
            Error::Failed(format!(
                "the locomotion `{}` panicked on the episode {}{cause}",
                locomotion.label, episode.id
            ))
        })
    }

    /// The ticks of an episode by the batch that they count towards. A recording is one episode,
    /// so its stretches stand in for several.
    pub fn batches(&self, index: u64, ticks: &[Tick]) -> Vec<(usize, Range<usize>)> {
        let SourceKind::Recording(..) = self.kind else {
            return vec![(index as usize % BATCHES, 0..ticks.len())];
        };
        let seconds = ticks[ticks.len() - 1].time - ticks[0].time;
        let count = ((seconds / STRETCH) as usize).clamp(1, BATCHES.min(ticks.len()));
        let bound = |batch: usize| batch * ticks.len() / count;
        (0..count).map(|batch| (batch, bound(batch)..bound(batch + 1))).collect()
    }
}
