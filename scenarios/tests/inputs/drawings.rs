//! SVG files as drawing programs save them, as pictures and as boards.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::GzEncoder;
use image::{Rgba, RgbaImage};
use retrograde_show::pixels::Decoded;

use crate::boards::{on_drawing, page};
use crate::fixtures::{assert_says, ending, open_file};
use crate::pictures::{piles, png};

const TUNE: &str = r#"Tune(voices: ["C3 G C4 E G C5 E G C6"])"#;
const PEG: &str = r#"<circle cx="100" cy="80" r="3"/>"#;
const TEAL: [u8; 4] = [0, 128, 128, 255];

fn middle(file: &[u8]) -> [u8; 4] {
    let Decoded { pixels, warnings, .. } = Decoded::new(file, 20).unwrap();
    assert_eq!(warnings, [""; 0]);
    pixels[(10, 5)].0
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn embedding(label: &str, file: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(file);
    page(&format!(r#"<image width="200" height="100" href="data:{label};base64,{data}"/>"#))
}

#[test]
fn any_css_colour_is_read_or_else_the_fallback_beside_it() {
    let sheet = "<style>@import url(a.css); :root { --brand: teal } /* } */
        @media (prefers-color-scheme: dark) { rect { fill: white } }
        .a, .b { -odd: 1px/2; fill: hwb(180 0% 49.8%) } #c { fill: teal !important }</style>";
    for paint in [
        r#"style="fill: light-dark(rgb(0, 128, 128), rgb(9, 9, 9)); stroke: none""#,
        r#"style="fill:red;fill:color(display-p3 0.2152 0.4943 0.4974)""#,
        r#"fill="oklch(54.31% 0.0927 194.77)""#,
        r#"fill="teal" style="fill: color-of-the-future(1)""#,
        r#"style="font: 12px/1.5 serif; fill: var(--none, var(--brand))""#,
        r#"fill="currentcolor" color="rgb(0 128 128 / 100%)""#,
        r#"class="b" fill="red""#,
        r#"id="c" style="fill: red""#,
    ] {
        let seen =
            middle(page(&format!(r#"{sheet}<rect width="200" height="100" {paint}/>"#)).as_bytes());
        assert!(seen.iter().zip(TEAL).all(|(a, b)| a.abs_diff(b) <= 2), "{paint}: {seen:?}");
    }
    let sprite = r##"<symbol id="s" viewBox="0 0 2 1"><path d="M0 0H2V1H0Z" fill="var(--ink)"/></symbol>
        <use href="#s" style="--ink: teal"/>"##;
    assert_eq!(middle(page(sprite).as_bytes()), TEAL);
    let unknown = Decoded::new(page(r#"<rect width="9" height="9" fill="tael"/>"#).as_bytes(), 20);
    assert_says(&unknown.unwrap().warnings[0], "`tael` is no colour");
}

#[test]
fn a_drawing_or_a_picture_in_one_is_known_by_its_bytes() {
    let drawing = page(r#"<rect width="200" height="100" fill="teal"/>"#);
    let picture = png(RgbaImage::from_pixel(2, 1, Rgba(TEAL)));
    assert_eq!(middle(&packed(drawing.as_bytes())), TEAL);
    assert_eq!(middle(embedding("img/png", &picture).as_bytes()), TEAL);
    assert_eq!(middle(embedding("image/jpeg", &picture).as_bytes()), TEAL);
    assert_eq!(middle(embedding("image/png", drawing.as_bytes()).as_bytes()), TEAL);
    assert!(open_file("Logo.SVGZ", &packed(drawing.as_bytes())).is_ok());
    let damaged = Decoded::new(embedding("image/png", b"none").as_bytes(), 20).unwrap();
    assert_says(&damaged.warnings[0], "a picture in it is damaged");
}

#[test]
fn small_files_that_unfold_into_vast_ones_are_refused_for_every_use() {
    let path = format!(r#"<path id="a" stroke="red" d="M0 0{}"/>"#, "l1 2 -1-2".repeat(9_000));
    let doubling: String = (1..30)
        .map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1))
        .collect();
    let entity = format!("<!DOCTYPE svg [<!ENTITY e '{}'>]>", "x".repeat(50_000));
    let vast_gif =
        b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    for svg in [
        page(&format!("{path}{}", r##"<use href="#a"/>"##.repeat(9_000))),
        page(&format!(r#"<g id="g0"><path d="M0 0{}"/></g>{doubling}"#, "h1".repeat(999))),
        page(&format!(r#"<marker id="m">{path}</marker><g marker-mid="url(#m)">{path}</g>"#)),
        entity + &page(&format!("<desc>{}</desc>", "&e;".repeat(9_000))),
        page(&format!("{}{}", "<g>".repeat(50_000), "</g>".repeat(50_000))),
        embedding("image/gif", vast_gif),
        embedding("image/svg+xml", embedding("image/gif", vast_gif).as_bytes()),
    ] {
        assert_says(open_file("vast.svg", svg.as_bytes()).unwrap_err(), "too large");
        assert_says(on_drawing(TUNE, &svg).unwrap_err(), "too large");
    }
    let bomb = packed(page(&" ".repeat(33_000_000)).as_bytes());
    assert_says(open_file("vast.svgz", &bomb).unwrap_err(), "too large");
}

#[test]
fn a_clone_of_a_spout_is_a_spout_and_a_hidden_one_is_nothing() {
    let spouts = |shapes: &str| {
        let scene = on_drawing(TUNE, &page(&format!("{PEG}{shapes}"))).unwrap();
        let board = ending(&scene).board();
        assert_eq!(board.walls().len(), 2, "a spout is no obstacle: {shapes}");
        let (left, right) = board.sides();
        let place = |x: f64| (200.0 * (x - left) / (right - left)).round();
        board.spouts().iter().map(|spout| place(spout.x)).collect::<Vec<_>>()
    };
    let spout = |more: &str| format!(r#"<rect id="spout" x="45" width="10" height="6" {more}/>"#);
    assert_eq!(spouts(&(spout("") + r##"<use href="#spout" x="100"/>"##)), [50.0, 150.0]);
    let group = format!(
        r##"<defs><g id="g">{}</g></defs><use href="#g" transform="translate(30)"/>"##,
        spout("")
    );
    assert_eq!(spouts(&group), [80.0]);
    assert_eq!(spouts(&spout(r#"fill="none""#)), [50.0]);
    for hidden in [r#"visibility="hidden""#, r#"opacity="0""#, r#"style="display:none""#] {
        assert_eq!(spouts(&spout(hidden)), [0.0; 0], "{hidden}");
    }
}

#[test]
fn live_text_is_artwork_on_a_board_and_ink_in_a_logo() {
    let words = |family: &str| {
        page(&format!(
            r#"<rect id="spout" x="95" width="10" height="6" fill="none"/>
            <text x="20" y="90" font-size="90" font-weight="bold" {family} fill="teal">H&amp;I</text>"#
        ))
    };
    let scene = on_drawing(TUNE, &words("")).unwrap();
    let (shown, _) = scene.presentation.board_art.pictures[0].pixels.pixels().as_chunks::<4>();
    assert!(shown.iter().filter(|&&it| it == TEAL).count() > 100_000);
    assert_eq!(scene.warnings, [""; 0]);
    let logo = Decoded::trimmed(words(r#"font-family="No Such Face""#).as_bytes(), 100).unwrap();
    assert!(logo.pixels.pixels().filter(|it| it.0 == TEAL).count() > 1000);
    assert_says(&logo.warnings[0], r#""No Such Face" is not installed"#);
}

#[test]
fn empty_margins_are_trimmed() {
    let share_of_teal = |name: &str, file: &[u8]| {
        let marbles = piles(&open_file(name, file).unwrap()).concat();
        marbles.iter().filter(|it| it[..] == TEAL[..3]).count() as f64 / marbles.len() as f64
    };
    let ring = r#"<path d="M0 0H200V100H0Z" fill="none"/>
        <path fill="teal" fill-rule="evenodd" d="M90 40h20v20h-20ZM98 48h4v4h-4Z"/>"#;
    assert!(share_of_teal("ring.svg", page(ring).as_bytes()) > 0.9);
    for (ground, least) in [([0; 4], 0.99), ([255; 4], 0.6)] {
        let is_mark = |x, y| (80..120).contains(&x) && (80..120).contains(&y);
        let icon =
            RgbaImage::from_fn(200, 200, |x, y| Rgba(if is_mark(x, y) { TEAL } else { ground }));
        assert!(share_of_teal("icon.png", &png(icon)) > least);
    }
}
