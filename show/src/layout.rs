//! How a frame is shared between the words, the board and the keyboard.
//!
//! A board is fitted to [`Layout::board_aspect`] before it is solved, and the picture frames it by
//! the same layout, so that it fills the frame's width. Words have no say in it: a title can be
//! changed without solving again.

/// A frame is a phone's once it is this many times as tall as it is wide.
const PHONE_SHAPE: f64 = 1.4;
/// A piano's white key is 150 mm long, and its octave 165 mm wide. This is that in semitones.
const KEY_LENGTH: f64 = 10.9;

/// Shares of a frame's height, measured from its top.
struct Shares {
    words_top: f64,
    /// The highest release, where marbles rain from above.
    rain_top: f64,
    /// The spouts' mouths. Their hoppers stand above.
    spout_top: f64,
    /// The front of the keys.
    keys_bottom: f64,
    /// The foot of a scene that has no keyboard.
    floor: f64,
    shortest_keys: f64,
    /// A short keyboard's keys are foreshortened to this, or they would crowd out the board.
    longest_keys: f64,
}

const SCREEN: Shares = Shares {
    words_top: 0.04,
    rain_top: 0.04,
    spout_top: 0.15,
    keys_bottom: 0.985,
    floor: 0.97,
    shortest_keys: 0.0,
    longest_keys: 0.225,
};

/// Phone apps lay their own words and buttons over the top eighth and the bottom fifth.
const PHONE: Shares = Shares {
    words_top: 0.125,
    rain_top: 0.07,
    spout_top: 0.19,
    keys_bottom: 0.795,
    floor: 0.88,
    shortest_keys: 0.105,
    longest_keys: 0.14,
};

/// The bands of a frame. Each is a number of pixels down from its top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The frame's width, which the board fills.
    pub width: f64,
    /// Whether it is tall enough to be a phone's, whose apps cover its ends.
    pub is_phone: bool,
    /// No word stands above this.
    pub words_top: f64,
    /// The highest release, or the mouths of the spouts.
    pub board_top: f64,
    /// The targets, which are the keys' far ends. With no keyboard, the foot of the scene.
    pub board_bottom: f64,
    /// The keys' near ends. With no keyboard, the same as `board_bottom`.
    pub keys_bottom: f64,
}

impl Layout {
    /// The layout of a frame of `(width, height)` pixels over a keyboard of `keys` semitones.
    /// Give no keys for a scene that does not stand on a keyboard, such as bins or a finale.
    pub fn new<Pixels: Into<f64>>(size: (Pixels, Pixels), keys: usize, has_spouts: bool) -> Self {
        let (width, height) = (size.0.into(), size.1.into());
        let is_phone = height >= PHONE_SHAPE * width;
        let shares = if is_phone { PHONE } else { SCREEN };
        let (foot, key_length) = match keys {
            0 => (shares.floor, 0.0),
            _ => {
                let true_length = KEY_LENGTH * width / keys as f64 / height;
                (shares.keys_bottom, true_length.max(shares.shortest_keys).min(shares.longest_keys))
            }
        };
        Self {
            width,
            is_phone,
            words_top: height * shares.words_top,
            board_top: height * if has_spouts { shares.spout_top } else { shares.rain_top },
            board_bottom: height * (foot - key_length),
            keys_bottom: height * foot,
        }
    }

    /// The width of the board's part of the frame, divided by its height.
    pub fn board_aspect(&self) -> f64 {
        self.width / (self.board_bottom - self.board_top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_keeps_words_and_keys_clear_of_its_apps() {
        for keys in [13, 49, 88] {
            let layout = Layout::new((1080, 1920), keys, true);
            assert!(layout.words_top >= 192.0 && layout.keys_bottom <= 1536.0, "{layout:?}");
            assert!(layout.keys_bottom - layout.board_bottom >= 192.0, "{layout:?}");
        }
    }

    #[test]
    fn a_whole_keyboard_has_a_pianos_proportions() {
        let layout = Layout::new((1920, 1080), 88, false);
        let white_width = 1920.0 / 52.0;
        let slenderness = (layout.keys_bottom - layout.board_bottom) / white_width;
        assert!((slenderness - 150.0 / 23.5).abs() < 0.2, "{slenderness}");
    }
}
