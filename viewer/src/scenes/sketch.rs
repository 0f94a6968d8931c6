//! A diagram of a board with trial marbles, which shows why some keys cannot be reached.

use retrograde_core::Vec2;
use retrograde_show::look::Theme;
use retrograde_show::pixels::RgbaImage;
use retrograde_show::sketch::Sketch;

use super::marbles::{View, board_art};
use super::style::Style;
use crate::draw::{Align, Canvas, Pixmap, Point, Rect, Rgba, Size, TextStyle};

// Lengths in pixels.
const PAGE_SIDE: f64 = 1000.0;
const NARROWEST: f64 = 760.0;
const MARGIN: f64 = 60.0;
const KEY_LENGTH: f64 = 36.0;
const LETTERS: f64 = 20.0;

const TROUBLE: Rgba = Rgba::hex(0xff4d4d);
const FALL: Rgba = Rgba::hex(0x6fd3ff);

const LEGEND: &str = "Blue: trial marbles. Red: where they stick, and what they do not reach.";

/// Paints a sketch: the board, the falls of its trial marbles, and in red the places where they
/// stick and the targets that none reaches.
pub fn paint_sketch(sketch: &Sketch) -> RgbaImage {
    let [width, height] = sketch.size;
    let scale = PAGE_SIDE / width.max(height);
    let page = Size::new(width, height) * scale;
    let size = Size::new(page.width.max(NARROWEST), page.height + KEY_LENGTH);
    let size = (size + Size::new(2.0 * MARGIN, 2.0 * MARGIN)).round();
    let foot = Point::new(0.5 * size.width, MARGIN + page.height);
    let view = View::placing(Point::new(0.5 * width, 0.0), foot, scale);
    let (mut canvas, style) = (Canvas::new(size), Style::of_theme(Theme::Dark));
    canvas.rect(size.to_rect(), style.inks.sky);
    canvas.rect(view.area([0.0, width], [0.0, height]), style.inks.horizon);
    draw_board(&mut canvas, sketch, &view, &style);
    draw_trial(&mut canvas, sketch, &view, &style);
    let lettering = TextStyle::new(LETTERS, style.inks.text).align(Align::Centre);
    canvas.text(LEGEND, (foot.x, size.height - LETTERS), lettering);

    let mut pixmap = Pixmap::new(size);
    pixmap.paint(&canvas);
    let (columns, rows) = (pixmap.width().into(), pixmap.height().into());
    RgbaImage::from_raw(columns, rows, pixmap.bytes().to_vec()).unwrap_or_default()
}

fn draw_board(canvas: &mut Canvas, sketch: &Sketch, view: &View, style: &Style) {
    for picture in sketch.pictures.iter().map(|it| &it.shape) {
        let [left, bottom, right, top] = picture.area;
        let halvings = board_art::halvings_of(picture, style);
        board_art::paint(canvas, view.area([left, right], [bottom, top]), &halvings);
    }
    for peg in sketch.pegs.iter().map(|it| it.shape) {
        canvas.disc(view.pixel(peg.centre), peg.radius * view.scale, style.inks.muted);
    }
    for wall in sketch.walls.iter().map(|it| it.shape) {
        canvas.line(view.pixel(wall.from), view.pixel(wall.to), 2.0, style.inks.text);
    }
    for spout in sketch.spouts.iter().map(|it| it.shape) {
        let sides = [-0.5, 0.5].map(|side| spout.x + side * spout.width);
        canvas.rect(view.area(sides, [spout.y, spout.y + spout.height]), style.hopper);
    }
}

fn draw_trial(canvas: &mut Canvas, sketch: &Sketch, view: &View, style: &Style) {
    for fall in &sketch.falls {
        let points = fall.iter().map(|&[x, y]| view.at(x.into(), y.into()));
        canvas.path(points, 1.5, FALL.faded(0.45));
    }
    for &place in &sketch.stuck {
        let centre = view.pixel(Vec2::from(place));
        canvas.disc(centre, sketch.marble_radius * view.scale, TROUBLE);
    }
    for target in &sketch.targets {
        let (left, right) = (view.at(target.left, 0.0), view.at(target.right, 0.0));
        let colour = match (target.is_wanted, target.is_reached) {
            (true, false) => TROUBLE,
            (true, true) => style.ivory,
            (false, _) => style.inks.line,
        };
        let key = Rect::new(left.x, left.y, right.x, left.y + KEY_LENGTH);
        canvas.rect(key.inflate(-0.05 * key.width(), 0.0), colour);
    }
}
