//! The C#, run by Mono on whole episodes, with our engine's answers to its queries.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use groundbench::prelude::*;
use groundbench::{CoyoteTime, JumpBuffer};

use crate::support::{Desk, number};
use crate::{files_in, source};

fn compile(desk: &Desk, options: &str) -> PathBuf {
    desk.ok(&format!("code {options} --for unity --out package"));
    let program = desk.path("harness.exe");
    let status = Command::new("mcs")
        .args(["-warn:4", "-warnaserror", &format!("-out:{}", program.display())])
        .args(
            files_in(&desk.path("package"))
                .into_iter()
                .filter(|file| file.extension().unwrap() == "cs"),
        )
        .args(files_in(&source("tests/ports/unity")))
        .arg(source("ports/unity/Usage.cs"))
        .status();
    assert!(status.unwrap().success());
    program
}

#[derive(Debug, Default)]
struct Tally {
    ticks: u32,
    agreed: u32,
    grounded: u32,
    allocated_bytes: f32,
}

/// Gives each tick to both the Rust check and the C# one. `Harness.cs` is the other end.
struct SideBySide {
    rust: Box<dyn GroundStrategy>,
    mono: Child,
    tally: Arc<Mutex<Tally>>,
}

impl SideBySide {
    fn new(rust: Box<dyn GroundStrategy>, program: &Path, tally: Arc<Mutex<Tally>>) -> Self {
        let mono =
            Command::new("mono").arg(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut pair = Self { rust, mono: mono.unwrap(), tally };
        pair.receive();
        pair
    }

    fn send(&mut self, parts: &[&[f32]]) {
        let bytes: Vec<u8> = parts.concat().into_iter().flat_map(f32::to_le_bytes).collect();
        self.mono.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
    }

    /// The kind of message, and three vectors.
    fn receive(&mut self) -> (u8, [Vec3; 3]) {
        let mut bytes = [0; 40];
        self.mono.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        let numbers: Vec<f32> =
            bytes.as_chunks().0.iter().map(|word| f32::from_le_bytes(*word)).collect();
        (numbers[0] as u8, [1, 4, 7].map(|at| Vec3::from_slice(&numbers[at..])))
    }
}

impl GroundStrategy for SideBySide {
    fn check(&mut self, tick: &Tick, world: &mut Queries) -> Ground {
        let flags = [tick.flags.below, tick.own_flag, tick.jumped, tick.teleported].map(f32::from);
        self.send(&[&[tick.dt], &tick.feet.to_array(), &flags]);
        let [grounded, firm, allocated] = loop {
            let (kind, [origin, direction, numbers]) = self.receive();
            let told = |hit: Hit| (hit.distance, hit.point, hit.normal);
            let found = match kind {
                0 => break numbers.to_array(),
                1 => world.ray(origin, direction, numbers.y, Filter::SOLID).map(told),
                2 => world
                    .sphere_cast(origin, numbers.x, direction, numbers.y, Filter::SOLID)
                    .map(told),
                _ => world.overlap_sphere(origin, numbers.x, Filter::SOLID).then(Default::default),
            };
            let (distance, point, normal) = found.unwrap_or((-1.0, Vec3::ZERO, Vec3::ZERO));
            self.send(&[&[distance], &point.to_array(), &normal.to_array()]);
        };
        let ground = self.rust.check(tick, world);
        let mut tally = self.tally.lock().unwrap();
        tally.ticks += 1;
        tally.agreed += u32::from(
            [grounded > 0.0, firm > 0.0] == [ground.grounded, ground.grounded && !ground.forgiven],
        );
        tally.grounded += u32::from(grounded > 0.0);
        // Mono allocates while it compiles the first call.
        tally.allocated_bytes += if tick.time > 0.0 { allocated } else { 0.0 };
        ground
    }
}

impl Drop for SideBySide {
    fn drop(&mut self) {
        _ = self.mono.kill();
        _ = self.mono.wait();
    }
}

#[test]
#[ignore = "needs Mono"]
fn each_port_gives_the_rust_verdict_and_allocates_nothing() {
    // The label for `code`, the Rust check, and whether that has coyote time and a buffer round it.
    let cases = [
        ("portable", "portable", false),
        ("portable:mode=contact", "portable:mode=contact", false),
        ("sphere-probe:distance=0.2", "sphere-probe:distance=0.2,layers=all", false),
        ("overlap-sphere:size=0.9", "overlap-sphere:size=0.9,layers=all", false),
        ("own-flag", "own-flag", false),
        ("coyote:inner=portable,time=0.11", "portable", true),
        ("coyote:time=0.11", "sphere-probe:layers=all", true),
    ];
    for (label, rust, is_forgiving) in cases {
        let (desk, tally) = (Desk::new(), Arc::<Mutex<Tally>>::default());
        let preset = if is_forgiving { "platformer" } else { "unity" };
        let (program, shared) =
            (compile(&desk, &format!("{label} --preset {preset}")), tally.clone());
        let spec = Spec::new("side-by-side", move |setup| {
            let mut check = Registry::builtin().build(rust, &setup.character()).unwrap();
            if is_forgiving {
                check = Box::new(JumpBuffer::new(CoyoteTime::new(check, 0.11), 0.1));
            }
            SideBySide::new(check, &program, shared.clone())
        });
        let settings = [
            ("preset", preset),
            ("run.seed", "77"),
            ("run.episodes", "2"),
            ("run.locomotions", "plain"),
        ];
        let settings = settings
            .into_iter()
            .try_fold(Settings::default(), |all, (key, value)| all.set(key, value));
        Registry::builtin().with(spec).score(&settings.unwrap().strategy("side-by-side")).unwrap();
        let tally = tally.lock().unwrap();
        println!("{label}: {tally:?}");
        assert!(tally.ticks > 20_000 && (1..tally.ticks).contains(&tally.grounded), "{label}");
        assert!(f64::from(tally.agreed) >= 0.999 * f64::from(tally.ticks), "{label}");
        assert_eq!(tally.allocated_bytes, 0.0, "{label}");
    }
}

#[test]
#[ignore = "needs Mono"]
fn the_usage_example_jumps_and_its_recording_replays() {
    let desk = Desk::new();
    let run =
        Command::new("mono").arg(compile(&desk, "portable")).arg(desk.path("")).output().unwrap();
    let warnings = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success() && warnings.matches("once a frame").count() == 1, "{warnings}");
    let ticks = desk.replay("--strategy portable");
    assert_eq!(ticks.len(), 240);
    assert!(ticks.iter().all(|row| row["footing"].is_empty() || row["mine"] == row["footing"]));
    // Three presses, of which the second comes in the air. It walks over all three colliders.
    let take_offs =
        ticks.windows(2).filter(|pair| pair[0]["mine"] == "1" && pair[1]["mine"] == "0");
    assert!(take_offs.count() == 2 && number(&ticks[239], "x") > 7.0);
}
