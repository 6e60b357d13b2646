//! The characters that engines ship with, and one that moves as platformers do.

use super::Settings;
use crate::model::{Error, Result};

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the report reads the rest"))]
pub(crate) struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    /// Keys of `character`. Those not given return to their defaults.
    pub values: &'static [(&'static str, f64)],
}

pub(crate) const PRESETS: &[Preset] = &[
    Preset {
        name: "unity",
        about: "Unity's CharacterController as scenes save it, with its minimum move",
        values: &[("min_move", 0.001)],
    },
    Preset {
        name: "starter-assets",
        about: "Unity's Starter Assets; use it with the stick locomotion. The capsule's height, skin and step are not confirmed",
        // The jump speed is the one that reaches its jump height of 1.2 m.
        values: &[
            ("radius", 0.28),
            ("height", 1.8),
            ("skin", 0.02),
            ("step_offset", 0.25),
            ("gravity", 15.0),
            ("jump_speed", 6.0),
            ("walk_speed", 2.0),
            ("run_speed", 5.335),
        ],
    },
    Preset {
        name: "jolt",
        about: "Jolt's character sample",
        values: &[
            ("radius", 0.3),
            ("height", 1.95),
            ("skin", 0.02),
            ("step_offset", 0.4),
            ("jump_speed", 4.0),
            ("run_speed", 6.0),
        ],
    },
    Preset {
        name: "platformer",
        about: "A 1.4 m jump that can be cut short, a heavier fall, acceleration and a jump buffer",
        values: &[
            ("gravity", 20.0),
            ("jump_speed", 7.5),
            ("fall_gravity", 2.0),
            ("jump_cut", 0.4),
            ("jump_buffer", 0.1),
            ("acceleration", 40.0),
            ("run_speed", 6.0),
        ],
    },
];

pub(super) fn apply(mut settings: Settings, name: &str) -> Result<Settings> {
    let preset = PRESETS.iter().find(|preset| preset.name == name);
    let preset = preset
        .ok_or_else(|| Error::unknown("preset", name, PRESETS.iter().map(|preset| preset.name)))?;
    let defaults = Settings::default();
    (settings.body, settings.movement) = (defaults.body, defaults.movement);
    preset.values.iter().try_fold(settings, |settings, (key, value)| {
        settings.set(&format!("character.{key}"), value)
    })
}
