//! A built-in terrain: a name, and a way to make each episode's level and route.

use super::builder::TerrainBuilder;
use super::level::Level;
use super::route::Route;
use crate::model::dice_for;
use crate::settings::Settings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TerrainGroup {
    Natural,
    /// Built to show one failure, so its rates say nothing of how often that happens in a game.
    Crafted,
    /// A user's level.
    Imported,
}

impl TerrainGroup {
    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        ["natural", "crafted", "imported"][self as usize]
    }
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub(crate) struct Terrain {
    pub name: &'static str,
    pub group: TerrainGroup,
    pub about: &'static str,
    pub(super) make: fn(&mut TerrainBuilder),
}

impl Terrain {
    pub fn generate(&self, index: u64, settings: &Settings) -> (Level, Route) {
        let dice = dice_for(settings.run.seed, self.name, index);
        let mut builder = TerrainBuilder::new(dice, index, settings);
        (self.make)(&mut builder);
        (builder.level, builder.route)
    }
}
