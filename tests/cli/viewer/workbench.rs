//! The buttons of the blocks' workbench.

use super::desktop::{Desktop, difference, eventually};
use crate::harness::Sandbox;

const COUNTER: [u32; 4] = [660, 14, 600, 46];
const BUTTONS: [&str; 5] = ["Start", "Step back", "Step on", "End", "Reverse"];

fn press(name: &str) -> String {
    let place = BUTTONS.iter().position(|button| *button == name).unwrap();
    format!("mousemove {} 659 click 1", 70 + 104 * place)
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_buttons_step_inside_the_burst_of_eleven_digits_and_reverse_to_zero() {
    let sandbox = Sandbox::new();
    sandbox.write("eleven.ron", "Scenario(ending: Blocks(digits: 11, seconds: 2))");
    let desktop = Desktop::open(&sandbox, &["play", "eleven.ron", "--at", "0.9", "--paused"]);
    let [burst, on, back, start, end] = ["Step on", "Step on", "Step back", "Start", "End"]
        .map(|name| desktop.after(&press(name)).1);
    assert!(difference(&burst, &on, COUNTER) > 0.0);
    assert_eq!(difference(&burst, &back, COUNTER), 0.0);
    assert!(difference(&start, &end, COUNTER) > 0.05);

    desktop.xdotool(&press("Reverse"));
    let returned =
        eventually("the start", || Some(desktop.after("")).filter(|(time, _)| *time == 0.0));
    assert_eq!(difference(&start, &returned.1, COUNTER), 0.0);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn typed_masses_and_the_classroom_show_what_a_scenario_with_them_would() {
    let sandbox = Sandbox::new();
    sandbox.write("usual.ron", "Scenario(ending: Blocks())");
    sandbox.write("typed.ron", "Scenario(ending: Blocks(masses: (0.5, 1e3), classroom: true))");
    let ending = |name, keys: &[&str]| {
        let desktop = Desktop::open(&sandbox, &["play", name, "--paused"]);
        for keys in keys {
            desktop.xdotool(keys);
            desktop.line("reloaded");
        }
        let end = desktop.after("key End").1;
        desktop.quit();
        end
    };
    let typed = ending("usual.ron", &["key t 1 e 3 Tab 0 period 5 Return", "key k"]);
    assert!(typed == ending("typed.ron", &[]));
}
