//! A run there and back by powers of the collision map, for counts that cannot be stepped.
//!
//! The way back is a new run from where the first ended, and finds its own collisions. Its numbers
//! are rounded, so it can only land very near the start. The exact return follows if it meets the
//! same collisions last first, and each collision undoes itself in exact fractions.

use dashu_int::ops::Abs;
use dashu_ratio::RBig;

use super::law::Law;
use super::{Arithmetic, Reversal};
use crate::blocks::mirrors::Mirrors;
use crate::blocks::run::unfolded_at;
use crate::blocks::{BlockRun, CollisionCounts, Contact, Count, Number, Pair, Reading, Setup};

/// The rounded powers must land within two to the minus this of the start, as a share of its size.
const NEAR_BITS: i32 = 64;

/// The contacts of a run in one direction: what is touched first, and how many collisions alternate from there.
type ContactSequence = (Contact, Count);

pub(super) fn retrace(run: &BlockRun) -> Reversal {
    retrace_with(run, run.count(), &run.mirrors, &Law::elastic(&run.setup().masses))
}

/// The `count`, the `mirrors` and the `law` check each other, so a test can spoil any one of them.
fn retrace_with(run: &BlockRun, count: &Count, mirrors: &Mirrors, law: &Law) -> Reversal {
    let (setup, model_time) = (run.setup(), run.parted_by());
    let mirrors = &fine_enough(mirrors, setup, &model_time);
    let (out, halfway) = run_and_turn(setup, mirrors, &model_time.0);
    let parts = halfway.as_ref().is_some_and(|turned| {
        law.parts_after(setup, count, &turned.velocities.map(|v| -v), run.mirrors.bits())
    });
    let (back, miss) = match halfway {
        Some(halfway) => {
            let (back, end) = run_and_turn(&halfway, mirrors, &model_time.0);
            (back, end.map_or(RBig::ONE, |end| distance(&end, setup)))
        }
        None => ((Contact::Block, Count::ZERO), RBig::ONE),
    };
    let miss = Reading::of(&miss);
    let near = miss.bits().is_none_or(|bits| bits <= -NEAR_BITS);
    let mirrored = out.1 == back.1 && (out.1.is_zero() || out.0.nth(&out.1) == back.0);
    Reversal {
        arithmetic: Arithmetic::Powers { miss },
        model_time,
        forward: CollisionCounts::alternating(out.0, &out.1),
        reverse: CollisionCounts::alternating(back.0, &back.1),
        matches_proof: parts && out.1 == *count,
        mirrored,
        returned_exactly: near && mirrored && law.undoes_itself(&setup.masses),
    }
}

/// The mirrors, to enough bits for the way back to cancel all the distance that the way out covers.
fn fine_enough(mirrors: &Mirrors, setup: &Setup, time: &Number) -> Mirrors {
    let size = |pair| Reading::of(&setup.dot(pair, pair)).sqrt();
    let travel = time.reading() * size(&setup.velocities) / size(&setup.positions);
    mirrors.finer(NEAR_BITS as usize + travel.bits().unwrap_or(0).max(0) as usize)
}

/// How the blocks start back, if they are turned round at a time.
pub(super) fn turned_at(run: &BlockRun, time: &Number) -> Option<Setup> {
    run_and_turn(run.setup(), &fine_enough(&run.mirrors, run.setup(), time), &time.0).1
}

/// Runs for a time and negates the velocities. There is no new set-up if the blocks end out of order.
fn run_and_turn(setup: &Setup, mirrors: &Mirrors, time: &RBig) -> (ContactSequence, Option<Setup>) {
    let masses = setup.masses.clone();
    let (count, positions, velocities) = unfolded_at(setup, mirrors, time);
    let turned = Setup {
        masses,
        velocities: velocities.fractions().map(|v| -v),
        positions: positions.fractions(),
    };
    let Pair { small, large } = &turned.positions;
    let in_order = RBig::ZERO < *small && small < large;
    ((setup.first_contact().unwrap_or(Contact::Block), count), in_order.then_some(turned))
}

/// The largest difference between two set-ups, as a share of the size of the second's values.
fn distance(end: &Setup, start: &Setup) -> RBig {
    let largest = |pair: Pair<RBig>| pair.small.abs().max(pair.large.abs());
    let share = |end: &Pair<RBig>, start: &Pair<RBig>| {
        let (miss, size) =
            (largest(end.zip(start, |end, start| end - start)), largest(start.clone()));
        if size.is_zero() { miss } else { miss / size }
    };
    share(&end.positions, &start.positions).max(share(&end.velocities, &start.velocities))
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;

    fn run() -> (BlockRun, Law) {
        let run = BlockRun::new(Setup::digits(50).unwrap());
        let law = Law::elastic(&run.setup().masses);
        assert!(retrace_with(&run, run.count(), &run.mirrors, &law).holds());
        (run, law)
    }

    fn one_in(bits: usize) -> RBig {
        RBig::ONE / RBig::from(UBig::ONE << bits)
    }

    #[test]
    fn the_law_alone_refuses_a_count_that_is_off_by_one_or_by_a_whole_turn() {
        let (run, law) = run();
        let (_, turned) = run_and_turn(run.setup(), &run.mirrors, &run.parted_by().0);
        let last = turned.unwrap().velocities.map(|v| -v);
        let parts = |count: Count| law.parts_after(run.setup(), &count, &last, run.mirrors.bits());
        assert!(parts(run.count().clone()));
        for step in 1..4u8 {
            assert!(!parts(run.count() - step) && !parts(run.count() + step));
            assert!(!parts(run.count() * 3u8 + (step - 1)));
        }
    }

    #[test]
    fn mirrors_at_the_wrong_angle_return_but_do_not_match_the_law() {
        let (run, law) = run();
        let mut masses = run.setup().whole_masses();
        masses.large += &masses.large >> 150;
        let mirrors = Mirrors::new(masses, 0);
        let (way, _) = run_and_turn(run.setup(), &mirrors, &run.parted_by().0);
        let reversal = retrace_with(&run, &way.1, &mirrors, &law);
        assert!(reversal.mirrored && !reversal.matches_proof);
    }

    #[test]
    fn a_law_that_loses_the_least_energy_does_not_return_although_the_order_is_mirrored() {
        let (run, Law([[a, b], second])) = run();
        let law = Law([[a + one_in(2000), b - one_in(2000)], second]);
        let reversal = retrace_with(&run, run.count(), &run.mirrors, &law);
        assert!(reversal.mirrored && !reversal.returned_exactly);
    }

    #[test]
    fn the_law_of_other_masses_does_not_match() {
        let (run, _) = run();
        let mut masses = run.setup().masses.clone();
        masses.small += one_in(150);
        assert!(
            !retrace_with(&run, run.count(), &run.mirrors, &Law::elastic(&masses)).matches_proof
        );
    }
}
