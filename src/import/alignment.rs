//! Brings a recording's rows into the level's axes and units.

use glam::DVec3;

use super::recording::{RecordedRow, Recording};
use crate::model::{Need, Tick, Trace};
use crate::settings::Settings;

/// A recorded vector in metres with +Y up, on the level's side of any mirror.
fn to_level_axes(mut vector: DVec3, settings: &Settings) -> DVec3 {
    match settings.trace.mirror.as_str() {
        "x" => vector.x = -vector.x,
        "z" => vector.z = -vector.z,
        _ => {}
    }
    if settings.trace.units == "level" { settings.level.to_metres(vector) } else { vector }
}

impl RecordedRow {
    /// The capsule's lowest point.
    pub fn feet(&self, settings: &Settings) -> DVec3 {
        let pivot_height = match settings.trace.pivot.as_str() {
            "centre" => settings.body.height / 2.0,
            "skin" => -settings.body.skin,
            _ => 0.0,
        };
        to_level_axes(self.position, settings) - DVec3::Y * pivot_height
    }
}

impl Recording {
    /// The rows as ticks, measured from `origin`.
    pub fn to_trace(&self, settings: &Settings, origin: DVec3) -> Trace {
        let mut trace = Trace {
            ticks: Vec::with_capacity(self.rows.len()),
            feet: Vec::with_capacity(self.rows.len()),
        };
        for (index, row) in self.rows.iter().enumerate() {
            // The first row has no step of its own, so it borrows the second's.
            let step = self
                .rows
                .get(index.max(1))
                .map(|after| after.time - self.rows[index.max(1) - 1].time);
            let dt = step.unwrap_or(settings.sim.hz.recip());
            let feet = row.feet(settings) - origin;
            let velocity = trace
                .feet
                .last()
                .map(|before| (feet - before) / dt)
                .filter(|v| v.length() <= settings.trace.teleport_speed);
            let tick = Tick::new(row.time, dt as f32, feet.as_vec3())
                .with_velocity(velocity.unwrap_or_default().as_vec3())
                .with_teleported(velocity.is_none())
                .with_requested(to_level_axes(row.requested, settings).as_vec3())
                .with_below(row.below)
                .with_jumped(row.jump);
            trace.push(tick, feet);
        }
        trace
    }

    /// What the ticks lack, and how a user would supply it.
    pub fn lacks(&self, resimulated: bool) -> Vec<(Need, &'static str)> {
        let parts = [
            (self.has_below || resimulated, Need::Below, "the `below` column"),
            (self.has_jump, Need::Jumped, "the `jump` column"),
            (self.has_moves, Need::Requested, "the `move_x`, `move_y` and `move_z` columns"),
            (resimulated, Need::Hits, "the move's hits, which only --resimulate gives"),
            (
                false,
                Need::OwnFlag,
                "a simulated controller; in a trace, yours is a column of its own",
            ),
        ];
        parts.into_iter().filter(|(has, ..)| !has).map(|(_, need, source)| (need, source)).collect()
    }
}
