//! The strategies and locomotions that can be named.

use std::path::Path;

use crate::model::{Character, Error, Result};
#[cfg(feature = "script")]
use crate::script::load as read_script;
use crate::strategy::{
    ConfiguredStrategy, GroundStrategy, Spec, built_in_strategies, check_names, scripts_in,
};

#[cfg(not(feature = "script"))]
fn read_script(name: &str, _: &Path, _: &Character) -> Result<Spec> {
    Err(Error::Input(format!("`{name}` is a script, and this build lacks the feature `script`")))
}

/// The strategies and locomotions that the command line, the report and the benchmarks know.
#[derive(Debug, Clone)]
pub struct Registry {
    pub(crate) specs: Vec<Spec>,
    #[cfg(feature = "suite")]
    pub(crate) locomotions: Vec<crate::locomotion::LocomotionSpec>,
}

impl Registry {
    /// The strategies and locomotions that come with groundbench.
    pub fn builtin() -> Self {
        Self {
            specs: built_in_strategies(),
            #[cfg(feature = "suite")]
            locomotions: crate::locomotion::built_in_locomotions(),
        }
    }

    /// Adds a strategy. A name that is taken or malformed is reported when the registry is used.
    #[must_use]
    pub fn with(mut self, spec: Spec) -> Self {
        self.specs.retain(|other| !(other.gives_way && other.name == spec.name));
        self.specs.push(spec);
        self
    }

    /// Adds a character controller, which then runs over the terrains like the built-in ones.
    #[cfg(feature = "suite")]
    #[must_use]
    pub fn with_locomotion(mut self, spec: crate::locomotion::LocomotionSpec) -> Self {
        // The dynamic ones came after the first release, so a user's own may have taken their names.
        self.locomotions.retain(|other| !(other.physics.is_dynamic() && other.name == spec.name));
        self.locomotions.push(spec);
        self
    }

    /// The strategies' names, in the order of registration.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.specs.iter().map(|spec| spec.name.as_str())
    }

    /// Builds a strategy from a label such as `coyote:time=0.1`, to use in a game or a test.
    ///
    /// A name that ends in `.rhai` is a script's file. An error while that runs is a panic.
    ///
    /// # Errors
    /// If the name or a key is unknown, a value is out of range, or it does not suit the character's shape.
    pub fn build(&self, label: &str, character: &Character) -> Result<Box<dyn GroundStrategy>> {
        self.validate()?;
        let mut registry = self.clone();
        for name in scripts_in(label, &[]) {
            registry.load_script(name, name.as_ref(), character)?;
        }
        let configured = registry.choose(label, &[])?;
        match configured.unsuited_to(character.shape) {
            Some(reason) => Err(Error::Input(format!("`{label}` {reason}"))),
            None => Ok(configured.build(character)),
        }
    }

    /// Makes the script at `path` known as `name`, unless one is already.
    pub(crate) fn load_script(
        &mut self,
        name: &str,
        path: &Path,
        character: &Character,
    ) -> Result<()> {
        if self.names().all(|known| known != name) {
            self.specs.push(read_script(name, path, character)?);
        }
        Ok(())
    }

    /// What a run scores when no strategy is named.
    #[cfg(feature = "suite")]
    pub(crate) fn default_labels(&self) -> Vec<String> {
        let labels = |spec: &Spec| {
            let variants = spec.variants.iter().map(|variant| format!("{}:{variant}", spec.name));
            std::iter::once(spec.name.clone()).chain(variants).collect::<Vec<_>>()
        };
        self.specs.iter().filter(|spec| !spec.is_script).flat_map(labels).collect()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        #[cfg(feature = "suite")]
        check_names(
            "locomotion",
            self.locomotions.iter().map(|spec| (spec.name.as_str(), &*spec.params)),
        )?;
        let registered = self.specs.iter().filter(|spec| !spec.is_script);
        check_names("strategy", registered.map(|spec| (spec.name.as_str(), &*spec.params)))
    }

    /// Reads a label. Its own values win over `beneath`, which win over the defaults.
    pub(crate) fn choose(
        &self,
        label: &str,
        beneath: &[(String, String)],
    ) -> Result<ConfiguredStrategy> {
        ConfiguredStrategy::parse(&self.specs, label, beneath)
    }
}
