//! The CSV files. Scripts rely on their names and columns: add to them, and change none.
//! Rates are shares from 0 to 1, and a figure with nothing under it is empty.

use super::document::Table;
use super::folder::Files;
use crate::play::{DROPS, Ledges, PlayResult};
use crate::results::Results;
use crate::score::{Counts, Events, Rate, Score};
use crate::study::{Studies, TICK_RATES};
use crate::suite::{EpisodeId, HOP_HEIGHTS, StrategyScores, TOLERANCES};
use crate::truth::{State, Truth};

/// Deviations of the player's timing, in seconds, that are reported beside the assumed one.
const TIMING_ERRORS: [f64; 4] = [0.01, 0.02, 0.04, 0.08];
pub(super) const RATES: &str =
    "fp_rate,fp_low,fp_high,fn_rate,fn_low,fn_high,error,error_low,error_high";
const SCORES: &str = "tp,fp,tn,fn,disputed";
const EVENTS: &str = "false_flips_per_min,false_falls,false_falls_per_min,longest_wrong_s,takeoff_delay_ms,takeoffs_missed,takeoffs,landing_delay_ms,landings_missed,landings";

pub(super) fn number(value: impl Into<Option<f64>>) -> String {
    value.into().map(|value| ((value * 1e6).round() / 1e6).to_string()).unwrap_or_default()
}

pub(super) fn rate_cells(rate: Option<Rate>) -> [String; 3] {
    let interval = rate.and_then(|rate| rate.interval);
    [rate.map(|rate| rate.value), interval.map(|ends| ends.0), interval.map(|ends| ends.1)]
        .map(number)
}

pub(super) fn score_cells(score: Score) -> impl Iterator<Item = String> {
    [score.false_positives, score.false_negatives, score.error].into_iter().flat_map(rate_cells)
}

/// The two rates and the error, with no intervals.
fn plain_cells(score: Score) -> impl Iterator<Item = String> {
    score_cells(score).step_by(3)
}

pub(super) fn csv(headings: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    Table::new(headings.split(','), rows).to_csv()
}

fn line<const N: usize>(names: [&str; N], rest: impl IntoIterator<Item = String>) -> Vec<String> {
    names.into_iter().map(String::from).chain(rest).collect()
}

fn figures(counts: Counts, score: Score, events: Events) -> impl Iterator<Item = String> {
    let counts = [
        counts.true_positives,
        counts.false_positives,
        counts.true_negatives,
        counts.false_negatives,
        counts.disputed,
    ];
    let noticed = [
        events.per_minute(events.false_flips),
        Some(events.false_falls as f64),
        events.per_minute(events.false_falls),
        Some(events.longest_wrong_micros as f64 / 1e6),
    ];
    let delays = [events.take_off, events.landing]
        .into_iter()
        .flat_map(|delay| [delay.mean_ms(), Some(delay.missed as f64), Some(delay.changes as f64)]);
    counts
        .into_iter()
        .map(|count| count.to_string())
        .chain(score_cells(score))
        .chain(noticed.into_iter().chain(delays).map(number))
}

/// A strategy's score as the truth's tolerance (for `contact`) or hop height (for `footing`) varies.
pub(super) fn sensitivity(row: &StrategyScores, truth: Truth) -> [(f64, Score); 5] {
    let values = if truth == Truth::Contact { TOLERANCES } else { HOP_HEIGHTS };
    std::array::from_fn(|at| {
        (
            values[at],
            Score::without_intervals(
                row.against(truth).map(move |against| against.sensitivity[at]),
            ),
        )
    })
}

fn accuracy(results: &Results, files: &mut Files) {
    let (scores, mut tables) = (&results.scores, <[Vec<Vec<String>>; 5]>::default());
    let [by_source, by_scope, states, causes, varied] = &mut tables;
    for locomotion in &results.plan.locomotions {
        let rows = || scores.rows.iter().filter(|row| row.locomotion == locomotion.name);
        for (source, (terrain, group)) in scores.sources.iter().enumerate() {
            for (row, truth) in rows().flat_map(|row| Truth::ALL.map(|truth| (row, truth))) {
                let (names, against) = (
                    [row.locomotion, terrain, &row.strategy, truth.name()],
                    &row.cells[source].truths[truth as usize],
                );
                by_source.push(line(
                    names,
                    figures(
                        against.counts(),
                        row.by_source[truth as usize][source],
                        against.events,
                    )
                    .chain([group.name().into()]),
                ));
                for (verdict, cause, tally) in against.errors.iter() {
                    let id = EpisodeId {
                        source: terrain.clone(),
                        seed: results.plan.settings.run.seed,
                        index: tally.episode,
                    };
                    causes.push(line(
                        names,
                        [
                            if verdict { "fp" } else { "fn" }.into(),
                            cause.name().into(),
                            tally.ticks.to_string(),
                            id.to_string(),
                            number(tally.time),
                        ],
                    ));
                }
            }
        }
        for row in rows() {
            for truth in Truth::ALL {
                for (scope, score) in scores.scopes.iter().zip(&row.by_scope[truth as usize]) {
                    let counts = scores
                        .within(*scope, row.against(truth))
                        .map(|against| against.counts())
                        .sum();
                    by_scope.push(line(
                        [row.locomotion, scope.name(), &row.strategy, truth.name()],
                        figures(counts, *score, scores.events(row, truth, *scope)),
                    ));
                }
                for (value, score) in
                    sensitivity(row, truth).into_iter().filter(|_| row.locomotion == results.lead())
                {
                    let key = ["truth.tolerance", "truth.hop_height"][truth as usize];
                    varied.push(line(
                        [row.locomotion, &row.strategy, truth.name(), key, &number(value)],
                        plain_cells(score),
                    ));
                }
            }
            for state in State::ALL {
                let (ticks, grounded) = row.verdicts(state);
                states.push(line(
                    [row.locomotion, &row.strategy, state.name()],
                    [ticks.to_string(), grounded.to_string()],
                ));
            }
        }
    }
    let headings = [
        (
            "accuracy.csv",
            format!("locomotion,terrain,strategy,truth,{SCORES},{RATES},{EVENTS},group"),
        ),
        ("summary.csv", format!("locomotion,terrains,strategy,truth,{SCORES},{RATES},{EVENTS}")),
        ("states.csv", "locomotion,strategy,state,ticks,said_grounded".into()),
        ("causes.csv", "locomotion,terrain,strategy,truth,kind,cause,ticks,episode,time".into()),
        ("sensitivity.csv", "locomotion,strategy,truth,setting,value,fp_rate,fn_rate,error".into()),
    ];
    files.extend(
        headings
            .into_iter()
            .zip(tables)
            .map(|((name, headings), rows)| (name.into(), csv(&headings, rows))),
    );
}

pub(super) fn costs(results: &Results) -> Vec<u8> {
    let rows = results.costs.0.iter().map(|cost| {
        line(
            [cost.engine.name, &cost.source, &cost.subject],
            [format!("{:.2}", cost.ns), number(cost.queries)],
        )
    });
    csv("engine,terrain,strategy,ns,queries", rows)
}

/// What play found on the routes and on the flat: each measure's name, value and sample size.
pub(super) fn play_measures(played: &PlayResult) -> [(&'static str, Option<f64>, u64); 7] {
    let (routes, second) = (&played.routes, played.second_jumps);
    let ratio = |part: f64, whole: u64| (whole > 0).then(|| part / whole as f64);
    [
        (
            "lost_jumps",
            ratio(routes.lost_jumps as f64, routes.presses_on_feet),
            routes.presses_on_feet,
        ),
        (
            "extra_jumps",
            ratio(routes.extra_jumps as f64, routes.presses_in_air),
            routes.presses_in_air,
        ),
        (
            "extra_jump_mean_height_m",
            ratio(routes.extra_jump_mm as f64 / 1e3, routes.extra_jumps),
            routes.extra_jumps,
        ),
        (
            "extra_jump_max_height_m",
            (routes.extra_jumps > 0).then(|| routes.highest_extra_jump_mm as f64 / 1e3),
            routes.extra_jumps,
        ),
        (
            "hover_s_per_min",
            ratio(60.0 * routes.hover_micros as f64, routes.micros),
            routes.micros / 1_000_000,
        ),
        (
            "second_jumps_on_flat",
            ratio(second.jumps.into(), second.presses.into()),
            second.presses.into(),
        ),
        ("peak_on_flat_m", (second.presses > 0).then_some(second.peak), second.presses.into()),
    ]
}

fn play(results: &Results) -> Vec<u8> {
    let assumed = results.plan.settings.timing_error;
    let deviations =
        TIMING_ERRORS.into_iter().chain((!TIMING_ERRORS.contains(&assumed)).then_some(assumed));
    let mut rows = Vec::new();
    for played in &results.play {
        let mut add =
            |measure: &str, conditions: [Option<f64>; 3], value: Option<f64>, samples: u64| {
                rows.push(line(
                    [played.locomotion, &played.strategy, measure],
                    conditions.into_iter().chain([value, Some(samples as f64)]).map(number),
                ));
            };
        play_measures(played)
            .into_iter()
            .for_each(|(measure, value, samples)| add(measure, [None; 3], value, samples));
        let (ledges, tries) = (&played.ledges, Ledges::TRIES.into());
        for (at, drop) in DROPS.map(Some).into_iter().enumerate() {
            add("forgiven_window_ms", [drop, None, None], Some(1e3 * ledges.window(at)), tries);
            deviations.clone().for_each(|error| {
                add(
                    "late_jumps_forgiven",
                    [drop, None, Some(1e3 * error)],
                    Some(ledges.expected(at, error)),
                    tries,
                )
            });
            (1..).zip(&ledges.forgiven[at]).for_each(|(late, &share)| {
                add(
                    "late_jump_forgiven",
                    [drop, Some(1e3 * f64::from(late) * ledges.dt), None],
                    Some(share),
                    tries,
                )
            });
        }
    }
    csv("locomotion,strategy,measure,drop_m,late_ms,timing_error_ms,value,samples", rows)
}

fn studies(results: &Results, studies: &Studies, files: &mut Files) {
    let mut by_rate = Vec::new();
    for (label, scores) in &studies.tick_rate {
        for (hz, scores) in TICK_RATES.into_iter().zip(scores) {
            by_rate.extend(Truth::ALL.map(|truth| {
                line(
                    [results.lead(), label, truth.name(), &number(hz)],
                    plain_cells(scores[truth as usize]),
                )
            }));
        }
    }
    let mistakes = studies.mistakes.iter().flat_map(|mistake| {
        let outcomes = mistake.outcomes.iter().zip(["0", "1"]);
        outcomes.map(|((setting, value), made)| {
            line([mistake.name, made, setting, mistake.measure], [number(*value)])
        })
    });
    let parts = studies.parts.iter().flat_map(|(setting, figures)| {
        studies
            .part_measures
            .iter()
            .zip(figures)
            .map(|(measure, &value)| line([setting, measure], [number(value)]))
    });
    files.extend([
        (
            "tick_rate.csv".into(),
            csv("locomotion,strategy,truth,hz,fp_rate,fn_rate,error", by_rate),
        ),
        ("mistakes.csv".into(), csv("mistake,made,setting,measure,value", mistakes)),
        ("snap_parts.csv".into(), csv("setting,measure,value", parts)),
    ]);
}

pub(super) fn all(results: &Results) -> Files {
    let mut files = Files::new();
    accuracy(results, &mut files);
    if !results.costs.0.is_empty() {
        files.push(("cost.csv".into(), costs(results)));
    }
    if !results.play.is_empty() {
        files.push(("play.csv".into(), play(results)));
    }
    if let Some(found) = &results.studies {
        studies(results, found, &mut files);
    }
    files
}
