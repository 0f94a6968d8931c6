//! The one reader of SVG files, for boards, logos and pictures.
//!
//! A file is unpacked and parsed (`source`), and written again as plain SVG (`plain`), with its
//! styles worked out (`style`). That step also measures how much the file draws, so `usvg` is only
//! ever given a drawing that is within the limits.

mod plain;
mod role;
mod source;
mod style;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::{ImageFormat, ImageReader, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageKind, NonZeroRect, roxmltree};
pub use resvg::{render_node, tiny_skia, usvg};
use retrograde_core::Vec2;

use super::limits::{MOST_PIXELS, SVG_BYTES, SVG_DEPTH, SVG_NESTING, SVG_WRITTEN_BYTES};
use crate::text::SvgFonts;
pub use role::Role;
pub use source::has_signature;

/// How far shapes may reach, in lengths of the page. Much further, and the painter's 32-bit numbers
/// no longer place their edges, which makes it panic.
const FURTHEST: f32 = 1000.0;

/// Why some bytes give no drawing.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum SvgError {
    #[error("this is not an SVG drawing; save it as SVG")]
    NotSvg,
    #[error("the SVG is damaged ({0}); save it again")]
    Damaged(String),
    #[error("the SVG has no size; give it a `viewBox`")]
    NoSize,
    #[error(
        "the SVG is too large: the limits are {} MB, {} MB with every clone written out, a million \
         elements and groups {SVG_DEPTH} deep; simplify it",
        SVG_BYTES / 1_000_000, SVG_WRITTEN_BYTES / 1_000_000
    )]
    TooLarge,
    #[error(
        "the pictures in the SVG are too large: the limit is {} megapixels in all; scale them down",
        MOST_PIXELS / 1_000_000
    )]
    PicturesTooLarge,
    #[error(
        "a shape in the SVG lies over {FURTHEST} times its page's size away; delete it, or trim it"
    )]
    TooFar,
}

/// An SVG file with its styles, units, clones and text resolved into shapes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// Its shapes, in the units of its `viewBox`. [`Role::of`] tells which have a special name.
    pub tree: usvg::Tree,
    /// What the file calls the upper left corner of its page.
    pub origin: Vec2,
    /// What could not be kept of it, a line each.
    pub warnings: Vec<String>,
}

impl Drawing {
    /// Reads an SVG file, which may be compressed. Other files that it links to are never opened.
    pub fn parse(bytes: &[u8]) -> Result<Self, SvgError> {
        let reader = Reader::default();
        let (tree, origin) = reader.read(bytes, 0)?;
        let mut warnings = Vec::from_iter(std::mem::take(&mut reader.tally().warnings));
        warnings.extend(reader.fonts.warnings());
        Ok(Self { tree, origin, warnings })
    }

    /// Its whole page.
    pub fn page(&self) -> NonZeroRect {
        self.tree.size().to_non_zero_rect(0.0, 0.0)
    }

    /// The pixels of an `area` of the page, `side` along its longer side, unless that is too many.
    pub fn render(&self, area: NonZeroRect, side: u32) -> Option<RgbaImage> {
        let scale = side as f32 / area.width().max(area.height());
        let [width, height] =
            [area.width(), area.height()].map(|length| ((length * scale).round() as u32).max(1));
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return None;
        }
        let mut pixmap = Pixmap::new(width, height)?;
        let fit = Transform::from_scale(width as f32 / area.width(), height as f32 / area.height());
        resvg::render(&self.tree, fit.pre_translate(-area.x(), -area.y()), &mut pixmap.as_mut());
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
    }
}

/// Reads one file and the drawings that are embedded in it, which share its limits.
#[derive(Default)]
struct Reader {
    fonts: SvgFonts,
    /// `usvg` wants callbacks that threads could share.
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    written_bytes: usize,
    pixels: u64,
    warnings: BTreeSet<String>,
    /// A callback cannot make `usvg` fail, so a limit that it finds passed waits here.
    refusal: Option<SvgError>,
}

impl Reader {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The shapes and the origin of a drawing that lies within `nesting` others.
    fn read(&self, bytes: &[u8], nesting: u32) -> Result<(usvg::Tree, Vec2), SvgError> {
        if nesting > SVG_NESTING {
            return Err(SvgError::TooLarge);
        }
        let text = source::text(bytes)?;
        let room = SVG_WRITTEN_BYTES.saturating_sub(self.tally().written_bytes);
        let plain = plain::write(&source::document(&text)?, room)?;
        self.tally().written_bytes += plain.cost.max(text.len());
        self.tally().warnings.extend(plain.warnings);

        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| self.embedded(bytes, nesting + 1)),
            resolve_string: Box::new(|_, _, _| {
                self.leave_out("the pictures that it links to are left out; embed them")
            }),
        };
        let options = usvg::Options {
            max_depth: SVG_DEPTH,
            font_family: crate::text::BUILT_IN_FAMILY.to_owned(),
            ..usvg::Options::default()
        };
        let resolvers = usvg::Resolvers { image_href, font: &self.fonts };
        let tree = usvg::Tree::from_str(&plain.text, &options, &resolvers)?;
        let reach = FURTHEST * tree.size().width().max(tree.size().height());
        if reaches_past(tree.root(), reach) {
            return Err(SvgError::TooFar);
        }
        self.tally().refusal.clone().map_or(Ok((tree, plain.origin)), Err)
    }

    /// An embedded picture. It is known by its bytes, since programs often label it wrongly.
    fn embedded(&self, bytes: Arc<Vec<u8>>, nesting: u32) -> Option<ImageKind> {
        const UNREADABLE: &str =
            "a picture in it is damaged, or is not PNG, JPEG, WebP, GIF or SVG, and is left out";
        if self.tally().refusal.is_some() {
            return None;
        }
        let outcome = if has_signature(&bytes) {
            self.read(&bytes, nesting).map(|(tree, _)| Some(ImageKind::SVG(tree)))
        } else {
            self.raster(bytes)
        };
        match outcome {
            Ok(Some(picture)) => Some(picture),
            Err(refusal @ (SvgError::TooLarge | SvgError::PicturesTooLarge)) => {
                self.tally().refusal = Some(refusal);
                None
            }
            _ => self.leave_out(UNREADABLE),
        }
    }

    /// Counts a picture's pixels from its header. `None` if it has no header that can be read.
    fn raster(&self, bytes: Arc<Vec<u8>>) -> Result<Option<ImageKind>, SvgError> {
        let Ok(format) = image::guess_format(&bytes) else { return Ok(None) };
        let reader = ImageReader::with_format(Cursor::new(&**bytes), format);
        let Ok((width, height)) = reader.into_dimensions() else { return Ok(None) };
        self.tally().pixels += u64::from(width) * u64::from(height);
        if self.tally().pixels > MOST_PIXELS {
            return Err(SvgError::PicturesTooLarge);
        }
        Ok(match format {
            ImageFormat::Png => Some(ImageKind::PNG(bytes)),
            ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
            ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
            ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
            _ => None,
        })
    }

    fn leave_out(&self, warning: &str) -> Option<ImageKind> {
        self.tally().warnings.insert(warning.to_owned());
        None
    }
}

/// Whether any shape of a group, or of its clips and masks, has a coordinate past `reach`.
fn reaches_past(group: &usvg::Group, reach: f32) -> bool {
    group.children().iter().any(|node| {
        let mut is_past = match node {
            usvg::Node::Group(inner) => reaches_past(inner, reach),
            _ => node.abs_stroke_bounding_box().is_some_and(|it| {
                [it.left(), it.top(), it.right(), it.bottom()].iter().any(|edge| edge.abs() > reach)
            }),
        };
        if let usvg::Node::Group(_) = node {
            node.subroots(|root| is_past |= reaches_past(root, reach));
        }
        is_past
    })
}

impl From<roxmltree::Error> for SvgError {
    fn from(error: roxmltree::Error) -> Self {
        match error {
            roxmltree::Error::NodesLimitReached => Self::TooLarge,
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl From<usvg::Error> for SvgError {
    fn from(error: usvg::Error) -> Self {
        match error {
            usvg::Error::InvalidSize => Self::NoSize,
            usvg::Error::ElementsLimitReached => Self::TooLarge,
            usvg::Error::ParsingFailed(error) => error.into(),
            _ => Self::NotSvg,
        }
    }
}
