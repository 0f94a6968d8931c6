//! Reads a SoundFont file.
//!
//! rustysynth refuses a chunk that it does not know, where the specification says to skip it, and
//! it trusts a file's sizes and indexes and panics on a bad one. So it is handed only the samples
//! and the tables, once they have been checked.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use retrograde_show::{Files, OpenFile};
use rustysynth::SoundFont;

use crate::SoundError;

type Name = [u8; 4];

/// Each table that indexes another (SoundFont 2.04, section 7): its name, the bytes in its
/// records, where in them the index lies, and the table indexed.
const LINKS: [(&Name, usize, usize, &Name); 4] = [
    (b"phdr", 38, 24, b"pbag"),
    (b"pbag", 4, 0, b"pgen"),
    (b"inst", 22, 20, b"ibag"),
    (b"ibag", 4, 0, b"igen"),
];

/// The bytes in a record of any indexed table.
const INDEXED_RECORD: usize = 4;

/// The tables of a font, in the order in which it has them.
const TABLES: [&Name; 9] =
    [b"phdr", b"pbag", b"pmod", b"pgen", b"inst", b"ibag", b"imod", b"igen", b"shdr"];

pub(crate) fn read(files: &Files, path: &Path) -> Result<SoundFont, SoundError> {
    let unreadable = |cause| SoundError::Unreadable { path: path.into(), cause };
    let unusable =
        |cause: &str| SoundError::NotASoundFont { path: path.into(), cause: cause.into() };
    let OpenFile { contents: mut file, size, .. } = files.open(path).map_err(unreadable)?;
    let mut head = [0; 12];
    if file.read_exact(&mut head).is_err()
        || !(head.starts_with(b"RIFF") && head.ends_with(b"sfbk"))
    {
        return Err(unusable("it does not begin as one"));
    }
    let (samples, tables) = contents(&mut file, size).ok_or_else(|| unusable("it is cut short"))?;
    if !LINKS.iter().all(|link| is_sound(&tables, link).unwrap_or(false)) {
        return Err(unusable("its tables are damaged"));
    }

    let chunk_head = |name: &Name, length: u64| [*name, (length as u32).to_le_bytes()].concat();
    let list_head =
        |name: &Name, length: u64| [&chunk_head(b"LIST", length + 4), &name[..]].concat();
    let length = samples.end - samples.start;
    let before = [
        head.to_vec(),
        list_head(b"INFO", 0),
        list_head(b"sdta", length + 8),
        chunk_head(b"smpl", length),
    ];
    let table = |name: &&Name| {
        let bytes = tables.get(*name)?;
        Some([&chunk_head(name, bytes.len() as u64), &bytes[..]].concat())
    };
    let after = TABLES.iter().filter_map(table).collect::<Vec<_>>().concat();
    let (before, after) =
        (before.concat(), [list_head(b"pdta", after.len() as u64), after].concat());
    file.seek(SeekFrom::Start(samples.start)).map_err(unreadable)?;
    let mut plain = before.as_slice().chain(file.take(length)).chain(after.as_slice());
    SoundFont::new(&mut plain).map_err(|error| unusable(&error.to_string()))
}

type Tables = BTreeMap<Name, Vec<u8>>;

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
            } else if TABLES.contains(&&name) {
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

/// Whether a table's indexes never fall, and stay inside the table that they index.
fn is_sound(
    tables: &Tables,
    &(from, record, at, to): &(&Name, usize, usize, &Name),
) -> Option<bool> {
    let records = tables.get(from)?.chunks_exact(record);
    let indexes =
        records.map(|record| usize::from(u16::from_le_bytes([record[at], record[at + 1]])));
    let last = (tables.get(to)?.len() / INDEXED_RECORD).checked_sub(1)?;
    Some(indexes.chain([last]).is_sorted())
}
