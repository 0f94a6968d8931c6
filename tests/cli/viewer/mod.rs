//! `play`, and the window's controls.

mod desktop;
#[cfg(target_os = "linux")]
mod files;
mod painters;
#[cfg(all(target_os = "linux", feature = "audio"))]
mod speaker;
mod systems;
mod workbench;

use image::{Rgb, RgbImage};
use retrograde_core::{Struck, Take};

use self::desktop::{Desktop, STAGE, difference, eventually};
use crate::harness::Sandbox;

/// The scene, clear of the notices at its top left.
const SCENE: [u32; 4] = [0, 190, STAGE.0, STAGE.1 - 190];
const TOP_LEFT: [u32; 4] = [14, 14, 300, 80];
const TOP_RIGHT: [u32; 4] = [1000, 14, 260, 100];

fn tune(look: &str, notes: &str) -> String {
    format!(
        "Scenario(format: 1,\n look: ({look}), export: (size: {STAGE:?}),\n ending: Tune(tempo: 240, voices: [\"{notes}\"]))"
    )
}

/// A folder that holds `take.json`, a quarter of a minute of music.
fn with_take() -> (Sandbox, Take) {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", tune("", "([C4 E G] D F# A [B3 D5] G4)x8"));
    sandbox.expect(0, &["solve", "tune.ron", "-o", "take.json"]);
    let take = serde_json::from_slice(&sandbox.read("take.json")).unwrap();
    (sandbox, take)
}

fn paused_at_six(sandbox: &Sandbox) -> Desktop<'_> {
    Desktop::open(sandbox, &["play", "take.json", "--at", "6", "--paused"])
}

fn alike(one: &RgbImage, other: &RgbImage) -> bool {
    difference(one, other, SCENE) < 0.004
}

// On macOS and Windows there is always a display, and these would wait for its window to close.
#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_says_so_and_suggests_solve() {
    let said = Sandbox::new().expect(2, &["play", "prelude"]).stderr;
    assert!(said.contains("no display") && said.contains("retrograde solve"), "{said}");
    assert!(!said.contains("panicked"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_command_audits_a_tune_and_says_how_to_render_it() {
    let said = Sandbox::new().expect(0, &[]).stdout;
    assert!(said.contains("lawful") && said.contains("retrograde render"), "{said}");
}

#[test]
fn a_bad_scene_is_refused_before_any_window() {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", tune("theme: Dusk", "C4"));
    assert!(sandbox.expect(2, &["play", "tune.ron"]).stderr.contains("tune.ron:2:"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_window_and_the_exporter_draw_alike() {
    let (sandbox, _) = with_take();
    sandbox
        .expect(0, &["render", "take.json", "--at", "6", "--size", "1280x680", "-o", "still.png"]);
    let still = image::open(sandbox.path("still.png")).unwrap().to_rgb8();
    let desktop = paused_at_six(&sandbox);
    let screen = desktop.until_screen("the exported picture", |screen| alike(screen, &still));
    assert!(desktop.after("").1 == still);
    assert!(!alike(&screen, &desktop.after("key period period").1));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_playhead_steps_seeks_scrubs_reverses_and_loops() {
    let (sandbox, take) = with_take();
    let desktop = paused_at_six(&sandbox);
    let time = |words: &str| desktop.after(words).0;
    assert_eq!(time("key period period period"), 6.05);
    assert_eq!(time("key comma comma comma Right"), 11.0);
    assert_eq!(time("key Left"), 6.0);

    let events = take
        .impacts()
        .into_iter()
        .filter(|hit| matches!(hit.struck, Struck::Marble(_) | Struck::Target(_)));
    let next = events.map(|hit| hit.time).find(|&time| time > 6.0).unwrap();
    assert!((time("key bracketright") - next).abs() < 1e-3);
    assert!(time("key bracketright") > next);
    assert!((time("key bracketleft") - next).abs() < 1e-3);

    let end = time("key End");
    let clicked = time("mousemove 600 700 click 1");
    let dragged = time("mousedown 1 mousemove 700 400 mousemove 960 300 mouseup 1");
    assert!(0.0 < clicked && clicked < 0.4 * end && 0.7 * end < dragged && dragged < end);

    desktop.xdotool("key Up Up Up Up r");
    eventually("reverse play to reach the start", || (time("") == 0.0).then_some(()));
    desktop.xdotool("key l End r");
    eventually("the loop to come round", || (time("") < 0.9 * end).then_some(()));
    assert_eq!(time("key space"), time("sleep 0.2"));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_view_zooms_pans_and_follows_a_marble() {
    let (sandbox, take) = with_take();
    let desktop = paused_at_six(&sandbox);
    let whole = desktop.after("").1;
    for words in
        ["key plus", "click 4", "mousemove 640 300 mousedown 1 mousemove 700 330 mouseup 1"]
    {
        assert!(!alike(&desktop.after(words).1, &whole), "{words}");
        assert!(desktop.after("key 0").1 == whole, "{words}");
    }

    // The keyboard reaches both sides of the window, and begins at the first row that has much ivory.
    let is_ivory = |x: u32, y: u32| whole[(x, y)].0.iter().all(|&part| part > 110);
    let is_keyboard = |&y: &u32| (0..STAGE.0).filter(|&x| is_ivory(x, y)).count() > 320;
    let keys_top = f64::from((0..STAGE.1).find(is_keyboard).unwrap());
    let (left, scale) = (take.targets[0].left, f64::from(STAGE.0) / take.targets.len() as f64);
    let marble = take.marbles.iter().find(|marble| (6.3..7.5).contains(&marble.arrival)).unwrap();
    let place = marble.state_at(6.0, take.gravity).unwrap().position;
    let (x, y) = ((place.x - left) * scale, keys_top - place.y * scale);
    desktop.xdotool(&format!("mousemove {x:.0} {y:.0} click 1 key plus plus"));
    desktop.until_screen("the marble in the middle, and its card", |screen| {
        let middle =
            (0..121).map(|at| screen[(STAGE.0 / 2 - 5 + at % 11, STAGE.1 / 2 - 5 + at / 11)]);
        let has_colour =
            |pixel: &Rgb<u8>| (0..3).all(|part| pixel[part].abs_diff(marble.colour[part]) < 70);
        let is_marble = middle.filter(has_colour).count() > 60;
        is_marble && difference(screen, &whole, TOP_RIGHT) > 0.05
    });
    let bounce = marble.flights.iter().map(|flight| flight.time).find(|&time| time > 6.0);
    assert!((desktop.after("key bracketright").0 - bounce.unwrap_or(marble.arrival)).abs() < 1e-3);
    desktop.xdotool("key Escape");
    let released = desktop.after("").1;
    // Other keys are lit by now, so the keyboard is compared with the whole view of this same moment.
    assert!(difference(&released, &desktop.after("key 0").1, [0, 620, STAGE.0, 50]) < 0.05);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn each_overlay_opens_and_closes() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    let plain = desktop.after("").1;
    for (key, area) in
        [("h", SCENE), ("g", SCENE), ("o", TOP_RIGHT), ("p", TOP_RIGHT), ("a", TOP_RIGHT)]
    {
        desktop.xdotool(&format!("key {key}"));
        desktop.until_screen(key, |screen| difference(screen, &plain, area) > 0.04);
        desktop.xdotool(&format!("key {key}"));
        desktop.until_screen(key, |screen| difference(screen, &plain, area) < 0.004);
    }
    assert!(desktop.after("key o").1 != plain);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn each_save_is_shown_at_the_same_playhead_and_a_mistake_keeps_the_last_good_take() {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", tune("", "C4 E G C5"));
    let desktop = Desktop::open(&sandbox, &["play", "tune.ron", "--at", "2", "--paused"]);
    let dark = desktop.after("").1;

    sandbox.write("tune.ron", tune("theme: Light", "C4 E G C5"));
    assert_eq!(desktop.line("reloaded, "), "with nothing to solve");
    let (time, light) = desktop.after("");
    assert!(time == 2.0 && difference(&dark, &light, SCENE) > 0.5);

    sandbox.write("tune.ron", tune("theme: Light", "C4 H G C5"));
    assert!(desktop.line("error: ").starts_with("tune.ron:3:"));
    let has_red_stripe = |screen: &RgbImage| screen[(24, 30)][0] > 180 && screen[(24, 30)][1] < 80;
    let screen = desktop.until_screen("the mistake", has_red_stripe);
    assert!(difference(&screen, &light, TOP_LEFT) > 0.02);
    assert!(desktop.after("").1 == light);

    sandbox.write("draft", tune("theme: Light", "D4 F A D5"));
    std::fs::rename(sandbox.path("draft"), sandbox.path("tune.ron")).unwrap();
    assert_eq!(desktop.line("reloaded, "), "and solved again");
    let (time, mended) = desktop.after("");
    assert!(time == 2.0 && mended != light);
    desktop.until_screen("the mistake to go", |screen| !has_red_stripe(screen));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn keys_nudge_the_releases_and_cut_their_digits_as_the_flags_do() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    for (key, flags) in [
        ("n", "--nudge 0.001"),
        ("d", "--digits 16"),
        ("u", "--digits 15"),
        ("w", "--digits 15 --beside"),
        ("d", "--nudge 0"),
    ] {
        let render = format!("render take.json --at 6 --size 1280x680 -o still.png {flags}");
        sandbox.expect(0, &render.split(' ').collect::<Vec<_>>());
        desktop.xdotool(&format!("key {key}"));
        desktop.line("reloaded");
        let still = image::open(sandbox.path("still.png")).unwrap().to_rgb8();
        assert!(desktop.after("").1 == still, "{flags}");
    }
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_drawn_board_is_solved_again_when_it_is_saved() {
    let board = |radius: u8| {
        let pegs = (0..60).map(|peg| {
            let (row, column) = (peg / 10, peg % 10);
            let (x, y) = (6 + 20 * column + 8 * (row % 2), 30 + 14 * row);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)
        });
        let pegs: String = pegs.collect();
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 112">{pegs}</svg>"#)
    };
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", tune("", "C4 E G C5"));
    sandbox.write("board.svg", board(2));
    let desktop =
        Desktop::open(&sandbox, &["play", "tune.ron", "--board", "board.svg", "--paused"]);
    let before = desktop.after("").1;
    sandbox.write("board.svg", board(3));
    assert_eq!(desktop.line("reloaded, "), "and solved again");
    assert!(!alike(&desktop.after("").1, &before));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_bare_command_opens_the_gallery_which_leads_to_the_blocks() {
    let (sandbox, gallery) = (Sandbox::new(), retrograde_scenarios::gallery());
    let desktop = Desktop::open(&sandbox, &[]);
    desktop.xdotool("mousemove 100 140 click 1");
    assert_eq!(desktop.line("playing "), gallery[1].name);

    let blocks = gallery.iter().position(|bundled| bundled.name == "blocks-3").unwrap();
    desktop.xdotool(&format!("key g{} Return", " Down".repeat(blocks - 1)));
    assert_eq!(desktop.line("playing "), "blocks-3");
    let three_digits = desktop.after("key End").1;
    desktop.xdotool("key v");
    desktop.line("reloaded");
    assert!(!alike(&desktop.after("key End").1, &three_digits));
    desktop.quit();
}
