//! What a port needs to know of a strategy and a character.

use crate::model::{Error, Result, Value};
use crate::settings::Settings;
use crate::strategy::ConfiguredStrategy;

/// The strategies that have a port, each with the numbers that the port takes.
const PORTED: [(&str, &[&str]); 4] = [
    ("portable", &["touch", "hop"]),
    ("sphere-probe", &["distance", "shrink", "confirm"]),
    ("overlap-sphere", &["reach", "size"]),
    ("own-flag", &[]),
];

pub(crate) struct Numbers {
    pub check: &'static str,
    pub values: Vec<(&'static str, f64)>,
    /// Where the port does not do what the label says.
    pub warnings: Vec<String>,
}

fn no_port(what: &str) -> Error {
    Error::Input(format!(
        "{what} has no port; these have one: {}, and coyote:inner=NAME round any of them",
        PORTED.map(|(name, _)| name).join(", ")
    ))
}

impl Numbers {
    pub fn new(strategy: &ConfiguredStrategy, settings: &Settings) -> Result<Self> {
        let params = strategy.params();
        let get =
            |key: &str| params.iter().find(|(name, ..)| name == key).map(|(.., value)| *value);
        let text = |key: &str| get(key).map(Value::to_string).unwrap_or_default();
        let number = |key: &str| {
            if let Some(Value::Number(number)) = get(key) { Some(*number) } else { None }
        };
        let is_coyote = strategy.spec.name == "coyote";
        let (name, prefix) =
            if is_coyote { (text("inner"), "inner.") } else { (strategy.spec.name.clone(), "") };
        let &(check, keys) = (PORTED.iter().find(|(ported, _)| *ported == name))
            .ok_or_else(|| no_port(&format!("`{name}`")))?;
        let is = |key: &str, word: &str| text(&format!("{prefix}{key}")) == word;
        if let Some((key, word)) = [("start", "feet"), ("slope_test", "sphere")]
            .into_iter()
            .find(|(key, word)| is(key, word))
        {
            return Err(no_port(&format!("`{key}={word}` is a common mistake, and")));
        }

        let mut values = vec![
            ("coyote_time", number("time").unwrap_or(0.0)),
            ("jump_buffer", settings.movement.jump_buffer),
            ("gravity", settings.movement.gravity),
            ("radius", settings.body.radius),
            ("skin", settings.body.skin),
            ("slope_limit", settings.body.slope_limit),
        ];
        for &key in keys {
            let value = number(&format!("{prefix}{key}"))
                .ok_or_else(|| no_port(&format!("your own `{name}`")))?;
            values.push((key, if key == "hop" && is("mode", "contact") { 0.0 } else { value }));
        }
        let gives_second_jump = text("clear_on_jump") == "false" && check != "portable";
        let warnings = [
            (
                gives_second_jump,
                "the port's coyote time always ends at a jump, so it gives no second one",
            ),
            (
                is("layers", "ground"),
                "the port looks at every layer that the character collides with; narrow its `layers` if you want fewer",
            ),
        ];
        let warnings =
            warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into());
        Ok(Self { check, values, warnings: warnings.collect() })
    }
}
