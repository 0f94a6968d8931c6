//! The flags that choose what is played of a song.

use retrograde_scenarios::Overrides;
use retrograde_show::output::{Clip, parse_time};

use crate::cli::numbers::{NumberList, parse_list};

#[derive(clap::Args)]
pub struct SongArgs {
    /// The tracks to play, counted from 0 as `retrograde tracks` lists them
    #[arg(long, value_name = "1,3-5", value_parser = parse_list, help_heading = "Solving")]
    tracks: Option<Vec<NumberList>>,

    /// The channels to play, from 1 to 16 [default: all but the drums]
    #[arg(long, value_name = "1,3-5", value_parser = parse_channels, help_heading = "Solving")]
    channels: Option<Vec<NumberList>>,

    /// Only this part of the song, in the song's own time, with a clean start and end
    #[arg(long, value_name = "1:00-1:15", value_parser = parse_clip, allow_hyphen_values = true)]
    #[arg(help_heading = "Time")]
    clip: Option<Clip>,

    /// Lead the end of the clip, or of the song, back into its beginning
    #[arg(long = "loop", help_heading = "Time")]
    loops: bool,
}

impl SongArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.tracks = self.tracks.as_deref().map(joined);
        overrides.channels = self.channels.as_deref().map(joined);
        (overrides.clip, overrides.loops) = (self.clip, self.loops);
    }
}

/// The numbers of a flag that may be given several times.
fn joined<T: TryFrom<u16>>(lists: &[NumberList]) -> Vec<T> {
    lists.iter().flat_map(|list| &list.0).filter_map(|&number| number.try_into().ok()).collect()
}

fn parse_channels(text: &str) -> Result<NumberList, &'static str> {
    let list = parse_list(text)?;
    let are_channels = list.0.iter().all(|channel| (1..=16).contains(channel));
    are_channels.then_some(list).ok_or("channels are numbered from 1 to 16")
}

/// Two times with a dash between. One that is left out is the song's start, or its end.
fn parse_clip(text: &str) -> Result<Clip, String> {
    let (from, to) =
        text.split_once(['-', '–', '—']).ok_or("write two times, such as 1:00-1:15")?;
    let time = |text: &str, edge| match text.trim() {
        "" => Ok(edge),
        time => parse_time(time).map_err(|error| error.to_string()),
    };
    Clip::new(time(from, Clip::WHOLE.from)?, time(to, Clip::WHOLE.to)?).map_err(|it| it.to_string())
}
