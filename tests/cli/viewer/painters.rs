//! The window paints on the graphics card and the exporter in memory, each by formulas of its own.
//! They must agree.

use retrograde::settings;

use super::alike;
use super::desktop::{Desktop, STAGE};
use crate::harness::Sandbox;

const SONG: &str = r#"ending: Tune(tempo: 240, voices: ["([C4 E G] D F# A [B3 D5] G4)x5"])"#;

/// Each kind of scene, with what its look adds and a moment at which it is in full flow.
fn scenes() -> Vec<(String, &'static str, &'static str)> {
    let drawn = r#"board: (parts: [Spout(at: (50, 39), width: 6), Ramp(from: (0, 36), to: (9, 24)),
        Peg(at: (50, 22), radius: 4, colour: "gold"), Drawing(file: "dot.png", at: (75, 22), size: 9, angle: 40),
        Words(text: "A", at: (25, 22), size: 9), Field(shape: Rectangle(from: (0, 3), to: (100, 34)))])"#;
    let pads =
        "ending: Targets(places: [(left: 0, right: 3, times: [0, 1]), (left: 20, right: 23)])";
    vec![
        (SONG.into(), r#"note_names: true, logo: "dot.png", logo_place: Right"#, "6"),
        (SONG.into(), r#"camera: Planned, marble_picture: "dot.png", captions: ["0- Wait"]"#, "4"),
        (format!("{SONG}, {drawn}"), r#"background: "dot.png""#, "6"),
        (format!(r#"{SONG}, finale: (file: "dot.png")"#), "", "9"),
        (format!("{SONG}, solver: (beside: true)"), "", "6"),
        ("ending: Bins(counts: [9, 5, 2, 1, 2, 5, 9])".into(), "", "5"),
        (r#"ending: Picture(file: "dot.png")"#.into(), "", "6"),
        (r#"ending: Formation(text: "HI")"#.into(), "", "4"),
        (r#"ending: Swarm(text: "I")"#.into(), "", "1"),
        (pads.into(), "", "2"),
        ("ending: Blocks(digits: 2)".into(), "", "3"),
    ]
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn both_painters_draw_every_kind_of_scene_alike_in_every_theme() {
    let sandbox = Sandbox::new();
    let dot = image::RgbImage::from_fn(8, 6, |x, y| image::Rgb([30 * x as u8, 40 * y as u8, 99]));
    dot.save(sandbox.path("dot.png")).unwrap();
    let themes = settings().iter().find(|it| it.path == "look.theme").unwrap().kind.choices();
    for (fields, look, at) in scenes() {
        let write = |theme: &str| {
            let rest = format!("export: (size: {STAGE:?}), look: (theme: {theme}, {look})");
            sandbox.write("scene.ron", format!("({fields}, {rest})"));
        };
        write(themes[0]);
        let desktop = Desktop::open(&sandbox, &["play", "scene.ron", "--at", at, "--paused"]);
        for (index, theme) in themes.iter().enumerate() {
            if index > 0 {
                write(theme);
                desktop.line("reloaded");
            }
            // A screenshot is the exporter's painting of what the window shows.
            let painted = desktop.after("").1;
            desktop.until_screen(&format!("{theme}: {fields}"), |screen| alike(screen, &painted));
        }
        desktop.quit();
    }
}
