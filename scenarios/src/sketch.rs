//! A scene's board before it is solved, with trial marbles: what a board editor shows.

use std::path::Path;

use retrograde_core::{Ending, Flight, Peg, Spout, Vec2, Wall};
use retrograde_show::Pitch;
use retrograde_show::sketch::{OfPart, STEPS_A_SECOND, Sketch, SketchedTarget, TrialFall};

use crate::build::unchecked_parts;
use crate::error::SceneError;
use crate::format::{Scenario, Source};
use crate::import::board::DrawnBoard;
use crate::overrides::Overrides;
use crate::scene::{Job, Scene};
use crate::trial::{Fall, Trial};

/// The width of the page of a board that was not drawn.
const USUAL_WIDTH: f64 = 100.0;

/// The falls that a sketch holds, and the most seconds of each.
const FALLS: usize = 48;
const LONGEST_FALL: f64 = 10.0;

/// A place is a trap if this many trial marbles stick within so many radii of it. On any board, one
/// now and then comes to rest on top of a peg.
const TRAPPED: usize = 6;
const TRAP_RADII: f64 = 4.0;

/// The board of a scenario whose paths are relative to `folder`. A board of `parts` is sketched even
/// while the scenario makes no scene, as when it has no peg yet: the sketch then says why.
pub fn sketch(text: &str, folder: &Path, overrides: &Overrides) -> Result<Sketch, SceneError> {
    let error = match Scene::from_ron(text, folder, overrides) {
        Ok(scene) => return scene.sketch().ok_or(SceneError::new("scenario", "it has no board")),
        Err(error) => error,
    };
    let mut scenario = Scenario::parse(&Source { origin: "scenario", text })?;
    let settled = scenario.settle(folder, overrides).ok();
    match settled.and_then(|_| unchecked_parts(&scenario.board, overrides)) {
        Some(board) => {
            Ok(Sketch { problem: Some(error.problem().to_string()), ..of_drawn(&board) })
        }
        None => Err(error),
    }
}

impl Scene {
    /// Its board, and where trial marbles get on it. `None` if there is nothing to solve.
    pub fn sketch(&self) -> Option<Sketch> {
        let Job::Solve { ending, .. } = &self.job else { return None };
        let ((left, right, floor), board) = (ending.span(), ending.board());
        let scale = self.page.map_or(USUAL_WIDTH, |page| page.width) / (right - left);
        let place = |at: Vec2| (at - Vec2::new(left, floor)) * scale;
        let mut sketch = self.board.as_ref().map(of_drawn).unwrap_or_else(|| {
            let peg =
                |it: Peg| unowned(Peg { centre: place(it.centre), radius: it.radius * scale });
            let size = place(Vec2::new(right, board.release_heights().0)).into();
            Sketch { size, pegs: board.pegs().map(peg).collect(), ..Sketch::default() }
        });
        if self.setting("board.spouts").is_some_and(|count| !count.is_empty()) {
            let spout = |it: &Spout| {
                let [x, y] = place(Vec2::new(it.x, it.y)).into();
                unowned(Spout { x, y, width: it.width * scale, height: it.height * scale })
            };
            sketch.spouts = board.spouts().iter().map(spout).collect();
        }
        sketch.marble_radius = board.physics().marble_radius * scale;
        add_trial(&mut sketch, ending, place);
        Some(sketch)
    }
}

fn unowned<T>(shape: T) -> OfPart<T> {
    OfPart { part: None, shape }
}

fn of_drawn(DrawnBoard { plan, pictures, origins, .. }: &DrawnBoard) -> Sketch {
    fn owned<T: Copy>(shapes: &[T], parts: &[usize], origins: &[Option<usize>]) -> Vec<OfPart<T>> {
        shapes
            .iter()
            .zip(parts)
            .map(|(&shape, &part)| OfPart { part: origins[part], shape })
            .collect()
    }
    Sketch {
        size: plan.size().into(),
        pictures: pictures.iter().cloned().map(|(part, shape)| OfPart { part, shape }).collect(),
        pegs: owned(plan.pegs(), plan.peg_parts(), origins),
        walls: owned::<Wall>(plan.walls(), plan.wall_parts(), origins),
        spouts: owned(plan.spouts(), plan.spout_parts(), origins),
        ..Sketch::default()
    }
}

/// Lets marbles fall through `ending`, whose places `place` moves to the sketch's page.
fn add_trial(sketch: &mut Sketch, ending: &Ending, place: impl Fn(Vec2) -> Vec2) {
    let (trial, gravity) = (Trial::of(ending), ending.board().physics().gravity);
    let sampled = |fall: &Fall| -> TrialFall {
        let steps = (fall.end().time.min(LONGEST_FALL) * STEPS_A_SECOND) as u32;
        let at_step = |step: u32| {
            let time = f64::from(step) / STEPS_A_SECOND;
            let begun = fall.flights.partition_point(|flight: &Flight| flight.time <= time);
            let at = place(fall.flights[begun.saturating_sub(1)].at(time, gravity).position);
            [at.x as f32, at.y as f32]
        };
        (0..=steps).map(at_step).collect()
    };
    sketch.falls = trial.falls.iter().take(FALLS).map(sampled).collect();
    let stuck = trial.falls.iter().filter(|fall| fall.is_stuck);
    let stuck: Vec<_> = stuck.map(|fall| place(fall.end().position)).collect();
    let reach = TRAP_RADII * sketch.marble_radius;
    let is_trap =
        |at: &&Vec2| stuck.iter().filter(|it| (*it - *at).norm() < reach).count() >= TRAPPED;
    sketch.stuck = stuck.iter().filter(is_trap).map(|&at| at.into()).collect();
    let targets = ending.targets().iter().zip(trial.wanted()).zip(1..);
    let targets = targets.map(|((target, is_wanted), number): (_, u32)| SketchedTarget {
        left: place(Vec2::x() * target.left).x,
        right: place(Vec2::x() * target.right).x,
        name: target.pitch.map_or(number.to_string(), |pitch| Pitch(pitch).to_string()),
        is_wanted,
        is_reached: trial.service(target) > 0.0,
    });
    sketch.targets = targets.collect();
}
