//! The sheet on which the blocks' masses are typed.

use super::Chrome;
use crate::app::command::Command;
use crate::app::masses_form::MassesForm;
use crate::draw::{Align, Face, Rect, TextStyle};

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 330.0;
const PADDING: f64 = 24.0;
const HINT: &str = "Any positive numbers, such as 64, 0.5, 1e20 or 1/3. \
    A ratio of 1, 100, 10000… counts out the digits of π.";

pub(in crate::app) fn masses(chrome: &mut Chrome, form: &MassesForm) {
    let inside = chrome.sheet(WIDTH, HEIGHT).inset(-chrome.px(PADDING));
    let scale = chrome.px(1.0);
    let down = |points: f64| inside.y0 + points * scale;
    let heading = chrome.plain(22.0).face(Face::Serif).align(Align::Centre);
    chrome.canvas.text("Masses", (inside.center().x, down(16.0)), heading);

    let labels = [("m, by the wall", chrome.inks.warm), ("M, sliding in", chrome.inks.accent)];
    for (index, (label, colour)) in labels.into_iter().enumerate() {
        let top = 44.0 + 70.0 * index as f64;
        chrome.canvas.text(
            label,
            (inside.x0, down(top)),
            TextStyle { colour, ..chrome.plain(13.0) },
        );
        field(chrome, form, index, Rect { y0: down(top + 8.0), y1: down(top + 46.0), ..inside });
    }

    let (words, style) = match &form.error {
        Some(error) => {
            (error.as_str(), TextStyle { colour: chrome.inks.bad, ..chrome.plain(12.0) })
        }
        None => (HINT, chrome.muted(12.0)),
    };
    for (row, line) in style.wrap(words, inside.width()).into_iter().take(3).enumerate() {
        let anchor = (inside.x0, down(188.0 + 17.0 * row as f64));
        chrome.canvas.text(line, anchor, style.fitted(line, inside.width()));
    }

    let run = Rect { x0: inside.x1 - 96.0 * scale, y0: inside.y1 - 34.0 * scale, ..inside };
    let cancel = Rect { x0: run.x0 - 106.0 * scale, x1: run.x0 - 10.0 * scale, ..run };
    chrome.labelled_button(cancel, "Cancel", Command::Dismiss, false);
    chrome.labelled_button(run, "Run", Command::Choose(None), true);
}

fn field(chrome: &mut Chrome, form: &MassesForm, index: usize, area: Rect) {
    let (inks, text, has_focus) = (chrome.inks, &form.fields[index], form.focus == index);
    let edge = if has_focus { inks.accent } else { inks.line };
    chrome.canvas.rounded(area.inset(chrome.px(1.0)), chrome.px(7.0), edge);
    chrome.canvas.rounded(area, chrome.px(6.0), inks.sky);
    chrome.button(area, Command::Focus(Some(index)));

    let room = area.inflate(-chrome.px(10.0), -chrome.px(7.0));
    let style = chrome.plain(20.0).face(Face::Mono).fitted(text, room.width());
    let end = room.x0 + style.width(text);
    if has_focus && form.selected {
        chrome.canvas.rect(Rect { x1: end, ..room }, inks.accent.faded(0.35));
    } else if has_focus {
        chrome.canvas.rect(Rect { x0: end, x1: end + chrome.px(2.0), ..room }, inks.text);
    }
    chrome.canvas.text(text, (room.x0, room.center().y + 0.35 * style.size), style);
}
