//! Frames of the picture, with no display and no GPU.

mod raster;
mod stamp;

use retrograde_scenarios::Show;
use vello_cpu::Pixmap;

use crate::draw::{Canvas, Inks};
use raster::Raster;

/// Draws frames of one show at one size. Use one on each thread.
pub struct Renderer<'a> {
    _show: &'a Show,
    raster: Raster,
    /// What never moves, painted once.
    backdrop: Pixmap,
    frame: Pixmap,
}

impl<'a> Renderer<'a> {
    /// Prepares frames of `width` by `height` pixels. `transparent` leaves out the ground.
    pub fn new(show: &'a Show, width: u32, height: u32, transparent: bool) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, 16_384) as u16);
        let mut raster = Raster::new(width, height);
        let mut backdrop = Pixmap::new(width, height);
        let mut canvas = Canvas::new((width.into(), height.into()));
        if !transparent {
            let inks = Inks::of(show.presentation.look.theme);
            canvas.slab(canvas.area(), 0.0, inks.sky, inks.horizon);
        }
        raster.paint(&canvas, &mut backdrop);
        Self { _show: show, raster, frame: backdrop.clone(), backdrop }
    }

    /// The frame at a take time: rows from the top, four bytes a pixel (RGBA, not premultiplied).
    pub fn frame(&mut self, _time: f64) -> &[u8] {
        self.frame.data_mut().copy_from_slice(self.backdrop.data());
        self.raster.paint(&Canvas::default(), &mut self.frame);
        self.frame.data_as_u8_slice()
    }
}
