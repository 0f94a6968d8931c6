//! The way down a bin: every bounce obeys a law, and a marble stops only by the rule of rest.

use super::bounces::{Bounce, Struck, Touch, bounces};
use super::figures::Audit;
use super::laws::{CONTACT, Motion, fall_until, parting, unit_speed};
use super::overlap::Parabola;
use crate::board::fixtures::Fixtures;
use crate::{Finish, Marble, Rest, Settling, TOLERANCES, Take, Vec2};

/// The floor of the bins, and what rests in each.
struct Piles {
    /// The x of every wall that stands on the floor, from the left.
    dividers: Vec<f64>,
    /// The marbles between each two of those, in the order in which they come to rest.
    resting: Vec<Vec<Rest>>,
    floor: f64,
    radius: f64,
}

fn centre(rest: &Rest) -> Vec2 {
    Vec2::new(rest.x, rest.y)
}

impl Piles {
    fn of(take: &Take, floor: f64) -> Self {
        let standing = take.walls.iter().filter(|wall| wall.from.y.min(wall.to.y) <= floor);
        let mut dividers: Vec<_> = standing.map(|wall| wall.from.x).collect();
        dividers.sort_by(f64::total_cmp);
        let mut resting = vec![Vec::new(); dividers.len() + 1];
        let mut rests: Vec<_> = take.marbles.iter().filter_map(|marble| marble.rest).collect();
        rests.sort_by(|a, b| a.time.total_cmp(&b.time));
        for rest in rests {
            resting[dividers.partition_point(|&x| x < rest.x)].push(rest);
        }
        Self { dividers, resting, floor, radius: take.marble_radius }
    }

    /// The marble that came to rest last before `time`, in the bin that holds `x`.
    fn top(&self, x: f64, time: f64) -> Option<&Rest> {
        let pile = &self.resting[self.dividers.partition_point(|&divider| divider < x)];
        pile[..pile.partition_point(|rest| rest.time < time)].last()
    }

    /// The normal and the closing speed, if a marble is landing on the floor or a pile at `time`.
    fn landing(&self, Motion { position, velocity }: Motion, time: f64) -> Option<(Vec2, f64)> {
        let (gap, normal) = match self.top(position.x, time).map(|top| position - centre(top)) {
            Some(offset) => (offset.norm() - 2.0 * self.radius, offset / offset.norm()),
            None => (position.y - self.radius - self.floor, Vec2::y()),
        };
        let closing = -velocity.dot(&normal);
        (gap.abs() <= CONTACT * self.radius && closing >= 0.0).then_some((normal, closing))
    }

    /// The furthest that a flight sinks into the pile under it. To reach any marble but the top one,
    /// or the floor, it would have to go through that.
    fn depth(&self, arc: &Parabola, gravity: f64) -> f64 {
        let end = fall_until(&arc.flight, arc.end, gravity).position;
        let into_pile = self.top(end.x, arc.end).map_or(0.0, |top| {
            let since = arc.since(top.time, gravity);
            2.0 * self.radius - since.distance_to_point(centre(top), gravity)
        });
        into_pile.max(self.floor + self.radius - end.y) / self.radius
    }
}

impl Audit {
    /// Judges a take that states how its marbles settle. Their overlaps with each other and with
    /// the dividers are measured along with those on the board.
    pub(super) fn judge_settling(&mut self, take: &Take, fixtures: &Fixtures) {
        let (Some(settling), Finish::Bins { floor } | Finish::Finale { floor }) =
            (take.settling, take.finish)
        else {
            return;
        };
        let (piles, unit) = (Piles::of(take, floor), unit_speed(take.gravity, take.marble_radius));
        let ways_down = take.marbles.iter().map(|marble| marble.after.as_slice());
        let mut bounces = bounces(ways_down, fixtures, &take.physics());
        for bounce in &mut bounces {
            explain_by_pile(bounce, &piles, settling, take);
        }
        self.judge_bounces(take, &bounces);

        let fastest_rest = settling.rest_speed.min(Settling::FASTEST_REST * unit);
        for (index, Marble { flights, after, rest, .. }) in take.marbles.iter().enumerate() {
            if let Some((last, entry)) = flights.last().zip(after.first()) {
                let kink = fall_until(last, entry.time, take.gravity).velocity - entry.velocity;
                self.swerves += usize::from(kink.norm() > TOLERANCES.start() * unit);
            }
            let Some((rest, last)) = rest.zip(after.last().or(flights.last())) else { continue };
            let landing = piles.landing(fall_until(last, rest.time, take.gravity), rest.time);
            let is_slow = |(_, closing)| closing <= fastest_rest * (1.0 + TOLERANCES.start());
            self.sudden_stops += usize::from(!landing.is_some_and(is_slow));
            let arcs = Parabola::all(index, after.iter(), rest.time);
            let depths = arcs.map(|arc| piles.depth(&arc, take.gravity));
            self.deepest_overlap = depths.fold(self.deepest_overlap, f64::max);
        }
    }
}

/// Takes a bounce to be off the floor or a pile, if that explains it best.
fn explain_by_pile(bounce: &mut Bounce, piles: &Piles, settling: Settling, take: &Take) {
    if let Some((normal, closing_speed)) = piles.landing(bounce.before, bounce.after.time) {
        let lawful = parting(bounce.before.velocity, Vec2::zeros(), normal, settling.restitution);
        let error = bounce.miss(lawful, &take.physics());
        if error < bounce.error {
            let touch = Touch { struck: Struck::Floor, normal, closing_speed, partner: None };
            (bounce.touch, bounce.error) = (Some(touch), error);
        }
    }
}
