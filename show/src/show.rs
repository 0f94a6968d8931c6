//! A show: something solved, and how to present it.

use std::path::PathBuf;

use retrograde_core::{Method, Take};
use serde::{Deserialize, Serialize};

use crate::blocks::BlocksScene;
use crate::embedded::Embedded;
use crate::files::Files;
use crate::lenient::known_fields;
use crate::look::{BoardArt, BoardColours, Look};
use crate::output::{Clip, ExportSettings, SoundSettings};
use crate::score::Score;
use crate::settings::Value;

/// Everything about a scene that the solver never sees.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Presentation {
    /// How it looks.
    #[serde(deserialize_with = "known_fields")]
    pub look: Look,
    /// How it sounds.
    #[serde(deserialize_with = "known_fields")]
    pub sound: SoundSettings,
    /// How it is exported.
    #[serde(deserialize_with = "known_fields")]
    pub export: ExportSettings,
    /// Its music.
    pub score: Score,
    /// The only part of the music that is shown.
    #[serde(deserialize_with = "known_fields", skip_serializing_if = "Option::is_none")]
    pub clip: Option<Clip>,
    /// Whether the marbles' colours are a picture's pixels, which the look must leave alone.
    pub picture: bool,
    /// The colours that a drawn board brings.
    #[serde(skip_serializing_if = "BoardColours::is_empty")]
    pub board_colours: BoardColours,
    /// The pictures that a drawn board is shown as.
    #[serde(skip_serializing_if = "BoardArt::is_empty")]
    pub board_art: BoardArt,
    /// How long the film lasts. A pour that takes longer is sped up, and a song is cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// A second take, shown beside the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<Beside>,
    /// The contents of the look's files, only while it is being saved or read.
    #[serde(skip_serializing_if = "Embedded::is_empty")]
    pub(crate) embedded: Embedded,
    /// Where the files that it names are read from.
    #[serde(skip)]
    pub files: Files,
}

impl Presentation {
    /// Whether music other than the struck keys is heard, which may begin sooner and end later.
    pub(crate) fn has_backing(&self) -> bool {
        (self.sound.soundfont.is_some() || self.sound.soundtrack.is_some())
            && !self.score.notes.is_empty()
    }

    /// The paths of the files that it names.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.sound.paths_mut().into_iter().chain(self.look.paths_mut())
    }
}

/// A second take on the same clock as a show's own. Each gets half of the frame: the show's the
/// left, or the top if the frame is taller than it is wide. Only the show's own take is heard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beside {
    /// The second take.
    pub take: Take,
    /// A few words over the show's own take, and over this one.
    pub captions: [String; 2],
}

/// What is shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Marbles on a pegboard.
    Marbles(Take),
    /// The colliding blocks.
    Blocks(BlocksScene),
}

/// All that the picture and the sound need.
#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    /// What is shown.
    pub subject: Subject,
    /// How.
    pub presentation: Presentation,
}

/// The ways in which a show fails its audit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not lawful: {}", .0.join("; "))]
pub struct Unlawful(pub Vec<String>);

impl Show {
    /// Audits its marbles, as all that saves or exports a show does first. A take whose method is
    /// [`Method::Naive`] passes, since it is asked for in order to see it fail.
    pub fn vouch(&self) -> Result<(), Unlawful> {
        let Presentation { score, beside, .. } = &self.presentation;
        let takes = match &self.subject {
            Subject::Marbles(take) if take.method != Method::Naive => {
                [take].into_iter().chain(beside.iter().map(|beside| &beside.take))
            }
            _ => return Ok(()),
        };
        let faults = takes.flat_map(|take| score.audit(take).faults());
        let faults: Vec<_> = faults.map(|fault| fault.to_string()).collect();
        if faults.is_empty() { Ok(()) } else { Err(Unlawful(faults)) }
    }
}
