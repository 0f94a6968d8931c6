//! Logos in piles and in mid-air, and the pictures that songs end in.

use image::{Rgba, RgbaImage};
use retrograde_core::{Finish, Vec2};
use retrograde_scenarios::{Overrides, Scene, SceneError};
use retrograde_show::Files;

use crate::fixtures::{ending, open_files, open_ron};
use crate::pictures::{piles, png};

const RING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
    <circle cx="20" cy="10" r="8" fill="none" stroke="black" stroke-width="2"/></svg>"#;

/// A square frame of one colour, with a clear hole in it.
fn frame([red, green, blue]: [u8; 3]) -> Vec<u8> {
    let alpha = |x, y| if (x, y) == (1, 1) { 0 } else { 255 };
    png(RgbaImage::from_fn(3, 3, |x, y| Rgba([red, green, blue, alpha(x, y)])))
}

#[test]
fn a_hole_in_a_logo_is_filled_by_a_marble_that_contrasts_with_it_or_was_chosen() {
    let mut overrides = Overrides::default();
    let hole = |ink: [u8; 3], overrides: &Overrides| {
        let mut colours =
            piles(&open_files(&[("a.png", &frame(ink))], overrides).unwrap()).concat();
        let hole = colours.remove(4);
        assert_eq!(colours, [ink; 8]);
        hole
    };
    assert!(hole([0; 3], &overrides).iter().all(|&channel| channel > 200));
    assert!(hole([255; 3], &overrides).iter().all(|&channel| channel < 100));
    overrides.set("backing", "#01c803").unwrap();
    assert_eq!(hole([0; 3], &overrides), [1, 200, 3]);
}

#[test]
fn a_logo_in_mid_air_is_evenly_spread_over_its_ink() {
    let mut overrides = Overrides::default();
    overrides.set("mid-air", "true").unwrap();
    overrides.set("marbles", "40").unwrap();
    let scene = open_files(&[("ring.svg", RING.as_bytes())], &overrides).unwrap();
    assert_eq!(ending(&scene).finish(), Finish::Formation);
    let points: Vec<_> =
        ending(&scene).targets().iter().map(|it| Vec2::new(it.left, it.y)).collect();
    assert!((20..=40).contains(&points.len()), "{}", points.len());
    let middle = points.iter().sum::<Vec2>() / points.len() as f64;
    let spread = |values: Vec<f64>| {
        values.iter().copied().fold(0.0, f64::max) / values.into_iter().fold(f64::MAX, f64::min)
    };
    let nearest = |point: &Vec2| {
        let others = points.iter().filter(|&other| other != point);
        others.map(|other| (other - point).norm()).fold(f64::MAX, f64::min)
    };
    assert!(spread(points.iter().map(|point| (point - middle).norm()).collect()) < 1.3);
    assert!(spread(points.iter().map(nearest).collect()) < 1.6);
}

#[test]
fn pegs_stop_spreading_over_a_formation_whose_marbles_are_already_specks() {
    let spacing = |count: u32| {
        let row: Vec<_> = (0..count).map(|x| (x, 0)).collect();
        let scene = open_ron(&format!("(ending: Formation(points: {row:?}))")).unwrap();
        ending(&scene).board().peg_spacing()
    };
    assert!(spacing(200) < spacing(400));
    assert_eq!(spacing(2000), spacing(4000));
}

/// A song of so many notes, a multiple of eight, that ends in this.
fn ending_in(notes: usize, finale: &str) -> Result<Scene, SceneError> {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with("ring.svg", RING.as_bytes());
    overrides.set("finale", finale).unwrap();
    let song = format!(r#"(ending: Tune(voices: ["(C3:1/2 G C4 E G C5 E G)x{}"]))"#, notes / 8);
    Scene::from_ron(&song, "".as_ref(), &overrides)
}

#[test]
fn a_finale_has_its_pictures_proportions_and_is_filled_when_the_notes_are_too_few() {
    let scene = ending_in(800, "ring.svg").unwrap();
    let bins = &ending(&scene).under_the_keys().unwrap().bins;
    let width = bins[bins.len() - 1].right - bins[0].left;
    let diameter = 2.0 * ending(&scene).board().physics().marble_radius;
    let aspect = width / (diameter * 800.0 / bins.len() as f64);
    // The ring is round, and the margins of its page are trimmed.
    assert!((aspect - 1.0).abs() < 0.1 && scene.warnings.is_empty(), "{aspect}");

    let filled = |notes, finale| {
        let scene = ending_in(notes, finale).unwrap();
        let finale = ending(&scene).under_the_keys().unwrap();
        finale.filled_rows.map(|rows| (finale.bins.len(), rows))
    };
    assert_eq!([filled(800, "ring.svg"), filled(800, "THE END")], [None, None]);
    // A bin is 1.12 marbles wide, so a round picture has that many rows for each column.
    assert_eq!([filled(16, "ring.svg"), filled(160, "ring.svg")], [Some((24, 27)); 2]);
    for (notes, words) in
        [(8, "I"), (80, "THE END"), (600, "AND THEY ALL LIVED HAPPILY EVER AFTER")]
    {
        let (columns, rows) = filled(notes, words).unwrap();
        assert!(columns >= 24 && columns * rows >= 3 * notes, "{words}: {columns} by {rows}");
    }
}

#[test]
fn a_finale_is_a_file_if_it_ends_as_one_and_otherwise_words() {
    let named = |name| Overrides::default().with("finale", name).unwrap();
    assert_eq!(named("Logo.PNG").get("finale.file"), Some("\"Logo.PNG\""));
    assert_eq!(named("The end.").get("finale.text"), Some("\"The end.\""));
}
