//! What each strategy costs, and what that buys.

use glam::DVec2;

use crate::report::draw::{BarChart, Canvas, Mark, Panel, Plot, Scale, Series};
use crate::report::tables;
use crate::report::view::mark_of;
use crate::results::Results;
use crate::truth::Truth;
use crate::world::EngineSpec;

pub(in crate::report) fn by_engine(results: &Results) -> Canvas {
    let (labels, engines, costs) =
        (tables::timed(results), results.costs.engines(), &results.costs);
    let scale = Scale::log(
        engines
            .iter()
            .flat_map(|&engine| labels.iter().filter_map(move |label| costs.mean(engine, label))),
    );
    let panel = |&engine: &EngineSpec| {
        Panel::new(
            format!("{}, ns", engine.title),
            labels.iter().map(|label| costs.mean(engine, label)),
        )
        .on(scale.clone())
    };
    let queries = Panel::new(
        "Queries a tick",
        labels.iter().map(|label| costs.queries(results.plan.engine, label)),
    );
    let chart = BarChart {
        rows: labels.iter().map(|label| ((*label).into(), mark_of(&results.plan, label))).collect(),
        panels: engines.iter().map(panel).chain([queries]).collect(),
        breaks: vec![
            results.headline().len(),
            labels.iter().filter(|label| !label.starts_with("baseline:")).count(),
        ],
    };
    let caption = format!(
        "Nanoseconds a tick on a log scale: the geometric mean over {}, replaying the same ticks of {} locomotion (seed {}) on one thread. A flag is free only because the move has been paid for. Trust the ratios more than the times.",
        results.places(),
        results.lead(),
        results.plan.settings.run.seed
    );
    chart.page("What each ground check costs, by engine", &caption)
}

/// The staircase through the points that nothing cheaper beats.
fn staircase(series: &[Series]) -> Vec<DVec2> {
    let mut points: Vec<DVec2> =
        series.iter().flat_map(|series| series.points.first().copied()).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut steps: Vec<DVec2> = Vec::new();
    for point in points {
        match steps.last().copied() {
            Some(last) if point.y >= last.y => {}
            Some(last) => steps.extend([DVec2::new(point.x, last.y), point]),
            None => steps.push(point),
        }
    }
    steps.extend(steps.last().map(|last| DVec2::new(f64::MAX, last.y)));
    steps
}

pub(in crate::report) fn frontier(results: &Results) -> Canvas {
    let (entries, engines) = (results.entries(results.lead()), results.costs.engines());
    let caption = results.caption(results.lead(), &entries, "Lower left is better. The grey line is the frontier: the least error to be had at each cost.");
    let (mut canvas, area) =
        Canvas::page("Error against cost", &caption, 1300.0, 430.0 * engines.len() as f64);
    let costs = Scale::log(engines.iter().flat_map(|&engine| {
        entries.iter().filter_map(move |entry| results.costs.mean(engine, &entry.row.strategy))
    }));
    for (at, (engine, truth)) in
        engines.iter().flat_map(|&engine| Truth::ALL.map(|truth| (engine, truth))).enumerate()
    {
        let series: Vec<Series> = entries
            .iter()
            .filter_map(|entry| {
                let point = DVec2::new(
                    results.costs.mean(engine, &entry.row.strategy)?,
                    100.0 * entry.row.overall(truth).error_value()?,
                );
                Some(Series { name: entry.name.clone(), mark: entry.mark, points: vec![point] })
            })
            .collect();
        let (title, errors) = (
            format!("Against {}, cost on {}", truth.name(), engine.name),
            Scale::root(series.iter().map(|series| series.points[0].y)),
        );
        let plot = Plot::new(
            &mut canvas,
            area.cell(at, 2, engines.len(), 20.0),
            &title,
            ("Cost, ns a tick (log scale)", costs.clone()),
            ("Error, % (square-root scale)", errors),
        );
        plot.line(
            &mut canvas,
            &Series { name: String::new(), mark: Mark::NEUTRAL, points: staircase(&series) },
        );
        plot.points(&mut canvas, &series);
    }
    canvas
}
