//! Frames of the picture, with no display and no GPU.

mod raster;
mod stamp;

use retrograde_core::Take;
use retrograde_scenarios::blocks::Film;
use retrograde_scenarios::look::Look;
use retrograde_scenarios::{Show, Subject};
use vello_cpu::Pixmap;
use vello_cpu::peniko::ImageAlphaType;

use crate::draw::{Canvas, Inks, Size};
use crate::picture::{Moment, Stage, draw_ground, draw_title};
use crate::workbench::Bench;
use raster::Raster;

/// The longest side of a frame, in pixels: twice that of 8K.
const LONGEST_SIDE: f64 = 16_384.0;

/// Draws frames of one show at one size. Use one on each thread.
pub struct Renderer<'a> {
    cast: Cast<'a>,
    look: &'a Look,
    size: Size,
    raster: Raster,
    /// What never moves, painted once.
    backdrop: Pixmap,
    frame: Pixmap,
    /// The frame with its opacity divided out. `None` for an opaque frame, which needs no such copy.
    straight: Option<Vec<u8>>,
}

enum Cast<'a> {
    Marbles(&'a Take, Stage),
    /// `None` if the blocks' scene is not valid, which leaves the frame empty.
    Blocks(Option<Box<Film>>),
}

impl<'a> Renderer<'a> {
    /// Prepares frames of `width` by `height` pixels, each held between 1 and 16,384.
    /// `transparent` leaves out the ground.
    pub fn new(show: &'a Show, width: u32, height: u32, transparent: bool) -> Self {
        let (look, size) = (&show.presentation.look, Size::new(width.into(), height.into()));
        let cast = match &show.subject {
            Subject::Marbles(take) => Cast::Marbles(take, Stage::new(take, &show.presentation)),
            Subject::Blocks(blocks) => Cast::Blocks(blocks.film().ok().map(Box::new)),
        };
        let mut canvas = Canvas::new(size);
        if !transparent {
            draw_ground(&mut canvas, &Inks::of(look.theme));
        }
        if let Cast::Marbles(take, stage) = &cast {
            Moment { take, stage, look, view: stage.view(size), time: 0.0 }
                .draw_backdrop(&mut canvas);
            draw_title(&mut canvas, look, !transparent);
        }
        let backdrop = rasterise(&canvas);
        let raster = Raster::new(backdrop.width(), backdrop.height());
        let (frame, straight) = (backdrop.clone(), transparent.then(Vec::new));
        Self { cast, look, size, raster, backdrop, frame, straight }
    }

    /// The frame at a take time: rows from the top, four bytes a pixel (RGBA, not premultiplied).
    pub fn frame(&mut self, time: f64) -> &[u8] {
        let (look, mut canvas) = (self.look, Canvas::new(self.size));
        match &self.cast {
            Cast::Marbles(take, stage) => {
                Moment { take, stage, look, view: stage.view(self.size), time }
                    .draw_action(&mut canvas);
            }
            Cast::Blocks(Some(film)) => {
                Bench::new(film, look, time).draw(&mut canvas, self.size.to_rect())
            }
            Cast::Blocks(None) => {}
        }
        self.frame.data_mut().copy_from_slice(self.backdrop.data());
        self.raster.paint(&canvas, &mut self.frame);
        match &mut self.straight {
            Some(straight) => {
                *straight = self.frame.clone().take_rgba8(ImageAlphaType::Alpha);
                straight
            }
            None => self.frame.data_as_u8_slice(),
        }
    }
}

/// Paints a canvas on clear pixels.
pub(crate) fn rasterise(canvas: &Canvas) -> Pixmap {
    let Size { width, height } =
        canvas.area().size().clamp((1.0, 1.0).into(), (LONGEST_SIDE, LONGEST_SIDE).into());
    let mut pixmap = Pixmap::new(width as u16, height as u16);
    Raster::new(pixmap.width(), pixmap.height()).paint(canvas, &mut pixmap);
    pixmap
}
