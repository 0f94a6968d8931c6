//! The instant of a contact, and the bounce there, in long numbers.
//!
//! Every contact is one problem. Seen from what it touches, the marble's centre is at
//! `d(h) = d₀ + v₀·h + a·h²/2`, and it touches when `d·d = reach²`. Newton's method finds that `h`,
//! and the velocity then changes by `−k·(d·v)·d / reach²`. `k` is `1 + e` against the board, and half
//! of that between two marbles.

use super::exact_board::ExactBoard;
use super::fixed::Fixed;
use super::state::{State, Vector};

/// Newton's steps after which a contact is given up. Each doubles the digits.
const MOST_STEPS: usize = 24;

/// The bits that a step carries beyond those which it can get right.
const SPARE_BITS: isize = 64;

/// A step that moves the marble by more than its reach over two to this power is no correction:
/// the guess was not of this contact.
const WILD_STEP_BITS: isize = 8;

/// A board's laws, to so many bits.
#[derive(Clone, Debug)]
pub struct Laws<'a> {
    board: &'a ExactBoard,
    gravity: Fixed,
    radius: Fixed,
    /// `k` for a peg, a wall and a marble.
    pushes: [Fixed; 3],
}

/// A marble as seen from what it is about to touch.
struct Approach {
    offset: Vector,
    velocity: Vector,
    acceleration: Vector,
    reach: Fixed,
}

impl Approach {
    fn after(&self, span: &Fixed) -> (Vector, Vector) {
        let velocity = self.velocity.plus(&self.acceleration.times(span));
        let moved = self.velocity.plus(&velocity).times(&span.times_power_of_two(-1));
        (self.offset.plus(&moved), velocity)
    }

    /// The `h` of the contact that is close to `span`, and `−(d·v)·d / reach²` there. The steps
    /// begin with as many bits as `span` has, and grow with those that are right.
    fn contact(&self, mut span: Fixed) -> Option<(Fixed, Vector)> {
        let bits = self.offset.0[0].bits() as isize;
        let reach_squared = &self.reach * &self.reach;
        let pull = self.acceleration.to_f64().norm() * self.reach.to_f64();
        for _ in 0..MOST_STEPS {
            let (offset, velocity) = self.after(&span);
            let slope = offset.dot(&velocity);
            let step = ((offset.dot(&offset) - &reach_squared) / &slope).times_power_of_two(-1);
            // With `f = d·d/2`, a step leaves an error of `step²·f″/2f′`, and this bounds `f″`.
            let curve = libm::frexp(velocity.to_f64().norm_squared() + pull).1 as isize;
            let moved = step.magnitude() + curve / 2;
            if !slope.is_negative() || moved > self.reach.magnitude() - WILD_STEP_BITS {
                return None;
            }
            let (right, used) = (slope.magnitude() - curve - 2 * step.magnitude(), span.bits());
            span = span - &step;
            if used as isize >= bits && right >= bits {
                let (offset, velocity) = self.after(&span);
                return Some((span, offset.times(&-&(offset.dot(&velocity) / &reach_squared))));
            }
            let next = 2 * right.min(used as isize) + SPARE_BITS;
            span = span.with_bits(next.max(used as isize).min(bits) as usize);
        }
        None
    }
}

/// Each bounce takes a `guess` at its time, and gives the state just after it, with as many bits
/// as the state before. It gives `None` if the marble closes on no such contact near that time.
impl<'a> Laws<'a> {
    /// The laws of `board`.
    pub fn new(board: &'a ExactBoard, bits: usize) -> Self {
        let one = Fixed::new(1.0, bits);
        let [peg, wall, marble] = board.restitution.each_ref().map(|e| e.to_fixed(bits) + &one);
        Self {
            board,
            gravity: board.gravity.to_fixed(bits),
            radius: board.marble_radius.to_fixed(bits),
            pushes: [peg, wall, marble.times_power_of_two(-1)],
        }
    }

    /// Downward acceleration.
    pub fn gravity(&self) -> &Fixed {
        &self.gravity
    }

    /// The bounce off the peg with this index.
    pub fn off_peg(&self, before: &State, peg: usize, guess: &Fixed) -> Option<State> {
        let bits = before.time.bits();
        let [x, y, radius] = self.board.pegs.get(peg)?.each_ref().map(|n| n.to_fixed(bits));
        let approach = self.towards(before, &Vector([x, y]), radius + &self.radius);
        self.rebound(before, &approach, &self.pushes[0], guess)
    }

    /// The bounce off the wall with this index: off its side, or one of its tips.
    pub fn off_wall(&self, before: &State, wall: usize, guess: &Fixed) -> Option<State> {
        let bits = before.time.bits();
        let [x1, y1, x2, y2] = self.board.walls.get(wall)?.each_ref().map(|n| n.to_fixed(bits));
        let (from, to) = (Vector([x1, y1]), Vector([x2, y2]));
        let run = to.minus(&from);
        let (there, length_squared) = (before.at(guess, &self.gravity).position, run.dot(&run));
        let along = there.minus(&from).dot(&run).to_f64();
        let is_past = along >= length_squared.to_f64();
        let tip = if is_past { &to } else { &from };
        let mut approach = self.towards(before, tip, self.radius.with_bits(bits));
        if along > 0.0 && !is_past {
            // Against a side, only the motion across the wall counts.
            let Vector([x, y]) = &run;
            let across = Vector([-y, x.clone()]);
            for part in [&mut approach.offset, &mut approach.velocity, &mut approach.acceleration] {
                *part = across.times(&(part.dot(&across) / &length_squared));
            }
        }
        self.rebound(before, &approach, &self.pushes[1], guess)
    }

    /// The collision of two marbles.
    pub fn collision(&self, [one, two]: [&State; 2], guess: &Fixed) -> Option<[State; 2]> {
        let (other, bits) = (two.at(&one.time, &self.gravity), one.time.bits());
        let approach = Approach {
            offset: one.position.minus(&other.position),
            velocity: one.velocity.minus(&other.velocity),
            acceleration: Vector([0.0; 2].map(|zero| Fixed::new(zero, bits))),
            reach: self.radius.with_bits(bits).times_power_of_two(1),
        };
        let (span, kick) = approach.contact(guess - &one.time)?;
        let (time, kick) = (span + &one.time, kick.times(&self.pushes[2]));
        let [one, two] = [one, two].map(|state| state.at(&time, &self.gravity));
        Some([
            State { velocity: one.velocity.plus(&kick), ..one },
            State { velocity: two.velocity.minus(&kick), ..two },
        ])
    }

    fn towards(&self, marble: &State, point: &Vector, reach: Fixed) -> Approach {
        let bits = marble.time.bits();
        Approach {
            offset: marble.position.minus(point),
            velocity: marble.velocity.clone(),
            acceleration: Vector([Fixed::new(0.0, bits), -&self.gravity.with_bits(bits)]),
            reach,
        }
    }

    fn rebound(&self, before: &State, to: &Approach, push: &Fixed, guess: &Fixed) -> Option<State> {
        let (span, kick) = to.contact(guess - &before.time)?;
        let there = before.at(&(span + &before.time), &self.gravity);
        Some(State { velocity: there.velocity.plus(&kick.times(push)), ..there })
    }
}
