//! Has the ffmpeg program decode the formats that Symphonia cannot.

use std::ffi::OsString;
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Frame, Recording, tamed};
use crate::RecordingError;

const RATE: u32 = 48_000;

/// The kinds of file that hold their sound themselves. Left to choose, ffmpeg would also take a
/// playlist, and read whichever files and addresses it lists.
const FORMATS: &str = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dts,eac3,flac,flv,matroska,mov,mp3,\
                       mpc,mpc8,mpeg,mpegts,ogg,tta,w64,wav,wv";

/// A filter that gives stereo. Left to itself ffmpeg would put mono 3 dB down in each channel.
/// Mono is left alone and surround is mixed down, and then any centre channel goes to both sides.
const TO_STEREO: &str = "aformat=channel_layouts=mono|stereo,pan=stereo|FL=FL+FC|FR=FR+FC";

pub(super) fn open(path: &Path, from: f64) -> Result<Recording, RecordingError> {
    // The prefix stops a dash from being read as an option, and a colon as a protocol.
    let mut input = OsString::from("file:");
    input.push(path);
    let mut command = Command::new("ffmpeg");
    command.args(["-nostdin", "-protocol_whitelist", "file", "-format_whitelist", FORMATS]);
    if from > 0.0 {
        command.args(["-ss", &format!("{from:.6}")]);
    }
    command.arg("-i").arg(input).args(["-vn", "-af", TO_STEREO]);
    command.args(["-ar", &RATE.to_string(), "-f", "f32le", "pipe:1"]);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|_| RecordingError::NeedsFfmpeg)?;
    let samples = BufReader::new(child.stdout.take().ok_or(RecordingError::NeedsFfmpeg)?);
    let mut frames = Decoder { child, samples }.peekable();
    if from == 0.0 && frames.peek().is_none() {
        return Err(RecordingError::NoSound);
    }
    Ok(Recording { frames: Box::new(frames), rate: RATE, stated_seconds: None })
}

/// A running ffmpeg. Dropping it ends it.
struct Decoder {
    child: Child,
    samples: BufReader<ChildStdout>,
}

impl Iterator for Decoder {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let mut bytes = [[0; 4]; 2];
        self.samples.read_exact(bytes.as_flattened_mut()).ok()?;
        Some(bytes.map(f32::from_le_bytes).map(tamed))
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
