//! A marble's state, and its free fall, in long numbers.

use super::fixed::Fixed;
use crate::{Flight, Vec2};

/// A position or a velocity: x and y.
#[derive(Clone, Debug, Default)]
pub struct Vector(pub [Fixed; 2]);

impl Vector {
    fn new(vector: Vec2, bits: usize) -> Self {
        Self([vector.x, vector.y].map(|part| Fixed::new(part, bits)))
    }

    pub(super) fn to_f64(&self) -> Vec2 {
        Vec2::from(self.0.each_ref().map(Fixed::to_f64))
    }

    pub(super) fn plus(&self, Self([x, y]): &Self) -> Self {
        Self([&self.0[0] + x, &self.0[1] + y])
    }

    pub(super) fn minus(&self, Self([x, y]): &Self) -> Self {
        Self([&self.0[0] - x, &self.0[1] - y])
    }

    pub(super) fn times(&self, factor: &Fixed) -> Self {
        Self(self.0.each_ref().map(|part| part * factor))
    }

    pub(super) fn dot(&self, Self([x, y]): &Self) -> Fixed {
        &self.0[0] * x + &(&self.0[1] * y)
    }
}

/// A marble at one instant, from which it falls freely.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The instant, in seconds.
    pub time: Fixed,
    /// Its centre.
    pub position: Vector,
    /// Its velocity.
    pub velocity: Vector,
}

impl State {
    /// The start of a flight, with so many bits after the point.
    pub fn new(flight: &Flight, bits: usize) -> Self {
        let [position, velocity] = [flight.position, flight.velocity].map(|v| Vector::new(v, bits));
        Self { time: Fixed::new(flight.time, bits), position, velocity }
    }

    /// The nearest floats.
    pub(crate) fn to_flight(&self) -> Flight {
        Flight::new(self.time.to_f64(), self.position.to_f64(), self.velocity.to_f64())
    }

    /// x, y, and the velocity's x and y.
    pub fn parts(&self) -> [&Fixed; 4] {
        let (Vector([x, y]), Vector([across, up])) = (&self.position, &self.velocity);
        [x, y, across, up]
    }

    /// The same, to be changed.
    pub fn parts_mut(&mut self) -> [&mut Fixed; 4] {
        let (Vector([x, y]), Vector([across, up])) = (&mut self.position, &mut self.velocity);
        [x, y, across, up]
    }

    /// The same state, cut or padded to so many bits.
    pub fn with_bits(&self, bits: usize) -> Self {
        let cut = |vector: &Vector| Vector(vector.0.each_ref().map(|part| part.with_bits(bits)));
        let (position, velocity) = (cut(&self.position), cut(&self.velocity));
        Self { time: self.time.with_bits(bits), position, velocity }
    }

    /// The same parabola, described from `time`.
    pub fn at(&self, time: &Fixed, gravity: &Fixed) -> Self {
        let [x, y, across, up] = self.parts();
        let span = time - &self.time;
        let later_up = up - &(gravity * &span);
        let rise = ((up + &later_up) * &span).times_power_of_two(-1);
        Self {
            time: time.clone(),
            position: Vector([across * &span + x, rise + y]),
            velocity: Vector([across.clone(), later_up]),
        }
    }
}
