//! Boards that are drawn, in a scenario or in an SVG file.

use retrograde_core::{Board, Vec2, Wall};
use retrograde_scenarios::{Overrides, Scene, SceneError};
use retrograde_show::Files;
use retrograde_show::look::Colour;

use crate::fixtures::{assert_says, ending, open_ron};

const TUNE: &str = r#"Tune(voices: ["C3 G C4 E G C5 E G C6"])"#;

/// One board as three programs save it: two pegs, a ramp, a field and a spout on a page of 200 by 100.
pub const INKSCAPE: &str = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="200mm" height="100mm" viewBox="0 0 200 100" xmlns="http://www.w3.org/2000/svg"
     xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" id="layer1" transform="translate(10,-20)">
    <ellipse style="fill:#ff8800;stroke:none" id="path1" cx="40" cy="50" rx="4" ry="4"/>
    <circle style="fill:#000000" id="path2" cx="70" cy="25" r="1" transform="scale(2)"/>
    <path style="fill:none;stroke:#0088ff;stroke-width:0.26" d="m 10,60 30,20" id="path3"/>
    <rect style="fill:#000000" id="rect4" x="70" y="60" width="100" height="50"/>
    <rect style="fill:#ff0000" id="rect5" inkscape:label="Spout" x="85" y="22" width="10" height="6"/>
    <circle style="display:none" id="path6" cx="20" cy="100" r="9"/>
  </g>
</svg>"##;

const FIGMA: &str = r##"<svg width="200" height="100" viewBox="0 0 200 100" fill="none" xmlns="http://www.w3.org/2000/svg">
<g id="Frame 1" clip-path="url(#clip0)">
<path d="M54 30C54 32.2091 52.2091 34 50 34C47.7909 34 46 32.2091 46 30C46 27.7909 47.7909 26 50 26C52.2091 26 54 27.7909 54 30Z" fill="#FF8800"/>
<circle cx="150" cy="30" r="2" fill="black"/>
<line x1="20" y1="40" x2="50" y2="60" stroke="#0088FF"/>
<path d="M80 40H180V90H80V40Z" fill="black"/>
<rect id="spout_2" x="95" y="2" width="10" height="6" fill="#D9D9D9"/>
</g>
<defs><clipPath id="clip0"><rect width="200" height="100" fill="white"/></clipPath></defs>
</svg>"##;

const ILLUSTRATOR: &str = "\u{feff}<?xml version=\"1.0\" encoding=\"utf-8\"?>\r
<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\" [<!ENTITY ns \"http://www.w3.org/2000/svg\">]>\r
<svg version=\"1.1\" xmlns=\"&ns;\" x=\"0px\" y=\"0px\" viewBox=\"-100 300 200 100\" xml:space=\"preserve\">\r
<style type=\"text/css\">.st0{fill:#FF8800;} .st1{fill:none;stroke:#0088FF;} .st2{fill:#231F20;}</style>\r
<circle class=\"st0\" cx=\"-50\" cy=\"330\" r=\"4\"/><circle class=\"st2\" cx=\"50\" cy=\"330\" r=\"2\"/>\r
<polyline class=\"st1\" points=\"-80,340 -50,360 \"/>\r
<polygon class=\"st2\" points=\"-20,340 80,340 80,390 -20,390 \"/>\r
<g data-name=\"spout 1\"><rect x=\"-5\" y=\"302\" width=\"10\" height=\"6\"/></g>\r
</svg>";

/// An ending under a drawing.
pub fn on_drawing(ending: &str, svg: &str) -> Result<Scene, SceneError> {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with("board.svg", svg.as_bytes());
    overrides.set("board", "board.svg").unwrap();
    Scene::from_ron(&format!("(ending: {ending})"), "".as_ref(), &overrides)
}

pub fn page(shapes: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{shapes}</svg>"#)
}

pub fn of_parts(parts: &str) -> Result<Scene, SceneError> {
    open_ron(&format!("(ending: {TUNE}, board: (size: (200, 100), parts: [{parts}]))"))
}

/// The board, and the size of one unit of a page that is 200 wide.
fn scaled(scene: &Scene) -> (&Board, f64) {
    let board = ending(scene).board();
    (board, (board.sides().1 - board.sides().0) / 200.0)
}

#[test]
fn three_drawing_programs_give_the_same_board() {
    let drawings = [INKSCAPE, FIGMA, ILLUSTRATOR].map(|svg| on_drawing(TUNE, svg));
    for scene in drawings.into_iter().map(Result::unwrap) {
        assert_eq!(scene.warnings, [""; 0]);
        let (board, unit) = scaled(&scene);
        let on_page = |at: Vec2| (at - Vec2::x() * board.sides().0) / unit;
        let is_at = |at: Vec2, x: f64, y: f64| (on_page(at) - Vec2::new(x, y)).norm() < 0.01;
        let pegs: Vec<_> = board.pegs().collect();
        assert!(is_at(pegs[0].centre, 50.0, 70.0) && (pegs[0].radius / unit - 4.0).abs() < 0.01);
        assert!(is_at(pegs[1].centre, 150.0, 70.0) && (pegs[1].radius / unit - 2.0).abs() < 0.01);
        // The ramp is traced as a thin shape, whose corners all lie along its line.
        let ramp = Wall { from: Vec2::new(20.0, 60.0), to: Vec2::new(50.0, 40.0) };
        let corners = || board.walls()[2..].iter().map(|wall| on_page(wall.from));
        assert!(corners().all(|corner| (ramp.nearest(corner) - corner).norm() < 0.6));
        for end in [ramp.from, ramp.to] {
            assert!(corners().any(|corner| (corner - end).norm() < 0.6));
        }
        let (low, high) = (Vec2::new(80.0, 10.0), Vec2::new(180.0, 60.0));
        let studs = pegs.iter().map(|peg| on_page(peg.centre)).filter(|&at| at > low && at < high);
        assert!(studs.count() > 30);
        let [spout] = board.spouts() else { panic!("{:?}", board.spouts()) };
        assert!(is_at(Vec2::new(spout.x, spout.y), 100.0, 92.0));
        assert!((spout.width / unit - 10.0).abs() < 0.01);

        // The black peg is left to the theme.
        let colours = &scene.presentation.board_colours;
        assert_eq!(colours.pegs[..2], [Some(Colour([0xff, 0x88, 0])), None]);
        assert_eq!(scene.presentation.board_art.pictured_pegs, [0]);
    }
}

#[test]
fn parts_stand_where_they_are_written_in_their_colours() {
    let parts = r#"Peg(at: (50, 70), radius: 4, colour: "red"), Spout(at: (100, 92), width: 10),
        Ramp(from: (20, 60), to: (50, 40), colour: "blue"),
        Row(from: (100, 60), to: (130, 20), spacing: 12, colour: "white, black")"#;
    let scene = of_parts(parts).unwrap();
    let (board, unit) = scaled(&scene);
    let on_page = |at: Vec2| <[f64; 2]>::from((at / unit).map(|it| (it * 100.0).round() / 100.0));
    let row = [[100.0, 60.0], [107.5, 50.0], [115.0, 40.0], [122.5, 30.0], [130.0, 20.0]];
    let pegs: Vec<_> = board.pegs().map(|peg| on_page(peg.centre)).collect();
    assert_eq!((pegs[0], &pegs[1..]), ([50.0, 70.0], &row[..]));
    let [_, _, ramp] = board.walls() else { panic!("{:?}", board.walls()) };
    assert_eq!([ramp.from, ramp.to].map(on_page), [[20.0, 60.0], [50.0, 40.0]]);
    let colours = &scene.presentation.board_colours;
    let wanted = [[255, 0, 0], [255; 3], [191; 3], [128; 3], [64; 3], [0; 3]];
    assert_eq!(colours.pegs, wanted.map(|it| Some(Colour(it))));
    assert_eq!(colours.walls, [None, None, Some(Colour([0, 0, 255]))]);
}

#[test]
fn marbles_pass_the_gaps_under_every_ending() {
    let row: String =
        (1..66).map(|k| format!(r#"<circle cx="{}" cy="50" r="0.5"/>"#, 3 * k)).collect();
    let others = ["Bins(counts: [3, 1, 3])", r#"Formation(text: "Hi")"#, r#"Swarm(text: "I")"#];
    for kind in [TUNE, "Targets(places: [(left: 0, right: 9, times: [0])])"].iter().chain(&others) {
        let scene = on_drawing(kind, &page(&row)).unwrap();
        let (board, unit) = scaled(&scene);
        assert_eq!(board.pegs().count(), 65, "{kind}");
        assert!(board.physics().marble_radius < 0.6 * unit, "{kind}");
    }
}

#[test]
fn what_is_left_out_of_a_drawing_is_said() {
    let shapes =
        r#"<image href="photo.png" width="9" height="9"/><circle cx="100" cy="50" r="3"/>"#;
    assert_says(
        &on_drawing(TUNE, &page(shapes)).unwrap().warnings[0],
        "that it links to are left out",
    );
}

#[test]
fn a_drawing_that_gives_no_board_says_where_and_why() {
    let low_spout =
        r#"<circle cx="9" cy="20" r="2"/><rect id="spout" x="95" y="50" width="10" height="6"/>"#;
    let dashes = |y| format!("M0 {y}h200");
    let mesh = format!(
        r#"<path id="solid" stroke="red" stroke-dasharray="1" d="{}"/>"#,
        (1..50).map(|row| dashes(2 * row)).collect::<String>()
    );
    let cases = [
        (page(""), "nothing to be seen on its page"),
        (page(low_spout), "at (100.0, 56.0), a spout is not above all the pegs"),
        (page(&mesh), "more than 6000 straight pieces of wall"),
        (page("<circle"), "the SVG is damaged"),
        ("GIF89a".to_owned(), "the picture is damaged"),
    ];
    for (svg, words) in cases {
        let error = on_drawing(TUNE, &svg).unwrap_err();
        assert_says(&error, "board.svg: ");
        assert_says(&error, words);
    }
}

#[test]
fn a_mistake_in_the_parts_is_underlined_in_its_own_part() {
    let cases = [
        ("Wall(points: [(1, 1)])", "at least two points"),
        ("Spout(at: (300, 99), width: 2)", "beside the board"),
        ("Field(spacing: 2, radius: 1)", "more than twice its pegs' radius"),
    ];
    for (part, words) in cases {
        let error = of_parts(&format!("Peg(at: (9, 9), radius: 1),\n{part}")).unwrap_err();
        assert_says(&error, words);
        assert_eq!(error.position().unwrap().0, 2, "{error}");
    }
    assert_says(of_parts("Field(spacing: 0.05)").unwrap_err(), "more than 50000 pegs");
}

#[test]
fn a_song_too_dense_for_its_spouts_says_how_many_it_needs() {
    let scales =
        r#"Tune(tempo: 300, voices: ["([C3 E4 G5]:1/4 [D3 F4 A5] [E3 G4 B5] [F3 A4 C6])x20"])"#;
    let open =
        |spouts: u32| open_ron(&format!("Scenario(ending: {scales}, board: (spouts: {spouts}))"));
    let refusal = open(1).unwrap_err().to_string();
    let cure = refusal.split_once("60 notes a second, too many for one spout: it needs ");
    let needed = cure.and_then(|(_, cure)| cure.split(' ').next()?.parse().ok()).expect(&refusal);
    assert_eq!(ending(&open(needed).unwrap()).board().spouts().len(), needed as usize);
}

#[test]
fn a_circle_too_vast_to_paint_is_refused_before_it_has_been() {
    let vast = r#"<circle r="1e30"/>"#;
    let clipped =
        format!(r#"<clipPath id="c">{vast}</clipPath><circle r="9" clip-path="url(#c)"/>"#);
    for shapes in [vast, &clipped] {
        let drawing = page(&format!(r#"<circle cx="50" cy="50" r="2"/>{shapes}"#));
        assert_says(on_drawing(TUNE, &drawing).unwrap_err(), "times its page's size away");
    }
}
