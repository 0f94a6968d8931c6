//! The sheet that lists the controls.

use super::Chrome;
use crate::app::command::CONTROLS;
use crate::draw::{Align, Face, TextStyle};

const WIDTH: f64 = 400.0;
const LINE: f64 = 20.0;

/// Lists the window's controls, and then those of the scene.
pub(in crate::app) fn help(chrome: &mut Chrome, of_scene: &[(&str, &str)]) {
    let controls: Vec<_> = CONTROLS.iter().chain(of_scene).collect();
    let area = chrome.sheet(WIDTH, 76.0 + LINE * controls.len() as f64);
    let heading = chrome.plain(22.0).face(Face::Serif).align(Align::Centre);
    chrome.canvas.text("Controls", (area.center().x, area.y0 + chrome.px(38.0)), heading);
    let keys = TextStyle { colour: chrome.inks.accent, ..chrome.plain(13.0) };
    let (keys, gutter) = (keys.face(Face::Mono).align(Align::Right), area.x0 + 0.28 * area.width());
    for (row, (key, meaning)) in controls.into_iter().enumerate() {
        let baseline = area.y0 + chrome.px(72.0 + LINE * row as f64);
        chrome.canvas.text(key, (gutter, baseline), keys);
        let style = chrome.plain(13.0).fitted(meaning, 0.66 * area.width());
        chrome.canvas.text(meaning, (gutter + chrome.px(14.0), baseline), style);
    }
}
