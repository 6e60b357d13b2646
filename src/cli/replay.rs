//! `groundbench replay`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::Selection;
use super::output::say;
use super::run::{measure_and_report, time_on_every_engine};
use crate::model::{Error, Need, Result};
use crate::registry::Registry;
use crate::report::{folder, words};
use crate::results::Results;
use crate::suite::{self, Plan, TraceTruth};
use crate::world::World;

#[derive(Args)]
pub(super) struct Replay {
    /// Write the report, with its charts, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write each row's truth and every strategy's verdict to this CSV file
    #[arg(long, value_name = "FILE")]
    ticks: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

fn ticks_csv(results: &Results) -> Result<Vec<u8>> {
    let plan = &results.plan;
    let Some((prepared, trace)) = plan.recording() else {
        unreachable!("a replay's source is its recording")
    };
    let (character, mut world) = (plan.settings.character(), World::new(prepared, plan.engine)?);
    let mut columns = Vec::new();
    for configured in &plan.strategies {
        let asked = results.panics.guard(
            &configured.label,
            || "on the trace".into(),
            || suite::ask(configured, &character, &trace.ticks, &mut world, None).0,
        );
        columns.extend(asked.map(|verdicts| (words::spreadsheet(&configured.label), verdicts)));
    }
    let labels =
        plan.thread_pool()?.install(|| TraceTruth::new(prepared, trace, &plan.settings)).labels;
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |cells: &mut dyn Iterator<Item = &str>| {
        writer.write_record(cells).expect("every row is as wide as the headings")
    };
    write(
        &mut "time,x,y,z,below,gap,state,contact,footing"
            .split(',')
            .chain(columns.iter().map(|(name, _)| name.as_str())),
    );
    let bit = |answer: Option<bool>| answer.map_or("", |on| if on { "1" } else { "0" });
    // Rounding first keeps a tiny negative number from being written as -0.
    let number = |value: f64| format!("{:.6}", if value.abs() < 5e-7 { 0.0 } else { value });
    let has_below = plan.lacks.iter().all(|(need, _)| *need != Need::Below);
    for (row, (tick, label)) in trace.ticks.iter().zip(labels).enumerate() {
        let feet = trace.feet[row] + prepared.level.origin;
        let (pose, gap) = (
            [tick.time, feet.x, feet.y, feet.z].map(number),
            label.gap.map(number).unwrap_or_default(),
        );
        let truth = [
            bit(has_below.then_some(tick.flags.below)),
            &gap,
            label.state.name(),
            bit(label.state.contact()),
            bit(label.footing),
        ];
        write(
            &mut pose
                .iter()
                .map(String::as_str)
                .chain(truth)
                .chain(columns.iter().map(|(_, verdicts)| bit(Some(verdicts[row])))),
        );
    }
    Ok(writer.into_inner().expect("memory takes any write"))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

impl Replay {
    pub fn run(self, registry: &Registry, program: &str) -> Result<()> {
        let settings = self.selection.settings()?;
        if settings.trace.file.is_empty() {
            return Err(Error::Input("replay needs --level FILE and --trace FILE".into()));
        }
        let is_target = |input: &&String| {
            self.ticks.as_ref().is_some_and(|ticks| is_same_file(ticks, Path::new(input)))
        };
        if let Some(input) =
            settings.run.levels.iter().chain([&settings.trace.file]).find(is_target)
        {
            return Err(Error::Input(format!("--ticks would overwrite the input {input}")));
        }
        let results = measure_and_report(
            Plan::new(registry, settings)?,
            self.out.as_deref(),
            program,
            time_on_every_engine,
        )?;
        if let Some(path) = &self.ticks {
            folder::write_file(path, &ticks_csv(&results)?)?;
        }
        if self.out.is_none() {
            say("\nAdd --out DIR for the charts and the CSV files.");
        }
        results.panics.check()
    }
}
