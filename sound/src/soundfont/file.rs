//! Opens a SoundFont file: an `.sf2`, or an `.sf3` whose samples are compressed.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use retrograde_show::{Files, OpenFile};

use super::samples::Samples;
use super::zones::Presets;
use crate::SoundError;

/// The four letters that name a chunk.
pub(super) type Name = [u8; 4];

/// The bytes of each table that describes the font's sounds.
pub(super) type Tables = BTreeMap<Name, Vec<u8>>;

/// A font whose tables have been read. Its samples are read as they are needed.
pub(crate) struct SoundFont {
    pub(super) presets: Presets,
    pub(super) samples: Samples,
}

impl SoundFont {
    pub fn open(files: &Files, path: &Path) -> Result<Self, SoundError> {
        let unreadable = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => SoundError::NoSoundFont(path.into()),
            _ => SoundError::Unreadable { path: path.into(), cause },
        };
        let unusable =
            |cause: &str| SoundError::NotASoundFont { path: path.into(), cause: cause.into() };
        let OpenFile { contents: mut file, size, .. } = files.open(path).map_err(unreadable)?;
        let mut head = [0; 12];
        if file.read_exact(&mut head).is_err()
            || !(head.starts_with(b"RIFF") && head.ends_with(b"sfbk"))
        {
            return Err(unusable("it does not begin as one"));
        }
        let (data, mut tables) =
            contents(&mut file, size).ok_or_else(|| unusable("it is cut short"))?;
        let (Some(presets), Some(headers)) = (Presets::read(&tables), tables.remove(b"shdr"))
        else {
            return Err(unusable("its tables are damaged"));
        };
        Ok(Self { presets, samples: Samples::new(path, file, data, headers) })
    }
}

/// The 16-bit number at a place in a record.
pub(super) fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

/// Where the samples lie, and the tables. Gives `None` if the file ends before it has had both.
fn contents(file: &mut (impl Read + Seek), size: u64) -> Option<(Range<u64>, Tables)> {
    let (mut samples, mut tables) = (None, Tables::new());
    while samples.is_none() || tables.is_empty() {
        let (name, list) = chunk(file, size)?;
        let kind = if &name == b"LIST" { read_name(file)? } else { name };
        while matches!(&kind, b"sdta" | b"pdta") && file.stream_position().ok()? + 1 < list.end {
            let (name, body) = chunk(file, size)?;
            if &name == b"smpl" {
                samples = Some(body.clone());
            } else if &kind == b"pdta" {
                let mut table = vec![0; usize::try_from(body.end - body.start).ok()?];
                file.read_exact(&mut table).ok()?;
                tables.insert(name, table);
            }
            file.seek(SeekFrom::Start(body.end)).ok()?;
        }
        file.seek(SeekFrom::Start(list.end)).ok()?;
    }
    Some((samples?, tables))
}

/// Reads a chunk's head, and gives its name and where its body lies.
fn chunk(file: &mut (impl Read + Seek), size: u64) -> Option<(Name, Range<u64>)> {
    let mut name = read_name(file)?;
    // A chunk of odd length should be followed by a zero, though not every writer adds one.
    if name[0] == 0 {
        file.seek_relative(-3).ok()?;
        name = read_name(file)?;
    }
    let length = u64::from(u32::from_le_bytes(read_name(file)?));
    let start = file.stream_position().ok()?;
    (start + length <= size).then_some((name, start..start + length))
}

fn read_name(file: &mut impl Read) -> Option<Name> {
    let mut name = [0; 4];
    file.read_exact(&mut name).ok().map(|()| name)
}
