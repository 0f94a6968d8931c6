//! `retrograde new`: write a scenario to start from.

use std::path::PathBuf;

use retrograde_scenarios::Bundled;

use super::failure::Failure;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  retrograde new mine.ron
  retrograde new mosaic.ron --from picture";

/// Write a commented scenario to start from. It never overwrites a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario to write
    #[arg(value_name = "FILE.ron")]
    file: PathBuf,

    /// The bundled scenario to copy, as `retrograde list` names it
    #[arg(long, value_name = "NAME", default_value = "starter")]
    from: String,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let written = Bundled::named(&args.from)?.copy_to(&args.file)?;
    print(|out| written.iter().try_for_each(|path| writeln!(out, "wrote {}", path.display())))
}
