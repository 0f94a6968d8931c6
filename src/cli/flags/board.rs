//! The flags that shape the board.

use std::path::PathBuf;

use retrograde_scenarios::{Finale, Overrides};
use retrograde_show::look::Colour;
use retrograde_show::output::parse_time;

use crate::cli::numbers::{parse_size, parse_whole};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The frame's size in pixels. The board is fitted to its shape
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,

    /// The most marbles that a picture may have
    #[arg(long, value_name = "N", value_parser = parse_whole::<u32>, help_heading = "Solving")]
    marbles: Option<u32>,

    /// An SVG drawing to use as the board: circles are pegs, strokes are walls, and filled shapes
    /// are fields of pegs
    #[arg(long, value_name = "FILE.svg", help_heading = "Shapes")]
    board: Option<PathBuf>,

    /// Release marbles only from this many evenly spaced spouts [default: they rain from above]
    #[arg(long, value_name = "N", value_parser = parse_whole::<u32>, help_heading = "Shapes")]
    spouts: Option<u32>,

    /// A picture, or words, that the marbles of a song go on to pile up into
    #[arg(long, value_name = "PICTURE", help_heading = "Shapes")]
    finale: Option<PathBuf>,

    /// Words for the finale, even if they look like the name of a file
    #[arg(long, value_name = "WORDS", conflicts_with = "finale", allow_hyphen_values = true)]
    #[arg(help_heading = "Shapes")]
    finale_text: Option<String>,

    /// The colour of the marbles behind a piled logo or words [default: one that contrasts]
    #[arg(long, value_name = "COLOUR", help_heading = "Shapes")]
    backing: Option<Colour>,

    /// Draw a picture's figure in mid-air, in place of piling it up
    #[arg(long, help_heading = "Shapes")]
    mid_air: bool,

    /// How long the video of a pour lasts. Past what the board allows, playback is sped up
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Shapes")]
    seconds: Option<f64>,
}

impl BoardArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.size = self.size;
        overrides.spouts = self.spouts;
        overrides.marbles = self.marbles;
        overrides.board.clone_from(&self.board);
        let words = self.finale_text.clone().map(Finale::Words);
        overrides.finale = self.finale.as_deref().map(Finale::named).or(words);
        overrides.backing = self.backing;
        overrides.mid_air = self.mid_air;
        overrides.seconds = self.seconds;
    }
}
