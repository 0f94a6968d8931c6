//! Whether a take from outside is well formed, and so safe to audit, draw and play.

use crate::MOST_PEGS;
use crate::ending::{LONGEST_ENDING, MOST_GOALS};
use crate::precise::{Decimal, MOST_DIGITS, Proof};
use crate::{Control, Finish, Flight, Marble, Method, Settling, TAKE_FORMAT, Take, Target, Wall};

/// The largest length or speed in a take. Products of a few stay far from overflow.
const LARGEST: f64 = 1e9;

/// The latest time in a take, in seconds: the longest ending, and an hour to fall in.
const LATEST: f64 = LONGEST_ENDING + 3600.0;

/// Why a take is malformed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum TakeError {
    #[error(
        "it is a take of format {format}, and this version reads format {TAKE_FORMAT}: upgrade Retrograde"
    )]
    Format { format: u32 },
    #[error("`{field}` {needs}: correct it, or solve the scene again")]
    Field { field: &'static str, needs: &'static str },
    #[error("`{list}[{index}]` {needs}: correct it, or solve the scene again")]
    Item { list: &'static str, index: usize, needs: &'static str },
    #[error("`{list}` has {count} items, past the limit of {limit}")]
    TooMany { list: &'static str, count: usize, limit: usize },
}

fn tame<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= LARGEST)
}

fn timely(time: f64) -> bool {
    time.abs() <= LATEST
}

fn is_dull(settling: Settling) -> bool {
    (0.0..=1.0).contains(&settling.restitution)
}

fn is_sane(control: &Control) -> bool {
    match control {
        Control::Nudged { radii } => tame([radii]),
        Control::Floats => true,
        Control::Cut { runs } => runs.iter().all(|run| timely(run.start)),
    }
}

fn check_list<T>(
    (list, items, limit): (&'static str, &[T], usize),
    lack: impl Fn(&T) -> Option<&'static str>,
) -> Result<(), TakeError> {
    if items.len() > limit {
        return Err(TakeError::TooMany { list, count: items.len(), limit });
    }
    let first = items.iter().enumerate().find_map(|(index, item)| Some((index, lack(item)?)));
    first.map_or(Ok(()), |(index, needs)| Err(TakeError::Item { list, index, needs }))
}

/// The first need that is not met.
fn unmet<const N: usize>(needs: [(bool, &'static str); N]) -> Option<&'static str> {
    needs.into_iter().find_map(|(met, need)| (!met).then_some(need))
}

impl Take {
    /// Refuses wild numbers, wild indexes and flights out of order. It does not judge the physics.
    pub fn validate(&self) -> Result<(), TakeError> {
        if self.format != TAKE_FORMAT {
            return Err(TakeError::Format { format: self.format });
        }
        let positive = |number: f64| (LARGEST.recip()..=LARGEST).contains(&number);
        let shares = [self.restitution.peg, self.restitution.wall, self.restitution.marble];
        let finish = match self.finish {
            Finish::Bins { floor } | Finish::Finale { floor } => tame([&floor]),
            Finish::Swarm { turn } => timely(turn),
            Finish::Rebound | Finish::Formation | Finish::Box { .. } | Finish::Solo => true,
        };
        let is_share = |share: &f64| (0.0..=1.0).contains(share);
        let fields = [
            ("gravity", positive(self.gravity), "must be from 1e-9 to 1e9"),
            ("marble_radius", positive(self.marble_radius), "must be from 1e-9 to 1e9"),
            ("restitution", shares.iter().all(is_share), "must be from 0 to 1"),
            ("tolerance", (0.0..=1.0).contains(&self.tolerance), "must be from 0 to 1"),
            ("lead_in", timely(self.lead_in), "must be within five hours"),
            ("finish", finish, "holds a wild number"),
            ("settling", self.settling.is_none_or(is_dull), "needs a restitution from 0 to 1"),
            ("key_restitution", self.key_restitution.iter().all(is_share), "must be from 0 to 1"),
            ("control", self.control.as_ref().is_none_or(is_sane), "holds a wild number"),
            ("pixels", self.pixels.len() <= self.targets.len(), "needs a target for each column"),
            ("targets", self.targets_are_walls(), "must each lie where the wall of its index does"),
            ("marbles", !self.marbles.is_empty() || self.proof.is_some(), "must not be empty"),
        ];
        if let Some((field, _, needs)) = fields.into_iter().find(|field| !field.1) {
            return Err(TakeError::Field { field, needs });
        }
        check_list(("pegs", &self.pegs, MOST_PEGS), |peg| {
            unmet([(
                tame(&peg.centre) && positive(peg.radius),
                "needs a place within 1e9 and a radius",
            )])
        })?;
        check_list(("walls", &self.walls, MOST_GOALS), |wall| {
            unmet([(tame(&wall.from) && tame(&wall.to), "needs ends within 1e9")])
        })?;
        // A finale may have a second row of them, under its keys.
        let rows = if self.is_filled() { 2 } else { 1 };
        check_list(("spouts", &self.spouts, rows * crate::MOST_SPOUTS), |spout| {
            let has_size = positive(spout.width) && positive(spout.height);
            unmet([(tame([&spout.x, &spout.y]) && has_size, "needs a place within 1e9 and a size")])
        })?;
        check_list(("targets", &self.targets, MOST_GOALS), |target| {
            unmet([
                (tame([&target.left, &target.right, &target.y]), "needs numbers within 1e9"),
                (target.left <= target.right, "needs `left` no more than `right`"),
                (target.pitch.is_none_or(|pitch| pitch < 128), "needs a pitch below 128"),
            ])
        })?;
        check_list(("goals", &self.goals, MOST_GOALS), |goal| {
            unmet([
                (goal.target < self.targets.len(), "names a target that does not exist"),
                (timely(goal.time), "needs a time within five hours"),
            ])
        })?;
        check_list(("missed", &self.missed, MOST_GOALS), |&goal| {
            unmet([(goal < MOST_GOALS, "is not the index of a goal")])
        })?;
        self.proof.iter().try_for_each(|proof| self.validate_proof(proof))?;
        check_list(("marbles", &self.marbles, MOST_GOALS), |marble| self.lack_of(marble))
    }

    /// Whether the keys or bars of a box or a solo are where they are struck.
    fn targets_are_walls(&self) -> bool {
        let lies_on = |(target, wall): (&Target, &Wall)| *target == wall.as_target(target.pitch);
        !self.finish.is_machine()
            || self.targets.len() <= self.walls.len()
                && self.targets.iter().zip(&self.walls).all(lies_on)
    }

    fn validate_proof(&self, proof: &Proof) -> Result<(), TakeError> {
        let is_aimed = matches!(self.method, Method::Splice | Method::Samples);
        let stops = self.finish == Finish::Formation || self.finish.is_machine();
        let has_instant = proof.instant.as_ref().map(|instant| timely(instant.to_f64()));
        let fields = [
            ("digits", (1..=MOST_DIGITS).contains(&proof.digits), "must be from 1 to 2000"),
            ("floor", tame([&proof.floor.to_f64()]), "must be within 1e9"),
            (
                "instant",
                has_instant == stops.then_some(true),
                "must be a time in a formation, a box or a solo, and left out of any other proof",
            ),
            ("finish", !matches!(self.finish, Finish::Swarm { .. }), "may not be a swarm"),
            (
                "method",
                !self.marbles.is_empty() || is_aimed && self.control.is_none(),
                "must be Splice or Samples in a proof, with no `control`",
            ),
            ("targets", !self.targets.is_empty(), "must not be empty"),
            ("releases", !proof.releases.is_empty(), "must not be empty"),
        ];
        if let Some((field, _, needs)) = fields.into_iter().find(|field| !field.1) {
            return Err(TakeError::Field { field, needs });
        }
        check_list(("releases", &proof.releases, MOST_GOALS), |release| {
            let state = release.state.each_ref().map(Decimal::to_f64);
            unmet([
                (timely(release.time.to_f64()), "needs a time within five hours"),
                (tame(&state), "needs a place and a speed within 1e9"),
            ])
        })
    }

    fn lack_of(&self, marble: &Marble) -> Option<&'static str> {
        let flights = || marble.flights.iter().chain(&marble.after);
        let sane = |flight: &Flight| tame(&flight.position) && tame(&flight.velocity);
        let times = || {
            let time = |flight: &Flight| flight.time;
            let later = marble.after.iter().map(time).chain(marble.rest.map(|rest| rest.time));
            marble.flights.iter().map(time).chain([marble.end]).chain(later)
        };
        unmet([
            (!marble.flights.is_empty(), "needs a flight"),
            (marble.target < self.targets.len(), "names a target that does not exist"),
            (marble.goal.is_none_or(|goal| goal < MOST_GOALS), "names a goal that does not exist"),
            (
                marble.bin.is_none_or(|bin| bin < self.targets.len()),
                "names a bin that does not exist",
            ),
            (
                marble.gone.is_none_or(|gone| timely(gone) && gone >= marble.end),
                "needs to be gone after its end",
            ),
            (
                marble.strikes.iter().all(|strike| {
                    self.finish.is_machine()
                        && timely(strike.time)
                        && strike.target < self.targets.len()
                        && strike.goal.is_none_or(|goal| goal < self.goals.len())
                }),
                "needs strikes only in a box or a solo, and on targets and goals that exist",
            ),
            (flights().all(sane), "needs places and speeds within 1e9"),
            (marble.rest.is_none_or(|rest| tame([&rest.x, &rest.y])), "needs to rest within 1e9"),
            (times().chain([marble.arrival]).all(timely), "needs times within five hours"),
            (times().is_sorted(), "needs its flights and its end in order of time"),
        ])
    }
}
