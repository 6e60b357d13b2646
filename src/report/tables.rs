//! The tables that people read.

use super::data::play_measures;
use super::document::Table;
use super::view::{Entry, ranked};
use super::words::{self, figure, percent, percent_with_interval};
use crate::cost::{MOVE, RAPIER_MOVE, RAY};
use crate::play::DROPS;
use crate::results::Results;
use crate::score::Score;
use crate::suite::{Scope, is_in_slow_subset};
use crate::truth::{State, Truth};
use crate::world::{EngineSpec, RAPIER};

fn table(
    headings: impl IntoIterator<Item = String>,
    entries: &[Entry],
    cells: impl Fn(&Entry) -> Vec<String>,
) -> Table {
    let row = |entry: &Entry| std::iter::once(entry.name.clone()).chain(cells(entry)).collect();
    Table::new(std::iter::once("strategy".to_owned()).chain(headings), entries.iter().map(row))
}

/// Ranked by the mean of the two errors.
pub(super) fn ranking(results: &Results, entries: Vec<Entry>, with_intervals: bool) -> Table {
    let entries = ranked(entries, |entry| {
        Truth::ALL.iter().map(|&truth| entry.row.overall(truth).error_value()).sum()
    });
    let is_timed = !results.costs.0.is_empty()
        && entries.iter().all(|entry| entry.row.locomotion == results.lead());
    let headings = Truth::ALL.into_iter().flat_map(|truth| {
        ["FP %", "FN %", "error %"].map(|kind| format!("{}: {kind}", truth.name()))
    });
    let costs = ["rapier: ns", "queries"].into_iter().filter(|_| is_timed).map(String::from);
    table(headings.chain(costs), &entries, |entry| {
        let error = if with_intervals { percent_with_interval } else { percent };
        let cells = |score: Score| {
            [percent(score.false_positives), percent(score.false_negatives), error(score.error)]
        };
        let costs =
            [results.headline_cost(entry), results.costs.queries(RAPIER, &entry.row.strategy)]
                .map(figure);
        Truth::ALL
            .into_iter()
            .flat_map(|truth| cells(entry.row.overall(truth)))
            .chain(costs.into_iter().filter(|_| is_timed))
            .collect()
    })
}

/// Errors on each group of terrains.
pub(super) fn groups(results: &Results, entries: &[Entry]) -> Table {
    let headings = Truth::ALL.into_iter().flat_map(|truth| {
        results.scores.scopes[1..]
            .iter()
            .map(move |scope| format!("{} error %, {}", truth.name(), scope.name()))
    });
    table(headings, entries, |entry| {
        entry
            .row
            .by_scope
            .iter()
            .flat_map(|scores| &scores[1..])
            .map(|score| percent_with_interval(score.error))
            .collect()
    })
}

/// Every strategy on just the episodes that the slow ones saw.
pub(super) fn subset(results: &Results, entries: &[Entry]) -> Table {
    let error = |entry: &Entry, truth| {
        results.scores.resample(entry.row, truth, is_in_slow_subset).weighted(1.0)
    };
    table(Truth::ALL.map(|truth| format!("{} error %", truth.name())), entries, |entry| {
        Truth::ALL.map(|truth| percent_with_interval(error(entry, truth))).into()
    })
}

/// What players notice, against `footing`: each measure's name and value.
pub(super) fn noticed(results: &Results, entry: &Entry) -> [(&'static str, Option<f64>); 5] {
    let events = results.scores.events(entry.row, Truth::Footing, Scope::All);
    [
        ("False flips a minute", events.per_minute(events.false_flips)),
        ("False falls a minute", events.per_minute(events.false_falls)),
        ("Longest wrong stretch, s", Some(events.longest_wrong_micros as f64 / 1e6)),
        ("Delay at take-off, ms", events.take_off.mean_ms()),
        ("Delay at landing, ms", events.landing.mean_ms()),
    ]
}

pub(super) fn events(results: &Results, entries: &[Entry]) -> Table {
    let headings = noticed(results, &entries[0]).map(|(name, _)| name.to_lowercase());
    table(headings, entries, |entry| noticed(results, entry).map(|(_, value)| figure(value)).into())
}

/// The share of each disputed state's ticks that a strategy calls grounded.
pub(super) fn disputed(entries: &[Entry]) -> Table {
    let states = || State::ALL.into_iter().filter(|state| state.contact().is_none());
    let ticks = |state| entries.iter().map(|entry| entry.row.verdicts(state).0).max().unwrap_or(0);
    let share = |(ticks, grounded): (u64, u64)| {
        figure((ticks > 0).then(|| 100.0 * grounded as f64 / ticks as f64))
    };
    let headings = states().map(|state| {
        format!(
            "{} ({}), % called grounded",
            state.name(),
            words::counted(ticks(state) as usize, "tick")
        )
    });
    table(headings, entries, |entry| {
        states().map(|state| share(entry.row.verdicts(state))).collect()
    })
}

/// The strategies that were timed, then the baselines.
pub(super) fn timed(results: &Results) -> Vec<&str> {
    let entries = results.entries(results.lead());
    let labels =
        entries.iter().map(|entry| entry.row.strategy.as_str()).chain([RAY, MOVE, RAPIER_MOVE]);
    labels.filter(|label| results.costs.0.iter().any(|cost| cost.subject == *label)).collect()
}

pub(super) fn costs(results: &Results) -> Table {
    let engines = results.costs.engines();
    let headings = engines.iter().map(|engine| format!("{}, ns", engine.name));
    let row = |label: &str| {
        let times = engines.iter().map(|&engine| results.costs.mean(engine, label));
        std::iter::once(label.into())
            .chain(times.chain([results.costs.queries(results.plan.engine, label)]).map(figure))
            .collect()
    };
    Table::new(
        std::iter::once("strategy".into()).chain(headings).chain(["queries a tick".into()]),
        timed(results).into_iter().map(row),
    )
}

/// The speed ratios that the project keeps an eye on, where the run has both sides.
pub(super) fn ratios(results: &Results) -> Table {
    let pairs = [
        (("rapier", "sphere-probe"), ("exact", "sphere-probe")),
        (("physx", "sphere-probe"), ("exact", "sphere-probe")),
        (("rapier", RAPIER_MOVE), ("exact", MOVE)),
        (("physx", MOVE), ("exact", MOVE)),
        (("rapier", "foothold"), ("rapier", RAY)),
        (("exact", "foothold"), ("exact", RAY)),
        (("physx", "foothold"), ("physx", RAY)),
    ];
    let rows = pairs.into_iter().filter_map(|(over, under)| {
        let ratio = |keep: &dyn Fn(&str) -> bool| {
            Some(
                results.costs.mean_over(EngineSpec::named(over.0).ok()?, over.1, keep)?
                    / results.costs.mean_over(EngineSpec::named(under.0).ok()?, under.1, keep)?,
            )
        };
        let name = format!("{} on {} ÷ {} on {}", over.1, over.0, under.1, under.0);
        Some(vec![
            name,
            figure(Some(ratio(&|_| true)?)),
            figure(ratio(&|source| results.is_natural(source))),
        ])
    });
    Table::new(["ratio of times", "all terrains", "natural terrains"], rows)
}

pub(super) fn play(results: &Results, locomotion: &str) -> Table {
    let headings = [
        "strategy",
        "jumps lost %",
        "extra jumps %",
        "second jumps on the flat %",
        "hovering, s a minute",
    ]
    .map(String::from);
    let rows = results.play.iter().filter(|played| played.locomotion == locomotion).map(|played| {
        let [lost, extra, _, _, hover, second, _] = play_measures(played).map(|measure| measure.1);
        let shares = [lost, extra, second].map(|share| share.map(|share| 100.0 * share));
        let windows = (0..DROPS.len()).map(|drop| Some(1e3 * played.ledges.window(drop)));
        std::iter::once(played.strategy.clone())
            .chain(shares.into_iter().chain([hover]).chain(windows).map(figure))
            .collect()
    });
    Table::new(
        headings.into_iter().chain(DROPS.map(|drop| format!("ms forgiven at a {drop} m drop"))),
        rows,
    )
}
