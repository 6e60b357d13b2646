//! What each engine takes beside `exact`, for a capsule and for a box:
//! `cargo bench --features physx,jolt --bench engines`. Both sides of a ratio are from one run, in which they take turns.

use std::error::Error;
use std::process::{Command, Stdio};

/// With this many terrains, only each one's first episode is ever timed.
const TIMING_ALONE: &str = "--episodes 1 --locomotion plain --no-studies";

fn main() -> Result<(), Box<dyn Error>> {
    let bodies =
        [("capsule", &["sphere-probe", "foothold", "portable"][..]), ("box", &["box-cast"])];
    for (shape, strategies) in bodies {
        let out = tempfile::tempdir()?;
        let output = Command::new(env!("CARGO_BIN_EXE_groundbench"))
            .args(TIMING_ALONE.split(' '))
            .args(strategies.iter().flat_map(|label| ["--strategy", label]))
            .args(["--set", &format!("character.shape={shape}"), "--out"])
            .arg(out.path())
            .stderr(Stdio::inherit())
            .output()?;
        let printed = String::from_utf8(output.stdout)?;
        let ratios = printed.split("\n\n").find(|table| table.contains("ratio of times"));
        println!("With a {shape}:\n{}\n", ratios.ok_or_else(|| output.status.to_string())?);
    }
    Ok(())
}
