//! The messages behind the strikes: what a soundfont plays, and the sustain pedal.

use std::collections::BTreeMap;

use retrograde_show::midi_message::{
    self as message, ALL_NOTES_OFF, CONTROLLER, KEY_PRESSURE, NOTE_OFF, NOTE_ON, SUSTAIN,
};
use retrograde_show::performance::{Body, Channel, Lyric, Message};

use super::Arrangement;
use crate::import::Piece;
use crate::limits;

impl Arrangement {
    /// The messages of every track, cut, transposed and retimed as the strikes are. Settings from
    /// before the chosen part, such as instruments, take effect at its start.
    pub(super) fn messages(&self, Piece { messages, performance, .. }: &Piece) -> Vec<Message> {
        let channels: BTreeMap<(u8, u8), &Channel> = (performance.channels.iter())
            .map(|channel| ((channel.port, channel.number), channel))
            .collect();
        let adapt = |&Message { time, track, port, mut body }: &Message| {
            if let Body::Channel(status, key, _) = &mut body
                && let (NOTE_ON | NOTE_OFF | KEY_PRESSURE, channel) = message::split(*status)
            {
                if time < self.from {
                    return None;
                }
                if !channels[&(port, channel)].setting_at(time).drums {
                    *key = transposed(*key, self.transpose);
                }
            }
            Some(Message { time: self.retime(time), track, port, body })
        };
        let end = self.end();
        let kept = messages.partition_point(|message| self.retime(message.time) < end);
        let mut arranged: Vec<_> = messages[..kept].iter().filter_map(adapt).collect();
        if kept < messages.len() {
            for &(port, channel) in channels.keys() {
                arranged.extend([SUSTAIN, ALL_NOTES_OFF].map(|controller| {
                    let body = Body::Channel(CONTROLLER + channel - 1, controller, 0);
                    Message { time: end, track: 0, port, body }
                }));
            }
        }
        arranged
    }

    /// The spans `(channel, down, up)` for which a sustain pedal is held, in order of `down`.
    pub(super) fn pedal_spans(&self, piece: &Piece) -> Vec<(u8, f64, f64)> {
        let retime = |time| self.retime(time).min(self.end());
        let mut spans = Vec::new();
        for channel in &piece.performance.channels {
            let span = |&(down, up): &(f64, f64)| (channel.number, retime(down), retime(up));
            spans.extend(channel.sustained().iter().map(span).filter(|(_, down, up)| down < up));
        }
        spans.sort_by(|a, b| a.1.total_cmp(&b.1));
        spans
    }

    /// The words that are sung in the chosen part, by any track.
    pub(super) fn lyrics(&self, piece: &Piece) -> Vec<Lyric> {
        let sung = piece.lyrics.iter().filter(|lyric| self.plays(lyric.time));
        let retimed = sung.map(|lyric| Lyric { time: self.retime(lyric.time), ..lyric.clone() });
        retimed.filter(|lyric| lyric.time <= limits::MUSIC_SECONDS).collect()
    }

    /// When, in the scene, the music is cut off.
    fn end(&self) -> f64 {
        self.retime(self.to).min(limits::MUSIC_SECONDS)
    }
}

/// A key moved by some semitones, and then by octaves until MIDI has it.
fn transposed(key: u8, semitones: i8) -> u8 {
    match i16::from(key) + i16::from(semitones) {
        low @ ..0 => low.rem_euclid(12) as u8,
        high @ 128.. => 127 - (127 - high).rem_euclid(12) as u8,
        key => key as u8,
    }
}
