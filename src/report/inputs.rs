//! What a report says about the user's own levels and recordings.

use std::path::Path;

use super::document::{Element, Table};
use super::draw::drawable;
use super::view::{Entry, ranked};
use super::words::{self, counted, figure};
use crate::explain::FailurePlace;
use crate::results::Results;
use crate::suite::{Plan, Replayed, SourceKind};
use crate::truth::Truth;

/// With fewer stretches of a recording than this, resampling them says little.
const ENOUGH_STRETCHES: usize = 6;
/// Seconds of recording past which two checks are as good as level.
const IMPRACTICAL: f64 = 3600.0;
const LISTED_PRESSES: usize = 5;

/// Without the folders of the user's own machine, which mean nothing to whoever gets the report.
fn without_folders(plan: &Plan, text: &str) -> String {
    let mut settings = plan.settings.clone();
    let folders = settings.paths_mut().filter_map(|path| Path::new(path).parent());
    let mut outside: Vec<String> = (folders
        .filter(|folder| folder.is_absolute() || folder.starts_with("..")))
    .filter(|folder| folder.parent().is_some())
    .map(|folder| format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR))
    .collect();
    outside.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
    outside.iter().fold(text.into(), |text, folder| text.replace(folder, ""))
}

pub(super) fn doubts(plan: &Plan) -> Vec<Element> {
    plan.notices.doubts.iter().map(|doubt| Element::Doubt(without_folders(plan, doubt))).collect()
}

/// All that went wrong or is in doubt, to stand above the answer.
pub(super) fn faults(results: &Results) -> Vec<Element> {
    let (plan, mut elements) = (&results.plan, doubts(&results.plan));
    let warnings = plan.notices.warnings.iter().chain(&results.costs.warnings).cloned();
    let all = results.panics.messages().into_iter().chain(warnings);
    elements.extend(all.map(|text| Element::Warning(without_folders(plan, &text))));
    elements
}

/// The choices that were made for the user, and what the run found about their input.
pub(super) fn about_input(results: &Results) -> Vec<Element> {
    let plan = &results.plan;
    let notes = plan
        .notices
        .notes
        .iter()
        .map(|note| Element::Text(format!("{}.", without_folders(plan, note))));
    let mut elements: Vec<Element> =
        notes.chain(findings(results)).chain(stand_ins(plan)).collect();
    if !elements.is_empty() {
        elements.insert(0, Element::Heading("Your input".into()));
    }
    elements
}

/// What the charts write for names that their font cannot draw.
pub(crate) fn stand_ins(plan: &Plan) -> Vec<Element> {
    let names = plan
        .sources
        .iter()
        .map(|source| &source.name)
        .chain(plan.strategies.iter().map(|each| &each.label));
    let pairs: Vec<String> = names
        .filter(|name| drawable(name) != **name)
        .map(|name| format!("{} for {name}", drawable(name)))
        .collect();
    let text = || {
        Element::Text(format!(
            "The charts' font lacks some letters, so they write {}.",
            pairs.join(", and ")
        ))
    };
    (!pairs.is_empty()).then(text).into_iter().collect()
}

fn coverage(results: &Results) -> Vec<String> {
    let visited = results.plan.sources.iter().zip(&results.scores.maps).filter_map(|(source, map)| {
        let SourceKind::Level(_, spots) = &source.kind else { return None };
        let (share, side) = spots.reach.share_visited(map.as_ref()?.stood_in.iter().copied());
        Some(format!(
            "The episodes visited {}% of the floor that can be reached on {}, counted in squares of {} m.{}",
            figure(Some(100.0 * share)),
            source.name,
            figure(Some(side)),
            if share < 0.5 { " More `--episodes` would see more of it." } else { "" }
        ))
    });
    visited.collect()
}

fn presses(results: &Results) -> Option<String> {
    let ignored: Vec<_> =
        results.presses.iter().filter(|press| press.is_ignored_on_its_feet()).collect();
    let times: Vec<String> =
        ignored.iter().take(LISTED_PRESSES).map(|press| format!("{:.2} s", press.time)).collect();
    let when = match ignored.len() {
        0 => String::new(),
        count => format!(
            ", {}at {}",
            if count > LISTED_PRESSES { "first " } else { "" },
            times.join(", ")
        ),
    };
    let count = results.presses.len();
    (count > 0).then(|| {
        format!(
            "The jump button was pressed {}. The game ignored {} of those presses while the character was on its feet{when}. A report's presses.csv lists them all.",
            counted(count, "time"),
            ignored.len()
        )
    })
}

fn duration(seconds: f64) -> String {
    if seconds < 120.0 {
        format!("{seconds:.0} s")
    } else {
        format!("{:.0} minutes", (seconds / 60.0).ceil())
    }
}

/// How long to record, if the user's own check, or else the best, cannot be told from its best rival.
fn time_to_record(results: &Results) -> Option<String> {
    let all = results.plan.recordings()?;
    let error = |entry: &Entry| entry.row.overall(Truth::Footing).error_value();
    let mut entries = ranked(results.entries(results.lead()), error);
    entries.retain(|entry| error(entry).is_some());
    let is_own = |entry: &Entry| {
        results
            .plan
            .strategies
            .iter()
            .any(|each| each.spec.recorded && each.label == entry.row.strategy)
    };
    let own = entries.iter().position(is_own).unwrap_or(0);
    let others = || entries.iter().enumerate().filter(|(at, _)| *at != own).map(|(_, entry)| entry);
    let pair = [entries.get(own)?, others().find(|entry| !is_own(entry)).or(others().next())?];
    let (seconds, names) = (
        all.iter().map(Replayed::seconds).sum::<f64>(),
        format!("{} from {}", pair[0].row.strategy, pair[1].row.strategy),
    );
    let (recorded, pool) = (
        format!("The {} recorded", duration(seconds)),
        "Repeat `--trace` to pool several recordings.",
    );
    if all.iter().map(Replayed::stretches).sum::<usize>() < ENOUGH_STRETCHES {
        return Some(format!(
            "{recorded} are too few to tell {names} with confidence. Record at least a minute. {pool}"
        ));
    }
    let [first, second] =
        pair.map(|entry| results.scores.resample(entry.row, Truth::Footing, |_| true));
    let lead = first.lead_over(&second, 1.0)?;
    let (low, high) = lead.interval.filter(|(low, high)| (*low..=*high).contains(&0.0))?;
    // An interval narrows with the root of the time. A lead of 1.43 half-widths shows four times in five.
    let needed = seconds * (1.43 * (high - low) / 2.0 / lead.value).powi(2).max(2.0);
    Some(if needed < IMPRACTICAL.max(4.0 * seconds) && lead.value != 0.0 {
        format!(
            "{recorded} cannot tell {names} on footing. If their difference holds, about {} of such play in all would. {pool}",
            duration(needed)
        )
    } else {
        format!(
            "{recorded} cannot tell {names} on footing, and they are so close that an hour of such play would not. Record where they behave differently."
        )
    })
}

/// What the run found about the input itself.
pub(super) fn findings(results: &Results) -> Vec<Element> {
    coverage(results)
        .into_iter()
        .chain(presses(results))
        .chain(time_to_record(results))
        .map(Element::Text)
        .collect()
}

pub(crate) fn places_table<'a>(places: impl IntoIterator<Item = &'a FailurePlace>) -> Table {
    let row = |place: &FailurePlace| {
        let (hotspot, object) = (&place.hotspot, place.object.as_ref());
        let [x, y, z] = place.position.to_array();
        vec![
            words::kind_of_error(hotspot.verdict).into(),
            hotspot.cause.name().into(),
            format!("({x}, {y}, {z})"),
            object.map_or(words::MISSING.into(), |(name, _)| name.clone()),
            object.map_or(words::MISSING.into(), |(_, slope)| format!("{slope:.0}°")),
            hotspot.tally.ticks.to_string(),
            format!("{:.3}", hotspot.tally.time),
        ]
    };
    Table::new(
        ["error", "cause", "x, y, z", "object", "slope", "ticks", "--time"],
        places.into_iter().map(row),
    )
}
