//! `retrograde list`: name the bundled scenarios.

use retrograde_scenarios::gallery;

use super::failure::Failure;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  retrograde list
  retrograde play valley                    Then play one
  retrograde new mine.ron --from valley     Or copy it";

/// List the bundled scenarios
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_: &Args) -> Result<(), Failure> {
    let width = gallery().iter().map(|bundled| bundled.name.len()).max().unwrap_or(0);
    print(|out| {
        let mut scenarios = gallery().iter();
        scenarios.try_for_each(|each| writeln!(out, "{:width$}  {}", each.name, each.description))
    })
}
