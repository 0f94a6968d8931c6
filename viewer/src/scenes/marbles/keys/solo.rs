//! A solo's bars, and the wall that they hang on. A bar is dim until it is struck, and then stays lit.

use std::f64::consts::TAU;

use retrograde_core::{BAR_THICKNESS, Vec2, Wall};

use super::row::note_name;
use crate::draw::{Align, Canvas, Face, Offset, Point, Rgba, TextStyle};
use crate::scenes::curves::dying;
use crate::scenes::marbles::moment::Moment;
use crate::scenes::style::Ground;

/// The distance between the holes in the wall, in marble radii.
const HOLES: f64 = 3.0;
/// How long a struck bar flares and shakes, in seconds, and how often it shakes, in hertz.
const FLARE: f64 = 0.55;
const SHAKING: f64 = 7.0;
/// How far it is knocked back, in marble radii.
const RECOIL: f64 = 0.4;
/// The seconds before its strike over which a bar begins to brighten, which leads the eye to it.
const EXPECTED: f64 = 0.7;
/// A silent bar is this share of the thickness of one that sounds.
const SILENT: f64 = 0.55;

/// A bar as it is seen at one time.
struct Seen {
    /// The ends of the line along its middle, and its thickness, in pixels.
    ends: [Point; 2],
    thickness: f64,
    /// The colour of its light, and that of its face now.
    light: Rgba,
    face: Rgba,
    pitch: Option<u8>,
    is_lit: bool,
    /// 1 at the strike, and soon 0.
    flare: f64,
    /// Less than 1 behind the title.
    clarity: f64,
}

/// A grid of holes, by which the camera is seen to move.
pub(in crate::scenes::marbles) fn draw_solo_wall(canvas: &mut Canvas, moment: &Moment) {
    /// The most holes along a side of the frame. Any more would be too small to see.
    const MOST: f64 = 160.0;
    let (seen, pitch) = (moment.view.seen(canvas.area().size()), HOLES * moment.take.marble_radius);
    let is_bare = moment.is_overlay || moment.style().ground == Ground::Squared;
    if is_bare || seen.size().max_side() > MOST * pitch {
        return;
    }
    let lines = |from: f64, to: f64| {
        ((from / pitch).floor() as i32..=(to / pitch).ceil() as i32).map(|it| f64::from(it) * pitch)
    };
    for (x, y) in lines(seen.y0, seen.y1).flat_map(|y| lines(seen.x0, seen.x1).map(move |x| (x, y)))
    {
        canvas.disc(moment.view.at(x, y), 0.1 * moment.radius(), moment.inks().line.faded(0.55));
    }
}

/// `colours` are those of the bars that sound. The walls after them are silent.
pub(in crate::scenes::marbles) fn draw_solo_bars(
    canvas: &mut Canvas,
    moment: &Moment,
    colours: &[Rgba],
) {
    let (style, radius, shelter) = (moment.style(), moment.radius(), moment.shelter());
    let frame = canvas.area().inflate(8.0 * radius, 8.0 * radius);
    let walls = moment.take.walls.iter().enumerate();
    let in_frame = walls.filter(|(_, wall)| frame.contains(moment.view.pixel(wall.from)));
    let see = |(index, wall)| {
        let seen = see(moment, index, wall, colours.get(index).copied());
        Seen { clarity: shelter.clarity(middle(&seen)), ..seen }
    };
    let bars: Vec<Seen> = in_frame.map(see).collect();
    for bar in &bars {
        let [from, to] = bar.ends.map(|end| end + Offset::new(0.22, 0.34) * radius);
        canvas.line(from, to, bar.thickness, Rgba::BLACK.faded(0.6 * style.shadow * bar.clarity));
    }
    canvas.blended(style.light, |canvas| {
        for bar in bars.iter().filter(|bar| bar.is_lit) {
            let strength = style.bloom.min(1.0) * (0.3 + 0.6 * bar.flare) * bar.clarity;
            canvas.glow(middle(bar), (4.2 + 3.5 * bar.flare) * radius, bar.light.faded(strength));
        }
    });
    bars.iter().for_each(|bar| draw_body(canvas, moment, bar));
    for (bar, pitch) in bars.iter().filter_map(|bar| Some((bar, bar.pitch?))) {
        let ink = match bar.is_lit {
            true if bar.face.luma() > 0.42 => Rgba::BLACK.mix(bar.light, 0.2),
            true => Rgba::WHITE,
            false => bar.light.mix(style.inks.text, 0.45),
        };
        let size = 0.74 * bar.thickness;
        let lettering = TextStyle::new(size, ink.faded(bar.clarity)).face(Face::Bold);
        let baseline = middle(bar) + Offset::new(0.0, 0.36 * size);
        canvas.text(note_name(pitch.into()), baseline, lettering.align(Align::Centre).gliding());
    }
}

fn middle(bar: &Seen) -> Point {
    bar.ends[0].midpoint(bar.ends[1])
}

fn see(moment: &Moment, index: usize, wall: &Wall, colour: Option<Rgba>) -> Seen {
    let (inks, radius) = (moment.inks(), moment.take.marble_radius);
    let strike = moment.stage.strikes.first_of(index);
    let age = strike.map_or(f64::NEG_INFINITY, |strike| moment.time - strike.time);
    let (is_lit, light) = (age >= 0.0, colour.unwrap_or(inks.muted));
    let flare = if is_lit { dying(age, FLARE) } else { 0.0 };
    let face = match is_lit {
        true => light.lighter(0.75 * flare * flare),
        false => inks.horizon.mix(light, 0.16 + 0.2 * dying(-age, EXPECTED)),
    };
    // It only ever gives way, and so never moves into the marble.
    let shaken = if is_lit { flare * (0.5 * TAU * SHAKING * age).sin().powi(2) } else { 0.0 };
    let half = 0.5 * BAR_THICKNESS * radius * if colour.is_some() { 1.0 } else { SILENT };
    let along = (wall.to - wall.from).try_normalize(0.0).unwrap_or_else(Vec2::x);
    let back = Vec2::new(along.y, -along.x) * (half + RECOIL * radius * shaken);
    let ends = [wall.from + along * half, wall.to - along * half];
    Seen {
        ends: ends.map(|end| moment.view.pixel(end + back)),
        thickness: 2.0 * half * moment.view.scale,
        light,
        face,
        pitch: moment.take.targets.get(index).and_then(|target| target.pitch),
        is_lit,
        flare,
        clarity: 1.0,
    }
}

/// A rim round a face, which shines along its upper edge unless the theme is drawn in outline.
fn draw_body(canvas: &mut Canvas, moment: &Moment, bar: &Seen) {
    let (style, [from, to]) = (moment.style(), bar.ends);
    let mut stroke = |shift: f64, width: f64, colour: Rgba| {
        let shift = Offset::new(0.4, 1.0) * (shift * bar.thickness);
        let colour = style.inks.horizon.mix(colour, bar.clarity).faded(bar.clarity.sqrt());
        canvas.line(from + shift, to + shift, width * bar.thickness, colour);
    };
    if !bar.is_lit {
        stroke(0.0, 1.0, bar.face.mix(bar.light, 0.5));
        stroke(0.0, 0.86, bar.face);
    } else if style.is_outlined() {
        stroke(0.0, 1.0, bar.face.lighter(0.6));
        stroke(0.0, 0.84, bar.face);
    } else {
        stroke(0.0, 1.0, bar.face.darker(0.3));
        stroke(-0.04, 0.88, bar.face.lighter(0.5));
        stroke(0.01, 0.8, bar.face);
    }
}
