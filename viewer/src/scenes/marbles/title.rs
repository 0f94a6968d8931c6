//! The title, the subtitle, and what the picture itself has to say.

use retrograde_show::layout::Layout;
use retrograde_show::look::{Background, Layer};

use super::base::Base;
use super::hopper_shape;
use super::moment::Moment;
use crate::draw::{Align, Canvas, Face, Inks, Point, Rect, Rgba, TextStyle};
use crate::scenes::curves::eased;
use crate::scenes::words::Words;

/// The opacity of the veil behind a title that lies on a picture, and of the one while a hopper or a
/// keyboard passes behind it.
const PICTURE_VEIL: f64 = 0.4;
const PASSING_VEIL: f64 = 0.9;

/// How much is left of a marble or a peg behind words, and the distance from them at which it is
/// whole again, in hundredths of the frame's shorter side.
const BEHIND_WORDS: f64 = 0.2;
const SHELTER: f64 = 4.0;

/// The title as it is set at one moment.
struct Heading<'a> {
    words: Words<'a>,
    room: Rect,
    presence: f64,
}

/// The part of the frame in which the scene is faint, so that words can be read over it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Shelter {
    area: Rect,
    reach: f64,
    strength: f64,
}

impl Shelter {
    /// How much shows of something at a pixel.
    pub fn clarity(&self, at: Point) -> f64 {
        if self.strength == 0.0 {
            return 1.0;
        }
        let Rect { x0, y0, x1, y1 } = self.area;
        let away = at.distance(Point::new(at.x.min(x1).max(x0), at.y.min(y1).max(y0)));
        1.0 - self.strength * eased(1.0 - away / self.reach)
    }
}

impl<'a> Moment<'a> {
    /// Sets the words beside a narrow scene, or over the top of a wide one. They give way to a
    /// close-up. `grounded` says that a ground is behind the scene.
    pub fn draw_title(&self, canvas: &mut Canvas, grounded: bool) {
        canvas.on(Layer::Words, |canvas| {
            self.name_runs(canvas);
            self.draw_speed(canvas);
            self.draw_heading(canvas, grounded && !self.is_overlay);
        });
    }

    fn draw_heading(&self, canvas: &mut Canvas, grounded: bool) {
        let (Heading { words, room, presence }, align) = (self.heading(), self.placement.align);
        if grounded && words.size.width > 0.0 {
            let (unit, area) = (self.placement.frame.min_side() / 100.0, words.area(room, align));
            let mut veil = |colour: Rgba| {
                let veiled = area.inflate(3.0 * unit, 2.2 * unit);
                canvas.blurred(veiled, 6.0 * unit, 12.0 * unit, colour.faded(presence));
            };
            if let Some(Background::Picture(_)) = self.look.background {
                // A picture may have any detail there, so it is evened out behind the words.
                let shade = if self.inks().text.luma() > 0.5 { Rgba::BLACK } else { Rgba::WHITE };
                veil(shade.faded(PICTURE_VEIL));
            }
            veil(self.inks().sky.faded(PASSING_VEIL * self.passing(area)));
        }
        words.draw(canvas, room, align, presence);
    }

    /// From 0 to 1 as a moving camera brings a hopper or the keys behind `area`. A solo's bars pass
    /// there all the time.
    fn passing(&self, area: Rect) -> f64 {
        if let Base::Bars(_) = self.stage.base {
            return 1.0;
        }
        let hoppers =
            self.take.spouts.iter().map(|it| hopper_shape::bounds(it, self.take.marble_radius));
        let keys = self.stage.base.keyboard().map(|keyboard| keyboard.far_ends());
        let keys = keys.map(|ends| Rect { y0: ends.y0 - self.placement.key_length, ..ends });
        let depth = |part: Rect| {
            let Rect { x0, y0, x1, y1 } = self.view.pixels(part);
            (x1 - area.x0).min(area.x1 - x0).min(y1 - area.y0).min(area.y1 - y0)
        };
        let passers = hoppers.chain(keys).filter(|_| self.stage.camera.moves());
        let reach = SHELTER * self.placement.frame.min_side() / 100.0;
        eased(passers.map(depth).fold(0.0, f64::max) / reach)
    }

    pub fn shelter(&self) -> Shelter {
        let is_moved = self.view != self.stage.camera.view(self.take, &self.placement, self.time);
        let Heading { words, room, presence } = self.heading();
        if is_moved || words.size.width == 0.0 || self.stage.is_pair || self.style().is_keyed() {
            return Shelter::default();
        }
        Shelter {
            area: words.area(room, self.placement.align),
            reach: SHELTER * self.placement.frame.min_side() / 100.0,
            strength: (1.0 - BEHIND_WORDS) * presence,
        }
    }

    fn heading(&self) -> Heading<'a> {
        let (placement, look, stage) = (&self.placement, self.look, self.stage);
        let presence = stage.camera.title_presence(placement, self.time);
        let remark = stage.remarks.at(self.time).filter(|_| !stage.is_pair);
        let parts = [look.title.as_deref(), look.subtitle.as_deref(), remark];
        let mut room = placement.words;
        let style = self.style().of_title(placement.is_phone);
        let words = Words::set(parts, placement.title_size, room.size(), look, &style);
        if placement.has_column {
            room.y0 = room.center().y - 0.5 * words.size.height;
        }
        Heading { words, room, presence }
    }

    /// Says which is which of two runs.
    fn name_runs(&self, canvas: &mut Canvas) {
        let unit = self.placement.frame.min_side() / 100.0;
        let (scene, summit) = (self.stage.framing.scene, self.stage.framing.summit());
        for run in self.runs().filter(|run| run.stage.is_pair) {
            let Some(words) = run.stage.remarks.at(self.time) else { continue };
            let style =
                TextStyle::new(3.0 * unit, self.inks().text).face(Face::Bold).align(Align::Centre);
            let top = run.view.at(scene.center().x, summit);
            canvas.text(
                words,
                (top.x, top.y - 2.0 * unit),
                style.fitted(words, scene.width() * run.view.scale),
            );
        }
    }

    /// Says how much faster than life a pour is played, for as long as any marble moves.
    fn draw_speed(&self, canvas: &mut Canvas) {
        /// The least speed that does not read as 1.0.
        const NOTICED: f64 = 1.05;
        let (speed, frame) = (self.stage.speed, self.placement.frame);
        if speed >= NOTICED {
            let last = self.stage.impacts_between(self.time, f64::INFINITY).last();
            let presence = last.map_or(0.0, |last| eased((last.time - self.time) / speed));
            let (unit, layout) =
                (frame.min_side() / 100.0, Layout::new((frame.width, frame.height), 0, false));
            let foot = layout.board_bottom - 2.0 * unit;
            let place = |width: f64| Point::new(2.0 * unit + 0.5 * width, foot);
            caption(canvas, &format!("{speed:.1}× speed"), place, &self.inks(), presence);
        }
    }

    /// Says that a swarm or a box has been turned round, for a while after it has.
    pub(super) fn draw_turn(&self, canvas: &mut Canvas) {
        /// The most seconds for which it is said.
        const SAID_FOR: f64 = 1.5;
        let Some(turn) = self.take.turn() else { return };
        let left = (1.0 - (self.time - turn) / SAID_FOR.min(turn)).max(0.0);
        let middle = self.view.at(self.stage.framing.scene.center().x, 0.0).x;
        if self.time >= turn {
            // In a box the words stand between the keys and the pegs.
            let over_keys = self.stage.base.keyboard().map(|keys| self.view.at(0.0, keys.top()).y);
            let height =
                over_keys.map_or(0.94 * canvas.area().height(), |y| y - 3.0 * self.radius());
            let middle = Point::new(middle, height);
            caption(canvas, "⇄ every velocity reversed", |_| middle, &self.inks(), 4.0 * left);
        }
    }
}

/// A few words on a pill. `place` gives its middle, from its width.
pub(super) fn caption(
    canvas: &mut Canvas,
    words: &str,
    place: impl Fn(f64) -> Point,
    inks: &Inks,
    presence: f64,
) {
    let unit = canvas.area().size().min_side() / 100.0;
    let style = TextStyle::new(2.2 * unit, inks.text.faded(presence)).align(Align::Centre);
    let width = style.width(words) + 3.0 * unit;
    let middle = place(width);
    let pill = Rect::from_center_size(middle, (width, 3.8 * unit));
    canvas.rounded(pill, 2.0 * unit, inks.panel.faded(presence));
    canvas.text(words, (middle.x, middle.y + 0.32 * style.size), style);
}
