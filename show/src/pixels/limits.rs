//! The largest picture that is read or drawn.

/// Pixels in a picture, above the 108 million of the largest common camera sensors.
pub const MOST_PIXELS: u64 = 120_000_000;

/// Bytes in a decoded picture: that many pixels at four bytes each.
pub(super) const MOST_DECODED_BYTES: u64 = 4 * MOST_PIXELS;
