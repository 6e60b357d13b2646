//! Single moments of an episode, prepared so that a picture can show why a strategy was wrong.

mod commonest;
mod moment;
mod section;

pub(crate) use commonest::{CommonFailure, commonest_failures};
pub(crate) use moment::{Moment, MomentRequest, ShownTick};
