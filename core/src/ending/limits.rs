//! The most that an ending may hold.

/// The most goals in an ending.
pub const MOST_GOALS: usize = 200_000;

/// The most points in a formation or a swarm, whose marbles are all in the air at once.
pub const MOST_POINTS: usize = 5_000;

/// The latest goal, in seconds. Past it, the rounding of times would use up the tolerance.
pub const LONGEST_ENDING: f64 = 4.0 * 3600.0;

/// The most pegs on a board.
pub const MOST_PEGS: usize = 50_000;

/// The most walls on a board. A curve is many short ones.
pub const MOST_WALLS: usize = 20_000;

/// The most spouts on a board.
pub const MOST_SPOUTS: usize = 32;
