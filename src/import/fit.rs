//! Whether a trace belongs on its level, and if not, which setting would make it.

use glam::DVec3;

use super::recording::Recording;
use crate::model::LevelState;
use crate::settings::{Settings, TruthSettings};
use crate::truth::Surface;

const SAMPLED_ROWS: usize = 2000;
/// Metres of gap within which a row is near the level, and within which it rests on it.
const NEAR: f64 = 0.3;
const RESTING: f64 = 0.05;
/// The share of its radius by which the capsule must be inside the level to be sunk.
const SUNK: f64 = 0.2;

/// A level's triangles, and where their origin is in the recording's coordinates.
#[derive(Clone, Copy)]
struct PlacedSurface<'a> {
    surface: &'a Surface,
    origin: DVec3,
}

/// Shares of the rows.
#[derive(Debug, Clone, Copy, Default)]
struct Fit {
    near: f64,
    resting: f64,
    sunk: f64,
}

impl Fit {
    fn of(recording: &Recording, level: PlacedSurface, settings: &Settings) -> Self {
        let (body, reach) = (&settings.body, TruthSettings { tolerance: NEAR, hop_height: NEAR });
        let rows = recording.rows.iter().step_by(recording.rows.len().div_ceil(SAMPLED_ROWS));
        let share = 1.0 / rows.len() as f64;
        let mut fit = Self::default();
        for row in rows {
            let feet = row.feet(settings) - level.origin;
            // The middle is tested too, since a deeply sunk capsule's lower sphere is clear again.
            let clearance = [body.radius, body.height / 2.0]
                .map(|height| level.surface.distance_to(feet + DVec3::Y * height));
            if clearance[0].min(clearance[1]) < (1.0 - SUNK) * body.radius {
                fit.sunk += share;
                continue;
            }
            let reading = level.surface.read(body, reach, feet, LevelState::at(row.time));
            let gap = reading.gap.min(reading.touched);
            fit.near += if gap <= NEAR { share } else { 0.0 };
            fit.resting += if gap <= RESTING { share } else { 0.0 };
        }
        fit
    }

    fn merit(&self) -> f64 {
        self.resting - self.sunk
    }
}

/// The fewest changes of setting that fit best.
fn best_change(
    recording: &Recording,
    level: PlacedSurface,
    settings: &Settings,
) -> Option<(Fit, String)> {
    let trace = &settings.trace;
    let mut changes = Vec::new();
    for pivot in [trace.pivot.as_str(), if trace.pivot == "centre" { "feet" } else { "centre" }] {
        for mirror in ["none", "x", "z"] {
            for units in ["metres", "level"] {
                let all = [
                    ("trace.pivot", pivot, &trace.pivot),
                    ("trace.mirror", mirror, &trace.mirror),
                    ("trace.units", units, &trace.units),
                ];
                changes.push(
                    all.into_iter()
                        .filter(|(_, new, old)| new != old)
                        .map(|(key, new, _)| (key, new))
                        .collect::<Vec<_>>(),
                );
            }
        }
    }
    changes.sort_by_key(Vec::len);
    let fits = changes.into_iter().filter(|change| !change.is_empty()).filter_map(|change| {
        let changed = change
            .iter()
            .try_fold(settings.clone(), |settings, (key, value)| settings.set(key, value))
            .ok()?;
        let words: Vec<String> =
            change.iter().map(|(key, value)| format!("`{key}={value}`")).collect();
        Some((Fit::of(recording, level, &changed), words.join(" and ")))
    });
    fits.reduce(|best, next| if next.0.merit() > best.0.merit() + 0.01 { next } else { best })
}

/// Refuses a trace that does not fit, with the likely cause. A doubtful one gets a warning.
pub(crate) fn check_fit(
    recording: &Recording,
    surface: &Surface,
    origin: DVec3,
    settings: &Settings,
) -> std::result::Result<Option<String>, String> {
    let level = PlacedSurface { surface, origin };
    let fit = Fit::of(recording, level, settings);
    if fit.sunk == 0.0 && fit.resting > 0.7 {
        return Ok(None);
    }
    let better = best_change(recording, level, settings)
        .filter(|(other, _)| other.merit() > fit.merit().max(0.0) + 0.25 && other.sunk < 0.02);
    let remedy = better.as_ref().map(|(other, change)| {
        format!("with {change} it rests on the level in {:.0}% of rows", 100.0 * other.resting)
    });
    let symptom = if fit.sunk > 0.2 {
        format!("the capsule is sunk in the level in {:.0}% of rows", 100.0 * fit.sunk)
    } else if fit.near == 0.0 {
        "the capsule is never near the level".into()
    } else if fit.resting < 0.1 && better.is_some_and(|(other, _)| other.resting > 0.5) {
        format!("the capsule rests on the level in only {:.0}% of rows", 100.0 * fit.resting)
    } else {
        let doubt = remedy.or_else(|| {
            (fit.sunk > 0.02).then(|| "the truth is unreliable where it is sunk".into())
        });
        return Ok(doubt.map(|doubt| {
            format!(
                "the trace rests on the level in {:.0}% of rows and is sunk in {:.0}%; {doubt}",
                100.0 * fit.resting,
                100.0 * fit.sunk
            )
        }));
    };
    let general = "check that this is its level, and `trace.pivot`, `trace.mirror`, `level.up`, `level.scale` and `character.radius`";
    Err(format!("{symptom}; {}", remedy.as_deref().unwrap_or(general)))
}
