//! The words that a MIDI file sings.

use retrograde_show::performance::Lyric;

use super::clock::Clock;
use super::names::TextDecoder;
use super::track::{RawTrack, Text};

/// What karaoke files put before a syllable that begins a line or a verse.
const NEW_LINE: [char; 2] = ['/', '\\'];

/// Scripts from Thai's on, in Unicode's order, are mostly written with no spaces between words.
const UNSPACED: char = '\u{0E00}';

/// Its lyric events, in order of time. A karaoke file that has none sings its text events, but for
/// the headings that begin with `@`.
pub(super) fn read(tracks: &[RawTrack], clock: &Clock, decoder: &TextDecoder) -> Vec<Lyric> {
    let texts = || tracks.iter().flat_map(|track| &track.texts);
    let is_karaoke =
        texts().all(|it| !it.is_lyric) && texts().any(|it| it.bytes.starts_with(b"@K"));
    let is_heading = |text: &Text| text.bytes.starts_with(b"@");
    let is_return = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let mut lyrics: Vec<Lyric> = Vec::new();
    for (track, raw) in (0..).zip(tracks) {
        let first = lyrics.len();
        // The track of the words is the one that has the song's title, `@T`.
        let sings_text = is_karaoke && raw.texts.iter().any(|it| it.bytes.starts_with(b"@T"));
        let sung = || raw.texts.iter().filter(|it| it.is_lyric || sings_text && !is_heading(it));
        // Some files have no spaces, and only a hyphen says that a word goes on.
        let has_spaces = sung().any(|it| it.bytes.contains(&b' '));
        for text in sung() {
            let line = decoder.line(text.bytes);
            let starts_line =
                line.starts_with(NEW_LINE) || text.bytes.first().is_some_and(is_return);
            let written = line.replace(NEW_LINE, " ");
            if let Some(before) = lyrics[first..].last_mut() {
                before.ends_line |= starts_line;
            }
            if let Some(before) = lyrics[first..].last_mut()
                && written.starts_with(' ')
                && !before.text.ends_with(' ')
            {
                before.text.push(' ');
            }
            let (syllable, time) = (written.trim(), clock.seconds(text.tick));
            let ends_line = text.bytes.last().is_some_and(is_return);
            let text = match syllable.strip_suffix('-') {
                Some(unfinished) => unfinished.to_owned(),
                None if written.ends_with(' ')
                    || !has_spaces && written.ends_with(|it| it < UNSPACED) =>
                {
                    format!("{syllable} ")
                }
                None => syllable.to_owned(),
            };
            let is_sung = !text.trim().is_empty();
            lyrics.extend(is_sung.then_some(Lyric { time, track, text, ends_line }));
        }
    }
    lyrics.sort_by(|a, b| a.time.total_cmp(&b.time));
    lyrics
}
