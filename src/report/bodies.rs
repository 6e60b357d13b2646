//! The best check and the usual one for each kind of body: a sentence, a chart, a table and a file.

use super::cell::percent_with_interval;
use super::charts::scaled_bar;
use super::data::{RATES, csv, line, score_cells};
use super::document::Table;
use super::draw::{BarChart, Canvas, Panel};
use super::sentences::is_ours;
use super::view::mark_of;
use super::words;
use crate::results::Results;
use crate::score::Score;
use crate::study::BodyKind;
use crate::truth::Truth;

const ROLES: [&str; 3] = ["best", "best rival", "usual"];

fn picks(kind: &BodyKind) -> [Option<(&str, Score)>; 3] {
    [
        kind.best(|_| true),
        kind.best(|label| !is_ours(label)),
        kind.best(|label| label == kind.usual),
    ]
}

fn basis(kinds: &[BodyKind]) -> String {
    let episodes = || kinds.iter().map(|kind| kind.episodes);
    let (least, most) = (episodes().min().unwrap_or(0), episodes().max().unwrap_or(0));
    format!(
        "Footing error in percent, with each check at this run's settings, on {}{} for each kind of body. The 2D box is that of the preset platformer-2d, on the 2D terrains. The usual check is the one that we find most in tutorials for that kind. A rival is any check but our own, foothold and portable. Slow strategies are left out.",
        if least < most { format!("{least} to ") } else { String::new() },
        words::counted(most, "episode"),
    )
}

pub(super) fn table(kinds: &[BodyKind]) -> Table {
    let headings = ROLES.into_iter().flat_map(|role| [role, "its error %"]);
    let row = |kind: &BodyKind| {
        let cells = picks(kind).map(|pick| {
            [
                pick.map_or(words::MISSING, |(label, _)| label).into(),
                percent_with_interval(pick.and_then(|(_, score)| score.error)),
            ]
        });
        [kind.name.into()]
            .into_iter()
            .chain(cells.into_iter().flatten())
            .chain([kind.options.clone().into()])
            .collect()
    };
    Table::of(
        ["body"].into_iter().chain(headings).chain(["for its whole report"]),
        kinds.iter().map(row),
    )
}

pub(super) fn chart(results: &Results, kinds: &[BodyKind]) -> Canvas {
    let (mut rows, mut bars, mut breaks) = (Vec::new(), Vec::new(), Vec::new());
    for kind in kinds {
        breaks.push(rows.len());
        for (role, (label, score)) in
            ROLES.into_iter().zip(picks(kind)).filter_map(|(role, pick)| Some((role, pick?)))
        {
            rows.push((format!("{}, {role}: {label}", kind.name), mark_of(&results.plan, label)));
            bars.push(scaled_bar(score.error, 100.0));
        }
    }
    let panels = vec![Panel::new("Footing error, % (square-root scale)", bars).rooted()];
    BarChart { rows, panels, breaks }.page(
        "The best check and the usual one, by kind of body",
        &format!("{} Whiskers are 95% intervals.", basis(kinds)),
    )
}

pub(super) fn file(kinds: &[BodyKind]) -> Vec<u8> {
    let rows = kinds.iter().flat_map(|kind| {
        kind.scores.iter().flat_map(move |(label, scores)| {
            Truth::ALL.map(|truth| {
                line(
                    [kind.name, kind.locomotion, label, truth.name()],
                    score_cells(scores[truth as usize]),
                )
            })
        })
    });
    csv(&format!("body,locomotion,strategy,truth,{RATES}"), rows)
}
