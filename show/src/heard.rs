//! Cuts a song down to what a show plays of it, so that a take gives away no more than that.

use std::collections::{BTreeMap, BTreeSet};

use crate::look::Lyrics;
use crate::midi_message::*;
use crate::performance::{Body, Lyric, Message, Performance, Tone};
use crate::{Note, Presentation, Score};

/// The seconds after a clip for which its last chord may ring, and so follows the controllers.
const RINGING: f64 = 10.0;

/// The controllers whose effect depends on the order in which they came.
const ORDERED: [u8; 8] = [
    BANK,
    DATA,
    DATA_FINE,
    PARAMETER,
    PARAMETER_FINE,
    UNREGISTERED,
    UNREGISTERED_FINE,
    RESET_CONTROLLERS,
];

impl Presentation {
    /// The syllables that are shown: those within the clip, of the track that sings the most there.
    pub fn shown_lyrics(&self) -> Vec<Lyric> {
        let is_shown = |lyric: &&Lyric| {
            self.look.lyrics == Lyrics::On && self.clip.is_none_or(|clip| clip.holds(lyric.time))
        };
        let mut by_track: BTreeMap<u16, Vec<Lyric>> = BTreeMap::new();
        for lyric in self.score.lyrics.iter().filter(is_shown) {
            by_track.entry(lyric.track).or_default().push(lyric.clone());
        }
        by_track.into_values().rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// The score without the notes that are outside the clip, or on tracks that nothing plays,
    /// and without the lyrics that are not shown. What is left sounds exactly as it did.
    pub(crate) fn heard_score(&self) -> Score {
        let Self { score, clip, sound, .. } = self;
        let messages = score.messages();
        let performance = Performance::of(&messages);
        let part = |note: &Note| (note.track, note.channel);
        let on_keys: BTreeSet<_> = score.notes.iter().chain(&score.unstruck).map(part).collect();
        let is_in_clip = |tone: &Tone| clip.is_none_or(|clip| clip.holds(tone.note.time));
        let is_played = |tone: &Tone| {
            on_keys.contains(&part(&tone.note))
                || sound.soundfont.is_some() && sound.level_of(&tone.note) > 0.0
        };
        let is_heard = |tone: &Tone| is_in_clip(tone) && is_played(tone);
        let mut score = score.clone();
        score.lyrics = self.shown_lyrics();
        if performance.tones.iter().all(is_heard) {
            return score;
        }
        score.lacks_backing = performance.tones.iter().any(|it| is_in_clip(it) && !is_played(it));

        let heard = || performance.tones.iter().filter(|tone| is_heard(tone));
        let port_of = |tone: &Tone| performance.channels[tone.channel].port;
        let channels: BTreeSet<_> =
            heard().map(|tone| (port_of(tone), tone.note.channel)).collect();
        let from = clip.map_or(0.0, |clip| clip.from);
        let rung = clip.map_or(f64::INFINITY, |clip| clip.to + RINGING);
        let until = heard().map(|tone| performance.damping(tone)).fold(rung, f64::max);
        let superseded = superseded_before(from, &messages);

        // Tones are in the order of their note-ons.
        let mut tones = performance.tones.iter();
        let mut is_kept = |index: usize, &Message { time, port, body, .. }: &Message| match body {
            Body::Channel(status, _, value) => match split(status) {
                (NOTE_ON, _) if value > 0 => tones.next().is_some_and(is_heard),
                (NOTE_ON | NOTE_OFF | KEY_PRESSURE, _) => false,
                (_, channel) => {
                    time <= until
                        && channels.contains(&(port, channel))
                        && !superseded.contains(&index)
                }
            },
            _ => time <= until && body != Body::EndOfTrack,
        };
        let kept = messages.iter().enumerate().filter(|(index, message)| is_kept(*index, message));
        let releases = heard().map(|tone| {
            let body = Body::Channel(NOTE_OFF + tone.note.channel - 1, tone.note.pitch, 0);
            Message { time: tone.released, track: tone.note.track, port: port_of(tone), body }
        });
        let mut kept: Vec<Message> = kept.map(|(_, message)| *message).chain(releases).collect();
        kept.sort_by(|a, b| a.time.total_cmp(&b.time));
        score.set_messages(kept);
        let is_on_a_heard_channel = |channel| channels.iter().any(|heard| heard.1 == channel);
        score.pedal.retain(|&(channel, down, up)| {
            from < up && down <= until && is_on_a_heard_channel(channel)
        });
        score
    }
}

/// The indexes of the movements of pedals, wheels and faders that another replaces before `time`.
fn superseded_before(time: f64, messages: &[Message]) -> BTreeSet<usize> {
    let mut latest = BTreeMap::new();
    let earlier = messages.iter().take_while(|message| message.time < time).enumerate();
    let replaced = earlier.filter_map(|(index, message)| {
        let Body::Channel(status, first, _) = message.body else { return None };
        let control = match split(status).0 {
            CONTROLLER if !ORDERED.contains(&first) => first,
            PITCH_BEND | CHANNEL_PRESSURE => 0,
            _ => return None,
        };
        latest.insert((message.port, status, control), index)
    });
    replaced.collect()
}
