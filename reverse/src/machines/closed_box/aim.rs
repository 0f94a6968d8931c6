//! Aims a marble's last bounce before a strike.
//!
//! From a peg, the marble's speed settles how long a flight to its key takes. Where that is about the
//! time that is left, the secant method finds the bend that sends it that way.

use retrograde_core::{Flight, Vec2};

use super::bends::Lever;
use super::pace::Pace;
use super::plan::Note;
use super::trial::{Trial, Trials};

/// The share of a key's leeway that is aimed for. The rest is for the error of the aim.
const AIMED_SHARE: f64 = 0.8;

/// The levels by which the lever is longer than it need be for one radian.
const RESERVE: f64 = 1.2;

/// The secant method's first turn and its largest, and the error at which it stops, in radians.
const FIRST_TURN: f64 = 0.03;
const LARGEST_TURN: f64 = 1.0;
const NEAR_ENOUGH: f64 = 0.015;
const MOST_TURNS: usize = 6;

/// How much earlier or later a marble may land for being turned, since that moves its bounce round the
/// peg: the time that it takes to go this share of the peg's reach.
const ROUND_THE_PEG: f64 = 0.7;

/// The reaches of a peg within which a flight has not yet left it.
const LEAVING: f64 = 2.0;

/// The flight from a bounce to a key.
struct Shot {
    /// The radians by which the marble must be turned to the left to take it.
    turn: f64,
    /// The seconds by which it lands after the note.
    late: f64,
    /// Its start, and the seconds that it takes.
    flight: Flight,
    span: f64,
}

impl Shot {
    /// The flight to the place on a note's key that is most nearly on time. `None` if it is out of range.
    fn of(state: &Flight, note: &Note, pace: &Pace) -> Option<Self> {
        let (gravity, height) = (pace.physics.gravity, state.position.y - pace.floor);
        let rise = |span: f64| 0.5 * gravity * span - height / span;
        let (speed_squared, left) = (state.velocity.norm_squared(), note.time - state.time);
        let on_time = (speed_squared - rise(left) * rise(left)).max(0.0).sqrt() * left;
        let (to_key, leeway) = (note.x - state.position.x, AIMED_SHARE * note.leeway);
        let across = on_time.copysign(to_key).max(to_key - leeway).min(to_key + leeway);
        // With v²t² = across² + (gt²/2 − height)², the flatter of the two arcs has the lesser t².
        let (sum, distance_squared) =
            (speed_squared + gravity * height, across * across + height * height);
        let root = (sum * sum - gravity * gravity * distance_squared).sqrt();
        let span = (2.0 * distance_squared / (sum + root)).sqrt();
        let wanted = Vec2::new(across / span, rise(span));
        let turn = || libm::atan2(state.velocity.perp(&wanted), state.velocity.dot(&wanted));
        span.is_finite().then(|| Self {
            turn: turn(),
            late: span - left,
            flight: Flight { velocity: wanted, ..*state },
            span,
        })
    }
}

/// The trial that goes from the last peg of this one to strike its next note, if there is one.
pub(super) fn aim(trial: &Trial, trials: &Trials) -> Option<Trial> {
    let (rules, last, length) = (trials.rules, trial.last(), trial.steps.len());
    let note = trials.next_note(trials.marble, last)?;
    let slack = rules.on_time + ROUND_THE_PEG * rules.board.peg_reach() / rules.pace.speed;
    let shot = |trial: &Trial| {
        let shot = Shot::of(&trial.last().flight, note, &rules.pace);
        shot.filter(|shot| shot.late.abs() <= slack)
    };
    // The peg that it leaves does not count, since the bounce will move round that.
    let is_clear = |shot: &Shot| {
        let leaving = (LEAVING * rules.board.peg_reach() / rules.pace.speed).min(shot.span);
        let clear = shot.flight.after(leaving, rules.pace.physics.gravity);
        rules.board.first_hit(&clear, shot.span - leaving).is_none()
    };
    let mut error = shot(trial).filter(is_clear)?.turn;
    let lever = Lever::for_level(last.growth.level - RESERVE, &trial.steps, rules);
    let per_radian = lever.per_radian * libm::exp(-RESERVE);
    let (mut bend, mut change) = (trial.steps[lever.step].bend, FIRST_TURN * per_radian);
    for _ in 0..MOST_TURNS {
        if error.abs() < NEAR_ENOUGH {
            break;
        }
        let next = lever.limit(bend + change);
        let turn = shot(&trials.run(trial, (lever.step, next), length, 0.0)?)?.turn;
        let (slope, most) = ((turn - error) / (next - bend), LARGEST_TURN * per_radian);
        (bend, error, change) = (next, turn, (-turn / slope).max(-most).min(most));
    }
    let struck = trials.run(trial, (lever.step, bend), length + 1, 0.0)?;
    (struck.last().played > last.played).then_some(struck)
}
