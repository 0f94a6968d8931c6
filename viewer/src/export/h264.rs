//! Which of ffmpeg's H.264 encoders is used, and how it is set.

use std::process::Stdio;

use retrograde_show::output::{Encoder, Quality};

use super::error::ExportError;
use super::ffmpeg;
use super::plan::Plan;

/// Pixels in a 4K frame. Above it, the look-ahead of x264's slower presets needs many gigabytes.
const LARGE: u32 = 3840 * 2160;

/// One of ffmpeg's H.264 encoders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct H264 {
    pub name: &'static str,
    /// The options that open its device.
    pub device: &'static str,
    /// The filters that bring frames to it.
    pub upload: &'static str,
}

impl H264 {
    pub const X264: Self = Self::named("libx264");
    const OPEN: Self = Self::named("libopenh264");
    /// The encoders of Apple, Nvidia, Intel and AMD, and then Linux's interface to any card.
    const HARDWARE: [Self; 5] = [
        Self::named("h264_videotoolbox"),
        Self::named("h264_nvenc"),
        Self { upload: "format=nv12", ..Self::named("h264_qsv") },
        Self::named("h264_amf"),
        Self {
            name: "h264_vaapi",
            device: "-init_hw_device vaapi=card -filter_hw_device card",
            upload: "format=nv12,hwupload",
        },
    ];

    const fn named(name: &'static str) -> Self {
        Self { name, device: "", upload: "format=yuv420p" }
    }

    /// The first encoder of the wanted kind that works at this size, of those that ffmpeg lists.
    pub fn choose(
        wanted: Encoder,
        size: (u32, u32),
        listed: &[String],
    ) -> Result<Self, ExportError> {
        let (software, error): (&[Self], _) = match wanted {
            Encoder::Hardware => (&[], ExportError::NoHardware),
            _ => (&[Self::X264, Self::OPEN], ExportError::NoH264),
        };
        let is_listed = |encoder: &Self| listed.iter().any(|name| name == encoder.name);
        let mut candidates = software.iter().copied().chain(Self::HARDWARE).filter(is_listed);
        candidates.find(|&encoder| encoder == Self::X264 || encoder.works(size)).ok_or(error)
    }

    /// Encodes one frame. ffmpeg lists an encoder even if its card or its library is missing,
    /// and most cannot go past 4096 pixels a side.
    fn works(self, (width, height): (u32, u32)) -> bool {
        let mut command = ffmpeg::command();
        let frame =
            format!("color=size={}x{}", width.next_multiple_of(2), height.next_multiple_of(2));
        command.args(self.device.split_whitespace()).args(["-f", "lavfi", "-i", &frame]);
        command.args(["-frames:v", "1", "-vf", self.upload, "-c:v", self.name, "-f", "null", "-"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|it| it.success())
    }

    pub fn settings(self, plan: &Plan) -> String {
        let pixels = plan.size.0 * plan.size.1;
        // On so clean a picture x264's quick presets look the same as its slow ones.
        let (preset, crf, bits_a_pixel) = match plan.quality {
            Quality::Draft => ("ultrafast", 23, 0.1),
            Quality::High => ("medium", 14, 0.25),
            Quality::Best => ("slow", 10, 0.5),
            // B-frames and weighted prediction would take a third more time, for a fifth fewer bytes.
            _ => ("veryfast -bf 0 -weightp 0", 17, 0.13),
        };
        if self == Self::X264 {
            let is_slow = matches!(plan.quality, Quality::High | Quality::Best);
            return format!(
                "-preset {} -crf {crf}",
                if pixels > LARGE && is_slow { "veryfast" } else { preset }
            );
        }
        // A bit rate is the one measure of quality that all the others share.
        format!("-b:v {:.0}", (bits_a_pixel * f64::from(pixels) * plan.fps).clamp(2e5, 2e8))
    }
}
