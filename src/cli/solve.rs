//! `retrograde solve`: find a take, and save it.

use std::path::PathBuf;

use retrograde_scenarios::{Job, Subject};

use super::failure::Failure;
use super::flags::{SceneArgs, StyleArgs};
use super::output::{print, spare_inputs};
use super::progress::watch;

const EXAMPLES: &str = "\
Examples:
  retrograde solve song.mid -o song.json
  retrograde solve song.mid --tolerance 0.02 --seed 7 -o lively.json
  retrograde solve --text HELLO -o hello.json";

/// Solve a scene, and save the take
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The take to write
    #[arg(short, long, value_name = "TAKE.json", allow_hyphen_values = true)]
    output: PathBuf,

    #[command(flatten)]
    scene: SceneArgs,

    #[command(flatten)]
    style: StyleArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let scene = args.scene.open(&args.style.added_to(args.scene.overrides()))?;
    let name = args.output.display();
    if matches!(scene.job, Job::Ready(Subject::Blocks(_))) {
        let source = args.scene.source();
        return Err(Failure::bad_input(format!(
            "{source}: the blocks need no take; use `play`, `render` or `check`"
        )));
    }
    // Compared by name, since the output may be a pipe, and opening one to read would wait for ever.
    if let Ok(output) = args.output.canonicalize() {
        spare_inputs(&scene.files, |input| {
            input.canonicalize().is_ok_and(|input| input == output)
        })?;
    }
    let show = args.scene.solve(&scene)?;
    watch("Saving", |_| show.save(&args.output))?
        .map_err(|error| Failure::bad_input(format!("{name}: {error}")))?;
    let Subject::Marbles(take) = &show.subject else { return Ok(()) };
    let seconds = take.marbles.iter().map(|marble| marble.end).fold(0.0, f64::max);
    print(|out| writeln!(out, "{name}: {} marbles over {seconds:.1} s", take.marbles.len()))
}
