//! The picture and the controls of the colliding blocks.
//!
//! Each frame asks the film for the state at its time, so 11 digits cost no more than 3.

mod circle;
mod classroom;
#[cfg(feature = "window")]
mod controls;
mod counter;
mod header;
mod layout;
mod pi;
mod ruler;
mod tables;
mod track;
mod wedge;
mod words;

use std::f64::consts::PI;

use retrograde_core::blocks::{Contact, Count, Pair, Reading};
use retrograde_show::blocks::{Film, Moment};
use retrograde_show::look::Look;

use super::style::Style;
use crate::draw::{Canvas, Inks, Rect, Rgba};
#[cfg(feature = "window")]
pub(crate) use controls::{Action, Controls, KEYS, tips};
use layout::Layout;

/// The most mirrors that are drawn in half a turn: more would shimmer.
const MOST_MIRRORS: f64 = 110.0;

/// The blocks at one time.
pub(crate) struct Bench<'a> {
    film: &'a Film,
    look: &'a Look,
    inks: Inks,
    time: f64,
    moment: Moment,
    /// The collisions so far, less those that have been undone.
    count: Count,
    /// Whether the film is being played backwards.
    backwards: bool,
    /// Whether it stands at the very instant of a collision.
    held: bool,
}

impl<'a> Bench<'a> {
    /// What a film shows at a time, played forwards.
    pub fn new(film: &'a Film, look: &'a Look, time: f64) -> Self {
        Self::showing(film, look, time, film.moment(time))
    }

    fn showing(film: &'a Film, look: &'a Look, time: f64, moment: Moment) -> Self {
        let (inks, count) = (Style::of(look).inks, moment.state.tally.total());
        Self { film, look, inks, time, moment, count, backwards: false, held: false }
    }

    /// Draws everything but the ground, inside `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.film.is_for_classroom() {
            return classroom::draw(canvas, self, area);
        }
        let layout = Layout::of(area);
        header::draw(canvas, self, layout.header, layout.unit);
        track::draw(canvas, self, layout.track, layout.unit);
        circle::draw(canvas, self, &layout.circle);
        wedge::draw(canvas, self, &layout.wedge);
        tables::draw_readings(canvas, self, &layout.readings);
        tables::draw_log(canvas, self, &layout.log);
    }

    /// Whether the velocities are the negatives of those on the way out.
    fn is_reversed(&self) -> bool {
        self.moment.returning != self.backwards
    }

    /// A velocity or a momentum of the way out, as it is now.
    fn signed(&self, value: Reading) -> Reading {
        if self.is_reversed() { -value } else { value }
    }

    fn velocities(&self) -> Pair<Reading> {
        self.moment.state.velocities.map(|&velocity| self.signed(velocity))
    }

    /// The count as a float.
    fn collisions(&self) -> f64 {
        Reading::from(&self.count).to_f64()
    }

    /// Of mirrors too many to draw, one in this many is drawn: a power of ten.
    fn stride(&self) -> f64 {
        10f64.powf((PI / self.film.wedge() / MOST_MIRRORS).log10().ceil().max(0.0))
    }

    /// The contact of the collisions with odd numbers, or with even ones.
    fn contact(&self, odd: bool) -> Contact {
        let first = self.film.run().setup().first_contact().unwrap_or(Contact::Block);
        if odd { first } else { first.other() }
    }

    /// The small block's colour marks the wall's hits, and the large block's its own.
    fn ink(&self, contact: Contact) -> Rgba {
        if contact == Contact::Wall { self.inks.warm } else { self.inks.accent }
    }
}

#[cfg(test)]
mod tests {
    use retrograde_show::blocks::BlocksScene;

    use super::*;

    /// The picture at a share of the film.
    fn picture(scene: &BlocksScene, share: f64, size: (f64, f64)) -> Canvas {
        let (film, look, mut canvas) = (scene.film().unwrap(), Look::default(), Canvas::new(size));
        let area = canvas.area();
        Bench::new(&film, &look, share * film.duration()).draw(&mut canvas, area);
        canvas
    }

    fn shows(canvas: &Canvas, words: &str) -> bool {
        canvas.words.iter().any(|it| it.text.trim() == words)
    }

    /// The single digits that are set in a colour, in order.
    fn digits_in(canvas: &Canvas, ink: Rgba) -> String {
        let letters = canvas.words.iter().filter(|it| it.colour == ink && it.text.len() == 1);
        letters.flat_map(|it| it.text.chars()).filter(char::is_ascii_digit).collect()
    }

    #[test]
    fn the_digits_of_pi_light_up_as_the_count_reaches_them() {
        let (mut scene, inks) = (BlocksScene::counting(6), Inks::of(Look::default().theme));
        scene.classroom = true;
        let [start, end] = [0.0, 1.0].map(|share| picture(&scene, share, (1280.0, 720.0)));
        assert_eq!([digits_in(&start, inks.good), digits_in(&end, inks.good)], ["", "314159"]);
        assert!(shows(&end, "M = 10¹⁰") && !shows(&end, "Readings"));
    }

    #[test]
    fn the_counter_runs_up_and_back_down_with_the_velocities_turned() {
        let mut scene = BlocksScene::counting(11);
        scene.there_and_back = true;
        let [start, parted, end] =
            [0.0, 0.5, 1.0].map(|share| picture(&scene, share, (1280.0, 720.0)));
        assert!(shows(&start, "Sliding in") && shows(&start, "−10²⁰"));
        assert!(
            digits_in(&parted, Inks::of(Look::default().theme).warm).starts_with("31415926535")
        );
        assert!(shows(&parted, "No collision can follow"));
        assert!(shows(&end, "Back at the start") && !shows(&end, "−10²⁰") && !shows(&end, "wall"));
    }

    #[test]
    fn a_frame_of_any_count_and_size_has_few_shapes() {
        for digits in [1, 3, 4, 11, 100] {
            for size in
                [(2.0, 2.0), (16.0, 4320.0), (1080.0, 1920.0), (1000.0, 1000.0), (7680.0, 4320.0)]
            {
                for share in [0.0, 0.45, 1.0] {
                    let shapes =
                        picture(&BlocksScene::counting(digits), share, size).shapes().len();
                    assert!(
                        (30..4000).contains(&shapes),
                        "{shapes} at {digits} digits in {size:?}"
                    );
                }
            }
        }
    }
}
