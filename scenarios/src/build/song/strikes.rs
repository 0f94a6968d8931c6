//! Notes that are too close for two marbles share one strike.

use retrograde_show::Note;

use crate::limits;

/// Seconds after a strike within which another note of the same key shares it. The extra
/// nanosecond keeps rounding from deciding a gap of exactly 30 ms.
const SHARED: f64 = 0.030 + 1e-9;

/// The strikes for notes in order of time. A shared one is as loud and long as any of its notes,
/// and belongs to the track of the loudest.
pub(super) fn merge(notes: impl Iterator<Item = Note>) -> Vec<Note> {
    let mut strikes: Vec<Note> = Vec::new();
    let mut latest_of_key = [None::<usize>; 128];
    for note in notes {
        let latest = &mut latest_of_key[usize::from(note.pitch)];
        match latest.map(|index| &mut strikes[index]) {
            Some(strike) if note.time - strike.time <= SHARED => {
                if note.velocity > strike.velocity {
                    *strike = Note { time: strike.time, length: strike.length, ..note };
                }
                strike.length = strike.length.max(note.time + note.length - strike.time);
            }
            _ => {
                *latest = Some(strikes.len());
                strikes.push(note);
            }
        }
    }
    for strike in &mut strikes {
        strike.length = strike.length.min(limits::NOTE_SECONDS);
    }
    strikes
}

/// One line that counts what happened to notes, or `None` if every count is zero.
pub(super) fn report(changes: &[(usize, &str)]) -> Option<String> {
    let parts: Vec<_> = changes
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} note{} {what}", if *count == 1 { "" } else { "s" }))
        .collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}
