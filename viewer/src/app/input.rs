//! Keys and the pointer, turned into commands.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::draw::{Offset, Point};

/// How far the arrow keys seek, in seconds.
const SEEK: f64 = 5.0;
/// The zoom of one key press or one notch of the wheel.
const ZOOM_STEP: f64 = 1.25;
/// A press that moves further than this many pixels is a drag, and no longer a click.
const CLICK_SLACK: f64 = 4.0;

/// Something that the user asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    PlayOrPause,
    Reverse,
    /// By this many seconds.
    Skip(f64),
    /// To this share of the whole.
    Seek(f64),
    StepFrame(Way),
    StepEvent(Way),
    /// Faster or slower, or through the gallery's list while that is open.
    Up,
    Down,
    ShiftSpeed(isize),
    NormalSpeed,
    Loop,
    Mute,
    /// By this factor, about a pixel or the middle.
    Zoom(f64, Option<Point>),
    WholeScene,
    FullScreen,
    Screenshot,
    Help,
    Gallery,
    /// The gallery's entry with this index, or the one that is marked.
    Choose(Option<usize>),
    Sources,
    Plot,
    Audit,
    Dismiss,
    Quit,
    Click(Point),
    /// The pointer, pressed at `from`, has moved `by` some pixels and is now at `to`.
    Drag {
        from: Point,
        to: Point,
        by: Offset,
    },
    /// A letter that means nothing to the window, but may to the scene.
    Letter(char),
}

/// A direction in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Back,
    On,
}

/// The controls as the help lists them.
pub(super) const CONTROLS: &[(&str, &str)] = &[
    ("Space", "Play or pause"),
    ("R", "Reverse"),
    ("← →", "Skip 5 seconds"),
    ("Home End", "Go to the start or the end"),
    ("↓ ↑ 1", "Slower, faster, normal speed"),
    (", .", "Step by frame"),
    ("[ ]", "Step by event"),
    ("L", "Loop"),
    ("M", "Mute"),
    ("F", "Full screen"),
    ("S", "Save a screenshot"),
    ("G", "Gallery"),
    ("H", "This help"),
    ("Esc Q", "Dismiss, quit"),
];

/// The controls that only a scene of marbles has.
pub(super) const MARBLE_CONTROLS: &[(&str, &str)] = &[
    ("Wheel + −", "Zoom"),
    ("Drag", "Pan"),
    ("0", "Show the whole scene"),
    ("Click", "Follow a marble"),
    ("O", "Lookup and on-demand flights"),
    ("P", "The lookup's plot"),
    ("A", "The live audit"),
];

/// Reads the window's events in the order in which they came, so that none is lost in a slow frame.
pub(super) struct Input {
    subscriber: usize,
    commands: Vec<Command>,
    pub pointer: Point,
    /// Where the button went down, and whether the pointer has left that place since.
    press: Option<(Point, bool)>,
}

impl Input {
    pub fn new() -> Self {
        let subscriber = register_input_subscriber();
        Self { subscriber, commands: Vec::new(), pointer: Point::new(-1.0, -1.0), press: None }
    }

    /// The commands since the last frame.
    pub fn commands(&mut self) -> Vec<Command> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.commands)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.press, Some((_, true)))
    }

    /// Holding a key repeats a step, but would only make a switch flicker.
    fn key(&mut self, command: Command, repeat: bool) {
        use Command::{Down, Skip, StepEvent, StepFrame, Up, Zoom};
        if !repeat
            || matches!(command, Skip(_) | StepFrame(_) | StepEvent(_) | Up | Down | Zoom(..))
        {
            self.commands.push(command);
        }
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, repeat: bool) {
        let command = match key {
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

    /// Printable keys go by what they type, so that they work on any keyboard layout.
    fn char_event(&mut self, letter: char, held: KeyMods, repeat: bool) {
        // Ctrl with Alt is AltGr, which types brackets on many layouts.
        if held.logo || (held.ctrl && !held.alt) {
            return;
        }
        let command = match letter.to_ascii_lowercase() {
            'r' => Command::Reverse,
            ',' => Command::StepFrame(Way::Back),
            '.' => Command::StepFrame(Way::On),
            '[' => Command::StepEvent(Way::Back),
            ']' => Command::StepEvent(Way::On),
            '1' => Command::NormalSpeed,
            'l' => Command::Loop,
            'm' => Command::Mute,
            '+' | '=' => Command::Zoom(ZOOM_STEP, None),
            '-' => Command::Zoom(ZOOM_STEP.recip(), None),
            '0' => Command::WholeScene,
            'f' => Command::FullScreen,
            's' => Command::Screenshot,
            'h' | '?' => Command::Help,
            'g' => Command::Gallery,
            'o' => Command::Sources,
            'p' => Command::Plot,
            'a' => Command::Audit,
            'q' => Command::Quit,
            other => Command::Letter(other),
        };
        self.key(command, repeat);
    }

    fn mouse_wheel_event(&mut self, _: f32, notches: f32) {
        // Systems disagree on the size of a notch by a factor of 120.
        let factor = ZOOM_STEP.powf(notches.clamp(-1.0, 1.0).into());
        self.commands.push(Command::Zoom(factor, Some(self.pointer)));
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
