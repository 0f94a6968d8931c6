//! Lone marbles let fall through a board, to see where they get before any search is made.

use retrograde_core::{Board, Ending, Finish, Flight, Path, Target, Vec2};

/// Marbles in a trial. An even spread puts about a hundred near each key.
const MARBLES: usize = 1200;

/// A marble that makes more bounces than this is all but trapped.
const MOST_BOUNCES: usize = 300;

/// The fastest sideways speed of a release, in unit speeds: in the solver's rain, and from a spout.
const RAIN_DRIFT: f64 = 2.5;
const SPOUT_DRIFT: f64 = 0.3;

/// How far from a target a marble may come down for the solver to aim it there, in marble radii.
const NEAR: f64 = 3.0;

/// The least share of the marbles that must get through. With fewer, a board is a trap.
const LEAST_PASSING: f64 = 0.4;

/// Multiples of these, less their whole parts, spread evenly over a square (Roberts's sequence).
const STRIDES: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// One marble's fall.
pub(crate) struct Fall {
    /// Its state at release, just after each bounce, and where it ends.
    pub flights: Vec<Flight>,
    pub is_stuck: bool,
    peg_hits: usize,
}

impl Fall {
    /// The fall from a release until the marble's centre comes down to `floor`, or it sticks.
    fn from(release: Flight, board: &Board, floor: f64) -> Self {
        let (physics, mut flights, mut peg_hits) = (board.physics(), vec![release], 0);
        while flights.len() <= MOST_BOUNCES && !Path::comes_to_rest(&flights, physics) {
            let flight = flights[flights.len() - 1];
            let Some(span) = flight.descent_to(floor, physics.gravity) else { break };
            let Some(hit) = board.first_hit(&flight, span) else {
                flights.push(flight.after(span, physics.gravity));
                return Self { flights, is_stuck: false, peg_hits };
            };
            peg_hits += usize::from(hit.peg.is_some());
            flights.push(board.bounce(&flight, &hit));
        }
        Self { flights, is_stuck: true, peg_hits }
    }

    /// Its last state.
    pub fn end(&self) -> &Flight {
        &self.flights[self.flights.len() - 1]
    }
}

/// The falls of some marbles through an ending's board. The same ending always gets the same.
pub(crate) struct Trial<'a> {
    ending: &'a Ending,
    pub falls: Vec<Fall>,
    /// The x at which each that got through came down, in order.
    landings: Vec<f64>,
}

impl<'a> Trial<'a> {
    pub fn of(ending: &'a Ending) -> Self {
        let board = ending.board();
        // Just above the targets, and clear of any dividers between them.
        let floor = ending.span().2 + 1.1 * board.physics().marble_radius;
        let fall = |index| Fall::from(release(board, index), board, floor);
        let falls: Vec<_> = (0..MARBLES).map(fall).collect();
        let through = falls.iter().filter(|fall| !fall.is_stuck);
        let mut landings: Vec<_> = through.map(|fall| fall.end().position.x).collect();
        landings.sort_by(f64::total_cmp);
        Self { ending, falls, landings }
    }

    /// The marbles that came down near a target, as a share of what an even spread would bring.
    pub fn service(&self, target: &Target) -> f64 {
        let board = self.ending.board();
        let ((left, right), reach) = (board.sides(), NEAR * board.physics().marble_radius);
        let (from, to) = ((target.left - reach).max(left), (target.right + reach).min(right));
        let [first, last] = [from, to].map(|x| self.landings.partition_point(|&it| it < x));
        last.saturating_sub(first) as f64 / (MARBLES as f64 * (to - from) / (right - left))
    }

    /// The mean number of pegs hit by the marbles that got through.
    pub fn peg_hits(&self) -> f64 {
        let through = self.falls.iter().filter(|fall| !fall.is_stuck);
        through.map(|fall| fall.peg_hits).sum::<usize>() as f64 / self.landings.len().max(1) as f64
    }

    /// For each target, whether the ending sends any marble there.
    pub fn wanted(&self) -> Vec<bool> {
        let mut is_wanted = vec![false; self.ending.targets().len()];
        self.ending.goals().iter().for_each(|goal| is_wanted[goal.target] = true);
        is_wanted
    }

    /// The [`service`](Self::service) of the worst served target that is wanted, or 0 on a trap.
    pub fn least_service(&self) -> f64 {
        if matches!(self.ending.finish(), Finish::Swarm { .. }) {
            // Its marbles go wherever they fall, and come back.
            return 1.0;
        } else if (self.landings.len() as f64) < LEAST_PASSING * MARBLES as f64 {
            return 0.0;
        }
        let wanted = self.ending.targets().iter().zip(self.wanted()).filter(|&(_, it)| it);
        wanted.map(|(target, _)| self.service(target)).fold(1.0, f64::min)
    }
}

/// The release of the marble with this index: from each spout in turn, or else from above.
fn release(board: &Board, index: usize) -> Flight {
    let [across, drift] = STRIDES.map(|stride| 2.0 * (stride * (index + 1) as f64).fract() - 1.0);
    let (physics, (left, right), (low, high)) =
        (board.physics(), board.sides(), board.release_heights());
    let (middle, width, y, fastest) = match board.spouts().get(index % board.spouts().len().max(1))
    {
        Some(spout) => (spout.x, spout.width, spout.y + 0.5 * spout.height, SPOUT_DRIFT),
        None => (left.midpoint(right), right - left, low.midpoint(high), RAIN_DRIFT),
    };
    let room = 1.05 * physics.marble_radius;
    let x = (middle + 0.5 * across * width).min(right - room).max(left + room);
    Flight::new(0.0, Vec2::new(x, y), Vec2::x() * (drift * fastest * physics.unit_speed()))
}
