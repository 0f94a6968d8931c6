//! The way back as a run of its own, any moment of which can be shown.

use super::powers::turned_at;
use crate::blocks::{BlockRun, Collision, CollisionCounts, Count, Number, Reading, State};

/// The turn rounds each velocity. Once the blocks are home, one that is this small a share of the
/// other is that rounding, and reads as zero.
const ROUNDING: f64 = 1.0 / (1u64 << 60) as f64;

/// The run that starts where another ended, with both velocities negated. It finds its own
/// collisions. Each state is given as the way out would have it, so that the two can be compared: its
/// tally is of the collisions not yet undone, and its velocities are negated once more.
#[derive(Clone, Debug)]
pub struct WayBack {
    run: BlockRun,
    /// The model time of the turn, and the collisions before it.
    turn: Number,
    tally: CollisionCounts,
}

impl BlockRun {
    /// Turns the blocks round at a model time. `None` if they are touching just then.
    pub fn turn_round(&self, turn: Number) -> Option<WayBack> {
        let run = Self::new(turned_at(self, &turn)?);
        Some(WayBack { run, tally: self.state_at(&turn).tally, turn })
    }
}

impl WayBack {
    /// The state once the blocks have run back for as long as the way out took from `time` on.
    pub fn state_at(&self, time: &Number) -> State {
        let state = self.run.state_at(&Number(&self.turn.0 - &time.0));
        State { time: time.reading(), ..self.as_way_out(state) }
    }

    /// The state just before a collision of the way out is undone. `None` if it never is.
    pub fn undoing(&self, Collision { state: out, .. }: &Collision) -> Option<State> {
        let undone = less(&self.tally.total(), &out.tally.total());
        let positions = self.run.collision(&(&undone + 1u8))?.state.positions;
        let last = self.run.collision(&undone).map(|last| last.state);
        let before = last.unwrap_or_else(|| self.run.state_at(&0.into()));
        Some(State { time: out.time, positions, ..self.as_way_out(before) })
    }

    fn as_way_out(&self, back: State) -> State {
        let tally = CollisionCounts {
            wall: less(&self.tally.wall, &back.tally.wall),
            block: less(&self.tally.block, &back.tally.block),
        };
        let sizes = back.velocities.map(|velocity| velocity.to_f64().abs());
        let least =
            if tally.total().is_zero() { ROUNDING * sizes.small.max(sizes.large) } else { 0.0 };
        let turned =
            |&it: &Reading| if it.to_f64().abs() < least { Reading::default() } else { -it };
        State { tally, velocities: back.velocities.map(turned), momentum: -back.momentum, ..back }
    }
}

/// `all` less `part`, or zero.
fn less(all: &Count, part: &Count) -> Count {
    all - part.min(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::Setup;

    #[test]
    fn the_way_back_passes_through_the_states_of_the_way_out() {
        for digits in [1, 3, 40] {
            let run = BlockRun::new(Setup::digits(digits).unwrap());
            let back = run.turn_round(run.parted_by()).unwrap();
            let (home, start) = (back.state_at(&0.into()), run.state_at(&0.into()));
            assert_eq!(home.tally, start.tally);
            assert_eq!(
                home.velocities.map(Reading::to_string),
                start.velocities.map(Reading::to_string)
            );
            let middle = run.collision(&(run.count() / 2u8)).unwrap();
            let undoing = back.undoing(&middle).unwrap();
            assert_eq!(undoing.tally, middle.state.tally);
            assert!(
                ((undoing.positions.large / middle.state.positions.large).to_f64() - 1.0).abs()
                    < 1e-12
            );
        }
    }

    #[test]
    fn a_turn_that_is_spoiled_does_not_come_home() {
        let run = BlockRun::new(Setup::digits(3).unwrap());
        let mut back = run.turn_round(run.parted_by()).unwrap();
        let mut spoiled = back.run.setup().clone();
        spoiled.velocities.small = -spoiled.velocities.small;
        back.run = BlockRun::new(spoiled);
        assert_ne!(back.state_at(&0.into()).positions, run.state_at(&0.into()).positions);
    }
}
