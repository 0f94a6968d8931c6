//! What one export asks for, beyond what the scene says.

use std::path::Path;

use retrograde_show::Presentation;
use retrograde_show::look::Layer;
use retrograde_show::output::FRAME_RATES;

use super::error::ExportError;
use super::format::{Codec, Container, Format};
use super::markers::MarkerFormat;
use super::numbering::Numbering;

/// The choices of one export. Times are the video's, which starts at 0. The frame's size is the
/// scene's own `export.size`, since the board is fitted to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Where to begin. `None` is the first frame.
    pub from: Option<f64>,
    /// Where to stop. `None` is its end.
    pub to: Option<f64>,
    /// The instant of a still. `None` picks one that shows the scene well.
    pub at: Option<f64>,
    /// Frames a second, in place of the scene's.
    pub fps: Option<f64>,
    /// Leaves the background out, whatever the scene says.
    pub transparent: bool,
    /// Writes a `.mov` as ProRes, whatever the scene says. Any other file is refused.
    pub prores: bool,
    /// Has the user's own Blender draw the frames, from the 3D scene.
    pub blender: bool,
}

impl ExportOptions {
    /// The format that a name asks for. A PNG is one still unless something asks for many, so
    /// that nobody gets ten thousand files by accident.
    pub(super) fn format(&self, output: &Path) -> Result<Format, ExportError> {
        let many = self.has_range() || self.fps.is_some() || Numbering::is_marked(output);
        let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("mp4") => Format::Video(Container::Mp4),
            Some("webm") => Format::Video(Container::WebM),
            Some("mov") => Format::Video(Container::Mov),
            Some("gif") => Format::Video(Container::Gif),
            Some("png") if many && self.at.is_none() => Format::Sequence,
            Some("png") => Format::Still,
            Some("glb") => Format::Model,
            Some("blend") => Format::Blend,
            Some("wav") => Format::Wav,
            Some("edl") => Format::Markers(MarkerFormat::Edl),
            Some("xml") => Format::Markers(MarkerFormat::Xml),
            Some("fcpxml") => Format::Markers(MarkerFormat::Fcpxml),
            Some("csv") => Format::Markers(MarkerFormat::Csv),
            _ => return Err(ExportError::UnknownFormat(output.into())),
        })
    }

    pub(super) fn has_range(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    pub(super) fn is_transparent(&self, format: Format, presentation: &Presentation) -> bool {
        let is_asked = self.transparent || presentation.export.transparent;
        format.can_be_transparent()
            && !self.blender
            && (is_asked || !presentation.look.shows(Layer::Ground))
    }

    /// The codec of the picture, if the format is a video's.
    pub(super) fn codec(&self, format: Format, presentation: &Presentation) -> Option<Codec> {
        let Format::Video(container) = format else { return None };
        let prores = self.prores || presentation.export.prores;
        Some(container.codec(self.is_transparent(format, presentation), prores))
    }

    pub(super) fn check(&self, format: Format) -> Result<(), ExportError> {
        match *self {
            Self { at: Some(_), .. } if format != Format::Still || self.has_range() => {
                Err(ExportError::NotAStill)
            }
            Self { transparent: true, .. } if !format.can_be_transparent() => {
                Err(ExportError::Opaque)
            }
            Self { blender: true, transparent, .. }
                if transparent || !(format.has_pictures() || format == Format::Blend) =>
            {
                Err(ExportError::NotForBlender)
            }
            Self { prores: true, .. } if format != Format::Video(Container::Mov) => {
                Err(ExportError::NotAMov)
            }
            Self { fps: Some(fps), .. } if !FRAME_RATES.contains(&fps) => {
                Err(ExportError::FrameRate(fps))
            }
            Self { from: Some(from), to: Some(to), .. } if to <= from => {
                Err(ExportError::EmptyRange { from, to })
            }
            _ => Ok(()),
        }
    }
}
