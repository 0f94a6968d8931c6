//! A whole run, any moment of which can be had without visiting the ones before it.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

use super::mirrors::Mirrors;
use super::setup::over_denominator;
use super::unfolded::Unfolded;
use super::{Collision, CollisionCounts, Contact, Count, Number, Pair, Reading, Setup, State};

/// The blocks from their start until no collision can follow. Its count is proved.
#[derive(Clone, Debug)]
pub struct BlockRun {
    setup: Setup,
    /// What is touched first. Contacts alternate from there on.
    pub(super) first: Contact,
    count: Count,
    pub(super) mirrors: Mirrors,
    /// The start velocities, unfolded.
    pub(super) velocity: Unfolded,
    /// The start positions, unfolded. Collisions map the intercepts x − v·t just as they map
    /// the velocities.
    pub(super) intercept: Unfolded,
    /// The size of x·V − X·v.
    skew: Reading,
    /// cos θ, the root of the large block's share of the mass.
    cosine: Reading,
}

impl BlockRun {
    /// Counts the collisions, in a time that depends on the count's length and not on its size.
    pub fn new(setup: Setup) -> Self {
        // Long inputs can aim that much closer to a mirror, or to each other.
        let length = |pair| {
            let whole: Pair<IBig> = over_denominator(pair).0;
            whole.small.bit_len().max(whole.large.bit_len())
        };
        let extra_bits = 2 * (length(&setup.velocities) + length(&setup.positions));
        let first = setup.first_contact().unwrap_or(Contact::Block);
        let velocities = unfold(&setup.velocities, first);
        let (count, mirrors) =
            Mirrors::new(setup.whole_masses(), extra_bits).count(&over_denominator(&velocities).0);
        Self {
            first,
            count: count + u8::from(first == Contact::Wall),
            velocity: Unfolded::new(&velocities, &setup, &mirrors),
            intercept: Unfolded::new(&unfold(&setup.positions, first), &setup, &mirrors),
            skew: Reading::of(&setup.skew()).abs(),
            cosine: Reading::of(
                &(&setup.masses.large / (&setup.masses.small + &setup.masses.large)),
            )
            .sqrt(),
            mirrors,
            setup,
        }
    }

    /// How the run starts.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The number of collisions.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The state just after the last collision, or the start if there is none.
    pub fn end(&self) -> State {
        self.collision(&self.count).map_or_else(|| self.state_at(&0.into()), |last| last.state)
    }

    /// The collision of this number, counted from 1.
    pub fn collision(&self, number: &Count) -> Option<Collision> {
        self.collisions_from(number).next().filter(|_| !number.is_zero())
    }

    /// The collisions in order, from the one of this number to the last.
    pub fn collisions_from(&self, number: &Count) -> impl Iterator<Item = Collision> + use<'_> {
        let mut number = number.clone().clamp(Count::ONE, &self.count + 1u8);
        let turn = &self.mirrors.turn;
        let leap = turn.power(&(&number - u8::from(self.first == Contact::Wall)));
        let mut velocity = self.velocity.turned(&leap);
        let mut intercept = self.intercept.turned(&leap);
        std::iter::from_fn(move || {
            (number <= self.count).then(|| {
                let next = velocity.turned(turn);
                let collision = self.crossing(&number, &intercept, [&velocity, &next]);
                (velocity, intercept) = (next, intercept.turned(turn));
                number += 1u8;
                collision
            })
        })
    }

    /// The collision whose mirror has been turned onto the real axis, from the velocity turned
    /// that far and one mirror further.
    fn crossing(
        &self,
        number: &Count,
        intercept: &Unfolded,
        [velocity, next]: [&Unfolded; 2],
    ) -> Collision {
        let contact = self.first.nth(number);
        let closing = velocity.small();
        let reach = self.skew / closing;
        let (positions, velocities, along_mirror) = match contact {
            Contact::Wall => (Pair::new(Reading::default(), reach), velocity.readings(), next),
            Contact::Block => {
                let place = reach * self.cosine;
                (Pair::new(place, place), next.reflected().readings(), velocity)
            }
        };
        let tally = CollisionCounts::alternating(self.first, number);
        let (time, momentum) = (-intercept.small() / closing, self.momentum(along_mirror));
        Collision { contact, state: State { tally, time, positions, velocities, momentum } }
    }

    /// Momentum is the part of the velocity along the block's mirror, here the real axis.
    fn momentum(&self, velocity: &Unfolded) -> Reading {
        velocity.large() * Reading::of(&self.setup.masses.large) / self.cosine
    }

    /// The state at a time. A collision at that very time is still to come, and any time before
    /// zero gives the start.
    pub fn state_at(&self, time: &Number) -> State {
        let time = (&time.0).max(&RBig::ZERO).clone();
        let (count, position, velocity) = unfolded_at(&self.setup, &self.mirrors, &time);
        State {
            tally: CollisionCounts::alternating(self.first, &count),
            time: Reading::of(&time),
            positions: position.readings(),
            velocities: velocity.readings(),
            momentum: self.momentum(&velocity.turned(&self.mirrors.turn)),
        }
    }

    /// A model time by which the blocks have parted for good, and have moved a little since.
    pub(crate) fn parted_by(&self) -> Number {
        let twos = self.end().time.bits().map_or(0, |bits| bits + 1);
        let power = RBig::from(Count::ONE << twos.unsigned_abs() as usize);
        Number(if twos < 0 { RBig::ONE / power } else { power })
    }
}

/// The collisions before a time, and the positions and velocities then.
pub(super) fn unfolded_at(
    setup: &Setup,
    mirrors: &Mirrors,
    time: &RBig,
) -> (Count, Unfolded, Unfolded) {
    let first = setup.first_contact().unwrap_or(Contact::Block);
    let free = unfold(&setup.positions.zip(&setup.velocities, |x, v| x + v * time), first);
    let past_wall = first == Contact::Wall && free.small > RBig::ZERO;
    let before_wall = first == Contact::Wall && !past_wall;
    let passed =
        if before_wall { Count::ZERO } else { mirrors.count(&over_denominator(&free).0).0 };
    // Every second wedge is a mirror image: turn on to its far side, and reflect it back.
    let turn = mirrors.turn.power(&(&passed + u8::from(passed.bit(0))));
    let [position, velocity] = [free, unfold(&setup.velocities, first)].map(|pair| {
        let turned = Unfolded::new(&pair, setup, mirrors).turned(&turn);
        if passed.bit(0) || before_wall { turned.reflected() } else { turned }
    });
    (passed + u8::from(past_wall), position, velocity)
}

/// A start value in the frame of the fan of mirrors.
fn unfold(pair: &Pair<RBig>, first: Contact) -> Pair<RBig> {
    let small = if first == Contact::Wall { -&pair.small } else { pair.small.clone() };
    Pair::new(small, pair.large.clone())
}
