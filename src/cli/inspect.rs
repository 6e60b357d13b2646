//! `groundbench inspect`.

use std::path::PathBuf;

use clap::Args;

use super::options::Configured;
use super::output::{say, warn};
use crate::import::read_level;
use crate::model::Result;

#[derive(Args)]
pub(super) struct Inspect {
    /// A glTF, GLB, OBJ, PNG or RAW level
    file: PathBuf,
    #[command(flatten)]
    configured: Configured,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let settings = self.configured.settings()?;
        let loaded = read_level(&self.file, &settings.level)?;
        warn(&loaded.warnings);
        // To the micrometre, which hides f32's stray digits. Adding zero turns -0 into 0.
        let rounded = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        let [min, max] = [loaded.bounds.0, loaded.bounds.1]
            .map(|corner| corner.to_array().map(rounded).to_vec());
        let (triangles, degenerate, colliders) =
            (loaded.triangles as i64, loaded.degenerate as i64, loaded.level.pieces.len() as i64);
        let walkable_area = rounded(loaded.level.walkable_area(settings.body.min_walkable_y()));
        let facts = toml::toml! {
            triangles = triangles
            degenerate = degenerate
            min = min
            max = max
            walkable_area = walkable_area
            colliders = colliders
        };
        say(facts.to_string().trim_end());
        Ok(())
    }
}
