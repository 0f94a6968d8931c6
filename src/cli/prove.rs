//! `retrograde prove`: find releases that are exact as a whole, and save them.

use std::io;
use std::path::PathBuf;

use retrograde::{Job, Subject};
use retrograde_show::settings::Group;

use super::destination::Destination;
use super::failure::Failure;
use super::output::print;
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde prove song.mid -o proof.json
  retrograde prove take.json -o proof.json    Refines a saved take
  retrograde check proof.json                 Runs it, and compares the landings with the score
  retrograde play proof.json --digits 16      What is left of it in ordinary floats";

/// Save releases so exact that any simulator plays the scene from them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The proof to write, or - for standard output
    #[arg(short, long, value_name = "PROOF.json", allow_hyphen_values = true)]
    output: PathBuf,

    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut given = args.scene.flags.0.iter();
    if let Some((name, _)) = given.find(|(_, setting)| setting.group == Group::Experiment) {
        return Err(Failure::bad_input(format!(
            "a proof holds no control: give --{name} when you play or check it"
        )));
    }
    let scene = args.scene.open()?;
    if matches!(scene.job, Job::Ready(Subject::Blocks(_))) {
        let source = args.scene.source();
        return Err(Failure::bad_input(format!(
            "{source}: the blocks have no releases; `check` proves their run"
        )));
    }
    let output = Destination::choose(&args.output, "json", &scene.files)?;
    let show =
        args.scene.work_on("Proving", &scene, |progress| retrograde::prove(&scene, progress))?;
    drop(scene);
    output.save(
        |path| retrograde::save_proof(&show, path),
        || retrograde::write_proof(&show, &mut io::stdout().lock()),
    )?;
    match (&output, &show.subject) {
        (Destination::File(_), Subject::Marbles(take)) => {
            let digits = take.proof.as_ref().map_or(0, |proof| proof.longest_release());
            let count = take.marbles.len();
            print(|out| writeln!(out, "{output}: {count} releases of up to {digits} digits"))
        }
        _ => Ok(()),
    }
}
