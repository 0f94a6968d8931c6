//! The fixed parts: pegs and walls, and the squares of ruled paper.

use retrograde_core::{Peg, Wall};
use retrograde_show::look::Colour;

use super::base::Base;
use super::bins::draw_floor;
use super::case;
use super::moment::Moment;
use crate::draw::{Canvas, Material, Offset, Point, Rect, Rgba};
use crate::scenes::curves::eased;
use crate::scenes::style::Ground;

/// The share of the scene's height, from its top, over which the board fades into the sky.
const HAZE: f64 = 0.35;
/// A peg is a pin up to this many marble radii, and a flat bumper beyond.
const LARGEST_PIN: f64 = 1.6;
/// How far a drawing's colours are mixed with the ground's.
const PEG_MUTING: f64 = 0.48;
const WALL_MUTING: f64 = 0.35;
/// The squares of ruled paper along the frame's shorter side, and those in each heavier one.
const SQUARES: f64 = 40.0;
const HEAVY_EVERY: i64 = 5;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    if moment.take.finish.is_machine() {
        case::draw(canvas, moment);
    } else {
        draw_back(canvas, moment);
        super::board_art::draw(canvas, moment);
        draw_walls(canvas, moment);
    }
    let shelter = moment.shelter();
    let unsheltered = |peg: &Peg| shelter.clarity(moment.view.pixel(peg.centre));
    let (view, style) = (&moment.view, moment.style());
    let pegs = moment.take.pegs.iter().enumerate();
    let pegs = pegs.filter(|&(index, _)| !moment.stage.artwork.shows_peg(index));
    for (_, peg) in pegs.clone() {
        // Every peg stands as high off the board as a marble, whatever its width.
        let height = peg.radius.min(moment.take.marble_radius) * view.scale;
        let shadow =
            Rgba::BLACK.faded(0.8 * style.shadow * clarity(moment, peg) * unsheltered(peg));
        draw_shadow(canvas, view.pixel(peg.centre), peg.radius * view.scale, height, shadow);
    }
    for (index, peg) in pegs {
        let own = own_colour(moment, &moment.stage.board_colours.pegs, index, PEG_MUTING);
        let colour = style.inks.sky.mix(own.unwrap_or(style.inks.peg), clarity(moment, peg));
        draw_peg(canvas, moment, peg, colour.faded(unsheltered(peg)), own.is_some());
    }
}

/// The back of a board that does not fill the frame, which sets it off from the ground.
fn draw_back(canvas: &mut Canvas, moment: &Moment) {
    let (style, framing) = (moment.style(), &moment.stage.framing);
    let floor = match &moment.stage.base {
        Base::Keyboard(keyboard) => keyboard.top(),
        Base::Bins(bins) => bins.floor,
        Base::Finale(..) | Base::Bars(_) | Base::Pads | Base::Air => return,
    };
    if !moment.fills_width() && !moment.is_overlay {
        let (left, right) = moment.take.sides();
        let area = moment.view.area([left, right], [floor, framing.summit()]);
        canvas.slab(area, 0.0, style.inks.line.faded(0.0), style.inks.line.faded(0.2));
    }
}

/// The shadow of something round that stands `height` pixels off the board.
pub(super) fn draw_shadow(
    canvas: &mut Canvas,
    centre: Point,
    radius: f64,
    height: f64,
    colour: Rgba,
) {
    let area = Rect::from_center_size(
        centre + Offset::new(0.38, 0.55) * height,
        (2.0 * radius, 2.0 * radius),
    );
    canvas.blurred(area, radius, 1.1 * height, colour);
}

fn draw_peg(canvas: &mut Canvas, moment: &Moment, peg: &Peg, colour: Rgba, is_coloured: bool) {
    let (centre, radius) = (moment.view.pixel(peg.centre), peg.radius * moment.view.scale);
    match moment.style().pegs {
        None => {
            let width = (0.3 * radius).min(0.15 * moment.accent());
            canvas.ring(centre, radius - 0.5 * width, width, colour);
        }
        Some(material) if peg.radius > LARGEST_PIN * moment.take.marble_radius => {
            let face = (radius - 0.45 * moment.radius()).max(0.8 * radius);
            canvas.sphere(centre, radius, colour.lighter(0.1), material);
            let area = Rect::from_center_size(centre, (2.0 * face, 2.0 * face));
            canvas.slab(area, face, colour.darker(0.3), colour.darker(0.08));
        }
        // A coloured ball would be taken for a marble, so such a peg is a flat stud.
        Some(_) if is_coloured => {
            let area = |radius: f64| Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius));
            canvas.slab(area(radius), radius, colour.lighter(0.16), colour.darker(0.25));
            canvas.slab(area(0.76 * radius), radius, colour.darker(0.3), colour.darker(0.08));
        }
        // A full shine would make a peg as bright as a marble.
        Some(Material::Glaze) => canvas.ball(centre, radius, colour, 0.34),
        Some(material) => canvas.sphere(centre, radius, colour, material),
    }
}

/// 1 for most pegs, and less for those at the top, where marbles rain out of the sky.
fn clarity(moment: &Moment, peg: &Peg) -> f64 {
    let scene = moment.stage.framing.scene;
    let rains = moment.take.rains() && !moment.take.finish.is_machine();
    let haze = if rains { 0.5 * moment.inks().glow } else { 0.0 };
    1.0 - haze * (1.0 - eased((scene.y1 - peg.centre.y) / (HAZE * scene.height())))
}

/// The colour that a drawn board gives one of its parts, unless the look has one for them all.
pub(super) fn drawn_colour(
    moment: &Moment,
    colours: &[Option<Colour>],
    index: usize,
) -> Option<Rgba> {
    colours
        .get(index)
        .copied()
        .flatten()
        .filter(|_| moment.look.peg_colour.is_none())
        .map(Rgba::from)
}

/// That colour, muted towards the ground's.
fn own_colour(
    moment: &Moment,
    colours: &[Option<Colour>],
    index: usize,
    muting: f64,
) -> Option<Rgba> {
    let colour = drawn_colour(moment, colours, index)?;
    // A drawing's colours are full ones, and the marbles must stay the brightest thing.
    let style = moment.style();
    Some(style.legible(colour.mix(style.inks.horizon, muting * style.inks.glow)))
}

fn draw_walls(canvas: &mut Canvas, moment: &Moment) {
    let (view, style, radius) = (&moment.view, moment.style(), moment.radius());
    let (frame, bins) = (canvas.area().inflate(-1.0, -1.0), moment.stage.base.bins());
    let (scene, summit) = (moment.stage.framing.scene, moment.stage.framing.summit());
    let ends = |wall: &Wall| [wall.from, wall.to].map(|end| view.at(end.x, end.y.min(summit)));
    let is_divider = |wall: &Wall| bins.is_some_and(|bins| bins.is_divider(wall));
    // Where the frame's edge is the wall, a line would be half lost and only look like dirt.
    let is_inside =
        |[from, to]: [Point; 2]| from.x.max(to.x) > frame.x0 && from.x.min(to.x) < frame.x1;
    let is_drawn = |&(index, wall): &(usize, &Wall)| {
        is_inside(ends(wall)) && !moment.stage.artwork.shows_wall(index)
    };
    for (index, wall) in moment.take.walls.iter().enumerate().filter(is_drawn) {
        let own = own_colour(moment, &moment.stage.board_colours.walls, index, WALL_MUTING);
        let (width, colour) = match is_divider(wall) {
            true if moment.stage.mosaic => (0.12 * radius, style.inks.line.faded(0.6)),
            true => (0.2 * radius, style.inks.line),
            false => ((0.36 * radius).max(1.0), own.unwrap_or(style.inks.line.lighter(0.08))),
        };
        let [from, to] = ends(wall);
        // A side wall goes on up out of the scene, so it fades away and does not just stop.
        let is_side = from.x == to.x && wall.from.y.max(wall.to.y) >= scene.y1 && !style.is_keyed();
        if is_side {
            let mut whole = Rect::from_points(from, to).inflate(0.5 * width, 0.0);
            whole.y0 = whole.y0.max(view.at(0.0, scene.y1).y).min(whole.y1);
            let faded = whole.y0 + 0.3 * whole.height().min(scene.width() * view.scale);
            canvas.slab(Rect { y1: faded.round(), ..whole }, 0.0, colour.faded(0.0), colour);
            canvas.rect(Rect { y0: faded.round(), ..whole }, colour);
        } else {
            canvas.path([from, to], width, colour);
        }
    }
    if let Some(bins) = bins {
        draw_floor(canvas, moment, bins);
    }
}

/// Rules the ground in squares that move with the board, if it is squared paper.
pub(super) fn draw_squares(canvas: &mut Canvas, moment: &Moment) {
    let frame = canvas.area();
    if moment.style().ground != Ground::Squared || moment.is_overlay {
        return;
    }
    let least = frame.size().min_side() / SQUARES;
    let side = least * moment.zoom().max(0.5);
    let mut rule = |origin: f64, length: f64, line: &dyn Fn(f64) -> [Point; 2]| {
        let first = (-origin / side).ceil();
        for step in 0..=(length / side).min(4.0 * SQUARES * SQUARES) as u32 {
            let index = first + f64::from(step);
            let strength = if (index as i64) % HEAVY_EVERY == 0 { 0.2 } else { 0.08 };
            canvas.path(
                line(origin + index * side),
                least / 24.0,
                moment.inks().line.faded(strength),
            );
        }
    };
    let origin = moment.view.origin;
    rule(origin.x, frame.x1, &|x| [(x, 0.0), (x, frame.y1)].map(Point::from));
    rule(origin.y, frame.y1, &|y| [(0.0, y), (frame.x1, y)].map(Point::from));
}
