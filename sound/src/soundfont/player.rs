//! A band being played forwards.

use super::band::{Band, Sounding};
use super::voice::Voice;
use crate::block::{BLOCK, Block, RATE, Window};

/// Voices that may sound at once. A pedalled piano in stereo needs over a hundred.
const POLYPHONY: usize = 160;

/// The seconds after its damper for which a note is still started by a seek.
const LONGEST_TAIL: f64 = 2.0;

/// The voices that are sounding.
pub(crate) struct Player(Vec<Voice>);

impl Player {
    /// A player with the notes that began before `window` and still sound in it.
    pub fn new(band: &Band, window: &Window) -> Self {
        let begun = band.notes.partition_point(|note| window.offset_of(note.start) < 0.0);
        let rings = |note: &&Sounding| window.offset_of(note.end) > -LONGEST_TAIL * RATE;
        let mut notes: Vec<_> = band.notes[..begun].iter().filter(rings).collect();
        // If there are too many, those that end last matter most.
        notes.sort_by(|a, b| b.end.total_cmp(&a.end));
        Self(notes.into_iter().flat_map(|note| voices(note, window)).take(POLYPHONY).collect())
    }

    /// Adds one block of the band to `out`.
    pub fn play(&mut self, band: &Band, level: f64, window: &Window, out: &mut Block) {
        let due = window.due(&band.notes, |note| note.start, 0);
        self.0.extend(due.flat_map(|note| voices(note, window)));
        if self.0.len() > POLYPHONY {
            self.0.sort_by(|a, b| b.loudness.total_cmp(&a.loudness));
            self.0.truncate(POLYPHONY);
        }
        let is_past = |time| window.offset_of(time) < BLOCK as f64;
        self.0.retain_mut(|voice| {
            voice.play(band.setting(voice.channel, is_past), level as f32, window, out)
        });
    }
}

fn voices(note: &Sounding, window: &Window) -> impl Iterator<Item = Voice> {
    note.regions.iter().map(move |region| Voice::new(note, region, window))
}
