//! Reads a SoundFont file. rustysynth trusts a file's sizes and indexes and panics on a bad one,
//! so they are checked first.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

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

pub(crate) fn read(path: &Path) -> Result<SoundFont, SoundError> {
    let unreadable = |cause| SoundError::Unreadable { path: path.into(), cause };
    let unusable =
        |cause: &str| SoundError::NotASoundFont { path: path.into(), cause: cause.into() };
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let mut head = [0; 12];
    if file.read_exact(&mut head).is_err()
        || !(head.starts_with(b"RIFF") && head.ends_with(b"sfbk"))
    {
        return Err(unusable("it does not begin as one"));
    }
    let tables = tables(&mut file).ok_or_else(|| unusable("it is cut short"))?;
    if !LINKS.iter().all(|link| is_sound(&tables, link).unwrap_or(false)) {
        return Err(unusable("its tables are damaged"));
    }
    file.rewind().map_err(unreadable)?;
    SoundFont::new(&mut file).map_err(|error| unusable(&error.to_string()))
}

/// Walks the chunks after the file's head, into each list, and keeps the tables that are linked.
/// Gives `None` if a chunk runs past the end of the file.
fn tables(file: &mut BufReader<File>) -> Option<BTreeMap<Name, Vec<u8>>> {
    /// Information, samples and tables. Whatever follows them is never read.
    const LISTS: usize = 3;
    let length = file.get_ref().metadata().ok()?.len();
    let mut tables = BTreeMap::new();
    for _ in 0..LISTS {
        let (_, list_end) = chunk(file, length)?;
        file.seek_relative(size_of::<Name>() as i64).ok()?;
        while file.stream_position().ok()? < list_end {
            let (name, end) = chunk(file, length)?;
            if LINKS.iter().any(|&(from, .., to)| name == *from || name == *to) {
                let mut table = vec![0; (end - file.stream_position().ok()?) as usize];
                file.read_exact(&mut table).ok()?;
                tables.insert(name, table);
            }
            file.seek(SeekFrom::Start(end)).ok()?;
        }
    }
    Some(tables)
}

/// Reads a chunk's head, and gives its name and where it ends.
fn chunk(file: &mut BufReader<File>, length: u64) -> Option<(Name, u64)> {
    let mut head = [[0; 4]; 2];
    file.read_exact(head.as_flattened_mut()).ok()?;
    let end = file.stream_position().ok()? + u64::from(u32::from_le_bytes(head[1]));
    (end <= length).then_some((head[0], end))
}

/// Whether a table's indexes never fall, and stay inside the table that they index.
fn is_sound(
    tables: &BTreeMap<Name, Vec<u8>>,
    &(from, record, at, to): &(&Name, usize, usize, &Name),
) -> Option<bool> {
    let records = tables.get(from)?.chunks_exact(record);
    let indexes =
        records.map(|record| usize::from(u16::from_le_bytes([record[at], record[at + 1]])));
    let last = (tables.get(to)?.len() / INDEXED_RECORD).checked_sub(1)?;
    Some(indexes.chain([last]).is_sorted())
}
