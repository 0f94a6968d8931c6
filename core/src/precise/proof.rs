//! A proof: a board, and releases that are exact as a whole.

use super::decimal::Decimal;
use super::engine::{Engine, bits_for};
use super::exact_board::ExactBoard;
use super::fixed::Fixed;
use super::state::{State, Vector};
use crate::{Flight, Path, Pour, Progress};

/// How one marble is let go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    /// When, in seconds.
    pub time: Decimal,
    /// The x and y of its centre, and those of its velocity.
    pub state: [Decimal; 4],
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
}

impl Release {
    /// The significant digits of the longest number of its place and velocity.
    pub fn digits(&self) -> u32 {
        self.state.iter().map(Decimal::digits).max().unwrap_or(0)
    }

    /// The same release, with its place and velocity rounded to so many significant digits.
    pub fn cut(&self, digits: u32) -> Self {
        let state = self.state.each_ref().map(|number| number.rounded(digits));
        Self { time: self.time.clone(), state, colour: self.colour }
    }
}

/// All that a simulator needs to play a scene. It holds no path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The board.
    pub board: ExactBoard,
    /// The marbles.
    pub releases: Vec<Release>,
    /// The significant digits to work to.
    pub digits: u32,
    /// A marble leaves the run when its lowest point comes down to this height.
    pub floor: Decimal,
    /// For a formation, the time at which the run stops.
    pub instant: Option<Decimal>,
}

impl Proof {
    /// A proof that runs until every marble has come down to the `floor`.
    pub fn new(board: ExactBoard, releases: Vec<Release>, digits: u32, floor: Decimal) -> Self {
        Self { board, releases, digits, floor, instant: None }
    }

    /// The significant digits of its longest release.
    pub fn longest_release(&self) -> u32 {
        self.releases.iter().map(Release::digits).max().unwrap_or(0)
    }

    /// Simulates the releases forwards, and gives the path of each in floats. `go_on` is told the
    /// share that is done, and the result is `None` if it answers no.
    pub fn run(&self, mut go_on: impl FnMut(f64) -> bool) -> Option<Vec<Path>> {
        let (board, bits) = (self.board.rounded(), bits_for(self.digits));
        let mut pour = Pour::new(&board, self.floor.to_f64() + board.physics().marble_radius);
        pour.until = self.instant.as_ref().map_or(f64::INFINITY, Decimal::to_f64);
        Engine::new(&self.board, &board, self.states(bits), bits).run(&pour, &mut go_on)
    }

    /// Simulates the releases until the time `turn`, negates every velocity, and simulates them for
    /// as long again. No marble leaves. `shifts` is shown the marbles at the turn, and may say how far
    /// each is to be moved to the right. It gives the paths out and the paths back, or `None` if
    /// `progress` is cancelled.
    pub fn there_and_back(
        &self,
        turn: f64,
        shifts: impl FnOnce(&[Flight]) -> Vec<f64>,
        progress: &Progress,
    ) -> Option<[Vec<Path>; 2]> {
        let (board, bits) = (self.board.rounded(), bits_for(self.digits));
        let mut engine = Engine::new(&self.board, &board, self.states(bits), bits);
        let start = self.releases.iter().map(|it| it.time.to_f64()).fold(turn, f64::min);
        let go_on = &mut |_| !progress.is_cancelled();
        let out = engine.run(&Pour::closed(&board, turn), go_on)?;
        for state in &mut engine.states {
            *state = state.at(&Fixed::new(turn, bits), engine.laws.gravity());
            state.velocity = Vector(state.velocity.0.each_ref().map(|part| -part));
        }
        let turned: Vec<_> = engine.states.iter().map(State::to_flight).collect();
        for (state, distance) in engine.states.iter_mut().zip(shifts(&turned)) {
            let [x, ..] = state.parts_mut();
            *x = Fixed::new(distance, bits) + &*x;
        }
        Some([out, engine.run(&Pour::closed(&board, 2.0 * turn - start), go_on)?])
    }

    fn states(&self, bits: usize) -> Vec<State> {
        let state = |release: &Release| {
            let [x, y, across, up] = release.state.each_ref().map(|number| number.to_fixed(bits));
            let (position, velocity) = (Vector([x, y]), Vector([across, up]));
            State { time: release.time.to_fixed(bits), position, velocity }
        };
        self.releases.iter().map(state).collect()
    }
}
