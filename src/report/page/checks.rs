//! A part for each check: what it is, where it fails, and how to get it.

use super::map;
use super::writer::{Writer, replay_button};
use crate::explain::CommonFailure;
use crate::report::answer::{self, error};
use crate::report::cell::{percent, percent_with_interval};
use crate::report::commands::Commands;
use crate::report::document::{Element, Table};
use crate::report::outline::failure_picture;
use crate::report::sentences;
use crate::report::view::{Entry, ranked};
use crate::report::words::html;
use crate::results::Results;
use crate::strategy::ConfiguredStrategy;
use crate::truth::Truth;

const WORST_TERRAINS: usize = 5;

pub(super) fn anchor(results: &Results, label: &str) -> String {
    let place = results.plan.strategies.iter().position(|each| each.label == label);
    format!("check-{}", place.unwrap_or_default())
}

fn about(configured: &ConfiguredStrategy) -> &str {
    match configured.spec.about.as_str() {
        _ if configured.spec.recorded => "Your own check, as your game recorded it",
        "" => "Your own check",
        about => about,
    }
}

fn worst_terrains(results: &Results, entry: &Entry) -> Option<Table> {
    let scores = entry.row.by_source[Truth::Footing as usize].iter().zip(&results.scores.sources);
    let mut worst: Vec<_> = scores
        .filter_map(|(score, (name, _))| {
            Some((score.error_value().filter(|it| *it > 0.0)?, score, name))
        })
        .collect();
    worst.sort_by(|a, b| b.0.total_cmp(&a.0));
    let greatest = worst.first().filter(|_| results.scores.sources.len() > 1)?.0;
    let rows = worst.into_iter().take(WORST_TERRAINS).map(|(_, score, name)| {
        let error = percent_with_interval(score.error).with_bar(greatest);
        vec![
            name.as_str().into(),
            error,
            percent(score.false_positives),
            percent(score.false_negatives),
        ]
    });
    Some(Table::of(
        ["worst terrains", "error, %", "false positives, %", "false negatives, %"],
        rows,
    ))
}

fn failure(results: &Results, failure: &CommonFailure, commands: &Commands, page: &mut Writer) {
    let request = &failure.moment.request;
    let text = page.links.text(&format!(
        "{} Here is a case on `{}`.",
        sentences::failure(failure),
        request.id.source
    ));
    let button = results.replay_of(request).map(replay_button).unwrap_or_default();
    let picture = html(&failure_picture(results, request));
    page.markup(&format!("<p>{text} {button} <a href=\"{picture}.png\">Picture</a></p>"));
    page.element(&Element::Command(commands.explain(request, Some("replay.html"))));
}

fn check(results: &Results, entry: &Entry, commands: &Commands, page: &mut Writer) {
    let (label, params) = (&entry.row.strategy, entry.configured.params());
    if error(entry).is_some() {
        page.text(&answer::figures(results, entry));
    }
    answer::bias(results, entry)
        .into_iter()
        .chain(sentences::in_play(results, label))
        .for_each(|it| page.text(&it));
    worst_terrains(results, entry).iter().for_each(|table| page.table(table));
    for source in 0..results.plan.sources.len() {
        map::places(results, label, source).iter().for_each(|table| page.table(table));
    }
    for common in
        results.common_failures.iter().rev().filter(|it| it.moment.request.strategy == *label)
    {
        failure(results, common, commands, page);
    }
    if !params.is_empty() {
        let values: Vec<String> =
            params.iter().map(|(key, _, value)| format!("`{key}={value}`")).collect();
        page.text(&format!("It ran with {}.", values.join(", ")));
    }
    page.elements(&answer::getting(results, entry.configured, commands));
}

pub(super) fn write(results: &Results, commands: &Commands, page: &mut Writer) {
    page.section("checks", "Checks", "What is each check, and where does it fail?");
    page.text("Open one for its worst ground and a replay of its commonest failure. Run any command in this report's folder.");
    for entry in ranked(results.entries(results.lead()), error) {
        let summary = format!(
            "<code>{}</code> <span>{}</span>",
            html(&entry.row.strategy),
            html(about(entry.configured))
        );
        page.folded(&anchor(results, &entry.row.strategy), &summary, |page| {
            check(results, &entry, commands, page)
        });
    }
}
