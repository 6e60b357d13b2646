//! Verdicts against the truth: counts, events, causes and intervals.

mod cause;
mod counts;
mod events;
mod interval;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub(crate) use cause::{Cause, CauseTally, Circumstances, ErrorsByCause};
pub(crate) use counts::Counts;
pub(crate) use events::{Events, micros};
pub(crate) use interval::{Draws, Resampled};
pub use interval::{Rate, Score};
#[cfg(feature = "cli")]
pub(crate) use interval::{estimate, mean, wilson};
