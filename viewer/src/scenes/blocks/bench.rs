//! What the blocks' picture shows at one time.

use std::f64::consts::PI;

use retrograde_core::blocks::{Contact, Count, Pair, Reading};
use retrograde_show::blocks::{Film, Moment, SteppedFilm};
use retrograde_show::look::Look;

use crate::draw::{Inks, Rgba};
use crate::scenes::style::Style;

/// The most mirrors that are drawn in half a turn: more would shimmer.
const MOST_MIRRORS: f64 = 110.0;

/// The blocks at one time.
pub(crate) struct Bench<'a> {
    pub(super) film: &'a Film,
    pub(super) look: &'a Look,
    pub(super) inks: Inks,
    pub(super) time: f64,
    pub(super) moment: Moment,
    /// The collisions so far, less those that have been undone.
    pub(super) count: Count,
    /// Whether the film is being played backwards.
    pub(super) backwards: bool,
    /// Whether it stands at the very instant of a collision.
    pub(super) held: bool,
}

impl<'a> Bench<'a> {
    /// What a film shows at a time, played forwards.
    pub fn new(film: &'a Film, look: &'a Look, time: f64) -> Self {
        Self::showing(film, look, time, film.moment(time))
    }

    /// The same, or the collision at which it is held.
    pub(super) fn stepped(film: &'a SteppedFilm, look: &'a Look, time: f64) -> Self {
        Self {
            held: film.is_held(time),
            ..Self::showing(film.film(), look, time, film.moment(time))
        }
    }

    fn showing(film: &'a Film, look: &'a Look, time: f64, moment: Moment) -> Self {
        let (inks, count) = (Style::of(look).inks, moment.state.tally.total());
        Self { film, look, inks, time, moment, count, backwards: false, held: false }
    }

    /// Whether the velocities are the negatives of those on the way out.
    pub(super) fn is_reversed(&self) -> bool {
        self.moment.returning != self.backwards
    }

    /// A velocity or a momentum of the way out, as it is now.
    pub(super) fn signed(&self, value: Reading) -> Reading {
        if self.is_reversed() { -value } else { value }
    }

    pub(super) fn velocities(&self) -> Pair<Reading> {
        self.moment.state.velocities.map(|&velocity| self.signed(velocity))
    }

    /// The count as a float.
    pub(super) fn collisions(&self) -> f64 {
        Reading::from(&self.count).to_f64()
    }

    /// Of mirrors too many to draw, one in this many is drawn: a power of ten.
    pub(super) fn stride(&self) -> f64 {
        10f64.powf((PI / self.film.wedge() / MOST_MIRRORS).log10().ceil().max(0.0))
    }

    /// The contact of the collisions with odd numbers, or with even ones.
    pub(super) fn contact(&self, odd: bool) -> Contact {
        let first = self.film.run().setup().first_contact().unwrap_or(Contact::Block);
        if odd { first } else { first.other() }
    }

    /// The small block's colour marks the wall's hits, and the large block's its own.
    pub(super) fn ink(&self, contact: Contact) -> Rgba {
        if contact == Contact::Wall { self.inks.warm } else { self.inks.accent }
    }
}
