//! What any scene is dressed in: the ground behind it, and the logo, the captions, the lyrics and
//! the end card over it.

mod artwork;
mod captions;
mod ground;
mod lyrics;

use std::sync::{Mutex, PoisonError};

use retrograde_show::Show;
use retrograde_show::look::{Layer, Look};
use retrograde_show::output::Timeline;

use super::curves::eased;
use super::style::{Ground, Style};
use super::words::Words;
use crate::draw::{Align, Canvas, Image, Offset, Rect, Rgba, Size};
pub(super) use artwork::{logo_area, scaled};
pub(crate) use captions::CaptionRoom;
pub(super) use captions::PLATE_HEIGHT;
use lyrics::SungLine;

/// The seconds over which the end card comes in.
const CARD_FADE: f64 = 0.8;
/// The longest side of a ground, in pixels. Any graphics card takes a texture of this size.
const LONGEST_GROUND: f64 = 8192.0;

/// An image, kept for as long as the same size is asked for.
#[derive(Default)]
struct Kept(Mutex<Option<(Size, Image)>>);

impl Kept {
    fn at(&self, size: Size, make: impl FnOnce() -> Image) -> Image {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(made_for, _)| *made_for != size);
        kept.get_or_insert_with(|| (size, make())).1.clone()
    }
}

/// The dressing of one show. Threads can share it.
pub(crate) struct Dressing {
    look: Look,
    style: Style,
    timeline: Timeline,
    lyrics: Vec<SungLine>,
    ground: Kept,
    logo: Kept,
    card_logo: Kept,
}

impl Dressing {
    pub fn of(show: &Show) -> Self {
        let look = show.presentation.look.clone();
        let (style, timeline) = (Style::of(&look), Timeline::of(show));
        let (ground, logo, card_logo) = Default::default();
        let lyrics = lyrics::lines_of(show, &timeline);
        Self { look, style, timeline, lyrics, ground, logo, card_logo }
    }

    /// Fills the frame. `unmoved` is where the camera now shows what would fill the frame if it had
    /// not moved: wood moves with the pins that stand in it, and any other ground lies far behind.
    pub fn draw_ground(&self, canvas: &mut Canvas, unmoved: Rect) {
        let frame = canvas.area();
        let moves = self.ground_moves() && unmoved.width() > frame.width();
        self.cover(canvas, if moves { covering(unmoved, frame) } else { frame }, 1.0);
    }

    /// Whether the ground moves with the camera.
    pub fn ground_moves(&self) -> bool {
        self.style.ground == Ground::Walnut
    }

    /// Lays the ground over `area`, or black if its layer is left out.
    fn cover(&self, canvas: &mut Canvas, area: Rect, opacity: f64) {
        if self.look.shows(Layer::Ground) {
            canvas.picture(area, &self.ground(canvas.area().size()), Rgba::WHITE.faded(opacity));
        } else {
            canvas.rect(area, Rgba::BLACK.faded(opacity));
        }
    }

    /// How much of the picture shows at a take time: 1, but for the fades of a clip.
    pub fn opacity(&self, time: f64) -> f64 {
        self.timeline.opacity(time)
    }

    /// Closes the ground over everything, as far as a clip has faded.
    pub fn draw_fade(&self, canvas: &mut Canvas, time: f64) {
        let (frame, cover) = (canvas.area(), 1.0 - self.opacity(time));
        // A chroma key cannot lift what is half faded, so there the picture is cut.
        let cover = if self.style.is_keyed() { cover.round() } else { cover };
        if cover > 0.0 {
            self.cover(canvas, frame, cover);
        }
    }

    /// Draws what lies over the scene at a take time. Lyrics and captions go in `room`, if the
    /// scene has a place for them.
    pub fn draw_over(&self, canvas: &mut Canvas, time: f64, room: Option<CaptionRoom>) {
        canvas.on(Layer::Words, |canvas| {
            self.draw_logo_or_card(canvas, time);
            let room = room.unwrap_or_else(|| captions::usual_room(canvas.area().size()));
            let now = self.video_time(time);
            let rest = lyrics::draw(canvas, &self.lyrics, now, room, &self.look, &self.style);
            captions::draw(canvas, now, rest, &self.look, &self.style);
        });
    }

    /// The time of the video at which a take time is shown. A loop ends with the take time that
    /// comes just before its start.
    fn video_time(&self, take_time: f64) -> f64 {
        let time = self.timeline.playback_time(take_time);
        if time < 0.0 && self.timeline.is_seamless() {
            time + self.timeline.duration()
        } else {
            time
        }
    }

    fn draw_logo_or_card(&self, canvas: &mut Canvas, time: f64) {
        let frame = canvas.area();
        let card = self
            .look
            .end_card
            .as_ref()
            .map_or(0.0, |_| eased((time - self.timeline.scene_end()) / CARD_FADE));
        if let Some(area) = logo_area(&self.look, frame.size()) {
            self.draw_logo(canvas, &self.logo, area, 1.0 - card);
        }
        if card > 0.0 {
            self.draw_card(canvas, card);
        }
    }

    fn ground(&self, frame: Size) -> Image {
        let size = (frame * (LONGEST_GROUND / frame.max_side()).min(1.0)).ceil();
        self.ground.at(size, || ground::painted(&self.look, size))
    }

    fn draw_logo(&self, canvas: &mut Canvas, kept: &Kept, area: Rect, presence: f64) {
        if let Some(logo) = self.look.logo.as_ref().and_then(|logo| logo.content.as_ref()) {
            let (ground, ink) = (self.style.inks.sky, self.style.inks.text);
            let image =
                kept.at(area.size(), || artwork::logo_image(logo, area.size(), ground, ink));
            canvas.picture(area, &image, Rgba::WHITE.faded(presence));
        }
    }

    /// The ground closes over the scene, and the logo and the words stand in the middle of it.
    fn draw_card(&self, canvas: &mut Canvas, presence: f64) {
        let (frame, look) = (canvas.area(), &self.look);
        let unit = frame.size().min_side() / 100.0;
        let cover = if self.style.is_keyed() { presence.round() } else { 0.9 * presence };
        canvas.picture(frame, &self.ground(frame.size()), Rgba::WHITE.faded(cover));

        let text = look.end_card.as_deref().unwrap_or_default();
        let (heading, rest) = text.split_once('\n').unwrap_or((text, ""));
        let room = Size::new(0.84 * frame.width(), 0.4 * frame.height());
        let size = 7.5 * unit * look.title_size;
        let words = Words::set([Some(heading), Some(rest), None], size, room, look, &self.style);
        let logo = look.logo.as_ref().and_then(|logo| logo.content.as_ref());
        let logo = logo.map(|logo| artwork::fitted(logo, Size::new(44.0, 22.0) * unit));
        let above = logo.map_or(0.0, |logo| logo.height + 4.0 * unit);
        let top = 0.46 * frame.height() - 0.5 * (above + words.size.height);
        if let Some(size) = logo {
            let corner = Offset::new(0.5 * (frame.width() - size.width), top).round().to_point();
            self.draw_logo(canvas, &self.card_logo, Rect::from_origin_size(corner, size), presence);
        }
        words.draw(canvas, Rect { y0: top + above, ..frame }, Align::Centre, presence);
    }
}

/// `area`, moved as little as makes it cover `frame`.
fn covering(area: Rect, frame: Rect) -> Rect {
    let x = (frame.x0 - area.x0).min(0.0) + (frame.x1 - area.x1).max(0.0);
    let y = (frame.y0 - area.y0).min(0.0) + (frame.y1 - area.y1).max(0.0);
    area + Offset::new(x, y)
}

/// Fills the frame with a theme's colours, while there is no scene.
#[cfg(feature = "window")]
pub(crate) fn draw_bare_ground(canvas: &mut Canvas, inks: &crate::draw::Inks) {
    canvas.slab(canvas.area(), 0.0, inks.sky, inks.horizon);
}
