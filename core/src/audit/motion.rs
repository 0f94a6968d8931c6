//! Marbles in the air: every bounce obeys the law, and nothing passes through anything.

use super::bounces::{Bounce, bounces};
use super::figures::{Audit, mean};
use super::laws::{fall_until, unit_speed};
use super::overlap::{self, Parabola};
use crate::board::fixtures::Fixtures;
use crate::{Finish, Marble, Struck, TOLERANCES, Take, Vec2, Wall};

impl Audit {
    pub(super) fn judge_motion(&mut self, take: &Take, fixtures: &Fixtures) {
        let flights = take.marbles.iter().map(|marble| marble.flights.as_slice());
        let bounces = bounces(flights, fixtures, &take.physics());
        self.judge_bounces(take, &bounces);
        self.count_hits(take, &bounces);
        drop(bounces);
        if take.finish == Finish::Rebound || take.turn().is_some() {
            let later = take.marbles.iter().map(|marble| marble.after.as_slice());
            self.judge_bounces(take, &self::bounces(later, fixtures, &take.physics()));
        }
        let seen = take.marbles.iter().enumerate().flat_map(|(index, marble)| {
            let rests = take.settling.and(marble.rest).map(|rest| rest.time);
            let until = marble.gone.or(rests).map_or(marble.end, |last| last.max(marble.end));
            let after = marble.after.iter().filter(move |flight| flight.time < until);
            Parabola::all(index, marble.flights.iter().chain(after), until)
        });
        self.judge_overlaps(take, fixtures, seen.collect());
        self.judge_pads(take);
        if let Some(turn) = take.turn() {
            self.judge_return(take, fixtures, turn);
        }
    }

    pub(super) fn judge_bounces(&mut self, take: &Take, bounces: &[Bounce]) {
        for bounce in bounces {
            let jump = (bounce.after.position - bounce.before.position).norm() / take.marble_radius;
            self.worst_jump = self.worst_jump.max(jump);
            self.worst_bounce_error = self.worst_bounce_error.max(bounce.error);
            // A tolerance is for bounces. In mid-air there is room for rounding only.
            let swerves = bounce.touch.is_none() && bounce.error > *TOLERANCES.start();
            self.swerves += usize::from(swerves);
        }
    }

    fn count_hits(&mut self, take: &Take, bounces: &[Bounce]) {
        let (mut peg_hits, mut marble_hits, mut peg_speeds) = (0, 0, 0.0);
        let mut was_hit = vec![false; take.marbles.len()];
        for bounce in bounces {
            match bounce.touch.map(|touch| touch.struck) {
                Some(Struck::Peg(_)) => {
                    peg_hits += 1;
                    peg_speeds += bounce.before.velocity.norm();
                }
                Some(Struck::Marble(_)) => {
                    marble_hits += 1;
                    was_hit[bounce.marble] = true;
                }
                _ => {}
            }
        }
        let (marbles, hit) = (was_hit.len(), was_hit.iter().filter(|&&hit| hit).count());
        self.collisions = marble_hits / 2;
        self.marble_hits_per_marble = mean(marble_hits as f64, marbles);
        self.share_of_marbles_hit = mean(hit as f64, marbles);
        self.peg_hits_per_marble = mean(peg_hits as f64, marbles);
        self.mean_peg_impact_speed = mean(peg_speeds, peg_hits);
    }

    fn judge_overlaps(&mut self, take: &Take, fixtures: &Fixtures, arcs: Vec<Parabola>) {
        let physics = take.physics();
        let into_fixtures = overlap::into_fixtures(&arcs, fixtures, &physics);
        let between_marbles = overlap::between_marbles(arcs, &physics);
        self.deepest_overlap = self.deepest_overlap.max(into_fixtures).max(between_marbles);
    }

    /// Raised pads are solid, whether or not the take lists them among its walls. A take that
    /// records no goals is from before they were.
    fn judge_pads(&mut self, take: &Take) {
        if take.finish != Finish::Rebound || take.goals.is_empty() {
            return;
        }
        let lowest = take.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
        let raised = take.targets.iter().filter(|target| target.y > lowest);
        let pad = |target: &crate::Target| Wall {
            from: Vec2::new(target.left, target.y),
            to: Vec2::new(target.right, target.y),
        };
        let pads: Vec<_> = raised.map(pad).collect();
        if !pads.is_empty() {
            let marbles = take.marbles.iter().enumerate();
            let arcs =
                marbles.flat_map(|(i, marble)| Parabola::all(i, marble.flights.iter(), marble.end));
            let pads = Fixtures::new(&[], &pads);
            let depth = overlap::into_fixtures(&arcs.collect::<Vec<_>>(), &pads, &take.physics());
            self.deepest_overlap = self.deepest_overlap.max(depth);
        }
    }

    /// Holds the way back of a swarm or a box to the same laws, with every velocity negated at the `turn`.
    fn judge_return(&mut self, take: &Take, fixtures: &Fixtures, turn: f64) {
        let (gravity, radius) = (take.gravity, take.marble_radius);
        let mut astray = 0.0_f64;
        let mut arcs = Vec::new();
        for (index, Marble { flights, after, end, rest, .. }) in take.marbles.iter().enumerate() {
            let ways = flights.first().zip(flights.last()).zip(after.first());
            let rest = rest.filter(|rest| *end == turn && rest.time == 2.0 * turn);
            let (Some(((start, out), back)), Some(rest)) = (ways, rest) else {
                astray = f64::MAX;
                continue;
            };
            let kink = (fall_until(out, turn, gravity).velocity + back.velocity).norm();
            self.worst_bounce_error =
                self.worst_bounce_error.max(kink / unit_speed(gravity, radius));
            astray = astray.max((Vec2::new(rest.x, rest.y) - start.position).norm() / radius);
            astray = if back.time == turn { astray } else { f64::MAX };
            arcs.extend(Parabola::all(index, after.iter(), rest.time));
        }
        self.judge_overlaps(take, fixtures, arcs);
        self.return_error = Some(astray);
    }
}
