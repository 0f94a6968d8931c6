//! The flags that put a solved scene to the test.

use retrograde_core::NUDGES;
use retrograde_scenarios::Overrides;

fn parse_nudge(text: &str) -> Result<f64, &'static str> {
    let radii = text.trim().parse().ok().filter(|radii| NUDGES.contains(radii));
    radii.ok_or("use a number of marble radii from -1 to 1, such as 0.001")
}

#[derive(clap::Args)]
pub struct ControlArgs {
    /// Move every release sideways by X marble radii, and let the marbles fall where they will
    #[arg(long, value_name = "X", value_parser = parse_nudge, help_heading = "Controls")]
    #[arg(allow_hyphen_values = true)]
    nudge: Option<f64>,

    /// Show the control beside the take, and not in its place. On its own it nudges by 0.001
    #[arg(long, help_heading = "Controls")]
    beside: bool,
}

impl ControlArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.nudge = self.nudge;
        overrides.beside = self.beside;
    }
}
