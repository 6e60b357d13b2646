//! The file that repeats a run.

use super::folder::Folder;
use crate::settings::Settings;
use crate::strategy::ConfiguredStrategy;

/// The settings in force, with every parameter of `strategies`, as the text of a settings file.
pub(super) fn settings_file(
    settings: &Settings,
    strategies: &[ConfiguredStrategy],
    folder: &Folder,
) -> String {
    with_copies(settings, strategies, folder, &[])
}

/// The same, naming the copy of each input that the folder has.
pub(super) fn with_copies(
    settings: &Settings,
    strategies: &[ConfiguredStrategy],
    folder: &Folder,
    copies: &[(String, String)],
) -> String {
    let registered = strategies.iter().filter(|strategy| !strategy.spec.recorded);
    settings.to_toml(
        folder.path(),
        copies,
        registered.map(|strategy| {
            let params = strategy.params().into_iter().map(|(key, _, value)| (key, value.clone()));
            (strategy.label.as_str(), params.collect())
        }),
    )
}
