//! The files under `ports/`, built into the program.

use super::numbers::Numbers;

pub(crate) struct Port {
    pub engine: &'static str,
    /// Where the engine expects the files, from a project's root.
    pub folder: &'static str,
    /// The file that holds the numbers.
    pub settings_file: &'static str,
    /// How to add the check to a character.
    pub attach: &'static str,
    files: &'static [(&'static str, &'static str)],
    example: &'static str,
    /// The language's spelling of a setting's name, of a number and of a check.
    name: fn(&str) -> String,
    number: fn(f64) -> String,
    check: fn(&str) -> String,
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

pub(crate) const PORTS: &[Port] = &[
    Port {
        engine: "unity",
        folder: "Packages/com.groundbench.ground-check",
        settings_file: "Runtime/GroundSettings.cs",
        attach: "Add the component Ground Check beside your CharacterController. Put `using Groundbench;` and these lines in your script, with your own walk, jumpPressed and jumpSpeed:",
        files: embedded!(
            "unity/com.groundbench.ground-check",
            "Runtime/GroundCheck.cs",
            "Runtime/GroundLogic.cs",
            "Runtime/GroundRecorder.cs",
            "Runtime/GroundSettings.cs",
            "Runtime/GroundTick.cs",
            "Runtime/Groundbench.asmdef",
            "Runtime/IGroundWorld.cs",
            "Runtime/LevelWriter.cs",
            "Runtime/Portable.cs",
            "Runtime/PortableSenses.cs",
            "Runtime/SimpleChecks.cs",
            "Runtime/UnityWorld.cs",
            "package.json"
        ),
        example: include_str!("../../ports/unity/Usage.cs"),
        name: |name| name[..1].to_owned() + &pascal_case(name)[1..],
        number: |number| decimal(number) + "f;",
        check: |name| format!("CheckKind.{};", pascal_case(name)),
    },
    Port {
        engine: "godot",
        folder: "addons/groundbench",
        settings_file: "logic/settings.gd",
        attach: "Add a GroundCheck node as a child of your CharacterBody3D. Put these lines in the body's script, with your own jump action and JUMP_SPEED:",
        files: embedded!(
            "godot/addons/groundbench",
            "godot_queries.gd",
            "ground_check.gd",
            "ground_recorder.gd",
            "level_writer.gd",
            "logic/ground_logic.gd",
            "logic/hit.gd",
            "logic/portable.gd",
            "logic/portable_senses.gd",
            "logic/queries.gd",
            "logic/settings.gd",
            "logic/support.gd",
            "logic/tick.gd",
            "plugin.cfg",
            "plugin.gd"
        ),
        example: include_str!("../../ports/godot/usage.gd"),
        name: str::to_owned,
        number: decimal,
        check: |name| format!("Check.{}", name.to_uppercase().replace('-', "_")),
    },
];

impl Port {
    /// Gives each `TYPE NAME = VALUE` or `NAME: TYPE = VALUE` that `numbers` names its new value.
    fn fill(&self, text: &str, numbers: &Numbers) -> String {
        let values: Vec<(String, String)> = (numbers.values.iter())
            .map(|(name, value)| ((self.name)(name), (self.number)(*value)))
            .chain([("check".into(), (self.check)(numbers.check))])
            .collect();
        let filled = |line: &str| {
            let (declaration, _) = line.split_once(" = ")?;
            let name = declaration.split(':').next()?.rsplit(' ').next()?;
            let (_, value) = values.iter().find(|(known, _)| known == name)?;
            Some(format!("{declaration} = {value}"))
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

    /// The lines that go into the user's own script.
    pub fn usage(&self) -> String {
        let lines = self.example.lines().skip_while(|line| !line.ends_with(">>>")).skip(1);
        let lines: Vec<&str> = lines.take_while(|line| !line.ends_with("<<<")).collect();
        lines.join("\n").trim_end().into()
    }
}
