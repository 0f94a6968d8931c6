//! Reads a file: what kind it is, and its bytes up to that kind's limit.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use retrograde_show::{Files, OpenFile, pixels};

use super::{foreign, midi, musicxml};
use crate::{limits, suggest};

/// Bytes that are enough to tell a file's kind. An SVG may start with long comments.
const SIGNATURE_BYTES: u64 = 4096;

const MIDI_FILES: [&str; 5] = ["mid", "midi", "kar", "rmi", "smf"];
const RECORDINGS: [&str; 19] = [
    "mp3", "wav", "flac", "ogg", "oga", "opus", "m4a", "m4b", "m4p", "aac", "aif", "aiff", "caf",
    "wma", "mp4", "mov", "mkv", "webm", "avi",
];

/// The kinds of file that describe a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A scenario in RON.
    Scenario,
    /// A Standard MIDI File.
    Midi,
    /// Sheet music in MusicXML, plain or compressed.
    Score,
    /// A recording, or a video for its sound.
    Recording,
    /// A picture.
    Picture,
    /// A saved take.
    Take,
    /// A zip file that holds a scenario and its files.
    Archive,
}

impl Kind {
    /// The kind of a file that starts with `bytes`, unless they already pass that kind's limit.
    pub(crate) fn of(path: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let start = bytes.get(..SIGNATURE_BYTES as usize).unwrap_or(bytes);
        refuse_foreign(path, start)?;
        let kind = Self::guess(path, start).ok_or(InputError::UnknownKind)?;
        kind.admit(bytes.len() as u64).map(|()| kind)
    }

    pub(crate) fn admit(self, size: u64) -> Result<(), InputError> {
        if size > self.most_bytes() { Err(InputError::TooLarge(self)) } else { Ok(()) }
    }

    /// Goes by the first bytes where they are decisive, since downloads are often misnamed.
    fn guess(path: &Path, start: &[u8]) -> Option<Self> {
        if midi::has_signature(start) {
            return Some(Self::Midi);
        }
        if musicxml::has_signature(start) {
            return Some(Self::Score);
        }
        if retrograde_listen::has_signature(start) {
            return Some(Self::Recording);
        }
        match extension(path).as_str() {
            "ron" => Some(Self::Scenario),
            "json" => Some(Self::Take),
            "zip" => Some(Self::Archive),
            name if MIDI_FILES.contains(&name) => Some(Self::Midi),
            name if RECORDINGS.contains(&name) => Some(Self::Recording),
            "musicxml" | "mxl" => Some(Self::Score),
            "png" | "jpg" | "jpeg" | "webp" | "gif" | "svg" | "svgz" => Some(Self::Picture),
            _ if pixels::has_signature(start) => Some(Self::Picture),
            "xml" => Some(Self::Score),
            _ => match text(start).0.trim_start() {
                start if start.starts_with('{') => Some(Self::Take),
                start if start.starts_with(['(', '/']) => Some(Self::Scenario),
                start => start.starts_with("Scenario").then_some(Self::Scenario),
            },
        }
    }

    /// The size past which a file of this kind is refused.
    pub fn most_bytes(self) -> u64 {
        match self {
            Self::Scenario => limits::SCENARIO_BYTES,
            Self::Midi => limits::MIDI_BYTES,
            Self::Score => limits::SCORE_BYTES,
            Self::Recording => limits::RECORDING_BYTES,
            Self::Picture => limits::PICTURE_BYTES,
            Self::Take => limits::TAKE_BYTES,
            Self::Archive => limits::ARCHIVE_BYTES,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Scenario => "scenario",
            Self::Midi => "MIDI file",
            Self::Score => "score",
            Self::Recording => "recording",
            Self::Picture => "picture",
            Self::Take => "take",
            Self::Archive => "zip file",
        })
    }
}

/// Why a file's bytes could not be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("there is no such file{0}")]
    Missing(String),
    #[error("this is a folder; name a file in it")]
    Folder,
    #[error("a {0} may be at most {megabytes} MB, and this is larger", megabytes = .0.most_bytes() / 1_000_000)]
    TooLarge(Kind),
    #[error(
        "this is not a scene; use a scenario (.ron), a MIDI file, a MusicXML score, a recording, a picture (PNG, JPEG, WebP, GIF or SVG), or a take (.json)"
    )]
    UnknownKind,
    #[error(transparent)]
    Foreign(#[from] foreign::Foreign),
}

/// A file that has been read just far enough to tell its kind.
pub(crate) struct Peeked {
    pub kind: Kind,
    start: Vec<u8>,
    file: OpenFile,
}

impl Peeked {
    /// A file of no known kind is taken to be of the `expected` one, if there is one.
    pub fn open(files: &Files, path: &Path, expected: Option<Kind>) -> Result<Self, InputError> {
        let mut file = open(files, path)?;
        let mut start = Vec::new();
        file.contents.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        let kind = match Kind::of(path, &start) {
            Err(InputError::UnknownKind) => expected.ok_or(InputError::UnknownKind),
            kind => kind,
        };
        Ok(Self { kind: kind?, start, file })
    }

    /// All its bytes.
    pub fn read(self) -> Result<Vec<u8>, InputError> {
        read_rest(self.file, self.start, self.kind)
    }
}

/// Whether a song of this name can be a recording.
pub(crate) fn may_be_recording(path: &Path) -> bool {
    let name = extension(path);
    !MIDI_FILES.iter().chain(&["musicxml", "mxl", "xml"]).any(|&other| other == name)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a file that should be of this kind.
pub(crate) fn read_as(files: &Files, path: &Path, kind: Kind) -> Result<Vec<u8>, InputError> {
    let bytes = read_rest(open(files, path)?, Vec::new(), kind)?;
    refuse_foreign(path, &bytes[..bytes.len().min(SIGNATURE_BYTES as usize)]).map(|()| bytes)
}

/// Reads a font. It is held to a picture's limit, which the largest collections are well under.
pub(crate) fn read_font(files: &Files, path: &Path) -> Result<Vec<u8>, InputError> {
    read_rest(open(files, path)?, Vec::new(), Kind::Picture)
}

fn refuse_foreign(path: &Path, start: &[u8]) -> Result<(), InputError> {
    let foreign = foreign::identify(path, start).filter(|_| !midi::has_signature(start));
    foreign.map_or(Ok(()), |foreign| Err(foreign.into()))
}

fn open(files: &Files, path: &Path) -> Result<OpenFile, InputError> {
    files.open(path).map_err(|error| match error.kind() {
        io::ErrorKind::IsADirectory => InputError::Folder,
        io::ErrorKind::NotFound if files.is_on_disk(path) => {
            InputError::Missing(suggest::for_missing(path))
        }
        io::ErrorKind::NotFound => InputError::Missing("; open it along with the scene".to_owned()),
        _ => error.into(),
    })
}

fn read_rest(file: OpenFile, mut bytes: Vec<u8>, kind: Kind) -> Result<Vec<u8>, InputError> {
    kind.admit(file.size)?;
    bytes.try_reserve_exact(file.size as usize).map_err(io::Error::from)?;
    // A pipe states no size, so the limit is also held while reading.
    file.contents.take(kind.most_bytes() + 1).read_to_end(&mut bytes)?;
    kind.admit(bytes.len() as u64).map(|()| bytes)
}

/// The text of a file, and whether any bytes were not valid in its encoding: UTF-8, or the UTF-16
/// that a byte-order mark announces.
pub(crate) fn text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, malformed)
}

/// The text of a scenario's file, as it is parsed and as errors count places in it, and whether
/// any bytes were not valid in its encoding.
pub fn scenario_text(bytes: &[u8]) -> (String, bool) {
    let (text, malformed) = text(bytes);
    // Text that is pasted from a page has no-break spaces, which RON does not skip.
    (text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " "), malformed)
}

/// Where a path leads that is written in a file in `folder`. Either slash separates its parts,
/// so that a scenario moves between systems.
pub(crate) fn resolve(folder: &Path, written: &Path) -> PathBuf {
    folder.join(written.to_string_lossy().replace('\\', "/"))
}
