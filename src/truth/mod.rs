//! The ground truth, in f64. It shares no geometry routine with the mover or the strategies:
//! otherwise the strategy that resembled it would win by definition.

#[cfg(all(test, feature = "cli"))]
mod brute_force;
mod geometry;
mod labels;
mod reading;
mod sole;
mod surface;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tree;

pub use labels::Truth;
pub(crate) use labels::{Label, State, label};
pub(crate) use reading::Reading;
pub(crate) use sole::Sole;
pub(crate) use surface::Surface;
