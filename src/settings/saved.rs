//! The settings in force, written out as TOML.

use toml::Table;

use super::Settings;
use super::file::FORMAT;
use super::keys::{KEYS, Key, Slot};
use crate::model::Value;

impl Settings {
    /// Every key with its value.
    pub(crate) fn values(&self) -> Vec<(&'static str, toml::Value)> {
        let mut copy = self.clone();
        let value = |key: &Key| match (key.slot)(&mut copy) {
            Slot::Number(number, ..) => toml::Value::Float(*number),
            Slot::Count(count, ..) => toml::Value::Integer(*count as i64),
            Slot::Switch(on) => toml::Value::Boolean(*on),
            Slot::Choice(text, _) | Slot::Name(text) | Slot::Text(text) => text.as_str().into(),
            Slot::List(items) => items.clone().into(),
        };
        KEYS.iter().map(|key| key.name).zip(KEYS.iter().map(value)).collect()
    }

    /// The settings in force, with every parameter of the chosen strategies, so that the file
    /// repeats the run even if a default changes.
    pub(crate) fn to_toml<'a>(
        &self,
        strategies: impl IntoIterator<Item = (&'a str, Vec<(String, Value)>)>,
    ) -> String {
        let mut root = Table::new();
        root.insert("format".into(), FORMAT.into());
        let mut insert = |section: &str, name: &str, value: toml::Value| {
            if let toml::Value::Table(table) = root.entry(section).or_insert(Table::new().into()) {
                table.insert(name.into(), value);
            }
        };
        for (key, value) in self.values() {
            let (section, name) = key.split_once('.').unwrap_or(("", key));
            insert(section, name, value);
        }
        for (label, params) in strategies.into_iter().filter(|(_, params)| !params.is_empty()) {
            let params = params.into_iter().map(|(key, value)| {
                let value = match value {
                    Value::Number(number) => toml::Value::Float(number),
                    Value::Count(count) => toml::Value::Integer(count as i64),
                    Value::Switch(on) => toml::Value::Boolean(on),
                    Value::Word(word) => word.as_str().into(),
                };
                (key, value)
            });
            insert("strategy", label, toml::Value::Table(params.collect()));
        }
        format!(
            "# Every setting of this run. `groundbench --config settings.toml` repeats it.\n{root}"
        )
    }
}
