//! `retrograde solve`: find a take, and save it.

use std::io;
use std::path::PathBuf;

use retrograde::{Job, Method, Subject};

use super::destination::Destination;
use super::failure::Failure;
use super::output::{print, warn};
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde solve song.mid -o song.json
  retrograde solve song.mid --tolerance 0.02 --seed 7 -o lively.json
  retrograde solve --text HELLO -o hello.json";

/// Solve a scene, and save the take
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The take to write, or - for standard output
    #[arg(short, long, value_name = "TAKE.json", allow_hyphen_values = true)]
    output: PathBuf,

    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let scene = args.scene.open()?;
    if matches!(scene.job, Job::Ready(Subject::Blocks(_))) {
        let source = args.scene.source();
        return Err(Failure::bad_input(format!(
            "{source}: the blocks need no take; use `play`, `render` or `check`"
        )));
    }
    let output = Destination::choose(&args.output, "json", &scene.files)?;
    let show = args.scene.solve(&scene)?;
    drop(scene);
    output.save(
        |path| retrograde::save(&show, path),
        || retrograde::write_take(&show, &mut io::stdout().lock()),
    )?;
    let Subject::Marbles(take) = &show.subject else { return Ok(()) };
    if take.method == Method::Naive {
        warn(
            "naive reversal is a demonstration of what goes wrong, so expect `check` to fail this take",
        );
    }
    let Destination::File(_) = output else { return Ok(()) };
    let first = take.marbles.iter().map(|marble| marble.release()).reduce(f64::min).unwrap_or(0.0);
    let seconds = take.marbles.iter().map(|marble| marble.end - first).fold(0.0, f64::max);
    print(|out| writeln!(out, "{output}: {} marbles over {seconds:.1} s", take.marbles.len()))
}
