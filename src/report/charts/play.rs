//! What the simulated player met with.

use glam::DVec2;

use crate::play::{DROPS, PlayResult, SUBSET};
use crate::report::data::play_measures;
use crate::report::draw::{Area, BarChart, Canvas, FAINT, Font, GRID, Panel, blend};
use crate::report::view::mark_of;
use crate::report::words::counted;
use crate::results::Results;

fn players<'a>(results: &'a Results, locomotion: &str) -> Vec<&'a PlayResult> {
    results.play.iter().filter(|played| played.locomotion == locomotion).collect()
}

pub(in crate::report) fn outcomes(results: &Results, locomotion: &str) -> Canvas {
    let (players, deviation) = (players(results, locomotion), results.plan.settings.timing_error);
    let measure = |title: &str, at: usize, scale: f64| {
        Panel::new(
            title,
            players.iter().map(|played| play_measures(played)[at].1.map(|value| value * scale)),
        )
    };
    let highest = DROPS.len() - 1;
    let chart = BarChart {
        rows: players
            .iter()
            .map(|played| (played.strategy.clone(), mark_of(&results.plan, &played.strategy)))
            .collect(),
        panels: vec![
            measure("Jumps lost, % of presses on its feet", 0, 100.0),
            Panel::new(
                format!("Late jumps forgiven at a {} m drop, %", DROPS[highest]),
                players
                    .iter()
                    .map(|played| Some(100.0 * played.ledges.expected(highest, deviation))),
            ),
            measure("Extra jumps, % of presses in the air", 1, 100.0),
            measure("Their mean height in the air, m", 2, 1.0),
            measure("Second jumps on the flat, % of presses", 5, 100.0),
            measure("Hovering, s a minute", 4, 1.0),
        ],
        breaks: Vec::new(),
    };
    let caption = format!(
        "The strategy's own answer allows the jump and stops the fall, under {locomotion} locomotion. All get the same routes and presses: {} on {}. Forgiveness assumes a timing error of {} ms (standard deviation); longer is better there, and shorter elsewhere. A check with a long reach hovers here, where its own engine would snap down.",
        counted(
            results.plan.subset(SUBSET).episodes as usize * results.plan.sources.len(),
            "episode"
        ),
        results.places(),
        1e3 * deviation
    );
    chart.page("What happens when the check runs the game", &caption)
}

/// A strip for each strategy and drop, filled where a press that late still jumps.
pub(in crate::report) fn late_jumps(results: &Results, locomotion: &str) -> Canvas {
    const ROW: f64 = 26.0;
    let (players, font) = (players(results, locomotion), Font::new(14.0));
    let labels = font.widest(players.iter().map(|played| &played.strategy)).min(400.0);
    let caption = format!(
        "Running off a ledge at {} m/s under {locomotion} locomotion. A strip is coloured where a press that late still jumps, and paler where that depends on the run-up. The figure is the forgiven time in ms.",
        results.plan.settings.movement.run_speed
    );
    let (mut canvas, area) = Canvas::page(
        "Late jumps forgiven, by how late",
        &caption,
        labels + 1050.0,
        ROW * players.len() as f64 + 76.0,
    );
    for (drop, height) in DROPS.into_iter().enumerate() {
        let cell = area
            .inset(labels + 12.0, 0.0, 0.0, 0.0)
            .cell(drop, DROPS.len(), 1, 20.0)
            .inset(0.0, 28.0, 42.0, 48.0);
        canvas.text(
            &format!("A drop of {height} m"),
            DVec2::new(cell.left, area.top + 10.0),
            Font::new(16.0).bold(),
        );
        for (row, played) in players.iter().enumerate() {
            let (strip, shares) =
                (cell.cell(row, 1, players.len(), 6.0), &played.ledges.forgiven[drop]);
            for (late, share) in shares.iter().enumerate() {
                canvas.fill(
                    strip.cell(late, shares.len(), 1, 0.0),
                    blend(GRID, mark_of(&results.plan, &played.strategy).colour, *share),
                );
            }
            canvas.text(
                &format!("{:.0}", 1e3 * played.ledges.window(drop)),
                DVec2::new(cell.right() + 34.0, strip.centre().y),
                font.right(),
            );
            if drop == 0 {
                canvas.text(
                    &font.fit(&played.strategy, labels),
                    DVec2::new(area.left + labels, strip.centre().y),
                    font.right(),
                );
            }
        }
        let span = 1e3 * players[0].ledges.dt * players[0].ledges.forgiven[drop].len() as f64;
        for ms in (0..=(span + 0.5) as u32).step_by(50) {
            let x = cell.left + cell.width * f64::from(ms) / span;
            canvas.fill(Area::new(x - 0.5, cell.bottom() + 2.0, 1.0, 5.0), FAINT);
            canvas.text(
                &ms.to_string(),
                DVec2::new(x, cell.bottom() + 17.0),
                Font::new(13.0).colour(FAINT).centred(),
            );
        }
        canvas.text(
            "ms after the last contact",
            DVec2::new(cell.centre().x, cell.bottom() + 38.0),
            font.centred(),
        );
    }
    canvas
}
