//! Boards that are someone's artwork: what is shown, what is solid, and what is added.

use image::{Rgba, RgbaImage};
use retrograde_core::{Progress, Vec2};
use retrograde_scenarios::{Overrides, Scene};
use retrograde_show::look::Colour;
use retrograde_show::sketch::Sketch;
use retrograde_show::{Files, Subject, read_take};

use crate::boards::{of_parts, on_drawing, page};
use crate::fixtures::{assert_says, ending};
use crate::pictures::png;

const TUNE: &str = r#"Tune(voices: ["C3:1/2 E G C4 D E G C5 E G C6"])"#;
const PORTRAIT: &str = "export: (size: (1080, 1920))";

/// A label makes the page the board, so that places on it are known.
const LABEL: &str = r#"<circle id="solid" cx="5" cy="5" r="1"/>"#;

fn sketch_of(shapes: &str) -> Sketch {
    on_drawing(TUNE, &page(&format!("{shapes}{LABEL}"))).unwrap().sketch().unwrap()
}

/// The distance to the nearest wall from a place of a page that is 100 high, with y down.
fn clearance(sketch: &Sketch, [x, y]: [f64; 2]) -> f64 {
    let place = Vec2::new(x, 100.0 - y);
    let gaps = sketch.walls.iter().map(|wall| (wall.shape.nearest(place) - place).norm());
    gaps.fold(f64::INFINITY, f64::min)
}

#[track_caller]
fn assert_near(measured: f64, wanted: f64) {
    assert!((measured - wanted).abs() < 0.15, "{measured} is not {wanted}");
}

fn open(fields: &str, name: &str, bytes: &[u8]) -> Scene {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with(name, bytes);
    Scene::from_ron(&format!("(ending: {TUNE}, {fields})"), "".as_ref(), &overrides).unwrap()
}

#[test]
fn a_stroke_is_as_wide_as_it_looks_with_its_caps_and_dashes() {
    let sketch = sketch_of(
        r#"<path d="M20 20v30" stroke="red" stroke-width="3" stroke-linecap="round" transform="scale(2 1)"/>
        <path d="M100 20v60" stroke="red" stroke-width="4" stroke-dasharray="20"/>"#,
    );
    for (place, gap) in
        [([50.0, 30.0], 7.0), ([40.0, 10.0], 8.5), ([110.0, 30.0], 8.0), ([100.0, 50.0], 10.0)]
    {
        assert_near(clearance(&sketch, place), gap);
    }
}

#[test]
fn what_is_covered_clipped_faint_or_art_is_no_obstacle() {
    let bar = |more: &str| format!(r#"<rect x="98" y="20" width="4" height="60" {more}/>"#);
    let clip = r#"<clipPath id="c"><rect width="200" height="50"/></clipPath>"#;
    let mask = r#"<mask id="m"><rect width="200" height="50" fill="white"/></mask>"#;
    let cover =
        r#"<circle cx="100" cy="70" r="3"/><rect id="art" y="50" x="60" width="80" height="40"/>"#;
    for shapes in [
        bar("") + cover,
        format!(
            r#"{clip}<g transform="translate(9)"><g clip-path="url(#c)">{}</g></g>"#,
            bar(r#"transform="translate(-9)""#)
        ),
        mask.to_owned() + &bar(r#"mask="url(#m)""#),
    ] {
        let sketch = sketch_of(&shapes);
        assert_near(clearance(&sketch, [100.0, 70.0]), 20.0);
        assert!(sketch.pegs.iter().all(|peg| (peg.shape.radius - 3.0).abs() > 0.1), "{shapes}");
    }
    for shapes in
        [bar(r#"opacity="0.3""#), bar(r#"id="Art 2""#), format!(r#"<g id="art">{}</g>"#, bar(""))]
    {
        assert_eq!(sketch_of(&shapes).walls, [], "{shapes}");
    }
    for shapes in [
        bar(r#"id="solid" fill="none""#),
        format!(r#"<g id="art">{}</g>"#, bar(r#"id="solid""#)),
        format!(r#"<g id="Artboard 1">{}</g>"#, bar("")),
    ] {
        assert_near(clearance(&sketch_of(&shapes), [110.0, 50.0]), 8.0);
    }
}

#[test]
fn a_broad_shape_is_set_with_pegs_round_its_hole_unless_it_is_labelled_solid() {
    let frame = |id: &str| {
        format!(
            r#"<path id="{id}" fill="teal" fill-rule="evenodd" d="M60 0L110 50L60 100L10 50ZM50 40h20v20h-20Z"/>"#
        )
    };
    let from_middle = |sketch: &Sketch| -> Vec<Vec2> {
        sketch.pegs[1..]
            .iter()
            .map(|peg| (peg.shape.centre - Vec2::new(60.0, 50.0)).abs())
            .collect()
    };
    let open = sketch_of(&frame("plain"));
    assert!(open.walls.is_empty() && open.pegs.len() > 20);
    assert!(from_middle(&open).iter().all(|at| at.max() > 10.0 && at.sum() < 50.0));
    let solid = sketch_of(&frame("solid"));
    assert_near(clearance(&solid, [60.0, 50.0]), 50.0 / 2.0_f64.sqrt());
    assert!(solid.pegs.len() > 20 && from_middle(&solid).iter().all(|at| at.sum() > 50.0));
}

#[test]
fn pegs_are_added_only_where_the_keys_need_them() {
    let pegs = |radius: u32| {
        let bumper = format!(r#"<circle id="solid" cx="100" cy="60" r="{radius}"/>"#);
        ending(&on_drawing(TUNE, &page(&bumper)).unwrap()).board().pegs().count()
    };
    assert!(pegs(1) == 1 && pegs(24) > 50);
}

#[test]
fn artwork_of_every_kind_is_solid_and_strikes_every_note_with_marbles_that_can_be_seen() {
    let icon = page(
        r#"<path d="M100 5l40 45l-40 45l-40-45Z" fill="none" stroke="black" stroke-width="8"/>"#,
    );
    let badge = page(
        r#"<circle cx="100" cy="50" r="48" fill="teal"/><path d="M80 70l20-40l20 40Z" fill="gold"/>"#,
    );
    let is_inked = |x: u32, y: u32| x.abs_diff(40) + y.abs_diff(40) < 30;
    let picture =
        RgbaImage::from_fn(80, 80, |x, y| Rgba([200, 0, 0, 255 * u8::from(is_inked(x, y))]));
    for (board, file) in [
        (r#"file: "art""#, icon.into_bytes()),
        (r#"file: "art""#, badge.into_bytes()),
        (r#"file: "art""#, png(picture)),
        (r#"text: "Hi""#, Vec::new()),
    ] {
        let scene = open(&format!("board: ({board}), {PORTRAIT}"), "art", &file);
        let show = scene.solve(&Progress::default()).unwrap().show;
        let Subject::Marbles(take) = &show.subject else { panic!() };
        assert_eq!((take.marbles.len(), take.audit().faults()), (11, vec![]), "{board}");
        let ((left, right), art) = (take.sides(), &show.presentation.board_art);
        assert!(2.0 * take.marble_radius / (right - left) * 1080.0 >= 16.0);
        let (low, high) = art.pictures[0].corners();
        assert!(
            (low.x + high.x - left - right).abs() < 0.01 * right && high.x - low.x > 0.4 * right
        );
        assert!(art.pictured_walls.len() >= 4, "{board}");
        let top = take.marbles.iter().map(|it| it.flights[0].position.y).fold(0.0, f64::max);
        assert!(high.y < 0.77 * top, "a title would cover {board}");
    }
}

#[test]
fn marbles_are_wider_than_narrow_keys_as_far_as_the_chords_let_them() {
    let pixels = |notes: &str| {
        let text = format!(r#"(ending: Tune(voices: [{notes}]), board: (text: "Hi"), {PORTRAIT})"#);
        let scene = Scene::from_ron(&text, "".as_ref(), &Overrides::default()).unwrap();
        let show = scene.solve(&Progress::default()).unwrap().show;
        let Subject::Marbles(take) = &show.subject else { panic!() };
        assert_eq!(take.audit().faults(), []);
        2.0 * take.marble_radius / (take.sides().1 - take.sides().0) * 1080.0
    };
    assert!(pixels(r#""A0 C4 C8", "C1 C#4 G7""#) >= 16.0);
    assert!(pixels(r#""A0 C4 C8", "A#0 C#4 B7""#) < 14.0);
    assert!(pixels(r#""A0 C4 C8", "A0 C#4 C8", "A0 D4 C8", "A0 D#4 C8""#) < 14.0);
}

#[test]
fn a_pictures_shape_is_what_is_opaque_or_else_what_differs_from_its_ground() {
    let (white, red, clear) = ([255; 4], [200, 0, 0, 255], [0; 4]);
    // Three squares, one within the next: 60, 40 and 20 pixels wide.
    let solid_width = |colours: [[u8; 4]; 3]| {
        let depth = |x: u32, y: u32| x.min(y).min(59 - x).min(59 - y) as usize / 10;
        let picture = RgbaImage::from_fn(60, 60, |x, y| Rgba(colours[depth(x, y)]));
        let parts = r#"Field(), Drawing(file: "art", at: (50, 20), size: 12)"#;
        let scene = open(&format!("board: (parts: [{parts}])"), "art", &png(picture));
        let walls = scene.sketch().unwrap().walls;
        2.0 * walls.iter().map(|wall| wall.shape.from.x - 50.0).fold(0.0, f64::max)
    };
    assert_near(solid_width([white, white, red]), 4.0);
    assert_near(solid_width([clear, white, red]), 12.0);
    assert_near(solid_width([red, red, red]), 12.0);
}

#[test]
fn a_shape_too_wide_to_go_round_is_set_with_pegs_unless_it_must_be_solid() {
    let banner = page(
        r#"<path d="M5 40h190v20h-190Z" fill="navy"/><path d="M90 45h20v9h-20Z" fill="gold"/>"#,
    );
    let walls = |fills: &str| {
        let scene = open(
            &format!(r#"board: (file: "art", fills: {fills}), export: (size: (2400, 600))"#),
            "art",
            banner.as_bytes(),
        );
        scene.presentation.board_art.drawn_walls.len()
    };
    assert!(walls("Auto") == 0 && walls("Pegs") == 0 && walls("Solid") >= 4);
}

#[test]
fn a_take_holds_the_drawing_as_it_is_seen_and_nothing_that_is_hidden() {
    let shapes = r#"<rect x="60" y="10" width="80" height="80" rx="30" fill="lime"/>
        <rect x="90" y="20" width="20" height="20" fill="red"/><text display="none">secret</text>"#;
    let scene = open(r#"board: (file: "art")"#, "art", page(shapes).as_bytes());
    let mut file = Vec::new();
    scene.solve(&Progress::default()).unwrap().show.write_take(&mut file).unwrap();
    let text = String::from_utf8(file).unwrap();
    let art = read_take(&text).unwrap().1.board_art;
    assert!(art == scene.presentation.board_art && !text.contains("secret"));
    let (low, high) = art.pictures[0].corners();
    let at = |x: f64, y: f64| {
        art.pictures[0].colour_at(low + (high - low).component_mul(&Vec2::new(x, y)))
    };
    let seen = [at(0.5, 0.75), at(0.5, 0.25), at(0.02, 0.02)];
    assert_eq!(seen, [Some(Colour([255, 0, 0])), Some(Colour([0, 255, 0])), None]);
    assert_says(read_take(&text.replace(r#""png":"iV"#, r#""png":"xx"#)).unwrap_err(), "damaged");
}

#[test]
fn a_drawing_among_parts_is_moved_and_turned_with_its_picture_and_fields_keep_out_of_it() {
    let arrow = page(r#"<path d="M0 0L100 25L0 50Z" fill="red"/>"#);
    let parts = r#"Field(), Drawing(file: "art", at: (100, 50), size: 60, angle: 90)"#;
    let scene =
        open(&format!("board: (size: (200, 100), parts: [{parts}])"), "art", arrow.as_bytes());
    let sketch = scene.sketch().unwrap();
    assert!(sketch.walls.iter().all(|wall| wall.part == Some(1)));
    // It points up, from a base 30 wide at a height of 20.
    assert_near(clearance(&sketch, [100.0, 90.0]), 10.0);
    assert!((clearance(&sketch, [100.0, 10.0]) - 10.0).abs() < 0.3);
    let picture = &sketch.pictures[0].shape;
    let is_red = |x, y| picture.colour_at(Vec2::new(x, y)) == Some(Colour([255, 0, 0]));
    assert!(is_red(88.0, 22.0) && is_red(100.0, 75.0) && !is_red(88.0, 75.0));
    assert!(sketch.pegs.len() > 200);
    assert!(sketch.pegs.iter().all(|peg| picture.colour_at(peg.shape.centre).is_none()));
    let missing =
        of_parts("Field(),\nDrawing(file: \"none.svg\", at: (1, 1), size: 9)").unwrap_err();
    assert_eq!(missing.position().unwrap().0, 2, "{missing}");
}

#[test]
fn a_sketch_marks_the_keys_that_a_solid_seals_off() {
    let sketch = sketch_of(r#"<path id="solid" d="M0 20L80 100H0Z"/>"#);
    for key in &sketch.targets {
        assert!(
            if key.right < 70.0 { !key.is_reached } else { key.left < 90.0 || key.is_reached },
            "{key:?}"
        );
    }
}
