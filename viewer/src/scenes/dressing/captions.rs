//! Timed captions, each on a plate so that it can be read over anything.

use retrograde_show::layout::Layout;
use retrograde_show::look::Look;

use crate::draw::{Align, Canvas, Face, Lettering, Point, Rect, Rgba, Size};
use crate::scenes::curves::eased;
use crate::scenes::style::Style;

/// The size of the type on a phone and on a wider screen, in hundredths of the frame's shorter side.
const PHONE_SIZE: f64 = 5.8;
const SCREEN_SIZE: f64 = 4.8;
/// The height that one line takes with its plate, in the same units.
pub(in crate::scenes) const PLATE_HEIGHT: f64 = 11.0;

// Lengths in sizes of the type.
const LEADING: f64 = 1.25;
const PADDING: Size = Size::new(0.5, 0.2);
const GAP: f64 = 0.25;

/// How long a caption takes to come and to go, in seconds. Both lie within its own time.
const FADE: f64 = 0.12;
/// A caption that is too tall for its room shrinks by this factor, up to this many times.
const SHRINKING: f64 = 0.88;
const MOST_SHRINKINGS: i32 = 12;

/// Where lyrics and captions go: they hang from the top of `area`, at the side that `align` says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaptionRoom {
    pub area: Rect,
    pub align: Align,
}

/// The room for captions over a scene that has none of its own. The blocks have a header there, so
/// it lies low in the frame, but above what a phone's apps cover.
pub(super) fn usual_room(frame: Size) -> CaptionRoom {
    let is_phone = Layout::new((frame.width, frame.height), 0, false).is_phone;
    let (top, foot) = if is_phone { (0.6, 0.75) } else { (0.78, 0.97) };
    let area =
        Rect::new(0.15 * frame.width, top * frame.height, 0.85 * frame.width, foot * frame.height);
    CaptionRoom { area, align: Align::Centre }
}

/// The type of captions and lyrics in a frame.
pub(super) fn lettering<'a>(frame: Size, look: &'a Look, colour: Rgba) -> Lettering<'a> {
    let is_phone = Layout::new((frame.width, frame.height), 0, false).is_phone;
    let size = if is_phone { PHONE_SIZE } else { SCREEN_SIZE } * frame.min_side() / 100.0;
    let font = look.font.as_ref().and_then(|font| font.content.as_ref());
    let plain = Lettering::new(size * look.title_size, colour);
    Lettering { font, ..plain.face(Face::Bold).align(Align::Centre) }
}

/// Lines of words on a plate that hangs from the top of some room.
pub(super) struct Plate {
    area: Rect,
    /// The size of its type.
    size: f64,
}

impl Plate {
    /// The width that is left for words in `room`.
    pub fn width_within(CaptionRoom { area, .. }: CaptionRoom, size: f64) -> f64 {
        (area.width() - 2.0 * PADDING.width * size).max(0.5 * area.width())
    }

    pub fn round(lines: &[&str], lettering: Lettering, room: CaptionRoom) -> Self {
        let size = lettering.size;
        let widest = lines.iter().map(|line| lettering.width(line)).fold(0.0, f64::max);
        let sides = Size::new(widest, LEADING * size * lines.len() as f64) + PADDING * 2.0 * size;
        let corner =
            (room.area.x0 + room.align.share() * (room.area.width() - sides.width), room.area.y0);
        Self { area: Rect::from_origin_size(corner, sides).round(), size }
    }

    pub fn draw(&self, canvas: &mut Canvas, colour: Rgba) {
        canvas.rounded(self.area, 0.4 * self.size, colour);
    }

    /// The middle of the baseline of a line, counted from 0.
    pub fn baseline(&self, line: usize) -> Point {
        let down = PADDING.height + LEADING * line as f64 + 0.98;
        Point::new(self.area.center().x, self.area.y0 + down * self.size)
    }

    /// What is left of `room` under it.
    pub fn under(&self, room: CaptionRoom) -> CaptionRoom {
        CaptionRoom { area: Rect { y0: self.area.y1 + GAP * self.size, ..room.area }, ..room }
    }
}

/// How much shows, at `now`, of words that are up between two times. Those that are there from the
/// first frame are whole in it. A chroma key cannot lift what is half faded, so there they are cut.
pub(super) fn presence(now: f64, [from, to]: [f64; 2], style: &Style) -> f64 {
    let come = if from > 0.0 { eased((now - from) / FADE) } else { 1.0 };
    let presence = come * eased((to - now) / FADE);
    if style.is_keyed() { presence.ceil() } else { presence }
}

/// Draws the captions of a time of the video, one under another while there is room.
pub(super) fn draw(
    canvas: &mut Canvas,
    now: f64,
    mut room: CaptionRoom,
    look: &Look,
    style: &Style,
) {
    let paper = style.inks.text;
    let ink = if paper.luma() > 0.5 { Rgba::hex(0x10121c) } else { Rgba::WHITE };
    for caption in &look.captions.0 {
        let presence = presence(now, [caption.from, caption.to], style);
        if presence == 0.0 || room.area.height() <= 0.0 {
            continue;
        }
        let usual = lettering(canvas.area().size(), look, ink.faded(presence));
        let set = |step: i32| {
            let lettering = Lettering { size: usual.size * SHRINKING.powi(step), ..usual };
            let width = Plate::width_within(room, lettering.size);
            let lines = lettering.wrap_evenly(Look::shown(&caption.words), width);
            let lettering = lines.iter().fold(lettering, |it, line| it.fitted(line, width));
            (Plate::round(&lines, lettering, room), lines, lettering)
        };
        let fitting =
            (0..MOST_SHRINKINGS).map(set).find(|(plate, ..)| plate.area.y1 <= room.area.y1);
        let (plate, lines, lettering) = fitting.unwrap_or_else(|| set(MOST_SHRINKINGS));
        plate.draw(canvas, paper.faded(presence));
        for (index, line) in lines.into_iter().enumerate() {
            canvas.text(line, plate.baseline(index), lettering);
        }
        room = plate.under(room);
    }
}
