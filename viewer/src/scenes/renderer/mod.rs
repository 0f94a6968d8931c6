//! Frames of the picture, with no display and no GPU.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use retrograde_core::Take;
use retrograde_show::blocks::Film;
use retrograde_show::look::Look;
use retrograde_show::{Show, Subject};
use vello_cpu::Pixmap;
use vello_cpu::peniko::ImageAlphaType;

use crate::draw::{Canvas, Inks, Raster, Size, blank, rasterise};
use crate::scenes::blocks::Bench;
use crate::scenes::marbles::{Moment, Stage, View, draw_ground};

/// Draws frames of one show at one size. Use one on each thread.
pub struct Renderer<'a> {
    cast: Cast<'a>,
    look: &'a Look,
    size: Size,
    raster: Raster,
    transparent: bool,
    /// What stands still, and the view that it was last painted for.
    backdrop: Option<(Option<View>, Pixmap)>,
    frame: Pixmap,
    /// A transparent frame with its opacity divided out.
    straight: Vec<u8>,
}

/// What is worked out from a show once. Clones share it, so that threads can.
#[derive(Clone)]
pub(crate) enum Cast<'a> {
    Marbles(&'a Take, Arc<Stage>),
    /// `None` if the blocks' scene is not valid, which leaves the frame empty.
    Blocks(Option<Arc<Film>>),
}

impl<'a> Cast<'a> {
    pub fn of(show: &'a Show) -> Self {
        match &show.subject {
            Subject::Marbles(take) => {
                Self::Marbles(take, Stage::new(take, &show.presentation).into())
            }
            Subject::Blocks(blocks) => Self::Blocks(blocks.film().ok().map(Arc::new)),
        }
    }
}

impl<'a> Renderer<'a> {
    /// Prepares frames of `width` by `height` pixels, each held between 1 and 16,384.
    /// `transparent` leaves out the ground.
    pub fn new(show: &'a Show, width: u32, height: u32, transparent: bool) -> Self {
        Self::with_cast(Cast::of(show), &show.presentation.look, (width, height), transparent)
    }

    pub(crate) fn with_cast(
        cast: Cast<'a>,
        look: &'a Look,
        size: (u32, u32),
        transparent: bool,
    ) -> Self {
        let size = Size::new(size.0.into(), size.1.into());
        let frame = blank(size);
        let raster = Raster::new(frame.width(), frame.height());
        Self { cast, look, size, raster, transparent, backdrop: None, frame, straight: Vec::new() }
    }

    /// The frame at a take time: rows from the top, four bytes a pixel (RGBA, not premultiplied).
    pub fn frame(&mut self, time: f64) -> &[u8] {
        let (mut action, mut moment) = (Canvas::new(self.size), None);
        match &self.cast {
            Cast::Marbles(take, stage) => {
                let moment = moment.insert(Moment::new(take, stage, self.look, self.size, time));
                moment.draw_action(&mut action);
                moment.draw_title(&mut action, !self.transparent);
            }
            Cast::Blocks(Some(film)) => {
                Bench::new(film, self.look, time).draw(&mut action, self.size.to_rect());
            }
            Cast::Blocks(None) => {}
        }
        let view = moment.map(|moment| moment.view);
        self.backdrop.take_if(|(painted, _)| *painted != view);
        let (_, backdrop) = self.backdrop.get_or_insert_with(|| {
            let mut canvas = Canvas::new(self.size);
            if !self.transparent {
                draw_ground(&mut canvas, &Inks::of(self.look.theme));
            }
            moment.inspect(|moment| moment.draw_backdrop(&mut canvas));
            (view, rasterise(&canvas))
        });
        self.frame.data_mut().copy_from_slice(backdrop.data());
        self.raster.paint(&action, &mut self.frame);
        if !self.transparent {
            return self.frame.data_as_u8_slice();
        }
        self.straight = self.frame.clone().take_rgba8(ImageAlphaType::Alpha);
        &self.straight
    }
}
