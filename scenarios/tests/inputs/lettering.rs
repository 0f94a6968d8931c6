//! Colour glyphs, variable fonts and fallback fonts.
//!
//! `lettering.ttf` was made for these tests. Its `l` is a bar 0.02 em wide at its default weight of
//! 100, and 0.03 wider for each hundred more, and U+10FFF0 is that bar too. Its 🏁 is a red layer
//! over a blue one, and its 🟩 is a green picture.

use retrograde_scenarios::{Overrides, Scene};
use retrograde_show::Files;
use retrograde_show::text::{Coverage, Face, Font, Typeface, WantedFont, find_fonts_with};

use crate::pictures::piles;

pub const FONT: &[u8] = include_bytes!("lettering.ttf");

fn ink(face: Face, text: &str) -> Coverage {
    let font = Font::from_bytes(FONT.to_vec()).unwrap();
    let line = Typeface::new(face).led_by(Some(&font)).shape(text);
    assert_eq!(line.missing, [' '; 0]);
    line.coverage(100.0, (0.0, 0.0))
}

#[test]
fn a_variable_font_takes_the_weight_of_the_face_that_it_replaces() {
    let stem =
        |face| ink(face, "l").alpha.iter().map(|&it| f64::from(it) / 255.0).sum::<f64>() / 70.0;
    assert_eq!([Face::Regular, Face::Bold].map(|face| stem(face).round()), [11.0, 20.0]);
}

#[test]
fn glyphs_of_layers_and_of_pixels_are_drawn_in_their_places_among_plain_ones() {
    let line = ink(Face::Regular, "l🏁🟩");
    let index = |x: i32, y: i32| (y - line.top) as usize * line.width + (x - line.left) as usize;
    let seen = [(15, -30), (90, -60), (90, -20), (180, -40)].map(|(x, y)| index(x, y));
    assert_eq!(seen.map(|at| line.alpha[at]), [255, 0, 0, 0]);
    let wanted = [[0; 4], [255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255]];
    assert_eq!(seen.map(|at| line.colours[at]), wanted);
}

#[test]
fn marbles_spell_an_emoji_in_its_colours() {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with("font.ttf", FONT);
    let scenario = r#"(ending: Tune(voices: ["(C3:1/2 G C4 E G C5 E G)x60"]),
        finale: (text: "🏁"), look: (font: "font.ttf"))"#;
    let marbles = piles(&Scene::from_ron(scenario, "".as_ref(), &overrides).unwrap()).concat();
    for colour in [[255, 0, 0], [0, 0, 255]] {
        assert!(marbles.iter().filter(|&&it| it == colour).count() > 100, "{colour:?}");
    }
}

#[test]
fn a_fallback_font_supplies_a_missing_letter() {
    let missing = || Typeface::new(Face::Regular).shape("a\u{10fff0}").missing;
    assert_eq!(missing(), ['\u{10fff0}']);
    find_fonts_with(|wanted| {
        let WantedFont::Letter(letter, suits) = wanted else { return None };
        Font::from_bytes(FONT.to_vec()).ok().filter(|font| letter == '\u{10fff0}' && suits(font))
    });
    assert_eq!(missing(), [' '; 0]);
}
