//! Rays, casts and overlaps with Unity's rules, on a rapier world. A game needs no more than this.

mod backend;
mod dispatcher;
mod exact;
mod log;
pub(crate) mod parry;
mod queries;
mod rapier_controller;
pub(crate) mod search;
pub(crate) mod sweep;

pub use dispatcher::ExactDispatcher;

#[cfg(feature = "cli")]
pub(crate) use log::QueryKind;
pub use queries::Queries;
pub(crate) use rapier_controller::RapierController;
#[cfg(feature = "suite")]
pub(crate) use {
    backend::{OnOverlap, QueryBackend},
    exact::Exact,
    log::LoggedQuery,
};
