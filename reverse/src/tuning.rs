//! Every number that the solver is tuned by, with its unit and its reason.
//!
//! A *bit* is a doubling of how likely a marble's route is. *Effort* is a count of flights that are traced.
//! A *unit speed* is `√(g·r)`.

use std::ops::Range;

// The lookup.

/// Flights that the lookup holds: enough to fill the table of viable states.
pub(crate) const LOOKUP_FLIGHTS: usize = 400_000;
/// The fewest falls, which leaves some dozens for each key, and the most.
pub(crate) const LEAST_FALLS: usize = 6_000;
pub(crate) const MOST_FALLS: usize = 48 * FALL_BATCH;
/// Falls that are simulated together.
pub(crate) const FALL_BATCH: usize = 1024;
/// The most flights in one fall, and the most in median falls once that is known. Longer ones are marbles that were
/// all but trapped.
pub(crate) const LONGEST_FALL: usize = 2_000;
pub(crate) const TRAPPED: usize = 10;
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

// Landings and releases.

/// How far from a target a fall may land and still be aimed at it, in marble radii.
pub(crate) const LANDING_REACH: f64 = 3.0;
/// Falls that are tried for one landing. A bin's mouth takes about one in thirty.
pub(crate) const LANDING_TRIES: usize = 400;
/// Tries that must land as they are. Each later one may be turned by `REAIM` radians more.
pub(crate) const EXACT_LANDINGS: usize = 60;
pub(crate) const REAIM: f64 = 0.001;
/// How far a landing's rank in speed may stray from its goal's in force, and more for each try.
pub(crate) const RANK_STRAY: f64 = 0.12;
pub(crate) const RANK_STRAY_GROWTH: f64 = 0.002;

/// The fastest release from above an open board, in unit speeds. Any faster looks thrown.
pub(crate) const FASTEST_RAIN: f64 = 3.0;
/// The share of a spout's size and of the fastest release that the search uses. The rest leaves room
/// for straightening.
pub(crate) const SPOUT_SLACK: f64 = 0.94;
/// How far a marble keeps from the side of a spout that it does not come from, in radii.
pub(crate) const HOPPER_ROOM: f64 = 3.0;
/// The longest fall, in mean falls. Chance makes very few that are longer.
pub(crate) const LONGEST_PAST: f64 = 3.0;

// Margins, which straightening must not use up.

/// How far marbles keep from what they do not hit, in radii.
pub(crate) const MARGIN: f64 = 0.02;
/// The same between marbles. It is wider, since straightening also makes each early or late.
pub(crate) const MARBLE_MARGIN: f64 = 0.06;
/// The least closing speed at a bounce: as a share of the speed, and in unit speeds.
pub(crate) const GRAZE: f64 = 0.08;
/// The least closing speed of a collision, in unit speeds. A softer one would not be seen or heard.
pub(crate) const LEAST_CLOSING: f64 = 0.3;
/// How far a marble's route is kept clear below a bin's mouth, in radii. One that catches it up is
/// then itself too deep to be in the way of those above.
pub(crate) const TAIL_DEPTH: f64 = 4.4;

// The search for one route.

/// The largest bend. It moves the flight before it by about the margin.
pub(crate) const BEND: f64 = 0.02;
/// The same forwards. Slow marbles' paths fold over on themselves, and a fold magnifies what a bend leaves.
pub(crate) const FORWARD_BEND: f64 = 0.016;
/// The largest bend at a landing or a collision, where it is not along a lawful path and so has to be
/// straightened in full. One bounce later it has grown to about the largest.
pub(crate) const FIRST_BEND: f64 = 0.003;
/// The bounces in which a bend grows into another route.
pub(crate) const LAG: usize = 3;
/// Whole falls of the lookup that a marble tries before it searches.
pub(crate) const WHOLE_FALLS: usize = 8;
/// The bits that each try costs the flight that it goes on from, and that the tries at one depth cost all the
/// flights there, for the square root of their number.
pub(crate) const RETRY_COST: f64 = 2.0;
pub(crate) const DEPTH_COST: f64 = 3.0;
/// The steps of Newton's method in which a flight is aimed at a spout or a bin, and how near it must start, in
/// peg spacings.
pub(crate) const AIMS: usize = 4;
pub(crate) const AIM_RANGE: f64 = 2.2;
/// The bits of viability below which a bounce is a dead end, and half a bit less each time that a search's
/// effort doubles. Most such bounces are too fast, and with many of them falls would be quicker than chance's.
pub(crate) const UNUSUAL: f64 = -2.5;
/// The promise for each bit of the density of marbles around a bounce. It weighs more than viability, since
/// it alone leads a marble to a spout.
pub(crate) const DENSITY_WEIGHT: f64 = 5.0;
/// The effort of a search that meets no hard place, and the most for a marble that is only trying a collision, and
/// for one that has no route.
pub(crate) const EASY_SEARCH: u64 = 200;
pub(crate) const COLLISION_SEARCH: u64 = 32 * EASY_SEARCH;
pub(crate) const LONGEST_SEARCH: u64 = 128 * EASY_SEARCH;
/// The bits that a candidate loses for each marble that it would push aside.
pub(crate) const PUSH_COST: f64 = 6.0;
/// The failures after which a marble is given up.
pub(crate) const MOST_FAILURES: u32 = 16;
/// The effort for each marble past which routing stops pushing, and gives up those that find no room.
pub(crate) const ROUTING_EFFORT: u64 = 50_000;

// Collisions.

/// The falls that a stretch's trials of chance should come to. Their hits are then good to about a
/// twentieth.
pub(crate) const CHANCE_FALLS: usize = 800;
/// The quota over the trials' collisions. Marbles that are made to collide were released close together, so
/// when the finished take is left to chance they meet about that much more often than in the trials.
pub(crate) const SURPLUS: f64 = 1.4;
/// The share of all that is owed by which one band may run ahead of its quota.
pub(crate) const LEND: f64 = 0.3;
/// The most effort for each marble, and the share of the quota that must be missing for all of it to be spent.
pub(crate) const COLLISION_EFFORT: f64 = 21_000.0;
pub(crate) const GRAVE_SHORTFALL: f64 = 0.5;
/// The hits a marble at which the effort has fallen to nothing in any case. Each further one costs more
/// than the last, and by then marbles collide every few bounces.
pub(crate) const PLENTY: f64 = 5.0;
/// The times that marbles whose collisions a repair has undone may seek others. Each undoes far fewer.
pub(crate) const TOP_UPS: usize = 2;
/// The bends in one attempt to make a marble meet another, and the attempts in a row that may fail before it is
/// left alone for that moment.
pub(crate) const SEEKS: usize = 8;
pub(crate) const MISSES: usize = 5;
/// The flights for which a bent marble is followed, and which both must survive after a collision before either is
/// searched to its finish, and the effort that each of those may take.
pub(crate) const PROBE: usize = 5;
pub(crate) const PROBE_EFFORT: u64 = 8;
/// The vain tries at one meeting, and as many more for each bounce that the best has survived.
pub(crate) const VARIATIONS: usize = 5;

/// A cell of the index of flights: its side in peg spacings, and its length in mean flights.
pub(crate) const INDEX_CELL: f64 = 1.6;
pub(crate) const INDEX_SLAB: f64 = 2.0;
/// The height in cells past which a flight is a long drop. Hops among pegs are far lower.
pub(crate) const INDEX_DROP: f32 = 7.5;

// Stretches.

/// The usual length of a stretch, in the longest times that a marble may be in the air. The seams then cost
/// about one collision in twenty-five.
pub(crate) const STRETCH_LENGTH: f64 = 2.0;

// Straightening.

/// The share of the tolerance that rounding may take up. The rest is for the search.
pub(crate) const MOST_ROUNDING: f64 = 0.75;
/// The error at which paths are straight, in radii and unit speeds, and that will do if rounding
/// allows no better.
pub(crate) const STRAIGHT: f64 = 1e-11;
pub(crate) const STRAIGHT_ENOUGH: f64 = 2e-10;
/// The steps of Newton's method in a row that fail to halve the error, after which it has failed. So it has
/// if a step would move a marble by so many radii.
pub(crate) const VAIN_STEPS: usize = 4;
pub(crate) const WILD_MOVE: f64 = 3.0;
/// A step that leaves more than this share of the error is followed by one with fresh derivatives.
pub(crate) const SLOW_STEP: f64 = 0.1;
/// The change of speed that counts as much as a move of one radius, in unit speeds: it makes such a
/// move within a usual flight.
pub(crate) const SPEED_LIKE_A_RADIUS: f64 = 0.4;

// Below a finale's keys.

/// The longest chain of collisions between marbles that play. Each is held to its time at the keys, so a
/// chain magnifies any delay, and a long one could be neither straightened nor proved.
pub(crate) const LONGEST_CHAIN: u8 = 4;
/// The bits of promise for each spacing that a marble has come down. Without them it would stay high,
/// where any bin is still in reach.
pub(crate) const BIN_HASTE: f64 = 0.4;
/// One silent marble in so many waits to fill the places that are left. That keeps about two free in each bin.
pub(crate) const FILLERS: usize = 16;
/// How long after the last note every marble should be in its bin, in free falls from the keys to the
/// bins. That leaves time for a few glancing bounces.
pub(crate) const LAST_FALL: f64 = 1.5;

// Rebounds.

/// The share of its downward speed that a key returns to a marble.
pub(crate) const KEY_RESTITUTION: f64 = 0.45;
/// The seconds for which a rebound is seen, at most.
pub(crate) const LONGEST_REBOUND: f64 = 0.35;
