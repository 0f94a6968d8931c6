//! Pegs and walls that flash when hit, and sparks where marbles meet.

use std::f64::consts::TAU;

use retrograde_core::{Impact, Struck, Vec2};

use super::moment::Moment;
use crate::draw::{Canvas, Offset, Rgba, StreakEnd};
use crate::scenes::curves::{dying, scatter};

/// How long a peg stays lit, in seconds.
const FLASH_LIFE: f64 = 0.5;
/// How long a spark lasts, in seconds.
const SPARK_LIFE: f64 = 0.28;
/// The closing speed at which an effect is at its brightest, in units of `√(g·r)`.
const HARD_HIT: f64 = 3.0;
/// Effects die sooner once there would be more than this many, so that a crowd is not a white-out.
const MOST_FLASHES: usize = 400;
const MOST_SPARKS: usize = 24;
const RAYS: u32 = 6;
/// How far a wall is lit on either side of a hit, in marble radii.
const LIT_LENGTH: f64 = 7.0;

/// A struck peg takes the marble's colour round its rim, so that it is never taken for a marble.
pub(super) fn draw_pegs(canvas: &mut Canvas, moment: &Moment) {
    let (style, is_peg) = (moment.style(), |struck| matches!(struck, Struck::Peg(_)));
    let shelter = moment.shelter();
    let flash = |(impact, age): (&Impact, f64)| {
        let Struck::Peg(index) = impact.struck else { return None };
        let peg = moment.take.pegs.get(index)?;
        let (centre, radius) = (moment.view.pixel(peg.centre), peg.radius * moment.view.scale);
        let strength = dying(age, 1.0) * hardness(moment, impact) * shelter.clarity(centre);
        Some((centre, radius, colour_of(moment, impact.marble), strength))
    };
    let flashes: Vec<_> =
        recent(moment, FLASH_LIFE, MOST_FLASHES, is_peg).filter_map(flash).collect();
    canvas.blended(style.light, |canvas| {
        for &(centre, radius, colour, strength) in &flashes {
            let reach = radius + 2.2 * radius.min(moment.radius());
            canvas.glow(centre, reach, colour.faded(0.3 * strength * style.bloom));
        }
    });
    for (centre, radius, colour, strength) in flashes {
        let widest = 0.22 * radius.min(moment.radius());
        let (width, opacity) =
            if style.is_keyed() { (widest * strength, 1.0) } else { (widest, 0.72 * strength) };
        canvas.ring(centre, radius - 0.5 * width, width, colour.faded(opacity));
    }
}

/// A drawn wall takes the marble's colour along its outline, on either side of the hit.
pub(super) fn draw_walls(canvas: &mut Canvas, moment: &Moment) {
    let (style, drawn) = (moment.style(), &moment.stage.artwork.art.drawn_walls);
    let Some(walls) = moment.take.walls.get(drawn.clone()).filter(|it| !it.is_empty()) else {
        return;
    };
    let is_drawn = |struck| matches!(struck, Struck::Wall(index) if drawn.contains(&index));
    let hits: Vec<_> = recent(moment, FLASH_LIFE, MOST_FLASHES, is_drawn).collect();
    let strength = |impact, age| dying(age, 1.0) * hardness(moment, impact);
    canvas.blended(style.light, |canvas| {
        for &(impact, age) in &hits {
            let light =
                colour_of(moment, impact.marble).faded(0.6 * strength(impact, age) * style.bloom);
            canvas.glow(moment.view.pixel(impact.point), 4.5 * moment.radius(), light);
        }
    });
    for (impact, age) in hits {
        let Struck::Wall(index) = impact.struck else { continue };
        let (index, width) = (index - drawn.start, moment.radius() * strength(impact, age));
        // The corners that follow each way, for as long as one wall starts where another ends.
        let onwards = walls[index..].array_windows().take_while(|[one, next]| one.to == next.from);
        let onwards = [walls[index].to].into_iter().chain(onwards.map(|[_, next]| next.to));
        let back =
            walls[..=index].array_windows().rev().take_while(|[one, next]| one.to == next.from);
        let back = [walls[index].from].into_iter().chain(back.map(|[one, _]| one.from));
        draw_taper(canvas, moment, impact, onwards, width);
        draw_taper(canvas, moment, impact, back, width);
    }
}

/// A line from an impact through some corners, which starts `width` pixels wide and thins to nothing.
fn draw_taper(
    canvas: &mut Canvas,
    moment: &Moment,
    impact: &Impact,
    corners: impl Iterator<Item = Vec2>,
    width: f64,
) {
    let (colour, radius) =
        (colour_of(moment, impact.marble).lighter(0.25), moment.take.marble_radius);
    let (mut from, mut left) = (impact.point, LIT_LENGTH);
    for corner in corners {
        // Steps of at most one radius are short enough for the changes of width not to show.
        while from != corner {
            let radii = (corner - from).norm() / radius;
            let to = if radii > 1.0 { from + (corner - from) / radii } else { corner };
            let ends = [from, to].map(|end| moment.view.pixel(end));
            canvas.path(ends, width * left / LIT_LENGTH, colour);
            (from, left) = (to, left - radii.min(1.0));
            if left <= 0.0 {
                return;
            }
        }
    }
}

pub(super) fn draw_sparks(canvas: &mut Canvas, moment: &Moment) {
    let (style, radius) = (moment.style(), moment.radius());
    let is_marble = |struck| matches!(struck, Struck::Marble(_));
    let spark = |(impact, age): (&Impact, f64)| (*impact, moment.view.pixel(impact.point), age);
    let sparks: Vec<_> = recent(moment, SPARK_LIFE, MOST_SPARKS, is_marble).map(spark).collect();
    canvas.blended(style.light, |canvas| {
        for (impact, centre, age) in &sparks {
            let light = dying(*age, 0.7) * style.bloom * hardness(moment, impact);
            canvas.glow(*centre, 2.0 * radius, style.inks.spark.faded(light));
        }
        for (impact, centre, age) in sparks {
            let spread = (1.0 - dying(age, 1.0)) * hardness(moment, &impact);
            // Whole milliseconds, since a take and its proof differ in the last digits of a time.
            let start = scatter(impact.marble as u32, (1000.0 * impact.time) as u32);
            for ray in 0..RAYS {
                let turn = start + f64::from(ray) / f64::from(RAYS);
                let reach = Offset::from_angle(TAU * turn) * radius * f64::from(3 + ray % 2) / 4.0;
                let end = |out: f64, width: f64, strength| StreakEnd {
                    at: centre + reach * out,
                    radius: width * radius,
                    strength,
                };
                let (inner, outer) =
                    (end(0.3 + 2.2 * spread, 0.02, 0.2), end(0.9 + 2.1 * spread, 0.07, 1.0));
                canvas.streak(
                    inner,
                    outer,
                    style.inks.spark.faded(0.85 * (1.0 - age) * style.inks.glow.ceil()),
                );
            }
        }
    });
}

/// The impacts of one kind that still show, each with its age as a share of its life.
fn recent<'a>(
    moment: &Moment<'a>,
    life: f64,
    most: usize,
    wanted: impl Fn(Struck) -> bool + Copy,
) -> impl Iterator<Item = (&'a Impact, f64)> {
    let (stage, now) = (moment.stage, moment.time);
    let within = move |life: f64| {
        stage.impacts_between(now - life, now).iter().filter(move |impact| wanted(impact.struck))
    };
    let life = life * (most as f64 / within(life).count() as f64).min(1.0);
    within(life).map(move |impact| (impact, (now - impact.time) / life))
}

fn hardness(moment: &Moment, impact: &Impact) -> f64 {
    (0.35 + 0.65 * impact.speed / (HARD_HIT * moment.take.physics().unit_speed())).min(1.0)
}

fn colour_of(moment: &Moment, marble: usize) -> Rgba {
    let marble = moment.take.marbles.get(marble).filter(|_| !moment.look.show_sources);
    marble.map_or(moment.inks().muted, |marble| moment.light_of(Rgba::opaque(marble.colour)))
}
