//! Whether the music that a take sounds is the music that its marbles strike.

use std::ops::RangeInclusive;

use retrograde_core::Take;
use retrograde_show::midi_message::{self as message, PITCH_BEND};
use retrograde_show::performance::Tone;
use retrograde_show::{Note, Score};

/// Seconds by which a note and its MIDI message may differ: enough for rounding, and not to be heard.
const TOGETHER: f64 = 1e-3;

/// How many of the score's notes, struck or not, have no note of their own among its MIDI messages.
/// A soundfont plays those messages, so such a note would be seen and not heard.
pub(super) fn notes_not_performed(score: &Score, take: &Take) -> usize {
    let performance = score.performance();
    if performance.tones.is_empty() {
        return 0;
    }
    // A solo's bars cover only its tune.
    let pitches = || {
        let backing = score.unstruck.iter().map(|note| note.pitch);
        take.targets.iter().filter_map(|target| target.pitch).chain(backing).map(i32::from)
    };
    let keys = pitches().min().unwrap_or(0)..=pitches().max().unwrap_or(0);
    // A drum has no pitch, and a note that bends passes through several.
    let mut bends = [false; 17];
    for (kind, channel) in score.midi.iter().map(|event| message::split(event.1)) {
        bends[usize::from(channel)] |= kind == PITCH_BEND;
    }
    let agrees = |tone: &Tone, note: &Note| {
        tone.note.channel == note.channel
            && (is_on_key(performance.heard_pitch(tone), note.pitch, &keys)
                || tone.drums
                || bends[usize::from(tone.note.channel)])
    };

    let tones = &performance.tones;
    let mut is_taken = vec![false; tones.len()];
    let mut has_no_tone = |note: &&Note| {
        let first = tones.partition_point(|tone| tone.note.time < note.time - TOGETHER);
        let mut near =
            (first..tones.len()).take_while(|&at| tones[at].note.time <= note.time + TOGETHER);
        let found = near.find(|&at| !is_taken[at] && agrees(&tones[at], note));
        found.inspect(|&at| is_taken[at] = true).is_none()
    };
    score.notes.iter().chain(&score.unstruck).filter(&mut has_no_tone).count()
}

/// Whether a pitch is played on this key. One beyond the keyboard moves onto it by octaves.
fn is_on_key(pitch: i32, key: u8, keys: &RangeInclusive<i32>) -> bool {
    let apart = pitch - i32::from(key);
    apart == 0 || (apart % 12 == 0 && !keys.contains(&pitch))
}
