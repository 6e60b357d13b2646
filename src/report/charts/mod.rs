//! A file for each family of charts.

pub(super) mod accuracy;
pub(super) mod cost;
pub(super) mod map;
pub(super) mod moment;
pub(super) mod play;
pub(super) mod studies;
pub(super) mod tuning;

use plotters::style::RGBColor;

/// Okabe and Ito's vermillion and blue, wherever the two kinds of error are told apart by colour.
const FALSE_POSITIVE: RGBColor = RGBColor(213, 94, 0);
const FALSE_NEGATIVE: RGBColor = RGBColor(0, 114, 178);
