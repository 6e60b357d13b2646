//! A file for each built-in locomotion.

#[cfg(feature = "jolt")]
mod jolt;
mod plain;
mod rapier;
mod snap;
mod stick;

use super::spec::{ConfiguredLocomotion, LocomotionSpec};

/// The first leads the default report.
pub(crate) fn built_in_locomotions() -> Vec<LocomotionSpec> {
    vec![
        plain::spec(),
        stick::spec(),
        snap::spec(),
        rapier::spec(),
        cfg_select! { feature = "jolt" => jolt::spec(), _ => LocomotionSpec::absent("jolt") },
    ]
}

/// The ones that the suite itself asks for.
impl ConfiguredLocomotion {
    pub fn plain() -> Self {
        plain::spec().with_defaults()
    }

    pub fn stick() -> Self {
        stick::spec().with_defaults()
    }

    #[cfg(feature = "cli")]
    pub fn snap() -> Self {
        snap::spec().with_defaults()
    }
}
