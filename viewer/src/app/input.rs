//! Keys and the pointer, turned into commands.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::command::Command;
use crate::draw::Point;

/// How far the arrow keys seek, in seconds.
const SEEK: f64 = 5.0;
/// A press that moves further than this many pixels is a drag, and no longer a click.
const CLICK_SLACK: f64 = 4.0;
/// The most notches of the wheel that one event counts for.
const MOST_NOTCHES: f64 = 3.0;

/// Reads the window's events in the order in which they came, so that none is lost in a slow frame.
pub(super) struct Input {
    subscriber: usize,
    /// What this system reports for one notch of a wheel. A trackpad reports parts of that.
    notch: f64,
    commands: Vec<Command>,
    pub pointer: Point,
    /// Where the button went down, and whether the pointer has left that place since.
    press: Option<(Point, bool)>,
}

impl Input {
    pub fn new(notch: f64) -> Self {
        let subscriber = register_input_subscriber();
        Self {
            subscriber,
            notch,
            commands: Vec::new(),
            pointer: Point::new(-1.0, -1.0),
            press: None,
        }
    }

    /// The commands since the last frame.
    pub fn commands(&mut self) -> Vec<Command> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.commands)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.press, Some((_, true)))
    }

    fn key(&mut self, command: Command, repeat: bool) {
        if !repeat || command.repeats() {
            self.commands.push(command);
        }
    }
}

/// Whether a key is pressed as a shortcut. Ctrl with Alt is AltGr, which types brackets on many
/// layouts.
fn is_shortcut(held: KeyMods) -> bool {
    held.logo || (held.ctrl && !held.alt)
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        let command = match key {
            KeyCode::O if is_shortcut(held) => Command::Open,
            KeyCode::E if is_shortcut(held) => Command::Export,
            KeyCode::Q if is_shortcut(held) => Command::Quit,
            KeyCode::Tab => Command::Focus(None),
            KeyCode::Backspace | KeyCode::Delete => Command::Erase,
            KeyCode::Space => Command::PlayOrPause,
            KeyCode::Left => Command::Skip(-SEEK),
            KeyCode::Right => Command::Skip(SEEK),
            KeyCode::Up => Command::Up,
            KeyCode::Down => Command::Down,
            KeyCode::Home => Command::Seek(0.0),
            KeyCode::End => Command::Seek(1.0),
            KeyCode::Enter | KeyCode::KpEnter => Command::Choose(None),
            KeyCode::Escape => Command::Dismiss,
            KeyCode::F1 => Command::Help,
            KeyCode::F11 => Command::FullScreen,
            _ => return,
        };
        self.key(command, repeat);
    }

    fn char_event(&mut self, character: char, held: KeyMods, repeat: bool) {
        if !is_shortcut(held) && !character.is_control() {
            self.commands.push(Command::Typed { character, repeat });
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, distance: f32) {
        let notches = (f64::from(distance) / self.notch).clamp(-MOST_NOTCHES, MOST_NOTCHES);
        self.commands.push(Command::Zoom(notches, Some(self.pointer)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.pointer = (x, y).into();
            self.press = Some((self.pointer, false));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let to = Point::from((x, y));
        if let Some((from, dragging)) = self.press
            && (dragging || from.distance(to) > CLICK_SLACK)
        {
            let by = to - if dragging { self.pointer } else { from };
            self.commands.push(Command::Drag { from, to, by });
            self.press = Some((from, true));
        }
        self.pointer = to;
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if let Some((at, false)) = self.press.take_if(|_| button == MouseButton::Left) {
            self.commands.push(Command::Click(at));
        }
    }
}
