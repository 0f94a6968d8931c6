//! Finds the header and the tracks among a file's chunks.

use memchr::memmem::find;

use super::MidiError;
use super::clock::Division;
use super::damage::{Damage, DamageLog};

const HEADER: &[u8; 4] = b"MThd";
const TRACK: &[u8; 4] = b"MTrk";
const END_OF_TRACK: &[u8] = &[0xFF, 0x2F, 0x00];
const END_THEN_TRACK: &[u8] = b"\xFF\x2F\x00MTrk";
/// Bytes of a chunk's name and length.
const CHUNK_HEAD: usize = 8;
/// Bytes of the header's three numbers.
const HEADER_BODY: usize = 6;

/// A file taken apart.
pub(super) struct Chunks<'a> {
    /// Whether the tracks play one after another (format 2), not together.
    pub in_turn: bool,
    pub division: Division,
    pub tracks: Vec<&'a [u8]>,
}

/// Whether a file that starts with these bytes is MIDI.
pub(crate) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(HEADER) || is_rmid(start)
}

fn is_rmid(start: &[u8]) -> bool {
    start.starts_with(b"RIFF") && start.get(8..12) == Some(b"RMID")
}

pub(super) fn split<'a>(bytes: &'a [u8], damage: &mut DamageLog) -> Result<Chunks<'a>, MidiError> {
    let file = standard_part(bytes, damage)?;
    let (_, length, rest) = chunk_head(file).ok_or(MidiError::CutHeader)?;
    let numbers: &[u8; HEADER_BODY] = rest.first_chunk().ok_or(MidiError::CutHeader)?;
    let [format, count, division] =
        [0, 2, 4].map(|at| u16::from_be_bytes([numbers[at], numbers[at + 1]]));
    if format > 2 {
        damage.in_file(Damage::UnknownFormat);
    }
    let after_header = rest.get(length.max(HEADER_BODY)..).filter(|after| starts_chunk(after));
    let tracks = track_bodies(after_header.unwrap_or(&rest[HEADER_BODY..]), damage)?;
    if tracks.len() != usize::from(count) {
        damage.in_file(Damage::TrackCount);
    }
    Ok(Chunks { in_turn: format == 2, division: Division::from_header(division)?, tracks })
}

/// The bytes from `MThd` on, without an RMID wrapper or anything else that comes before.
fn standard_part<'a>(bytes: &'a [u8], damage: &mut DamageLog) -> Result<&'a [u8], MidiError> {
    let start = find(bytes, HEADER).ok_or(match bytes.trim_ascii_start().first() {
        None => MidiError::Empty,
        Some(b'<') => MidiError::WebPage,
        Some(_) => MidiError::NotMidi,
    })?;
    let (before, file) = bytes.split_at(start);
    // RMID keeps the song in a `data` chunk with a little-endian length. Other chunks may follow.
    if let Some(&[b'd', b'a', b't', b'a', a, b, c, d]) = before.last_chunk() {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        return Ok(file.get(..length).filter(|song| song.ends_with(END_OF_TRACK)).unwrap_or(file));
    }
    if start > 0 {
        damage.in_file(Damage::StrayBytes);
    }
    Ok(file)
}

/// A chunk's name, its stated length, and all the bytes after those.
fn chunk_head(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    Some((name, u32::from_be_bytes(*length) as usize, rest))
}

/// Whether a track starts here, or a whole chunk of some other kind.
fn starts_chunk(bytes: &[u8]) -> bool {
    chunk_head(bytes).is_some_and(|(name, length, rest)| {
        let printable = name.iter().all(|byte| (b' '..=b'~').contains(byte));
        name == TRACK || (printable && length <= rest.len())
    })
}

fn track_bodies<'a>(
    mut bytes: &'a [u8],
    damage: &mut DamageLog,
) -> Result<Vec<&'a [u8]>, MidiError> {
    let mut tracks = Vec::new();
    while !bytes.is_empty() {
        let step = match chunk_head(bytes).filter(|_| starts_chunk(bytes)) {
            Some((TRACK, stated, rest)) => {
                let index = u16::try_from(tracks.len()).ok().filter(|&index| index < u16::MAX);
                let index = index.ok_or(MidiError::TooManyTracks)?;
                let length = true_length(rest, stated);
                if length != stated {
                    damage.in_track(index, Damage::TrackLength);
                }
                tracks.push(&rest[..length]);
                CHUNK_HEAD + length
            }
            // The standard asks readers to pass over chunks that they do not know.
            Some((_, length, _)) => CHUNK_HEAD + length,
            None => {
                damage.in_file(Damage::StrayBytes);
                1 + find(&bytes[1..], TRACK).unwrap_or(bytes.len() - 1)
            }
        };
        bytes = &bytes[step..];
    }
    Ok(tracks)
}

/// The length of the track that `rest` starts with, which some writers misstate.
fn true_length(rest: &[u8], stated: usize) -> usize {
    if let Some((body, after)) = rest.split_at_checked(stated)
        && (body.ends_with(END_OF_TRACK) || after.is_empty() || after.starts_with(TRACK))
    {
        return find(body, END_THEN_TRACK).map_or(stated, |at| at + END_OF_TRACK.len());
    }
    let room = &rest[..find(rest, TRACK).unwrap_or(rest.len())];
    let marker = memchr::memmem::rfind(room, END_OF_TRACK);
    marker.map_or(stated.min(room.len()), |at| at + END_OF_TRACK.len())
}
