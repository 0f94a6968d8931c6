//! The workbench in a window: its row of buttons, and what they do.

use retrograde_core::blocks::{Number, Pair};
use retrograde_show::blocks::{BlocksScene, Exact, FilmError, SteppedFilm};
use retrograde_show::look::Look;

use super::Bench;
use super::panels::columns;
use crate::draw::{Align, Canvas, Offset, Point, Rect, TextStyle};

/// What a button or a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Go to the start.
    Start,
    /// Hold at the collision before: see [`Workbench::step`].
    StepBack,
    /// Hold at the next collision.
    StepOn,
    /// Go to the end.
    End,
    /// Play the film the other way, which negates the velocities that are shown.
    Reverse,
    /// Multiply the large block's mass by this power of ten: see [`Workbench::changed`].
    Ratio(i32),
    /// Switch the slow motion on or off.
    SlowMotion,
    /// Ask for any two masses.
    TypeMasses,
    /// Switch between the panels and the large labels.
    Classroom,
}

/// What a button does, and the key that does the same.
type Tip = (&'static str, &'static str);

const BUTTONS: [(&str, Action, Tip); 12] = [
    ("Start", Action::Start, ("Go to the start", "Home")),
    ("◂ Step", Action::StepBack, ("Back by one collision", "[")),
    ("Step ▸", Action::StepOn, ("On by one collision", "]")),
    ("End", Action::End, ("Go to the end", "End")),
    ("Reverse", Action::Reverse, ("Play the film backwards", "R")),
    ("M ÷ 100", Action::Ratio(-2), ("Count one digit fewer", "C")),
    ("M ÷ 10", Action::Ratio(-1), ("A tenth of the mass", "Z")),
    ("M × 10", Action::Ratio(1), ("Ten times the mass", "X")),
    ("M × 100", Action::Ratio(2), ("Count one digit more", "V")),
    ("Masses…", Action::TypeMasses, ("Type any two masses", "T")),
    ("Slow motion", Action::SlowMotion, ("Slow time through the burst", "B")),
    ("Classroom", Action::Classroom, ("Large labels, and no panels", "K")),
];

/// Each button and its tip, when the workbench is drawn in `area`.
pub(crate) fn tips(area: Rect) -> impl Iterator<Item = (Rect, Tip)> {
    split(area).1.into_iter().zip(BUTTONS.map(|(.., tip)| tip))
}

/// The keys that only the workbench has, as the help lists them.
pub(crate) const KEYS: &[(&str, &str)] = &[
    ("Z X", "Mass ratio ÷ 10, × 10"),
    ("C V", "A digit fewer, a digit more"),
    ("B", "Slow motion through the burst"),
    ("T", "Type any two masses"),
    ("K", "Classroom: large labels, no panels"),
];

impl Action {
    /// What a lower-case letter asks for.
    pub fn of_letter(letter: char) -> Option<Self> {
        match letter {
            'z' => Some(Self::Ratio(-1)),
            'x' => Some(Self::Ratio(1)),
            'c' => Some(Self::Ratio(-2)),
            'v' => Some(Self::Ratio(2)),
            'b' => Some(Self::SlowMotion),
            't' => Some(Self::TypeMasses),
            'k' => Some(Self::Classroom),
            _ => None,
        }
    }

    /// The button under a point, when the workbench is drawn in `area`.
    pub fn at(area: Rect, point: Point) -> Option<Self> {
        let buttons = split(area).1.into_iter().zip(BUTTONS);
        buttons
            .filter(|(button, _)| button.contains(point))
            .map(|(_, (_, action, _))| action)
            .next()
    }
}

/// A scene of blocks under the user's hand. All its times are the film's.
pub(crate) struct Workbench {
    scene: BlocksScene,
    stepped: SteppedFilm,
}

impl Workbench {
    pub fn new(scene: &BlocksScene) -> Result<Self, FilmError> {
        Ok(Self { scene: scene.clone(), stepped: SteppedFilm::new(scene.film()?) })
    }

    pub fn scene(&self) -> &BlocksScene {
        &self.scene
    }

    /// See [`SteppedFilm::step`].
    pub fn step(&mut self, time: f64, later: bool) -> f64 {
        self.stepped.step(time, later)
    }

    /// The scene that an action asks for in place of this one, if it asks for one that can be shown.
    pub fn changed(&self, action: Action) -> Option<BlocksScene> {
        let mut scene = self.scene.clone();
        match action {
            Action::Ratio(decades) => {
                let Pair { small, large } = self.stepped.film().run().setup().masses();
                let large = &large * &Number::power_of_ten(decades);
                scene.masses = Some(Exact(Pair::new(small, large)));
                scene.digits = None;
            }
            Action::SlowMotion => scene.slow_motion = !scene.slow_motion,
            Action::Classroom => scene.classroom = !scene.classroom,
            _ => return None,
        }
        scene.film().is_ok().then_some(scene)
    }

    /// Draws the workbench and its buttons inside `area`, on the ground. `backwards` says that the
    /// playhead moves that way, which turns the velocities round.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        look: &Look,
        area: Rect,
        time: f64,
        backwards: bool,
        pointer: Point,
    ) {
        let bench = Bench { backwards, ..Bench::stepped(&self.stepped, look, time) };
        let (picture, buttons) = split(area);
        bench.draw(canvas, picture);
        let inks = bench.inks;
        for (button, (label, action, _)) in buttons.into_iter().zip(BUTTONS) {
            let ground = match action {
                Action::Reverse if backwards => inks.panel.mix(inks.bad, 0.5),
                Action::SlowMotion if self.scene.slow_motion => inks.panel.mix(inks.accent, 0.35),
                Action::Classroom if self.scene.classroom => inks.panel.mix(inks.accent, 0.35),
                _ => inks.panel.mix(inks.line, 0.5),
            };
            let hover = if button.contains(pointer) { 0.15 } else { 0.0 };
            canvas.rounded(button, 0.25 * button.height(), ground.mix(inks.text, hover));
            let style = TextStyle::new(0.44 * button.height(), inks.text).align(Align::Centre);
            let style = style.fitted(label, 0.88 * button.width());
            canvas.text(label, button.center() + Offset::new(0.0, 0.36 * style.size), style);
        }
    }
}

/// The picture's area, and the buttons in a row below it.
fn split(area: Rect) -> (Rect, [Rect; BUTTONS.len()]) {
    let unit = area.area().sqrt() / 120.0;
    let row = Rect::new(
        area.x0 + 2.5 * unit,
        area.y1 - 4.6 * unit,
        area.x1 - 2.5 * unit,
        area.y1 - 0.6 * unit,
    );
    (Rect { y1: row.y0 + 1.1 * unit, ..area }, columns(row, [1.0; BUTTONS.len()], 0.7 * unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_changes_until_it_cannot_be_shown() {
        let changed = |digits| {
            Workbench::new(&BlocksScene::counting(digits)).unwrap().changed(Action::Ratio(2))
        };
        assert_eq!(changed(3).unwrap().setup(), BlocksScene::counting(4).setup());
        assert_eq!(changed(100), None);
    }
}
