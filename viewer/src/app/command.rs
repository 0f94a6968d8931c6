//! What the user can ask of the window, the keys that ask it, and the words that explain it.

use super::experiment::Experiment;
use crate::draw::{Offset, Point};

/// Something that the user asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    PlayOrPause,
    Reverse,
    /// By this many seconds.
    Skip(f64),
    /// To this share of the whole.
    Seek(f64),
    StepFrame(Direction),
    StepEvent(Direction),
    /// Faster or slower, or through the gallery's list while that is open.
    Up,
    Down,
    ShiftSpeed(isize),
    NormalSpeed,
    Loop,
    Mute,
    /// By this many notches of a wheel, about a pixel or the middle.
    Zoom(f64, Option<Point>),
    WholeScene,
    FullScreen,
    Screenshot,
    Open,
    Export,
    CancelExport,
    Help,
    Gallery,
    /// Scrolls the gallery to this share of its list.
    Scroll(f64),
    /// The gallery's entry with this index, or whatever is marked or has been typed.
    Choose(Option<usize>),
    /// The field of a form with this index, or the next one.
    Focus(Option<usize>),
    /// Rubs out the last character of a form's field.
    Erase,
    Sources,
    Plot,
    Audit,
    Experiment(Experiment),
    Dismiss,
    Quit,
    Click(Point),
    /// The pointer, pressed at `from`, has moved `by` some pixels and is now at `to`.
    Drag {
        from: Point,
        to: Point,
        by: Offset,
    },
    /// A character as it was typed. Outside a form, [`Command::of_typed`] says what it means.
    Typed {
        character: char,
        repeat: bool,
    },
    /// A letter that means nothing to the window, but may to the scene.
    Letter(char),
}

/// A direction in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Backwards,
    Forwards,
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
    ("L M F", "Loop, mute, full screen"),
    ("Ctrl+O", "Open a file, or drop one here"),
    ("E", "Export a video"),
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
    ("N", "Nudge every release by a hair"),
    ("D U I", "Cut the releases' digits; fewer, more"),
    ("W", "Show that beside the take"),
];

/// The keys of a US keyboard, and what the same keys type in other alphabets. A space stands for a
/// key that types no letter there.
const US_KEYS: &str = "qwertyuiop[]asdfghjklzxcvbnm,.";
const OTHER_ALPHABETS: [&str; 5] = [
    "йцукенгшщзхъфывапролдячсмитьбю",
    "        ў  ї і                ",
    " ςερτυθιοπ  ασδφγηξκλζχψωβνμ  ",
    "  קראטוןםפ  שדגכעיחלךזסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمئءؤر ىةوز",
];

impl Command {
    /// This command, with any place in it measured from `origin`.
    pub fn seen_from(self, origin: Point) -> Self {
        let moved = |point: Point| point - origin.to_vec2();
        match self {
            Self::Click(at) => Self::Click(moved(at)),
            Self::Zoom(notches, about) => Self::Zoom(notches, about.map(moved)),
            other => other,
        }
    }

    /// What a typed character asks for. Latin keys go by what they type, wherever the layout puts
    /// them, and the letters of other alphabets by where they are.
    pub fn of_typed(character: char) -> Self {
        match latin(character.to_lowercase().next().unwrap_or(character)) {
            'r' => Self::Reverse,
            ',' => Self::StepFrame(Direction::Backwards),
            '.' => Self::StepFrame(Direction::Forwards),
            '[' => Self::StepEvent(Direction::Backwards),
            ']' => Self::StepEvent(Direction::Forwards),
            '1' => Self::NormalSpeed,
            'l' => Self::Loop,
            'm' => Self::Mute,
            '+' | '=' => Self::Zoom(1.0, None),
            '-' => Self::Zoom(-1.0, None),
            '0' => Self::WholeScene,
            'f' => Self::FullScreen,
            's' => Self::Screenshot,
            'e' => Self::Export,
            'h' | '?' => Self::Help,
            'g' => Self::Gallery,
            'o' => Self::Sources,
            'p' => Self::Plot,
            'a' => Self::Audit,
            'n' => Self::Experiment(Experiment::Nudge),
            'd' => Self::Experiment(Experiment::Cut),
            'u' => Self::Experiment(Experiment::Digits(-1)),
            'i' => Self::Experiment(Experiment::Digits(1)),
            'w' => Self::Experiment(Experiment::Beside),
            'q' => Self::Quit,
            other => Self::Letter(other),
        }
    }

    /// Holding a key repeats a step, but would only make a switch flicker.
    pub fn repeats(self) -> bool {
        use Command::{Down, Erase, Skip, StepEvent, StepFrame, Up, Zoom};
        matches!(self, Skip(_) | StepFrame(_) | StepEvent(_) | Up | Down | Zoom(..) | Erase)
            || matches!(self, Self::Experiment(Experiment::Digits(_)))
    }

    /// What its button says while the pointer rests on it, and the key that does the same.
    pub fn tip(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Gallery => ("Gallery", "G"),
            Self::Open => ("Open a song, a picture, a scenario or a take", "Ctrl+O"),
            Self::Export => ("Export a video, a GIF, a picture or the sound", "E"),
            Self::PlayOrPause => ("Play or pause", "Space"),
            Self::Reverse => ("Run time the other way", "R"),
            Self::StepEvent(Direction::Backwards) => ("Back to the last collision or landing", "["),
            Self::StepEvent(Direction::Forwards) => ("On to the next collision or landing", "]"),
            Self::ShiftSpeed(..0) => ("Slower", "↓"),
            Self::ShiftSpeed(_) => ("Faster", "↑"),
            Self::NormalSpeed => ("Normal speed", "1"),
            Self::Loop => ("Start again at the end", "L"),
            Self::Mute => ("Sound off or on", "M"),
            Self::FullScreen => ("Full screen", "F"),
            Self::Help => ("All the controls", "H"),
            _ => return None,
        })
    }
}

fn latin(letter: char) -> char {
    let mut places = OTHER_ALPHABETS.iter().flat_map(|keys| keys.chars().zip(US_KEYS.chars()));
    places.find(|&(other, _)| other == letter && !letter.is_ascii()).map_or(letter, |(_, us)| us)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letter_keys_work_in_other_alphabets() {
        assert!(OTHER_ALPHABETS.iter().all(|keys| keys.chars().count() == US_KEYS.len()));
        for (typed, command) in [
            ("rRкКρΡרق", Command::Reverse),
            ("sыіσΣדس", Command::Screenshot),
            ("mьμצة", Command::Mute),
            ("]ъї", Command::StepEvent(Direction::Forwards)),
            ("vмω", Command::Letter('v')),
            (" ", Command::Letter(' ')),
        ] {
            typed.chars().for_each(|key| assert_eq!(Command::of_typed(key), command, "{key}"));
        }
    }
}
