//! The findings in plain words. Every name and figure in them comes from the results.

use super::view::{Entry, ranked};
use super::words::{self, counted, figure, grouped};
use crate::cost::RAY;
use crate::results::Results;
use crate::suite::is_in_slow_subset;
use crate::truth::Truth;
use crate::tune::{Split, Tuning};

pub(super) fn question(truth: Truth) -> &'static str {
    match truth {
        Truth::Contact => "is it touching walkable ground?",
        Truth::Footing => "would the player say it is on its feet?",
    }
}

pub(super) const FOOTHOLD_BIAS: &str =
    "foothold was designed knowing how the truth is defined, and the other strategies were not.";

fn by_error<'a>(entries: Vec<Entry<'a>>, truth: Truth) -> Vec<Entry<'a>> {
    let mut entries = ranked(entries, |entry| entry.row.overall(truth).error_value());
    entries.retain(|entry| entry.row.overall(truth).error.is_some());
    entries
}

/// The best of the entries, and how it stands against the next.
fn best_of(results: &Results, entries: Vec<Entry>, truth: Truth) -> Option<String> {
    let entries = by_error(entries, truth);
    let error = |entry: &Entry| words::rate(entry.row.overall(truth).error);
    let best = entries.first()?;
    let Some(next) = entries.get(1) else {
        return Some(format!("{} has an error of {}", best.row.strategy, error(best)));
    };
    let keep = |batch: usize| !(best.is_subset || next.is_subset) || is_in_slow_subset(batch);
    let [first, second] = [best, next].map(|entry| results.scores.resample(entry.row, truth, keep));
    let doubt =
        if first.clearly_beats(&second, 1.0) { "" } else { "; this run cannot tell the two apart" };
    Some(format!(
        "{} has the least error, {}, and {} is next, with {}{doubt}",
        best.row.strategy,
        error(best),
        next.row.strategy,
        error(next)
    ))
}

fn cost_of(results: &Results, entry: &Entry) -> Option<String> {
    let engine = results.plan.engine;
    let (own, ray) =
        (results.costs.mean(engine, &entry.row.strategy)?, results.costs.mean(engine, RAY)?);
    Some(format!(
        " On {}, {} costs {} ns a tick, or {} bare raycasts.",
        engine.name,
        entry.row.strategy,
        figure(Some(own)),
        figure(Some(own / ray))
    ))
}

/// The headline's strategies against each truth.
pub(super) fn headline(results: &Results) -> Vec<String> {
    let entries = results.headline();
    let names: Vec<&str> = entries.iter().map(|entry| entry.row.strategy.as_str()).collect();
    let mut sentences =
        vec![format!("This compares {} on {}", names.join(", "), results.basis(results.lead()))];
    for truth in Truth::ALL {
        let finding = best_of(results, entries.clone(), truth).unwrap_or_else(|| {
            "there is no error to give, as the run lacks either grounded or airborne ticks".into()
        });
        sentences.push(format!("For {} ({}), {finding}.", truth.name(), question(truth)));
    }
    sentences
}

/// What to use, out of everything that ran.
pub(super) fn answer(results: &Results) -> Vec<String> {
    let (entries, mut sentences) = (results.entries(results.lead()), Vec::new());
    for truth in Truth::ALL.into_iter().filter(|_| entries.iter().any(|entry| !entry.is_headline)) {
        let cost = by_error(entries.clone(), truth)
            .first()
            .and_then(|best| cost_of(results, best))
            .unwrap_or_default();
        let finding = best_of(results, entries.clone(), truth);
        sentences.extend(finding.map(|finding| {
            format!("Of all {} strategies, for {}, {finding}.{cost}", entries.len(), truth.name())
        }));
    }
    if entries.iter().any(|entry| entry.row.strategy.starts_with("foothold")) {
        sentences.push(FOOTHOLD_BIAS.into());
    }
    let flag = entries.iter().find(|entry| entry.row.strategy == "below-flag").or(entries.first());
    if let Some(flag) = flag.filter(|_| results.plan.locomotions.len() > 1) {
        let rows = results.scores.rows.iter().filter(|row| row.strategy == flag.row.strategy);
        let errors: Vec<String> = rows
            .map(|row| {
                format!(
                    "{} under {}",
                    words::rate(row.overall(Truth::Footing).error),
                    row.locomotion
                )
            })
            .collect();
        sentences.push(format!(
            "By locomotion, the footing error of {} is {}.",
            flag.row.strategy,
            errors.join(", ")
        ));
    }
    sentences
}

/// How much was measured, and how much of it counts as neither error.
pub(super) fn extent(results: &Results) -> String {
    let totals = Truth::ALL.map(|truth| {
        let each =
            results.plan.locomotions.iter().map(|locomotion| results.ticks(locomotion.name, truth));
        each.fold((0, 0), |sum, (ticks, disputed)| (sum.0 + ticks, sum.1 + disputed))
    });
    let [contact, footing] = totals.map(|(ticks, disputed)| {
        figure((ticks > 0).then(|| 100.0 * disputed as f64 / ticks as f64))
    });
    format!(
        "The run scored {} ticks: {} on {}, under {}. Disputed ticks, which count as neither error, are {contact}% of them for contact and {footing}% for footing.",
        grouped(totals[0].0),
        counted(results.plan.episodes as usize, "episode"),
        if results.scores.sources.len() > 1 {
            format!("each of {}", results.places())
        } else {
            results.places()
        },
        counted(results.plan.locomotions.len(), "locomotion"),
    )
}

/// What `tune` searched on and reported on.
pub(super) fn tuning_basis(tuned: &Tuning) -> String {
    let (plan, seed) = (&tuned.plan, tuned.plan.settings.run.seed);
    let split = match tuned.split {
        Split::ByStretch => {
            "Tuned on every other stretch of the trace, and reported on the rest.".into()
        }
        Split::BySeed(episodes) => format!(
            "Tuned on {} of seed {} and reported on {} of seed {seed}, on each of {}, under {} locomotion.",
            counted(episodes as usize, "episode"),
            seed + 1,
            plan.episodes,
            counted(plan.sources.len(), "terrain"),
            plan.lead().name
        ),
    };
    format!(
        "{split} The truth is {}, and a false positive weighs {} against a false negative's 1.",
        tuned.truth.name(),
        plan.settings.tune.fp_weight
    )
}
