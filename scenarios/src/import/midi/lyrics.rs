//! The words that a MIDI file sings.

use retrograde_show::performance::Lyric;

use super::clock::Clock;
use super::names::TextDecoder;
use super::track::{RawTrack, Text};

/// What karaoke files put before a syllable that begins a line or a verse.
const NEW_LINE: [char; 2] = ['/', '\\'];

/// Its lyric events, in order of time. A karaoke file that has none sings its text events, but for
/// the headings that begin with `@`.
pub(super) fn read(tracks: &[RawTrack], clock: &Clock, decoder: &TextDecoder) -> Vec<Lyric> {
    let texts = || tracks.iter().flat_map(|track| &track.texts);
    let is_karaoke =
        texts().all(|it| !it.is_lyric) && texts().any(|it| it.bytes.starts_with(b"@K"));
    let is_heading = |text: &Text| text.bytes.starts_with(b"@");
    let mut lyrics: Vec<Lyric> = Vec::new();
    for (track, raw) in (0..).zip(tracks) {
        let first = lyrics.len();
        // The track of the words is the one that has the song's title, `@T`.
        let sings_text = is_karaoke && raw.texts.iter().any(|it| it.bytes.starts_with(b"@T"));
        for text in raw.texts.iter().filter(|it| it.is_lyric || sings_text && !is_heading(it)) {
            let written = decoder.line(text.bytes).replace(NEW_LINE, " ");
            if let Some(before) = lyrics[first..].last_mut()
                && written.starts_with(' ')
                && !before.text.ends_with(' ')
            {
                before.text.push(' ');
            }
            let (syllable, time) = (written.trim(), clock.seconds(text.tick));
            let text = match syllable.strip_suffix('-') {
                Some(unfinished) => unfinished.to_owned(),
                None if written.ends_with(' ') => format!("{syllable} "),
                None => syllable.to_owned(),
            };
            lyrics.extend((!text.trim().is_empty()).then_some(Lyric { time, track, text }));
        }
    }
    lyrics.sort_by(|a, b| a.time.total_cmp(&b.time));
    lyrics
}
