//! Writes a piece as a Standard MIDI File, so that it can be corrected in another program.

use retrograde_show::midi_message::{CHANNEL_PRESSURE, PROGRAM, split};
use retrograde_show::performance::Body;

use super::track::{LARGEST_NUMBER, META, META_END, META_NAME, META_PORT};
use crate::import::Piece;

const META_LYRIC: u8 = 0x05;
/// The file names no tempo, so it has two beats a second.
const TICKS_A_BEAT: u16 = 960;
const TICKS_A_SECOND: f64 = 2.0 * TICKS_A_BEAT as f64;

/// A file of format 1, with the piece's channel messages, lyrics and names.
pub(crate) fn write(piece: &Piece) -> Vec<u8> {
    let named = |name: &String| vec![(0.0, meta(META_NAME, name.as_bytes()))];
    let mut tracks: Vec<Vec<(f64, Vec<u8>)>> = piece.names.iter().map(named).collect();
    let mut ports = vec![0; tracks.len()];
    for message in &piece.messages {
        let (Body::Channel(status, first, second), track) =
            (message.body, usize::from(message.track))
        else {
            continue;
        };
        if std::mem::replace(&mut ports[track], message.port) != message.port {
            tracks[track].push((message.time, meta(META_PORT, &[message.port])));
        }
        let length = if matches!(split(status).0, PROGRAM | CHANNEL_PRESSURE) { 2 } else { 3 };
        tracks[track].push((message.time, [status, first, second][..length].to_vec()));
    }
    for lyric in &piece.lyrics {
        let text = lyric.text.clone() + if lyric.ends_line { "\r" } else { "" };
        tracks[usize::from(lyric.track)].push((lyric.time, meta(META_LYRIC, text.as_bytes())));
    }
    let header = [1, tracks.len() as u16, TICKS_A_BEAT].map(u16::to_be_bytes);
    let chunks = tracks.into_iter().flat_map(|events| chunk(b"MTrk", &timed(events)));
    chunk(b"MThd", header.as_flattened()).into_iter().chain(chunks).collect()
}

/// The events of a track in order, each after the ticks since the last.
fn timed(mut events: Vec<(f64, Vec<u8>)>) -> Vec<u8> {
    events.sort_by(|a, b| a.0.total_cmp(&b.0));
    events.push((0.0, meta(META_END, &[])));
    let (mut bytes, mut now) = (Vec::new(), 0);
    for (time, event) in events {
        let wait = ((time * TICKS_A_SECOND).round() as u64).saturating_sub(now).min(LARGEST_NUMBER);
        now += wait;
        bytes.extend(number(wait).chain(event));
    }
    bytes
}

fn meta(kind: u8, contents: &[u8]) -> Vec<u8> {
    [META, kind]
        .into_iter()
        .chain(number(contents.len() as u64))
        .chain(contents.iter().copied())
        .collect()
}

/// Seven bits a byte, with the top bit set on all but the last.
fn number(value: u64) -> impl Iterator<Item = u8> {
    let places = (0..=value.max(1).ilog2() / 7).rev();
    places.map(move |place| (value >> (7 * place)) as u8 & 0x7F | u8::from(place > 0) << 7)
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_be_bytes(), contents].concat()
}
