//! The one piece of advice that a report opens with, and what to know before following it.

use super::commands::Commands;
use super::data::sensitivity;
use super::document::Element;
use super::sentences::{self, is_ours};
use super::view::{Entry, OWN_FLAG, ranked};
use super::words::{self, figure, percent};
use crate::cost::RAY;
use crate::ports::Port;
use crate::results::Results;
use crate::strategy::{ConfiguredStrategy, built_in_strategies};
use crate::suite::is_in_slow_subset;
use crate::truth::Truth;
use crate::world::EXACT;

pub(super) fn error(entry: &Entry) -> Option<f64> {
    entry.row.overall(Truth::Footing).error_value()
}

/// It is a script, a column of a recording, or from the user's own crate.
pub(super) fn is_users(configured: &ConfiguredStrategy) -> bool {
    configured.is_scripted()
        || built_in_strategies().iter().all(|spec| spec.name != configured.spec.name)
}

/// The engines that `code` can write it for.
pub(super) fn engines_for(results: &Results, configured: &ConfiguredStrategy) -> Vec<&'static str> {
    let settings = &results.plan.settings;
    let has_code = |port: &&Port| {
        port.check_body(&settings.body).is_ok() && (port.numbers)(configured, settings).is_ok()
    };
    Port::all()
        .iter()
        .filter(has_code)
        .map(|port| port.engine)
        .filter(|_| !is_users(configured))
        .collect()
}

/// The sum of what a player feels, as `tune --for` counts it.
fn points(results: &Results, entry: &Entry) -> Option<f64> {
    let all = results.played(results.lead(), &entry.row.strategy)?.overall;
    let figures = [
        (all.lost_jumps, 100.0),
        (all.extra_jumps, 100.0),
        (all.false_falls, 1.0),
        (all.trapped, 100.0),
        (all.hovering, 1.0),
    ];
    let weighed = figures.into_iter().zip(results.plan.settings.tune.weights);
    Some(
        weighed
            .map(|((figure, scale), weight)| weight * scale * figure.value().unwrap_or_default())
            .sum(),
    )
}

fn clearly_beats(results: &Results, entry: &Entry, other: &Entry) -> bool {
    let keep = |batch: usize| !(entry.is_subset || other.is_subset) || is_in_slow_subset(batch);
    let [own, other] =
        [entry, other].map(|it| results.scores.resample(it.row, Truth::Footing, keep));
    own.clearly_beats(&other, 1.0)
}

/// Of the checks that a Unity or Godot game can have, the one with which least goes wrong in play, or
/// with no play the one with the least error. The user's own stays if that one does not clearly beat it.
pub(super) fn advised(results: &Results) -> Option<Entry<'_>> {
    let mut entries = ranked(results.entries(results.lead()), error);
    entries.retain(|entry| error(entry).is_some());
    let can_be_had = |entry: &Entry| {
        is_users(entry.configured) || engines_for(results, entry.configured).contains(&"unity")
    };
    if entries.iter().any(can_be_had) {
        entries.retain(can_be_had);
    }
    let entries = ranked(entries, |entry| points(results, entry));
    let best = entries.first()?;
    let stays = |own: &&Entry| {
        is_users(own.configured) && results.play.is_empty() && !clearly_beats(results, best, own)
    };
    Some(entries.iter().find(stays).unwrap_or(best).clone())
}

/// Its error against footing, and its cost.
pub(super) fn figures(results: &Results, entry: &Entry) -> String {
    let score = entry.row.overall(Truth::Footing);
    let cost =
        results.headline_cost(entry).zip(results.costs.mean(EXACT, RAY)).map(|(own, ray)| {
            format!(
                " It costs {} ns a tick on `exact`, as much as {} raycasts.",
                figure(Some(own)),
                figure(Some(own / ray))
            )
        });
    format!(
        "Its error is {}: it says grounded on {}% of the ticks in the air, and airborne on {}% of those on its feet.{}",
        words::rate(score.error),
        percent(score.false_positives),
        percent(score.false_negatives),
        cost.unwrap_or_default()
    )
}

/// That one of ours is ours, and the nearest hop height at which a rival overtakes it.
pub(super) fn bias(results: &Results, entry: &Entry) -> Option<String> {
    let (label, own) = (&entry.row.strategy, sensitivity(entry.row, Truth::Footing));
    let ours = is_ours(label).then(|| {
        format!("`{label}` is our own check, and we designed it knowing how the truth is defined.")
    })?;
    let mut rivals = results.entries(results.lead());
    rivals.retain(|rival| {
        !is_ours(&rival.row.strategy) && !rival.is_subset && error(rival).is_some()
    });
    if rivals.is_empty() || rivals.iter().any(|rival| error(rival) <= error(entry)) {
        return Some(ours);
    }
    let overtaken = own.iter().enumerate().filter_map(|(at, (hop, score))| {
        let at_hop = |rival: &Entry| sensitivity(rival.row, Truth::Footing)[at].1;
        let rival = ranked(rivals.clone(), |rival| at_hop(rival).error_value()).swap_remove(0);
        let (theirs, name) = (at_hop(&rival), &rival.row.strategy);
        (theirs.error_value()? <= score.error_value()?).then(|| {
            (
                *hop,
                format!(
                    "at {hop} m, `{name}` has {}% against its {}%",
                    percent(theirs.error),
                    percent(score.error)
                ),
            )
        })
    });
    let usual = results.plan.settings.truth.hop_height;
    Some(match overtaken.min_by(|a, b| (a.0 - usual).abs().total_cmp(&(b.0 - usual).abs())) {
        Some((_, how)) => format!("{ours} Its lead needs our hop height of {usual} m: {how}."),
        None => format!(
            "{ours} It keeps its lead at each hop height from {} to {} m.",
            own[0].0, own[4].0
        ),
    })
}

/// How it stands against the check with the least error, or if it is that one, against the next.
fn nearest_rival(results: &Results, advised: &Entry) -> Option<String> {
    let others = ranked(results.entries(results.lead()), error);
    let other = others
        .iter()
        .find(|other| other.row.strategy != advised.row.strategy && error(other).is_some())?;
    let (name, figure) =
        (&other.row.strategy, words::rate(other.row.overall(Truth::Footing).error));
    if !clearly_beats(results, other, advised) {
        let doubt = if clearly_beats(results, advised, other) {
            ""
        } else {
            " This run cannot tell the two apart."
        };
        return Some(format!("The nearest other check is `{name}`, with {figure}.{doubt}"));
    }
    let can_be_had =
        is_users(other.configured) || engines_for(results, other.configured).contains(&"unity");
    let catch = if can_be_had {
        "more goes wrong with it in play"
    } else {
        "there is no code of it for Unity or Godot"
    };
    Some(format!("`{name}` has less error, {figure}, but {catch}."))
}

fn as_it_is_now(results: &Results, advised: &Entry) -> Option<String> {
    let entries = results.entries(results.lead());
    let own = entries.iter().find(|entry| is_users(entry.configured));
    let now = own.or(entries.iter().find(|entry| entry.row.strategy == OWN_FLAG))?;
    let (label, error) = (&now.row.strategy, words::rate(now.row.overall(Truth::Footing).error));
    (*label != advised.row.strategy).then(|| match own {
        Some(_) => format!("Your own `{label}` has an error of {error}."),
        None => format!("The engine's own flag, `{label}`, has an error of {error}."),
    })
}

/// Whether the free flag under another locomotion would do nearly as much.
fn other_movement(results: &Results) -> Option<String> {
    let flags = results
        .scores
        .rows
        .iter()
        .filter(|row| row.strategy == OWN_FLAG && !results.is_on_subset(&row.locomotion));
    let errors =
        flags.filter_map(|row| Some((row.overall(Truth::Footing).error?, &row.locomotion)));
    let (least, locomotion) = errors.min_by(|a, b| a.0.value.total_cmp(&b.0.value))?;
    (locomotion != results.lead()).then(|| {
        format!(
            "How the character moves matters too. These figures are for `{}`. Under `{locomotion}`, the engine's own flag has {}, and is free.",
            results.lead(),
            words::rate(Some(least))
        )
    })
}

fn left_out(results: &Results) -> Option<String> {
    let has_ours = results.plan.strategies.iter().any(|each| each.spec.name == "portable");
    (!has_ours).then(|| "This is only among the checks that were run. `portable`, which we usually advise, was not one of them.".into())
}

/// What the choice went by, where that was not the error alone.
fn why(results: &Results, advised: &Entry) -> Option<String> {
    let is_least = results
        .entries(results.lead())
        .iter()
        .filter_map(error)
        .all(|other| Some(other) >= error(advised));
    (points(results, advised).is_some() && !is_least).then(|| {
        "It does not have the least error. But of the checks that your game can have, it is the one with which least goes wrong for a simulated player.".into()
    })
}

/// How to get a check's code.
pub(super) fn getting(
    results: &Results,
    configured: &ConfiguredStrategy,
    commands: &Commands,
) -> Vec<Element> {
    let engines = engines_for(results, configured);
    let Some((first, others)) = engines.split_first() else { return Vec::new() };
    let others =
        others.iter().map(|engine| format!("`--for {engine}`")).collect::<Vec<_>>().join(" or ");
    let text = match others.as_str() {
        "" => "We have no code of it for Unity or Godot. For a rapier game, run this in the report's folder:".into(),
        _ => format!("To get its code, run this in the report's folder. It also takes {others}."),
    };
    vec![Element::Text(text), Element::Command(commands.code(&configured.label, first))]
}

/// The advice itself, and then what qualifies it.
pub(super) fn answer(results: &Results, commands: &Commands) -> [Vec<Element>; 2] {
    let Some(entry) = advised(results) else {
        return [
            vec![Element::Text(
                "There is no advice, as the run lacks either grounded or airborne ticks.".into(),
            )],
            Vec::new(),
        ];
    };
    let (label, is_own) = (&entry.row.strategy, is_users(entry.configured));
    let verdict =
        if is_own { format!("Keep your own `{label}`.") } else { format!("Use `{label}`.") };
    let now = as_it_is_now(results, &entry).map(|now| format!(" {now}")).unwrap_or_default();
    let mut advice = vec![
        Element::Subheading(verdict),
        Element::Text(format!("{}{now}", figures(results, &entry))),
    ];
    advice.extend(getting(results, entry.configured, commands));

    let cautions = [
        why(results, &entry),
        left_out(results),
        bias(results, &entry),
        nearest_rival(results, &entry),
        sentences::in_play(results, label),
        other_movement(results),
    ];
    let mine = results
        .plan
        .strategies
        .iter()
        .find(|each| each.is_scripted())
        .map(|each| each.label.as_str());
    let further = vec![
        Element::Points(cautions.into_iter().flatten().collect()),
        Element::Text("For advice on your own check, with its snap, coyote time and jump buffer, name your engine here and your check after `--mine`:".into()),
        Element::Command(commands.advice(mine)),
    ];
    [advice, further]
}
