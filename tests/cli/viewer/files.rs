//! Open and Export.

use std::os::unix::fs::PermissionsExt;

use super::desktop::{DIALOG, Desktop, eventually};
use super::{paused_at_six, tune, with_take};
use crate::harness::Sandbox;

const OPEN: &str = "mousemove 70 700 click 1";
const EXPORT: &str = "mousemove 150 700 click 1";

/// Stands in for the desktop's dialog, and answers with this name.
fn answer_with(sandbox: &Sandbox, name: &str) {
    sandbox.write(DIALOG, format!("#!/bin/sh\necho '{}'\n", sandbox.path(name).display()));
    std::fs::set_permissions(sandbox.path(DIALOG), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn open_plays_another_file_and_a_bad_one_keeps_the_last_scene() {
    let (sandbox, _) = with_take();
    let desktop = paused_at_six(&sandbox);
    let before = desktop.after("");
    sandbox.write("page.mid", "<!doctype html>");
    answer_with(&sandbox, "page.mid");
    desktop.xdotool(OPEN);
    assert!(desktop.line("error: ").contains("page.mid"));
    assert!(desktop.after("") == before);

    sandbox.write("other tune.ron", tune("", "C4"));
    answer_with(&sandbox, "other tune.ron");
    desktop.xdotool("key ctrl+o");
    assert!(desktop.line("playing ").ends_with("other tune.ron"));
    sandbox.write("other tune.ron", tune("theme: Light", "C4"));
    desktop.line("reloaded");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn export_writes_what_render_would_and_quitting_leaves_nothing_behind() {
    let (sandbox, _) = with_take();
    sandbox.expect(0, &["render", "take.json", "--at", "6", "-o", "wanted.png"]);
    let desktop = paused_at_six(&sandbox);
    answer_with(&sandbox, "still.png");
    desktop.xdotool(EXPORT);
    assert!(desktop.line("exported ").ends_with("still.png"));
    assert!(sandbox.read("still.png") == sandbox.read("wanted.png"));

    answer_with(&sandbox, "film");
    let names = sandbox.names();
    desktop.xdotool("key e");
    eventually("the export to begin", || (sandbox.names() != names).then_some(()));
    desktop.quit();
    assert_eq!(sandbox.names(), names);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_scenario_is_reloaded_after_its_folder_was_deleted_and_made_again() {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", tune("", "C4"));
    let desktop = Desktop::open(&sandbox, &["play", "tune.ron", "--paused"]);
    std::fs::remove_dir_all(sandbox.path("")).unwrap();
    desktop.line("error: ");
    std::fs::create_dir(sandbox.path("")).unwrap();
    sandbox.write("tune.ron", tune("", "D4 E"));
    assert_eq!(desktop.line("reloaded, "), "and solved again");
    desktop.quit();
}
