//! `retrograde check`: audit a scene's physics and timing.

use std::fmt::Display;

use retrograde::{Report, Show};

use super::failure::Failure;
use super::output::print;
use super::progress::watch_harmless;
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde check song.json
  retrograde check song.json --tolerance 1e-9  Holds a loose take to a tighter bound
  retrograde check song.mid --json
  retrograde check song.mid --method naive     Fails, and says why";

/// Audit the physics and the timing, and print the figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scene: SceneArgs<false>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let show = args.scene.solve(&args.scene.open()?)?;
    audit(&show, args.scene.source(), args.json)
}

/// Checks the show of this name, and prints the report.
pub fn audit(show: &Show, name: impl Display, json: bool) -> Result<(), Failure> {
    let report = watch_harmless("Checking", |progress| retrograde::check(show, progress));
    let report = report.map_err(Failure::bad_input)?;
    print_report(&report, json)?;
    if report.is_lawful() {
        return Ok(());
    }
    Err(Failure::unmet(format!("{name} is not lawful: {}", report.faults().join("; "))))
}

pub fn print_report(report: &Report, json: bool) -> Result<(), Failure> {
    print(|out| match json {
        true => writeln!(out, "{}", serde_json::to_string(report.json())?),
        false => write!(out, "{report}"),
    })
}
