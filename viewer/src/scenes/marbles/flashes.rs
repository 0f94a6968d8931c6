//! Pegs that flash when hit, and sparks where marbles meet.

use std::f64::consts::TAU;

use retrograde_core::{Impact, Struck};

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
            let start = scatter(impact.marble as u32, impact.time.to_bits() as u32);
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
