//! Video and GIF: frames stream through a pipe to ffmpeg.
//!
//! ffmpeg runs inside the staging folder and sees only the fixed names there, so no character in
//! the user's own name can mean anything to it.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::{panic, thread};

use super::ffmpeg::{self, Ffmpeg};
use super::format::{Codec, Container};
use super::plan::Plan;
use super::staging::Staging;
use super::{ExportError, Job, frames, wav};

const SOUND: &str = "sound.wav";
const PALETTE: &str = "palette.png";

/// Frames from which a GIF's colours are chosen. ffmpeg would hold every frame to do it in one
/// pass.
const PALETTE_FRAMES: u64 = 24;

/// Pixels in a 4K frame. Above it, x264's usual look-ahead needs many gigabytes.
const LARGE: u32 = 3840 * 2160;

/// Converts with the BT.709 matrix and says so. Left alone, ffmpeg converts with BT.601, which
/// players then misread.
const BT709: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// Writes piece 0.
pub(super) fn write(job: &Job, container: Container) -> Result<(), ExportError> {
    let codec = container.codec(job.plan.transparent);
    let mut command = reading_frames(job);
    if codec == Codec::Gif {
        choose_palette(job)?;
        command.args(["-i", PALETTE]);
    } else {
        wav::write(job, &job.staging.folder().join(SOUND), false)?;
        command.args(["-i", SOUND]).args(BT709.split_whitespace());
    }
    for (option, encoder) in
        ["-c:v", "-c:a"].into_iter().zip(container.encoders(job.plan.transparent))
    {
        command.args([option, encoder]);
    }
    command.args(settings(codec, job.plan).split_whitespace());
    command.args(["-f", container.muxer(), &Staging::piece_name(0)]);
    feed(job, command, 1, true)
}

fn settings(codec: Codec, plan: &Plan) -> String {
    match codec {
        Codec::H264 => {
            let preset = if plan.size.0 * plan.size.1 > LARGE { "veryfast" } else { "medium" };
            format!("-pix_fmt yuv420p -preset {preset} -crf 18 -b:a 256k -movflags +faststart")
        }
        // On a picture this clean, the real-time search looks the same and is six times as fast.
        Codec::Vp9 => {
            let pixels = if plan.transparent { "yuva420p" } else { "yuv420p" };
            format!(
                "-pix_fmt {pixels} -crf 26 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -auto-alt-ref 0 -b:a 192k"
            )
        }
        Codec::ProRes => {
            "-pix_fmt yuva444p10le -profile:v 4444 -qscale:v 4 -movflags +faststart".into()
        }
        // An ordered dither stays put between frames, so only what moves is stored again.
        Codec::Gif => "-lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle".into(),
    }
}

fn choose_palette(job: &Job) -> Result<(), ExportError> {
    let mut command = reading_frames(job);
    command.args(["-vf", "palettegen", "-update", "1", PALETTE]);
    feed(job, command, job.plan.frames.div_ceil(PALETTE_FRAMES) as usize, false)
}

/// An ffmpeg whose first input is raw frames on its standard input.
fn reading_frames(&Job { plan, staging, .. }: &Job) -> Command {
    let mut command = ffmpeg::command();
    command.current_dir(staging.folder()).stdout(Stdio::null());
    command.args(["-xerror", "-f", "rawvideo", "-pixel_format", "rgba"]);
    command.args(["-video_size", &format!("{}x{}", plan.size.0, plan.size.1)]);
    command.args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0"]);
    command
}

/// Runs ffmpeg on every `stride`th frame. Another thread draws, so that this one can stop an
/// ffmpeg that has ceased to read.
fn feed(job: &Job, mut command: Command, stride: usize, reports: bool) -> Result<(), ExportError> {
    let (reader, mut writer) = io::pipe().map_err(|cause| job.staging.failed(cause))?;
    command.stdin(reader);
    let ffmpeg = Ffmpeg::start(command)?;
    let sink = move |frame: u64, pixels: &[u8]| {
        if reports {
            job.report(frame);
        }
        writer
            .write_all(pixels)
            .map_err(|_| ExportError::Ffmpeg("it stopped reading frames".into()))
    };
    thread::scope(|scope| {
        let drawing = scope.spawn(|| frames::draw(job, stride, frames::raw, sink));
        let encoded = ffmpeg.supervise(job.progress);
        // ffmpeg's own words say more than the broken pipe that follows from them.
        encoded.and(drawing.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
