//! The GDScript logic, playing exported episodes in Godot 3 on Godot's own physics.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use crate::support::{Desk, footing_error};
use crate::{files_in, source};

/// Those that need nothing but fixed, solid colliders.
const TERRAINS: &str = "hills bumpy-downhill rough-rock obstacle-course flat tiled-floor ramps steep-slopes stairs ledges gaps crevices walls props compound";
/// A port's column in the recording, and the Rust check that it follows.
const PAIRS: [(&str, &str); 3] = [
    ("gd_portable", "portable"),
    ("gd_sphere_probe", "sphere-probe:layers=all"),
    ("gd_overlap", "overlap-sphere:layers=all"),
];

#[test]
#[ignore = "needs godot3-server"]
fn portable_is_seldom_wrong_and_each_port_follows_the_rust() {
    let desk = Desk::new();
    desk.ok("code portable --for godot --set character.skin=0.001");
    desk.put("project.godot", "config_version=4\n[physics]\n3d/physics_engine=\"GodotPhysics\"\n");
    for file in files_in(&source("tests/ports/godot")) {
        desk.put(file.file_name().unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    let mut recordings = BTreeMap::<&str, Vec<_>>::new();
    for terrain in TERRAINS.split(' ') {
        for index in 0..2 {
            desk.ok(&format!("export {terrain}:77:{index} --out episode"));
            // After an error in a script, Godot never stops by itself.
            let run = Command::new("timeout")
                .args("60 godot3-server --path . --fixed-fps 60 -s play.gd".split(' '))
                .env("EPISODE", desk.path("episode"))
                .current_dir(desk.path(""))
                .output()
                .unwrap();
            let errors = String::from_utf8_lossy(&run.stderr);
            assert!(run.status.success() && !errors.contains("SCRIPT ERROR"), "{errors}");
            for mode in ["snap", "slide"] {
                let strategies = PAIRS.map(|(_, rust)| format!("--strategy {rust}")).join(" ");
                desk.ok(&format!(
                    "replay --no-cost --level episode/level.obj --trace episode/{mode}.csv --ticks ticks.csv {strategies} \
                     --set trace.pivot=centre --set character.skin=0.001 --set level.triggers=trigger_*"
                ));
                recordings.entry(mode).or_default().extend(desk.rows("ticks.csv"));
            }
        }
    }
    for (mode, ticks) in recordings {
        let error = |column: &str| footing_error(&ticks, column);
        println!("{mode}, {} ticks:", ticks.len());
        for column in ["gd_portable", "gd_sphere_probe", "gd_overlap", "gd_flag", "gd_coyote"] {
            println!("  {column} has {:.2}% footing error", error(column));
        }
        assert!(error("gd_portable") <= 1.0, "{mode}");
        for (port, rust) in PAIRS {
            let share = ticks.iter().filter(|row| row[port] == row[rust]).count() as f64
                / ticks.len() as f64;
            println!("  {port} gives the Rust verdict on {:.2}%", 100.0 * share);
            assert!(share > 0.99, "{mode}");
        }
    }
}
