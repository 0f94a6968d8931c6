//! The picture and the controls of the colliding blocks.
//!
//! Each frame asks the film for the state at its time, so 11 digits cost no more than 3.

mod alone;
mod bench;
mod circle;
mod classroom;
mod counter;
mod header;
mod panels;
mod pi;
mod ruler;
mod solid;
mod tables;
mod track;
mod wedge;
mod words;
#[cfg(feature = "window")]
mod workbench;

use crate::draw::{Canvas, Rect};
pub use alone::BlocksPart;
pub(crate) use bench::Bench;
use panels::Panels;
pub(crate) use solid::build;
#[cfg(feature = "window")]
pub(crate) use workbench::{Action, KEYS, Workbench, tips};

impl Bench<'_> {
    /// Draws everything but the ground, inside `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.film.is_for_classroom() {
            return classroom::draw(canvas, self, area);
        }
        let panels = Panels::of(area);
        header::draw(canvas, self, panels.header, panels.unit);
        track::draw(canvas, self, panels.track, panels.unit);
        circle::draw(canvas, self, &panels.circle);
        wedge::draw(canvas, self, &panels.wedge);
        tables::draw_readings(canvas, self, &panels.readings);
        tables::draw_log(canvas, self, &panels.log);
    }
}

#[cfg(test)]
mod tests {
    use retrograde_show::blocks::BlocksScene;
    use retrograde_show::look::Look;

    use super::*;
    use crate::draw::{Inks, Rgba};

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
