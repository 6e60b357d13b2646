//! A user's trace, as its CSV file gives it.

use std::path::Path;

use glam::DVec3;

use super::cells;
use super::sheet::{Sheet, SheetRow};
use crate::files::{self, FURTHEST, LARGEST_INPUT, excerpt};
use crate::model::Result;

/// The shortest time step, and the longest, in seconds.
const STEPS: std::ops::RangeInclusive<f64> = 1e-7..=1e6;
const POSE: [&str; 4] = ["time", "x", "y", "z"];
const MOVES: [&str; 3] = ["move_x", "move_y", "move_z"];

/// In the file's own coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RecordedRow {
    pub time: f64,
    pub position: DVec3,
    pub requested: DVec3,
    pub jump: bool,
    pub below: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Recording {
    pub rows: Vec<RecordedRow>,
    pub has_below: bool,
    pub has_jump: bool,
    pub has_moves: bool,
    /// Ground checks recorded in the game, by column name.
    pub checks: Vec<(String, Vec<bool>)>,
    pub warnings: Vec<String>,
}

/// Where the columns are.
struct ColumnLayout<'a> {
    names: &'a [String],
    pose: Vec<usize>,
    /// Empty if the file has no moves.
    moves: Vec<usize>,
    jump: Option<usize>,
    below: Option<usize>,
}

impl<'a> ColumnLayout<'a> {
    fn new(sheet: &'a Sheet) -> std::result::Result<Self, String> {
        let all = |names: &[&str]| {
            names.iter().map(|name| sheet.require(name)).collect::<std::result::Result<Vec<_>, _>>()
        };
        let has_moves = MOVES.iter().any(|name| sheet.column(name).is_some());
        Ok(Self {
            names: &sheet.names,
            pose: all(&POSE)?,
            moves: all(if has_moves { &MOVES } else { &[] })?,
            jump: sheet.column("jump"),
            below: sheet.column("below"),
        })
    }

    fn other_columns(&self) -> impl Iterator<Item = usize> {
        let is_known = |at: &usize| {
            self.pose
                .iter()
                .chain(&self.moves)
                .chain(&self.jump)
                .chain(&self.below)
                .any(|known| known == at)
        };
        (0..self.names.len()).filter(move |at| !is_known(at) && !self.names[*at].is_empty())
    }

    fn vector(
        &self,
        cells: &mut SheetRow,
        columns: &[usize],
    ) -> std::result::Result<DVec3, String> {
        let mut vector = DVec3::ZERO;
        for (axis, &at) in columns.iter().enumerate() {
            vector[axis] = cells.number(at)?;
            if vector[axis].abs() > FURTHEST {
                return Err(format!(
                    "`{}` is {:e}; the limit is {FURTHEST}",
                    self.names[at], vector[axis]
                ));
            }
        }
        Ok(vector)
    }

    fn switch(&self, cells: &SheetRow, column: Option<usize>) -> std::result::Result<bool, String> {
        let Some(at) = column else { return Ok(false) };
        let text = cells.text(at);
        cells::switch(text).ok_or_else(|| {
            format!("`{}` is `{}`; it takes 0, 1, true or false", self.names[at], excerpt(text))
        })
    }

    fn row(&self, cells: &mut SheetRow) -> std::result::Result<RecordedRow, String> {
        Ok(RecordedRow {
            time: cells.number(self.pose[0])?,
            position: self.vector(cells, &self.pose[1..])?,
            requested: self.vector(cells, &self.moves)?,
            jump: self.switch(cells, self.jump)?,
            below: self.switch(cells, self.below)?,
        })
    }
}

fn check_step(before: f64, time: f64) -> std::result::Result<(), String> {
    match time - before {
        step if STEPS.contains(&step) => Ok(()),
        step if step < 0.0 => Err(format!("time runs backwards, from {before} to {time}")),
        step if step > *STEPS.end() => {
            Err(format!("time leaps by {step:e} s; the limit is {}", STEPS.end()))
        }
        _ => Err(format!("time stands still at {time}; record more decimals, or set `trace.dt`")),
    }
}

impl Recording {
    /// A `fixed_step` above 0 replaces the file's times.
    pub fn read(path: &Path, fixed_step: f64) -> Result<Self> {
        let text = files::read_text(path, LARGEST_INPUT)?;
        let sheet = Sheet::open(path, &text, &POSE)?;
        let layout = ColumnLayout::new(&sheet)
            .map_err(|cause| files::bad(path, Some(sheet.header_line), cause))?;
        let (mut rows, mut warnings) = (Vec::<RecordedRow>::new(), Vec::new());
        let mut checks: Vec<(usize, Vec<bool>)> =
            layout.other_columns().map(|at| (at, Vec::new())).collect();
        sheet.for_each_row(|cells| {
            let mut row = layout.row(cells)?;
            if let Some(before) = rows.last() {
                if fixed_step > 0.0 {
                    row.time = rows[0].time + fixed_step * rows.len() as f64;
                }
                check_step(before.time, row.time)?;
            }
            rows.push(row);
            checks.retain_mut(|(at, values)| {
                let value = layout.switch(cells, Some(*at));
                let dropped = |cause| {
                    warnings.push(
                        files::bad(
                            path,
                            cells.line,
                            format!("a column is not scored as a check: {cause}"),
                        )
                        .to_string(),
                    )
                };
                value.map(|value| values.push(value)).map_err(dropped).is_ok()
            });
            Ok(())
        })?;
        // By name, so that the order of the columns changes nothing.
        checks.sort_by_key(|(at, _)| &sheet.names[*at]);
        Ok(Self {
            rows,
            has_below: layout.below.is_some(),
            has_jump: layout.jump.is_some(),
            has_moves: !layout.moves.is_empty(),
            checks: checks
                .into_iter()
                .map(|(at, values)| (sheet.names[at].clone(), values))
                .collect(),
            warnings,
        })
    }
}
