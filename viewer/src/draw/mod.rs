//! The vocabulary in which every picture is described.
//!
//! A picture is a [`Canvas`]: a list of shapes in pixels, with y pointing down, painted in order.
//! The window and the exporter each know how to paint that list, and nothing of what it shows.

mod canvas;
mod font;
mod inks;
mod raster;
mod rgba;
mod stamp;

pub(crate) use canvas::{Align, Canvas, Shape, StreakEnd, TextStyle};
pub(crate) use font::Face;
pub(crate) use inks::Inks;
pub(crate) use raster::{Raster, blank, rasterise};
pub(crate) use rgba::Rgba;
pub(crate) use vello_cpu::kurbo::{Point, Rect, Size, Vec2 as Offset};
