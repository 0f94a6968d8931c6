//! How the blocks start.

use dashu_int::ops::{Abs, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Contact, MAX_DIGITS, Number, Pair, Reading};

/// Velocities and positions lie within ten to this power of 1, so that results fit a float.
const MAX_MOTION_EXPONENT: i32 = 100;

/// The masses of the blocks, and their velocities and positions at time zero.
///
/// The blocks are points on a line, and the wall is at zero. A positive velocity leads away from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(super) masses: Pair<RBig>,
    pub(super) velocities: Pair<RBig>,
    pub(super) positions: Pair<RBig>,
}

/// Why blocks cannot start as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of digits is zero or past the limit.
    #[error("the blocks cannot count {0} digits: ask for 1 to {MAX_DIGITS}")]
    Digits(u32),
    /// A mass is zero or negative.
    #[error("a block cannot have a mass of {0}: both masses must be above zero")]
    Mass(Number),
    /// One mass is too many times the other.
    #[error("the masses are too unequal: one may be at most 1e{} times the other", 2 * MAX_DIGITS)]
    Ratio,
    /// The small block is in or behind the wall.
    #[error("the small block cannot start at {0}: the wall is at 0, so use a position above zero")]
    BehindWall(Number),
    /// The large block does not start beyond the small one.
    #[error(
        "the blocks are out of order at {0} and {1}: the second must start further from the wall \
         than the first"
    )]
    OutOfOrder(Number, Number),
    /// A velocity or a position is too large or too small.
    #[error(
        "a velocity or position of {0} is out of range: keep its size between \
         1e-{MAX_MOTION_EXPONENT} and 1e{MAX_MOTION_EXPONENT}"
    )]
    Motion(Number),
    /// Both blocks would reach the wall at once.
    #[error(
        "the small block would touch the wall and the large block simultaneously, at time {0}, \
         which has no defined outcome: change a position or a velocity a little"
    )]
    Simultaneous(Number),
}

impl Setup {
    /// Any positive masses, with any velocities, and positions in order from the wall.
    pub fn new(
        masses: Pair<Number>,
        velocities: Pair<Number>,
        positions: Pair<Number>,
    ) -> Result<Self, SetupError> {
        check_masses(&masses)?;
        [&velocities, &positions].into_iter().try_for_each(check_motion)?;
        let exact = |pair: Pair<Number>| Pair::new(pair.small.0, pair.large.0);
        Self { masses: exact(masses), velocities: exact(velocities), positions: exact(positions) }
            .in_order()
    }

    /// The set-up that counts out `digits` digits of π.
    pub fn digits(digits: u32) -> Result<Self, SetupError> {
        Self::new(Self::masses_for(digits)?, Self::usual_velocities(), Self::usual_positions())
    }

    /// The masses that count out `digits` digits of π: 1 and 100^(`digits` − 1).
    pub fn masses_for(digits: u32) -> Result<Pair<Number>, SetupError> {
        if !(1..=MAX_DIGITS).contains(&digits) {
            return Err(SetupError::Digits(digits));
        }
        Ok(Pair::new(1.into(), Number::power_of_ten(2 * (digits as i32 - 1))))
    }

    /// 0 and −1: the small block rests, and the large one slides towards it.
    pub fn usual_velocities() -> Pair<Number> {
        Pair::new(0.into(), (-1).into())
    }

    /// 1 and 2.
    pub fn usual_positions() -> Pair<Number> {
        Pair::new(1.into(), 2.into())
    }

    /// Refuses a start whose outcome is not defined.
    fn in_order(self) -> Result<Self, SetupError> {
        let Pair { small, large } = self.positions();
        if small.0 <= RBig::ZERO {
            return Err(SetupError::BehindWall(small));
        }
        if large <= small {
            return Err(SetupError::OutOfOrder(small, large));
        }
        if self.skew().is_zero() && self.velocities.large < RBig::ZERO {
            return Err(SetupError::Simultaneous(Number(-large.0 / &self.velocities.large)));
        }
        Ok(self)
    }

    /// The masses.
    pub fn masses(&self) -> Pair<Number> {
        self.masses.map(|mass| Number(mass.clone()))
    }

    /// The velocities at time zero.
    pub fn velocities(&self) -> Pair<Number> {
        self.velocities.map(|velocity| Number(velocity.clone()))
    }

    /// The positions at time zero.
    pub fn positions(&self) -> Pair<Number> {
        self.positions.map(|position| Number(position.clone()))
    }

    /// The large block's mass over the small block's.
    pub fn mass_ratio(&self) -> Reading {
        Reading::of(&self.masses.large) / Reading::of(&self.masses.small)
    }

    /// The kinetic energy, which no collision changes.
    pub fn energy(&self) -> Reading {
        Reading::of(&self.dot(&self.velocities, &self.velocities)) * 0.5.into()
    }

    /// The middle and the width of the burst, in model time: collisions come fastest at the middle,
    /// and half as fast one width from it. `None` if nothing moves.
    pub fn burst(&self) -> Option<(Number, Reading)> {
        let speed_squared = self.dot(&self.velocities, &self.velocities);
        (!speed_squared.is_zero()).then(|| {
            let middle = -self.dot(&self.positions, &self.velocities) / &speed_squared;
            let masses = self.masses.map(Reading::of);
            let miss = Reading::of(&self.skew().abs()) * (masses.small * masses.large).sqrt();
            (Number(middle), miss / Reading::of(&speed_squared))
        })
    }

    /// What the small block touches first, if it touches anything.
    pub fn first_contact(&self) -> Option<Contact> {
        let Pair { small, large } = &self.velocities;
        match (*small < RBig::ZERO, small > large) {
            (true, true) if self.skew() > RBig::ZERO => Some(Contact::Wall),
            (_, true) => Some(Contact::Block),
            (true, false) => Some(Contact::Wall),
            (false, false) => None,
        }
    }

    /// x·V − X·v. A collision changes only its sign, and it is zero if both blocks are bound for
    /// the wall at the same moment.
    pub(super) fn skew(&self) -> RBig {
        let (x, v) = (&self.positions, &self.velocities);
        &x.small * &v.large - &x.large * &v.small
    }

    /// The product of two pairs, weighted by the masses.
    pub(super) fn dot(&self, a: &Pair<RBig>, b: &Pair<RBig>) -> RBig {
        let terms = a.zip(b, |a, b| a * b).zip(&self.masses, |product, mass| product * mass);
        terms.small + terms.large
    }

    /// The masses as whole numbers with no common factor.
    pub(super) fn whole_masses(&self) -> Pair<UBig> {
        let (small, large) = (&self.masses.small / &self.masses.large).into_parts();
        Pair::new(small.unsigned_abs(), large)
    }
}

/// A pair as whole numbers over one denominator.
pub(super) fn over_denominator(pair: &Pair<RBig>) -> (Pair<IBig>, UBig) {
    let (small, large) = (pair.small.denominator(), pair.large.denominator());
    let shared = dashu_int::ops::Gcd::gcd(small, large);
    let denominator = small / shared * large;
    (pair.map(|value| value.numerator() * (&denominator / value.denominator())), denominator)
}

fn check_masses(masses: &Pair<Number>) -> Result<(), SetupError> {
    let (light, heavy) = ((&masses.small).min(&masses.large), (&masses.small).max(&masses.large));
    if light.0 <= RBig::ZERO {
        return Err(SetupError::Mass(light.clone()));
    }
    // Ten to a power needs more than three bits for each, so usual ratios skip the exact test.
    let bits = (heavy.reading() / light.reading()).bits().unwrap_or(0);
    let limit = 2 * MAX_DIGITS as i32;
    if bits > 3 * limit && heavy.0 > &light.0 * Number::power_of_ten(limit).0 {
        return Err(SetupError::Ratio);
    }
    Ok(())
}

fn check_motion(pair: &Pair<Number>) -> Result<(), SetupError> {
    let [least, most] = [-MAX_MOTION_EXPONENT, MAX_MOTION_EXPONENT].map(Number::power_of_ten);
    let fits = |value: &Number| {
        value.0.is_zero() || (&least.0..=&most.0).contains(&&value.0.clone().abs())
    };
    match [&pair.small, &pair.large].into_iter().find(|value| !fits(value)) {
        Some(value) => Err(SetupError::Motion(value.clone())),
        None => Ok(()),
    }
}
