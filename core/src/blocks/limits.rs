//! The most that the blocks may be asked for.

/// The most digits of π that a set-up may count out. It bounds the ratio of the masses too.
pub const MAX_DIGITS: u32 = 100_000;
/// The most collisions that are stepped one by one: a little over 11 digits.
pub const MAX_STEPPED: u64 = 40_000_000_000;
