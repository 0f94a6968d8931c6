//! Other keyboards, other screens, and windows of any size.

use super::desktop::{Desktop, SCREEN, difference};
use super::{paused_at_six, with_take};

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn letter_keys_work_in_russian_and_in_greek() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    for layout in ["ru", "gr"] {
        desktop.run("setxkbmap", layout);
        // The key that a US keyboard marks S.
        desktop.xdotool("key 39");
        desktop.line("saved ");
    }
    desktop.run("setxkbmap", "us");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn every_overlay_outlives_a_window_of_one_pixel() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    desktop.xdotool("key p a o g");
    for (width, height) in [(1, 1), (1, 500), (500, 1), (30, 20), SCREEN] {
        let resize = format!("search --name Retrograde windowsize --sync {width} {height}");
        desktop.xdotool(&format!("{resize} mousemove 0 0"));
        desktop.after("key h");
        desktop.after("key g");
    }
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn on_a_200_percent_screen_the_window_has_twice_the_pixels() {
    let (sandbox, _) = with_take();
    let desktop = Desktop::open_at(192, &sandbox, &["play", "take.json", "--paused"]);
    assert_eq!(desktop.after("").1.dimensions(), (2 * SCREEN.0, 2 * super::STAGE.1));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_button_explains_itself_while_the_pointer_rests_on_it() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    let (plain, above_bar) = (desktop.after("").1, [20, 648, 200, 24]);
    desktop.xdotool("mousemove 70 700");
    desktop.until_screen("the tip", |screen| difference(screen, &plain, above_bar) > 0.1);
    desktop.xdotool("mousemove 640 20");
    desktop.until_screen("no tip", |screen| difference(screen, &plain, above_bar) < 0.01);
    desktop.quit();
}
