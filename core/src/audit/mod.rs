//! The audit: whether a take obeys the laws, judged from the take alone.

mod overlap;

use serde::Serialize;

use crate::board::fixtures::Fixtures;
use crate::take::bounce_record::{CONTACT, bounce_records};
use crate::{Finish, Flight, Marble, Source, Struck, Take};

/// The furthest that a swarm's marble may come back from its start, in marble radii.
pub const SWARM_RETURN: f64 = 1e-3;

/// A take's figures. Lengths are in marble radii.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many marbles there are.
    pub marbles: usize,
    /// The largest bounce error allowed.
    pub tolerance: f64,
    /// The largest distance between a velocity after a bounce and the lawful one, over the speed.
    pub worst_bounce_error: f64,
    /// The largest distance between a flight's end and the next one's start.
    pub worst_jump: f64,
    /// The furthest that a marble sinks into anything.
    pub deepest_overlap: f64,
    /// Marbles that start among the pegs, or faster than a fall of half the board would make them.
    pub bad_releases: usize,
    /// The speed of the fastest release.
    pub fastest_release: f64,
    /// Marbles that are not coming down on their target at their arrival.
    pub off_target: usize,
    /// The most seconds between a marble's arrival and its reaching its target's height.
    pub worst_timing_error: f64,
    /// Goals that got no marble.
    pub missed_goals: usize,
    /// Collisions between marbles.
    pub collisions: usize,
    /// Hits on other marbles, per marble. A collision is a hit for both.
    pub marble_hits_per_marble: f64,
    /// The share of marbles that hit another.
    pub share_of_marbles_hit: f64,
    /// Hits on pegs, per marble.
    pub peg_hits_per_marble: f64,
    /// The mean speed at which pegs are hit.
    pub mean_peg_impact_speed: f64,
    /// The mean seconds from release to arrival.
    pub mean_fall_time: f64,
    /// The share of flights that came from the lookup.
    pub share_from_lookup: f64,
    /// For a swarm, the furthest that a marble comes back from its start.
    pub return_error: Option<f64>,
}

/// A way in which a take breaks the laws.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum Fault {
    #[error("a bounce is {error:.2e} from the law, past the tolerance of {tolerance:e}")]
    BentBounce { error: f64, tolerance: f64 },
    #[error("a marble jumps by {radii:.2e} radii")]
    Jump { radii: f64 },
    #[error("a marble sinks {radii:.2e} radii into something")]
    Overlap { radii: f64 },
    #[error(
        "{count} marbles start among the pegs or with more energy than a fall could give them (the fastest at speed {fastest:.1})"
    )]
    BadReleases { count: usize, fastest: f64 },
    #[error("{count} marbles are not on their targets on time")]
    OffTarget { count: usize },
    #[error("the swarm comes back {radii:.2e} radii from its start")]
    NoReturn { radii: f64 },
}

impl Audit {
    /// Every way in which the take breaks the laws. It is lawful if there is none.
    pub fn faults(&self) -> Vec<Fault> {
        let past = |figure: f64, limit: f64| figure > limit || figure.is_nan();
        let Self { worst_bounce_error: error, tolerance, fastest_release: fastest, .. } = *self;
        let astray = self.return_error.unwrap_or(0.0);
        let checks = [
            (past(error, tolerance), Fault::BentBounce { error, tolerance }),
            (past(self.worst_jump, CONTACT), Fault::Jump { radii: self.worst_jump }),
            (past(self.deepest_overlap, CONTACT), Fault::Overlap { radii: self.deepest_overlap }),
            (self.bad_releases > 0, Fault::BadReleases { count: self.bad_releases, fastest }),
            (self.off_target > 0, Fault::OffTarget { count: self.off_target }),
            (past(astray, SWARM_RETURN), Fault::NoReturn { radii: astray }),
        ];
        checks.into_iter().filter_map(|(broken, fault)| broken.then_some(fault)).collect()
    }

    /// Judges the bounces and overlaps of `marbles`.
    fn of_motion(take: &Take, marbles: &[Marble]) -> Self {
        let (physics, fixtures) = (take.physics(), Fixtures::new(&take.pegs, &take.walls));
        let mut audit = Self::default();
        let (mut peg_hits, mut marble_hits, mut peg_speeds) = (0, 0, 0.0);
        let mut was_hit = vec![false; marbles.len()];
        for joint in bounce_records(marbles, &fixtures, &physics) {
            let jump =
                (joint.after.position - joint.before.position).norm() / physics.marble_radius;
            audit.worst_jump = audit.worst_jump.max(jump);
            audit.worst_bounce_error = audit.worst_bounce_error.max(joint.error);
            match joint.touch.map(|touch| touch.struck) {
                Some(Struck::Peg(_)) => {
                    peg_hits += 1;
                    peg_speeds += joint.before.velocity.norm();
                }
                Some(Struck::Marble(_)) => {
                    marble_hits += 1;
                    was_hit[joint.marble] = true;
                }
                _ => {}
            }
        }
        Self {
            deepest_overlap: overlap::deepest(marbles, &fixtures, &physics),
            collisions: marble_hits / 2,
            marble_hits_per_marble: mean(marble_hits as f64, marbles.len()),
            share_of_marbles_hit: mean(
                was_hit.iter().filter(|&&hit| hit).count() as f64,
                marbles.len(),
            ),
            peg_hits_per_marble: mean(peg_hits as f64, marbles.len()),
            mean_peg_impact_speed: mean(peg_speeds, peg_hits),
            ..audit
        }
    }

    fn judge_ends(&mut self, take: &Take) {
        let (gravity, radius) = (take.gravity, take.marble_radius);
        let top = take.top_of_pegs();
        let limit = take.fastest_lawful_release();
        for marble in &take.marbles {
            if let Some(release) = marble.flights.first() {
                let speed = release.velocity.norm();
                self.fastest_release = self.fastest_release.max(speed);
                self.bad_releases +=
                    usize::from(release.position.y - radius < top || speed > limit);
            }
            let landing = marble.landing(gravity).zip(take.targets.get(marble.target));
            let on_target = landing.is_some_and(|(Flight { position, velocity, .. }, target)| {
                let height = (position.y - radius - target.y).abs();
                let late = height / velocity.y.abs().max(f64::MIN_POSITIVE);
                self.worst_timing_error = self.worst_timing_error.max(late);
                height <= CONTACT * radius
                    && velocity.y < 0.0
                    && (target.left..=target.right).contains(&position.x)
            });
            self.off_target += usize::from(!on_target || marble.arrival > marble.end);
        }
    }

    /// Holds a swarm's way back to the same laws, with the turn as an exact negation.
    fn judge_return(&mut self, take: &Take) {
        let (mut returns, mut astray) = (Vec::new(), 0.0_f64);
        for marble in &take.marbles {
            let ends = marble.flights.first().zip(marble.flights.last());
            let (Some((start, out)), Some(back), Some(rest)) =
                (ends, marble.after.first(), marble.rest)
            else {
                astray = f64::MAX;
                continue;
            };
            let out = out.at(back.time, take.gravity);
            let turn = (out.velocity + back.velocity).norm() / take.physics().unit_speed();
            self.worst_bounce_error = self.worst_bounce_error.max(turn);
            self.worst_jump =
                self.worst_jump.max((out.position - back.position).norm() / take.marble_radius);
            let home = marble.after[marble.after.len() - 1].at(rest.time, take.gravity);
            astray = astray.max((home.position - start.position).norm() / take.marble_radius);
            returns.push(Marble {
                flights: marble.after.clone(),
                end: rest.time,
                ..Marble::default()
            });
        }
        let back = Self::of_motion(take, &returns);
        self.worst_bounce_error = self.worst_bounce_error.max(back.worst_bounce_error);
        self.worst_jump = self.worst_jump.max(back.worst_jump);
        self.deepest_overlap = self.deepest_overlap.max(back.deepest_overlap);
        self.return_error = Some(astray);
    }
}

fn mean(sum: f64, count: usize) -> f64 {
    sum / count.max(1) as f64
}

impl Take {
    /// Measures how far the take is from the laws of motion. Run [`Take::validate`] first on a take
    /// from outside.
    pub fn audit(&self) -> Audit {
        let flights = || self.marbles.iter().flat_map(|marble| &marble.flights);
        let from_lookup = flights().filter(|flight| flight.source == Source::Lookup).count();
        let falls = self.marbles.iter().map(|marble| marble.arrival - marble.release()).sum();
        let mut audit = Audit {
            marbles: self.marbles.len(),
            tolerance: self.tolerance,
            missed_goals: self.missed.len(),
            mean_fall_time: mean(falls, self.marbles.len()),
            share_from_lookup: mean(from_lookup as f64, flights().count()),
            ..Audit::of_motion(self, &self.marbles)
        };
        audit.judge_ends(self);
        if matches!(self.finish, Finish::Swarm { .. }) {
            audit.judge_return(self);
        }
        audit
    }

    fn top_of_pegs(&self) -> f64 {
        self.pegs.iter().map(|peg| peg.centre.y + peg.radius).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The speed that a fall of half the board gives: from the top peg to the lowest target.
    pub fn fastest_lawful_release(&self) -> f64 {
        let lowest = crate::ending::lowest(&self.targets);
        (self.gravity * (self.top_of_pegs() - lowest).max(0.0)).sqrt()
    }
}
