//! Every number that the solver is tuned by, with its unit and its reason.
//!
//! A *bit* is a doubling of how likely a marble's route is, or of the size of a small change.

use std::ops::Range;

// The lookup.

/// Flights that the lookup holds: enough to fill the table of viable states.
pub(crate) const LOOKUP_FLIGHTS: usize = 400_000;
/// The fewest falls, which leaves some dozens for each key, and the most.
pub(crate) const LEAST_FALLS: usize = 6_000;
pub(crate) const MOST_FALLS: usize = 48 * FALL_BATCH;
/// Falls that are simulated together.
pub(crate) const FALL_BATCH: usize = 1024;
/// The most flights in one fall. Longer ones are marbles that were all but trapped.
pub(crate) const LONGEST_FALL: usize = 2_000;
/// The least share of marbles that must get through a board. Fewer, and chance would only jam it.
pub(crate) const LEAST_PASSING: f64 = 0.25;

/// Falls that should land near each target. One with fewer gets more by splitting.
pub(crate) const ENOUGH_LANDINGS: usize = 96;
/// Splits that are tried towards such a target in each round, and the most rounds.
pub(crate) const SPLITS: usize = 192;
pub(crate) const SPLIT_ROUNDS: usize = 12;
/// `log2` of the radii by which a split moves a release. The least takes a dozen bounces to tell.
pub(crate) const SPLIT_SHIFTS: Range<f64> = -36.0..-6.0;
/// The turn by which a split bends a later bounce: within any tolerance, so the fall stays lawful.
pub(crate) const SPLIT_BEND: f64 = 1e-10;
/// The share of a radius and of the speed within which a bounce is the same as the lookup's.
pub(crate) const SAME_BOUNCE: f64 = 4e-10;

/// The side of a region in peg spacings, and the most regions along a side of the board.
pub(crate) const REGION_SIZE: f64 = 0.87;
pub(crate) const MOST_REGIONS: f64 = 160.0;
/// The edge of the table of viable states, in the region's usual speeds.
pub(crate) const FASTEST_CONTACT: f64 = 3.0;
/// The contacts that a region's own table starts with in each cell, so that a few mislead little.
pub(crate) const LOCAL_PRIOR: f64 = 1.0;

// How likely a route back is, in bits. A usual one is 0.

/// The rarest contact that is followed. A backward path does not recover from worse.
pub(crate) const HOPELESS: f64 = -12.0;
/// A route that comes to a dead end, which is worse than any that goes on.
pub(crate) const DOOMED: f64 = 1.5 * HOPELESS;
/// How much emptier than the fullest on its way a marble's region may be. Past that it is heading
/// away from where marbles come from.
pub(crate) const ASTRAY: f64 = 2.0;
/// A route that is known to finish: in the rain above a board, which most good routes soon do, and in
/// a spout or a bin, which takes many tries to find.
pub(crate) const OPEN_FINISH: f64 = 1.0;
pub(crate) const NARROW_FINISH: f64 = 10.0;
/// Mean flights over which a route's change of region is counted.
pub(crate) const MEMORY: f64 = 4.0;
/// How far the judging of a try is blurred either way, so that not all routes come out alike.
pub(crate) const NOISE: f64 = 0.5;

// Landings and releases.

/// How far from a target a fall may land and still be aimed at it, in marble radii.
pub(crate) const LANDING_REACH: f64 = 3.0;
/// Falls that are tried for one landing. A bin's mouth takes about one in thirty.
pub(crate) const LANDING_TRIES: usize = 400;
/// Tries that must land as they are. Each later one may be turned by `REAIM` radians more.
pub(crate) const EXACT_LANDINGS: usize = 60;
pub(crate) const REAIM: f64 = 0.001;
/// Landings that are tried for one start that suits the problem.
pub(crate) const START_TRIES: usize = 8;
/// How far a landing's rank in speed may stray from its goal's in force, and more for each try.
pub(crate) const RANK_STRAY: f64 = 0.12;
pub(crate) const RANK_STRAY_GROWTH: f64 = 0.002;

/// The fastest release from above an open board, in unit speeds. Any faster looks thrown.
pub(crate) const FASTEST_RAIN: f64 = 3.0;
/// The share of a spout's size and of the fastest release that the search uses. The rest leaves room
/// for straightening.
pub(crate) const SPOUT_SLACK: f64 = 0.98;
/// How far a marble keeps from the side of a spout that it does not come from, in radii.
pub(crate) const HOPPER_ROOM: f64 = 3.0;
/// The longest fall, in mean falls. Chance makes very few that are longer.
pub(crate) const LONGEST_PAST: f64 = 3.0;

// Margins, which straightening must not use up.

/// How far marbles keep from what they do not hit, in radii.
pub(crate) const MARGIN: f64 = 0.02;
/// The least closing speed at a bounce: as a share of the speed, and in unit speeds.
pub(crate) const GRAZE: f64 = 0.08;
/// The least closing speed of a collision, in unit speeds. A softer one would not be seen or heard.
pub(crate) const LEAST_CLOSING: f64 = 0.3;
/// How far a marble's route is kept clear below a bin's mouth, in radii. One that catches it up is
/// then itself too deep to be in the way of those above.
pub(crate) const TAIL_DEPTH: f64 = 4.4;

// Steering.

/// The largest bend, as a share of the speed. It tells within four or five bounces, so it seldom
/// reaches many marbles, and straightening it moves a path by much less than the margin.
pub(crate) const BEND: f64 = 0.015;
/// The peg spacing in radii past which bends are slighter. A bend moves a marble
/// by a share of a flight, and with long flights straightening would use up the margin.
pub(crate) const CLOSE_PEGS: f64 = 6.7;
/// The usual bend of a first flight that is given, as a share of that, and its largest. Such a
/// flight is long, so its bend tells sooner.
pub(crate) const FIRST_BEND: f64 = 0.3;
pub(crate) const BOLDEST_BEND: f64 = 0.02;
/// The flights between a usual bend and the trouble that it mends.
pub(crate) const STEERING_LAG: usize = 3;
/// `log2` of the turn that a bend has grown to at the trouble, in radians.
pub(crate) const BOLDNESS: Range<f64> = -2.0..4.0;
/// The same for a setback, and how much further it may reach for each setback before it.
pub(crate) const SETBACK: Range<f64> = 4.0..8.0;
pub(crate) const SETBACK_GROWTH: f64 = 2.0;
/// The same for a flight that could not be straightened, whose neighbours must change too.
pub(crate) const REROUTE: Range<f64> = 6.0..12.0;
/// `log2` of the largest turn of an arrival, where no law applies. For more, another is drawn.
pub(crate) const FREE_TURN: f64 = -4.0;
/// Bends that are tried for one trouble, and whole falls when there is no bending.
pub(crate) const TRIES: usize = 36;
pub(crate) const WHOLE_FALL_TRIES: usize = 200;
/// How far past the trouble a try is followed, and must get to count, in mean flights.
pub(crate) const LOOKAHEAD: f64 = 0.6;
pub(crate) const LEAST_PROGRESS: f64 = 0.1;
/// Mean flights between two looks at whether a marble could be on a likelier route.
pub(crate) const REVIEW_EVERY: f64 = 1.0;
/// Mends that get a marble no further before it is set back, and in all before it is given up.
pub(crate) const MENDS_A_SETBACK: f64 = 40.0;
pub(crate) const MOST_MENDS: f64 = 4000.0;
/// Times that a marble is started from nothing. The second comes when all the others are settled.
pub(crate) const LIVES: u32 = 2;
/// Setbacks after which a marble may pass through another's rebound, which is then cut short.
pub(crate) const TAIL_PATIENCE: u32 = 2;

/// Flights that may be traced for each flight that is kept. Past that the sweep is under strain: it takes
/// fewer collisions, and gives marbles up sooner.
pub(crate) const EFFORT: f64 = 300.0;
/// The marbles' worth of effort that a sweep starts with.
pub(crate) const EFFORT_IN_HAND: f64 = 30.0;

// Collisions.

/// The fewest hits a marble that are aimed at, however few chance gives. A sweep ends a little short
/// of its aim, and this leaves it one.
pub(crate) const LEAST_HITS: f64 = 1.15;
/// The hits by chance past which a pour is packed, and the most that it then gets. Its
/// marbles are so close that with any more, hardly any could be steered.
pub(crate) const PACKED: f64 = 4.0;
pub(crate) const PACKED_HITS: f64 = 0.7;
/// The notes a second, all through a stretch, past which it gets only the fewest hits. No pianist
/// keeps that up, and with chance's hits so many marbles would take several times as long to find.
pub(crate) const TORRENT: f64 = 80.0;
/// The hits by chance past which a formation's marbles keep apart until it has formed. They all set
/// out at once, so each collision would tie many others' fates to it, at several times the cost.
pub(crate) const CROWDED_FORMATION: f64 = 1.0;
/// The most marbles that a bend may reach once a collision is made. All must be lucky together.
pub(crate) const MOST_ENTANGLED: f64 = 8.0;
/// The mends after which a marble dodges all others. In a crowd each mend calls for more than one
/// other, and this is what ends that.
pub(crate) const PATIENCE: f64 = 30.0;
/// The most settled flights of other marbles that a change may undo.
pub(crate) const MOST_UNDONE: f64 = 10.0;
/// Which of two marbles dodges is judged by the marbles that it would move. This is how many of those
/// an undone flight counts as, and each bit of a finish that would be lost.
pub(crate) const UNDONE_COST: f64 = 0.3;
pub(crate) const FINISH_COST: f64 = 0.5;
/// The mean flights from a spout within which marbles do not collide. So few states are possible
/// there that two marbles all but never get both.
pub(crate) const MIXING_FLIGHTS: f64 = 8.0;

/// The share of a mean fall over which a marble's hits fall due.
pub(crate) const AIM_RAMP: f64 = 0.8;
/// The bits that a collision is worth for each hit that is owed, and at most.
pub(crate) const HIT_WORTH: f64 = 0.4;
pub(crate) const MOST_HIT_WORTH: f64 = 6.0;
/// How much that worth grows with a band's shortfall in share, which is at first taken over so many
/// more hits than there are.
pub(crate) const BAND_PULL: f64 = 12.0;
pub(crate) const BAND_PATIENCE: f64 = 20.0;
/// Hits that may be owed before they are sought, since chance soon brings some.
pub(crate) const SEEK_DEBT: f64 = 4.0;
/// The strain up to which hits beyond the first are sought. Each costs several natural ones.
pub(crate) const SEEK_STRAIN: f64 = 0.35;
/// The radii by which the trial of chance moves each release, and its tries at a place for one.
pub(crate) const CHANCE_NUDGE: f64 = 1e-3;
pub(crate) const CHANCE_TRIES: usize = 12;
/// The falls that a stretch's trials of chance should come to, and the most trials. Their hits are
/// then good to about a twentieth.
pub(crate) const CHANCE_FALLS: usize = 800;
pub(crate) const MOST_CHANCE_TRIALS: usize = 8;
/// The share by which hits may run ahead of chance's. Marbles that land together were close just
/// before, so going back they meet more often than by chance.
pub(crate) const SURPLUS: f64 = 0.1;
/// The most that collisions are taken to lengthen a fall. Any more is a jam, and no model.
pub(crate) const SLOWEST_CHANCE: f64 = 1.5;

/// A cell of the index of flights: its side in peg spacings, and its length in mean flights.
pub(crate) const INDEX_CELL: f64 = 2.0;
pub(crate) const INDEX_SLAB: f64 = 3.0;
/// The height in cells past which a flight is a long drop. Hops among pegs are far lower.
pub(crate) const INDEX_DROP: f32 = 6.0;

// Stretches.

/// The least length of a stretch in mean falls, and how many times that it may run on to a pause.
/// The seams then cost about one collision in twenty-five.
pub(crate) const STRETCH_FALLS: f64 = 6.0;
pub(crate) const STRETCH_PLAY: f64 = 1.3;

// Straightening.

/// The share of the tolerance that rounding may take up. The rest is for the search.
pub(crate) const MOST_ROUNDING: f64 = 0.75;
/// The error at which paths are straight, in radii and unit speeds, and that will do if rounding
/// allows no better.
pub(crate) const STRAIGHT: f64 = 1e-11;
pub(crate) const STRAIGHT_ENOUGH: f64 = 2e-10;
/// The most steps of Newton's method, which as a rule takes five.
pub(crate) const NEWTON_STEPS: usize = 16;
/// The least part of a step that is taken, when the whole goes too far.
pub(crate) const LEAST_STEP: f64 = 0.25;
/// A step that leaves more than this share of the error is followed by one with fresh derivatives.
pub(crate) const SLOW_STEP: f64 = 0.1;
/// The change of speed that counts as much as a move of one radius, in unit speeds: it makes such a
/// move within a usual flight.
pub(crate) const SPEED_LIKE_A_RADIUS: f64 = 0.4;
/// Tries at straightening one sweep, and how much less a flight may move once it has been at fault.
pub(crate) const STRAIGHTENINGS: usize = 3;
pub(crate) const HELD_STILL: f64 = 1e-3;
/// Times that a sweep's faulty flights are sent another way before it is begun again.
pub(crate) const REPAIRS: usize = 16;
/// Sweeps whose bends are straightened, each with this share of the last one's.
pub(crate) const STRAIGHTENED_SWEEPS: usize = 4;
pub(crate) const BEND_SHRINK: f64 = 0.5;

// Below a finale's keys.

/// The most hits a marble in a finale, the share of them that is below the keys, and its largest bend.
/// With a pin in the middle of each path, a long chain of collisions cannot be straightened: there is
/// no loose end at which to make up a lost moment.
pub(crate) const FINALE_HITS: f64 = 1.3;
pub(crate) const SHARE_BELOW: f64 = 0.4;
pub(crate) const FINALE_BEND: f64 = 0.0005;
/// Flights that pass before a bend can tell, which must be good and clear of each other as they are.
pub(crate) const UNSTEERED_FLIGHTS: usize = 5;
/// The variance of a marble's route sideways to its bin, in spacings squared: at the mouth, and more
/// for each spacing above it.
pub(crate) const BIN_SPREAD_TIP: f64 = 0.2;
pub(crate) const BIN_SPREAD: f64 = 1.0;

// A finale that silent marbles fill.

/// How long after the last note every marble must be in its bin, in free falls from the keys to the
/// bins. That leaves time for a few glancing bounces.
pub(crate) const LAST_FALL: f64 = 1.5;
/// The most flights from a key to a bin, and from a spout. A longer fall would be in many others' way.
pub(crate) const PLAYER_FLIGHTS: usize = 24;
pub(crate) const SILENT_FLIGHTS: usize = 10;
/// The falls from the spouts that are simulated for each bin, so that few are seen twice.
pub(crate) const SILENT_FALLS: usize = 512;
/// How much earlier a silent marble is tried after each fall that has no room, in unit times. Some
/// hundreds of falls are then tried in the time that a marble takes to get out of the way.
pub(crate) const SILENT_STEP: f64 = 0.005;

// Rebounds.

/// The share of its downward speed that a key returns to a marble.
pub(crate) const KEY_RESTITUTION: f64 = 0.45;
/// The seconds for which a rebound is seen, at most.
pub(crate) const LONGEST_REBOUND: f64 = 0.35;
