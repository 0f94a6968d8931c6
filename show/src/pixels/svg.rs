//! SVG files, read once for both of their uses: as pictures and as boards.

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
pub use resvg::usvg;
use resvg::usvg::roxmltree::{self, Document, ParsingOptions};

use super::MOST_PIXELS;

/// Bytes in an SVG file. A detailed map takes about ten megabytes.
pub const MOST_BYTES: usize = 32_000_000;

/// Elements within elements. Drawing programs nest a dozen or so, and each level takes stack.
const MOST_DEPTH: u32 = 128;

/// Bytes within which a file's `<svg` is looked for, past any comments and declarations.
const PROLOGUE_BYTES: usize = 4096;

/// Why some bytes give no drawing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum SvgError {
    #[error("this is not an SVG drawing; save it as plain, uncompressed SVG")]
    NotSvg,
    #[error("the SVG is damaged ({0}); save it again")]
    Damaged(roxmltree::Error),
    #[error("the SVG has no size; give it a `viewBox`")]
    NoSize,
    #[error(
        "the SVG is too large: the limits are {} MB, a million elements and groups {MOST_DEPTH} deep; simplify it",
        MOST_BYTES / 1_000_000
    )]
    TooLarge,
}

/// Whether a file that starts with these bytes is an SVG drawing.
pub fn has_signature(bytes: &[u8]) -> bool {
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(PROLOGUE_BYTES)]).0;
    let is_markup = start.trim_start().starts_with('<') && !start.contains("<html");
    is_markup && ["<svg", ":svg", "DOCTYPE svg"].iter().any(|mark| start.contains(mark))
}

/// An SVG file with its styles, units and references resolved.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// Its shapes.
    pub tree: usvg::Tree,
    /// What was left out, a line each.
    pub warnings: Vec<String>,
}

impl Drawing {
    /// Reads an SVG file. Other files that it links to are never opened.
    pub fn parse(bytes: &[u8]) -> Result<Self, SvgError> {
        Self::of(&document(&text(bytes)?)?)
    }

    /// Resolves a parsed file.
    pub fn of(document: &Document) -> Result<Self, SvgError> {
        if document.root_element().tag_name().name() != "svg" {
            return Err(SvgError::NotSvg);
        }
        let options = usvg::Options { max_depth: MOST_DEPTH, ..usvg::Options::default() };
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_xmltree(document, &options, &resolvers)?;

        let elements = |name| document.descendants().filter(move |node| node.has_tag_name(name));
        let is_embedded = |value: &str| value.trim_start().starts_with("data:");
        let mut warnings = Vec::new();
        if elements("text").next().is_some() {
            warnings.push(
                "its text is left out; turn the text into paths (Object to Path, Outline Stroke or Create Outlines)"
                    .to_owned(),
            );
        }
        if elements("image").any(|image| !image.attributes().any(|it| is_embedded(it.value()))) {
            warnings.push("the pictures that it links to are left out; embed them".to_owned());
        }
        Ok(Self { tree, warnings })
    }

    /// Its pixels, `side` along its longer side, unless that is too many.
    pub(super) fn render(&self, side: u32) -> Option<RgbaImage> {
        let size = self.tree.size();
        let scale = side as f32 / size.width().max(size.height());
        let [width, height] =
            [size.width(), size.height()].map(|length| ((length * scale).round() as u32).max(1));
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return None;
        }
        let mut pixmap = Pixmap::new(width, height)?;
        let fit = Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
        resvg::render(&self.tree, fit, &mut pixmap.as_mut());
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
    }
}

/// The text of an SVG file: UTF-8, or the UTF-16 that a byte-order mark announces.
pub fn text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, SvgError> {
    if bytes.len() > MOST_BYTES {
        return Err(SvgError::TooLarge);
    }
    if !has_signature(bytes) {
        return Err(SvgError::NotSvg);
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// The elements of an SVG file. Illustrator declares entities, so a DTD is allowed.
pub fn document(text: &str) -> Result<Document<'_>, SvgError> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(SvgError::Damaged)
}

impl From<usvg::Error> for SvgError {
    fn from(error: usvg::Error) -> Self {
        match error {
            usvg::Error::InvalidSize => Self::NoSize,
            usvg::Error::ElementsLimitReached
            | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => Self::TooLarge,
            usvg::Error::ParsingFailed(error) => Self::Damaged(error),
            _ => Self::NotSvg,
        }
    }
}
