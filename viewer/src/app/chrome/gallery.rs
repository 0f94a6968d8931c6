//! The list of bundled scenarios, down the left of the window.

use retrograde_scenarios::{Bundled, SceneSource, gallery};

use super::{Chrome, Spot};
use crate::app::command::Command;
use crate::draw::{Face, Rect};

const WIDTH: f64 = 420.0;
const HEADER: f64 = 84.0;
/// The least height of an entry. If they do not all fit, the list scrolls.
const ENTRY: f64 = 38.0;
const SCROLLBAR: f64 = 16.0;

/// Where the list stands. It stays there while it is closed.
#[derive(Default)]
pub(in crate::app) struct Gallery {
    /// The entry that Enter would choose.
    pub marked: usize,
    /// The entry at the top. A trackpad scrolls by parts of one.
    top: f64,
    /// How many entries fitted when it was last drawn.
    shown: usize,
}

impl Gallery {
    /// Marks the next entry or the one before, and scrolls no more than it takes to show it.
    pub fn step(&mut self, down: bool) {
        let entries = gallery().len();
        self.marked = (self.marked + if down { 1 } else { entries - 1 }) % entries;
        let least = (self.marked + 1).saturating_sub(self.shown.max(1));
        self.top = self.first().clamp(least, self.marked) as f64;
    }

    /// Scrolls down by some entries.
    pub fn scroll_by(&mut self, entries: f64) {
        self.top = (self.top + entries).max(0.0).min(self.hidden() as f64);
    }

    /// Scrolls to a share of the way down.
    pub fn scroll_to(&mut self, share: f64) {
        self.scroll_by(share * self.hidden() as f64 - self.top);
    }

    fn hidden(&self) -> usize {
        gallery().len() - self.shown
    }

    fn first(&self) -> usize {
        (self.top.round() as usize).min(self.hidden())
    }

    /// Draws the list, with a dot beside the scene that is `playing`.
    pub fn draw(&mut self, chrome: &mut Chrome, playing: &SceneSource) {
        let foot = chrome.bar.map_or(chrome.stage.y1, |bar| bar.y0);
        let area = Rect::new(0.0, 0.0, chrome.px(WIDTH).min(chrome.stage.x1).round(), foot);
        chrome.canvas.rect(area, chrome.inks.sky.faded(0.97));
        chrome.canvas.rect(Rect { x0: area.x1 - 1.0, ..area }, chrome.inks.line);
        chrome.cover(area);
        let (left, name) = (chrome.px(28.0), chrome.plain(28.0).face(Face::Serif));
        chrome.canvas.text("Retrograde", (left, chrome.px(44.0)), name);
        let hint = "Choose a scene, or drop a song or a picture here.";
        chrome.canvas.text(hint, (left, chrome.px(66.0)), chrome.muted(12.0));

        let inset = chrome.px(8.0);
        let right = area.x1 - chrome.px(SCROLLBAR);
        let list = Rect::new(inset, chrome.px(HEADER), right, area.y1 - inset);
        self.shown = ((list.height() / chrome.px(ENTRY)) as usize).clamp(1, gallery().len());
        let height = (list.height() / self.shown as f64).min(chrome.px(1.4 * ENTRY));
        let entries = gallery().iter().enumerate().skip(self.first()).take(self.shown);
        for (row, (index, bundled)) in entries.enumerate() {
            let y0 = list.y0 + height * row as f64;
            let cell = Rect { y0, y1: y0 + height, ..list };
            if index == self.marked {
                chrome.canvas.rounded(cell, chrome.px(6.0), chrome.inks.accent.faded(0.16));
            }
            chrome.button(cell, Command::Choose(Some(index)));
            entry(chrome, bundled, Rect { x0: left, ..cell }, playing);
        }
        if self.hidden() > 0 {
            self.scrollbar(chrome, Rect { x0: list.x1, x1: area.x1, ..list });
        }
    }

    fn scrollbar(&self, chrome: &mut Chrome, track: Rect) {
        let each = track.height() / gallery().len() as f64;
        let (top, length) = (track.y0 + each * self.first() as f64, each * self.shown as f64);
        let (x, width) = (track.center().x, chrome.px(5.0));
        chrome.canvas.line((x, track.y0), (x, track.y1), width, chrome.inks.line.faded(0.5));
        chrome.canvas.line((x, top), (x, top + length), width, chrome.inks.muted);
        let reach = Spot::Scrollbar(track.y0 + 0.5 * length, track.y1 - 0.5 * length);
        chrome.hotspots.0.push((track, reach));
    }
}

fn entry(chrome: &mut Chrome, bundled: &Bundled, cell: Rect, playing: &SceneSource) {
    let middle = cell.center().y;
    if matches!(playing, SceneSource::Bundled(name) if name.eq_ignore_ascii_case(bundled.name)) {
        let centre = (cell.x0 - chrome.px(10.0), middle - chrome.px(7.0));
        chrome.canvas.ball(centre, chrome.px(4.0), chrome.inks.warm, 1.0);
    }
    let name = chrome.plain(13.0).face(Face::Bold);
    chrome.canvas.text(bundled.name, (cell.x0, middle - chrome.px(2.0)), name);
    let words = chrome.muted(11.0).fitted(bundled.description, cell.width() - chrome.px(6.0));
    chrome.canvas.text(bundled.description, (cell.x0, middle + chrome.px(12.0)), words);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_moves_only_when_the_mark_would_leave_it() {
        let mut list = Gallery { shown: 3, ..Gallery::default() };
        let tops = [true, true, true, false, false, false, false].map(|down| {
            list.step(down);
            list.first()
        });
        assert_eq!(tops, [0, 0, 1, 1, 1, 0, gallery().len() - 3]);
    }

    #[test]
    fn small_scrolls_add_up_and_stop_at_the_ends() {
        let mut list = Gallery { shown: 3, ..Gallery::default() };
        list.scroll_by(-5.0);
        (0..20).for_each(|_| list.scroll_by(0.1));
        assert_eq!(list.first(), 2);
        list.scroll_to(7.0);
        assert_eq!(list.first(), gallery().len() - 3);
    }
}
