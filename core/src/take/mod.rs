//! The take: a solved scene, complete enough to replay or audit on its own.

mod control;
mod saved;
mod settling;
mod silent;
mod strikes;
mod validate;

pub use control::{Control, CutRun, NUDGES};
pub use settling::Settling;
pub use strikes::Strike;
pub use validate::TakeError;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::precise::Proof;
use crate::{Board, Finish, Flight, Goal, Method, Peg, Physics, Restitution, Spout, Target, Wall};

/// The version of the take format that this library writes.
pub const TAKE_FORMAT: u32 = 1;

/// Where and when a marble stops for good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rest {
    /// When it stops.
    pub time: f64,
    /// The x of its centre.
    pub x: f64,
    /// The y of its centre.
    pub y: f64,
}

/// One marble's whole path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marble {
    /// Its state at release, then just after each bounce.
    pub flights: Vec<Flight>,
    /// The index of its target. In a box or a solo, this and `arrival` are of its first strike.
    pub target: usize,
    /// When its lowest point comes down to the target.
    pub arrival: f64,
    /// When its last flight ends: `arrival` or later.
    pub end: f64,
    /// Red, green and blue.
    #[serde(default)]
    pub colour: [u8; 3],
    /// The index of the goal that it was made for.
    #[serde(default)]
    pub goal: Option<usize>,
    /// What it does from `end` on: a rebound, the way down a bin, a swarm's return. Unless the
    /// marble comes to `rest`, the last of these falls for ever.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<Flight>,
    /// Where it stays, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Rest>,
    /// When it has left the picture, if it does not come to rest. Until then it overlaps nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gone: Option<f64>,
    /// In a finale, the index among the targets of the bin at whose mouth it is at `end`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bin: Option<usize>,
    /// In a box or a solo, its bounces off keys or bars, in order of time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strikes: Vec<Strike>,
}

impl Marble {
    /// When it is released.
    pub fn release(&self) -> f64 {
        self.flights.first().map_or(self.end, |flight| flight.time)
    }

    /// Its state at `time`, or `None` before its release.
    pub fn state_at(&self, time: f64, gravity: f64) -> Option<Flight> {
        if let Some(rest) = self.rest.filter(|rest| rest.time <= time) {
            return Some(Flight::new(time, [rest.x, rest.y].into(), [0.0, 0.0].into()));
        }
        let latest = |flights: &[Flight]| {
            flights[..flights.partition_point(|flight| flight.time <= time)].last().copied()
        };
        Some(latest(&self.after).or_else(|| latest(&self.flights))?.at(time, gravity))
    }

    /// Its state as it arrives, before any bounce there.
    pub fn landing(&self, gravity: f64) -> Option<Flight> {
        self.state_before(self.arrival, gravity)
    }

    /// Its state at `time`, before any bounce that it makes just then.
    pub fn state_before(&self, time: f64, gravity: f64) -> Option<Flight> {
        let latest = |flights: &[Flight]| {
            flights[..flights.partition_point(|flight| flight.time < time)].last().copied()
        };
        Some(latest(&self.after).or_else(|| latest(&self.flights))?.at(time, gravity))
    }

    /// Whether a run took it off the board before it arrived, because it came to rest or to slide.
    pub fn is_taken_off(&self) -> bool {
        self.gone == Some(self.arrival) && self.after.is_empty() && self.rest.is_none()
    }

    /// Each flight before `end`, with the time at which it ends.
    pub fn spans(&self) -> impl Iterator<Item = (&Flight, f64)> {
        let ends = self.flights.iter().skip(1).map(|flight| flight.time).chain([self.end]);
        self.flights.iter().zip(ends)
    }
}

/// A solved scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")] // `saved` completes it.
#[non_exhaustive]
pub struct Take {
    /// The version of the format.
    pub format: u32,
    /// Downward acceleration.
    pub gravity: f64,
    /// The radius of every marble.
    pub marble_radius: f64,
    /// The share of the normal speed that each kind of bounce returns.
    pub restitution: Restitution,
    /// The largest bounce error that it was solved to.
    pub tolerance: f64,
    /// A goal at time t is met at take time t + `lead_in`.
    pub lead_in: f64,
    /// How it was solved.
    #[serde(default)]
    pub method: Method,
    /// The seed that it was solved with.
    #[serde(default)]
    pub seed: u64,
    /// What the targets are.
    #[serde(default)]
    pub finish: Finish,
    /// The laws by which its marbles come to rest in bins, if it claims that they obey any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settling: Option<Settling>,
    /// The share of its downward speed that a key or a pad returns to a marble, if the take claims
    /// that rebounds obey the law of restitution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key_restitution: Option<f64>,
    /// What was asked for. The audit compares the marbles with these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Goal>,
    /// The picture that the piles must show: a column for each of the last targets, from the bottom up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pixels: Vec<Vec<[u8; 3]>>,
    /// What was done to another take's releases to make this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    /// The indexes of the goals that got no marble.
    #[serde(default)]
    pub missed: Vec<usize>,
    /// The pegs.
    pub pegs: Vec<Peg>,
    /// The walls.
    pub walls: Vec<Wall>,
    /// The spouts. With none over the board, marbles rain from above the whole of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spouts: Vec<Spout>,
    /// The targets.
    #[serde(skip_serializing)]
    pub targets: Vec<Target>,
    /// The marbles.
    #[serde(default, skip_serializing)]
    pub marbles: Vec<Marble>,
    /// The proof that its marbles are the run of, with a release for each. A take that has been read
    /// from a proof's file has no marbles until that is run.
    #[serde(skip)]
    pub proof: Option<Arc<Proof>>,
}

impl Take {
    /// A take with no board and no marbles yet.
    pub fn new(physics: Physics) -> Self {
        Self {
            format: TAKE_FORMAT,
            gravity: physics.gravity,
            marble_radius: physics.marble_radius,
            restitution: physics.restitution,
            tolerance: 1e-9,
            lead_in: 0.0,
            method: Method::default(),
            seed: 0,
            finish: Finish::default(),
            settling: None,
            key_restitution: None,
            goals: Vec::new(),
            pixels: Vec::new(),
            control: None,
            missed: Vec::new(),
            pegs: Vec::new(),
            walls: Vec::new(),
            spouts: Vec::new(),
            targets: Vec::new(),
            marbles: Vec::new(),
            proof: None,
        }
    }

    /// Whether its marbles were let go to land where they will.
    pub fn is_left_to_chance(&self) -> bool {
        self.method == Method::Drop
    }

    /// When its marbles line up in mid-air, if they do. Dropped and nudged ones never do. Those of a
    /// proof that was cut short may.
    pub fn formation_instant(&self) -> Option<f64> {
        match (self.finish, &self.control) {
            (Finish::Formation, Some(Control::Cut { .. })) => Some(self.lead_in),
            (Finish::Formation, _) if !self.is_left_to_chance() => {
                self.marbles.first().map(|marble| marble.arrival)
            }
            _ => None,
        }
    }

    /// Its board, on which a [`Run`](crate::Run) can take its releases, or any others, through again.
    pub fn board(&self) -> Board {
        Board::of_fixtures(self.physics(), &self.pegs, &self.walls, self.sides())
            .with_spouts(self.spouts.clone())
    }

    /// Its board and its goals, with no marble.
    pub fn without_marbles(&self) -> Self {
        Self { marbles: Vec::new(), settling: None, key_restitution: None, ..self.clone() }
    }

    /// The least and the greatest x of its walls and targets.
    pub fn sides(&self) -> (f64, f64) {
        let of_walls = self.walls.iter().flat_map(|wall| [wall.from.x, wall.to.x]);
        let of_targets = self.targets.iter().flat_map(|target| [target.left, target.right]);
        let edges = of_walls.chain(of_targets);
        let sides = edges.clone().min_by(f64::total_cmp).zip(edges.max_by(f64::total_cmp));
        sides.unwrap_or_default()
    }

    /// The laws that its marbles obey.
    pub fn physics(&self) -> Physics {
        let Self { gravity, marble_radius, restitution, .. } = *self;
        Physics { gravity, marble_radius, restitution }
    }
}
