//! Users' files: levels, recordings, and whether a recording fits its level.

mod alignment;
mod cells;
mod fit;
mod level;
mod recording;
mod sheet;

pub(crate) use fit::check_fit;
pub(crate) use level::read_level;
pub(crate) use recording::Recording;
#[cfg(feature = "cli")]
pub(crate) use sheet::Sheet;
