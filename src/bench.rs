//! The criterion benchmarks, and the report that is written from their times.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::cli;
use crate::cost::{Cost, Costs, TimedSubject, TimingSample};
use crate::model::Result;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::suite::{Panics, Plan};
use crate::world::EngineSpec;

/// criterion's own 8 s for each of several hundred benchmarks would take over an hour.
const WARM_UP: Duration = Duration::from_millis(40);
const MEASUREMENT: Duration = Duration::from_millis(150);
const SAMPLES: u32 = 10;

/// Whether criterion will measure every benchmark, and not filter, list, test or profile them.
fn measures_everything(args: &[String]) -> bool {
    const NOT_MEASURING: [&str; 5] =
        ["--test", "--list", "--ignored", "--profile-time", "--load-baseline"];
    const NO_VALUE: [&str; 12] = [
        "--bench",
        "--verbose",
        "-v",
        "--quiet",
        "--noplot",
        "-n",
        "--discard-baseline",
        "--exact",
        "--quick",
        "--nocapture",
        "--show-output",
        "--include-ignored",
    ];
    let has_filter = cli::first_positional(args, &NO_VALUE).is_some();
    args.iter().any(|arg| arg == "--bench")
        && !has_filter
        && !args.iter().any(|arg| NOT_MEASURING.iter().any(|flag| arg.starts_with(flag)))
}

/// criterion's median, in nanoseconds a tick, from the calls that it made. With flat sampling,
/// its samples are the last calls that share one count; those before are the warm-up.
///
/// It gives its own estimates only as files, where stale ones survive from earlier runs.
fn median(calls: &[(u64, f64)]) -> Option<f64> {
    let samples = calls.chunk_by(|a, b| a.0 == b.0).next_back()?;
    let mut times: Vec<f64> = samples.iter().map(|call| call.1).collect();
    times.sort_by(f64::total_cmp);
    Some(f64::midpoint(times[(times.len() - 1) / 2], times[times.len() / 2]))
}

fn time_sample(
    criterion: &mut Criterion,
    plan: &Plan,
    source: &str,
    sample: &mut TimingSample,
    panics: &Panics,
    everything: bool,
) -> Vec<Cost> {
    let (ticks, mut costs) = (sample.ticks() as u64, Vec::new());
    for subject in TimedSubject::all(plan, sample.engine) {
        // A filtered run must not even try out what it does not name.
        let tried = everything.then(|| sample.try_out(subject, panics)).flatten();
        if panics.has(subject.label()) {
            continue;
        }
        let mut group = criterion.benchmark_group(format!("{}/{source}", sample.engine.name));
        group.sampling_mode(SamplingMode::Flat);
        let least = tried.as_ref().map_or(Duration::ZERO, |cost| {
            Duration::from_secs_f64(cost.ns * ticks as f64 / 1e9) * 2 * SAMPLES
        });
        if least > MEASUREMENT {
            group.measurement_time(least);
        }
        let mut calls = Vec::new();
        group.bench_function(subject.label(), |bencher| {
            // An iteration is one tick, but only whole passes are run, so that every sample
            // covers the same ticks.
            bencher.iter_custom(|iterations| {
                let passes = iterations.div_ceil(ticks);
                let time = panics.guard(
                    subject.label(),
                    || format!("while it was timed on {source}"),
                    || sample.time(subject, passes),
                );
                let time = time.unwrap_or_else(|| {
                    // criterion cannot be told to stop, and would spin on instant calls.
                    std::thread::sleep(WARM_UP);
                    WARM_UP
                });
                let ns = time.as_nanos() as f64 / (passes * ticks) as f64;
                calls.push((iterations, ns));
                Duration::from_secs_f64((ns * iterations as f64).max(1.0) / 1e9)
            });
        });
        costs.extend(tried.zip(median(&calls)).map(|(cost, ns)| Cost { ns, ..cost }));
    }
    costs
}

fn run(registry: &Registry) -> Result<u8> {
    let everything = measures_everything(
        &env::args_os().skip(1).map(|arg| arg.to_string_lossy().into()).collect::<Vec<_>>(),
    );
    let mut criterion = Criterion::default()
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .sample_size(SAMPLES as usize)
        .nresamples(2000)
        .without_plots()
        .configure_from_args();
    let settings = env::var_os("GROUNDBENCH_CONFIG")
        .map_or_else(|| Ok(Settings::default()), Settings::load)?;
    let plan = Plan::new(registry, settings.set("run.cost", true)?)?;
    let mut time = |plan: &Plan, panics: &Panics| {
        let mut costs = Costs::default();
        for source in &plan.sources {
            for mut sample in TimingSample::record(plan, source, &EngineSpec::all_in_build())? {
                costs.0.extend(time_sample(
                    &mut criterion,
                    plan,
                    &source.name,
                    &mut sample,
                    panics,
                    everything,
                ));
            }
        }
        Ok(costs)
    };
    if everything {
        let out = env::var_os("GROUNDBENCH_OUT").map_or_else(|| "reports".into(), PathBuf::from);
        return cli::run::measure_and_report(plan, Some(&out), "groundbench", time)
            .and_then(|results| results.panics.check())
            .map(|()| 0);
    }
    let panics = Panics::default();
    time(&plan, &panics)?;
    panics.check().map(|()| 0)
}

impl Registry {
    /// The `main` of a benchmark with `harness = false`. It times every strategy with criterion, on
    /// the same recorded ticks, and then writes the whole report using those times.
    ///
    /// A benchmark's id is `ENGINE/TERRAIN/STRATEGY`, and its iteration is one tick. With a filter,
    /// `--test` or `--list`, no report is written. criterion owns the command line, so settings
    /// come from the file that `GROUNDBENCH_CONFIG` names, and `GROUNDBENCH_OUT` moves the report.
    pub fn bench(&self) -> ExitCode {
        cli::exit(run(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unfiltered_measurement_writes_the_report() {
        let decides = |line: &str| {
            measures_everything(&line.split(' ').map(String::from).collect::<Vec<_>>())
        };
        assert!(decides("--bench") && decides("--sample-size 20 --bench"));
        for line in [
            "coyote --bench",
            "--bench --quick a",
            "--bench --test",
            "--bench --list",
            "--nocapture",
        ] {
            assert!(!decides(line), "{line}");
        }
    }

    #[test]
    fn the_median_leaves_out_the_warm_up() {
        assert_eq!(
            median(&[(1, 90.0), (2, 80.0), (5, 3.0), (5, 1.0), (5, 2.0), (5, 10.0)]),
            Some(2.5)
        );
    }
}
