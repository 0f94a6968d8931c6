//! Where a note of the song falls in playback, and whether a clip keeps it.

use retrograde_core::Take;
use retrograde_show::Presentation;
use retrograde_show::output::{Clip, Timeline};

/// Seconds within which notes are one chord.
const CHORD: f64 = 0.05;
/// Seconds by which a note may outlast the start of the next, and be no part of its harmony.
const LEGATO: f64 = 0.08;

#[derive(Clone, Copy)]
pub(crate) struct Placing {
    timeline: Timeline,
    lead_in: f64,
    clip: Option<Clip>,
    /// When, in the song, a clip's last chord is struck.
    last_chord: Option<f64>,
}

impl Placing {
    /// `onsets` are the song times of all the pitched notes that will be played.
    pub fn new(
        take: &Take,
        presentation: &Presentation,
        timeline: Timeline,
        onsets: impl Iterator<Item = f64>,
    ) -> Self {
        let clip = presentation.clip.filter(|_| timeline.is_clip());
        let last_of = |clip: Clip| onsets.filter(|&time| clip.holds(time)).reduce(f64::max);
        Self { timeline, lead_in: take.lead_in, clip, last_chord: clip.and_then(last_of) }
    }

    /// The playback time of a song time.
    pub fn time(&self, song_time: f64) -> f64 {
        self.timeline.music_time(song_time + self.lead_in)
    }

    /// The playback times at which a note is struck and damped, if it is played. What sounds at a
    /// clip's last chord rings on to the end.
    pub fn note(&self, struck: f64, damped: f64) -> Option<(f64, f64)> {
        let rings_on = self.last_chord.is_some_and(|last| {
            (struck - last).abs() <= CHORD || (struck < last && damped > last + LEGATO)
        });
        let start = self.time(struck);
        let end = if rings_on { self.timeline.duration() } else { self.time(damped) };
        self.clip.is_none_or(|clip| clip.holds(struck)).then_some((start, end.max(start)))
    }
}
