//! Marbles, with their halos and trails.

use retrograde_core::{Finish, Flight, Marble, Source};

use super::stage::REBOUND_LIFE;
use super::{Moment, eased};
use crate::draw::{Canvas, Inks, Point, Rgba, StreakEnd};

/// How long a marble takes to appear at its release, in seconds.
const ENTRANCE: f64 = 0.2;
/// A fast marble appears within this many radii, or it would be gone before it was seen.
const LONGEST_ENTRANCE: f64 = 8.0;
/// The longest straight piece of a trail, in seconds.
const TRAIL_STEP: f64 = 0.04;
/// Trails shorten and halos dim once this many marbles move, and are gone at twice as many.
const CROWD: f64 = 500.0;
/// How long a picture's marble takes to swell into its pixel once at rest, in seconds.
const SETTLING: f64 = 0.5;
/// How long before and after its instant a formation is stressed, in units of `√(r/g)`.
const STRESSED: f64 = 1.2;

/// A marble as it is seen at one time.
struct Sighting<'a> {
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
    let (inks, radius) = (moment.inks(), moment.radius());
    let in_sight = moment.stage.in_sight(moment.time);
    let seen: Vec<Sighting> = in_sight.filter_map(|index| sight(moment, index, &inks)).collect();
    let moving = || seen.iter().filter(|it| it.rested.is_none());
    let room = (2.0 - moving().count() as f64 / CROWD).clamp(0.0, 1.0) * inks.glow;
    let stress = stress(moment);
    for it in moving() {
        let halo = 0.3 * room + 0.3 * stress * inks.glow;
        canvas.glow(it.centre, (3.6 + 2.4 * stress) * radius, it.colour.faded(halo * it.presence));
    }
    for it in moving().filter(|_| room > 0.0) {
        draw_trail(canvas, moment, it, moment.look.trail * room.sqrt() * (1.0 - stress));
    }
    for it in &seen {
        if let Some(rested) = it.rested.filter(|_| moment.stage.mosaic) {
            // Swelling closes the gaps between marbles, which would darken the picture by a third.
            let settled = eased(rested / SETTLING);
            canvas.ball(it.centre, radius * (1.0 + 0.16 * settled), it.colour, 1.0 - 0.7 * settled);
        } else if inks.glow > 0.0 {
            let size = radius * (0.6 + 0.4 * it.presence) * (1.0 + 0.7 * stress);
            canvas.ball(it.centre, size, it.colour.faded(it.presence), 1.0);
        } else {
            canvas.ball(it.centre, radius * it.presence * (1.0 + 0.7 * stress), it.colour, 1.0);
        }
    }
}

/// A marble's state. Before its release it waits where it will start.
pub(super) fn state(moment: &Moment, marble: &Marble, time: f64) -> Option<Flight> {
    marble.state_at(time.max(marble.release()), moment.take.gravity)
}

fn sight<'a>(moment: &Moment<'a>, index: usize, inks: &Inks) -> Option<Sighting<'a>> {
    let (marble, life) = (moment.take.marbles.get(index)?, &moment.stage.lives[index]);
    let (state, now) = (state(moment, marble, moment.time)?, moment.time);
    let colour = if moment.look.show_sources {
        let found = marble.state_at(now.min(marble.end.next_down()), moment.take.gravity);
        source_colour(found.unwrap_or(state).source, inks)
    } else {
        Rgba::opaque(marble.colour)
    };
    let speed = marble.flights.first()?.velocity.norm();
    let entrance = ENTRANCE.min(LONGEST_ENTRANCE * moment.take.marble_radius / speed);
    Some(Sighting {
        marble,
        centre: moment.view.pixel(state.position),
        colour,
        presence: eased((now - life.start) / entrance) * eased((life.end - now) / REBOUND_LIFE),
        rested: marble.rest.map(|rest| now - rest.time).filter(|&rested| rested >= 0.0),
    })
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

/// Draws the last `length` seconds of a marble's path, with a sharp corner at each bounce.
fn draw_trail(canvas: &mut Canvas, moment: &Moment, it: &Sighting, length: f64) {
    /// Bounces closer than this many seconds are drawn as one, which bounds the work on a rattle.
    const RATTLE: f64 = 0.004;
    let oldest = (moment.time - length).max(it.marble.release());
    let end_at = |time: f64| {
        let fresh = 1.0 - (moment.time - time) / length;
        Some(StreakEnd {
            at: moment.view.pixel(state(moment, it.marble, time)?.position),
            radius: moment.radius() * (0.25 + 0.7 * fresh),
            strength: fresh * fresh.max(0.0).sqrt(),
        })
    };
    let mut time = moment.time;
    while time > oldest {
        let bounce = [&it.marble.after, &it.marble.flights].into_iter().find_map(|flights| {
            flights[..flights.partition_point(|flight| flight.time < time - RATTLE)].last()
        });
        let earlier = (time - TRAIL_STEP).max(oldest).max(bounce.map_or(oldest, |it| it.time));
        let Some((from, to)) = end_at(time).zip(end_at(earlier)).filter(|_| earlier < time) else {
            return;
        };
        canvas.streak(from, to, it.colour.faded(0.62 * it.presence));
        time = earlier;
    }
}
