//! The way down a bin, from its mouth to rest on the pile.
//!
//! Each bin is a small run of its own, from event to event. Marbles rattle between its dividers and
//! collide by the board's laws, and bounce on the floor and the pile by those of [`Settling`].

use rayon::prelude::*;
use retrograde_core::{
    Finish, Flight, Physics, Rest, Settling, Take, Vec2, collide, disc_contact, marble_contact,
    rebound,
};

/// How often the bins may be made deeper. A deeper bin makes a hop higher by only a fiftieth of
/// what it adds, so twice is enough for any lawful entry.
const MOST_DEEPENINGS: usize = 4;

/// Flights in a bin after which a marble's collisions are taken to be elastic. Dull marbles could
/// otherwise chatter against each other without end. The audit fails a take that needs this.
const CHATTER: usize = 10_000;

/// A marble in a bin.
#[derive(Clone, Debug)]
struct Descent {
    marble: usize,
    /// From its entry on. Never empty.
    flights: Vec<Flight>,
    rest: Option<Rest>,
}

impl Descent {
    fn flight(&self) -> Flight {
        self.flights[self.flights.len() - 1]
    }

    /// The height of its centre at the top of its highest hop.
    fn highest_hop(&self, gravity: f64) -> f64 {
        let rising = self.flights.iter().filter(|flight| flight.velocity.y > 0.0);
        let tops = rising.map(|it| it.position.y + 0.5 * it.velocity.y * it.velocity.y / gravity);
        tops.fold(f64::NEG_INFINITY, f64::max)
    }
}

#[derive(Clone, Copy, Debug)]
enum Event {
    /// The next marble comes in.
    Entry,
    /// The marble at this level of the bin meets a divider.
    Divider(usize),
    /// The marble at this level meets the one under it.
    Collision(usize),
    /// The lowest moving marble meets the floor, or the top of the pile, whose centre is given.
    Landing(Option<Vec2>),
}

/// One bin. It is too narrow for marbles to pass each other, so they keep their order of entry.
struct Bin {
    physics: Physics,
    settling: Settling,
    /// The least and the greatest x of a marble's centre, and its least y.
    left: f64,
    right: f64,
    lowest: f64,
    /// From the bottom up. The first `resting` are at rest, and the first `entered` have come in.
    marbles: Vec<Descent>,
    resting: usize,
    entered: usize,
}

impl Bin {
    fn run(mut self) -> Vec<Descent> {
        while let Some((time, event)) = self.next_event() {
            self.resolve(time, event);
        }
        self.marbles
    }

    fn next_event(&self) -> Option<(f64, Event)> {
        let moving = self.resting..self.entered;
        let entry = self.marbles.get(self.entered).map(|next| (next.flight().time, Event::Entry));
        let dividers = moving.clone().filter_map(|level| self.divider(level));
        let collisions = moving.clone().skip(1).filter_map(|level| self.collision(level));
        let landing = moving.take(1).map(|level| self.landing(level));
        landing.chain(collisions).chain(dividers).chain(entry).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn divider(&self, level: usize) -> Option<(f64, Event)> {
        let Flight { time, position, velocity, .. } = self.marbles[level].flight();
        let side = if velocity.x < 0.0 { self.left } else { self.right };
        let wait = ((side - position.x) / velocity.x).max(0.0);
        (velocity.x != 0.0).then_some((time + wait, Event::Divider(level)))
    }

    fn collision(&self, level: usize) -> Option<(f64, Event)> {
        let pair = [level, level - 1].map(|level| self.marbles[level].flight());
        let from = pair[0].time.max(pair[1].time);
        let [upper, lower] = pair.map(|flight| flight.at(from, self.physics.gravity));
        let (offset, velocity) = (upper.position - lower.position, upper.velocity - lower.velocity);
        let wait = marble_contact(offset, velocity, 2.0 * self.physics.marble_radius)?;
        Some((from + wait, Event::Collision(level)))
    }

    fn landing(&self, level: usize) -> (f64, Event) {
        let Physics { gravity, marble_radius, .. } = self.physics;
        let flight = self.marbles[level].flight();
        let to_floor = flight.descent_to(self.lowest, gravity).unwrap_or(0.0);
        let on_pile = self.marbles[..level].last().and_then(|top| {
            let Rest { time, x, y } = top.rest?;
            let (centre, spans) = (Vec2::new(x, y), ((time - flight.time).max(0.0), to_floor));
            Some((
                disc_contact(&flight, gravity, centre, 2.0 * marble_radius, spans)?,
                Some(centre),
            ))
        });
        let (wait, top) = on_pile.unwrap_or((to_floor, None));
        (flight.time + wait, Event::Landing(top))
    }

    fn resolve(&mut self, time: f64, event: Event) {
        let Physics { gravity, restitution, .. } = self.physics;
        let state = |level: usize| self.marbles[level].flight().at(time, gravity);
        let normal = |offset: Vec2| offset.try_normalize(0.0).unwrap_or_else(Vec2::y);
        match event {
            Event::Entry => self.entered += 1,
            Event::Divider(level) => {
                let mut flight = state(level);
                let inwards = Vec2::x() * -flight.velocity.x.signum();
                flight.velocity = rebound(flight.velocity, inwards, restitution.wall);
                self.marbles[level].flights.push(flight);
            }
            Event::Collision(level) => {
                let (mut upper, mut lower) = (state(level), state(level - 1));
                let chatters = self.marbles[level].flights.len() > CHATTER;
                (upper.velocity, lower.velocity) = collide(
                    upper.velocity,
                    lower.velocity,
                    normal(upper.position - lower.position),
                    if chatters { 1.0 } else { restitution.marble },
                );
                self.marbles[level].flights.push(upper);
                self.marbles[level - 1].flights.push(lower);
            }
            Event::Landing(top) => {
                let mut flight = state(self.resting);
                let normal = top.map_or_else(Vec2::y, |top| normal(flight.position - top));
                let marble = &mut self.marbles[self.resting];
                if -flight.velocity.dot(&normal) > self.settling.rest_speed {
                    flight.velocity = rebound(flight.velocity, normal, self.settling.restitution);
                    marble.flights.push(flight);
                } else {
                    marble.rest = Some(Rest { time, x: flight.position.x, y: flight.position.y });
                    self.resting += 1;
                }
            }
        }
    }
}

/// The marbles that end at the mouth of each bin, in order of entry, given the x of every divider.
fn entries(take: &Take, dividers: &[f64], mouths: f64) -> Vec<Vec<Descent>> {
    let mut bins = vec![Vec::new(); dividers.len().saturating_sub(1)];
    for (index, marble) in take.marbles.iter().enumerate() {
        let Some(last) = marble.flights.last() else { continue };
        let Flight { time, position, velocity, .. } = last.at(marble.end, take.gravity);
        let bin = dividers.partition_point(|&x| x < position.x).wrapping_sub(1);
        // One that is left to chance may have stuck among the pegs.
        let is_in = position.y < mouths + 2.0 * take.marble_radius;
        if let Some(bin) = bins.get_mut(bin).filter(|_| is_in) {
            let flights = vec![Flight::new(time, position, velocity)];
            bin.push(Descent { marble: index, flights, rest: None });
        }
    }
    for bin in &mut bins {
        bin.sort_by(|a, b| a.flight().time.total_cmp(&b.flight().time));
    }
    bins
}

/// Takes every marble from the mouth of its bin to rest. The bins, whose floor was `planned` at this
/// height, are made deeper if a pile needs it, or if a hop would come near the marbles above.
pub(super) fn settle(take: &mut Take, planned: f64) {
    let (physics, radius) = (take.physics(), take.marble_radius);
    let settling = Settling::suited_to(&physics);
    let mouths = take.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
    let standing = take.walls.iter().filter(|wall| wall.from.y == planned);
    let mut dividers: Vec<_> = standing.map(|wall| wall.from.x).collect();
    dividers.sort_by(f64::total_cmp);
    let entries = entries(take, &dividers, mouths);
    let descents = |floor: f64| -> Vec<Descent> {
        let bins = entries.par_iter().zip(dividers.par_windows(2)).map(|(marbles, sides)| Bin {
            physics,
            settling,
            left: sides[0] + radius,
            right: sides[1] - radius,
            lowest: floor + radius,
            marbles: marbles.clone(),
            resting: 0,
            entered: 0,
        });
        bins.flat_map_iter(Bin::run).collect()
    };

    let tallest = entries.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let mut floor = planned.min(mouths - 2.0 * radius * (tallest + 0.5));
    let mut settled = descents(floor);
    for _ in 0..MOST_DEEPENINGS {
        let hops = settled.iter().map(|descent| descent.highest_hop(physics.gravity));
        // The centres of the marbles above are at least a radius over the mouths.
        let excess = hops.fold(f64::NEG_INFINITY, f64::max) - (mouths - radius);
        if excess <= 0.0 {
            break;
        }
        floor -= radius * (1.0 + excess / radius).ceil();
        settled = descents(floor);
    }

    if let Finish::Bins { floor: own } | Finish::Finale { floor: own } = &mut take.finish {
        *own = floor;
    }
    let standing = take.walls.iter_mut().filter(|wall| wall.from.y == planned);
    standing.for_each(|wall| wall.from.y = floor);
    for Descent { marble, flights, rest } in settled {
        (take.marbles[marble].after, take.marbles[marble].rest) = (flights, rest);
    }
    // The solver keeps the way into each bin clear. A run that is left to chance ends at the mouths,
    // so there a marble may brush one that has just gone in, and the take makes no claim.
    take.settling = (!take.is_left_to_chance()).then_some(settling);
}
