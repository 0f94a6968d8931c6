//! Pegs that flash when hit, and sparks where marbles meet.

use std::f64::consts::TAU;

use retrograde_core::{Impact, Struck};

use super::{Moment, dying};
use crate::draw::{Canvas, Offset, Rgba, StreakEnd};

/// How long a peg stays lit, in seconds.
const FLASH_LIFE: f64 = 0.45;
/// How long a spark lasts, in seconds.
const SPARK_LIFE: f64 = 0.32;
/// The closing speed at which an effect is at its brightest, in units of `√(g·r)`.
const HARD_HIT: f64 = 3.0;
/// Effects die sooner once there would be more than this many, so that a crowd is not a white-out.
const MOST_FLASHES: usize = 700;
const MOST_SPARKS: usize = 40;
const RAYS: u32 = 6;

pub(super) fn draw_pegs(canvas: &mut Canvas, moment: &Moment) {
    let inks = moment.inks();
    let is_peg = |struck| matches!(struck, Struck::Peg(_));
    let flash = |(impact, age): (&Impact, f64)| {
        let Struck::Peg(index) = impact.struck else { return None };
        let peg = moment.take.pegs.get(index)?;
        let (centre, radius) = (moment.view.pixel(peg.centre), peg.radius * moment.view.scale);
        Some((
            centre,
            radius,
            colour_of(moment, impact.marble),
            dying(age, 1.0) * hardness(moment, impact),
        ))
    };
    let flashes: Vec<_> =
        recent(moment, FLASH_LIFE, MOST_FLASHES, is_peg).filter_map(flash).collect();
    for &(centre, radius, colour, strength) in &flashes {
        canvas.glow(centre, 3.6 * radius, colour.faded(0.5 * strength * inks.glow));
    }
    for (centre, radius, colour, strength) in flashes {
        // A ring, so that it is never taken for a marble. It thins as it dies: fading turns muddy.
        let lit = colour.mix(Rgba::WHITE, 0.3 * strength * inks.glow);
        canvas.ball(centre, radius, lit.faded(2.2 * strength), 0.0);
        let inside = inks.peg.mix(inks.horizon, strength * inks.glow).faded(8.0 * strength);
        canvas.ball(centre, (1.0 - 0.42 * strength) * radius, inside, 0.0);
    }
}

pub(super) fn draw_sparks(canvas: &mut Canvas, moment: &Moment) {
    let (inks, radius) = (moment.inks(), moment.radius());
    let is_marble = |struck| matches!(struck, Struck::Marble(_));
    let spark = |(impact, age): (&Impact, f64)| (*impact, moment.view.pixel(impact.point), age);
    let sparks: Vec<_> = recent(moment, SPARK_LIFE, MOST_SPARKS, is_marble).map(spark).collect();
    for (impact, centre, age) in &sparks {
        let light = dying(*age, 1.0) * inks.glow;
        canvas.glow(*centre, 5.0 * radius, inks.warm.faded(0.6 * light * hardness(moment, impact)));
        canvas.glow(*centre, 2.4 * radius, Rgba::WHITE.faded(1.2 * light));
    }
    for (impact, centre, age) in sparks {
        let spread = (1.0 - dying(age, 1.0)) * hardness(moment, &impact);
        for ray in 0..RAYS {
            // The time's low digits serve as a random turn that is the same on every visit.
            let turn = (impact.time * 1e3).fract() + f64::from(ray) / f64::from(RAYS);
            let reach = Offset::from_angle(TAU * turn) * radius * f64::from(3 + ray % 2) / 4.0;
            let end = |out: f64, width: f64, strength| StreakEnd {
                at: centre + reach * out,
                radius: width * radius,
                strength,
            };
            let inner = end(0.5 + 3.4 * spread, 0.05, 0.3);
            let outer = end(1.8 + 3.2 * spread, 0.16, 1.0);
            canvas.streak(inner, outer, inks.spark.faded(1.0 - age));
        }
    }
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
    marble.map_or(moment.inks().muted, |marble| Rgba::opaque(marble.colour))
}
