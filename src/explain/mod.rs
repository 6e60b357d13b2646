//! Single moments and places of an episode, prepared to show why a strategy was wrong.

mod clip;
mod commonest;
mod excerpt;
mod moment;
mod places;
mod presses;
mod replays;
mod scenery;
mod section;

pub(crate) use clip::Clip;
pub(crate) use commonest::{CommonFailure, commonest_failures};
pub(crate) use excerpt::MomentRequest;
pub(crate) use moment::{Moment, ShownTick};
pub(crate) use places::{FailurePlace, Located, failure_places};
pub(crate) use presses::{Press, presses};
pub(crate) use replays::replays;
