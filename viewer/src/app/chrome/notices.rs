//! Messages in the window: progress, passing news, and a mistake that stands.

use std::time::{Duration, Instant};

use super::{Chrome, MARGIN};
use crate::app::command::Command;
use crate::app::exporting::Exporting;
use crate::app::loading::Loading;
use crate::draw::{Align, Face, Rect, Rgba, TextStyle};

/// News is shown for this long, and for a little more with each of its letters.
const TIME_TO_NOTICE: Duration = Duration::from_secs(2);
const TIME_PER_LETTER: Duration = Duration::from_millis(50);
const MOST_NEWS: usize = 4;
const MOST_LINES: usize = 14;
/// Work that is done sooner than this shows no progress, which would only flicker.
const PATIENCE: f64 = 0.15;

#[derive(Default)]
pub(in crate::app) struct Notices {
    /// Why the scene cannot be loaded, until it can.
    pub error: Option<String>,
    news: Vec<News>,
}

struct News {
    text: String,
    is_bad: bool,
    until: Instant,
}

impl Notices {
    pub fn say(&mut self, text: String) {
        self.add(text, false);
    }

    /// Tells of something that failed, and that no save will mend.
    pub fn regret(&mut self, text: String) {
        self.add(text, true);
    }

    fn add(&mut self, text: String, is_bad: bool) {
        let until = Instant::now() + TIME_TO_NOTICE + TIME_PER_LETTER * text.len().min(200) as u32;
        self.news.retain(|other| other.text != text);
        self.news.push(News { text, is_bad, until });
    }

    pub fn draw(&mut self, chrome: &mut Chrome) {
        self.news.retain(|news| Instant::now() < news.until);
        let mut top = chrome.px(MARGIN).round();
        let news = self.news.iter().rev().take(MOST_NEWS).map(|news| (&news.text, news.is_bad));
        for (text, is_bad) in self.error.iter().map(|error| (error, true)).chain(news) {
            let (style, stripe) = match is_bad {
                true => (chrome.plain(14.0).face(Face::Mono), chrome.inks.bad),
                false => (chrome.plain(13.0), chrome.inks.accent),
            };
            top = notice(chrome, text, top, style, stripe);
        }
    }
}

/// Draws a message at the left, and returns where the next one goes.
fn notice(chrome: &mut Chrome, text: &str, top: f64, style: TextStyle, stripe: Rgba) -> f64 {
    let (margin, leading) = (chrome.px(MARGIN).round(), (1.4 * style.size).round());
    let room = chrome.stage.width() - 4.5 * margin;
    // An excerpt of source follows the first line. Wrapped, it would part from its underline.
    let (message, excerpt) = text.split_once('\n').unwrap_or((text, ""));
    let longest = excerpt.lines().max_by_key(|line| line.chars().count()).unwrap_or("");
    let small = style.fitted(longest, room);
    let message =
        style.wrap(message, room).into_iter().map(|line| (line, style.fitted(line, room)));
    let lines: Vec<_> =
        message.chain(excerpt.lines().map(|line| (line, small))).take(MOST_LINES).collect();

    let width = lines.iter().map(|(line, style)| style.width(line)).fold(0.0, f64::max);
    let size = ((width + 2.5 * margin).round(), leading * lines.len() as f64 + margin);
    let area = Rect::from_origin_size((margin, top), size);
    chrome.panel(area);
    let x = area.x0 + 0.7 * margin;
    chrome.canvas.line(
        (x, area.y0 + 0.7 * margin),
        (x, area.y1 - 0.7 * margin),
        chrome.px(3.0),
        stripe,
    );
    for (row, (line, style)) in lines.into_iter().enumerate() {
        let baseline = top + 0.5 * margin + leading * (row as f64 + 0.74);
        chrome.canvas.text(line, (area.x0 + 1.5 * margin, baseline), style);
    }
    area.y1 + 0.5 * margin
}

/// Shows how far the solver is: across the empty window if `alone`, or as a line over the scene.
pub(in crate::app) fn progress(chrome: &mut Chrome, loading: &Loading, alone: bool) {
    let (stage, inks, done) = (chrome.stage, chrome.inks, loading.fraction());
    let elapsed = loading.started.elapsed().as_secs_f64();
    if elapsed < PATIENCE {
        return;
    }
    if !alone {
        let line = Rect { y1: chrome.px(3.0), ..stage };
        chrome.canvas.rect(line, inks.line);
        return chrome.canvas.rect(Rect { x1: done * line.x1, ..line }, inks.accent);
    }
    let (middle, half) = (stage.center(), chrome.px(190.0).min(0.4 * stage.width()));
    let name = loading.request.source.to_string();
    let heading = chrome.plain(28.0).face(Face::Serif).align(Align::Centre);
    chrome.canvas.text(
        "Running time backwards",
        (middle.x, middle.y - chrome.px(64.0)),
        heading.fitted("Running time backwards", 2.0 * half),
    );
    let small = chrome.muted(14.0).align(Align::Centre);
    chrome.canvas.text(
        &name,
        (middle.x, middle.y - chrome.px(34.0)),
        small.fitted(&name, 0.9 * stage.width()),
    );

    let (left, width) = (middle.x - half, chrome.px(4.0));
    let tip = (left + 2.0 * half * done, middle.y);
    chrome.canvas.line((left, middle.y), (middle.x + half, middle.y), width, inks.line);
    chrome.canvas.line((left, middle.y), tip, width, inks.accent);
    chrome.canvas.glow(tip, 8.0 * width, inks.accent.faded(0.5));
    chrome.canvas.ball(tip, 2.0 * width, inks.accent, 1.0);
    chrome.canvas.text(&status(done, elapsed), (middle.x, middle.y + chrome.px(38.0)), small);
}

/// Shows how far an export is, at the foot of the scene, with a button that stops it.
pub(in crate::app) fn export_progress(chrome: &mut Chrome, export: &Exporting) {
    let (margin, done) = (chrome.px(MARGIN).round(), export.fraction());
    let foot = chrome.bar.map_or(chrome.stage.y1, |bar| bar.y0) - margin;
    let right = (margin + chrome.px(380.0)).min(chrome.stage.x1 - margin);
    let area = Rect::new(margin, foot - chrome.px(70.0), right, foot).round();
    chrome.panel(area);
    let inside = area.inflate(-margin, -margin);
    let button =
        Rect { x0: inside.x1 - chrome.px(70.0), y1: inside.y0 + chrome.px(28.0), ..inside };
    chrome.labelled_button(button, "Cancel", Command::CancelExport, false);

    let name = export.path.file_name().unwrap_or_default().display();
    let (name, room) = (format!("Exporting {name}"), button.x0 - inside.x0 - margin);
    let style = chrome.plain(13.0).fitted(&name, room);
    chrome.canvas.text(&name, (inside.x0, inside.y0 + chrome.px(10.0)), style);
    let status = status(done, export.started.elapsed().as_secs_f64());
    chrome.canvas.text(&status, (inside.x0, inside.y0 + chrome.px(27.0)), chrome.muted(12.0));
    for (share, colour) in [(1.0, chrome.inks.line), (done, chrome.inks.accent)] {
        let tip = (inside.x0 + share * inside.width(), inside.y1);
        chrome.canvas.line((inside.x0, inside.y1), tip, chrome.px(4.0), colour);
    }
}

/// How much is done after some seconds, and how long the rest may take.
fn status(done: f64, elapsed: f64) -> String {
    let percent = 100.0 * done;
    match (elapsed * (1.0 - done) / done).ceil() {
        _ if elapsed < 1.0 || done < 0.02 => format!("{percent:.0}%"),
        left @ ..100.0 => format!("{percent:.0}%, about {left:.0} s left"),
        left => format!("{percent:.0}%, about {:.0} min left", left / 60.0),
    }
}
