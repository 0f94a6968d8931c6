//! The shots of a song that ends in a picture: the keys, then the keys with the picture growing under
//! them, and after the last strike the picture alone.

use retrograde_core::Take;

use super::bounds::at_rest;
use super::framing::Placement;
use super::view::View;
use crate::draw::{Point, Rect};
use crate::scenes::curves::eased;

/// How far down the clear part of the frame the keys are struck, while the camera is on them.
const KEY_LEVEL: f64 = 0.74;
/// The least of the board that shows over the keys, in marble radii: there, and once it has drawn back.
const OVER_KEYS: [f64; 2] = [30.0, 12.0];
/// The room over the picture, where the bins' walls stand out, in marble radii.
const OVER_PICTURE: f64 = 2.0;
/// The share of the song at which it has drawn back, and the most seconds that it takes over that.
const DRAWN_BACK: f64 = 0.75;
const DRAWING_BACK: f64 = 4.5;
/// The seconds in which it closes in on the picture.
const CLOSING_IN: f64 = 1.8;
/// The share of the clear part of the frame that the picture fills.
const FILL: f64 = 0.94;

pub(super) struct FinaleShots {
    /// The keys' far ends, and the picture. Their y points up.
    keys: Rect,
    picture: Rect,
    radius: f64,
    /// The times of the first strike and the last.
    song: [f64; 2],
    /// Whether a caption or a lyric is up after the last strike, so that the picture must leave room.
    is_captioned: bool,
}

impl FinaleShots {
    pub fn new(take: &Take, keys: Rect, song: [f64; 2], is_captioned: bool) -> Option<Self> {
        let (pile, radius) = (at_rest(take)?, take.marble_radius);
        let picture = Rect { y1: pile.y1 + OVER_PICTURE * radius, ..pile };
        Some(Self { keys, picture, radius, song, is_captioned })
    }

    /// The keys across the frame, with marbles falling to them and on through.
    pub fn on_the_keys(&self, &Placement { frame, clear, whole, .. }: &Placement) -> View {
        let above = KEY_LEVEL * clear.height();
        let fits = (frame.width / self.keys.width()).min(above / (OVER_KEYS[0] * self.radius));
        let pixel = Point::new(0.5 * frame.width, clear.y0 + above);
        View::placing(self.keys.center(), pixel, fits.max(whole.scale))
    }

    /// Takes a view of the keys on to the picture. The keys stay in the frame until the last strike.
    pub fn applied(&self, view: View, placement: &Placement, time: f64) -> View {
        let [first, last] = self.song;
        let drawn_back = first + DRAWN_BACK * (last - first);
        let taking = DRAWING_BACK.min(drawn_back - first).max(CLOSING_IN);
        let keys = Rect { y1: self.keys.y1 + OVER_KEYS[1] * self.radius, ..self.keys };
        let both = View::fitting(keys.union(self.picture), placement.clear, 1.0);
        let room = if self.is_captioned { placement.under_captions() } else { placement.clear };
        view.zoomed_towards(both, eased(1.0 - (drawn_back - time) / taking)).zoomed_towards(
            View::fitting(self.picture, room, FILL),
            eased((time - last) / CLOSING_IN),
        )
    }
}
