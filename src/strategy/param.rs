//! A strategy's parameters, declared once for the command line, `list`, the tuner and the report.

use std::ops::RangeInclusive;

use crate::model::{Value, ValueKind};

/// One number, switch or choice that a user can set: `--strategy NAME:KEY=VALUE`.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub struct Param {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) unit: String,
    pub(crate) kind: ValueKind,
    pub(crate) default: Value,
}

impl Param {
    fn new(name: &str, kind: ValueKind, default: Value) -> Self {
        Self { name: name.into(), about: String::new(), unit: String::new(), kind, default }
    }

    /// A real number. Values outside `range` are refused, and `tune` searches within it.
    pub fn number(name: &str, default: f64, range: RangeInclusive<f64>, unit: &str) -> Self {
        Self {
            unit: unit.into(),
            ..Self::new(name, ValueKind::Number(range), Value::Number(default))
        }
    }

    /// A whole number.
    pub fn count(name: &str, default: u32, range: RangeInclusive<u32>) -> Self {
        let range = u64::from(*range.start())..=u64::from(*range.end());
        Self::new(name, ValueKind::Count(range), Value::Count(default.into()))
    }

    /// `true` or `false`.
    pub fn switch(name: &str, default: bool) -> Self {
        Self::new(name, ValueKind::Switch, Value::Switch(default))
    }

    /// One of a few words.
    pub fn choice(name: &str, default: &str, choices: &[&str]) -> Self {
        let choices = choices.iter().map(|&choice| choice.into()).collect();
        Self::new(name, ValueKind::Choice(choices), Value::Word(default.into()))
    }

    /// Another registered strategy, to wrap. Its own parameters are set as `NAME.KEY=VALUE`.
    pub fn strategy(name: &str, default: &str) -> Self {
        Self::new(name, ValueKind::Strategy, Value::Word(default.into()))
    }

    /// Adds the line that `groundbench list` shows.
    #[must_use]
    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }
}
