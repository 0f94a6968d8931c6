//! Decodes a recording packet by packet, with Symphonia.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use symphonia::core::audio::{Channels, GenericAudioBufferRef, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::{Frame, Recording, mp4, tamed};
use crate::RecordingError;

/// Seconds that are decoded before the wanted place, since a packet draws on those before it.
const RUN_UP: f64 = 1.0;

pub(super) fn open(
    mut file: impl Read + Seek + Send + 'static,
    start: &[u8],
    from: f64,
) -> Result<Recording, RecordingError> {
    let size = file.seek(SeekFrom::End(0))?;
    let priming = if mp4::has_signature(start) { mp4::priming(&mut file, size)? } else { 0.0 };
    file.rewind()?;
    let stream =
        MediaSourceStream::new(Box::new(Source(Mutex::new(file), size)), Default::default());
    let (hint, format, tags) = Default::default();
    let reader = symphonia::default::get_probe().probe(&hint, stream, format, tags);
    let reader = reader.map_err(|error| match error {
        Error::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            RecordingError::CutHeader
        }
        Error::IoError(cause) => cause.into(),
        _ => RecordingError::NoSound,
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or(RecordingError::NoSound)?.clone();
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let codec = codec.ok_or(RecordingError::NeedsFfmpeg)?;
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
    let decoder = decoder.map_err(|_| RecordingError::NeedsFfmpeg)?;

    let tick =
        track.time_base.map_or(0.0, |it| f64::from(it.numer.get()) / f64::from(it.denom.get()));
    // An MP3's length is a guess unless its encoder left a tag, and so is that of a streamed WAV.
    let is_guess = (codec.codec == CODEC_ID_MP3 && track.delay.is_none())
        || start.starts_with(&[0xFF, 0xF1])
        || start.get(4..8).is_some_and(|size| size[3] >= 0x7F && start.starts_with(b"RIFF"));
    let stated_seconds = track.duration.filter(|_| !is_guess).map(|it| it.get() as f64 * tick);

    let mut packets = Packets { reader, decoder, track, tick, from: from + priming, rate: None };
    let first = packets.next();
    let rate = match (packets.rate, from > 0.0) {
        (Some(rate), _) => rate,
        (None, true) => *super::RATES.end(),
        (None, false) => return Err(RecordingError::NoSound),
    };
    Ok(Recording {
        frames: Box::new(first.into_iter().chain(packets).flatten()),
        rate,
        stated_seconds,
    })
}

/// The frames of each packet in turn.
struct Packets {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: Track,
    /// Seconds in a unit of the packets' times.
    tick: f64,
    /// The second of the first frame that is wanted.
    from: f64,
    /// That of the first packet. A header's may be wrong, as it is for HE-AAC.
    rate: Option<u32>,
}

impl Iterator for Packets {
    type Item = Vec<Frame>;

    fn next(&mut self) -> Option<Vec<Frame>> {
        loop {
            let packet = self.reader.next_packet().ok()??;
            let time = (packet.pts.get() as f64 + packet.trim_start.get() as f64) * self.tick;
            let seconds = packet.dur.get() as f64 * self.tick;
            if packet.track_id != self.track.id || time + seconds + RUN_UP < self.from {
                continue;
            }
            let mut frames = match (self.decoder.decode(&packet), self.rate) {
                (Ok(buffer), _) => {
                    self.rate.get_or_insert(buffer.spec().rate());
                    stereo(&buffer)
                }
                // Silence takes the place of a damaged packet, so that the rest stays in time.
                (Err(_), Some(rate)) => {
                    vec![[0.0; 2]; (seconds.min(1.0) * f64::from(rate)).round() as usize]
                }
                (Err(_), None) => continue,
            };
            if self.from > 0.0 {
                let early = ((self.from - time) * f64::from(self.rate?)).round() as usize;
                frames.drain(..early.min(frames.len()));
            }
            if !frames.is_empty() {
                self.from = 0.0;
                return Some(frames);
            }
        }
    }
}

fn stereo(buffer: &GenericAudioBufferRef) -> Vec<Frame> {
    let mut samples: Vec<f32> = Vec::new();
    buffer.copy_to_vec_interleaved(&mut samples);
    let shares = shares(buffer.spec().channels());
    let mixed = |samples: &[f32]| {
        [0, 1].map(|side| {
            samples.iter().zip(&shares).map(|(&it, share)| tamed(it) * share[side]).sum()
        })
    };
    samples.chunks_exact(shares.len().max(1)).map(mixed).collect()
}

/// How much of each channel goes to the left and to the right. Mono is as loud on both sides as it
/// was, and surround sound is mixed down as ITU-R BS.775 has it.
fn shares(channels: &Channels) -> Vec<Frame> {
    const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let of_position = |position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT => [HALF_POWER, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, HALF_POWER],
        Position::LFE1 => [0.0; 2],
        _ => [HALF_POWER; 2],
    };
    match (channels.count(), channels) {
        (1, _) => vec![[1.0; 2]],
        (3.., Channels::Positioned(positions)) => positions.iter().map(of_position).collect(),
        (count, _) => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(count).collect(),
    }
}

/// A file and its size. The lock is never taken: it only lets Symphonia know that sharing is safe.
struct Source<T>(Mutex<T>, u64);

impl<T> Source<T> {
    fn file(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Read> Read for Source<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file().read(buffer)
    }
}

impl<T: Seek> Seek for Source<T> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file().seek(place)
    }
}

impl<T: Read + Seek + Send> MediaSource for Source<T> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.1)
    }
}
