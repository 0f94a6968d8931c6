//! Pairs each note-on with its note-off.

use std::collections::{BTreeMap, VecDeque};

use retrograde_show::midi_message::{
    self as message, ALL_NOTES_OFF, ALL_SOUND_OFF, CONTROLLER, DRUMS, NOTE_OFF, NOTE_ON,
};
use retrograde_show::{MidiEvent, Note};

use super::damage::{Damage, DamageLog};

/// The notes of a track that ends at `end`. Where notes of one key overlap, the first to start is
/// the first to stop.
pub(super) fn pair(
    events: &[MidiEvent],
    track: u16,
    end: f64,
    damage: &mut DamageLog,
) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    // For each channel, from 1, the indexes of the notes that are sounding at each pitch.
    let mut sounding: [BTreeMap<u8, VecDeque<usize>>; 17] = Default::default();
    let release = |note: &mut Note, time: f64| note.length = time - note.time;

    for &MidiEvent(time, status, first, second) in events {
        let (kind, channel) = message::split(status);
        let keys = &mut sounding[usize::from(channel)];
        match (kind, first, second) {
            (NOTE_ON, pitch, velocity @ 1..) => {
                keys.entry(pitch).or_default().push_back(notes.len());
                notes.push(Note { time, length: 0.0, pitch, velocity, track, channel });
            }
            (NOTE_ON | NOTE_OFF, pitch, _) => {
                if let Some(index) = keys.get_mut(&pitch).and_then(VecDeque::pop_front) {
                    release(&mut notes[index], time);
                }
            }
            (CONTROLLER, ALL_SOUND_OFF | ALL_NOTES_OFF, _) => {
                for index in std::mem::take(keys).into_values().flatten() {
                    release(&mut notes[index], time);
                }
            }
            _ => {}
        }
    }
    for index in sounding.into_iter().flat_map(BTreeMap::into_values).flatten() {
        release(&mut notes[index], end);
        // A drum stops by itself, so many files never release one.
        if notes[index].channel != DRUMS {
            damage.in_track(track, Damage::HangingNote);
        }
    }
    notes
}
