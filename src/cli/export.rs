//! `groundbench export`.

use std::collections::HashMap;
use std::path::PathBuf;

use clap::Args;

use super::options::Selection;
use super::output::{say, warn};
use crate::model::{Error, Result, Trace};
use crate::registry::Registry;
use crate::report::document::Table;
use crate::report::folder::Folder;
use crate::suite::{EpisodeId, Plan};
use crate::terrain::{Level, Piece, Route, Vertical, Zone};

const FILES: [&str; 4] = ["level.obj", "inputs.csv", "trace.csv", "platforms.csv"];

#[derive(Args)]
pub(super) struct Export {
    /// The episode, as TERRAIN:SEED:INDEX; with one --terrain or --level, its first by default
    id: Option<String>,
    /// The folder for level.obj, inputs.csv, trace.csv and, on moving ground, platforms.csv
    #[arg(long, value_name = "DIR", default_value = "export")]
    out: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

/// What `level.triggers` and `level.off_ground` can pick a piece out by.
fn object_name(piece: &Piece, index: usize) -> String {
    let kinds = [
        (matches!(piece.zone, Some(Zone::LaunchPad { .. })), "trigger_launch_pad"),
        (matches!(piece.zone, Some(Zone::Ladder { .. })), "trigger_ladder"),
        (piece.trigger, "trigger"),
        (piece.one_way, "one_way"),
        (piece.motion.is_some(), "platform"),
        (!piece.on_ground_layer, "prop"),
    ];
    format!("{}_{index}", kinds.iter().find(|(is, _)| *is).map_or("ground", |kind| kind.1))
}

fn obj(level: &Level) -> String {
    let (mut lines, mut vertices) = (
        vec!["# Metres, +Y up, right-handed. Platforms stand where they are at time 0.".to_owned()],
        0,
    );
    for (index, piece) in level.pieces.iter().enumerate() {
        lines.push(format!("o {}", object_name(piece, index)));
        let (mut numbers, mut faces) = (HashMap::new(), Vec::new());
        piece.for_each_triangle(0.0, |corners| {
            let [a, b, c] = corners.map(|corner| {
                let point = corner + level.origin;
                *numbers.entry(point.to_array().map(f64::to_bits)).or_insert_with(|| {
                    lines.push(format!("v {} {} {}", point.x, point.y, point.z));
                    vertices += 1;
                    vertices
                })
            });
            faces.push(format!("f {a} {b} {c}"));
        });
        lines.extend(faces);
    }
    lines.join("\n") + "\n"
}

fn csv<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [f64; N]>) -> Vec<u8> {
    Table::new(
        headings,
        rows.map(|row| row.map(|value| ((value * 1e9).round() / 1e9 + 0.0).to_string()).into()),
    )
    .to_csv()
}

/// Each row is the input of the tick that ends at its time.
fn inputs(route: &Route, hz: f64) -> Vec<u8> {
    let times = (1..)
        .map(|tick| [tick - 1, tick].map(|tick| f64::from(tick) * hz.recip()))
        .take_while(|[_, to]| *to <= route.duration());
    let row = |[from, to]: [f64; 2]| {
        let input = route.input(from, to);
        let vertical =
            input.vertical.map_or(0.0, |held| if held == Vertical::Up { 1.0 } else { -1.0 });
        let [jump, release] = [input.jump, input.release].map(|is| u8::from(is).into());
        [to, input.velocity.x, input.velocity.y, jump, release, vertical]
    };
    csv(["time", "velocity_x", "velocity_z", "jump", "release", "vertical"], times.map(row))
}

fn recording(trace: &Trace, level: &Level) -> Vec<u8> {
    let rows = trace.ticks.iter().zip(&trace.feet).map(|(tick, feet)| {
        let (feet, request) = (feet + level.origin, tick.requested.as_dvec3());
        [
            tick.time,
            feet.x,
            feet.y,
            feet.z,
            request.x,
            request.y,
            request.z,
            u8::from(tick.jumped).into(),
            u8::from(tick.flags.below).into(),
        ]
    });
    csv(["time", "x", "y", "z", "move_x", "move_y", "move_z", "jump", "below"], rows)
}

fn platforms(trace: &Trace, level: &Level) -> Vec<u8> {
    let rows = trace.ticks.iter().flat_map(|tick| {
        let poses = level
            .pieces
            .iter()
            .enumerate()
            .filter_map(|(index, piece)| Some((index, piece.platform()?.at(tick.time))));
        poses.map(|(index, pose)| {
            [
                tick.time,
                index as f64,
                pose.centre.x,
                pose.centre.y,
                pose.centre.z,
                pose.yaw.to_degrees(),
            ]
        })
    });
    csv(["time", "platform", "x", "y", "z", "yaw_degrees"], rows)
}

impl Export {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let settings = self.selection.settings()?;
        if !settings.trace.file.is_empty() {
            return Err(Error::Input("export takes a simulated episode, not a trace".into()));
        }
        let (plan, id) = Plan::for_episode(
            registry,
            settings,
            self.id.as_deref().map(str::parse::<EpisodeId>).transpose()?,
        )?;
        let folder = Folder::open(&self.out, "export-manifest.txt", &FILES)?;
        warn(&plan.warnings);
        let mut episode = plan.sources[0].episode(&plan.settings, plan.engine, id.index)?;
        let trace = plan.sources[0].trace(&mut episode, plan.lead(), &plan.settings)?;
        let level = &episode.prepared.level;
        if level.pieces.iter().any(|piece| piece.one_way) {
            warn(&[
                "`replay` takes the `one_way_N` objects for solid, so it cannot judge this episode"
                    .into(),
            ]);
        }
        let mut contents = vec![
            obj(level).into(),
            inputs(&episode.route, plan.settings.sim.hz),
            recording(&trace, level),
        ];
        contents.extend(episode.world.has_platforms().then(|| platforms(&trace, level)));
        let names = FILES[..contents.len()].join(", ");
        folder.write(FILES.map(String::from).into_iter().zip(contents).collect(), |_| false)?;
        say(&format!(
            "Wrote {names} to {}. The first row of trace.csv is the starting pose.",
            self.out.display()
        ));
        Ok(())
    }
}
