//! The flags that put a solved scene to the test.

use retrograde_core::NUDGES;
use retrograde_core::precise::MOST_DIGITS;
use retrograde_scenarios::Overrides;

fn parse_nudge(text: &str) -> Result<f64, &'static str> {
    let radii = text.trim().parse().ok().filter(|radii| NUDGES.contains(radii));
    radii.ok_or("use a number of marble radii from -1 to 1, such as 0.001")
}

fn parse_digits(text: &str) -> Result<u32, String> {
    let digits = text.trim().parse().ok().filter(|&digits| digits <= MOST_DIGITS);
    digits.ok_or(format!("use a whole number from 1 to {MOST_DIGITS}, or 0 for every digit"))
}

#[derive(clap::Args)]
pub struct ControlArgs {
    /// Move every release sideways by X marble radii, and let the marbles fall where they will
    #[arg(long, value_name = "X", value_parser = parse_nudge, help_heading = "Controls")]
    #[arg(allow_hyphen_values = true)]
    nudge: Option<f64>,

    /// Cut the releases of the scene's proof to N significant digits, and run those
    #[arg(long, value_name = "N", value_parser = parse_digits, help_heading = "Controls")]
    #[arg(conflicts_with = "nudge")]
    digits: Option<u32>,

    /// Show the control beside the take, and not in its place. On its own it nudges by 0.001
    #[arg(long, help_heading = "Controls")]
    beside: bool,
}

impl ControlArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.nudge = self.nudge;
        overrides.digits = self.digits;
        overrides.beside = self.beside.then_some(true);
    }
}
