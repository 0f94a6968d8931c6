//! A font's recordings, read and unpacked only when a note needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use retrograde_show::Contents;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

use super::file::word;
use crate::SoundError;

/// The bytes in a sample's header.
const HEADER: usize = 46;

/// The bits of a sample's type that say that it is Ogg Vorbis, and that it lies in a sound card.
const COMPRESSED: u16 = 0x10;
const IN_ROM: u16 = 0x8000;

/// The most that a sample grows by when it is unpacked, in frames a byte. Real ones come to ten.
const MOST_UNPACKING: usize = 200;

/// One recording.
pub(super) struct Sample {
    pub frames: Vec<i16>,
    /// The start and the end of its loop, counted from its first frame. They may lie outside it.
    pub repeated: [i64; 2],
    pub rate: u32,
    /// The key at which it was recorded, and the cents by which it has to be corrected.
    pub key: u8,
    pub cents: i8,
}

pub(super) struct Samples {
    path: PathBuf,
    file: Box<dyn Contents>,
    /// Where in the file all the recordings lie.
    data: Range<u64>,
    headers: Vec<u8>,
    /// `None` for one that is empty or damaged.
    loaded: BTreeMap<u16, Option<Arc<Sample>>>,
}

impl Samples {
    pub fn new(path: &Path, file: Box<dyn Contents>, data: Range<u64>, headers: Vec<u8>) -> Self {
        Self { path: path.into(), file, data, headers, loaded: BTreeMap::new() }
    }

    /// A sample that has been loaded, if it can be played.
    pub fn get(&self, index: u16) -> Option<Arc<Sample>> {
        self.loaded.get(&index)?.clone()
    }

    pub fn load(&mut self, mut wanted: BTreeSet<u16>) -> Result<(), SoundError> {
        wanted.retain(|index| !self.loaded.contains_key(index));
        let mut stored = Vec::new();
        // Samples that overlap could claim the whole file thousands of times over.
        let mut room = 4 * (self.data.end - self.data.start);
        for index in wanted {
            let header = self.headers.as_chunks::<HEADER>().0.get(usize::from(index));
            let Some(&header) = header.filter(|it| word(*it, 44) & IN_ROM == 0) else { continue };
            let unit = if is_compressed(&header) { 1 } else { 2 };
            let [start, end] =
                [20, 24].map(|at| self.data.start + unit * u64::from(long(&header, at)));
            let length = end.min(self.data.end).saturating_sub(start).min(room);
            room -= length;
            let unreadable = |cause| SoundError::Unreadable { path: self.path.clone(), cause };
            stored.push((index, header, read(&mut *self.file, start, length).map_err(unreadable)?));
        }
        let unpack = |(index, header, bytes)| (index, sample(&header, bytes).map(Arc::new));
        self.loaded.par_extend(stored.into_par_iter().map(unpack));
        Ok(())
    }
}

fn read(file: &mut dyn Contents, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// The 32-bit number at a place in a header.
fn long(header: &[u8; HEADER], at: usize) -> u32 {
    u32::from(word(header, at)) | u32::from(word(header, at + 2)) << 16
}

fn is_compressed(header: &[u8; HEADER]) -> bool {
    word(header, 44) & COMPRESSED != 0
}

fn sample(header: &[u8; HEADER], bytes: Vec<u8>) -> Option<Sample> {
    // A compressed sample counts its loop from its own start, and any other from that of them all.
    let (frames, first) = match is_compressed(header) {
        true => (decoded_vorbis(bytes)?, 0),
        false => (
            bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect(),
            long(header, 20),
        ),
    };
    let repeated = [28, 32].map(|at| i64::from(long(header, at)) - i64::from(first));
    // A sample that has no pitch says 255, and plays as recorded at middle C.
    let key = if header[40] < 128 { header[40] } else { 60 };
    let sample =
        Sample { frames, repeated, rate: long(header, 36), key, cents: header[41].cast_signed() };
    (!sample.frames.is_empty() && sample.rate > 0).then_some(sample)
}

/// The first channel of an Ogg Vorbis stream, as far as it can be read.
fn decoded_vorbis(bytes: Vec<u8>) -> Option<Vec<i16>> {
    let most = MOST_UNPACKING.saturating_mul(bytes.len());
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = OggReader::try_new(stream, Default::default()).ok()?;
    let parameters = reader.default_track(TrackType::Audio)?.codec_params.as_ref()?.audio()?;
    let mut decoder = VorbisDecoder::try_new(parameters, &Default::default()).ok()?;
    let (mut frames, mut interleaved) = (Vec::new(), Vec::<i16>::new());
    while frames.len() < most
        && let Ok(Some(packet)) = reader.next_packet()
        && let Ok(audio) = decoder.decode(&packet)
    {
        audio.copy_to_vec_interleaved(&mut interleaved);
        frames.extend(interleaved.iter().step_by(audio.num_planes().max(1)));
    }
    Some(frames)
}
