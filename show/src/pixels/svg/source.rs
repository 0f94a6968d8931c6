//! From the bytes of an SVG file to its elements.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::GzDecoder;
use resvg::usvg::roxmltree::{Document, ParsingOptions};

use super::SvgError;
use crate::pixels::limits::{SVG_BYTES, SVG_NODES, SVG_WRITTEN_BYTES};

/// Bytes within which a file's `<svg` is looked for, past any comments and declarations.
const PROLOGUE_BYTES: usize = 4096;

/// The most references that the XML parser follows from within one reference to an entity.
const NESTED_REFERENCES: usize = 255;

/// Whether a file that starts with these bytes is an SVG drawing, compressed or not.
pub fn has_signature(bytes: &[u8]) -> bool {
    // The start of a compressed file is cut short, which is no fault here.
    let (start, _) = unpacked(bytes, PROLOGUE_BYTES);
    let start = encoding_rs::UTF_8.decode(&start).0;
    let is_markup = start.trim_start().starts_with('<') && !start.contains("<html");
    is_markup && ["<svg", ":svg", "DOCTYPE svg"].iter().any(|mark| start.contains(mark))
}

/// The first `most` bytes that a file holds, and the error that ended its unpacking, if one did.
fn unpacked(bytes: &[u8], most: usize) -> (Cow<'_, [u8]>, Option<io::Error>) {
    if !bytes.starts_with(b"\x1f\x8b") {
        return (bytes[..bytes.len().min(most)].into(), None);
    }
    let mut start = Vec::new();
    let error = GzDecoder::new(bytes).take(most as u64).read_to_end(&mut start).err();
    (start.into(), error)
}

/// The text of an SVG file: UTF-8, or the UTF-16 that a byte-order mark announces.
pub(super) fn text(bytes: &[u8]) -> Result<String, SvgError> {
    match unpacked(bytes, SVG_BYTES + 1) {
        _ if !has_signature(bytes) => Err(SvgError::NotSvg),
        (whole, _) if whole.len() > SVG_BYTES => Err(SvgError::TooLarge),
        (_, Some(error)) => Err(SvgError::Damaged(error.to_string())),
        (whole, None) => Ok(encoding_rs::UTF_8.decode(&whole).0.into_owned()),
    }
}

/// The elements of an SVG file. Illustrator declares entities, so a DTD is allowed.
pub(super) fn document(text: &str) -> Result<Document<'_>, SvgError> {
    if entity_bytes(text) > SVG_WRITTEN_BYTES {
        return Err(SvgError::TooLarge);
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: SVG_NODES, ..Default::default() };
    let document = Document::parse_with_options(text.trim_start(), options)?;
    let is_svg = document.root_element().tag_name().name() == "svg";
    is_svg.then_some(document).ok_or(SvgError::NotSvg)
}

/// An upper bound on the bytes that the entities of a document expand to. The parser searches all
/// the declarations for each reference, so each of those counts as a byte too.
fn entity_bytes(text: &str) -> usize {
    let references = |text: &str| {
        let built_in = ["#", "amp;", "lt;", "gt;", "quot;", "apos;"];
        let is_declared = |rest: &&str| !built_in.iter().any(|name| rest.starts_with(name));
        text.split('&').skip(1).filter(is_declared).count()
    };
    let (mut declared, mut longest, mut copies) = (0, 0, 1);
    let mut rest = text;
    while let Some((_, declaration)) = rest.split_once("<!ENTITY")
        && let Some(quote) = declaration.find(['"', '\''])
        && let Some((value, after)) =
            declaration[quote + 1..].split_once(&declaration[quote..=quote])
    {
        (declared, longest, rest) = (declared + 1, longest.max(value.len()), after);
        copies = if references(value) > 0 { 1 + NESTED_REFERENCES } else { copies };
    }
    references(text).saturating_mul(copies).saturating_mul(longest + declared)
}
