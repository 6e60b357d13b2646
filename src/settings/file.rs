//! Settings as TOML.

use std::path::Path;

use toml::{Table, Value};

use super::{Settings, keys};
use crate::files;
use crate::model::{Error, Result};

/// The version of the settings file, and of the report folder that holds it.
pub(super) const FORMAT: i64 = 1;
const LARGEST_FILE: u64 = 1 << 20;

/// Every value under `table`, by its dotted key.
fn flatten(prefix: &str, table: &Table, into: &mut Vec<(String, Value)>) {
    for (name, value) in table {
        match value {
            Value::Table(inner) => flatten(&format!("{prefix}{name}."), inner, into),
            _ => into.push((format!("{prefix}{name}"), value.clone())),
        }
    }
}

fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Settings {
    /// Reads a settings file, such as a report's `settings.toml`. Keys that it leaves out keep
    /// their defaults.
    ///
    /// # Errors
    /// If the file cannot be read, is not TOML, or holds an unknown key or a bad value.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::default().with_file(path.as_ref())
    }

    pub(crate) fn with_file(self, path: &Path) -> Result<Self> {
        let text = files::read_text(path, LARGEST_FILE)?;
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = error.span().map(|span| {
                text.as_bytes()[..span.start].iter().filter(|&&byte| byte == b'\n').count() + 1
            });
            files::bad(path, line, format!("this is not TOML: {}", error.message().trim()))
        })?;
        self.with_table(table).map_err(|error| files::bad(path, None, error))
    }

    fn with_table(mut self, mut table: Table) -> Result<Self> {
        if let Some(format) =
            table.remove("format").filter(|format| format.as_integer() != Some(FORMAT))
        {
            return Err(Error::Input(format!(
                "its `format` is {format}, but this groundbench reads format {FORMAT}; a newer one may read it"
            )));
        }
        // The preset goes first, so that the file's own numbers win.
        if let Some(preset) = table.remove("preset") {
            self = self.set("preset", typed(&preset))?;
        }
        let mut values = Vec::new();
        let Value::Table(strategies) = table.remove("strategy").unwrap_or(Table::new().into())
        else {
            return Err(Error::Input(
                "`strategy` holds a table for each label; list strategies in `run.strategies`"
                    .into(),
            ));
        };
        for (label, params) in &strategies {
            let Value::Table(params) = params else {
                return Err(Error::Input(format!(
                    "`strategy.{label}` must be a table of that strategy's parameters"
                )));
            };
            flatten(&format!("strategy.\"{label}\"."), params, &mut values);
        }
        flatten("", &table, &mut values);
        for (key, value) in values {
            if value.as_array().is_some_and(|items| !items.iter().all(Value::is_str)) {
                return Err(Error::Input(format!(
                    "`{key}` cannot be `{value}`; it takes {}",
                    keys::find(&key)?.takes()
                )));
            }
            self = self.set(&key, typed(&value))?;
        }
        Ok(self)
    }
}
