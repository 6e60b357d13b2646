//! A locomotion's name, and how to build it.

use std::fmt;
use std::sync::Arc;

use super::controller::Locomotion;
use crate::model::{Error, Result};
use crate::settings::Settings;

type Build = dyn Fn(&Settings) -> Box<dyn Locomotion> + Send + Sync;

/// Describes a locomotion to the registry.
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub(crate) struct LocomotionSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub(super) build: Arc<Build>,
}

impl LocomotionSpec {
    pub fn named(specs: &[Self], name: &str) -> Result<Self> {
        let found = specs.iter().find(|spec| spec.name == name).cloned();
        found.ok_or_else(|| Error::unknown("locomotion", name, specs.iter().map(|spec| spec.name)))
    }

    /// `build` makes a fresh controller for an episode.
    pub(super) fn new<L: Locomotion + 'static>(
        name: &'static str,
        about: &'static str,
        build: fn(&Settings) -> L,
    ) -> Self {
        Self { name, about, build: Arc::new(move |settings| Box::new(build(settings))) }
    }
}

impl fmt::Debug for LocomotionSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
