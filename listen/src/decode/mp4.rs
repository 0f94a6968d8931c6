//! What Symphonia does not tell of an MP4 file: where its sound begins, and whether it is locked.
//!
//! The file is a tree of boxes. Each starts with its size and a name of four letters.

use std::io::{Read, Seek, SeekFrom};

use crate::RecordingError;

/// The most bytes of a file's index that are read. A film of three hours has about ten megabytes.
const LARGEST_INDEX: u64 = 64 << 20;

/// What the format of protected sound is called: by the standard, by iTunes and by Audible.
const PROTECTED: [&[u8]; 3] = [b"enca", b"drms", b"aavd"];

pub(super) fn has_signature(start: &[u8]) -> bool {
    start.get(4..8) == Some(b"ftyp")
}

/// The seconds at the start of the sound that are not to be played. An AAC encoder puts some tens
/// of milliseconds there, and says so in an edit list.
pub(super) fn priming(file: &mut (impl Read + Seek), size: u64) -> Result<f64, RecordingError> {
    let index = read_index(file, size)?;
    let is_sound = |track: &&[u8]| {
        inside(track, &[b"mdia", b"hdlr"]).and_then(|handler| handler.get(8..12)) == Some(b"soun")
    };
    let Some(track) = boxes(&index, b"trak").find(is_sound) else { return Ok(0.0) };
    let formats = inside(track, &[b"mdia", b"minf", b"stbl", b"stsd"]);
    if formats.and_then(|formats| formats.get(12..16)).is_some_and(|it| PROTECTED.contains(&it)) {
        return Err(RecordingError::Protected);
    }
    Ok(first_edit(track).unwrap_or(0.0))
}

/// The contents of the `moov` box, which often comes last.
fn read_index(file: &mut (impl Read + Seek), size: u64) -> Result<Vec<u8>, RecordingError> {
    let mut place = 0_u64;
    while place < size {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(place))?;
        file.take(16).read_to_end(&mut bytes)?;
        let Some((head, length)) = extent(&bytes) else { break };
        if &bytes[4..8] == b"moov" && length <= size - place {
            bytes.clear();
            file.seek(SeekFrom::Start(place + head))?;
            file.take((length - head).min(LARGEST_INDEX)).read_to_end(&mut bytes)?;
            return Ok(bytes);
        }
        place = place.saturating_add(length);
    }
    Err(RecordingError::CutHeader)
}

/// The second of a track's sound at which the first stretch that is played begins.
fn first_edit(track: &[u8]) -> Option<f64> {
    // Version 1 of a box has times of eight bytes, where version 0 has four.
    let width = |contents: &[u8]| if contents.first() == Some(&1) { 8 } else { 4 };
    let (header, edits) =
        (inside(track, &[b"mdia", b"mdhd"])?, inside(track, &[b"edts", b"elst"])?);
    let ticks_a_second = number(header.get(4 + 2 * width(header)..)?.get(..4)?).max(1);
    let each = width(edits);
    let mut starts = edits.get(8..)?.chunks_exact(2 * each + 4).map(|edit| &edit[each..2 * each]);
    // A negative start marks a pause.
    starts.find(|start| start[0] < 0x80).map(|start| number(start) as f64 / ticks_a_second as f64)
}

/// The lengths of the head of the box that starts here, and of the whole box.
fn extent(bytes: &[u8]) -> Option<(u64, u64)> {
    let (head, length) = match number(&bytes.get(..8)?[..4]) {
        1 => (16, number(bytes.get(8..16)?)),
        length => (8, length),
    };
    (length >= head).then_some((head, length))
}

/// The contents of each box of this name.
fn boxes<'a>(mut bytes: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let each = std::iter::from_fn(move || {
        let (head, length) = extent(bytes)?;
        let whole = bytes.split_off(..usize::try_from(length).ok()?)?;
        Some((&whole[4..8], &whole[head as usize..]))
    });
    each.filter(move |(found, _)| found == name).map(|(_, contents)| contents)
}

fn inside<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, name| boxes(bytes, name).next())
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
