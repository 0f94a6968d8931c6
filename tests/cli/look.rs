//! The flags of the look, and the files that they name.

use image::{Rgb, RgbImage};

use crate::harness::Sandbox;
use crate::render::{TWO_NOTES, render, solved};

fn still(sandbox: &Sandbox, flags: &str) -> RgbImage {
    render(sandbox, 0, &format!("--size 320x180 {flags} -o still.png"));
    image::open(sandbox.path("still.png")).unwrap().into_rgb8()
}

#[test]
fn each_flag_changes_the_picture_of_a_saved_take_in_its_own_way() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    RgbImage::from_pixel(8, 8, Rgb([200, 0, 0])).save(sandbox.path("red.png")).unwrap();
    sandbox.write("bold.otf", include_bytes!("../../show/fonts/Inter-Bold.otf"));
    let mut seen = vec![still(&sandbox, "")];
    for flags in [
        "--theme neon",
        "--theme wood",
        "--theme blueprint",
        "--theme gold",
        "--palette white,teal",
        "--background navy",
        "--background navy,black",
        "--background red.png",
        "--logo red.png",
        "--title Air",
        "--title Air --font bold.otf",
        "--subtitle Air",
        "--keys bars",
        "--note-names",
        "--marble-picture red.png",
        "--marble-picture ★",
        "--layers ground,keys",
    ] {
        let picture = still(&sandbox, flags);
        assert!(!seen.contains(&picture), "{flags}");
        seen.push(picture);
    }
    // The camera follows the first marble, and has drawn back by the time of the usual still.
    let at = |flags| still(&sandbox, &format!("--at {lead_in} {flags}"));
    assert!(at("--camera follow") != at("--camera still"));
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let (sandbox, _) = solved(&TWO_NOTES);
    sandbox.write("page.png", "<!doctype html>");
    for (flag, name) in [("font", "page.png"), ("logo", "page.png"), ("background", "none.jpg")] {
        let said = render(&sandbox, 2, &format!("--{flag} {name} -o still.png"));
        assert!(said.contains(name), "{said}");
    }
    assert!(render(&sandbox, 2, "--background reddish -o still.png").contains("reddish"));
}

#[test]
fn a_take_keeps_its_logo_once_the_file_is_lost() {
    let (sandbox, _) = solved(&TWO_NOTES);
    let plain = still(&sandbox, "");
    RgbImage::from_pixel(8, 8, Rgb([200, 0, 0])).save(sandbox.path("red.png")).unwrap();
    let flags = ["--size", "160x90", "--logo", "red.png", "-o", "take.json"];
    sandbox.expect(0, &[&["solve", "song.mid"], &flags[..]].concat());
    let with_logo = still(&sandbox, "");
    std::fs::remove_file(sandbox.path("red.png")).unwrap();
    assert!(with_logo != plain && still(&sandbox, "") == with_logo);
}

#[test]
fn a_take_keeps_its_captions_and_its_marbles_pictures() {
    let (sandbox, _) = solved(&TWO_NOTES);
    RgbImage::from_pixel(8, 8, Rgb([200, 0, 0])).save(sandbox.path("red.png")).unwrap();
    let captions = ["--caption", "0-60 One, \"two\"", "--caption", "-1:00 Three"];
    let solve = |flags: &[&str]| {
        let usual = ["solve", "song.mid", "--size", "160x90", "-o", "take.json"];
        sandbox.expect(0, &[&usual[..], &captions, flags].concat());
    };
    solve(&["--marble-picture", "red.png"]);
    let for_all = still(&sandbox, "");
    solve(&["--marble-picture", "★", "--track-pictures", "0=red.png"]);
    std::fs::remove_file(sandbox.path("red.png")).unwrap();
    assert!(still(&sandbox, "") == for_all);
    assert!(still(&sandbox, "--track-pictures 5=A") != for_all);
    let take: serde_json::Value = serde_json::from_slice(&sandbox.read("take.json")).unwrap();
    assert_eq!(take["look"]["captions"], serde_json::json!(["0-60 One, \"two\"", "0-60 Three"]));
    for (caption, status, says) in [("Soon", 2, "5-8 Wait for it"), ("90- Late", 0, "never shown")]
    {
        let args = ["render", "take.json", "--caption", caption, "-o", "still.png"];
        assert!(sandbox.expect(status, &args).stderr.contains(says), "{caption}");
    }
}

#[test]
fn a_letter_that_no_font_has_is_named_in_a_warning() {
    let (sandbox, _) = solved(&TWO_NOTES);
    // Unicode has not given this number to any letter.
    let said = render(&sandbox, 0, "--title A\u{378} -o still.png");
    assert!(said.contains("warning") && said.contains("U+0378"), "{said}");
    assert!(!render(&sandbox, 0, "--title Dvořák–Чайковский -o still.png").contains("warning"));
}
