//! A `Midi` ending: a song from a file.

use std::path::{self, Path, PathBuf};

use retrograde_core::Ending;
use retrograde_show::Files;
use retrograde_show::output::Instrument;

use super::draft::{Draft, Home};
use super::song::Arrangement;
use crate::error::{Problem, SceneError};
use crate::format::{Fault, Midi};
use crate::import::file::Kind;
use crate::import::recording::Hear;
use crate::import::song::{self, SongFile};
use crate::overrides::Overrides;

#[derive(Debug, thiserror::Error)]
#[error("`to` must come after `from`")]
struct EmptyPart;

#[derive(Debug, thiserror::Error)]
#[error(
    "a recording keeps its own speed; leave `speed` out, or choose an `instrument` to play its notes"
)]
struct FixedSpeed;

impl Draft<'_> {
    pub(super) fn midi(&mut self, midi: Midi) -> Result<Ending, Fault> {
        let mut arrangement = Arrangement {
            tracks: midi.tracks,
            channels: midi.channels,
            from: midi.from,
            to: midi.to.unwrap_or(f64::INFINITY),
            transpose: midi.transpose,
            speed: midi.speed,
            keys: midi.keys,
            clip: self.presentation.clip,
        };
        if arrangement.to <= arrangement.from {
            return Err(Fault::new("to", EmptyPart));
        }
        let song = self.read_song(&midi.file, midi.hear).map_err(|it| Fault::new("file", it))?;
        let SongFile { mut piece, kind, warnings } = song;
        self.warnings.extend(warnings);
        let sound = &self.presentation.sound;
        if kind == Kind::Recording {
            self.sound_recording(midi.file, &arrangement)?;
        } else if let Some(recording) =
            sound.soundtrack.clone().filter(|_| sound.soundtrack_start.is_none())
        {
            let moved = self.follow(piece, &mut arrangement, &recording);
            piece = moved.map_err(|problem| Fault::new("sound.soundtrack", problem))?;
        }
        self.song(&arrangement, &piece)
    }

    fn read_song(&mut self, path: &Path, hear: Hear) -> Result<SongFile, Problem> {
        let Overrides { files, progress, .. } = self.overrides;
        match self.home {
            Home::Itself => song::read(files, path, hear, progress),
            Home::Bytes(bytes) if !self.overrides.gives("ending.file") => {
                song::read(&Files::in_memory().with(path, bytes), path, hear, progress)
            }
            _ => {
                self.files.push(path.to_owned());
                let song = song::read(files, path, hear, progress);
                song.map_err(|problem| SceneError::new(path.display(), problem).into())
            }
        }
    }

    /// A recording is the sound of its own notes, unless the scene asks for another.
    fn sound_recording(&mut self, path: PathBuf, arrangement: &Arrangement) -> Result<(), Fault> {
        let sound = &mut self.presentation.sound;
        if sound.soundtrack.is_none() {
            if sound.soundfont.is_some() || sound.instrument != Instrument::Auto {
                return Ok(());
            }
            let absolute =
                path::absolute(&path).ok().filter(|_| self.overrides.files.is_on_disk(&path));
            sound.soundtrack = Some(absolute.unwrap_or(path));
        }
        sound.soundtrack_start.get_or_insert(arrangement.from);
        if arrangement.speed == 1.0 { Ok(()) } else { Err(Fault::new("speed", FixedSpeed)) }
    }
}
