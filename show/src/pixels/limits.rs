//! The largest picture or drawing that is read or drawn.

/// Pixels in a picture, above the 108 million of the largest common camera sensors.
pub const MOST_PIXELS: u64 = 120_000_000;

/// Bytes in a decoded picture: that many pixels at four bytes each.
pub(super) const MOST_DECODED_BYTES: u64 = 4 * MOST_PIXELS;

/// Bytes in an SVG file, once it is unpacked. A detailed map takes about ten megabytes.
pub(super) const SVG_BYTES: usize = 32_000_000;

/// Bytes in a drawing with every entity and clone written out.
pub(super) const SVG_WRITTEN_BYTES: usize = 2 * SVG_BYTES;

/// Nodes in its XML: a million elements, and the white space round each.
pub(super) const SVG_NODES: u32 = 3_000_000;

/// Elements within elements. Drawing programs nest a dozen or so, and each level takes stack.
pub(super) const SVG_DEPTH: u32 = 128;

/// Drawings embedded in drawings.
pub(super) const SVG_NESTING: u32 = 3;
