//! The count, checked against the law of one collision.
//!
//! The count was proved by unfolding the run into a fan of mirrors. Nothing here knows of those: it
//! takes the matrix of one collision, checks that it is elastic, and raises it to a power.

use dashu_int::UBig;
use dashu_int::ops::{Abs, BitTest};
use dashu_ratio::RBig;

use crate::blocks::{Contact, Count, Pair, Setup};
use crate::precise::Fixed;

/// The bits by which rounding stays below the least speed that is told from zero.
const GUARD_BITS: usize = 16;

/// The powers and the mirrors must agree on the last velocities to two to the minus this.
const AGREEMENT_BITS: isize = 60;

/// A block hit as a matrix: the rows that give v′ and V′ from (v, V).
#[derive(Clone, Debug)]
pub(super) struct Law(pub [[RBig; 2]; 2]);

impl Law {
    /// Each block gains twice the other's share of the mass, times the other's relative velocity.
    pub fn elastic(masses: &Pair<RBig>) -> Self {
        let shares = masses.map(|mass| RBig::from(2) * mass / (&masses.small + &masses.large));
        Self([
            [RBig::ONE - &shares.large, shares.large],
            [shares.small.clone(), RBig::ONE - shares.small],
        ])
    }

    /// Whether a hit keeps the momentum and negates the closing speed, exactly. It then keeps the
    /// energy too, and a second hit undoes it.
    pub fn undoes_itself(&self, masses: &Pair<RBig>) -> bool {
        let [[a, b], [c, d]] = &self.0;
        let Pair { small, large } = masses;
        small * a + large * c == *small
            && small * b + large * d == *large
            && a - c == -RBig::ONE
            && b - d == RBig::ONE
    }

    /// Whether the blocks part at collision `count` and no sooner, with the velocities `last`.
    /// A speed below 2^−`bits` of the start's counts as zero.
    pub fn parts_after(
        &self,
        setup: &Setup,
        count: &Count,
        last: &Pair<RBig>,
        bits: usize,
    ) -> bool {
        let masses = setup.whole_masses();
        // Two collisions turn the velocities by 2θ, where sin²θ = m/(m + M), so a count that is too
        // high by a whole turn would end in the same way. A true one is at most π/θ + 2, and π² < 10.
        let spare = count.max(&UBig::from(2u8)) - 2u8;
        if spare.sqr() * &masses.small > 10u8 * (&masses.small + &masses.large) {
            return false;
        }
        let frame = Frame::new(setup, bits + count.bit_len() + GUARD_BITS);
        let is_positive =
            |speed: Fixed| !speed.is_negative() && speed.magnitude() > -(bits as isize);
        let is_due = |contact, velocities: &Vector| match contact {
            Contact::Wall => is_positive(-&velocities[0]),
            Contact::Block => is_positive(frame.closing(velocities)),
        };
        let matrix = |contact| match contact {
            Contact::Wall => frame.matrix(&Self([[-1, 0], [0, 1]].map(|row| row.map(RBig::from)))),
            Contact::Block => frame.matrix(self),
        };
        let mut velocities = frame.vector(&setup.velocities);
        if !count.is_zero() {
            let first = setup.first_contact().unwrap_or(Contact::Block);
            let matrices = [first, first.other()].map(matrix);
            velocities = alternate(&matrices, &(count - 1u8), velocities);
            if !is_due(first.nth(count), &velocities) {
                return false;
            }
            velocities = apply(&matrix(first.nth(count)), &velocities);
        }
        let agrees =
            |(ours, theirs): (&Fixed, Fixed)| (ours - &theirs).magnitude() < -AGREEMENT_BITS;
        !is_due(Contact::Wall, &velocities)
            && !is_due(Contact::Block, &velocities)
            && velocities.iter().zip(frame.vector(last)).all(agrees)
    }
}

type Vector = [Fixed; 2];
type Matrix = [Vector; 2];

/// Velocities as (v, V·2^`twos`) over the start's size. With 2^`twos` near √(M/m) a collision
/// stretches nothing, so the error of a power grows only with the count.
struct Frame {
    twos: isize,
    size: RBig,
    bits: usize,
}

fn times_power_of_two(value: &RBig, twos: isize) -> RBig {
    let power = RBig::from(UBig::ONE << twos.unsigned_abs());
    if twos < 0 { value / power } else { value * power }
}

impl Frame {
    fn new(setup: &Setup, bits: usize) -> Self {
        let masses = setup.whole_masses();
        let twos = (masses.large.bit_len() as isize - masses.small.bit_len() as isize) / 2;
        let Pair { small, large } = &setup.velocities;
        let size = small.clone().abs().max(times_power_of_two(large, twos).abs());
        Self { twos, size: if size.is_zero() { RBig::ONE } else { size }, bits }
    }

    fn fixed(&self, value: &RBig, twos: isize) -> Fixed {
        let value = times_power_of_two(value, twos);
        Fixed::ratio(value.numerator(), value.denominator().as_ibig(), self.bits)
    }

    fn vector(&self, Pair { small, large }: &Pair<RBig>) -> Vector {
        [self.fixed(&(small / &self.size), 0), self.fixed(&(large / &self.size), self.twos)]
    }

    fn matrix(&self, Law([[a, b], [c, d]]): &Law) -> Matrix {
        [
            [self.fixed(a, 0), self.fixed(b, -self.twos)],
            [self.fixed(c, self.twos), self.fixed(d, 0)],
        ]
    }

    /// v − V, scaled so that neither part is magnified.
    fn closing(&self, [small, large]: &Vector) -> Fixed {
        small.times_power_of_two(self.twos.min(0)) - &large.times_power_of_two(-self.twos.max(0))
    }
}

fn apply(matrix: &Matrix, [x, y]: &Vector) -> Vector {
    matrix.each_ref().map(|[a, b]| a * x + &(b * y))
}

/// `vector` after `count` maps, which are `first` and `second` by turns.
fn alternate([first, second]: &[Matrix; 2], count: &Count, mut vector: Vector) -> Vector {
    let column = |at: usize| apply(second, &[first[0][at].clone(), first[1][at].clone()]);
    let ([a, c], [b, d]) = (column(0), column(1));
    let mut power = [[a, b], [c, d]];
    for bit in 1..count.bit_len() {
        if count.bit(bit) {
            vector = apply(&power, &vector);
        }
        let [[a, b], [c, d]] = &power;
        let (across, trace) = (b * c, a + d);
        power = [[a * a + &across, b * &trace], [c * &trace, d * d + &across]];
    }
    if count.bit(0) { apply(first, &vector) } else { vector }
}
