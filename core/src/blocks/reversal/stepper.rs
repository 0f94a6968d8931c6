//! The blocks in whole numbers, one collision at a time.
//!
//! With w = V − v, a block hit is V′ = V − kick(w) and v′ = V′ + w, where kick(w) is 2w·m/(m + M)
//! rounded symmetrically about zero. The gap w changes sign exactly and the kick is odd, so the
//! map is its own inverse and commutes with negation, whatever the rounding. The intercepts
//! x − v·t obey the same map, which gives every collision its time and place.

use std::ops::{Add, Neg, Sub};

use dashu_int::IBig;

use crate::Progress;
use crate::blocks::step_progress::StepProgress;
use crate::blocks::{CollisionCounts, Contact, Pair};

/// The base of the polynomials that fingerprint an order of events. Any large odd number serves.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A whole number of a fixed or an unlimited length.
pub(super) trait Whole:
    Clone + Ord + Default + Into<IBig> + Neg<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    fn low_bits(&self) -> u64;
}

impl Whole for i128 {
    fn low_bits(&self) -> u64 {
        *self as u64
    }
}

impl Whole for IBig {
    fn low_bits(&self) -> u64 {
        self & u64::MAX
    }
}

/// Each block is at intercept + velocity × clock.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Blocks<W> {
    pub velocities: Pair<W>,
    pub intercepts: Pair<W>,
}

/// What one way of a run met.
struct CollisionLog {
    wall: u64,
    block: u64,
    /// The events as a polynomial with the first as its lowest term, and with the last.
    fingerprints: [u64; 2],
    /// [`BASE`] to the power of the number of events.
    weight: u64,
}

/// What a run there and back met.
pub(super) struct Retrace {
    pub forward: CollisionCounts,
    pub reverse: CollisionCounts,
    pub mirrored: bool,
    pub returned: bool,
}

impl CollisionLog {
    fn note(&mut self, contact: Contact, closing_speed: u64) {
        let event = closing_speed << 1 | u64::from(contact == Contact::Wall);
        *if contact == Contact::Wall { &mut self.wall } else { &mut self.block } += 1;
        let [rising, falling] = self.fingerprints;
        self.fingerprints = [
            rising.wrapping_add(event.wrapping_mul(self.weight)),
            falling.wrapping_mul(BASE).wrapping_add(event),
        ];
        self.weight = self.weight.wrapping_mul(BASE);
    }

    fn tally(&self) -> CollisionCounts {
        CollisionCounts { wall: self.wall.into(), block: self.block.into() }
    }
}

impl<W: Whole> Blocks<W> {
    /// Runs until the blocks part, negates the velocities, and runs again for as long.
    ///
    /// The way out takes the clock from 0 to some T. Negating the clock with the velocities moves
    /// neither block and leaves the intercepts alone, so the way back takes it from −T to 0.
    /// Each way gives up past `expected` collisions, since a wrong law may never end.
    pub fn retrace(&self, kick: impl Fn(W) -> W, expected: u64, progress: &Progress) -> Retrace {
        let mut blocks = self.clone();
        let [out, back] = [false, true].map(|returning| {
            let progress =
                StepProgress { progress, runs_before: returning.into(), runs: 2, steps: expected };
            let log = blocks.run(&kick, returning, &progress);
            blocks.velocities = blocks.velocities.map(|velocity| -velocity.clone());
            log
        });
        Retrace {
            forward: out.tally(),
            reverse: back.tally(),
            mirrored: out.fingerprints[0] == back.fingerprints[1],
            returned: blocks == *self,
        }
    }

    /// Collides until nothing more can, or until the clock would pass zero if `stop_at_zero`.
    fn run(
        &mut self,
        kick: &impl Fn(W) -> W,
        stop_at_zero: bool,
        progress: &StepProgress,
    ) -> CollisionLog {
        let mut log = CollisionLog { wall: 0, block: 0, fingerprints: [0; 2], weight: 1 };
        let mut blocks = self.clone();
        for _ in (0..progress.steps + 1).take_while(|&done| progress.allows(done)) {
            let Some(contact) = blocks.next_contact() else { break };
            if stop_at_zero && !blocks.meets_before_zero(contact) {
                break;
            }
            log.note(contact, collide(&mut blocks.velocities, contact, kick));
            collide(&mut blocks.intercepts, contact, kick);
        }
        *self = blocks;
        log
    }

    #[inline(always)]
    fn next_contact(&self) -> Option<Contact> {
        let Pair { small, large } = &self.velocities;
        match (*small < W::default(), small > large) {
            (true, true) => Some(self.clone().earlier_contact()),
            (true, false) => Some(Contact::Wall),
            (false, true) => Some(Contact::Block),
            (false, false) => None,
        }
    }

    /// Compares the times −a/v and (A − a)/(v − V) exactly. Only a first collision needs this.
    #[cold]
    fn earlier_contact(self) -> Contact {
        let [v, a] =
            [self.velocities, self.intercepts].map(|pair| pair.map(|value| value.clone().into()));
        if a.small * v.large > a.large * v.small { Contact::Wall } else { Contact::Block }
    }

    /// At clock zero the blocks would be at their intercepts, so a contact comes before then
    /// exactly when the intercepts have passed through it.
    fn meets_before_zero(&self, contact: Contact) -> bool {
        match contact {
            Contact::Wall => self.intercepts.small < W::default(),
            Contact::Block => self.intercepts.small > self.intercepts.large,
        }
    }
}

/// Applies the law to velocities or to intercepts, and returns the low bits of the gap it reversed.
#[inline(always)]
fn collide<W: Whole>(pair: &mut Pair<W>, contact: Contact, kick: &impl Fn(W) -> W) -> u64 {
    let Pair { small, large } = std::mem::take(pair);
    let gap = if contact == Contact::Wall { small } else { large.clone() - small };
    let low_bits = gap.low_bits();
    *pair = match contact {
        Contact::Wall => Pair::new(-gap, large),
        Contact::Block => {
            let large = large - kick(gap.clone());
            Pair::new(large.clone() + gap, large)
        }
    };
    low_bits
}
