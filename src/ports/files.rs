//! The files under `ports/`, built into the program.

use super::numbers::Numbers;
use crate::model::{Body, BodyShape, Error, Result};
use crate::settings::Settings;
use crate::strategy::ConfiguredStrategy;

pub(crate) struct Port {
    pub engine: &'static str,
    /// As Markdown names it.
    pub language: &'static str,
    /// Where the engine expects the files, from a project's root.
    pub folder: &'static str,
    /// The file that holds the numbers.
    pub settings_file: &'static str,
    /// Fails for a check that it does not have.
    pub numbers: fn(&ConfiguredStrategy, &Settings) -> Result<Numbers>,
    files: &'static [(&'static str, &'static str)],
    /// The shapes that the engine's own character controller can have.
    controller_shapes: &'static [BodyShape],
    /// For that controller, for a rigid body and for 2D: how to add the check, and an example.
    usages: &'static [(&'static str, &'static str)],
    /// The language's spelling of a setting's name, of a number, of the check and of an enum's member.
    name: fn(&str) -> String,
    number: fn(f64) -> String,
    check: fn(&str) -> String,
    member: fn(&str) -> String,
}

macro_rules! embedded {
    ($folder:literal, $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../ports/", $folder, "/", $name)))),*]
    };
}

fn pascal_case(name: &str) -> String {
    name.split(['-', '_']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// With a decimal point and no exponent, which both languages read as a real number.
fn decimal(number: f64) -> String {
    format!("{number}{}", if number.fract() == 0.0 { ".0" } else { "" })
}

fn screaming_case(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

const PORTS: &[Port] = &[
    Port {
        engine: "unity",
        language: "csharp",
        folder: "Packages/com.groundbench.ground-check",
        settings_file: "Runtime/GroundSettings.cs",
        numbers: Numbers::ported,
        files: embedded!(
            "unity/com.groundbench.ground-check",
            "Runtime/GroundCheck.cs",
            "Runtime/GroundCheck2D.cs",
            "Runtime/GroundCheckBase.cs",
            "Runtime/GroundLogic.cs",
            "Runtime/GroundRecorder.cs",
            "Runtime/GroundRecorder2D.cs",
            "Runtime/GroundRecorderBase.cs",
            "Runtime/GroundSettings.cs",
            "Runtime/GroundTick.cs",
            "Runtime/Groundbench.asmdef",
            "Runtime/IGroundWorld.cs",
            "Runtime/LevelWriter.cs",
            "Runtime/Portable.cs",
            "Runtime/PortableSenses.cs",
            "Runtime/RigidbodyGroundCheck.cs",
            "Runtime/SimpleChecks.cs",
            "Runtime/Underside.cs",
            "Runtime/UnityWorld.cs",
            "Runtime/UnityWorld2D.cs",
            "package.json"
        ),
        controller_shapes: &[BodyShape::Capsule],
        usages: &[
            (
                "Add the component Ground Check beside your CharacterController. Put `using Groundbench;` and these lines in your script, with your own walk, jumpPressed and jumpSpeed:",
                include_str!("../../ports/unity/Usage.cs"),
            ),
            (
                "Add the component Rigidbody Ground Check beside your Rigidbody. Put `using Groundbench;` and these lines in your script, with your own jumpSpeed, and set jumpPressed in Update:",
                include_str!("../../ports/unity/UsageRigidbody.cs"),
            ),
            (
                "Add the component Ground Check 2D beside your Rigidbody2D. Put `using Groundbench;` and these lines in your script, with your own jumpSpeed, and set jumpPressed in Update:",
                include_str!("../../ports/unity/Usage2D.cs"),
            ),
        ],
        name: |name| name[..1].to_owned() + &pascal_case(name)[1..],
        number: |number| decimal(number) + "f;",
        check: |name| pascal_case(name) + ";",
        member: |name| pascal_case(name) + ";",
    },
    Port {
        engine: "godot",
        language: "gdscript",
        folder: "addons/groundbench",
        settings_file: "logic/settings.gd",
        numbers: Numbers::ported,
        files: embedded!(
            "godot/addons/groundbench",
            "godot_queries.gd",
            "godot_queries_2d.gd",
            "ground_check.gd",
            "ground_check_2d.gd",
            "ground_check_base.gd",
            "ground_recorder.gd",
            "ground_recorder_2d.gd",
            "level_writer.gd",
            "logic/ground_logic.gd",
            "logic/hit.gd",
            "logic/outline.gd",
            "logic/portable.gd",
            "logic/portable_senses.gd",
            "logic/probe.gd",
            "logic/queries.gd",
            "logic/queries_2d.gd",
            "logic/settings.gd",
            "logic/support.gd",
            "logic/tick.gd",
            "logic/underside.gd",
            "plugin.cfg",
            "plugin.gd"
        ),
        controller_shapes: &BodyShape::ALL,
        usages: &[
            (
                "Add a GroundCheck node as a child of your CharacterBody3D. Put these lines in the body's script, with your own jump action and JUMP_SPEED:",
                include_str!("../../ports/godot/usage.gd"),
            ),
            (
                "Add a GroundCheck node as a child of your RigidBody3D. Put these lines in the body's script, with your own jump action and JUMP_SPEED:",
                include_str!("../../ports/godot/usage_rigid.gd"),
            ),
            (
                "Add a GroundCheck2D node as a child of your CharacterBody2D, and set its pixels_per_metre. Put these lines in the body's script, with your own jump action and JUMP_SPEED in pixels a second:",
                include_str!("../../ports/godot/usage_2d.gd"),
            ),
        ],
        name: str::to_owned,
        number: decimal,
        check: screaming_case,
        member: screaming_case,
    },
    Port {
        engine: "rapier",
        language: "rust",
        folder: "src/ground",
        settings_file: "settings.rs",
        numbers: Numbers::by_label,
        files: embedded!("rapier/ground", "mod.rs", "settings.rs"),
        controller_shapes: &BodyShape::ALL,
        usages: &[
            (
                "Depend on groundbench with `default-features = false`, add `mod ground;`, and move your character so:",
                include_str!("../../ports/rapier/usage.rs"),
            ),
            (
                "Depend on groundbench with `default-features = false`, add `mod ground;`, and do this after each step of the physics:",
                include_str!("../../ports/rapier/usage_rigid.rs"),
            ),
        ],
        name: screaming_case,
        number: |number| decimal(number) + ";",
        check: |label| format!("{label:?};"),
        member: |name| format!(":{};", pascal_case(name)),
    },
];

impl Port {
    pub fn all() -> &'static [Self] {
        PORTS
    }

    pub fn named(engine: &str) -> Result<&'static Self> {
        let port = PORTS.iter().find(|port| port.engine.eq_ignore_ascii_case(engine));
        port.ok_or_else(|| Error::unknown("engine", engine, PORTS.iter().map(|port| port.engine)))
    }

    /// Refuses a body that the port has no code for.
    pub fn check_body(&self, body: &Body) -> Result<()> {
        match body.is_2d() && self.usages.len() < 3 {
            true => Err(Error::Input(format!("there is no code for {} in 2D", self.engine))),
            false => Ok(()),
        }
    }

    /// Whether the engine's own character controller can move this body.
    pub fn has_controller_for(&self, body: &Body) -> bool {
        let is_for_2d = !body.is_2d() || self.engine == "godot";
        is_for_2d && body.ride_height == 0.0 && self.controller_shapes.contains(&body.shape)
    }

    /// Gives each `TYPE NAME = VALUE` or `NAME: TYPE = VALUE` that `numbers` names its new value.
    fn fill(&self, text: &str, numbers: &Numbers) -> String {
        let values: Vec<(String, String)> = (numbers.values.iter())
            .map(|(name, value)| ((self.name)(name), (self.number)(*value)))
            .chain([
                ((self.name)("check"), (self.check)(&numbers.check)),
                ((self.name)("shape"), (self.member)(numbers.body.shape.name())),
            ])
            .collect();
        let filled = |line: &str| {
            let (declaration, old) = line.split_once(" = ")?;
            let name = declaration.split(':').next()?.rsplit(' ').next()?;
            let (_, value) = values.iter().find(|(known, _)| known == name)?;
            // An enum's member keeps the enum's name before it.
            let of_enum = old
                .split_inclusive(['.', ':'])
                .next()
                .filter(|_| old.starts_with(char::is_uppercase));
            Some(format!("{declaration} = {}{value}", of_enum.unwrap_or_default()))
        };
        text.lines().map(|line| filled(line).unwrap_or_else(|| line.into()) + "\n").collect()
    }

    /// Each file's path within the folder, and its text.
    pub fn files(&self, numbers: &Numbers) -> Vec<(&'static str, String)> {
        let text = |name, text| {
            if name == self.settings_file { self.fill(text, numbers) } else { text.into() }
        };
        self.files.iter().map(|&(name, template)| (name, text(name, template))).collect()
    }

    /// How to add the check to this kind of body, and the lines that go into the user's own script.
    pub fn usage(&self, numbers: &Numbers) -> (&'static str, String) {
        let is_rigid = numbers.is_dynamic || !self.has_controller_for(&numbers.body);
        let (attach, example) = self.usages[if numbers.body.is_2d() { 2 } else { is_rigid.into() }];
        let lines = example.lines().skip_while(|line| !line.ends_with(">>>")).skip(1);
        let lines: Vec<&str> = lines.take_while(|line| !line.ends_with("<<<")).collect();
        (attach, lines.join("\n").trim_end().into())
    }
}
