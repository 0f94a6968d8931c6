//! The flags that choose what is played of a song.

use retrograde_scenarios::Overrides;

use crate::cli::numbers::{NumberList, parse_list};

#[derive(clap::Args)]
pub struct SongArgs {
    /// The tracks to play, counted from 0 as `retrograde tracks` lists them
    #[arg(long, value_name = "1,3-5", value_parser = parse_list, help_heading = "Solving")]
    tracks: Option<Vec<NumberList>>,
}

impl SongArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        let joined =
            |lists: &[NumberList]| lists.iter().flat_map(|list| &list.0).copied().collect();
        overrides.tracks = self.tracks.as_deref().map(joined);
    }
}
