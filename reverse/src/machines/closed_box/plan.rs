//! The plan so far: each marble's notes, and its path as far as that has been found.
//!
//! A plan is always lawful as far as it goes. No marble in it overlaps another, and none touches the
//! floor but to play its next note. A path ends at a bounce, after which its marble is in nobody's way.

use retrograde_core::{Flight, Vec2};

use super::bends::Growth;

/// A note, as its marble must strike it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    /// The index of its goal.
    pub goal: usize,
    /// In take time.
    pub time: f64,
    /// The middle of its key, and how far from there the marble may land.
    pub x: f64,
    pub leeway: f64,
}

/// What starts a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Release,
    /// A bounce off the peg with this centre.
    Peg(Vec2),
    Wall,
    Key,
    /// A collision with this marble.
    Marble(usize),
}

/// The start of one flight of a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub flight: Flight,
    pub cause: Cause,
    /// The radians by which the marble was turned from its lawful course. For a release, the radii
    /// by which it was moved sideways.
    pub bend: f64,
    /// How many of its notes the marble has played.
    pub played: usize,
    pub growth: Growth,
}

/// One marble's notes, and its path, which always has at least its release.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub notes: Vec<Note>,
    pub steps: Vec<Step>,
}

impl Part {
    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// The time up to which its path has been found.
    pub fn end(&self) -> f64 {
        self.last().flight.time
    }

    pub fn next_note(&self) -> Option<&Note> {
        self.notes.get(self.last().played)
    }

    /// The marbles that it hits after the step with this index, and when.
    pub fn collisions_after(&self, step: usize) -> impl Iterator<Item = (usize, f64)> {
        self.steps[step + 1..].iter().filter_map(|step| match step.cause {
            Cause::Marble(other) => Some((other, step.flight.time)),
            _ => None,
        })
    }
}

/// The index of the last of some `steps` that starts before `time`, or else of the first.
pub(super) fn step_before(steps: &[Step], time: f64) -> usize {
    // Nearly every question is about the last few steps.
    steps.iter().rposition(|step| step.flight.time < time).unwrap_or(0)
}

/// Forgets a marble's bounces from `time` on, and all that its collisions since have led to.
/// Each path goes back to where it can be steered, since others may now cross the way that it went.
pub(super) fn cut_back(parts: &mut [Part], marble: usize, time: f64) {
    let mut cuts = vec![(marble, time)];
    while let Some((marble, time)) = cuts.pop() {
        let part = &mut parts[marble];
        let earlier = &part.steps[..=step_before(&part.steps, time)];
        let kept = earlier.iter().rposition(|step| step.growth.is_free()).unwrap_or(0);
        cuts.extend(part.collisions_after(kept));
        part.steps.truncate(kept + 1);
    }
}
