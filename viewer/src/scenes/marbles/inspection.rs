//! A closer look at a take, for the window: one marble's whole path, and the count of its hits.

use retrograde_core::{Impact, Struck, Vec2};

use super::bodies::{source_colour, state};
use super::moment::Moment;
use super::stage::Stage;
use crate::draw::{Canvas, Rgba};

/// How many straight pieces each flight of a path is drawn with.
const PIECES: u32 = 10;

/// The hits up to some time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// Off pegs and walls.
    pub bounces: usize,
    pub collisions: usize,
    pub worst_error: f64,
}

impl Stage {
    pub fn tally(&self, time: f64) -> Tally {
        let mut tally = Tally::default();
        for impact in self.impacts_between(f64::MIN, time) {
            tally.bounces += usize::from(matches!(impact.struck, Struck::Peg(_) | Struck::Wall(_)));
            tally.collisions += usize::from(matches!(impact.struck, Struck::Marble(_)));
            tally.worst_error = tally.worst_error.max(impact.error);
        }
        tally
    }

    /// Every hit that a marble is in, in order of time.
    pub fn hits_of(&self, marble: usize) -> impl DoubleEndedIterator<Item = &Impact> {
        let life = self.lives.get(marble).cloned().unwrap_or_default();
        let hits = self.impacts_between(life.start, life.end).iter();
        hits.filter(move |hit| hit.marble == marble || hit.struck == Struck::Marble(marble))
    }

    pub fn is_in_sight(&self, marble: usize, time: f64) -> bool {
        self.lives.get(marble).is_some_and(|life| life.contains(&time))
    }
}

impl Moment<'_> {
    /// Where a marble is, or if it is out of sight, the nearer end of its path.
    pub fn last_seen(&self, index: usize) -> Option<Vec2> {
        let marble = self.take.marbles.get(index)?;
        let gone = self.time >= self.stage.lives.get(index)?.end;
        let time = if gone { marble.end } else { self.time };
        Some(state(self, marble, time)?.position)
    }

    /// Draws a marble's whole path, bright where it has been, with a ring at each collision.
    pub fn draw_path(&self, canvas: &mut Canvas, index: usize) {
        let Some(marble) = self.take.marbles.get(index) else { return };
        let (inks, radius) = (self.inks(), self.radius());
        let width = (0.22 * radius).clamp(1.5, 5.0);
        for (flight, end) in marble.spans() {
            let colour = if self.look.show_sources {
                source_colour(flight.source, &inks)
            } else {
                Rgba::opaque(marble.colour)
            };
            let now = self.time.min(end).max(flight.time);
            for (from, to, colour) in [(flight.time, now, colour), (now, end, colour.faded(0.45))] {
                let point = |piece: u32| {
                    let time = from + (to - from) * f64::from(piece) / f64::from(PIECES);
                    self.view.pixel(flight.at(time, self.take.gravity).position)
                };
                canvas.path((0..=PIECES).filter(|_| from < to).map(point), width, colour);
            }
        }
        for hit in self.stage.hits_of(index).filter(|hit| matches!(hit.struck, Struck::Marble(_))) {
            canvas.ring(self.view.pixel(hit.point), 0.9 * radius, 0.8 * width, inks.spark);
        }
        if let Some(place) = self.last_seen(index) {
            canvas.ring(self.view.pixel(place), 1.5 * radius + 3.0, width, inks.text);
        }
    }
}
