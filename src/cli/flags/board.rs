//! The flags that shape the board.

use retrograde_scenarios::Overrides;

use crate::cli::numbers::{parse_size, parse_whole};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The frame's size in pixels. The board is fitted to its shape
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,

    /// The most marbles that a picture may have
    #[arg(long, value_name = "N", value_parser = parse_whole::<u32>, help_heading = "Solving")]
    marbles: Option<u32>,
}

impl BoardArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.size = self.size;
        overrides.marbles = self.marbles;
    }
}
