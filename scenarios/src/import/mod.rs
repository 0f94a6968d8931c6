//! Readers of what people bring. Each turns bytes or text into plain data, and knows no scenario.

pub(crate) mod artwork;
pub(crate) mod board;
pub(crate) mod file;
mod foreign;
pub(crate) mod melody;
pub(crate) mod midi;
mod musicxml;
pub(crate) mod network;
pub(crate) mod notation;
pub(crate) mod picture;
mod piece;
pub(crate) mod recording;
pub(crate) mod song;
pub(crate) mod text;

pub(crate) use piece::Piece;
