//! Video and GIF: frames stream through a pipe to ffmpeg.
//!
//! ffmpeg runs inside the staging folder and sees only the fixed names there, so no character in
//! the user's own name can mean anything to it.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::{panic, thread};

use retrograde_show::output::Quality;

use super::error::ExportError;
use super::format::{Codec, Container};
use super::h264::H264;
use super::job::Job;
use super::plan::Plan;
use super::program::Running;
use super::staging::Staging;
use super::{ffmpeg, frames, wav, yuv};

const SOUND: &str = "sound.wav";
const PALETTE: &str = "palette.png";

/// Frames from which a GIF's colours are chosen. ffmpeg would hold every frame to do it in one
/// pass.
const PALETTE_FRAMES: u64 = 24;

/// Says that the picture is BT.709. Players take an unmarked one for BT.601, and misread it.
const MARK: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
const MARKED: &str = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// How frames are laid out in the pipe.
#[derive(Clone, Copy, PartialEq)]
enum Pixels {
    Rgba,
    Yuv,
}

/// Writes piece 0.
pub(super) fn write(
    job: &Job,
    container: Container,
    codec: Codec,
    h264: H264,
) -> Result<(), ExportError> {
    // A GIF and ProRes keep more of the colour than 4:2:0 has.
    let is_rich = matches!(codec, Codec::Gif | Codec::ProRes) || job.plan.transparent;
    let pixels = if is_rich { Pixels::Rgba } else { Pixels::Yuv };
    let mut command = reading_frames(job, pixels);
    if codec == Codec::Gif {
        choose_palette(job)?;
        command.args(["-i", PALETTE]);
    } else {
        wav::write(job, &job.staging.folder().join(SOUND), false)?;
        let filters = match pixels {
            Pixels::Rgba => format!("scale=out_color_matrix=bt709:out_range=tv,{MARK}"),
            Pixels::Yuv => format!("{MARK},{}", h264.upload),
        };
        command.args(["-i", SOUND, "-vf", &filters]).args(MARKED.split_whitespace());
        command.args(h264.device.split_whitespace());
    }
    let (picture, sound) = codec.encoders(h264.name);
    command.args(["-c:v", picture]).args(sound.into_iter().flat_map(|sound| ["-c:a", sound]));
    command.args(settings(codec, h264, job.plan).split_whitespace());
    command.args(["-f", container.muxer(), &Staging::piece_name(0)]);
    feed(job, command, pixels, 1, true)
}

fn settings(codec: Codec, h264: H264, plan: &Plan) -> String {
    match codec {
        Codec::H264 => format!("{} -b:a 256k -movflags +faststart", h264.settings(plan)),
        // On a picture this clean, the real-time search looks the same and is six times as fast.
        Codec::Vp9 => {
            let pixels = if plan.transparent { "yuva420p" } else { "yuv420p" };
            let (crf, haste) = match plan.quality {
                Quality::Draft => (34, "realtime -cpu-used 8"),
                Quality::High => (20, "realtime -cpu-used 5"),
                Quality::Best => (14, "good -cpu-used 3"),
                _ => (26, "realtime -cpu-used 6"),
            };
            format!(
                "-pix_fmt {pixels} -crf {crf} -b:v 0 -deadline {haste} -row-mt 1 -auto-alt-ref 0 -b:a 192k"
            )
        }
        Codec::ProRes => {
            let (pixels, profile) = match plan.quality {
                _ if plan.transparent => ("yuva444p10le", "4444"),
                Quality::Best => ("yuv444p10le", "4444"),
                _ => ("yuv422p10le", "hq"),
            };
            format!("-pix_fmt {pixels} -profile:v {profile} -qscale:v 4 -movflags +faststart")
        }
        // An ordered dither stays put between frames, so only what moves is stored again.
        Codec::Gif => "-lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle".into(),
    }
}

fn choose_palette(job: &Job) -> Result<(), ExportError> {
    let mut command = reading_frames(job, Pixels::Rgba);
    command.args(["-vf", "palettegen", "-update", "1", PALETTE]);
    feed(job, command, Pixels::Rgba, job.plan.frames.div_ceil(PALETTE_FRAMES) as usize, false)
}

/// An ffmpeg whose first input is raw frames on its standard input.
fn reading_frames(&Job { plan, staging, .. }: &Job, pixels: Pixels) -> Command {
    let mut command = ffmpeg::command();
    command.current_dir(staging.folder()).stdout(Stdio::null());
    let format = if pixels == Pixels::Yuv { "yuv420p" } else { "rgba" };
    command.args(["-xerror", "-f", "rawvideo", "-pixel_format", format]);
    command.args(["-video_size", &format!("{}x{}", plan.size.0, plan.size.1)]);
    command.args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0"]);
    command
}

/// Runs ffmpeg on every `stride`th frame. Another thread draws, so that this one can stop an
/// ffmpeg that has ceased to read.
fn feed(
    job: &Job,
    mut command: Command,
    pixels: Pixels,
    stride: usize,
    reports: bool,
) -> Result<(), ExportError> {
    let (reader, mut writer) = io::pipe().map_err(|cause| job.staging.failed(cause))?;
    command.stdin(reader);
    let ffmpeg = Running::start(command).map_err(ExportError::NoFfmpeg)?;
    let sink = move |frame: u64, pixels: &[u8]| {
        if reports {
            job.report(frame);
        }
        writer
            .write_all(pixels)
            .map_err(|_| ExportError::Ffmpeg("it stopped reading frames".into()))
    };
    let convert: frames::Encode = &|rgba, planes| {
        yuv::convert(rgba, job.plan.size, planes);
        Ok(())
    };
    let convert = (pixels == Pixels::Yuv).then_some(convert);
    thread::scope(|scope| {
        let drawing = scope.spawn(|| frames::draw(job, stride, convert, sink));
        let encoded =
            ffmpeg.supervise(job.progress, || ()).and_then(|it| it.map_err(ExportError::Ffmpeg));
        // ffmpeg's own words say more than the broken pipe that follows from them.
        encoded.and(drawing.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
