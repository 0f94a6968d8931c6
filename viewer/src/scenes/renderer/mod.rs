//! Frames of the picture, with no display and no GPU.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use retrograde_core::Take;
use retrograde_show::blocks::Film;
use retrograde_show::look::Look;
use retrograde_show::{Show, Subject};

use crate::draw::{Canvas, Pixmap, Size};
use crate::scenes::blocks::Bench;
use crate::scenes::dressing::Dressing;
use crate::scenes::marbles::{Moment, Shelter, Stage, View};

/// Draws frames of one show at one size. Use one on each thread.
pub struct Renderer<'a> {
    cast: Arc<Cast<'a>>,
    transparent: bool,
    /// The ground alone, unless it moves with the camera.
    ground: Option<Pixmap>,
    /// What stands still, and what it was painted for.
    backdrop: Option<(Outlook, Pixmap)>,
    /// That of the last frame.
    last_outlook: Outlook,
    frame: Pixmap,
}

/// All that a backdrop depends on. The blocks have none.
type Outlook = Option<(View, Shelter)>;

/// What is worked out from a show once. Threads can share it.
pub(crate) struct Cast<'a> {
    look: &'a Look,
    dressing: Dressing,
    marbles: Option<(&'a Take, Stage)>,
    /// A scene of blocks that is not valid has none, which leaves the frame empty.
    blocks: Option<Film>,
}

impl<'a> Cast<'a> {
    pub fn of(show: &'a Show) -> Arc<Self> {
        let (marbles, blocks) = match &show.subject {
            Subject::Marbles(take) => (Some((take, Stage::new(take, &show.presentation))), None),
            Subject::Blocks(blocks) => (None, blocks.film().ok()),
        };
        Self { look: &show.presentation.look, dressing: Dressing::of(show), marbles, blocks }.into()
    }
}

impl<'a> Renderer<'a> {
    /// Prepares frames of `width` by `height` pixels, each held between 1 and 16,384.
    /// `transparent` leaves out the ground.
    pub fn new(show: &'a Show, width: u32, height: u32, transparent: bool) -> Self {
        Self::with_cast(Cast::of(show), (width, height), transparent)
    }

    pub(crate) fn with_cast(cast: Arc<Cast<'a>>, size: (u32, u32), transparent: bool) -> Self {
        let frame = Pixmap::new(Size::new(size.0.into(), size.1.into()));
        Self { cast, transparent, ground: None, backdrop: None, last_outlook: None, frame }
    }

    /// The frame at a take time: rows from the top, four bytes a pixel (RGBA, not premultiplied).
    pub fn frame(&mut self, time: f64) -> &[u8] {
        let cast = Arc::clone(&self.cast);
        let Cast { look, dressing, marbles, blocks } = &*cast;
        let size = Size::new(self.frame.width().into(), self.frame.height().into());
        let moment = marbles.as_ref().map(|(take, stage)| {
            let moment = Moment::new(take, stage, look, size, time);
            Moment { is_overlay: moment.is_overlay || self.transparent, ..moment }
        });
        self.lay_backdrop(size, moment.as_ref());

        let mut action = Canvas::new(size).keeping(&look.layers);
        if let Some(moment) = moment {
            moment.draw_action(&mut action);
            moment.draw_title(&mut action, !self.transparent);
        }
        if let Some(film) = blocks {
            Bench::new(film, look, time).draw(&mut action, size.to_rect());
        }
        dressing.draw_over(&mut action, time, moment.map(|it| it.placement.captions));
        if !self.transparent {
            dressing.draw_fade(&mut action, time);
        }
        self.frame.paint(&action);
        if self.transparent {
            self.frame.straighten(dressing.opacity(time));
        }
        self.frame.bytes()
    }

    /// The frame in which another program has drawn the scene, as these RGBA `pixels`. The words, the
    /// logo and any fade are laid over them.
    pub fn frame_over(&mut self, pixels: &[u8], time: f64) -> &[u8] {
        let Cast { look, dressing, marbles, .. } = &*self.cast;
        let size = Size::new(self.frame.width().into(), self.frame.height().into());
        let moment =
            marbles.as_ref().map(|(take, stage)| Moment::new(take, stage, look, size, time));
        let mut words = Canvas::new(size);
        moment.inspect(|moment| moment.draw_title(&mut words, true));
        dressing.draw_over(&mut words, time, moment.map(|it| it.placement.captions));
        dressing.draw_fade(&mut words, time);
        self.frame.fill_from(pixels);
        self.frame.paint(&words);
        self.frame.bytes()
    }

    /// Begins the frame with what stands still. That is kept once the camera is seen to be at rest.
    fn lay_backdrop(&mut self, size: Size, moment: Option<&Moment>) {
        let outlook = moment.map(|moment| (moment.view, moment.shelter()));
        if let Some((_, backdrop)) = self.backdrop.as_ref().filter(|(kept, _)| *kept == outlook) {
            return self.frame.copy_from(backdrop);
        }
        self.lay_ground(size, moment);
        let mut canvas = Canvas::new(size).keeping(&self.cast.look.layers);
        moment.inspect(|moment| moment.draw_backdrop(&mut canvas));
        self.frame.paint(&canvas);
        if std::mem::replace(&mut self.last_outlook, outlook) == outlook {
            self.backdrop = Some((outlook, self.frame.clone()));
        }
    }

    fn lay_ground(&mut self, size: Size, moment: Option<&Moment>) {
        if self.transparent {
            return self.frame.clear();
        }
        if let Some(ground) = &self.ground {
            return self.frame.copy_from(ground);
        }
        let (mut canvas, dressing) = (Canvas::new(size), &self.cast.dressing);
        dressing.draw_ground(&mut canvas, moment.map_or(size.to_rect(), Moment::unmoved));
        self.frame.paint(&canvas);
        self.ground = (!dressing.ground_moves()).then(|| self.frame.clone());
    }
}
