//! The flags that choose what is played of a song.

use retrograde_scenarios::Overrides;

#[derive(clap::Args)]
pub struct SongArgs {
    /// The tracks to play, counted from 0 as `retrograde tracks` lists them
    #[arg(long, value_name = "1,2", value_delimiter = ',', help_heading = "Solving")]
    tracks: Option<Vec<u16>>,
}

impl SongArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.tracks.clone_from(&self.tracks);
    }
}
