//! What stays the same through a solve.

use rand::RngExt;
use retrograde_core::{Ending, Goal};

use super::search_board::SearchBoard;
use super::to_bins::BelowKeys;
use crate::lookup::Lookup;
use crate::random::{Purpose, stream};
use crate::tuning::BEND;

pub(crate) struct World<'a> {
    pub ending: &'a Ending,
    pub lookup: &'a Lookup,
    /// The board on which a forward run goes back in time.
    pub board: SearchBoard,
    pub below_keys: Option<BelowKeys<'a>>,
    /// For each goal, how hard it should land beside the others, from 0 to 1.
    pub ranks: Vec<Option<f64>>,
}

impl<'a> World<'a> {
    /// With `whole_falls`, marbles keep to the falls of the lookup, which need no margins. Those of a
    /// finale must be steered to their bins in any case.
    pub fn new(ending: &'a Ending, lookup: &'a Lookup, whole_falls: bool, seed: u64) -> Self {
        let (board, below_keys) = (ending.board().reversed(), BelowKeys::of(ending));
        let is_exact = whole_falls && below_keys.is_none();
        let board =
            if is_exact { SearchBoard::exact(board) } else { SearchBoard::new(board, BEND) };
        Self { ending, lookup, board, below_keys, ranks: ranks(ending.goals(), seed) }
    }
}

/// Each goal's rank in force. Ties share out their ranks at random, so that all the landings
/// together are as fast as chance would make them.
fn ranks(goals: &[Goal], seed: u64) -> Vec<Option<f64>> {
    let mut forces: Vec<_> = goals.iter().filter_map(|goal| goal.force).collect();
    forces.sort_by(f64::total_cmp);
    let mut random = stream(seed, Purpose::Rank, 0, 0);
    let mut rank = |force: f64| {
        let below = forces.partition_point(|&other| other < force);
        let equal = forces.partition_point(|&other| other <= force) - below;
        (equal < forces.len())
            .then(|| (below as f64 + equal as f64 * random.random::<f64>()) / forces.len() as f64)
    };
    goals.iter().map(|goal| goal.force.and_then(&mut rank)).collect()
}
