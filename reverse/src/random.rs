//! Random streams. Each task has its own, so no result depends on which thread ran it, or when.

use rand::SeedableRng;

pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// What a stream is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Sample,
    Rank,
    Place,
    Order,
    Onward,
    Release,
    Split,
    Box,
    Solo,
}

/// The stream for try number `attempt` at the item with this `index`.
pub(crate) fn stream(seed: u64, purpose: Purpose, index: usize, attempt: usize) -> Random {
    /// Odd and without pattern, so that near seeds give far streams.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let task = (purpose as u64) << 60 | (attempt as u64) << 32 | index as u64;
    Random::seed_from_u64(seed.wrapping_mul(SPREAD) ^ task)
}
