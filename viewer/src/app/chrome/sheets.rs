//! The help and the gallery.

use retrograde_scenarios::{Bundled, SceneSource};

use super::{Chrome, Spot};
use crate::app::input::{CONTROLS, Command};
use crate::app::player::Player;
use crate::draw::{Align, Face, Rect, TextStyle};

const HELP_WIDTH: f64 = 380.0;
const HELP_LINE: f64 = 22.0;
const GALLERY_WIDTH: f64 = 420.0;
const GALLERY_HEADER: f64 = 84.0;
/// The least height of an entry. If they do not all fit, the list scrolls with its mark.
const ENTRY: f64 = 36.0;

pub(in crate::app) fn help(chrome: &mut Chrome, player: Option<&Player>) {
    let controls: Vec<_> =
        CONTROLS.iter().chain(player.map_or(&[][..], Player::controls)).collect();
    chrome.canvas.rect(chrome.canvas.area(), chrome.inks.sky.faded(0.6));
    let width = chrome.px(HELP_WIDTH).min(chrome.stage.width() - chrome.px(16.0));
    let height = chrome.px(76.0 + HELP_LINE * controls.len() as f64);
    let area = Rect::from_center_size(chrome.stage.center(), (width, height)).round();
    chrome.panel(area);
    let heading = chrome.plain(22.0).face(Face::Serif).align(Align::Centre);
    chrome.canvas.text("Controls", (area.center().x, area.y0 + chrome.px(38.0)), heading);
    let keys = TextStyle { colour: chrome.inks.accent, ..chrome.plain(13.0) };
    let (keys, gutter) = (keys.face(Face::Mono).align(Align::Right), area.x0 + 0.32 * width);
    for (row, (key, meaning)) in controls.into_iter().enumerate() {
        let baseline = area.y0 + chrome.px(72.0 + HELP_LINE * row as f64);
        chrome.canvas.text(key, (gutter, baseline), keys);
        let style = chrome.plain(13.0).fitted(meaning, 0.62 * width);
        chrome.canvas.text(meaning, (gutter + chrome.px(14.0), baseline), style);
    }
}

/// Whether `source` is this bundled scenario.
pub(in crate::app) fn is_source(bundled: &Bundled, source: &SceneSource) -> bool {
    matches!(source, SceneSource::Bundled(name) if name.eq_ignore_ascii_case(bundled.name))
}

/// The bundled scenarios down the left, beside the one that is `playing`.
pub(in crate::app) fn gallery(chrome: &mut Chrome, marked: usize, playing: &SceneSource) {
    let area = Rect { x1: chrome.px(GALLERY_WIDTH).min(chrome.stage.x1).round(), ..chrome.stage };
    chrome.canvas.rect(area, chrome.inks.sky.faded(0.97));
    chrome.canvas.rect(Rect { x0: area.x1 - 1.0, ..area }, chrome.inks.line);
    chrome.hotspots.0.push((area, Spot::Blank));
    let left = chrome.px(28.0);
    chrome.canvas.text("Retrograde", (left, chrome.px(44.0)), chrome.plain(28.0).face(Face::Serif));
    let hint = "Click a scene, or use ↑ ↓ and Enter. H for help.";
    chrome.canvas.text(hint, (left, chrome.px(66.0)), chrome.muted(12.0));

    let (entries, top) = (retrograde_scenarios::gallery(), chrome.px(GALLERY_HEADER));
    let room = area.y1 - top - chrome.px(8.0);
    let shown = ((room / chrome.px(ENTRY)) as usize).max(1).min(entries.len());
    let first = marked.saturating_sub(shown / 2).min(entries.len() - shown);
    let height = (room / shown as f64).min(chrome.px(1.4 * ENTRY));
    for (row, (index, bundled)) in entries.iter().enumerate().skip(first).take(shown).enumerate() {
        let y = top + height * row as f64;
        let cell = Rect::new(chrome.px(8.0), y, area.x1 - chrome.px(8.0), y + height);
        if index == marked {
            chrome.canvas.rounded(cell, chrome.px(6.0), chrome.inks.accent.faded(0.16));
        }
        chrome.button(cell, Command::Choose(Some(index)));
        entry(chrome, bundled, Rect { x0: left, ..cell }, is_source(bundled, playing));
    }
}

fn entry(chrome: &mut Chrome, bundled: &Bundled, cell: Rect, playing: bool) {
    let middle = cell.center().y;
    if playing {
        let centre = (cell.x0 - chrome.px(10.0), middle - chrome.px(7.0));
        chrome.canvas.ball(centre, chrome.px(4.0), chrome.inks.warm, 1.0);
    }
    let name = chrome.plain(13.0).face(Face::Bold);
    chrome.canvas.text(bundled.name, (cell.x0, middle - chrome.px(2.0)), name);
    let words = chrome.muted(11.0).fitted(bundled.description, cell.width() - chrome.px(6.0));
    chrome.canvas.text(bundled.description, (cell.x0, middle + chrome.px(12.0)), words);
}
