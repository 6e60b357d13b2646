//! Users' files: levels, recordings, and the moving ground under them.

mod alignment;
mod cells;
mod level;
mod platforms;
mod recording;
mod sheet;

pub(crate) use alignment::{Alignment, Pivot};
pub(crate) use level::{ImportedLevel, Purpose, read_level};
pub(crate) use platforms::RecordedPlatforms;
pub(crate) use recording::Recording;
#[cfg(feature = "cli")]
pub(crate) use {
    level::{EXPORT_HEADER, ImportedObject, buffer_files},
    sheet::Sheet,
};
