//! Readers of what people bring. Each turns bytes or text into plain data, and knows no scenario.

pub(crate) mod file;
pub(crate) mod midi;
pub(crate) mod notation;
pub(crate) mod picture;
mod piece;
pub(crate) mod text;

pub(crate) use piece::Piece;
