//! How often each strategy is wrong.

use glam::DVec2;

use crate::report::draw::{
    Area, Bar, BarChart, Canvas, FAINT, Font, GRID, INK, Panel, Plot, Scale, Series, WHITE, heat,
};
use crate::report::view::Entry;
use crate::report::{data, sentences, tables, words};
use crate::results::Results;
use crate::score::Rate;
use crate::truth::Truth;

fn percent_bar(rate: Option<Rate>) -> Option<Bar> {
    rate.map(|rate| Bar {
        value: 100.0 * rate.value,
        interval: rate.interval.map(|(low, high)| (100.0 * low, 100.0 * high)),
    })
}

fn chart(entries: &[Entry], panels: Vec<Panel>) -> BarChart {
    let rows = entries.iter().map(|entry| (entry.name.clone(), entry.mark)).collect();
    BarChart {
        rows,
        panels,
        breaks: vec![entries.iter().filter(|entry| entry.is_headline).count()],
    }
}

pub(in crate::report) fn rates(results: &Results, entries: &[Entry]) -> Canvas {
    let locomotion = entries[0].row.locomotion;
    let mut panels = Vec::new();
    for truth in Truth::ALL {
        let scores = || entries.iter().map(|entry| entry.row.overall(truth));
        panels.push(Panel::new(
            format!("Against {}:\nfalse positives, %", truth.name()),
            scores().map(|score| percent_bar(score.false_positives)),
        ));
        panels.push(Panel::new(
            format!("Against {}:\nfalse negatives, %", truth.name()),
            scores().map(|score| percent_bar(score.false_negatives)),
        ));
    }
    // One scale for all four, so that bars compare across panels.
    let shared = Scale::from_zero(
        panels
            .iter()
            .flat_map(|panel| panel.bars.iter().flatten())
            .map(|bar| bar.interval.map_or(bar.value, |ends| ends.1)),
    );
    let mut panels: Vec<Panel> = panels.into_iter().map(|panel| panel.on(shared.clone())).collect();
    let costs: Vec<Option<f64>> =
        entries.iter().map(|entry| results.headline_cost(entry)).collect();
    if locomotion == results.lead() && costs.iter().any(Option::is_some) {
        let scale = Scale::log(costs.iter().flatten().copied());
        panels.push(Panel::new("Cost on rapier:\nns a tick, log scale", costs).on(scale));
    }
    let note = format!(
        "Contact: {} Footing: {} A false positive is an airborne tick called grounded; a false negative is the reverse. Whiskers are 95% intervals. Shorter is better.",
        sentences::question(Truth::Contact),
        sentences::question(Truth::Footing)
    );
    chart(entries, panels)
        .page("How often each ground check is wrong", &results.caption(locomotion, entries, &note))
}

pub(in crate::report) fn events(results: &Results) -> Canvas {
    let entries = results.entries(results.lead());
    let noticed: Vec<_> = entries.iter().map(|entry| tables::noticed(results, entry)).collect();
    let panels = (0..5)
        .map(|at| Panel::new(noticed[0][at].0, noticed.iter().map(|measures| measures[at].1)))
        .collect();
    let note = format!(
        "Against footing. A false flip is the answer turning wrong while the truth holds. A false fall is a wrong \"airborne\" for {} s.",
        results.plan.settings.fall_time
    );
    chart(&entries, panels)
        .page("What a player notices", &results.caption(results.lead(), &entries, &note))
}

pub(in crate::report) fn heat_map(results: &Results, locomotion: &str) -> Canvas {
    /// The error, in percent, that gets the darkest colour: a check that never changes its answer.
    const DARKEST: f64 = 50.0;
    const CELL: DVec2 = DVec2::new(54.0, 25.0);
    let (entries, sources, font) =
        (results.entries(locomotion), &results.scores.sources, Font::new(14.0));
    let labels = font.widest(entries.iter().map(|entry| &entry.name)).clamp(110.0, 400.0) + 10.0;
    let names = font.widest(sources.iter().map(|source| &source.0)).min(180.0);
    // A gap sets each group of terrains apart.
    let left_of = |source: usize| {
        labels
            + CELL.x * source as f64
            + 12.0
                * sources[..=source].windows(2).filter(|pair| pair[0].1 != pair[1].1).count() as f64
    };
    let block = 34.0 + CELL.y * entries.len() as f64;
    let caption = results.caption(locomotion, &entries, "Each cell is the mean of the false positive and false negative rates, in percent. Darker is worse; 50 is no better than a constant answer.");
    let (mut canvas, area) = Canvas::page(
        "Error by strategy and terrain",
        &caption,
        (left_of(sources.len() - 1) + CELL.x + 48.0).max(900.0),
        2.0 * block + names + 40.0,
    );
    for (source, (name, group)) in sources.iter().enumerate() {
        let x = area.left + left_of(source);
        canvas.text_upward(
            &font.fit(name, names),
            DVec2::new(x + CELL.x / 2.0, area.top + 2.0 * block + 8.0),
            font.right(),
        );
        if source == 0 || sources[source - 1].1 != *group {
            let count = sources[source..].iter().take_while(|other| other.1 == *group).count();
            canvas.fill(Area::new(x, area.bottom() - 22.0, CELL.x * count as f64, 1.5), FAINT);
            canvas.text(
                group.name(),
                DVec2::new(x + CELL.x * count as f64 / 2.0, area.bottom() - 8.0),
                font.bold().centred(),
            );
        }
    }
    for truth in Truth::ALL {
        let top = area.top + block * truth as usize as f64;
        canvas.text(
            &format!("Against {}: {}", truth.name(), sentences::question(truth)),
            DVec2::new(area.left + labels, top + 19.0),
            Font::new(16.0).bold(),
        );
        for (row, entry) in entries.iter().enumerate() {
            let y = top + 34.0 + CELL.y * row as f64;
            canvas.text(
                &font.fit(&entry.name, labels - 10.0),
                DVec2::new(area.left + labels - 10.0, y + CELL.y / 2.0),
                font.right(),
            );
            for (source, score) in entry.row.by_source[truth as usize].iter().enumerate() {
                let (cell, error) = (
                    Area::new(area.left + left_of(source), y, CELL.x - 1.0, CELL.y - 1.0),
                    score.error_value().map(|error| 100.0 * error),
                );
                // The square root keeps small errors apart.
                let darkness = error.map(|error| (error / DARKEST).sqrt());
                canvas.fill(cell, darkness.map_or(GRID, heat));
                canvas.text(
                    &words::figure(error),
                    cell.centre(),
                    font.centred().colour(if darkness > Some(0.68) { WHITE } else { INK }),
                );
            }
        }
    }
    canvas
}

/// A line for each strategy through its rank at each value, with its error written on the line.
pub(in crate::report) fn sensitivity(results: &Results) -> Canvas {
    let (entries, font) = (results.entries(results.lead()), Font::new(13.0).centred());
    let room = Plot::room_for(entries.iter().map(|entry| &entry.name));
    let rules = results.plan.settings.truth;
    let note = format!(
        "Best at the top; the figures are error in percent. The run's own values are {} m and {} m.",
        rules.tolerance, rules.hop_height
    );
    let caption = results.caption(results.lead(), &entries, &note);
    let (mut canvas, area) = Canvas::page(
        "How the ranking moves with the truth's two numbers",
        &caption,
        2.0 * (480.0 + room),
        90.0 + 30.0 * entries.len() as f64,
    );
    for truth in Truth::ALL {
        let varied: Vec<_> = entries
            .iter()
            .map(|entry| {
                data::sensitivity(entry.row, truth)
                    .map(|(value, score)| (value, score.error_value()))
            })
            .collect();
        let (title, axis) = [
            ("Contact, by tolerance", "The largest gap that is touching, m"),
            ("Footing, by hop height", "The largest gap within a hop, m"),
        ][truth as usize];
        let cell = area.cell(truth as usize, 2, 1, 0.0).inset(-40.0, 0.0, room, 0.0);
        let count = entries.len() as f64;
        let plot = Plot::new(
            &mut canvas,
            cell,
            title,
            (axis, Scale::log_stops(&varied[0].map(|stop| stop.0))),
            ("", Scale::between(-0.5, count - 0.5)),
        );
        let point = |entry: usize, stop: usize| {
            let key = |entry: usize| (varied[entry][stop].1.unwrap_or(f64::INFINITY), entry);
            DVec2::new(
                varied[entry][stop].0,
                (0..entries.len()).filter(|&other| key(other) > key(entry)).count() as f64,
            )
        };
        let series = |(at, entry): (usize, &Entry)| Series {
            name: entry.name.clone(),
            mark: entry.mark,
            points: (0..5).map(|stop| point(at, stop)).collect(),
        };
        plot.lines(&mut canvas, &entries.iter().enumerate().map(series).collect::<Vec<_>>());
        for (at, stop) in (0..entries.len()).flat_map(|at| (0..5).map(move |stop| (at, stop))) {
            let label = Area::around(plot.place(point(at, stop)), 44.0, 20.0);
            canvas.fill(label, entries[at].mark.colour);
            canvas.fill(label.inset(2.0, 2.0, 2.0, 2.0), WHITE);
            canvas.text(
                &words::figure(varied[at][stop].1.map(|error| 100.0 * error)),
                label.centre(),
                font,
            );
        }
    }
    canvas
}
