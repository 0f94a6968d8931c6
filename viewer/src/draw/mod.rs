//! The vocabulary in which every picture is described.
//!
//! A picture is a [`Canvas`]: a list of shapes in pixels, with y pointing down, painted in order.
//! The window and the exporter each know how to paint that list, and nothing of what it shows.

mod blit;
mod canvas;
mod image;
mod inks;
mod material;
mod pixmap;
mod rgba;
mod shape;
mod stamp;
mod text;

pub(crate) use canvas::Canvas;
pub(crate) use image::Image;
pub(crate) use inks::Inks;
pub(crate) use kurbo::{Point, Rect, Size, Vec2 as Offset};
pub(crate) use material::Material;
pub(crate) use pixmap::Pixmap;
#[cfg(any(test, feature = "window"))]
pub(crate) use pixmap::rasterise;
pub(crate) use retrograde_show::text::Face;
pub(crate) use rgba::Rgba;
pub(crate) use shape::{Blend, Shape, StreakEnd};
pub(crate) use text::{Align, Lettering, TextStyle};
