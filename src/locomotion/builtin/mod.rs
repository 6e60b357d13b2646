//! A file for each built-in locomotion.

pub(crate) mod plain;
pub(crate) mod snap;
pub(crate) mod stick;

use super::spec::LocomotionSpec;

/// The first leads the default report.
pub(crate) fn built_in_locomotions() -> Vec<LocomotionSpec> {
    vec![plain::spec(), stick::spec(), snap::spec()]
}
