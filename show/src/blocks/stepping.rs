//! A film that can be held at one collision, and moved on by one.

use retrograde_core::blocks::Count;

use super::{Film, Moment};

/// The playhead still stands on a collision within this many seconds of it, which covers the
/// rounding between the video's time and the film's.
const SAME_TIME: f64 = 1e-9;

/// A film, and the collision that was last stepped to.
#[derive(Clone, Debug)]
pub struct SteppedFilm {
    film: Film,
    /// That collision, and its time. In a long run many collisions share one time, so the time
    /// alone cannot name it.
    held: Option<(f64, Moment)>,
}

impl SteppedFilm {
    /// A film that is held nowhere.
    pub fn new(film: Film) -> Self {
        Self { film, held: None }
    }

    /// The film.
    pub fn film(&self) -> &Film {
        &self.film
    }

    fn held_at(&self, time: f64) -> Option<&Moment> {
        let held = self.held.as_ref().filter(|(held, _)| (held - time).abs() < SAME_TIME);
        held.map(|(_, moment)| moment)
    }

    /// Whether a playhead at this time stands at the very instant of a collision.
    pub fn is_held(&self, time: f64) -> bool {
        self.held_at(time).is_some()
    }

    /// What is shown at a time.
    pub fn moment(&self, time: f64) -> Moment {
        self.held_at(time).cloned().unwrap_or_else(|| self.film.moment(time))
    }

    /// Moves the counter by exactly one collision, later in the film or earlier, and returns the
    /// time at which the playhead must now stand still.
    pub fn step(&mut self, time: f64, later: bool) -> f64 {
        let (Moment { state, returning, .. }, film) = (self.moment(time), &self.film);
        let (count, total) = (state.tally.total(), film.run().count());
        let (number, returning) = match (later != returning, count == *total) {
            (true, false) => (count + 1u8, returning),
            (true, true) if film.is_returning(film.duration()) => (count, !returning),
            (true, true) => (Count::ZERO, returning),
            (false, _) => (count.max(Count::ONE) - 1u8, returning),
        };
        self.held = film.run().collision(&number).map(|it| film.moment_of(it, returning));
        let end = if later { film.duration() } else { 0.0 };
        self.held.as_ref().map_or(end, |(time, _)| *time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::BlocksScene;

    fn counter(stepped: &SteppedFilm, time: f64) -> Count {
        stepped.moment(time).state.tally.total()
    }

    #[test]
    fn a_step_is_one_collision_even_where_a_float_cannot_tell_their_times_apart() {
        let mut stepped = SteppedFilm::new(BlocksScene::counting(30).film().unwrap());
        let middle = stepped.film.run().collision(&(stepped.film.run().count() / 2u8)).unwrap();
        let mut time = stepped.film.moment_of(middle, false).0;
        let start = counter(&stepped, time);
        for (later, ahead) in [(true, 1u8), (true, 2), (false, 1), (false, 0)] {
            time = stepped.step(time, later);
            assert_eq!(counter(&stepped, time), &start + ahead);
        }
    }

    #[test]
    fn steps_walk_there_and_back_and_stop_at_the_ends() {
        let mut scene = BlocksScene::counting(1);
        scene.there_and_back = true;
        let mut stepped = SteppedFilm::new(scene.film().unwrap());
        let mut time = 0.0;
        for later in [true, false] {
            let counts = [(); 8].map(|()| {
                time = stepped.step(time, later);
                counter(&stepped, time)
            });
            assert_eq!(counts, [1u8, 2, 3, 3, 2, 1, 0, 0].map(Count::from));
            assert_eq!(time, if later { stepped.film.duration() } else { 0.0 });
        }
    }
}
