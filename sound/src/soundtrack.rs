//! The user's own recording, and where it lies in playback.

use std::iter;
use std::path::PathBuf;

use retrograde_listen::{Frames, RecordingError};
use retrograde_show::output::Timeline;
use retrograde_show::{Files, Show, Subject};

use crate::block::RATE;
use crate::{SAMPLE_RATE, SoundError};

/// Seconds over which it comes in before a clip's start, so that the cut does not click.
const RISE: f64 = 0.02;
/// The shortest and the longest fade at its end, in seconds.
const FALL: (f64, f64) = (0.04, 1.5);
/// Seconds for which the last note is heard in full, before any fade.
const LAST_NOTE: f64 = 0.1;

/// A recording that stands in for the keys. Its times are playback's.
pub(crate) struct Soundtrack {
    files: Files,
    path: PathBuf,
    /// When its first frame is due.
    start: f64,
    /// When it is first heard in full, when it begins to fade, and when it is gone.
    risen: f64,
    fading: f64,
    gone: f64,
    level: f64,
}

impl Soundtrack {
    /// That of a show, if it has one. A clip cuts it as it cuts the notes.
    pub fn of(show: &Show, timeline: &Timeline) -> Result<Option<Self>, SoundError> {
        let (presentation, sound) = (&show.presentation, &show.presentation.sound);
        let Some(path) = sound.soundtrack.clone() else { return Ok(None) };
        let playback = |song_time: f64| match &show.subject {
            Subject::Marbles(take) if !presentation.score.notes.is_empty() => {
                timeline.music_time(song_time + take.lead_in)
            }
            _ => song_time,
        };
        let clip = presentation.clip.filter(|_| timeline.is_clip());
        let mut times = presentation.score.notes.iter().map(|note| note.time);
        let last = times.rfind(|&time| clip.is_none_or(|clip| clip.holds(time)));
        let rung = last.map_or(f64::NEG_INFINITY, |last| playback(last) + LAST_NOTE);
        let cut = clip.map_or(f64::INFINITY, |clip| playback(clip.to).max(rung + FALL.0));
        let gone = cut.min(timeline.duration());
        let soundtrack = Self {
            files: presentation.files.clone(),
            start: playback(0.0) - sound.soundtrack_start.unwrap_or(0.0),
            risen: clip.map_or(f64::NEG_INFINITY, |clip| playback(clip.from)),
            fading: rung.max(gone - FALL.1).min(gone - FALL.0),
            gone,
            level: sound.levels.keys,
            path: path.clone(),
        };
        let opened = soundtrack.frames(soundtrack.start);
        opened.map(|_| Some(soundtrack)).map_err(|cause| SoundError::Soundtrack { path, cause })
    }

    /// Its frames from a time on.
    pub fn frames(&self, from: f64) -> Result<Frames, RecordingError> {
        let recording = self.files.open_recording(&self.path, (from - self.start).max(0.0))?;
        let wait = iter::repeat_n([0.0; 2], ((self.start - from) * RATE).round() as usize);
        Ok(Box::new(wait.chain(recording.frames(SAMPLE_RATE))))
    }

    /// The factor of its samples at a time.
    pub fn gain(&self, time: f64) -> f64 {
        let rising = (time - self.risen) / RISE + 1.0;
        let falling = (self.gone - time) / (self.gone - self.fading);
        self.level * rising.min(falling).clamp(0.0, 1.0)
    }
}
