//! Copies of the user's files, which let a report's commands run on someone else's machine.

use std::path::{Component, Path};

use super::folder::Files;
use crate::files;
use crate::import::buffer_files;
use crate::settings::{PLATFORMS_BESIDE, Settings};

/// The most bytes that are copied, in all.
pub(super) const LARGEST: u64 = 64 << 20;

#[derive(Default)]
pub(super) struct Copies {
    pub files: Files,
    /// Each input's path in the settings, with its copy's in the report.
    pub names: Vec<(String, String)>,
}

/// Whether every system can hold it, and it stays inside its folder.
fn is_portable(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        && !name.contains(|c: char| c.is_control() || "<>:\"|?*\\".contains(c))
}

/// All of them or none. Each keeps its name, which seeds a level's episodes, and so gets a folder.
pub(super) fn of(settings: &Settings) -> Option<Copies> {
    let (mut copies, mut left) = (Copies::default(), LARGEST);
    for (input, number) in settings.clone().paths_mut().zip(1..) {
        let path = Path::new(input);
        let own = path.file_name()?.to_str()?.to_owned();
        let has_platforms = settings.trace.files.contains(input)
            && settings.trace.platforms.is_empty()
            && path.with_file_name(PLATFORMS_BESIDE).is_file();
        copies.names.push((input.clone(), format!("inputs/{number}/{own}")));
        for name in buffer_files(path)
            .into_iter()
            .chain([own])
            .chain(has_platforms.then(|| PLATFORMS_BESIDE.into()))
        {
            if !settings.run.copy_inputs || !is_portable(&name) {
                return None;
            }
            let bytes = files::read(&path.with_file_name(&name), left).ok()?;
            left = left.saturating_sub(bytes.len() as u64);
            copies.files.push((format!("inputs/{number}/{name}"), bytes));
        }
    }
    Some(copies)
}
