//! What one export asks for, beyond what the scene says.

use retrograde_show::Presentation;
use retrograde_show::output::FRAME_RATES;

use super::ExportError;
use super::format::Format;

/// The choices of one export. Times are the take's. The frame's size is the scene's own
/// `export.size`, since the board is fitted to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Where to begin. `None` is the start of the scene.
    pub from: Option<f64>,
    /// Where to stop. `None` is its end.
    pub to: Option<f64>,
    /// The instant of a still. `None` picks one that shows the scene well.
    pub at: Option<f64>,
    /// Frames a second, in place of the scene's.
    pub fps: Option<f64>,
    /// Leaves the background out, whatever the scene says.
    pub transparent: bool,
}

impl ExportOptions {
    pub(super) fn has_range(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    pub(super) fn is_transparent(&self, format: Format, presentation: &Presentation) -> bool {
        format.can_be_transparent() && (self.transparent || presentation.export.transparent)
    }

    pub(super) fn check(&self, format: Format) -> Result<(), ExportError> {
        match *self {
            Self { at: Some(_), .. } if format != Format::Still || self.has_range() => {
                Err(ExportError::NotAStill)
            }
            Self { transparent: true, .. } if !format.can_be_transparent() => {
                Err(ExportError::Opaque)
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
