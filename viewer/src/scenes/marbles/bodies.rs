//! Marbles, with their shadows, bloom and trails.

use retrograde_core::{Finish, Flight, Marble, Source};

use super::board::draw_shadow;
use super::moment::Moment;
use crate::draw::{Canvas, Inks, Point, Rgba, StreakEnd};
use crate::scenes::curves::eased;
use crate::scenes::style::Trail;

/// How long a marble takes to appear at its release, in seconds, unless a hopper hides it.
const ENTRANCE: f64 = 0.2;
/// A fast marble appears within this many radii, or it would be gone before it was seen.
const LONGEST_ENTRANCE: f64 = 8.0;
/// The longest that a marble takes to go, in seconds. It never begins to before it has arrived.
const EXIT: f64 = 0.4;
/// The time between a plot's dots, and the most in one straight piece of a trail, in seconds.
const TRAIL_STEP: f64 = 0.035;
/// The most that a straight piece strays from the marble's curve, in its radii.
const TRAIL_SAG: f64 = 0.03;
/// Trails shorten and bloom dims once moving marbles cover this share of the frame, or once there
/// are this many, and both are gone at twice that.
const CROWDED_SHARE: f64 = 0.12;
const CROWD: f64 = 500.0;
/// How long a picture's marble takes to swell into its pixel once at rest, in seconds.
const SETTLING: f64 = 0.5;
/// How long before and after its instant a formation is stressed, in units of `√(r/g)`.
const STRESSED: f64 = 1.2;
/// Marbles with less than this radius, as a share of the frame's shorter side, are too faint to read
/// a shape from. At its instant they glint, and the glint reaches about twice as far.
const FAINT: f64 = 0.0035;

/// A marble as it is seen at one time.
struct Sighting<'a> {
    index: usize,
    marble: &'a Marble,
    centre: Point,
    colour: Rgba,
    /// From 0 to 1 as it appears, and back as it fades.
    presence: f64,
    /// How long it has been at rest, if it is.
    rested: Option<f64>,
}

/// The colour that stands for how a flight was found.
pub(crate) fn source_colour(source: Source, inks: &Inks) -> Rgba {
    match source {
        Source::Lookup => inks.accent,
        Source::OnDemand => inks.warm,
        _ => inks.muted,
    }
}

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (style, radius, mosaic) = (moment.style(), moment.radius(), moment.stage.mosaic);
    let in_sight = moment.stage.in_sight(moment.time);
    let mut seen: Vec<Sighting> = in_sight.filter_map(|index| sight(moment, index)).collect();
    let shelter = moment.shelter();
    for it in &mut seen {
        it.colour = it.colour.faded(shelter.clarity(it.centre));
    }
    let moving = || seen.iter().filter(|it| it.rested.is_none());
    // Silent marbles have no glow and no trail, so that those that play stand out.
    let lit = || moving().filter(|it| !moment.take.is_silent(it.marble));
    let (room, stress) = (room(moment, lit().count()), stress(moment));
    for it in moving() {
        let shadow = Rgba::BLACK.faded(style.shadow * it.presence * shelter.clarity(it.centre));
        draw_shadow(canvas, it.centre, 0.95 * radius, 1.2 * radius, shadow);
    }
    canvas.blended(style.light, |canvas| {
        for it in lit() {
            let strength = style.bloom * it.presence * (0.12 + 0.88 * room).max(stress);
            canvas.glow(
                it.centre,
                (2.4 + 2.2 * room) * radius,
                moment.light_of(it.colour).faded(0.52 * strength),
            );
        }
        let faint = FAINT * moment.placement.frame.min_side();
        let glint = stress * (2.0 - 2.0 * radius / faint).min(1.0);
        for it in moving().filter(|_| glint > 0.0 && !style.is_keyed()) {
            canvas.glow(it.centre, 2.0 * faint, it.colour.faded(glint * it.presence));
        }
        let length = moment.look.trail * style.trail_length * room * (1.0 - stress);
        for it in lit().filter(|_| length > 0.0) {
            draw_trail(canvas, moment, it, length);
        }
    });
    let settled =
        |it: &Sighting| it.rested.filter(|_| mosaic).map_or(0.0, |age| eased(age / SETTLING));
    let size_and_opacity = |it: &Sighting| match style.is_keyed() {
        true => (it.presence, 1.0),
        false => (0.55 + 0.45 * it.presence, it.presence),
    };
    for it in seen.iter().filter(|it| settled(it) < 1.0) {
        let (size, opacity) = size_and_opacity(it);
        let colour = it.colour.lighter(moment.pallor()).faded(opacity);
        canvas.sphere(it.centre, radius * size, colour, style.marbles);
    }
    for it in seen.iter().filter(|it| settled(it) < 1.0) {
        let (size, opacity) = size_and_opacity(it);
        let tint = Rgba::WHITE.faded(opacity * shelter.clarity(it.centre) * (1.0 - settled(it)));
        moment.stage.worn.draw(canvas, it.index, it.centre, radius * size, tint);
    }
    for it in &seen {
        // Swelling closes the gaps between marbles, which would darken the picture by a third.
        canvas.ball(
            it.centre,
            radius * (1.0 + 0.16 * settled(it)),
            it.colour.faded(settled(it)),
            0.3,
        );
    }
}

/// A marble's state. Before its release it waits where it will start.
pub(super) fn state(moment: &Moment, marble: &Marble, time: f64) -> Option<Flight> {
    marble.state_at(time.max(marble.release()), moment.take.gravity)
}

fn sight<'a>(moment: &Moment<'a>, index: usize) -> Option<Sighting<'a>> {
    let (marble, life) = (moment.take.marbles.get(index)?, &moment.stage.lives[index]);
    let (state, now) = (state(moment, marble, moment.time)?, moment.time);
    let colour = if moment.look.show_sources {
        let found = marble.state_at(now.min(marble.end.next_down()), moment.take.gravity);
        source_colour(found.unwrap_or(state).source, &moment.inks())
    } else {
        Rgba::opaque(marble.colour)
    };
    let speed = marble.flights.first()?.velocity.norm();
    let entrance = ENTRANCE.min(LONGEST_ENTRANCE * moment.take.marble_radius / speed);
    let is_rain = moment.take.rains() && !moment.take.is_silent(marble);
    let entrance = if is_rain { entrance } else { 0.25 * entrance };
    let exit = EXIT.min(life.end - marble.arrival).max(f64::MIN_POSITIVE);
    Some(Sighting {
        index,
        marble,
        centre: moment.view.pixel(state.position),
        colour,
        presence: eased((now - life.start) / entrance) * eased((life.end - now) / exit),
        rested: marble.rest.map(|rest| now - rest.time).filter(|&rested| rested >= 0.0),
    })
}

/// 1 while each of `count` moving marbles has room for its effects, and 0 in a throng.
fn room(moment: &Moment, count: usize) -> f64 {
    let (count, radius) = (count as f64, moment.radius() / moment.zoom());
    let covered = count * 4.0 * radius * radius / moment.placement.frame.area();
    (2.0 - (count / CROWD).max(covered / CROWDED_SHARE)).clamp(0.0, 1.0)
}

/// 1 at the instant when the marbles make their shape, and 0 when that is far off.
fn stress(moment: &Moment) -> f64 {
    let (take, now) = (moment.take, moment.time);
    let away = match (take.finish, take.formation_instant()) {
        (_, Some(instant)) => (now - instant).abs(),
        (Finish::Swarm { turn }, _) => now.min(2.0 * turn - now),
        _ => return 0.0,
    };
    eased(1.0 - away / (STRESSED * (take.marble_radius / take.gravity).sqrt()))
}

/// Draws the last `length` seconds of a marble's path.
fn draw_trail(canvas: &mut Canvas, moment: &Moment, it: &Sighting, length: f64) {
    let colour = moment.light_of(it.colour).faded(it.presence);
    match moment.style().trail {
        Trail::Comet(opacity) => {
            draw_tail(canvas, moment, it, length, [0.3, 0.9], colour.faded(opacity))
        }
        Trail::Tube => draw_tail(canvas, moment, it, length, [0.08, 0.34], colour),
        Trail::Plot => {
            let oldest = (moment.time - length).max(it.marble.release());
            for back in 0..(length / TRAIL_STEP) as u32 {
                let time = ((moment.time / TRAIL_STEP).floor() - f64::from(back)) * TRAIL_STEP;
                if let Some(state) = state(moment, it.marble, time).filter(|_| time >= oldest) {
                    let fresh = 1.0 - (moment.time - time) / length;
                    canvas.disc(
                        moment.view.pixel(state.position),
                        0.13 * moment.accent(),
                        colour.faded(1.3 * fresh),
                    );
                }
            }
        }
        Trail::None => {}
    }
}

/// An unbroken trail, with a sharp corner at each bounce. `widths` are its half widths at its far
/// end and at the marble, in radii.
fn draw_tail(
    canvas: &mut Canvas,
    moment: &Moment,
    it: &Sighting,
    length: f64,
    widths: [f64; 2],
    colour: Rgba,
) {
    /// Bounces closer than this many seconds are drawn as one, which bounds the work on a rattle.
    const RATTLE: f64 = 0.004;
    let oldest = (moment.time - length).max(it.marble.release());
    let end_at = |time: f64| {
        let fresh = 1.0 - (moment.time - time) / length;
        Some(StreakEnd {
            at: moment.view.pixel(state(moment, it.marble, time)?.position),
            radius: moment.radius() * (widths[0] + (widths[1] - widths[0]) * fresh),
            strength: fresh * fresh.max(0.0).sqrt(),
        })
    };
    // A chord of a fall that lasts t strays from it by g·t²/8.
    let step = (8.0 * TRAIL_SAG * moment.take.marble_radius / moment.take.gravity).sqrt();
    let step = TRAIL_STEP.min(step.max(0.4 * TRAIL_STEP));
    let mut time = moment.time;
    while time > oldest {
        let bounce = [&it.marble.after, &it.marble.flights].into_iter().find_map(|flights| {
            flights[..flights.partition_point(|flight| flight.time < time - RATTLE)].last()
        });
        let earlier = (time - step).max(oldest).max(bounce.map_or(oldest, |it| it.time));
        let Some((from, to)) = end_at(time).zip(end_at(earlier)).filter(|_| earlier < time) else {
            return;
        };
        canvas.streak(from, to, colour);
        time = earlier;
    }
}
