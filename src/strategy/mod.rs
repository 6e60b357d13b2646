//! The [`GroundStrategy`] trait, how a strategy is described and chosen, and the built-in ones.

mod builtin;
mod check;
mod forgiveness;
mod label;
mod param;
mod spec;

pub(crate) use builtin::built_in_strategies;
pub use builtin::{Candidate, DotsStyle, Foothold, GroundOptions, Portable};
pub use check::{Ground, GroundStrategy};
pub use forgiveness::{CoyoteTime, JumpBuffer};
#[cfg(feature = "cli")]
pub(crate) use label::split_name;
pub(crate) use label::{check_names, scripts_in};
pub use param::Param;
pub(crate) use spec::ConfiguredStrategy;
pub use spec::{Setup, Spec};
#[cfg(feature = "suite")]
pub(crate) use {
    check::SCRIPT_FAILED,
    label::{check_keys, split_label},
};
