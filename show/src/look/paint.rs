//! Gives each marble its colour.

use std::collections::BTreeSet;

use retrograde_core::{Finish, Take, Target};

use super::{Colour, ColourBy, Look, Theme};
use crate::{Note, Presentation};

/// Twelve hues of even brightness, from C round the circle of fifths.
const WHEEL: [u32; 12] = [
    0xff5470, 0xff7a45, 0xffa62b, 0xffd53e, 0xb4e33d, 0x4ade80, 0x22dfc0, 0x2cc8f7, 0x4f9bff,
    0x8b7bff, 0xc56bff, 0xff5fc4,
];
/// The same hues, deep enough to stand out on paper.
const DEEP_WHEEL: [u32; 12] = [
    0xe5294f, 0xf0561d, 0xf08700, 0xe0ac00, 0x7fb50f, 0x17a553, 0x00a693, 0x0797d1, 0x2670e8,
    0x5f4be0, 0x9b3bdb, 0xdb2c9b,
];
/// A wheel that passes through pale pinks in place of the greens, which a chroma key would remove.
const KEYABLE_WHEEL: [u32; 12] = [
    0xff3b5c, 0xff6a3d, 0xff9a3c, 0xffc46b, 0xffa8a8, 0xd9a8ff, 0xa9b8ff, 0x6e92ff, 0x4763ff,
    0x8257ff, 0xc04dff, 0xff4fc0,
];
/// The colours of lit tubes: magenta, violet and cyan, and back.
const NEON_WHEEL: [u32; 12] = [
    0xff2d95, 0xff3d6e, 0xff7a3d, 0xffd12e, 0x8cff4d, 0x2effb0, 0x19f5ff, 0x19c3ff, 0x4d8aff,
    0x8f66ff, 0xc84dff, 0xff38e0,
];
/// Pale hues that stand out on blue.
const CHALK_WHEEL: [u32; 12] = [
    0xffb3a7, 0xffc08a, 0xffd479, 0xfff08a, 0xdcf79a, 0xaef5c3, 0x9ff5ea, 0xffffff, 0xcfe6ff,
    0xd9d2ff, 0xf0c8ff, 0xffbfdf,
];
/// Precious metals, from pale gold through yellow gold to copper.
const GOLD_WHEEL: [u32; 12] = [
    0xffcf70, 0xffdd8f, 0xffeec9, 0xffe3a3, 0xffd98a, 0xffd175, 0xffca5c, 0xffc038, 0xffb13d,
    0xff9f4a, 0xffb98a, 0xffb866,
];
/// Places on the wheel for parts, each far from the one before: blue, orange, pink, and so on.
const PARTS: [usize; 12] = [7, 2, 11, 5, 9, 3, 0, 6, 10, 4, 8, 1];
/// Places on the wheel that blend from left to right like a sunset.
const SUNSET: [usize; 9] = [7, 8, 9, 10, 11, 0, 1, 2, 3];

/// Sets the colour of every marble from the look. A picture's marbles keep their pixels' colours.
pub fn paint(take: &mut Take, presentation: &Presentation) {
    if presentation.picture {
        return;
    }
    let notes = &presentation.score.notes;
    let painter = Painter::new(&presentation.look, &take.targets, notes);
    if take.finish.is_machine() {
        let (count, is_solo) = (take.marbles.len(), take.finish == Finish::Solo);
        for (index, marble) in take.marbles.iter_mut().enumerate() {
            marble.colour =
                if is_solo { painter.part(index) } else { painter.one_of(index, count) }.0;
        }
        return;
    }
    let releases = || take.marbles.iter().map(|marble| marble.release());
    let span = (releases().fold(f64::MAX, f64::min), releases().fold(f64::MIN, f64::max));
    for marble in &mut take.marbles {
        let note = marble.goal.and_then(|goal| notes.get(goal));
        if presentation.look.colour_by == ColourBy::Order {
            marble.colour = painter.blended(marble.release(), span).0;
        } else if let Some(target) = take.targets.get(marble.target) {
            marble.colour = painter.colour(target, note).0;
        }
    }
}

/// The colour of each of a solo's bars: that which its note's marble would have on a board.
pub fn colours_of_targets(take: &Take, presentation: &Presentation) -> Vec<Colour> {
    let (look, notes) = (&presentation.look, &presentation.score.notes);
    let painter = Painter::new(look, &take.targets, notes);
    let colour = |(index, target): (usize, &Target)| match look.colour_by {
        ColourBy::Order => painter.blended(index as f64, (0.0, take.targets.len() as f64 - 1.0)),
        _ => painter.colour(target, notes.get(index)),
    };
    take.targets.iter().enumerate().map(colour).collect()
}

struct Painter<'a> {
    look: &'a Look,
    wheel: Vec<Colour>,
    parts: Vec<Colour>,
    ramp: Vec<Colour>,
    /// The tracks or channels that have notes, in order, so that the palette is used from its start.
    parts_in_use: Vec<u16>,
    /// The middles of the leftmost and rightmost targets.
    extent: (f64, f64),
}

impl<'a> Painter<'a> {
    fn new(look: &'a Look, targets: &[Target], notes: &[Note]) -> Self {
        let hues = match look.theme {
            Theme::Dark | Theme::Wood => WHEEL,
            Theme::Neon => NEON_WHEEL,
            Theme::Blueprint => CHALK_WHEEL,
            Theme::Gold => GOLD_WHEEL,
            Theme::Light => DEEP_WHEEL,
            Theme::GreenScreen => KEYABLE_WHEEL,
        };
        let palette_or = |places: &[usize]| match look.palette.as_slice() {
            [] => places.iter().map(|&place| Colour::hex(hues[place])).collect(),
            palette => palette.to_vec(),
        };
        let in_use: BTreeSet<u16> = notes.iter().map(|note| part(look, note)).collect();
        let middles = || targets.iter().map(middle);
        Self {
            look,
            wheel: palette_or(&std::array::from_fn::<_, 12, _>(|place| place)),
            parts: palette_or(&PARTS),
            ramp: palette_or(&SUNSET),
            parts_in_use: in_use.into_iter().collect(),
            extent: (middles().fold(f64::MAX, f64::min), middles().fold(f64::MIN, f64::max)),
        }
    }

    fn colour(&self, target: &Target, note: Option<&Note>) -> Colour {
        match (self.look.colour_by, target.pitch, note) {
            (ColourBy::Track | ColourBy::Channel, _, Some(note)) => {
                let part = part(self.look, note);
                self.part(self.parts_in_use.partition_point(|&other| other < part))
            }
            (ColourBy::Hand, Some(pitch), _) => self.part(usize::from(pitch >= self.look.split.0)),
            (ColourBy::Palette, ..) | (_, None, _) => self.blended(middle(target), self.extent),
            (_, Some(pitch), _) => {
                let fifths_from_c = usize::from(pitch) * 7 % 12;
                self.wheel[fifths_from_c * self.wheel.len() / 12]
            }
        }
    }

    fn part(&self, index: usize) -> Colour {
        self.parts[index % self.parts.len()]
    }

    /// One of `count` colours that are as far apart as the wheel allows. Once that is used up, it is gone
    /// round again in paler ones.
    fn one_of(&self, index: usize, count: usize) -> Colour {
        const PALER: f64 = 0.6;
        let hues = self.wheel.len();
        let place = index * hues / count;
        let is_repeat = index > 0 && place == (index - 1) * hues / count;
        let paler = if is_repeat && self.look.palette.is_empty() { PALER } else { 0.0 };
        self.wheel[place].towards(Colour::hex(0xffffff), paler)
    }

    fn blended(&self, value: f64, (least, most): (f64, f64)) -> Colour {
        let share = if most > least { (value - least) / (most - least) } else { 0.5 };
        let last = self.ramp.len() - 1;
        let place = share * last as f64;
        let below = (place as usize).min(last);
        self.ramp[below].towards(self.ramp[(below + 1).min(last)], place - below as f64)
    }
}

fn part(look: &Look, note: &Note) -> u16 {
    if look.colour_by == ColourBy::Channel { note.channel.into() } else { note.track }
}

fn middle(target: &Target) -> f64 {
    0.5 * (target.left + target.right)
}

#[cfg(test)]
mod tests {
    use retrograde_core::{Marble, Physics};

    use super::*;

    const RED: [u8; 3] = [255, 0, 0];
    const BLUE: [u8; 3] = [0, 0, 255];

    /// The colours of marbles for notes given as (pitch, track, channel), under a look in RON.
    fn colours(look: &str, notes: &[(u8, u16, u8)], picture: bool) -> Vec<[u8; 3]> {
        let mut take = Take::new(Physics::default());
        let look = ron::from_str(look).unwrap();
        let mut presentation = Presentation { look, picture, ..Presentation::default() };
        for (index, &(pitch, track, channel)) in notes.iter().enumerate() {
            let left = f64::from(pitch);
            take.targets.push(Target { left, right: left + 1.0, y: 0.0, pitch: Some(pitch) });
            let mut marble = Marble::default();
            marble.target = index;
            marble.goal = Some(index);
            marble.colour = [1, 2, 3];
            take.marbles.push(marble);
            presentation.score.notes.push(Note { pitch, track, channel, ..Note::default() });
        }
        paint(&mut take, &presentation);
        take.marbles.iter().map(|marble| marble.colour).collect()
    }

    #[test]
    fn octaves_match_and_a_fifth_is_nearer_than_a_semitone() {
        let found = colours("()", &[(60, 0, 1), (72, 0, 1), (67, 0, 1), (61, 0, 1)], false);
        let gap = |other: usize| -> u32 {
            (0..3).map(|channel| u32::from(found[0][channel].abs_diff(found[other][channel]))).sum()
        };
        assert_eq!(gap(1), 0);
        assert!(0 < gap(2) && 3 * gap(2) < gap(3));
    }

    #[test]
    fn each_rule_picks_from_the_palette() {
        let notes = [(50, 7, 2), (54, 3, 2), (58, 3, 9)];
        let by = |rule: &str| {
            colours(&format!("(colour_by: {rule}, palette: [\"red\", \"blue\"])"), &notes, false)
        };
        assert_eq!(by("Track"), [BLUE, RED, RED]);
        assert_eq!(by("Channel"), [RED, RED, BLUE]);
        assert_eq!(by("Hand, split: 54"), [RED, BLUE, BLUE]);
        assert_eq!(by("Palette"), [RED, [128, 0, 128], BLUE]);
    }

    #[test]
    fn no_marble_is_green_on_a_green_screen() {
        let octave: Vec<_> = (60..72).map(|pitch| (pitch, 0, 1)).collect();
        for [red, green, blue] in colours("(theme: GreenScreen)", &octave, false) {
            assert!(green < red.max(blue));
        }
    }

    #[test]
    fn a_picture_keeps_its_pixels() {
        assert_eq!(colours("()", &[(60, 0, 1)], true), [[1, 2, 3]]);
    }
}
