//! One part of the blocks' picture on its own, for a screen with no room for them all.

use retrograde_show::blocks::SteppedFilm;
use retrograde_show::look::Look;

use super::panels::Card;
use super::{Bench, circle, track, wedge};
use crate::draw::{Canvas, Pixmap, Size};

/// The smallest words of any part, in the layout's units.
const SMALLEST_TYPE: f64 = 1.2;

/// A part of the blocks' picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlocksPart {
    /// The wall and the blocks.
    Track,
    /// The velocities on their circle of constant energy.
    Circle,
    /// The positions, as a straight line through a fan of mirrors.
    Wedge,
}

impl BlocksPart {
    /// Its opaque RGBA pixels at a time of the film, with small words `type_size` pixels high.
    pub fn frame(
        self,
        film: &SteppedFilm,
        look: &Look,
        time: f64,
        size: (u32, u32),
        type_size: f64,
    ) -> Vec<u8> {
        let size = Size::new(size.0.into(), size.1.into());
        let mut pixels = Pixmap::new(size);
        pixels.paint(&self.canvas(&Bench::stepped(film, look, time), size, type_size));
        pixels.bytes().to_vec()
    }

    fn canvas(self, bench: &Bench, size: Size, type_size: f64) -> Canvas {
        let (mut canvas, unit) = (Canvas::new(size), type_size / SMALLEST_TYPE);
        let inside = size.to_rect().inset(-0.6 * unit);
        canvas.rect(size.to_rect(), bench.inks.sky);
        match self {
            Self::Track => track::draw(&mut canvas, bench, inside, unit),
            Self::Circle => circle::draw(&mut canvas, bench, &Card::bare(inside, unit)),
            Self::Wedge => wedge::draw(&mut canvas, bench, &Card::bare(inside, unit)),
        }
        canvas
    }
}

#[cfg(test)]
mod tests {
    use retrograde_show::blocks::BlocksScene;

    use super::*;

    #[test]
    fn no_word_on_a_phone_is_smaller_than_was_asked() {
        for digits in [1, 3, 11] {
            let (film, look) = (BlocksScene::counting(digits).film().unwrap(), Look::default());
            for share in [0.0, 0.4, 0.5, 1.0] {
                let bench = Bench::new(&film, &look, share * film.duration());
                for part in [BlocksPart::Track, BlocksPart::Circle] {
                    let words = part.canvas(&bench, Size::new(330.0, 240.0), 12.0).words;
                    let least = words.iter().map(|it| it.size).reduce(f64::min);
                    assert!(least.unwrap() > 11.99, "{least:?} in {part:?} at {digits} digits");
                }
            }
        }
    }
}
