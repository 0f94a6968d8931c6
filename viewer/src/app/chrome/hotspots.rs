//! The parts of the window that take presses.

use crate::app::command::Command;
use crate::draw::Rect;

/// What a part of the window does when it is pressed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spot {
    Button(Command),
    /// Seeks to the pointer's place between two x's.
    Scrubber(f64, f64),
    /// Scrolls to the pointer's place between two y's.
    Scrollbar(f64, f64),
    /// Keeps the press from the scene behind.
    Blank,
}

/// The parts of the window that take presses, from back to front.
#[derive(Default)]
pub(in crate::app) struct Hotspots(pub(super) Vec<(Rect, Spot)>);

impl Hotspots {
    /// What a click or a drag means where it began. Other commands pass through.
    pub fn translate(&self, command: Command) -> Option<Command> {
        let (from, to) = match command {
            Command::Click(at) => (at, at),
            Command::Drag { from, to, .. } => (from, to),
            _ => return Some(command),
        };
        match self.0.iter().rfind(|(area, _)| area.contains(from)).map(|&(_, spot)| spot) {
            None => Some(command),
            Some(Spot::Scrubber(left, right)) => {
                Some(Command::Seek((to.x - left) / (right - left)))
            }
            Some(Spot::Scrollbar(top, bottom)) => {
                Some(Command::Scroll((to.y - top) / (bottom - top)))
            }
            Some(Spot::Button(pressed)) if command == Command::Click(to) => Some(pressed),
            Some(_) => None,
        }
    }
}
