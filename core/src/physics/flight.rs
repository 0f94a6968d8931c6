//! A flight: free fall between two bounces.

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A position or a velocity in the plane of the board. y points up.
pub type Vec2 = nalgebra::Vector2<f64>;

/// How a flight was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// By plain forward simulation. Also what a take that does not say is taken to mean.
    #[default]
    Forward = 0,
    /// Copied from the lookup of viable paths.
    Lookup = 1,
    /// By on-demand reverse simulation.
    OnDemand = 2,
}

/// A marble's state at one instant, from which it falls freely:
/// `p(t + h) = p + v·h − (0, g·h²/2)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// The instant, in seconds.
    pub time: f64,
    /// The marble's centre.
    pub position: Vec2,
    /// The marble's velocity.
    pub velocity: Vec2,
    /// How the flight was found.
    pub source: Source,
}

impl Flight {
    /// A flight of forward simulation.
    #[inline]
    pub fn new(time: f64, position: Vec2, velocity: Vec2) -> Self {
        Self { time, position, velocity, source: Source::Forward }
    }

    /// The same parabola, described from `span` seconds later.
    #[inline]
    pub fn after(&self, span: f64, gravity: f64) -> Self {
        #[cfg(test)]
        let gravity = crate::audit::mutants::constant(crate::audit::mutants::Law::Fall, gravity);
        let (p, v) = (self.position, self.velocity);
        Self {
            time: self.time + span,
            position: Vec2::new(p.x + v.x * span, p.y + (v.y - 0.5 * gravity * span) * span),
            velocity: Vec2::new(v.x, v.y - gravity * span),
            source: self.source,
        }
    }

    /// The same parabola, described from `time`.
    #[inline]
    pub fn at(&self, time: f64, gravity: f64) -> Self {
        Self { time, ..self.after(time - self.time, gravity) }
    }

    /// The same parabola with time running the other way: time and velocity are negated.
    #[inline]
    pub fn reversed(&self) -> Self {
        Self { time: -self.time, velocity: -self.velocity, ..*self }
    }

    /// The lower left and upper right corners of the box that the centre sweeps in `span` seconds.
    #[inline]
    pub fn bounds(&self, span: f64, gravity: f64) -> (Vec2, Vec2) {
        let (from, to) = (self.position, self.after(span, gravity).position);
        let apex = self.after((self.velocity.y / gravity).max(0.0).min(span), gravity).position;
        (Vec2::new(from.x.min(to.x), from.y.min(to.y)), Vec2::new(from.x.max(to.x), apex.y))
    }

    /// How long until the centre comes down through `height`, if it ever does.
    #[inline]
    pub fn descent_to(&self, height: f64, gravity: f64) -> Option<f64> {
        let (drop, rise) = (self.position.y - height, self.velocity.y);
        let speed = (rise * rise + 2.0 * gravity * drop).sqrt();
        // Each form adds numbers of one sign, so neither cancels.
        let span = if rise >= 0.0 { (rise + speed) / gravity } else { 2.0 * drop / (speed - rise) };
        (span >= 0.0).then_some(span)
    }
}

impl Serialize for Flight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (p, v) = (self.position, self.velocity);
        (self.time, p.x, p.y, v.x, v.y, self.source as u8).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Flight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(FlightVisitor)
    }
}

struct FlightVisitor;

/// A flight's sixth item. Other programs may keep anything there.
#[derive(Deserialize)]
#[serde(untagged)]
enum Sixth {
    Code(u8),
    Other(IgnoredAny),
}

impl<'de> Visitor<'de> for FlightVisitor {
    type Value = Flight;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a flight: [t, x, y, vx, vy]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Flight, A::Error> {
        let mut numbers = [0.0; 5];
        for (count, number) in numbers.iter_mut().enumerate() {
            *number =
                items.next_element()?.ok_or_else(|| de::Error::invalid_length(count, &self))?;
        }
        let sixth = items.next_element()?;
        while sixth.is_some() && items.next_element::<IgnoredAny>()?.is_some() {}
        let source = match sixth {
            Some(Sixth::Code(1)) => Source::Lookup,
            Some(Sixth::Code(2)) => Source::OnDemand,
            _ => Source::Forward,
        };
        let [time, x, y, vx, vy] = numbers;
        Ok(Flight { time, position: Vec2::new(x, y), velocity: Vec2::new(vx, vy), source })
    }
}
