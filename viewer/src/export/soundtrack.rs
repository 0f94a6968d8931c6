//! The user's own recording, as a stream of frames. A plain WAV is read here, so that it needs no
//! ffmpeg, and ffmpeg decodes everything else.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use hound::{SampleFormat, WavReader};
use retrograde_sound::{Frame, SAMPLE_RATE};

use super::error::ExportError;
use super::ffmpeg::{self, Ffmpeg};
use super::resample::resample;

/// The bytes within which a WAV must state its format, to be read without ffmpeg.
const LONGEST_HEAD: u64 = 1 << 20;

/// An ffmpeg filter that gives stereo. Left to itself it would put mono 3 dB down in each channel.
/// Mono is left alone and surround is mixed down, and then any centre channel goes to both sides.
const TO_STEREO: &str = "aformat=channel_layouts=mono|stereo,pan=stereo|FL=FL+FC|FR=FR+FC";

type Frames = Box<dyn Iterator<Item = Frame> + Send>;

pub(super) struct Soundtrack {
    path: PathBuf,
    frames: Frames,
    decoder: Option<Ffmpeg>,
    exhausted: bool,
}

/// Refuses a recording whose first frame cannot be read.
pub(super) fn check(path: &Path) -> Result<(), ExportError> {
    let mut soundtrack = Soundtrack::open(path)?;
    let first = soundtrack.next();
    soundtrack.finish()?;
    first.map(drop).ok_or_else(|| unreadable(path, "it holds no sound"))
}

impl Soundtrack {
    pub fn open(path: &Path) -> Result<Self, ExportError> {
        let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
        let (frames, decoder) = match plain_wav(file) {
            Some(frames) => (frames, None),
            None => decode(path).map(|(frames, decoder)| (frames, Some(decoder)))?,
        };
        Ok(Self { path: path.into(), frames, decoder, exhausted: false })
    }

    /// Reports a decoder that ran dry because it failed.
    pub fn finish(self) -> Result<(), ExportError> {
        let Some(mut decoder) = self.decoder.filter(|_| self.exhausted) else { return Ok(()) };
        decoder.finish().map_err(|said| {
            let reason = said.lines().last().unwrap_or_default().rsplit(": ").next().unwrap_or_default();
            unreadable(&self.path, format!("ffmpeg finds no sound in it ({reason}); use a recording such as a WAV, MP3 or FLAC"))
        })
    }
}

impl Iterator for Soundtrack {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let frame = self.frames.next();
        self.exhausted |= frame.is_none();
        frame
    }
}

fn unreadable(path: &Path, cause: impl ToString) -> ExportError {
    ExportError::Soundtrack { path: path.into(), cause: cause.to_string() }
}

/// A float sample, or silence if it is NaN or so far past full scale that sums of it could overflow.
fn tamed(sample: f32) -> f32 {
    const WILD: f32 = 1e6;
    if sample.abs() < WILD { sample } else { 0.0 }
}

/// The frames of a mono or stereo PCM WAV. One that is cut short ends early, as in any player.
fn plain_wav(file: impl Read + Send + 'static) -> Option<Frames> {
    let mut file = BufReader::new(file);
    let mut head = Vec::new();
    file.by_ref().take(LONGEST_HEAD).read_to_end(&mut head).ok()?;
    fill_containers(&mut head)?;
    let reader = WavReader::new(io::Cursor::new(head).chain(file)).ok()?;
    let spec = reader.spec();
    let is_plain = matches!(spec.bits_per_sample, 8 | 16 | 24 | 32) && spec.channels <= 2;
    // A recorder that was stopped short leaves the length at 0, and ffmpeg reads past that.
    if !is_plain || reader.len() == 0 {
        return None;
    }
    let step = 0.5_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let mut samples: Box<dyn Iterator<Item = f32> + Send> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.into_samples().map_while(Result::ok).map(tamed)),
        SampleFormat::Int => Box::new(
            reader.into_samples::<i32>().map_while(move |sample| Some(sample.ok()? as f32 * step)),
        ),
    };
    let frames = std::iter::from_fn(move || {
        let left = samples.next()?;
        Some([left, if spec.channels == 2 { samples.next()? } else { left }])
    });
    Some(match spec.sample_rate {
        SAMPLE_RATE => Box::new(frames),
        rate => Box::new(resample(frames, rate)?),
    })
}

/// Makes a WAV's header say that each sample fills its container. One with fewer bits, such as 24
/// in 32, lies at the top of it, so this is as true; hound would read it from the bottom.
fn fill_containers(head: &mut [u8]) -> Option<()> {
    const EXTENSIBLE: [u8; 2] = [0xFE, 0xFF];
    let mut chunks = head.get_mut(12..)?;
    while !chunks.starts_with(b"fmt ") {
        let length = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?) as usize;
        chunks = chunks.get_mut(length.checked_add(8 + length % 2)?..)?;
    }
    let format = chunks.get_mut(8..)?;
    let number = |at: usize| Some(u16::from_le_bytes(*format.get(at..)?.first_chunk()?));
    let (channels, frame_bytes) = (number(2)?, number(12)?);
    let bits = frame_bytes.checked_div(channels)?.checked_mul(8)?.to_le_bytes();
    // The bits of a sample, and in the extensible form the bits that are valid.
    let places: &[usize] = if format.starts_with(&EXTENSIBLE) { &[14, 18] } else { &[14] };
    for &at in places {
        format.get_mut(at..at + 2)?.copy_from_slice(&bits);
    }
    Some(())
}

fn decode(path: &Path) -> Result<(Frames, Ffmpeg), ExportError> {
    // The prefix stops a dash from being read as an option, and a colon as a protocol.
    let mut input = OsString::from("file:");
    input.push(path);
    let (reader, writer) = io::pipe().map_err(|cause| unreadable(path, cause))?;
    let mut command = ffmpeg::command();
    command.arg("-i").arg(input).args(["-vn", "-af", TO_STEREO, "-ar", &SAMPLE_RATE.to_string()]);
    command.args(["-f", "f32le", "pipe:1"]).stdin(Stdio::null()).stdout(writer);
    let decoder = Ffmpeg::start(command)?;
    let mut reader = BufReader::new(reader);
    let frames = std::iter::from_fn(move || {
        let mut bytes = [[0; 4]; 2];
        reader.read_exact(bytes.as_flattened_mut()).ok()?;
        Some(bytes.map(f32::from_le_bytes).map(tamed))
    });
    Ok((Box::new(frames), decoder))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes in the header of [`wav`].
    const HEAD: usize = 68;

    /// A hundred frames of 24-bit stereo, a quarter of full scale.
    fn wav() -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 24,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        (0..200).for_each(|_| writer.write_sample(1 << 21).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    fn read(bytes: &[u8]) -> Option<Vec<Frame>> {
        plain_wav(io::Cursor::new(bytes.to_vec())).map(Iterator::collect)
    }

    #[test]
    fn a_wav_that_is_cut_short_gives_the_frames_that_it_has() {
        let whole = wav();
        for length in 0..=whole.len() {
            let frames = length.checked_sub(HEAD).map(|bytes| vec![[0.25; 2]; bytes / 6]);
            assert_eq!(read(&whole[..length]), frames, "{length} bytes");
        }
    }

    #[test]
    fn no_damage_to_a_header_gives_a_sample_that_is_not_a_number() {
        for place in 0..HEAD {
            for value in [0, 1, 2, 3, 4, 8, 32, 64, 128, 255] {
                let mut bytes = wav();
                bytes[place] = value;
                let frames = read(&bytes).unwrap_or_default();
                assert!(
                    frames.as_flattened().iter().all(|it| it.is_finite()),
                    "{value} at {place}"
                );
            }
        }
    }
}
