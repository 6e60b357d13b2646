//! A strategy's name, its parameters and how to build it.

use std::fmt;
use std::sync::Arc;

use super::check::GroundStrategy;
use super::param::Param;
use crate::model::{BodyShape, Character, Value};

type Build = dyn Fn(&Setup) -> Box<dyn GroundStrategy> + Send + Sync;

/// Describes a strategy to a [`Registry`](crate::Registry).
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub struct Spec {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
    pub(crate) slow: bool,
    /// It calls rapier directly, so PhysX has no cost for it.
    pub(crate) rapier_only: bool,
    /// Its verdict depends on the present tick alone, so a long trace can be shared between threads.
    pub(crate) is_memoryless: bool,
    /// It plays back a trace's column, so it has no cost.
    pub(crate) recorded: bool,
    /// Its name is a file's, and its time is that of its queries.
    pub(crate) is_script: bool,
    /// Parameters of further labels that a default run includes.
    pub(crate) variants: Vec<&'static str>,
    /// It is a built-in one from after the first release, so a user's own may have taken its name.
    pub(crate) gives_way: bool,
    pub(crate) shapes: Vec<BodyShape>,
    pub(crate) build: Arc<Build>,
}

impl Spec {
    /// `name` is made of letters, digits, `-` and `_`. `build` makes a fresh strategy for an episode.
    pub fn new<S: GroundStrategy + 'static>(
        name: &str,
        build: impl Fn(&Setup) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            params: Vec::new(),
            slow: false,
            rapier_only: false,
            is_memoryless: false,
            recorded: false,
            is_script: false,
            variants: Vec::new(),
            gives_way: false,
            shapes: BodyShape::ALL.into(),
            build: Arc::new(move |setup| Box::new(build(setup))),
        }
    }

    /// Adds the line that `groundbench list` shows.
    #[must_use]
    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Declares a parameter.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// Limits it to these shapes of body. With another it is skipped, and the report says why.
    #[must_use]
    pub fn suits(self, shapes: &[BodyShape]) -> Self {
        Self { shapes: shapes.into(), ..self }
    }

    /// For a built-in one from after the first release.
    pub(super) fn giving_way(self) -> Self {
        Self { gives_way: true, ..self }
    }

    /// Scores it on one episode in eight. The report says so, and compares it with the other
    /// strategies on those episodes.
    #[must_use]
    pub fn slow(self) -> Self {
        Self { slow: true, ..self }
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Spec")
            .field("name", &self.name)
            .field("params", &self.params)
            .finish_non_exhaustive()
    }
}

/// The character and the parameters' values, for building a strategy or a locomotion.
///
/// Asking for a parameter that the [`Spec`] does not declare with that type panics, and the suite
/// reports that as the strategy's failure.
#[derive(Debug)]
pub struct Setup<'a> {
    pub(crate) character: Character,
    pub(crate) params: &'a [Param],
    /// One for each of the parameters.
    pub(crate) values: &'a [Value],
    pub(crate) wrapped: &'a [(String, ConfiguredStrategy)],
}

impl Setup<'_> {
    /// The character that is asked about, or moved.
    pub fn character(&self) -> Character {
        self.character
    }

    fn read<'s, T>(&'s self, kind: &str, name: &str, pick: impl Fn(&'s Value) -> Option<T>) -> T {
        let mut values = self.params.iter().zip(self.values);
        let value = values.find(|(param, _)| param.name == name).and_then(|(_, value)| pick(value));
        value.unwrap_or_else(|| panic!("its Spec declares no Param::{kind} named `{name}`"))
    }

    /// The value of a [`Param::number`].
    pub fn number(&self, name: &str) -> f32 {
        self.read(
            "number",
            name,
            |value| if let Value::Number(n) = value { Some(*n as f32) } else { None },
        )
    }

    /// The value of a number that may be `auto`, which gives `None`.
    pub(super) fn number_unless_auto(&self, name: &str) -> Option<f32> {
        self.read("number", name, |value| Some(matches!(value, Value::Number(_))))
            .then(|| self.number(name))
    }

    /// The value of a [`Param::count`].
    pub fn count(&self, name: &str) -> u32 {
        self.read(
            "count",
            name,
            |value| if let Value::Count(n) = value { Some(*n as u32) } else { None },
        )
    }

    /// The value of a [`Param::switch`].
    pub fn switch(&self, name: &str) -> bool {
        self.read(
            "switch",
            name,
            |value| if let Value::Switch(on) = value { Some(*on) } else { None },
        )
    }

    /// The value of a [`Param::choice`].
    pub fn choice(&self, name: &str) -> &str {
        self.read("choice", name, |value| {
            if let Value::Word(word) = value { Some(word.as_str()) } else { None }
        })
    }

    /// A fresh instance of a [`Param::strategy`].
    pub fn strategy(&self, name: &str) -> Box<dyn GroundStrategy> {
        match self.wrapped.iter().find(|(key, _)| key == name) {
            Some((_, inner)) => inner.build(&self.character),
            None => panic!("its Spec declares no Param::strategy named `{name}`"),
        }
    }
}

/// A strategy with a value for each parameter.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub(crate) struct ConfiguredStrategy {
    /// As the user named it.
    pub label: String,
    pub spec: Spec,
    /// The spec's place in the registry.
    pub place: usize,
    pub(super) values: Vec<Value>,
    pub(super) wrapped: Vec<(String, ConfiguredStrategy)>,
}

impl ConfiguredStrategy {
    /// A strategy with no parameters, from outside the registry.
    pub fn bare(spec: Spec, place: usize) -> Self {
        Self { label: spec.name.clone(), spec, place, values: Vec::new(), wrapped: Vec::new() }
    }

    pub fn build(&self, character: &Character) -> Box<dyn GroundStrategy> {
        (self.spec.build)(&Setup {
            character: *character,
            params: &self.spec.params,
            values: &self.values,
            wrapped: &self.wrapped,
        })
    }

    /// Every parameter by its full key, those of wrapped strategies too.
    pub fn params(&self) -> Vec<(String, &Param, &Value)> {
        let own = self
            .spec
            .params
            .iter()
            .zip(&self.values)
            .map(|(param, value)| (param.name.clone(), param, value));
        let wrapped = self.wrapped.iter().flat_map(|(name, inner)| {
            inner
                .params()
                .into_iter()
                .map(move |(key, param, value)| (format!("{name}.{key}"), param, value))
        });
        own.chain(wrapped).collect()
    }

    /// The value of a parameter, by its full key.
    #[cfg(feature = "cli")]
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.params().into_iter().find(|(name, ..)| name == key).map(|(.., value)| value)
    }

    /// The first strategy that it wraps.
    #[cfg(feature = "cli")]
    pub fn inner(&self) -> Option<&Self> {
        self.wrapped.first().map(|(_, inner)| inner)
    }

    /// Why it, or a strategy that it wraps, cannot be used with this shape.
    pub fn unsuited_to(&self, shape: BodyShape) -> Option<String> {
        if self.spec.shapes.contains(&shape) {
            return self.wrapped.iter().find_map(|(_, inner)| inner.unsuited_to(shape));
        }
        let suited: Vec<&str> = self.spec.shapes.iter().map(|shape| shape.name()).collect();
        Some(format!("is made for a {}, not a {}", suited.join(" or a "), shape.name()))
    }

    #[cfg(feature = "cli")]
    pub fn is_scripted(&self) -> bool {
        self.any(|spec| spec.is_script)
    }

    /// Whether it, or a strategy that it wraps, passes `test`.
    #[cfg(feature = "suite")]
    pub fn any(&self, test: fn(&Spec) -> bool) -> bool {
        test(&self.spec) || self.wrapped.iter().any(|(_, inner)| inner.any(test))
    }
}
