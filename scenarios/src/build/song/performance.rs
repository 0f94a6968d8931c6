//! The channel messages behind the strikes: what a soundfont plays, and the sustain pedal.

use retrograde_show::MidiEvent;
use retrograde_show::midi_message::{
    self as message, ALL_NOTES_OFF, CONTROLLER, DRUMS, KEY_PRESSURE, NOTE_OFF, NOTE_ON,
    RESET_CONTROLLERS, SUSTAIN,
};

use super::Arrangement;
use crate::limits;

/// The least value of the sustain controller that holds the pedal down.
const PEDAL_DOWN: u8 = 64;

/// The messages of every track, cut, transposed and retimed as the strikes are. Settings from
/// before the chosen part, such as instruments, take effect at its start.
pub(super) fn arrange(events: &[MidiEvent], arrangement: &Arrangement) -> Vec<MidiEvent> {
    let end = arrangement.retime(arrangement.to).min(limits::MUSIC_SECONDS);
    let kept = events.partition_point(|event| arrangement.retime(event.0) < end);
    let adapt = |&MidiEvent(time, status, first, second): &MidiEvent| {
        let (kind, channel) = message::split(status);
        let names_key = matches!(kind, NOTE_ON | NOTE_OFF | KEY_PRESSURE);
        let shift = if names_key && channel != DRUMS { arrangement.transpose } else { 0 };
        let first = first.checked_add_signed(shift).filter(|&key| key < 128)?;
        let event = MidiEvent(arrangement.retime(time), status, first, second);
        (time >= arrangement.from || !names_key).then_some(event)
    };
    let mut arranged: Vec<_> = events[..kept].iter().filter_map(adapt).collect();
    if kept < events.len() {
        for status in CONTROLLER..CONTROLLER + 16 {
            arranged.extend([SUSTAIN, ALL_NOTES_OFF].map(|which| MidiEvent(end, status, which, 0)));
        }
    }
    arranged
}

/// The spans `(channel, down, up)` for which a sustain pedal is held, in order of `down`.
pub(super) fn pedal_spans(events: &[MidiEvent]) -> Vec<(u8, f64, f64)> {
    let end = events.last().map_or(0.0, |event| event.0);
    let mut spans: Vec<(u8, f64, f64)> = Vec::new();
    // For each channel, from 1, the index of the span that is open.
    let mut open = [None; 17];
    for &MidiEvent(time, status, controller, value) in events {
        let (kind, channel) = message::split(status);
        let open = &mut open[usize::from(channel)];
        match (kind, controller, value, *open) {
            (CONTROLLER, SUSTAIN, PEDAL_DOWN.., None) => {
                *open = Some(spans.len());
                spans.push((channel, time, end));
            }
            (CONTROLLER, SUSTAIN, ..PEDAL_DOWN, Some(index))
            | (CONTROLLER, RESET_CONTROLLERS, _, Some(index)) => {
                spans[index].2 = time;
                *open = None;
            }
            _ => {}
        }
    }
    spans.retain(|(_, down, up)| down < up);
    spans
}
