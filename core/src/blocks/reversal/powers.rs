//! A run there and back by powers of the collision map, for counts that cannot be stepped.
//!
//! The way back is a new run from where the first ended, and finds its own collisions. Its numbers
//! are rounded, so it can only land very near the start. The exact fractions are far too long to
//! write, but their remainders are not: both ways are applied again in exact arithmetic modulo a
//! large number, and there the return must be exact.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;
use dashu_int::ops::{Abs, BitTest, Gcd};
use dashu_ratio::RBig;

use super::{Arithmetic, Reversal};
use crate::blocks::mirrors::Mirrors;
use crate::blocks::run::arrows_at;
use crate::blocks::setup::over_denominator;
use crate::blocks::{Contact, Count, Pair, Reading, Run, Setup, Tally};

/// The rounded powers must land within two to the minus this of the start, as a share of its size.
const NEAR_BITS: i32 = 64;

/// One way of a run: what is touched first, and how many collisions alternate from there.
type Way = (Contact, Count);

pub(super) fn retrace(run: &Run) -> Reversal {
    let (setup, model_time) = (run.setup(), run.parted_by());
    // The way back must cancel all the distance that the way out covers.
    let size = |pair| Reading::of(&setup.dot(pair, pair)).sqrt();
    let travel = model_time.reading() * size(&setup.velocities) / size(&setup.positions);
    let mirrors =
        &run.mirrors.finer(NEAR_BITS as usize + travel.bits().unwrap_or(0).max(0) as usize);
    let (out, halfway) = run_and_turn(setup, mirrors, &model_time.0);
    let (back, miss) = match halfway {
        Some(halfway) => {
            let (back, end) = run_and_turn(&halfway, mirrors, &model_time.0);
            (back, end.map_or(RBig::ONE, |end| distance(&end, setup)))
        }
        None => ((Contact::Block, Count::ZERO), RBig::ONE),
    };
    let miss = Reading::of(&miss);
    let near = miss.bits().is_none_or(|bits| bits <= -NEAR_BITS);
    Reversal {
        arithmetic: Arithmetic::Powers { miss },
        model_time,
        forward: Tally::alternating(out.0, &out.1),
        reverse: Tally::alternating(back.0, &back.1),
        matches_proof: out.1 == *run.count(),
        mirrored: out.1 == back.1 && (out.1.is_zero() || out.0.nth(&out.1) == back.0),
        returned_exactly: near && remainders_return(setup, [&out, &back]),
    }
}

/// Runs for a time and negates the velocities. There is no new set-up if the blocks end out of order.
fn run_and_turn(setup: &Setup, mirrors: &Mirrors, time: &RBig) -> (Way, Option<Setup>) {
    let masses = setup.masses.clone();
    let (count, positions, velocities) = arrows_at(setup, mirrors, time);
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

/// Whether both ways together restore the velocities and the intercepts, modulo a number in which
/// m + M can be divided by. That is the prime 2¹²⁷ − 1, unless it divides m + M.
fn remainders_return(setup: &Setup, ways: [&Way; 2]) -> bool {
    let masses = setup.whole_masses();
    let total = &masses.small + &masses.large;
    let mut modulus = (UBig::ONE << 127) - 1u8;
    while !(&modulus).gcd(&total).is_one() {
        modulus += 2u8;
    }
    let ring = ConstDivisor::new(modulus);
    let Some(inverse) = ring.reduce(total).inv() else { return false };
    let kicks = masses.map(|mass| ring.reduce(2u8 * mass) * &inverse);
    let [zero, one] = [0u8, 1].map(|value| ring.reduce(value));
    let block = Map([
        Pair::new(&one - &kicks.large, kicks.small.clone()),
        Pair::new(kicks.large.clone(), &one - &kicks.small),
    ]);
    let wall = Map([Pair::new(-&one, zero.clone()), Pair::new(zero, one)]);
    let [out, back] = ways.map(|(first, count)| match first {
        Contact::Wall => Map::alternating(&wall, &block, count),
        Contact::Block => Map::alternating(&block, &wall, count),
    });
    [&setup.velocities, &setup.positions].into_iter().all(|pair| {
        let start = over_denominator(pair).0.map(|value| ring.reduce(value.clone()));
        back.apply(&out.apply(&start)) == start
    })
}

/// A linear map of pairs of remainders, as the images of (1, 0) and (0, 1).
#[derive(Clone)]
struct Map<'a>([Pair<Reduced<'a>>; 2]);

impl<'a> Map<'a> {
    fn apply(&self, pair: &Pair<Reduced<'a>>) -> Pair<Reduced<'a>> {
        self.0[0].zip(&self.0[1], |first, second| first * &pair.small + second * &pair.large)
    }

    fn then(&self, next: &Self) -> Self {
        Self(self.0.each_ref().map(|image| next.apply(image)))
    }

    /// `count` reflections, by turns `first` and `second`.
    fn alternating(first: &Self, second: &Self, count: &Count) -> Self {
        let both = first.then(second);
        let mut power = second.then(second);
        for bit in (1..count.bit_len()).rev() {
            power = power.then(&power);
            if count.bit(bit) {
                power = power.then(&both);
            }
        }
        if count.bit(0) { power.then(first) } else { power }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_notice_a_way_back_that_is_one_collision_off() {
        let run = Run::new(Setup::digits(50).unwrap());
        let out = (Contact::Block, run.count().clone());
        let last = out.0.nth(&out.1);
        let returns = |first, count| remainders_return(run.setup(), [&out, &(first, count)]);
        assert!(returns(last, out.1.clone()));
        assert!(!returns(last, &out.1 - 1u8));
        assert!(!returns(last, &out.1 + 1u8));
        assert!(!returns(last.other(), out.1.clone()));
    }
}
